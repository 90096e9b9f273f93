#include "curve/tower.h"

INTERNAL void fq12_set_one(fq12 *r) {
  memset(r, 0, sizeof *r);
  COPY(r->c[0].b[0], FQ2_ONE);
}

INTERNAL choice fq12_is_one(const fq12 *a) {
  choice is_one = fq2_equal(COEFFICIENT(a, 0), &FQ2_ONE);
  for (size_t i = 1; i < 6; i++) {
    is_one &= fq2_is_zero(COEFFICIENT(a, i));
  }
  return is_one;
}

INTERNAL void fq12_select(fq12 *r, const fq12 *a, choice condition) {
  fq6_select(&r->c[0], &a->c[0], condition);
  fq6_select(&r->c[1], &a->c[1], condition);
}

/* r = r^(q^6). In GT this is the inverse. */
INTERNAL void fq12_conjugate(fq12 *r) {
  fq6_neg(&r->c[1], &r->c[1]);
}

/* r = c0 + c1 */
INTERNAL void fq12_sum_halves(fq6 *r, const fq12 *a) {
  fq6_add(r, &a->c[0], &a->c[1]);
  fq6_normalize(r);
}

/* Karatsuba: a0 b0 + v a1 b1 + ((a0 + a1)(b0 + b1) - a0 b0 - a1 b1) z */
OUTLINED void fq12_mul(fq12 *r, const fq12 *a, const fq12 *b) {
  fq6_wide wide[2];
  fq6 p[2];
  fq6 sums;
  fq12_sum_halves(&p[0], a);
  fq12_sum_halves(&p[1], b);
  fq6_mul(&sums, &p[0], &p[1]);
  fq6_mul_wide(&wide[0], &a->c[0], &b->c[0]);
  fq6_mul_wide(&wide[1], &a->c[1], &b->c[1]);
  fq6_reduce_pair(p, wide);
  fq6_sub(&r->c[1], &sums, &p[0]);
  fq6_sub(&r->c[1], &r->c[1], &p[1]);
  fq6_add_v(&r->c[0], &p[0], &p[1]);
  fq6_normalize(&r->c[0]);
  fq6_normalize(&r->c[1]);
}

/* Whether a conj(a) = 1. All of GT is, and a damaged copy of an element is not. */
INTERNAL choice fq12_is_unitary(const fq12 *a) {
  fq12 norm = *a;
  fq12_conjugate(&norm);
  fq12_mul(&norm, &norm, a);
  return fq12_is_one(&norm);
}

/* a^2 = (a0 + a1)(a0 + v a1) - (1 + v) a0 a1 + 2 a0 a1 z */
OUTLINED void fq12_sqr(fq12 *r, const fq12 *a) {
  fq6_wide wide[2];
  fq6 p[2];
  fq12_sum_halves(&p[0], a);
  fq6_add_v(&p[1], &a->c[0], &a->c[1]);
  fq6_normalize(&p[1]);
  fq6_mul_wide(&wide[0], &p[0], &p[1]);
  fq6_mul_wide(&wide[1], &a->c[0], &a->c[1]);
  fq6_reduce_pair(p, wide);
  fq6_add(&r->c[1], &p[1], &p[1]);
  fq6_add_v(&p[1], &p[1], &p[1]);
  fq6_sub(&r->c[0], &p[0], &p[1]);
  fq6_normalize(&r->c[0]);
  fq6_normalize(&r->c[1]);
}

/* f = f (1 + g z), given the products (f0 g, f1 g). */
OUTLINED void fq12_finish_monic_product(fq12 *f, const fq6_wide products[2]) {
  fq6 p[2];
  fq6_reduce_pair(p, products);
  fq6_add_v(&f->c[0], &f->c[0], &p[1]);
  fq6_add(&f->c[1], &f->c[1], &p[0]);
  fq6_normalize(&f->c[0]);
  fq6_normalize(&f->c[1]);
}

