/* Whole products from those of blocks. Nine limbs are one block. Fourteen are two, joined by
 * Karatsuba's three products: that saves a fifth of the multiplications, and most of the spills.
 *
 *   product_kernel  four products
 *   dot_kernel      two sums of two products: lane 0 plus lane 2, and lane 1 plus lane 3 */
#include "field/field.h"

#if BLOCK_LIMBS == LIMBS

INLINED void product_kernel(columns *low, columns *high, const i32x4 left[LIMBS],
                            const i32x4 right[LIMBS]) {
  block_products(low->column, high->column, left, right);
}

INLINED void dot_kernel(columns *r, const i32x4 left[LIMBS], const i32x4 right[LIMBS]) {
  block_dots(r->column, left, right);
}

#else

INLINED void add_blocks(i32x4 r[BLOCK_LIMBS], const i32x4 a[LIMBS]) {
  UNROLL
  for (int i = 0; i < BLOCK_LIMBS; i++) {
    r[i] = a[i] + a[BLOCK_LIMBS + i];
  }
}

/* r has L = a0 b0 from column 0, and H = a1 b1 from column LIMBS. This adds sums - L - H from
 * column BLOCK_LIMBS. The upper half of L, less the lower half of H, serves twice. */
INLINED void join_blocks(columns *r, const u64x2 sums[BLOCK_COLUMNS]) {
  u64x2 *const low = r->column;
  u64x2 *const high = r->column + LIMBS;
  UNROLL
  for (int k = 0; k < BLOCK_LIMBS; k++) {
    const int upper = BLOCK_LIMBS + k;
    const u64x2 shared = upper < BLOCK_COLUMNS ? low[upper] - high[k] : -high[k];
    low[upper] = sums[k] + shared - low[k];
    if (upper < BLOCK_COLUMNS) {
      high[k] = sums[upper] - shared - high[upper];
    }
  }
}

OUTLINED void product_kernel(columns *low, columns *high, const i32x4 left[LIMBS],
                             const i32x4 right[LIMBS]) {
  i32x4 a[BLOCK_LIMBS];
  i32x4 b[BLOCK_LIMBS];
  u64x2 sums[2][BLOCK_COLUMNS];
  add_blocks(a, left);
  add_blocks(b, right);
  block_products(low->column, high->column, left, right);
  block_products(low->column + LIMBS, high->column + LIMBS, left + BLOCK_LIMBS,
                 right + BLOCK_LIMBS);
  block_products(sums[0], sums[1], a, b);
  join_blocks(low, sums[0]);
  join_blocks(high, sums[1]);
}

OUTLINED void shared_block_dots(u64x2 *r, const i32x4 *left, const i32x4 *right) {
  block_dots(r, left, right);
}

INLINED void dot_kernel(columns *r, const i32x4 left[LIMBS], const i32x4 right[LIMBS]) {
  i32x4 a[BLOCK_LIMBS];
  i32x4 b[BLOCK_LIMBS];
  u64x2 sums[BLOCK_COLUMNS];
  add_blocks(a, left);
  add_blocks(b, right);
  shared_block_dots(r->column, left, right);
  shared_block_dots(r->column + LIMBS, left + BLOCK_LIMBS, right + BLOCK_LIMBS);
  shared_block_dots(sums, a, b);
  join_blocks(r, sums);
}

#endif
