/* Operations that follow from the contract. Factors are within MAX_FACTOR_MAGNITUDE, their product
 * within MAX_WIDE_MAGNITUDE, and results have magnitude 1. */
#include "field/field.h"

INTERNAL void fqv_mul(fqv *r, const fqv *a, const fqv *b) {
  fqv_wide product;
  fqv_mul_wide(&product, a, b);
  fqv_reduce(r, &product);
}

INTERNAL void fqv_sqr(fqv *r, const fqv *a) {
  fqv_wide square;
  fqv_sqr_wide(&square, a);
  fqv_reduce(r, &square);
}

INLINED void fqv_normalize(fqv *r, const fqv *a) {
  fqv_scale(r, a, 1);
}

INTERNAL void fqv_negate_lanes(fqv *r, lane_set set) {
  fqv negated;
  fqv_neg(&negated, r);
  fqv_select(r, &negated, set);
}

INTERNAL lane_set fqv_equal_lanes(const fqv *a, const fqv *b) {
  fqv difference;
  fqv_sub(&difference, a, b);
  return fqv_zero_lanes(&difference);
}

/* r = a^((q + 1)/4), apart from a. Returns the lanes in which that is a square root. */
INTERNAL lane_set fqv_sqrt(fqv *r, const fqv *a) {
  fqv square;
  fqv_quarter_power(r, a);
  fqv_mul(r, r, a);
  fqv_sqr(&square, r);
  return fqv_equal_lanes(&square, a);
}

INTERNAL void fq2_reduce(fq2 *r, const fq2_wide *a) {
  fq2_reduce_pair(r, r, a, a);
}

INTERNAL void fq2_mul(fq2 *r, const fq2 *a, const fq2 *b) {
  fq2_wide product;
  fq2_mul_wide(&product, a, b);
  fq2_reduce(r, &product);
}

/* |a| is not limited, and |r| = 2. */
INTERNAL void fq2_sqr_wide(fq2_wide *r, const fq2 *a) {
  fq2 unit;
  fq2_normalize(&unit, a);
  fq2_mul_wide(r, &unit, &unit);
}

INTERNAL void fq2_sqr(fq2 *r, const fq2 *a) {
  fq2_mul(r, a, a);
}

INTERNAL choice fq2_equal(const fq2 *a, const fq2 *b) {
  fq2 difference;
  fq2_sub(&difference, a, b);
  return fq2_is_zero(&difference);
}

/* 1/a = conj(a) / (a conj(a)), whose denominator is in Fq. The inverse of 0 is 0. */
INTERNAL void fq2_invert(fq2 *r, const fq2 *a) {
  fq2 conjugate;
  fq2 norm;
  fq real;
  fq zero;
  fqv inverse;
  fq2_conj(&conjugate, a);
  fq2_mul(&norm, a, &conjugate);
  fq2_split(&real, &zero, &norm);
  fqv_splat(&inverse, &real);
  fqv_invert(&inverse, &inverse);
  fqv_extract(&real, &inverse, 0);
  fq2_join(&norm, &real, &zero);
  fq2_mul(r, &conjugate, &norm);
}
