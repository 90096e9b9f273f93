/* Access to a chip's registers. All of it is inlined, so that code in RAM can use it.
 * With FIRMWARE_REGISTER_MODEL, a test supplies the chip. */
#ifndef FIRMWARE_REGISTERS_H
#define FIRMWARE_REGISTERS_H

#include <stdbool.h>
#include <stdint.h>

#define BIT(position) (1U << (position))
#define REGISTER_ACCESS static inline __attribute__((always_inline))

#ifdef FIRMWARE_REGISTER_MODEL
uint32_t register_read(uintptr_t address);
void register_write(uintptr_t address, uint32_t value);
#else
/* NOLINTBEGIN(performance-no-int-to-ptr, clang-analyzer-core.FixedAddressDereference) */
REGISTER_ACCESS uint32_t register_read(uintptr_t address) {
  return *(const volatile uint32_t *)address;
}

REGISTER_ACCESS void register_write(uintptr_t address, uint32_t value) {
  *(volatile uint32_t *)address = value;
}
/* NOLINTEND(performance-no-int-to-ptr, clang-analyzer-core.FixedAddressDereference) */
#endif

/* Completes earlier accesses first. Flash, unlike registers, is not otherwise kept in order. */
REGISTER_ACCESS void register_barrier(void) {
#ifdef __riscv
  __asm__ volatile("fence" : : : "memory");
#elif defined(__arm__)
  __asm__ volatile("dsb" : : : "memory");
#endif
}

/* Gives the bits of `mask` the values that they have in `value`. */
REGISTER_ACCESS void register_update(uintptr_t address, uint32_t mask, uint32_t value) {
  register_write(address, (register_read(address) & ~mask) | value);
}

REGISTER_ACCESS void register_set(uintptr_t address, uint32_t bits) {
  register_update(address, bits, bits);
}

REGISTER_ACCESS void register_clear(uintptr_t address, uint32_t bits) {
  register_update(address, bits, 0);
}

/* Whether the bits of `mask` came to equal `value` within that many reads. */
REGISTER_ACCESS bool register_await(uintptr_t address, uint32_t mask, uint32_t value,
                                    uint32_t reads) {
  for (; reads != 0; reads--) {
    if ((register_read(address) & mask) == value) {
      return true;
    }
  }
  return false;
}

#endif
