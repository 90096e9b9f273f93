/* Drivers for the FE310-G002. They also define board_receive() and the flash functions of board.h.
 */
#ifndef DRIVERS_FE310_H
#define DRIVERS_FE310_H

#include "board.h"
#include "registers.h"

#define QSPI0 0x10014000U

enum { FE310_SECTOR_SIZE = 4096 };

/* Needs a 16 MHz crystal. Returns the frequency of the core and the bus, in Hz. */
uint32_t fe310_clock_start(void);

/* UART0, on GPIO 16 and 17. */
void fe310_uart_start(uint32_t clock_hz);
/* For a board to define board_send() with. */
void fe310_uart_send(uint8_t byte);

#endif
