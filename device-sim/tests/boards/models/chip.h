/* A strict model of a chip, under its real drivers: an access that it does not expect fails the
 * test. Each model gives addresses and bits as numbers, apart from the drivers' names for them. */
#ifndef MODELS_CHIP_H
#define MODELS_CHIP_H

#include "board.h"
#include "harness.h"
#include "registers.h"

typedef enum { FLASH_WORKS, FLASH_REFUSES, FLASH_HANGS } flash_condition;

/* Each model defines these. */
extern const uint32_t chip_sector_size;
/* Whether flash can be read and the controller is closed to stray writes. */
bool chip_is_at_rest(void);

/* flash.c defines these. The cells begin with all bits clear. */
extern flash_condition flash_behaviour;
void cells_erase(uintptr_t address);
void cells_program(uintptr_t address, const void *bytes, size_t size);
/* For the chips that can report a failure. */
void expect_refusal_and_recovery(void);

#define FIELD(value, position, width) ((value) >> (position) & (BIT(width) - 1))
#define MHZ 1000000U
#define UNEXPECTED(what) fail(__FILE__, __LINE__, "no " what)

#endif
