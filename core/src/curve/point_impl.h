/* The group law on y^2 = x^3 + b, included once for each POINT type over its FIELD.
 *
 * Points are projective, (X : Y : Z) with the identity (0 : 1 : 0), and coordinates have magnitude
 * 1. The formulas are those of Renes, Costello and Batina, "Complete addition formulas for prime
 * order elliptic curves". They hold for all inputs, equal, opposite and identity points included,
 * since neither curve has a point of order 2. An output may alias an input.
 *
 * The includer defines POINT_mul_3b(r, a), with |r| = 1 for |a| <= 3. */
#define F(name) PASTE(FIELD, _##name)
#define P(name) PASTE(POINT, _##name)

/* The six products that a sum is made of; xy stands for X1 Y2 + X2 Y1. */
typedef struct {
  FIELD xx, yy, zz, xy, yz, xz;
} P(products);

/* r = a1 b2 + a2 b1, given aa = a1 a2 and bb = b1 b2.  |r| = 3 */
OUTLINED void P(cross)(FIELD *r, const FIELD *a1, const FIELD *b1, const FIELD *a2, const FIELD *b2,
                       const FIELD *aa, const FIELD *bb) {
  FIELD first;
  FIELD second;
  F(add)(&first, a1, b1);
  F(add)(&second, a2, b2);
  F(mul)(&first, &first, &second);
  F(add)(&second, aa, bb);
  F(sub)(r, &first, &second);
}

/* r = a b + c d */
OUTLINED void P(dot)(FIELD *r, const FIELD *a, const FIELD *b, const FIELD *c, const FIELD *d) {
  F(wide) left;
  F(wide) right;
  F(mul_wide)(&left, a, b);
  F(mul_wide)(&right, c, d);
  F(wide_add)(&left, &left, &right);
  F(reduce)(r, &left);
}

/* X = xy (yy - 3b zz) - 3b xz yz
 * Y = (yy + 3b zz)(yy - 3b zz) + 9b xx xz
 * Z = yz (yy + 3b zz) + 3 xx xy */
OUTLINED void P(finish_sum)(POINT *r, P(products) * t) {
  FIELD plus;
  FIELD minus;
  FIELD triple;
  F(normalize)(&t->xy, &t->xy);
  F(normalize)(&t->yz, &t->yz);
  P(mul_3b)(&t->zz, &t->zz);
  P(mul_3b)(&t->xz, &t->xz);
  F(add)(&plus, &t->yy, &t->zz);
  F(sub)(&minus, &t->yy, &t->zz);
  F(add)(&triple, &t->xx, &t->xx);
  F(add)(&triple, &triple, &t->xx);
  P(dot)(&r->y, &plus, &minus, &triple, &t->xz);
  P(dot)(&r->z, &t->yz, &plus, &triple, &t->xy);
  F(neg)(&t->xz, &t->xz);
  P(dot)(&r->x, &t->xy, &minus, &t->xz, &t->yz);
}

OUTLINED void P(add)(POINT *r, const POINT *a, const POINT *b) {
  P(products) t;
  F(mul)(&t.xx, &a->x, &b->x);
  F(mul)(&t.yy, &a->y, &b->y);
  F(mul)(&t.zz, &a->z, &b->z);
  P(cross)(&t.xy, &a->x, &a->y, &b->x, &b->y, &t.xx, &t.yy);
  P(cross)(&t.yz, &a->y, &a->z, &b->y, &b->z, &t.yy, &t.zz);
  P(cross)(&t.xz, &a->x, &a->z, &b->x, &b->z, &t.xx, &t.zz);
  P(finish_sum)(r, &t);
}

/* r = a + (x, y), where (x, y) is a point of the curve, and so not the identity. */
OUTLINED void P(add_affine)(POINT *r, const POINT *a, const FIELD *x, const FIELD *y) {
  P(products) t;
  F(mul)(&t.xx, &a->x, x);
  F(mul)(&t.yy, &a->y, y);
  t.zz = a->z;
  P(cross)(&t.xy, &a->x, &a->y, x, y, &t.xx, &t.yy);
  F(mul)(&t.yz, y, &a->z);
  F(add)(&t.yz, &t.yz, &a->y);
  F(mul)(&t.xz, x, &a->z);
  F(add)(&t.xz, &t.xz, &a->x);
  P(finish_sum)(r, &t);
}

/* The four products that a double is made of. */
typedef struct {
  FIELD yy, t, xy2, yz2; /* Y^2, 3b Z^2, 2XY, 2YZ */
} P(squares);

INTERNAL void P(start_double)(P(squares) * s, const POINT *a) {
  FIELD y2;
  F(sqr)(&s->yy, &a->y);
  F(sqr)(&s->t, &a->z);
  F(add)(&y2, &a->y, &a->y);
  F(mul)(&s->xy2, &a->x, &y2);
  F(mul)(&s->yz2, &a->z, &y2);
  P(mul_3b)(&s->t, &s->t);
}

/* X = 2XY (Y^2 - 3t),  Y = (Y^2 + 3t)^2 - 12 t^2,  Z = 8 Y^3 Z. */
INTERNAL void P(finish_double)(POINT *r, P(squares) * s) {
  FIELD t3;
  F(add)(&t3, &s->t, &s->t);
  F(add)(&t3, &t3, &s->t);
  F(normalize)(&t3, &t3);

  F(sub)(&r->x, &s->yy, &t3);
  F(mul)(&r->x, &r->x, &s->xy2);
  F(add)(&r->z, &s->yy, &s->yy);
  F(add)(&s->yz2, &s->yz2, &s->yz2);
  F(mul)(&r->z, &r->z, &s->yz2);

  F(wide) square;
  F(wide) correction;
  F(add)(&s->yy, &s->yy, &t3);
  F(add)(&t3, &t3, &t3);
  F(add)(&s->t, &s->t, &s->t);
  F(sqr_wide)(&square, &s->yy);
  F(mul_wide)(&correction, &t3, &s->t);
  F(wide_sub)(&square, &square, &correction);
  F(reduce)(&r->y, &square);
}

OUTLINED void P(double)(POINT *r, const POINT *a) {
  P(squares) s;
  P(start_double)(&s, a);
  P(finish_double)(r, &s);
}

#undef F
#undef P
#undef FIELD
#undef POINT
