/* The region STORAGE of a board's memory.ld. */
#ifndef DRIVERS_STORAGE_H
#define DRIVERS_STORAGE_H

#include "board.h"
#include "runtime.h"

static inline uintptr_t storage_address(uint32_t offset) {
  return (uintptr_t)storage_start + offset;
}

static inline uint32_t storage_size(void) {
  return (uint32_t)((uintptr_t)storage_end - (uintptr_t)storage_start);
}

static inline flash_region storage_region(uint32_t sector_size) {
  return (flash_region){storage_start, storage_size(), sector_size};
}

/* A driver checks one of these first, so that no request can reach the program. */
static inline bool storage_holds_sector(uint32_t offset, uint32_t sector_size) {
  return (offset & (sector_size - 1)) == 0 && offset < storage_size();
}

static inline bool storage_holds_words(uint32_t offset, size_t count) {
  return offset % 4 == 0 && offset <= storage_size() && count <= (storage_size() - offset) / 4;
}

#endif
