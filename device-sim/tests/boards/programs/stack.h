#ifndef PROGRAMS_STACK_H
#define PROGRAMS_STACK_H

#include "runtime.h"

/* How much of the stack's far end holds zeros, as it does when QEMU starts and after each wipe. */
static inline uint32_t untouched_stack_bytes(void) {
  const volatile uint32_t *word = stack_limit;
  while (*word == 0) {
    word++;
  }
  return (uint32_t)((uintptr_t)word - (uintptr_t)stack_limit);
}

#endif
