/* Any board with an STM32F405 of 1 MB: it needs no crystal. */
#include "drivers/nvic.h"
#include "drivers/stm32.h"
#include "drivers/storage.h"

static board_facts facts = {.name = "stm32f405", .noise = NOISE_TRUE, .ticks = TICKS_CYCLES};

void board_start(void) {
  nvic_take_over();
  stm32_usart_start(stm32_clock_start());
  facts.flash = storage_region(STM32_SECTOR_SIZE);
}

const board_facts *board_describe(void) {
  return &facts;
}
