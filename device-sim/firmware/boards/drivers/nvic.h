/* Sleeping on a Cortex-M until a peripheral asks for attention. */
#ifndef DRIVERS_NVIC_H
#define DRIVERS_NVIC_H

#include "cpu.h"
#include "registers.h"

#define NVIC_SET_ENABLE 0xE000E100U
#define NVIC_CLEAR_ENABLE 0xE000E180U
#define NVIC_CLEAR_PENDING 0xE000E280U

/* Returns at once if the interrupt has been raised since the last call. */
static inline void nvic_sleep_until(uint32_t interrupt) {
  const uint32_t bank = 4 * (interrupt / 32);
  register_write(NVIC_SET_ENABLE + bank, BIT(interrupt % 32));
  wait_for_interrupt();
  register_write(NVIC_CLEAR_PENDING + bank, BIT(interrupt % 32));
}

#endif
