/* QEMU's nRF51, on the nRF52840's drivers. A file keeps a copy of what they write to flash. */
#include "drivers/nrf.h"
#include "drivers/storage.h"
#include "qemu/flash_file.h"
#include "registers.h"

#define TIMER0 0x40008000U
#define TIMER_TASKS_START (TIMER0 + 0x000)
#define TIMER_TASKS_CAPTURE0 (TIMER0 + 0x040)
#define TIMER_BITMODE (TIMER0 + 0x508)
#define TIMER_PRESCALER (TIMER0 + 0x510)
#define TIMER_CC0 (TIMER0 + 0x540)

enum { BITMODE_32 = 3, SEND_PIN = 24, RECEIVE_PIN = 25, PAGE_SIZE = 1024 };

static board_facts facts = {.name = "microbit", .noise = NOISE_TRUE, .ticks = TICKS_INSTRUCTIONS};

void board_start(void) {
  nrf_uart_start(SEND_PIN, RECEIVE_PIN);
  register_write(TIMER_BITMODE, BITMODE_32);
  register_write(TIMER_PRESCALER, 0);
  register_write(TIMER_TASKS_START, 1);
  facts.flash = flash_file_open(PAGE_SIZE);
}

const board_facts *board_describe(void) {
  return &facts;
}

static bool save(uint32_t offset, size_t size) {
  return flash_file_write(offset, storage_start + offset, size);
}

bool board_flash_erase(uint32_t offset) {
  return nrf_flash_erase(offset, PAGE_SIZE) && save(offset, PAGE_SIZE);
}

bool board_flash_program(uint32_t offset, const uint32_t *words, size_t count) {
  return nrf_flash_program(offset, words, count) && save(offset, 4 * count);
}

/* The timer runs at 16 MHz, and with -icount shift=7 an instruction takes 128 ns: 256/125 counts.
 * Rounding is therefore exact, between calls that are under 2 billion instructions apart. */
uint64_t board_ticks(void) {
  static uint64_t ticks;
  static uint32_t last_count;
  register_write(TIMER_TASKS_CAPTURE0, 1);
  const uint32_t counts = register_read(TIMER_CC0) - last_count;
  last_count += counts;
  ticks += counts / 256 * 125 + (counts % 256 * 125 + 128) / 256;
  return ticks;
}
