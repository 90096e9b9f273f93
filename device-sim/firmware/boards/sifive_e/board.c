/* QEMU's HiFive1 Rev B. It does not model the flash controller. */
#include "drivers/fe310.h"
#include "qemu/flash_file.h"

enum { CRYSTAL_HZ = 16000000 };

static board_facts facts = {.name = "sifive_e", .noise = NOISE_NONE, .ticks = TICKS_INSTRUCTIONS};

void board_start(void) {
  fe310_uart_start(CRYSTAL_HZ);
  facts.flash = flash_file_open(FE310_SECTOR_SIZE);
}

const board_facts *board_describe(void) {
  return &facts;
}

/* NOLINTNEXTLINE(readability-non-const-parameter) */
bool board_noise(uint8_t *bytes, size_t size) {
  (void)bytes;
  (void)size;
  return false;
}
