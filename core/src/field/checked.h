/* Enforces the bounds of field.h. Included after a back end, it puts a wrapper in the place of each
 * function. A wrapper derives the output's magnitude from the inputs' alone, and has the back end
 * confirm that the actual limbs are within it. */
#ifndef ANONATTEST_FIELD_CHECKED_H
#define ANONATTEST_FIELD_CHECKED_H

#include "field/field.h"

static inline void fqv_claim(fqv *r, int magnitude) {
  CHECK(magnitude <= MAX_MAGNITUDE && fqv_is_within(r, magnitude));
  r->magnitude = magnitude;
}

static inline void fq2_claim(fq2 *r, int magnitude) {
  CHECK(magnitude <= MAX_MAGNITUDE && fq2_is_within(r, magnitude));
  r->magnitude = magnitude;
}

static inline void fqv_wide_claim(fqv_wide *r, int magnitude) {
  r->magnitude = magnitude;
}

static inline void fq2_wide_claim(fq2_wide *r, int magnitude) {
  r->magnitude = magnitude;
}

/* The magnitude of an input, which must not pass `limit`. */
static inline int at_most(int limit, int magnitude) {
  CHECK(magnitude >= 0 && magnitude <= limit);
  return magnitude;
}

static inline int larger(int a, int b) {
  return a > b ? a : b;
}

#define OF(a) ((a)->magnitude)
#define UNIT(a) (at_most(1, OF(a)), 1)
#define FACTOR(a) at_most(MAX_FACTOR_MAGNITUDE, OF(a))
#define REDUCED(a) (at_most(MAX_WIDE_MAGNITUDE, OF(a)), 1)

/* Calls `name`, whose output r of `type` has the magnitude `rule`. */
#define WRAP(type, name, parameters, arguments, rule)                                              \
  static inline void checked_##name parameters {                                                   \
    const int magnitude = (rule);                                                                  \
    name arguments;                                                                                \
    type##_claim(r, magnitude);                                                                    \
  }
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types. */
#define WRAP_UNARY(type, name, input, rule)                                                        \
  WRAP(type, name, (type * r, const input *a), (r, a), rule)
#define WRAP_BINARY(type, name, input, rule)                                                       \
  WRAP(type, name, (type * r, const input *a, const input *b), (r, a, b), rule)
/* NOLINTEND(bugprone-macro-parentheses) */

WRAP_UNARY(fqv, fqv_splat, fq, 1)
WRAP(fqv, fqv_gather, (fqv * r, const fq *const a[LANES]), (r, a), 1)
WRAP_BINARY(fqv, fqv_add, fqv, OF(a) + OF(b))
WRAP_BINARY(fqv, fqv_sub, fqv, OF(a) + OF(b))
WRAP_UNARY(fqv, fqv_neg, fqv, OF(a))
WRAP(fqv, fqv_scale, (fqv * r, const fqv *a, int32_t k), (r, a, k), (at_most(MAX_SCALE, k), 1))
WRAP(fqv, fqv_select, (fqv * r, const fqv *a, lane_set set), (r, a, set), larger(OF(r), OF(a)))
WRAP_UNARY(fqv, fqv_invert, fqv, UNIT(a))
WRAP_BINARY(fqv_wide, fqv_mul_wide, fqv, FACTOR(a) * FACTOR(b))
WRAP_UNARY(fqv_wide, fqv_sqr_wide, fqv, FACTOR(a) * FACTOR(a))
WRAP_BINARY(fqv_wide, fqv_wide_add, fqv_wide, OF(a) + OF(b))
WRAP_BINARY(fqv_wide, fqv_wide_sub, fqv_wide, OF(a) + OF(b))
WRAP_UNARY(fqv, fqv_reduce, fqv_wide, REDUCED(a))

