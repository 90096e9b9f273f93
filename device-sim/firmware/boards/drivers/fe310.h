/* Drivers for the FE310-G002. Each file also defines the functions of board.h for its device. */
#ifndef DRIVERS_FE310_H
#define DRIVERS_FE310_H

#include "board.h"

enum { FE310_SECTOR_SIZE = 4096 };

/* UART0, on GPIO 16 and 17. */
void fe310_uart_start(uint32_t clock_hz);

#endif
