#include "drivers/nrf.h"
#include "drivers/nvic.h"

#define UART0 0x40002000U
#define UART_TASKS_STARTRX (UART0 + 0x000)
#define UART_TASKS_STARTTX (UART0 + 0x008)
#define UART_EVENTS_RXDRDY (UART0 + 0x108)
#define UART_EVENTS_TXDRDY (UART0 + 0x11C)
#define UART_INTENSET (UART0 + 0x304)
#define UART_ENABLE (UART0 + 0x500)
#define UART_PSEL_TXD (UART0 + 0x50C)
#define UART_PSEL_RXD (UART0 + 0x514)
#define UART_RXD (UART0 + 0x518)
#define UART_TXD (UART0 + 0x51C)
#define UART_BAUDRATE (UART0 + 0x524)

enum { INTEN_RXDRDY = BIT(2), ENABLE_UART = 4, BAUDRATE_115200 = 0x01D7E000 };
enum { UART0_INTERRUPT = 2 };

void nrf_uart_start(uint32_t send_pin, uint32_t receive_pin) {
  /* Pins can be chosen only while the UART is off. */
  register_write(UART_ENABLE, 0);
  register_write(UART_PSEL_TXD, send_pin);
  register_write(UART_PSEL_RXD, receive_pin);
  register_write(UART_ENABLE, ENABLE_UART);
  register_write(UART_BAUDRATE, BAUDRATE_115200);
  register_write(UART_INTENSET, INTEN_RXDRDY);
  register_write(UART_TASKS_STARTTX, 1);
  register_write(UART_TASKS_STARTRX, 1);
}

uint8_t board_receive(void) {
  while (!register_read(UART_EVENTS_RXDRDY)) {
    nvic_sleep_until(UART0_INTERRUPT);
  }
  /* Reading RXD raises the event again if more bytes wait, so it is cleared first. */
  register_write(UART_EVENTS_RXDRDY, 0);
  return (uint8_t)register_read(UART_RXD);
}

void board_send(uint8_t byte) {
  register_write(UART_EVENTS_TXDRDY, 0);
  register_write(UART_TXD, byte);
  while (!register_read(UART_EVENTS_TXDRDY)) {
  }
}
