/* Drivers for the STM32F405. Each file also defines the functions of board.h for its device. */
#ifndef DRIVERS_STM32_H
#define DRIVERS_STM32_H

#include "board.h"
#include "registers.h"

#define FLASH_INTERFACE 0x40023C00U
#define FLASH_ACR (FLASH_INTERFACE + 0x00)

enum {
  ACR_LATENCY = 7,
  ACR_PRFTEN = BIT(8),
  ACR_CACHES_ENABLE = BIT(9) | BIT(10),
  ACR_CACHES_RESET = BIT(11) | BIT(12),
};

/* Sectors 5 to 11 have this size. The smaller ones before them hold the program. */
enum { STM32_SECTOR_SIZE = 128 * 1024 };

/* Needs a supply of at least 2.7 V, as the flash driver does. Clocks GPIOA, USART1 and the
 * generator, and returns the frequency of USART1's bus in Hz. */
uint32_t stm32_clock_start(void);

/* USART1, sending on PA9 and receiving on PA10. */
void stm32_usart_start(uint32_t bus_hz);

#endif
