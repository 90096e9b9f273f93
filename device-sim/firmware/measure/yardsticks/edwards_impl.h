/* The Edwards curve  a x^2 + y^2 = 1 + d x^2 y^2  over the field of mersenne_impl.h. The includer
 * defines CURVE_A, which is 1 or -1, and the element CURVE_D.
 *
 * The projective formulas are those of Bernstein, Birkner, Joye, Lange and Peters, "Twisted Edwards
 * curves". They hold for all inputs, since a is a square and d is not. */
#include "field/words.h"

typedef struct {
  element x, y, z;
} point;

static void times_a(element *r) {
  if (CURVE_A < 0) {
    sub(r, &ZERO, r);
  }
}

/* With xy standing for X1 Y2 + X2 Y1, xx for X1 X2 and so on, and  f, g = zz^2 -+ d xx yy,
 * the sum is  (zz f xy : zz g (yy - a xx) : f g). */
static void point_add(point *r, const point *p, const point *q) {
  struct {
    element xx, yy, zz, xy, f, g, term;
  } v;
  mul(&v.xx, &p->x, &q->x);
  mul(&v.yy, &p->y, &q->y);
  mul(&v.zz, &p->z, &q->z);
  add(&v.xy, &p->x, &p->y);
  add(&v.term, &q->x, &q->y);
  mul(&v.xy, &v.xy, &v.term);
  sub(&v.xy, &v.xy, &v.xx);
  sub(&v.xy, &v.xy, &v.yy);

  mul(&v.term, &v.xx, &v.yy);
  mul(&v.term, &v.term, &CURVE_D);
  mul(&v.g, &v.zz, &v.zz);
  sub(&v.f, &v.g, &v.term);
  add(&v.g, &v.g, &v.term);

  mul(&r->x, &v.zz, &v.f);
  mul(&r->x, &r->x, &v.xy);
  times_a(&v.xx);
  sub(&v.term, &v.yy, &v.xx);
  mul(&r->y, &v.zz, &v.g);
  mul(&r->y, &r->y, &v.term);
  mul(&r->z, &v.f, &v.g);
}

/* With f = a X^2 + Y^2 and j = f - 2 Z^2, the double is  (2XY j : f (a X^2 - Y^2) : f j). */
static void point_double(point *r, const point *p) {
  struct {
    element xx, yy, xy, f, j;
  } v;
  mul(&v.xx, &p->x, &p->x);
  times_a(&v.xx);
  mul(&v.yy, &p->y, &p->y);
  mul(&v.xy, &p->x, &p->y);
  add(&v.xy, &v.xy, &v.xy);
  add(&v.f, &v.xx, &v.yy);
  mul(&v.j, &p->z, &p->z);
  add(&v.j, &v.j, &v.j);
  sub(&v.j, &v.f, &v.j);

  mul(&r->x, &v.xy, &v.j);
  sub(&r->y, &v.xx, &v.yy);
  mul(&r->y, &r->y, &v.f);
  mul(&r->z, &v.f, &v.j);
}

static void point_select(point *r, const point *a, choice condition) {
  words_select(r->x.word, a->x.word, condition, WORDS);
  words_select(r->y.word, a->y.word, condition, WORDS);
  words_select(r->z.word, a->z.word, condition, WORDS);
}

#include "windows_impl.h"

static void edwards_multiply(element affine[2], const uint32_t *k) {
  point p = {affine[0], affine[1], ONE};
  point_multiply(&p, &(const point){ZERO, ONE, ONE}, k);
  element z_inverse;
  invert(&z_inverse, &p.z);
  mul(&affine[0], &p.x, &z_inverse);
  mul(&affine[1], &p.y, &z_inverse);
}