/* f = f (1 + g z): twelve products in Fq2, not eighteen. */
INTERNAL void fq12_mul_monic(fq12 *f, const fq6 *g) {
  fq6_wide products[2];
  fq6_mul_wide(&products[0], &f->c[0], g);
  fq6_mul_wide(&products[1], &f->c[1], g);
  fq12_finish_monic_product(f, products);
}

/* r = conj(a) / (a0^2 - v a1^2) */
OUTLINED void fq12_invert(fq12 *r, const fq12 *a) {
  fq6 norm;
  fq6 square;
  fq6_mul(&norm, &a->c[0], &a->c[0]);
  fq6_mul(&square, &a->c[1], &a->c[1]);
  fq6_neg(&square, &square);
  fq6_add_v(&norm, &norm, &square);
  fq6_normalize(&norm);
  fq6_invert(&norm, &norm);
  fq6_mul(&r->c[0], &a->c[0], &norm);
  fq6_mul(&r->c[1], &a->c[1], &norm);
  fq12_conjugate(r);
}

/* r = (a z^i)^q / z^i = conj(a) xi^(i (q - 1)/6) */
OUTLINED void frobenius_coefficient(fq2 *r, const fq2 *a, size_t i) {
  fq2_conj(r, a);
  for (; i > 0; i--) {
    fq2_mul(r, r, &FROBENIUS);
  }
}

/* r = a^q */
OUTLINED void fq12_frobenius(fq12 *r, const fq12 *a) {
  for (size_t i = 0; i < 6; i++) {
    frobenius_coefficient(COEFFICIENT(r, i), COEFFICIENT(a, i), i);
  }
}

/* k = 3 square - 2k for an even coefficient, and 3 square + 2k for an odd one. */
SHARED_FOR_SIZE void cyclotomic_update(fq12 *a, size_t i, const fq2 *square) {
  fq2 *k = COEFFICIENT(a, i);
  fq2 sum;
  if (i % 2 == 0) {
    fq2_sub(&sum, square, k);
  } else {
    fq2_add(&sum, square, k);
  }
  fq2_add(&sum, &sum, &sum);
  fq2_add(k, &sum, square);
  fq2_normalize(k, k);
}

/* a = a^2, for a of order dividing q^4 - q^2 + 1 (Granger and Scott). Over Fq4 = Fq2[s], s = z^3,
 *   (A + B z + C z^2)^2 = (3 A^2 - 2 conj A) + (3 s C^2 + 2 conj B) z + (3 B^2 - 2 conj C) z^2,
 * where (x + y s)^2 = (x^2 + xi y^2) + 2xy s. Each step is done for A, B and C in turn, while its
 * code is still in the processor's cache of decoded instructions. */
OUTLINED void fq12_cyclotomic_sqr(fq12 *a) {
  fq2_wide wide[3][2];
  fq2 square[3][2];
  for (size_t i = 0; i < 3; i++) {
    fq2_sqr_pair(wide[i], COEFFICIENT(a, i), COEFFICIENT(a, i + 3));
  }
  for (size_t i = 0; i < 3; i++) {
    fq2_wide_add_xi(&wide[i][0], &wide[i][0], &wide[i][1]);
  }
  fq2 xi_x; /* s C^2 has 2xy times xi */
  fq2_mul_xi(&xi_x, COEFFICIENT(a, 2));
  for (size_t i = 0; i < 3; i++) {
    fq2 two_y;
    fq2_add(&two_y, COEFFICIENT(a, i + 3), COEFFICIENT(a, i + 3));
    fq2_mul_wide(&wide[i][1], i == 2 ? &xi_x : COEFFICIENT(a, i), &two_y);
  }
  for (size_t i = 0; i < 3; i++) {
    fq2_reduce_pair(&square[i][0], &square[i][1], &wide[i][0], &wide[i][1]);
  }
  static const uint8_t PLACES[] = {0, 3, 2, 5, 4, 1};
  UNROLL_FOR_SPEED
  for (size_t i = 0; i < 6; i++) {
    cyclotomic_update(a, PLACES[i], &square[i / 2][i % 2]);
  }
}
