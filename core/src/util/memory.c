#include "util/memory.h"

#include "anonattest/common.h"

void anonattest_wipe(void *memory, size_t size) {
  memset(memory, 0, size);
  /* The compiler must assume that this reads the zeros. */
  __asm__ volatile("" : : "r"(memory) : "memory");
}
