#include "drivers/nvic.h"
#include "drivers/stm32.h"

#define USART1 0x40011000U
#define USART_SR (USART1 + 0x00)
#define USART_DR (USART1 + 0x04)
#define USART_BRR (USART1 + 0x08)
#define USART_CR1 (USART1 + 0x0C)

#define GPIOA 0x40020000U
#define GPIO_MODER (GPIOA + 0x00)
#define GPIO_PUPDR (GPIOA + 0x0C)
#define GPIO_AFRH (GPIOA + 0x24)

enum { MODER_ALTERNATE = 2, PUPDR_PULL_UP = 1, AF_USART1 = 7, SEND_PIN = 9, RECEIVE_PIN = 10 };
enum { SR_RXNE = BIT(5), SR_TXE = BIT(7) };
enum { CR1_RE = BIT(2), CR1_TE = BIT(3), CR1_RXNEIE = BIT(5), CR1_UE = BIT(13) };
enum { USART1_INTERRUPT = 37, BAUD = 115200 };

static void connect(uint32_t pin) {
  register_update(GPIO_AFRH, 15U << 4 * (pin - 8), AF_USART1 << 4 * (pin - 8));
  register_update(GPIO_PUPDR, 3U << 2 * pin, PUPDR_PULL_UP << 2 * pin);
  register_update(GPIO_MODER, 3U << 2 * pin, MODER_ALTERNATE << 2 * pin);
}

void stm32_usart_start(uint32_t bus_hz) {
  connect(SEND_PIN);
  connect(RECEIVE_PIN);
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
