#ifndef ANONATTEST_MULTIPLES_TABLES_TYPES_H
#define ANONATTEST_MULTIPLES_TABLES_TYPES_H

#include "curve/curve.h"

#define HAS_COMBS true

/* A comb reads a scalar as blocks * teeth * spacing digits of +-1 (Hamburg, "Fast and compact
 * elliptic-curve cryptography"). Each block has a table of the sums of its teeth, less those that
 * differ only in sign. A multiple costs blocks * spacing additions and spacing - 1 doublings. */
typedef struct {
  uint8_t blocks, teeth, spacing;
} comb_shape;

#define MAX_TEETH 8
#define G1_COMB_ENTRIES 512
#define GT_COMB_ENTRIES 128

typedef struct {
  secrecy scalars;
  g1 entry[G1_COMB_ENTRIES];
} g1_comb;

/* An entry g stands for (1 + g z) / (1 - g z): half the size, and a cheaper product. */
typedef struct {
  fq6 entry[GT_BASES][GT_COMB_ENTRIES];
} gt_combs;

#define BULK_BATCH ((size_t)256)
#define BULK_MAX_WIDTH 10
#define BULK_VECTORS (2 * BULK_BATCH / LANES) /* for both halves of each scalar */

typedef struct {
  fqv x, y;
} g1v_affine;

typedef struct {
  g1 point;
  size_t width; /* of a window, in bits */
  g1 power[GLV_BITS + BULK_MAX_WIDTH];
  g1 entry[(GLV_BITS + BULK_MAX_WIDTH - 1) / BULK_MAX_WIDTH << (BULK_MAX_WIDTH - 1)];
  split_scalar scalar[BULK_BATCH];
  g1v_affine sum[BULK_VECTORS], addend[BULK_VECTORS];
  fqv products[BULK_VECTORS];
} g1_bulk;

/* Each line as l1/l0 and l3/l0. */
typedef struct {
  fq2 line[MILLER_STEP_COUNT][2];
} g2_prepared;

#endif
