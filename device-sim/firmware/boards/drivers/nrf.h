/* Drivers for the nRF52840, which also fit the nRF51. The UART and the generator define their
 * functions of board.h. */
#ifndef DRIVERS_NRF_H
#define DRIVERS_NRF_H

#include "board.h"

/* A pin's number is 32 times its port plus its position. */
void nrf_uart_start(uint32_t send_pin, uint32_t receive_pin);

/* As board_flash_erase() and board_flash_program(), for a board to define them with. */
bool nrf_flash_erase(uint32_t offset, uint32_t page_size);
bool nrf_flash_program(uint32_t offset, const uint32_t *words, size_t count);

#endif
