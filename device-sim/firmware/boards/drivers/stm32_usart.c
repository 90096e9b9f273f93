#include "drivers/nvic.h"
#include "drivers/stm32.h"

#define USART1 0x40011000U
#define USART_SR (USART1 + 0x00)
#define USART_DR (USART1 + 0x04)
#define USART_BRR (USART1 + 0x08)
#define USART_CR1 (USART1 + 0x0C)

enum { SR_RXNE = BIT(5), SR_TXE = BIT(7) };
enum { CR1_RE = BIT(2), CR1_TE = BIT(3), CR1_RXNEIE = BIT(5), CR1_UE = BIT(13) };
enum { USART1_INTERRUPT = 37, BAUD = 115200 };

void stm32_usart_start(uint32_t bus_hz) {
  register_write(USART_BRR, (bus_hz + BAUD / 2) / BAUD);
  register_write(USART_CR1, CR1_UE | CR1_TE | CR1_RE | CR1_RXNEIE);
}

/* Reading SR and then DR also clears an overrun. */
uint8_t board_receive(void) {
  while (!(register_read(USART_SR) & SR_RXNE)) {
    nvic_sleep_until(USART1_INTERRUPT);
  }
  return (uint8_t)register_read(USART_DR);
}

void board_send(uint8_t byte) {
  while (!(register_read(USART_SR) & SR_TXE)) {
  }
  register_write(USART_DR, byte);
}
