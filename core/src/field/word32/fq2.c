/* Fq2 as two elements of Fq. */
#include "field/field.h"

SHARED_FOR_SIZE void fq2_join(fq2 *r, const fq *real, const fq *imaginary) {
  fq_copy(&r->real, real);
  fq_copy(&r->imaginary, imaginary);
}

SHARED_FOR_SIZE void fq2_split(fq *real, fq *imaginary, const fq2 *a) {
  fq_copy(real, &a->real);
  fq_copy(imaginary, &a->imaginary);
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
  fq_neg(&r->real, &a->real);
  fq_neg(&r->imaginary, &a->imaginary);
}

INTERNAL void fq2_conj(fq2 *r, const fq2 *a) {
  fq_copy(&r->real, &a->real);
  fq_neg(&r->imaginary, &a->imaginary);
}

INTERNAL void fq2_mul_xi(fq2 *r, const fq2 *a) {
  fq2 product; /* (1 + u) a */
  fq_sub(&product.real, &a->real, &a->imaginary);
  fq_add(&product.imaginary, &a->real, &a->imaginary);
  _Static_assert(XI_REAL <= 2, "xi a is (1 + u) a, or that plus a");
  if (XI_REAL == 2) {
    fq2_add(r, &product, a);
  } else {
    fq2_join(r, &product.real, &product.imaginary);
  }
}

INLINED void fq2_normalize(fq2 *r, const fq2 *a) {
  if (r != a) {
    COPY(*r, *a);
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
  fq sums[2];
  fq_wide imaginaries;
  fq_add(&sums[0], &a->real, &a->imaginary);
  fq_add(&sums[1], &b->real, &b->imaginary);
  fq_mul_wide(&r->imaginary, &sums[0], &sums[1]);
  fq_mul_wide(&r->real, &a->real, &b->real);
  fq_mul_wide(&imaginaries, &a->imaginary, &b->imaginary);
  fq_wide_sub(&r->imaginary, &r->imaginary, &r->real);
  fq_wide_sub(&r->imaginary, &r->imaginary, &imaginaries);
  fq_wide_sub(&r->real, &r->real, &imaginaries);
}

INTERNAL void fq2_wide_add(fq2_wide *r, const fq2_wide *a, const fq2_wide *b) {
  fq_wide_add(&r->real, &a->real, &b->real);
  fq_wide_add(&r->imaginary, &a->imaginary, &b->imaginary);
}

INTERNAL void fq2_wide_sub(fq2_wide *r, const fq2_wide *a, const fq2_wide *b) {
  fq_wide_sub(&r->real, &a->real, &b->real);
  fq_wide_sub(&r->imaginary, &a->imaginary, &b->imaginary);
}

INTERNAL void fq2_wide_add_xi(fq2_wide *r, const fq2_wide *a, const fq2_wide *b) {
  fq2_wide sum; /* a + u b */
  fq_wide_sub(&sum.real, &a->real, &b->imaginary);
  fq_wide_add(&sum.imaginary, &a->imaginary, &b->real);
  for (int i = 1; i < XI_REAL; i++) {
    fq2_wide_add(&sum, &sum, b);
  }
  fq2_wide_add(r, &sum, b);
}

INTERNAL void fq2_cross_wide(fq2_wide *r, const fq2 *a0, const fq2 *a1, const fq2 *b0,
                             const fq2 *b1, const fq2_wide *p0, const fq2_wide *p1) {
  fq2 a;
  fq2 b;
  fq2_add(&a, a0, a1);
  fq2_add(&b, b0, b1);
  fq2_mul_wide(r, &a, &b);
  fq2_wide_sub(r, r, p0);
  fq2_wide_sub(r, r, p1);
}

/* (x + y u)^2 = (x + y)(x - y) + 2xy u */
INTERNAL void fq2_sqr_one(fq2_wide *r, const fq2 *a) {
  fq sum;
  fq difference;
  fq_add(&sum, &a->real, &a->imaginary);
  fq_sub(&difference, &a->real, &a->imaginary);
  fq_mul_wide(&r->real, &sum, &difference);
  fq_add(&sum, &a->real, &a->real);
  fq_mul_wide(&r->imaginary, &sum, &a->imaginary);
}

INTERNAL void fq2_sqr_pair(fq2_wide r[2], const fq2 *a0, const fq2 *a1) {
  fq2_sqr_one(&r[0], a0);
  fq2_sqr_one(&r[1], a1);
}

INTERNAL void fq2_mul_fq_pair(fq2_wide r[2], const fq2 a[2], const fq k[2]) {
  for (size_t i = 0; i < 2; i++) {
    fq_mul_wide(&r[i].real, &a[i].real, &k[i]);
    fq_mul_wide(&r[i].imaginary, &a[i].imaginary, &k[i]);
  }
}

INTERNAL void fq2_reduce_one(fq2 *r, const fq2_wide *a) {
  fq_reduce(&r->real, &a->real);
  fq_reduce(&r->imaginary, &a->imaginary);
}

INTERNAL void fq2_reduce_pair(fq2 *r0, fq2 *r1, const fq2_wide *a0, const fq2_wide *a1) {
  fq2_reduce_one(r0, a0);
  if (r1 != r0) {
    fq2_reduce_one(r1, a1);
  }
}

#ifdef ANONATTEST_CHECKED
INTERNAL bool fq2_wide_is_same(const fq2_wide *a, const fq2_wide *b) {
  fq2_wide wide;
  fq2 difference;
  fq2_wide_sub(&wide, a, b);
  fq2_reduce_one(&difference, &wide);
  return fq2_is_zero(&difference);
}

INTERNAL bool fq2_is_within(const fq2 *a, int magnitude) {
  (void)magnitude;
  return words_less(a->real.word, Q_WORDS, FQ_WORDS) &&
         words_less(a->imaginary.word, Q_WORDS, FQ_WORDS);
}
#endif
