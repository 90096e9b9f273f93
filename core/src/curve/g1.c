#include "curve/groups.h"

static const g1 G1_IDENTITY = {{{0}}, {{0}}};

INTERNAL void g1v_mul_3b(fqv *r, const fqv *a) {
  fqv_scale(r, a, G1_3B);
}

#define POINT g1v
#define FIELD fqv
#include "curve/point_impl.h"

INTERNAL void g1_set_generator(g1 *r) {
  COPY(r->x, G1_GENERATOR_X);
  COPY(r->y, G1_GENERATOR_Y);
}

INTERNAL choice fq_equal(const fq *a, const fq *b) {
  fqv left;
  fqv right;
  fqv_splat(&left, a);
  fqv_splat(&right, b);
  return fqv_equal_lanes(&left, &right) & 1;
}

/* No point of the curve has y = 0. */
INTERNAL choice g1_is_identity(const g1 *a) {
  return fq_equal(&a->y, &FQ_ZERO);
}

INTERNAL choice g1_equal(const g1 *a, const g1 *b) {
  return fq_equal(&a->x, &b->x) & fq_equal(&a->y, &b->y);
}

INTERNAL void g1_negate_if(g1 *r, choice condition) {
  fqv y;
  fqv_splat(&y, &r->y);
  fqv_negate_lanes(&y, condition);
  fqv_extract(&r->y, &y, 0);
}

/* r = x^3 + b.  |r| = 2 */
INTERNAL void g1v_curve_equation(fqv *r, const fqv *x) {
  fqv cube;
  fqv_sqr(&cube, x);
  fqv_mul(&cube, &cube, x);
  fqv_splat(r, &G1_B);
  fqv_add(r, r, &cube);
}

/* False for the identity. */
INTERNAL choice g1_is_on_curve(const g1 *a) {
  fqv left;
  fqv right;
  fqv_splat(&left, &a->y);
  fqv_sqr(&left, &left);
  fqv_splat(&right, &a->x);
  g1v_curve_equation(&right, &right);
  return fqv_equal_lanes(&left, &right) & 1;
}

/* One y for each lane's x. Returns the lanes in which there is any. */
OUTLINED lane_set g1v_find_y(fqv *y, const fqv *x) {
  fqv square;
  g1v_curve_equation(&square, x);
  return fqv_sqrt(y, &square);
}

/* Completes a point of which x is given, if there is one. */
INTERNAL choice g1_lift(g1 *r) {
  fqv y;
  fqv_splat(&y, &r->x);
  const choice found = g1v_find_y(&y, &y) & 1;
  fqv_extract(&r->y, &y, 0);
  return found;
}

INTERNAL void g1v_set_identity(g1v *r) {
  memset(r, 0, sizeof *r);
  fqv_splat(&r->y, &FQ_ONE);
}

INTERNAL void g1v_select(g1v *r, const g1v *a, lane_set set) {
  fqv_select(&r->x, &a->x, set);
  fqv_select(&r->y, &a->y, set);
  fqv_select(&r->z, &a->z, set);
}

INTERNAL void g1v_gather_affine(fqv *x, fqv *y, const g1 *const points[LANES]) {
  const fq *xs[LANES];
  const fq *ys[LANES];
  for (size_t lane = 0; lane < LANES; lane++) {
    xs[lane] = &points[lane]->x;
    ys[lane] = &points[lane]->y;
  }
  fqv_gather(x, xs);
  fqv_gather(y, ys);
}

INTERNAL void g1v_gather(g1v *r, const g1 *const points[LANES]) {
  g1v_gather_affine(&r->x, &r->y, points);
  const lane_set identities = fqv_zero_lanes(&r->y); /* (0, 0) becomes (0 : 1 : 0) */
  fqv_splat(&r->z, &FQ_ONE);
  fqv_select(&r->y, &r->z, identities);
  fqv_select(&r->z, &r->x, identities);
}

INTERNAL void g1v_splat(g1v *r, const g1 *point) {
  const g1 *everywhere[LANES];
  for (size_t lane = 0; lane < LANES; lane++) {
    everywhere[lane] = point;
  }
  g1v_gather(r, everywhere);
}

/* Stores the first `count` lanes, given 1/Z, which is 0 for the identity. */
INTERNAL void g1v_store_scaled(g1 *r, size_t count, const g1v *a, const fqv *z_inverse) {
  fqv x;
  fqv y;
  fqv_mul(&x, &a->x, z_inverse);
  fqv_mul(&y, &a->y, z_inverse);
  for (size_t lane = 0; lane < count; lane++) {
    fqv_extract(&r[lane].x, &x, lane);
    fqv_extract(&r[lane].y, &y, lane);
  }
}

INTERNAL void g1v_store(g1 *r, size_t count, const g1v *a) {
  fqv z_inverse;
  fqv_invert(&z_inverse, &a->z);
  g1v_store_scaled(r, count, a, &z_inverse);
}
