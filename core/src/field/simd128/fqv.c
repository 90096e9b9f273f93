/* Four elements of Fq, one in each lane. */
#include "field/field.h"

INTERNAL void fqv_splat(fqv *r, const fq *a) {
  UNROLL
  for (int i = 0; i < LIMBS; i++) {
    r->limb[i] = (i32x4){a->limb[i], a->limb[i], a->limb[i], a->limb[i]};
  }
}

OUTLINED void fqv_gather(fqv *r, const fq *const a[LANES]) {
  const fq *const a0 = a[0];
  const fq *const a1 = a[1];
  const fq *const a2 = a[2];
  const fq *const a3 = a[3];
  UNROLL
  for (int i = 0; i < LIMBS; i++) {
    r->limb[i] = (i32x4){a0->limb[i], a1->limb[i], a2->limb[i], a3->limb[i]};
  }
}

OUTLINED void fqv_extract(fq *r, const fqv *a, size_t lane) {
  for (int i = 0; i < LIMBS; i++) {
    memcpy(&r->limb[i], (const char *)&a->limb[i] + lane * sizeof(int32_t), sizeof(int32_t));
  }
}

INTERNAL void fqv_add(fqv *r, const fqv *a, const fqv *b) {
  UNROLL
  for (int i = 0; i < LIMBS; i++) {
    r->limb[i] = a->limb[i] + b->limb[i];
  }
}

INTERNAL void fqv_sub(fqv *r, const fqv *a, const fqv *b) {
  UNROLL
  for (int i = 0; i < LIMBS; i++) {
    r->limb[i] = a->limb[i] - b->limb[i];
  }
}

INTERNAL void fqv_neg(fqv *r, const fqv *a) {
  UNROLL
  for (int i = 0; i < LIMBS; i++) {
    r->limb[i] = -a->limb[i];
  }
}

OUTLINED void fqv_scale(fqv *r, const fqv *a, int32_t k) {
  const i32x4 n = nearest_quotient(a->limb[LIMBS - 1], k);
  i32x4 carry = {0};
  UNROLL
  for (int i = 0; i < LIMBS; i++) {
    const i32x4 incoming = carry;
    r->limb[i] = split_limb(&carry, a->limb[i], k, n, load_constant(&Q_LIMB[i])) + incoming;
  }
}

static const i32x4 LANE_BITS = {1, 2, 4, 8};

OUTLINED void fqv_select(fqv *r, const fqv *a, lane_set set) {
  const i32x4 mask = -(load_constant(&LANE_BITS) & (int32_t)set) >> 31;
  UNROLL
  for (int i = 0; i < LIMBS; i++) {
    r->limb[i] = (r->limb[i] & ~mask) | (a->limb[i] & mask);
  }
}

/* A normalised value is within about q/2, and its limbs below 2^LIMB_BITS: zero has one form. */
INTERNAL lane_set fqv_zero_lanes(const fqv *a) {
  fqv normal;
  fqv_scale(&normal, a, 1);
  i32x4 any = {0};
  for (int i = 0; i < LIMBS; i++) {
    any |= normal.limb[i];
  }
  lane_set zero = 0;
  for (int lane = 0; lane < LANES; lane++) {
    zero |= word_is_zero((uint32_t)any[lane]) << lane;
  }
  return zero;
}

INTERNAL void fqv_mul_wide(fqv_wide *r, const fqv *a, const fqv *b) {
  product_kernel(&r->low, &r->high, a->limb, b->limb);
}

INTERNAL void fqv_sqr_wide(fqv_wide *r, const fqv *a) {
  square_kernel(&r->low, &r->high, a->limb);
}

OUTLINED void columns_add(columns *r, const columns *a, const columns *b) {
  UNROLL
  for (int k = 0; k < COLUMNS; k++) {
    r->column[k] = a->column[k] + b->column[k];
  }
}

OUTLINED void columns_sub(columns *r, const columns *a, const columns *b) {
  UNROLL
  for (int k = 0; k < COLUMNS; k++) {
    r->column[k] = a->column[k] - b->column[k];
  }
}

INTERNAL void fqv_wide_add(fqv_wide *r, const fqv_wide *a, const fqv_wide *b) {
  columns_add(&r->low, &a->low, &b->low);
  columns_add(&r->high, &a->high, &b->high);
}

INTERNAL void fqv_wide_sub(fqv_wide *r, const fqv_wide *a, const fqv_wide *b) {
  columns_sub(&r->low, &a->low, &b->low);
  columns_sub(&r->high, &a->high, &b->high);
}

INTERNAL void fqv_reduce(fqv *r, const fqv_wide *a) {
  reduction_kernel(r->limb, &a->low, &a->high);
}

/* The back end's own multiplication, beneath the checks of a checked build. */
OUTLINED void lanes_mul(fqv *r, const fqv *a, const fqv *b) {
  fqv_wide product;
  fqv_mul_wide(&product, a, b);
  fqv_reduce(r, &product);
}

#ifdef ANONATTEST_CHECKED
INTERNAL bool fqv_is_within(const fqv *a, int magnitude) {
  bool within = true;
  for (int lane = 0; lane < LANES; lane++) {
    for (int i = 0; i < LIMBS; i++) {
      const int64_t bound = i < LIMBS - 1 ? LIMB_BOUND : Q_LIMB[i][0] + 1;
      within &= llabs(a->limb[i][lane]) <= magnitude * bound;
    }
  }
  return within;
}
#endif
