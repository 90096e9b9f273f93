/* A vector of one lane. */
#include "field/field.h"

INTERNAL void fqv_splat(fqv *r, const fq *a) {
  fq_copy(&r->lane, a);
}

INTERNAL void fqv_gather(fqv *r, const fq *const a[LANES]) {
  fq_copy(&r->lane, a[0]);
}

INTERNAL void fqv_extract(fq *r, const fqv *a, size_t lane) {
  (void)lane;
  fq_copy(r, &a->lane);
}

INTERNAL void fqv_add(fqv *r, const fqv *a, const fqv *b) {
  fq_add(&r->lane, &a->lane, &b->lane);
}

INTERNAL void fqv_sub(fqv *r, const fqv *a, const fqv *b) {
  fq_sub(&r->lane, &a->lane, &b->lane);
}

INTERNAL void fqv_neg(fqv *r, const fqv *a) {
  fq_neg(&r->lane, &a->lane);
}

INLINED void fqv_scale(fqv *r, const fqv *a, int32_t k) {
  if (k > 1) {
    fq_scale(&r->lane, &a->lane, k);
  } else if (r != a) {
    fq_copy(&r->lane, &a->lane);
  }
}

INTERNAL void fqv_select(fqv *r, const fqv *a, lane_set set) {
  words_select(r->lane.word, a->lane.word, set & 1, FQ_WORDS);
}

INTERNAL lane_set fqv_zero_lanes(const fqv *a) {
  return words_are_zero(a->lane.word, FQ_WORDS);
}

/* Fermat's a^(q - 2) is slower than divsteps, but adds almost no code. */
OUTLINED void fqv_invert(fqv *r, const fqv *a) {
  fqv power;
  fqv_quarter_power(&power, a);
  fq_mul(&power.lane, &power.lane, &power.lane);
  fq_mul(&power.lane, &power.lane, &power.lane);
  fq_mul(&r->lane, &power.lane, &a->lane);
}

INTERNAL void fqv_mul_wide(fqv_wide *r, const fqv *a, const fqv *b) {
  fq_mul_wide(&r->lane, &a->lane, &b->lane);
}

INTERNAL void fqv_sqr_wide(fqv_wide *r, const fqv *a) {
  fq_mul_wide(&r->lane, &a->lane, &a->lane);
}

INTERNAL void fqv_wide_add(fqv_wide *r, const fqv_wide *a, const fqv_wide *b) {
  fq_wide_add(&r->lane, &a->lane, &b->lane);
}

INTERNAL void fqv_wide_sub(fqv_wide *r, const fqv_wide *a, const fqv_wide *b) {
  fq_wide_sub(&r->lane, &a->lane, &b->lane);
}

INTERNAL void fqv_reduce(fqv *r, const fqv_wide *a) {
  fq_reduce(&r->lane, &a->lane);
}

#ifdef ANONATTEST_CHECKED
INTERNAL bool fqv_is_within(const fqv *a, int magnitude) {
  (void)magnitude;
  return words_less(a->lane.word, Q_WORDS, FQ_WORDS);
}
#endif
