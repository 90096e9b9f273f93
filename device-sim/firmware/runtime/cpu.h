/* Single instructions that C cannot express. */
#ifndef FIRMWARE_CPU_H
#define FIRMWARE_CPU_H

/* Interrupts are never taken, but one that is enabled and pending ends this wait. */
static inline __attribute__((always_inline)) void wait_for_interrupt(void) {
  __asm__ volatile("wfi" : : : "memory");
}

/* Completes all writes before the next instruction is fetched. */
static inline __attribute__((always_inline)) void synchronize_instructions(void) {
#ifdef __riscv
  __asm__ volatile("fence\n fence.i" : : : "memory");
#elif defined(__arm__)
  __asm__ volatile("dsb\n isb" : : : "memory");
#endif
}

#endif