WRAP_BINARY(fq2, fq2_join, fq, 1)
WRAP_BINARY(fq2, fq2_add, fq2, OF(a) + OF(b))
WRAP_BINARY(fq2, fq2_sub, fq2, OF(a) + OF(b))
WRAP_UNARY(fq2, fq2_neg, fq2, OF(a))
WRAP_UNARY(fq2, fq2_conj, fq2, OF(a))
WRAP_UNARY(fq2, fq2_mul_xi, fq2, (XI_REAL + 1) * OF(a))
WRAP_UNARY(fq2, fq2_normalize, fq2, 1)
WRAP(fq2, fq2_select, (fq2 * r, const fq2 *a, choice c), (r, a, c), larger(OF(r), OF(a)))
WRAP_BINARY(fq2_wide, fq2_mul_wide, fq2, 2 * FACTOR(a) * FACTOR(b))
WRAP_BINARY(fq2_wide, fq2_wide_add, fq2_wide, OF(a) + OF(b))
WRAP_BINARY(fq2_wide, fq2_wide_sub, fq2_wide, OF(a) + OF(b))
WRAP_BINARY(fq2_wide, fq2_wide_add_xi, fq2_wide, OF(a) + (XI_REAL + 1) * OF(b))

static inline void checked_fqv_extract(fq *r, const fqv *a, size_t lane) {
  CHECK(UNIT(a) && lane < LANES);
  fqv_extract(r, a, lane);
}

static inline void checked_fq2_split(fq *real, fq *imaginary, const fq2 *a) {
  CHECK(UNIT(a));
  fq2_split(real, imaginary, a);
}

/* The bound holds only if p0 and p1 are what the caller says: compare with the two products. */
static inline void checked_fq2_cross_wide(fq2_wide *r, const fq2 *a0, const fq2 *a1, const fq2 *b0,
                                          const fq2 *b1, const fq2_wide *p0, const fq2_wide *p1) {
  CHECK(UNIT(a0) && UNIT(a1) && UNIT(b0) && UNIT(b1));
  fq2_wide first;
  fq2_wide second;
  fq2_mul_wide(&first, a0, b1);
  fq2_mul_wide(&second, a1, b0);
  fq2_wide_add(&first, &first, &second);
  fq2_cross_wide(r, a0, a1, b0, b1, p0, p1);
  CHECK(fq2_wide_is_same(r, &first));
  r->magnitude = 4;
}

static inline void checked_fq2_sqr_pair(fq2_wide r[2], const fq2 *a0, const fq2 *a1) {
  CHECK(UNIT(a0) && UNIT(a1));
  fq2_sqr_pair(r, a0, a1);
  r[0].magnitude = r[1].magnitude = 2;
}

static inline void checked_fq2_mul_fq_pair(fq2_wide r[2], const fq2 a[2], const fq k[2]) {
  fq2_mul_fq_pair(r, a, k);
  r[0].magnitude = FACTOR(&a[0]);
  r[1].magnitude = FACTOR(&a[1]);
}

static inline void checked_fq2_reduce_pair(fq2 *r0, fq2 *r1, const fq2_wide *a0,
                                           const fq2_wide *a1) {
  fq2_reduce_pair(r0, r1, a0, a1);
  fq2_claim(r0, REDUCED(a0));
  fq2_claim(r1, REDUCED(a1));
}

#define fqv_splat checked_fqv_splat
#define fqv_gather checked_fqv_gather
#define fqv_extract checked_fqv_extract
#define fqv_add checked_fqv_add
#define fqv_sub checked_fqv_sub
#define fqv_neg checked_fqv_neg
#define fqv_scale checked_fqv_scale
#define fqv_select checked_fqv_select
#define fqv_invert checked_fqv_invert
#define fqv_mul_wide checked_fqv_mul_wide
#define fqv_sqr_wide checked_fqv_sqr_wide
#define fqv_wide_add checked_fqv_wide_add
#define fqv_wide_sub checked_fqv_wide_sub
#define fqv_reduce checked_fqv_reduce
#define fq2_join checked_fq2_join
#define fq2_split checked_fq2_split
#define fq2_add checked_fq2_add
#define fq2_sub checked_fq2_sub
#define fq2_neg checked_fq2_neg
#define fq2_conj checked_fq2_conj
#define fq2_mul_xi checked_fq2_mul_xi
#define fq2_normalize checked_fq2_normalize
#define fq2_select checked_fq2_select
#define fq2_mul_wide checked_fq2_mul_wide
#define fq2_wide_add checked_fq2_wide_add
#define fq2_wide_sub checked_fq2_wide_sub
#define fq2_wide_add_xi checked_fq2_wide_add_xi
#define fq2_cross_wide checked_fq2_cross_wide
#define fq2_sqr_pair checked_fq2_sqr_pair
#define fq2_mul_fq_pair checked_fq2_mul_fq_pair
#define fq2_reduce_pair checked_fq2_reduce_pair

#endif
