#include "cpu.h"
#include "drivers/fe310.h"

#define UART0 0x10013000U
#define UART_TXDATA (UART0 + 0x00)
#define UART_RXDATA (UART0 + 0x04)
#define UART_TXCTRL (UART0 + 0x08)
#define UART_RXCTRL (UART0 + 0x0C)
#define UART_IE (UART0 + 0x10)
#define UART_DIV (UART0 + 0x18)
#define TXDATA_FULL BIT(31)
#define RXDATA_EMPTY BIT(31)

#define GPIO 0x10012000U
#define GPIO_IOF_EN (GPIO + 0x38)
#define GPIO_IOF_SEL (GPIO + 0x3C)

#define PLIC 0x0C000000U
#define PLIC_PRIORITY(source) (PLIC + 4 * (source))
#define PLIC_ENABLE(bank) (PLIC + 0x2000 + 4 * (bank))
#define PLIC_THRESHOLD (PLIC + 0x200000)
#define PLIC_CLAIM (PLIC + 0x200004)

enum { CTRL_ENABLE = BIT(0), IE_RXWM = BIT(1), MIE_EXTERNAL = BIT(11) };
enum { UART0_PINS = BIT(16) | BIT(17), UART0_INTERRUPT = 3, BAUD = 115200 };

/* The PLIC's registers have no reset value. */
static void wake_on_input(void) {
  register_write(UART_IE, IE_RXWM);
  register_write(PLIC_PRIORITY(UART0_INTERRUPT), 1);
  register_write(PLIC_ENABLE(0), BIT(UART0_INTERRUPT));
  register_write(PLIC_ENABLE(1), 0);
  register_write(PLIC_THRESHOLD, 0);
  __asm__ volatile("csrs mie, %0" : : "r"(MIE_EXTERNAL));
}

void fe310_uart_start(uint32_t clock_hz) {
  register_write(UART_DIV, (clock_hz + BAUD / 2) / BAUD - 1);
  register_write(UART_TXCTRL, CTRL_ENABLE);
  register_write(UART_RXCTRL, CTRL_ENABLE);
  register_clear(GPIO_IOF_SEL, UART0_PINS);
  register_set(GPIO_IOF_EN, UART0_PINS);
  wake_on_input();
}

uint8_t board_receive(void) {
  for (;;) {
    const uint32_t received = register_read(UART_RXDATA);
    if (!(received & RXDATA_EMPTY)) {
      return (uint8_t)received;
    }
    wait_for_interrupt();
    register_write(PLIC_CLAIM, register_read(PLIC_CLAIM));
  }
}

void fe310_uart_send(uint8_t byte) {
  while (register_read(UART_TXDATA) & TXDATA_FULL) {
  }
  register_write(UART_TXDATA, byte);
}
