/* Reset and traps on RV32, in machine mode. Interrupts stay masked, so every trap is a fault. */
#include "board.h"
#include "runtime.h"

__attribute__((naked, used, aligned(4))) IN_FLASH static void trap(void) {
  __asm__ volatile("la sp, stack_top\n"
                   "tail runtime_fault");
}

/* The first instruction of the image. Bit 3 of mstatus unmasks interrupts. */
/* NOLINTNEXTLINE(misc-use-internal-linkage) */
__attribute__((naked, section(".vectors"))) void reset(void) {
  __asm__ volatile("csrci mstatus, 8\n"
                   "csrw mie, zero\n"
                   "la t0, trap\n"
                   "csrw mtvec, t0\n"
                   "la sp, stack_top\n"
                   "tail runtime_start");
}

/* In assembly, because a frame of its own would be wiped too. */
__attribute__((naked)) void board_wipe_stack(void) {
  __asm__ volatile("la t0, stack_limit\n"
                   "1: sw zero, 0(t0)\n"
                   "sw zero, 4(t0)\n"
                   "addi t0, t0, 8\n"
                   "bltu t0, sp, 1b\n"
                   "ret");
}
