/* Lines on a twist of M type, in which (x, y) stands for (x / z^2, y / z^3). Their value at (x, y),
 * times z^3, is
 *   l3 + l1 x z^2 + l0 y z^3. */
#include "curve/curve.h"

enum { LINE_CONSTANT_POWER = 0, LINE_X_POWER = 2, LINE_Y_POWER = 3 };

/* A line that has been divided by l0 y has two terms left, in this order. */
enum { MONIC_CONSTANT, MONIC_X };

/* f = f (g + v z) = f0 g + f1 v^2 + (f1 g + f0 v) z, for g = l[0] + l[1] v: ten products. */
OUTLINED void fq12_mul_monic_line(fq12 *f, const fq2 l[2]) {
  fq6_wide products[2];
  fq6 p[2];
  fq6_mul_sparse_wide(&products[0], &f->c[0], l);
  fq6_mul_sparse_wide(&products[1], &f->c[1], l);
  fq6_reduce_pair(p, products);
  fq6 f1_v;
  fq2_mul_xi(&f1_v.b[0], &f->c[1].b[2]);
  f1_v.b[1] = f->c[1].b[0];
  f1_v.b[2] = f->c[1].b[1];
  fq6_add_v(&f->c[1], &p[1], &f->c[0]);
  fq6_add_v(&f->c[0], &p[0], &f1_v);
  fq6_normalize(&f->c[0]);
  fq6_normalize(&f->c[1]);
}
