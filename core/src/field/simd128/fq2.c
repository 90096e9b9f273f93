/* One element of Fq2 across the lanes. */
#include "field/field.h"

#define LOW_HALVES(a, b) SHUFFLE(a, b, 0, 1, 4, 5)
#define HIGH_HALVES(a, b) SHUFFLE(a, b, 2, 3, 6, 7)

/* Limb i of a, then of b, from the vectors that hold it. */
INLINED i32x4 join_halves(i32x4 a, i32x4 b, int i) {
  return i % 2 == 0 ? LOW_HALVES(a, b) : HIGH_HALVES(a, b);
}

static const i32x4 NEGATE_REAL = {-1, 1, -1, 1};

/* (real, imaginary) -> (-imaginary, real) */
INLINED i32x4 times_u(i32x4 a) {
  return SHUFFLE(a, a, 1, 0, 3, 2) * load_constant(&NEGATE_REAL);
}

INTERNAL void fq2_join(fq2 *r, const fq *real, const fq *imaginary) {
  memset(r->pair, 0, sizeof r->pair);
  for (int i = 0; i < LIMBS; i++) {
    r->pair[i / 2][i % 2 * 2] = real->limb[i];
    r->pair[i / 2][i % 2 * 2 + 1] = imaginary->limb[i];
  }
}

INTERNAL void fq2_split(fq *real, fq *imaginary, const fq2 *a) {
  for (int i = 0; i < LIMBS; i++) {
    real->limb[i] = a->pair[i / 2][i % 2 * 2];
    imaginary->limb[i] = a->pair[i / 2][i % 2 * 2 + 1];
  }
}

INTERNAL void fq2_add(fq2 *r, const fq2 *a, const fq2 *b) {
  UNROLL
  for (int i = 0; i < LIMB_PAIRS; i++) {
    r->pair[i] = a->pair[i] + b->pair[i];
  }
}

INTERNAL void fq2_sub(fq2 *r, const fq2 *a, const fq2 *b) {
  UNROLL
  for (int i = 0; i < LIMB_PAIRS; i++) {
    r->pair[i] = a->pair[i] - b->pair[i];
  }
}

INTERNAL void fq2_neg(fq2 *r, const fq2 *a) {
  UNROLL
  for (int i = 0; i < LIMB_PAIRS; i++) {
    r->pair[i] = -a->pair[i];
  }
}

INTERNAL void fq2_conj(fq2 *r, const fq2 *a) {
  UNROLL
  for (int i = 0; i < LIMB_PAIRS; i++) {
    r->pair[i] = -a->pair[i] * load_constant(&NEGATE_REAL);
  }
}

INTERNAL void fq2_mul_xi(fq2 *r, const fq2 *a) {
  UNROLL
  for (int i = 0; i < LIMB_PAIRS; i++) {
    r->pair[i] = a->pair[i] * XI_REAL + times_u(a->pair[i]);
  }
}

OUTLINED void fq2_normalize(fq2 *r, const fq2 *a) {
  const i32x4 top = a->pair[LIMB_PAIRS - 1];
  const i32x4 n = nearest_quotient(join_halves(top, top, LIMBS - 1), 1);
  i32x4 carry = {0};
  UNROLL
  for (int i = 0; i < LIMB_PAIRS; i++) {
    const i32x4 previous = carry;
    const i32x4 rest = split_limb(&carry, a->pair[i], 1, n, load_constant(&Q_LIMB_PAIR[i]));
    r->pair[i] = rest + SHUFFLE(previous, carry, 2, 3, 4, 5);
  }
}

INTERNAL void fq2_select(fq2 *r, const fq2 *a, choice condition) {
  const int32_t mask = (int32_t)mask_of(condition);
  UNROLL
  for (int i = 0; i < LIMB_PAIRS; i++) {
    r->pair[i] = (r->pair[i] & ~mask) | (a->pair[i] & mask);
  }
}

/* Lanes 0 and 1 take the parts of a, and so do lanes 2 and 3. */
INTERNAL void fq2_to_lanes(fqv *r, const fq2 *a) {
  for (int i = 0; i < LIMBS; i++) {
    r->limb[i] = join_halves(a->pair[i / 2], a->pair[i / 2], i);
  }
}

INTERNAL choice fq2_is_zero(const fq2 *a) {
  fqv parts;
  fq2_to_lanes(&parts, a);
  return word_is_zero(fqv_zero_lanes(&parts) ^ ALL_LANES);
}

