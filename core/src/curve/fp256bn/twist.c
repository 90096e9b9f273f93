/* Lines on a twist of D type, in which (x, y) stands for (x z^2, y z^3). Their value at (x, y) is
 *   l0 y + l1 x z + l3 z^3. */
#include "curve/curve.h"

enum { LINE_Y_POWER = 0, LINE_X_POWER = 1, LINE_CONSTANT_POWER = 3 };

/* A line that has been divided by l0 y has two terms left, in this order. */
enum { MONIC_X, MONIC_CONSTANT };

/* f = f (1 + l[0] z + l[1] z^3): ten products. */
INTERNAL void fq12_mul_monic_line(fq12 *f, const fq2 l[2]) {
  fq6_wide products[2];
  fq6_mul_sparse_wide(&products[0], &f->c[0], l);
  fq6_mul_sparse_wide(&products[1], &f->c[1], l);
  fq12_finish_monic_product(f, products);
}
