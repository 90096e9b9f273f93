#include "curve/tower.h"

/* |r| = |a| + |b| */
OUTLINED void fq6_add(fq6 *r, const fq6 *a, const fq6 *b) {
  for (size_t i = 0; i < 3; i++) {
    fq2_add(&r->b[i], &a->b[i], &b->b[i]);
  }
}

/* |r| = |a| + |b| */
OUTLINED void fq6_sub(fq6 *r, const fq6 *a, const fq6 *b) {
  for (size_t i = 0; i < 3; i++) {
    fq2_sub(&r->b[i], &a->b[i], &b->b[i]);
  }
}

OUTLINED void fq6_neg(fq6 *r, const fq6 *a) {
  for (size_t i = 0; i < 3; i++) {
    fq2_neg(&r->b[i], &a->b[i]);
  }
}

/* r = a + v b.  |r| = |a| + (XI_REAL + 1) |b| */
OUTLINED void fq6_add_v(fq6 *r, const fq6 *a, const fq6 *b) {
  fq2 wrapped;
  fq2_mul_xi(&wrapped, &b->b[2]);
  fq2_add(&r->b[2], &a->b[2], &b->b[1]);
  fq2_add(&r->b[1], &a->b[1], &b->b[0]);
  fq2_add(&r->b[0], &a->b[0], &wrapped);
}

/* Brings any magnitude back to 1. */
INTERNAL void fq6_normalize(fq6 *r) {
  for (size_t i = 0; i < 3; i++) {
    fq2_normalize(&r->b[i], &r->b[i]);
  }
}

OUTLINED void fq6_select(fq6 *r, const fq6 *a, choice condition) {
  for (size_t i = 0; i < 3; i++) {
    fq2_select(&r->b[i], &a->b[i], condition);
  }
}

INTERNAL void fq6_negate_if(fq6 *r, choice condition) {
  fq6 negated;
  fq6_neg(&negated, r);
  fq6_select(r, &negated, condition);
}

/* Karatsuba: six products. With xi = 2 + u the magnitudes are 14, 10 and 6. */
OUTLINED void fq6_mul_wide(fq6_wide *r, const fq6 *x, const fq6 *y) {
  const fq2 *a = x->b;
  const fq2 *b = y->b;
  fq2_wide p[3];
  for (size_t i = 0; i < 3; i++) {
    fq2_mul_wide(&p[i], &a[i], &b[i]);
  }
  fq2_cross_wide(&r->b[0], &a[1], &a[2], &b[1], &b[2], &p[1], &p[2]);
  fq2_wide_add_xi(&r->b[0], &p[0], &r->b[0]); /* a0 b0 + xi (a1 b2 + a2 b1) */
  fq2_cross_wide(&r->b[1], &a[0], &a[1], &b[0], &b[1], &p[0], &p[1]);
  fq2_wide_add_xi(&r->b[1], &r->b[1], &p[2]); /* a0 b1 + a1 b0 + xi a2 b2 */
  fq2_cross_wide(&r->b[2], &a[0], &a[2], &b[0], &b[2], &p[0], &p[2]);
  fq2_wide_add(&r->b[2], &r->b[2], &p[1]); /* a0 b2 + a2 b0 + a1 b1 */
}

/* r = x (b0 + b1 v): five products. */
OUTLINED void fq6_mul_sparse_wide(fq6_wide *r, const fq6 *x, const fq2 b[2]) {
  const fq2 *a = x->b;
  fq2_wide p[2];
  fq2_mul_wide(&p[0], &a[0], &b[0]);
  fq2_mul_wide(&p[1], &a[1], &b[1]);
  fq2_mul_wide(&r->b[0], &a[2], &b[1]);
  fq2_wide_add_xi(&r->b[0], &p[0], &r->b[0]);                         /* a0 b0 + xi a2 b1 */
  fq2_cross_wide(&r->b[1], &a[0], &a[1], &b[0], &b[1], &p[0], &p[1]); /* a0 b1 + a1 b0 */
  fq2_mul_wide(&r->b[2], &a[2], &b[0]);
  fq2_wide_add(&r->b[2], &r->b[2], &p[1]); /* a2 b0 + a1 b1 */
}

INTERNAL void fq6_reduce(fq6 *r, const fq6_wide *a) {
  fq2_reduce_pair(&r->b[0], &r->b[1], &a->b[0], &a->b[1]);
  fq2_reduce(&r->b[2], &a->b[2]);
}

/* Two for the price of one and a half. */
INTERNAL void fq6_reduce_pair(fq6 r[2], const fq6_wide a[2]) {
  for (size_t i = 0; i < 3; i++) {
    fq2_reduce_pair(&r[0].b[i], &r[1].b[i], &a[0].b[i], &a[1].b[i]);
  }
}

INTERNAL void fq6_mul(fq6 *r, const fq6 *a, const fq6 *b) {
  fq6_wide product;
  fq6_mul_wide(&product, a, b);
  fq6_reduce(r, &product);
}

INTERNAL void fq6_mul_fq2(fq6 *r, const fq6 *a, const fq2 *k) {
  for (size_t i = 0; i < 3; i++) {
    fq2_mul(&r->b[i], &a->b[i], k);
  }
}

/* r = a b - c d, for |a| |b| + |c| |d| <= 7. */
OUTLINED void fq2_determinant(fq2 *r, const fq2 *a, const fq2 *b, const fq2 *c, const fq2 *d) {
  fq2_wide left;
  fq2_wide right;
  fq2_mul_wide(&left, a, b);
  fq2_mul_wide(&right, c, d);
  fq2_wide_sub(&left, &left, &right);
  fq2_reduce(r, &left);
}

/* 1/x = y / (x y), where y = (a^2 - xi bc, xi c^2 - ab, b^2 - ac) puts x y in Fq2. */
OUTLINED void fq6_invert(fq6 *r, const fq6 *x) {
  const fq2 *a = &x->b[0];
  const fq2 *b = &x->b[1];
  const fq2 *c = &x->b[2];
  fq2 xi_c;
  fq6 y;
  fq6 norm;
  fq2_mul_xi(&xi_c, c);
  fq2_determinant(&y.b[0], a, a, b, &xi_c);
  fq2_determinant(&y.b[1], &xi_c, c, a, b);
  fq2_determinant(&y.b[2], b, b, a, c);
  fq6_mul(&norm, x, &y);
  fq2_invert(&norm.b[0], &norm.b[0]);
  fq6_mul_fq2(r, &y, &norm.b[0]);
}
