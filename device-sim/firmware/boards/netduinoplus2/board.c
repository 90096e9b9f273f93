/* QEMU's STM32F405. It models neither the clocks, the generator nor the flash controller. */
#include "drivers/stm32.h"
#include "qemu/flash_file.h"
#include "qemu/semihosting.h"
#include "registers.h"

#define TIM2 0x40000000U
#define TIM_CR1 (TIM2 + 0x00)
#define TIM_CNT (TIM2 + 0x24)
#define TIM_ARR (TIM2 + 0x2C)

enum { CR1_CEN = BIT(0), RESET_CLOCK_HZ = 16000000 };

static board_facts facts = {
    .name = "netduinoplus2", .noise = NOISE_TRUE, .ticks = TICKS_INSTRUCTIONS};
static host_file noise;

void board_start(void) {
  stm32_usart_start(RESET_CLOCK_HZ);
  register_write(TIM_ARR, UINT32_MAX);
  register_write(TIM_CR1, CR1_CEN);
  noise = host_open("/dev/urandom", HOST_READ);
  facts.flash = flash_file_open(STM32_SECTOR_SIZE);
}

const board_facts *board_describe(void) {
  return &facts;
}

bool board_noise(uint8_t *bytes, size_t size) {
  return noise >= 0 && host_read(noise, bytes, size);
}

/* TIM2 counts nanoseconds, and with -icount shift=0 an instruction takes one. Exact between calls
 * that are under 2^32 instructions apart. */
uint64_t board_ticks(void) {
  static uint64_t ticks;
  ticks += register_read(TIM_CNT) - (uint32_t)ticks;
  return ticks;
}
