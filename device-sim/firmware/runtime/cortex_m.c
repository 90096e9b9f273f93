/* Reset and faults on ARMv6-M and ARMv7-M. Interrupts stay masked, so they have no vectors. */
#include "board.h"
#include "runtime.h"

/* A boot loader may have left any stack pointer, and so may an overflow. */
#define ON_EMPTY_STACK(function)                                                                   \
  __asm__ volatile("cpsid i\n"                                                                     \
                   "ldr r0, =stack_top\n"                                                          \
                   "mov sp, r0\n"                                                                  \
                   "bl " #function "\n"                                                            \
                   ".ltorg")

IN_FLASH __attribute__((naked)) void reset(void) { /* NOLINT(misc-use-internal-linkage) */
  ON_EMPTY_STACK(runtime_start);
}

IN_FLASH __attribute__((naked)) static void fault(void) {
  ON_EMPTY_STACK(runtime_fault);
}

__attribute__((section(".vectors"), used)) static const struct {
  uint32_t *stack;
  void (*reset)(void);
  void (*exceptions[14])(void);
} vectors = {
    stack_top,
    reset,
    {fault, fault, fault, fault, fault, fault, fault, fault, fault, fault, fault, fault, fault,
     fault},
};

/* In assembly, because a frame of its own would be wiped too. */
__attribute__((naked)) void board_wipe_stack(void) {
  __asm__ volatile(".syntax unified\n"
                   "ldr r0, =stack_limit\n"
                   "movs r1, #0\n"
                   "movs r2, #0\n"
                   "mov r3, sp\n"
                   "1: stmia r0!, {r1, r2}\n"
                   "cmp r0, r3\n"
                   "blo 1b\n"
                   "bx lr\n"
                   ".ltorg");
}
