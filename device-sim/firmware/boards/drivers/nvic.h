/* The interrupt controller of a Cortex-M, used only to end a sleep. */
#ifndef DRIVERS_NVIC_H
#define DRIVERS_NVIC_H

#include "cpu.h"
#include "registers.h"
#include "runtime.h"

#define NVIC_SET_ENABLE 0xE000E100U
#define NVIC_CLEAR_ENABLE 0xE000E180U
#define NVIC_CLEAR_PENDING 0xE000E280U
#define SCB_VTOR 0xE000ED08U

/* After a boot loader on ARMv7-M: puts the image's vectors in force, and disables the interrupts
 * that it left enabled. */
static inline void nvic_take_over(void) {
  enum { BANKS = 3 }; /* of 32 interrupts each, which covers every chip here */
  register_write(SCB_VTOR, (uintptr_t)vector_table);
  for (uint32_t bank = 0; bank < BANKS; bank++) {
    register_write(NVIC_CLEAR_ENABLE + 4 * bank, UINT32_MAX);
  }
}

/* Returns at once if the interrupt has been raised since the last call. */
static inline void nvic_sleep_until(uint32_t interrupt) {
  const uint32_t bank = 4 * (interrupt / 32);
  register_write(NVIC_SET_ENABLE + bank, BIT(interrupt % 32));
  wait_for_interrupt();
  register_write(NVIC_CLEAR_PENDING + bank, BIT(interrupt % 32));
}

#endif
