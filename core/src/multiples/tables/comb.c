/* What the combs of G1 and GT share. */
#include "multiples/multiples.h"

/* A secret digit reads every entry of its block, so such blocks are small. */
#define SECRET_TEETH 6
#define SECRET_BLOCK_ENTRIES (1U << (SECRET_TEETH - 1))

INLINED size_t comb_block_entries(comb_shape shape) {
  return (size_t)1 << (shape.teeth - 1);
}

INLINED size_t comb_length(comb_shape shape) {
  return (size_t)shape.blocks * shape.teeth * shape.spacing;
}

/* Tooth j of a block stands at digit (block teeth + j) spacing + offset. */
INTERNAL digit comb_digit(const plus_minus *k, comb_shape shape, size_t block, size_t offset) {
  uint32_t plus_bits = 0;
  for (size_t j = 0; j < shape.teeth; j++) {
    const size_t position = (block * shape.teeth + j) * shape.spacing + offset;
    plus_bits |= is_plus(k, position) << j;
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

/* Copies `size` bytes from entry `index` of a block, after reading as much of every entry alike.
 * Entries are `stride` apart. `size` is at most that of an fq2 or a g1: few enough units to stay in
 * registers. The last unit ends with the data, and so may overlap the one before. */
INLINED void scan_block(void *r, size_t size, const void *block, size_t stride, uint32_t index) {
  const size_t units = (size + sizeof(scan_unit) - 1) / sizeof(scan_unit);
  const size_t last = size - sizeof(scan_unit);
  scan_unit found[sizeof(fq2) / sizeof(scan_unit) + 1] = {{0}};
  _Pragma("GCC unroll 4") for (uint32_t i = 0; i < SECRET_BLOCK_ENTRIES; i++) {
    const uint32_t mask = mask_of(word_is_zero(i ^ index));
    const char *entry = (const char *)block + i * stride;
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
