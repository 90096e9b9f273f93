/* All that the application needs from a board. A port is one implementation of this header, whose
 * reset handler calls board_start() and then main(). */
#ifndef FIRMWARE_BOARD_H
#define FIRMWARE_BOARD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
  NOISE_NONE,    /* the chip has no source */
  NOISE_UNRATED, /* a source of unknown quality: worth mixing in, not relying on */
  NOISE_TRUE     /* a true random generator */
} noise_kind;

/* What board_ticks() counts. */
typedef enum { TICKS_CYCLES, TICKS_INSTRUCTIONS, TICKS_MICROSECONDS } tick_unit;

/* NOR flash for the application's own use: mapped into memory, and apart from the program. */
typedef struct {
  const uint8_t *start;
  uint32_t size;        /* a multiple of sector_size; 0 on a board without a flash driver */
  uint32_t sector_size; /* a power of two, at least 1,024 */
} flash_region;

typedef struct {
  const char *name;
  noise_kind noise;
  tick_unit ticks;
  flash_region flash;
} board_facts;

/* Sets up clocks, the UART (115,200 baud, 8N1) and the noise source. No wait in it is unbounded. */
void board_start(void);
const board_facts *board_describe(void);

/* Both wait as long as it takes. Bytes that arrive while nobody waits for them may be lost. */
uint8_t board_receive(void);
void board_send(uint8_t byte);

/* Offsets are from the start of the region. Each returns false if the chip reports a failure or
 * does not finish. A power cut may leave the bits that it was changing in any state. */

/* Sets every bit of the sector that begins at `offset`. */
bool board_flash_erase(uint32_t offset);
/* Clears the bits that are clear in `words`, which are in RAM. `offset` is a multiple of 4, and a
 * word is programmed at most twice between erases. */
bool board_flash_program(uint32_t offset, const uint32_t *words, size_t count);

/* Raw samples, not yet tested or whitened. False if the source reports a failure or is silent. */
bool board_noise(uint8_t *bytes, size_t size);

/* A count that only grows. */
uint64_t board_ticks(void);

/* Overwrites the stack beyond the caller's frame, where the compiler may have left secrets. */
void board_wipe_stack(void);

#endif
