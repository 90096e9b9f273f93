/* Lines on a twist of M type, in which (x, y) stands for (x / z^2, y / z^3). Their value at (x, y),
 * times z^3, is
 *   l3 + l1 x z^2 + l0 y z^3. */
#include "curve/curve.h"

/* r = v a, apart from a.  |r| = 2 */
INLINED void fq6_mul_v(fq6 *r, const fq6 *a) {
  fq2_mul_xi(&r->b[0], &a->b[2]);
  r->b[1] = a->b[0];
  r->b[2] = a->b[1];
}

/* f = f (g + h z), for a line whose l0 and l1 hold their factors y and x, so that g = l3 + l1 v and
 * h = l0 v. By Karatsuba that is  f0 g + v f1 h + ((f0 + f1)(g + h) - f0 g - f1 h) z:  thirteen
 * products, not eighteen. */
OUTLINED void fq12_mul_line(fq12 *f, const miller_line *line) {
  fq6_wide products[2];
  fq6 p[2];
  fq2 factor[2] = {line->l3, line->l1};
  fq6_mul_sparse_wide(&products[0], &f->c[0], factor);
  fq2_add(&factor[1], &factor[1], &line->l0);
  fq2_normalize(&factor[1], &factor[1]);
  fq12_sum_halves(&p[0], f);
  fq6_mul_sparse_wide(&products[1], &p[0], factor);
  fq6_reduce_pair(p, products);

  fq6 f1_h;
  fq6_mul_v(&f1_h, &f->c[1]);
  fq6_mul_fq2(&f1_h, &f1_h, &line->l0);
  fq6_add_v(&f->c[0], &p[0], &f1_h);
  fq6_sub(&f->c[1], &p[1], &p[0]);
  fq6_sub(&f->c[1], &f->c[1], &f1_h);
  fq6_normalize(&f->c[0]);
  fq6_normalize(&f->c[1]);
}

INLINED void miller_square(fq12 *f) {
  fq12_sqr(f, f);
}

/* The identity (0, 0) leaves only l3, which is made 1. */
INLINED void fq12_mul_line_at(fq12 *f, miller_line *line, const g1 *p) {
  fq2_wide terms[2];
  fq2_mul_fq_pair(terms, (const fq2[]){line->l0, line->l1}, (const fq[]){p->y, p->x});
  fq2_reduce_pair(&line->l0, &line->l1, &terms[0], &terms[1]);
  fq2_select(&line->l3, &FQ2_ONE, g1_is_identity(p));
  fq12_mul_line(f, line);
}

enum { MONIC_CONSTANT, MONIC_X };

/* f = f (g + v z) = f0 g + f1 v^2 + (f1 g + f0 v) z, for g = l[0] + l[1] v: ten products. */
OUTLINED void fq12_mul_monic_line(fq12 *f, const fq2 l[2]) {
  fq6_wide products[2];
  fq6 p[2];
  fq6_mul_sparse_wide(&products[0], &f->c[0], l);
  fq6_mul_sparse_wide(&products[1], &f->c[1], l);
  fq6_reduce_pair(p, products);
  fq6 f1_v;
  fq6_mul_v(&f1_v, &f->c[1]);
  fq6_add_v(&f->c[1], &p[1], &f->c[0]);
  fq6_add_v(&f->c[0], &p[0], &f1_v);
  fq6_normalize(&f->c[0]);
  fq6_normalize(&f->c[1]);
}
