/* An element x is held as x R mod q (Montgomery form), in LIMBS signed limbs of LIMB_BITS bits,
 * with R = 2^(LIMBS LIMB_BITS). The curve sets both: nine of 29 bits, or fourteen of 28.
 *
 * Magnitude m means |value| <= m q and |limb| <= m L, with L = LIMB_BOUND. The limits of field.h
 * follow:
 *   - 7 L < 2^31, so a limb fits.
 *   - A product adds up the blocks of a factor and subtracts two of those limbs, and 2 * 3 L times
 *     the number of blocks is below 2^31.
 *   - The top limb is far below L, so a column of a product is within (LIMBS - 1) L^2 m m'. Fifteen
 *     of those, and what the reduction adds, stay below 2^63.
 *   - The reduction returns a value within 15 q^2 / R + (1 + 2^(1 - LIMB_BITS)) q/2 < q.
 * The generator of the constants checks these for the actual q. */
#ifndef ANONATTEST_FIELD_SIMD128_TYPES_H
#define ANONATTEST_FIELD_SIMD128_TYPES_H

#include "field/simd128/vector.h"

#define LANES 4
#define LIMB_MASK ((1 << LIMB_BITS) - 1)
#define LIMB_BOUND ((1 << (LIMB_BITS - 1)) + (1 << 16))
#define COLUMNS (2 * LIMBS - 1)
#define BLOCK_COLUMNS (2 * BLOCK_LIMBS - 1) /* see products.c */
#define LIMB_PAIRS ((LIMBS + 1) / 2)

typedef struct {
  int32_t limb[LIMBS];
} fq;

typedef struct {
  i32x4 limb[LIMBS];
  MAGNITUDE_FIELD
} fqv;

/* pair[i] holds limb 2i of the real and imaginary parts, then limb 2i + 1. A spare limb is zero. */
typedef struct {
  i32x4 pair[LIMB_PAIRS];
  MAGNITUDE_FIELD
} fq2;

/* Two products before any carry: column k is the sum of the a_i b_j with i + j = k. */
typedef struct {
  u64x2 column[COLUMNS];
} columns;

typedef struct {
  columns low;  /* lanes 0 and 1 */
  columns high; /* lanes 2 and 3 */
  MAGNITUDE_FIELD
} fqv_wide;

typedef struct {
  columns parts; /* real and imaginary */
  MAGNITUDE_FIELD
} fq2_wide;

#endif
