/* Drivers for the STM32F405. Each file also defines the functions of board.h for its device. */
#ifndef DRIVERS_STM32_H
#define DRIVERS_STM32_H

#include "board.h"

/* Sectors 5 to 11 have this size. The smaller ones before them hold the program. */
enum { STM32_SECTOR_SIZE = 128 * 1024 };

/* USART1 must have its clock, of `bus_hz`, and its pins. */
void stm32_usart_start(uint32_t bus_hz);

#endif
