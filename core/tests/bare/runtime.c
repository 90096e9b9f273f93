/* What the core and the compiler take from a C library. */
#include <stddef.h>
#include <stdint.h>

/* NOLINTBEGIN(misc-use-internal-linkage) */
void *memcpy(void *restrict to, const void *restrict from, size_t size) {
  for (size_t i = 0; i < size; i++) {
    ((char *)to)[i] = ((const char *)from)[i];
  }
  return to;
}

void *memset(void *to, int byte, size_t size) {
  for (size_t i = 0; i < size; i++) {
    ((char *)to)[i] = (char)byte;
  }
  return to;
}

#ifdef __XTENSA__
/* The lx106's libgcc leaves this to the chip's ROM. The processor has only 32-bit products. */
uint64_t __muldi3(uint64_t a, uint64_t b) {
  const uint32_t a0 = (uint16_t)a, a1 = (uint32_t)a >> 16;
  const uint32_t b0 = (uint16_t)b, b1 = (uint32_t)b >> 16;
  const uint32_t high =
      a1 * b1 + (uint32_t)a * (uint32_t)(b >> 32) + (uint32_t)(a >> 32) * (uint32_t)b;
  const uint64_t middle = (uint64_t)(a0 * b1) + (uint64_t)(a1 * b0);
  return ((uint64_t)high << 32) + (middle << 16) + (uint64_t)(a0 * b0);
}
#endif
/* NOLINTEND(misc-use-internal-linkage) */
