/* Two leaks that no instruction count shows, to prove that the traces do. The linker sends the
 * library's wipes here, so they look at whatever secret is about to be erased. */
#include "anonattest/common.h"

#ifdef __riscv
#define JUMP_IF_ZERO "beqz %0, "
#define JUMP "j "
#else
#define JUMP_IF_ZERO "cmp %0, #0; beq "
#define JUMP "b "
#endif

void real_wipe(void *memory, size_t size) __asm__("__real_anonattest_wipe");
void leaky_wipe(void *memory, size_t size) __asm__("__wrap_anonattest_wipe");

void leaky_wipe(void *memory, size_t size) {
  static volatile uint8_t table[2];
  const uint32_t bit = *(const uint8_t *)memory & 1;
  /* Two instructions on either side. */
  __asm__ volatile(JUMP_IF_ZERO "1f; nop;" JUMP "2f; 1: nop; nop; 2:" : : "r"(bit) : "cc");
  (void)table[bit];
  real_wipe(memory, size);
}