/* a b = re(a) b + im(a) (u b), as (re a, re a, im a, im a) . (re b, im b, -im b, re b). */
OUTLINED void fq2_mul_wide(fq2_wide *r, const fq2 *a, const fq2 *b) {
  i32x4 left[LIMBS];
  i32x4 right[LIMBS];
  UNROLL
  for (int i = 0; i < LIMBS; i++) {
    const i32x4 x = a->pair[i / 2];
    const i32x4 y = b->pair[i / 2];
    left[i] = i % 2 == 0 ? SHUFFLE(x, x, 0, 0, 1, 1) : SHUFFLE(x, x, 2, 2, 3, 3);
    right[i] = join_halves(y, times_u(y), i);
  }
  dot_kernel(&r->parts, left, right);
}

INTERNAL void fq2_wide_add(fq2_wide *r, const fq2_wide *a, const fq2_wide *b) {
  columns_add(&r->parts, &a->parts, &b->parts);
}

INTERNAL void fq2_wide_sub(fq2_wide *r, const fq2_wide *a, const fq2_wide *b) {
  columns_sub(&r->parts, &a->parts, &b->parts);
}

OUTLINED void fq2_wide_add_xi(fq2_wide *r, const fq2_wide *a, const fq2_wide *b) {
  UNROLL
  for (int k = 0; k < COLUMNS; k++) {
    const u64x2 column = b->parts.column[k];
    r->parts.column[k] = a->parts.column[k] + column * XI_REAL + SHUFFLE(-column, column, 1, 2);
  }
}

OUTLINED void fq2_cross_wide(fq2_wide *r, const fq2 *a0, const fq2 *a1, const fq2 *b0,
                             const fq2 *b1, const fq2_wide *p0, const fq2_wide *p1) {
  fq2 a;
  fq2 b;
  fq2_add(&a, a0, a1);
  fq2_add(&b, b0, b1);
  fq2_mul_wide(r, &a, &b);
  UNROLL
  for (int k = 0; k < COLUMNS; k++) {
    r->parts.column[k] -= p0->parts.column[k] + p1->parts.column[k];
  }
}

static const i32x4 REAL_LANES = {-1, 0, -1, 0};

/* (x + y u)^2 = (x + y)(x - y) + (x + x) y u */
OUTLINED void fq2_sqr_pair(fq2_wide r[2], const fq2 *a0, const fq2 *a1) {
  const i32x4 real_lanes = load_constant(&REAL_LANES);
  i32x4 left[LIMBS];
  i32x4 right[LIMBS];
  UNROLL
  for (int i = 0; i < LIMBS; i++) {
    const i32x4 both = join_halves(a0->pair[i / 2], a1->pair[i / 2], i);
    const i32x4 swapped = SHUFFLE(both, both, 1, 0, 3, 2);
    left[i] = swapped + SHUFFLE(both, both, 0, 0, 2, 2);
    right[i] = both - (swapped & real_lanes);
  }
  product_kernel(&r[0].parts, &r[1].parts, left, right);
}

OUTLINED void fq2_mul_fq_pair(fq2_wide r[2], const fq2 a[2], const fq k[2]) {
  i32x4 left[LIMBS];
  i32x4 right[LIMBS];
  UNROLL
  for (int i = 0; i < LIMBS; i++) {
    left[i] = join_halves(a[0].pair[i / 2], a[1].pair[i / 2], i);
    right[i] = (i32x4){k[0].limb[i], k[0].limb[i], k[1].limb[i], k[1].limb[i]};
  }
  product_kernel(&r[0].parts, &r[1].parts, left, right);
}

OUTLINED void fq2_reduce_pair(fq2 *r0, fq2 *r1, const fq2_wide *a0, const fq2_wide *a1) {
  i32x4 limb[LIMBS];
  reduction_kernel(limb, &a0->parts, &a1->parts);
  UNROLL
  for (int i = 0; i < LIMBS; i += 2) {
    const i32x4 next = i + 1 < LIMBS ? limb[i + 1] : (i32x4){0};
    r0->pair[i / 2] = LOW_HALVES(limb[i], next);
    r1->pair[i / 2] = HIGH_HALVES(limb[i], next);
  }
}

#ifdef ANONATTEST_CHECKED
/* Limb for limb, so that the bound of one is the bound of the other. */
INTERNAL bool fq2_wide_is_same(const fq2_wide *a, const fq2_wide *b) {
  return memcmp((const uint8_t *)a, (const uint8_t *)b, offsetof(fq2_wide, magnitude)) == 0;
}

INTERNAL bool fq2_is_within(const fq2 *a, int magnitude) {
  const i32x4 top = a->pair[LIMB_PAIRS - 1];
  const bool spare_is_zero = top[2] == 0 && top[3] == 0;
  fqv parts;
  fq2_to_lanes(&parts, a);
  return fqv_is_within(&parts, magnitude) && (spare_is_zero || LIMBS % 2 == 0);
}
#endif
