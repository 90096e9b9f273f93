/* Fq2 as two elements of Fq. */
#include "field/field.h"

INTERNAL void fq2_join(fq2 *r, const fq *real, const fq *imaginary) {
  r->real = *real;
  r->imaginary = *imaginary;
}

INTERNAL void fq2_split(fq *real, fq *imaginary, const fq2 *a) {
  *real = a->real;
  *imaginary = a->imaginary;
}

INTERNAL void fq2_add(fq2 *r, const fq2 *a, const fq2 *b) {
  fq_add(&r->real, &a->real, &b->real);
  fq_add(&r->imaginary, &a->imaginary, &b->imaginary);
}

INTERNAL void fq2_sub(fq2 *r, const fq2 *a, const fq2 *b) {
  fq_sub(&r->real, &a->real, &b->real);
  fq_sub(&r->imaginary, &a->imaginary, &b->imaginary);
}

INTERNAL void fq2_neg(fq2 *r, const fq2 *a) {
  fq_sub(&r->real, &FQ_ZERO, &a->real);
  fq_sub(&r->imaginary, &FQ_ZERO, &a->imaginary);
}

INTERNAL void fq2_conj(fq2 *r, const fq2 *a) {
  r->real = a->real;
  fq_sub(&r->imaginary, &FQ_ZERO, &a->imaginary);
}

INTERNAL void fq2_mul_xi(fq2 *r, const fq2 *a) {
  fq real;
  fq imaginary;
  fq_scale(&real, &a->real, XI_REAL);
  fq_scale(&imaginary, &a->imaginary, XI_REAL);
  fq_sub(&real, &real, &a->imaginary);
  fq_add(&r->imaginary, &imaginary, &a->real);
  r->real = real;
}

INTERNAL void fq2_normalize(fq2 *r, const fq2 *a) {
  if (r != a) {
    *r = *a;
  }
}

INTERNAL void fq2_select(fq2 *r, const fq2 *a, choice condition) {
  words_select(r->real.word, a->real.word, condition, FQ_WORDS);
  words_select(r->imaginary.word, a->imaginary.word, condition, FQ_WORDS);
}

INTERNAL choice fq2_is_zero(const fq2 *a) {
  return words_are_zero(a->real.word, FQ_WORDS) & words_are_zero(a->imaginary.word, FQ_WORDS);
}

/* (x + y u)(s + t u) = (xs - yt) + ((x + y)(s + t) - xs - yt) u */
INTERNAL void fq2_mul_wide(fq2_wide *r, const fq2 *a, const fq2 *b) {
  fq reals;
  fq imaginaries;
  fq sums;
  fq_add(&reals, &a->real, &a->imaginary);
  fq_add(&sums, &b->real, &b->imaginary);
  fq_mul(&sums, &sums, &reals);
  fq_mul(&reals, &a->real, &b->real);
  fq_mul(&imaginaries, &a->imaginary, &b->imaginary);
  fq_sub(&r->real, &reals, &imaginaries);
  fq_sub(&sums, &sums, &reals);
  fq_sub(&r->imaginary, &sums, &imaginaries);
}

INTERNAL void fq2_wide_add(fq2_wide *r, const fq2_wide *a, const fq2_wide *b) {
  fq2_add(r, a, b);
}

INTERNAL void fq2_wide_sub(fq2_wide *r, const fq2_wide *a, const fq2_wide *b) {
  fq2_sub(r, a, b);
}

INTERNAL void fq2_wide_add_xi(fq2_wide *r, const fq2_wide *a, const fq2_wide *b) {
  fq2 twisted;
  fq2_mul_xi(&twisted, b);
  fq2_add(r, a, &twisted);
}

INTERNAL void fq2_cross_wide(fq2_wide *r, const fq2 *a0, const fq2 *a1, const fq2 *b0,
                             const fq2 *b1, const fq2_wide *p0, const fq2_wide *p1) {
  fq2 a;
  fq2_add(&a, a0, a1);
  fq2_add(r, b0, b1);
  fq2_mul_wide(r, r, &a);
  fq2_sub(r, r, p0);
  fq2_sub(r, r, p1);
}

/* (x + y u)^2 = (x + y)(x - y) + 2xy u */
INTERNAL void fq2_sqr_one(fq2_wide *r, const fq2 *a) {
  fq_add(&r->real, &a->real, &a->imaginary);
  fq_sub(&r->imaginary, &a->real, &a->imaginary);
  fq_mul(&r->real, &r->real, &r->imaginary);
  fq_add(&r->imaginary, &a->real, &a->real);
  fq_mul(&r->imaginary, &r->imaginary, &a->imaginary);
}

INTERNAL void fq2_sqr_pair(fq2_wide r[2], const fq2 *a0, const fq2 *a1) {
  fq2_sqr_one(&r[0], a0);
  fq2_sqr_one(&r[1], a1);
}

INTERNAL void fq2_mul_fq_pair(fq2_wide r[2], const fq2 a[2], const fq k[2]) {
  for (size_t i = 0; i < 2; i++) {
    fq_mul(&r[i].real, &a[i].real, &k[i]);
    fq_mul(&r[i].imaginary, &a[i].imaginary, &k[i]);
  }
}

INTERNAL void fq2_reduce_pair(fq2 *r0, fq2 *r1, const fq2_wide *a0, const fq2_wide *a1) {
  *r0 = *a0;
  *r1 = *a1;
}

#ifdef ANONATTEST_CHECKED
INTERNAL bool fq2_is_within(const fq2 *a, int magnitude) {
  (void)magnitude;
  return words_less(a->real.word, Q_WORDS, FQ_WORDS) &&
         words_less(a->imaginary.word, Q_WORDS, FQ_WORDS);
}
#endif
