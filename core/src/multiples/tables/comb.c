/* What the combs of G1 and GT share. */
#include "multiples/multiples.h"

/* Entries are made affine this many at a time. It divides the size of every block. */
#define COMB_BATCH 32

INLINED size_t comb_block_entries(comb_shape shape) {
  return (size_t)1 << (shape.teeth - 1);
}

/* Tooth j of a block stands at digit (block teeth + j) spacing + offset. */
OUTLINED digit comb_digit(const plus_minus *k, comb_shape shape, size_t block, size_t offset) {
  const size_t length = (size_t)shape.blocks * shape.teeth * shape.spacing;
  uint32_t plus_bits = 0;
  for (size_t j = 0; j < shape.teeth; j++) {
    const size_t position = (block * shape.teeth + j) * shape.spacing + offset;
    plus_bits |= plus_minus_is_plus(k, position, length) << j;
  }
  return fold_signs(plus_bits, shape.teeth);
}

/* A block is built in the order of a Gray code, in which each entry turns one tooth of the last. */
INLINED size_t gray_code(size_t n) {
  return n ^ n >> 1;
}

/* The tooth that entry n of that order turns, for n > 0. */
INLINED size_t gray_tooth(size_t n) {
  return (size_t)__builtin_ctz((unsigned)n);
}

typedef uint32_t scan_unit __attribute__((vector_size(16), aligned(4), may_alias));
#define MAX_SCAN_UNITS (sizeof(fq6) / sizeof(scan_unit) + 1)

/* Copies entry `index`, of `size` bytes, after reading all `count` entries alike. */
INLINED void scan_table(void *r, const void *table, size_t size, size_t count, uint32_t index) {
  /* The last unit ends with the entry, and so may overlap the one before. */
  const size_t units = (size + sizeof(scan_unit) - 1) / sizeof(scan_unit);
  const size_t last = size - sizeof(scan_unit);
  scan_unit found[MAX_SCAN_UNITS] = {{0}};
  for (uint32_t i = 0; i < count; i++) {
    const uint32_t mask = mask_of(word_is_zero(i ^ index));
    const char *entry = (const char *)table + i * size;
    UNROLL
    for (size_t unit = 0; unit < units; unit++) {
      found[unit] |= *(const scan_unit *)(entry + smaller(unit * sizeof(scan_unit), last)) & mask;
    }
  }
  UNROLL
  for (size_t unit = 0; unit < units; unit++) {
    *(scan_unit *)((char *)r + smaller(unit * sizeof(scan_unit), last)) = found[unit];
  }
}
