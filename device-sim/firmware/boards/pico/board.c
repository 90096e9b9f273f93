/* Raspberry Pi Pico (RP2040). The UART sends on GP0 and receives on GP1. */
#include "clocks.h"
#include "drivers/storage.h"
#include "flash.h"

#define PIN_CTRL(pin) (0x40014004U + 8 * (pin))
enum { SEND_PIN = 0, RECEIVE_PIN = 1, FUNCTION_UART = 2 };

#define UART0 0x40034000U
#define UART_DR (UART0 + 0x00)
#define UART_FR (UART0 + 0x18)
#define UART_IBRD (UART0 + 0x24)
#define UART_FBRD (UART0 + 0x28)
#define UART_LCR_H (UART0 + 0x2C)
#define UART_CR (UART0 + 0x30)
enum { FR_NOTHING_RECEIVED = BIT(4), FR_CANNOT_SEND = BIT(5) };
enum { LCR_FIFOS = BIT(4), LCR_8_BITS = 3 << 5 };
enum { CR_ENABLE = BIT(0), CR_SEND = BIT(8), CR_RECEIVE = BIT(9) };
/* 12 MHz / 16 / 115,200 */
enum { BAUD_DIVIDER = 6, BAUD_DIVIDER_64THS = 33 };

#define ROSC_RANDOMBIT 0x4006001CU
/* A few periods of the oscillator, which runs at about 6 MHz. */
enum { TURNS_BETWEEN_SAMPLES = 16 };

static board_facts facts;
static bool has_clocks;

void board_start(void) {
  facts = (board_facts){.name = "pico", .noise = NOISE_UNRATED, .ticks = TICKS_MICROSECONDS};
  has_clocks = clocks_start();
  if (has_clocks) { /* the flash driver's waits end by the timer */
    facts.flash = storage_region(FLASH_SECTOR_SIZE);
  }
  if (reset_blocks(RESET_PINS | RESET_PADS | RESET_UART0)) {
    register_write(UART_IBRD, BAUD_DIVIDER);
    register_write(UART_FBRD, BAUD_DIVIDER_64THS);
    register_write(UART_LCR_H, LCR_FIFOS | LCR_8_BITS);
    register_write(UART_CR, CR_ENABLE | CR_SEND | CR_RECEIVE);
    register_write(PIN_CTRL(SEND_PIN), FUNCTION_UART);
    register_write(PIN_CTRL(RECEIVE_PIN), FUNCTION_UART);
  }
}

const board_facts *board_describe(void) {
  return &facts;
}

uint8_t board_receive(void) {
  while (register_read(UART_FR) & FR_NOTHING_RECEIVED) {
  }
  return (uint8_t)register_read(UART_DR);
}

void board_send(uint8_t byte) {
  while (register_read(UART_FR) & FR_CANNOT_SEND) {
  }
  register_write(UART_DR, byte);
}

static uint32_t sample_oscillator(void) {
  for (int turn = 0; turn < TURNS_BETWEEN_SAMPLES; turn++) {
    __asm__ volatile("");
  }
  return register_read(ROSC_RANDOMBIT) & 1;
}

/* The bit is not random at all while the processor runs from that same oscillator. */
bool board_noise(uint8_t *bytes, size_t size) {
  for (size_t i = 0; i < size; i++) {
    uint32_t byte = 0;
    for (int bit = 0; bit < 8; bit++) {
      byte = byte << 1 | sample_oscillator();
    }
    bytes[i] = (uint8_t)byte;
  }
  return has_clocks;
}
