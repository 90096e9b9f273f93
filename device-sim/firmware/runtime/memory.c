/* All that the core and the compiler need of a C library. The path through each function depends
 * on the size and the alignment alone. */
#include "runtime.h"

typedef uint32_t __attribute__((may_alias)) word;

/* The compiler moves one of these with a load-multiple and a store-multiple where it has them. */
typedef struct __attribute__((may_alias)) {
  word words[4];
} block;

void *memcpy(void *restrict to, const void *restrict from, size_t size) {
  uint8_t *target = to;
  const uint8_t *source = from;
  if (((uintptr_t)to | (uintptr_t)from) % sizeof(word) == 0) {
    const uint8_t *blocks_end = target + (size - size % sizeof(block));
    for (; target != blocks_end; target += sizeof(block), source += sizeof(block)) {
      *(block *)target = *(const block *)source;
    }
    size %= sizeof(block);
  }
  for (size_t i = 0; i != size; i++) {
    target[i] = source[i];
  }
  return to;
}

void *memset(void *to, int byte, size_t size) {
  uint8_t *target = to;
  if ((uintptr_t)to % sizeof(word) == 0) {
    const word pattern = (uint8_t)byte * 0x01010101U;
    const uint8_t *blocks_end = target + (size - size % sizeof(block));
    for (; target != blocks_end; target += sizeof(block)) {
      word *words = (word *)target;
      words[0] = words[1] = words[2] = words[3] = pattern;
    }
    size %= sizeof(block);
  }
  for (size_t i = 0; i != size; i++) {
    target[i] = (uint8_t)byte;
  }
  return to;
}

/* From the last byte to the first, each difference replaces the one before. */
int memcmp(const void *left, const void *right, size_t size) {
  int32_t order = 0;
  while (size-- != 0) {
    const int32_t difference = ((const uint8_t *)left)[size] - ((const uint8_t *)right)[size];
    int32_t differs = (difference | -difference) >> 31;
    __asm__("" : "+r"(differs));
    order = (order & ~differs) | difference;
  }
  return order;
}
