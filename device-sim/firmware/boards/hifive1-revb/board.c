/* SiFive's HiFive1 Rev B. The UART is the first serial port of its USB connector. */
#include "drivers/fe310.h"
#include "drivers/storage.h"

static board_facts facts = {.name = "hifive1-revb", .noise = NOISE_NONE, .ticks = TICKS_CYCLES};

void board_start(void) {
  fe310_uart_start(fe310_clock_start());
  facts.flash = storage_region(FE310_SECTOR_SIZE);
}

const board_facts *board_describe(void) {
  return &facts;
}

void board_send(uint8_t byte) {
  fe310_uart_send(byte);
}
