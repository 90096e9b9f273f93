#ifndef PICO_CLOCKS_H
#define PICO_CLOCKS_H

#include "registers.h"

enum { RESET_PINS = BIT(5), RESET_PADS = BIT(8), RESET_UART0 = BIT(22) };

/* Puts these blocks through a reset. False if one does not come out of it. */
bool reset_blocks(uint32_t blocks);

/* Runs the processor at 125 MHz, the UART from the 12 MHz crystal, and the timer at 1 MHz.
 * After a failure none of that holds, and the processor may still run from the ring oscillator. */
bool clocks_start(void);

#endif
