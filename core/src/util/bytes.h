/* Big-endian integers, and checks on the caller's memory. */
#ifndef ANONATTEST_UTIL_BYTES_H
#define ANONATTEST_UTIL_BYTES_H

#include "anonattest/common.h"
#include "config.h"

static inline uint32_t load_u32(const uint8_t bytes[4]) {
  return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

SHARED_FOR_SIZE void store_u32(uint8_t bytes[4], uint32_t value) {
  bytes[0] = (uint8_t)(value >> 24);
  bytes[1] = (uint8_t)(value >> 16);
  bytes[2] = (uint8_t)(value >> 8);
  bytes[3] = (uint8_t)value;
}

static inline size_t smaller(size_t a, size_t b) {
  return a < b ? a : b;
}

static inline bool memory_fits(const void *memory, size_t size, size_t needed) {
  return memory != NULL && (uintptr_t)memory % ANONATTEST_ALIGNMENT == 0 && size >= needed;
}

#endif
