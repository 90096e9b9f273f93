/* Arduino's Nano 33 BLE. The UART is on the pins marked TX and RX, not on USB. */
#include "drivers/nrf.h"
#include "drivers/nvic.h"
#include "drivers/storage.h"

#define CLOCK 0x40000000U
#define CLOCK_TASKS_HFCLKSTART (CLOCK + 0x000)
#define CLOCK_EVENTS_HFCLKSTARTED (CLOCK + 0x100)

#define NVMC_ICACHECNF 0x4001E540U

#define P1 0x50000300U
#define P1_OUTSET (P1 + 0x508)
#define P1_PIN_CNF(pin) (P1 + 0x700 + 4 * (pin))

enum { ICACHECNF_ENABLE = BIT(0), PIN_CNF_OUTPUT = BIT(0), PIN_CNF_PULL_UP = 3 << 2 };
enum { PORT_1 = 32, SEND_PIN = 3, RECEIVE_PIN = 10, PAGE_SIZE = 4096 };

/* The crystal starts in about a millisecond. This is over 15 ms at 64 MHz. */
enum { READS_UNTIL_CRYSTAL = 1000000 };

static board_facts facts = {.name = "nano33ble", .noise = NOISE_TRUE, .ticks = TICKS_CYCLES};

/* The internal oscillator has the same frequency, less exactly, and runs on if this fails. */
static void start_crystal(void) {
  register_write(CLOCK_EVENTS_HFCLKSTARTED, 0);
  register_write(CLOCK_TASKS_HFCLKSTART, 1);
  (void)register_await(CLOCK_EVENTS_HFCLKSTARTED, 1, 1, READS_UNTIL_CRYSTAL);
}

void board_start(void) {
  nvic_take_over();
  start_crystal();
  register_write(NVMC_ICACHECNF, ICACHECNF_ENABLE);
  register_write(P1_OUTSET, BIT(SEND_PIN));
  register_write(P1_PIN_CNF(SEND_PIN), PIN_CNF_OUTPUT);
  register_write(P1_PIN_CNF(RECEIVE_PIN), PIN_CNF_PULL_UP);
  nrf_uart_start(PORT_1 + SEND_PIN, PORT_1 + RECEIVE_PIN);
  facts.flash = storage_region(PAGE_SIZE);
}

const board_facts *board_describe(void) {
  return &facts;
}

bool board_flash_erase(uint32_t offset) {
  return nrf_flash_erase(offset, PAGE_SIZE);
}

bool board_flash_program(uint32_t offset, const uint32_t *words, size_t count) {
  return nrf_flash_program(offset, words, count);
}
