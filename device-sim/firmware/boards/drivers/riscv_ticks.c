/* The cycle counter. Under QEMU with -icount shift=0 it counts instructions. */
#include "board.h"

static uint32_t high_half(void) {
  uint32_t high = 0;
  __asm__ volatile("csrr %0, mcycleh" : "=r"(high));
  return high;
}

uint64_t board_ticks(void) {
  for (;;) {
    const uint32_t high = high_half();
    uint32_t low = 0;
    __asm__ volatile("csrr %0, mcycle" : "=r"(low));
    if (high == high_half()) {
      return (uint64_t)high << 32 | low;
    }
  }
}
