/* Lines on a twist of D type, in which (x, y) stands for (x z^2, y z^3). Their value at (x, y) is
 *   l0 y + l1 x z + l3 z^3. */
#include "curve/curve.h"

/* This and the line's product are general products. Formulas of their own would save a device 8% of
 * a verification, for 400 bytes of code. */
INLINED void miller_square(fq12 *f) {
  fq12_mul(f, f, f);
}

OUTLINED void fq2_mul_fq(fq2 *r, const fq2 *a, const fq *k) {
  fq2_join(r, k, &FQ_ZERO);
  fq2_mul(r, r, a);
}

/* The identity (0, 0) leaves only l3, which is made 1. */
INLINED void fq12_mul_line_at(fq12 *f, miller_line *line, const g1 *p) {
  fq12 value = {0};
  fq2_mul_fq(COEFFICIENT(&value, 0), &line->l0, &p->y);
  fq2_mul_fq(COEFFICIENT(&value, 1), &line->l1, &p->x);
  COPY(*COEFFICIENT(&value, 3), line->l3);
  fq2_select(COEFFICIENT(&value, 3), &FQ2_ONE, g1_is_identity(p));
  fq12_mul(f, f, &value);
}

enum { MONIC_X, MONIC_CONSTANT };

/* f = f (1 + l[0] z + l[1] z^3): ten products. */
INTERNAL void fq12_mul_monic_line(fq12 *f, const fq2 l[2]) {
  fq6_wide products[2];
  fq6_mul_sparse_wide(&products[0], &f->c[0], l);
  fq6_mul_sparse_wide(&products[1], &f->c[1], l);
  fq12_finish_monic_product(f, products);
}
