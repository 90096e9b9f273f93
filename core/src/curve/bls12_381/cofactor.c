/* The curve has (t - 1)^2 / 3 times as many points as G1: finding and clearing that cofactor. The
 * group law is complete on all of them, as their number is odd. */
#include "curve/curve.h"

/* r = |t| a, apart from a. */
OUTLINED void g1v_mul_t(g1v *r, const g1v *a) {
  *r = *a;
  for (size_t bit = T_BITS - 1; bit-- > 0;) {
    g1v_double(r, r);
    if (words_bit(T_WORDS, bit)) {
      g1v_add(r, r, a);
    }
  }
}

/* The lanes in which a point (x, y) of the curve is in G1. There (beta x, y) is -t^2 times it. Any
 * point for which that holds is killed by t^4 - t^2 + 1 = p, since beta^2 + beta + 1 = 0 (Scott, "A
 * note on group membership tests for G1, G2 and GT on BLS pairing-friendly curves"). */
OUTLINED lane_set g1v_subgroup_lanes(const fqv *x, const fqv *y) {
  g1v multiple = {*x, *y};
  g1v other;
  fqv_splat(&multiple.z, &FQ_ONE);
  g1v_mul_t(&other, &multiple);
  g1v_mul_t(&multiple, &other);
  fqv_splat(&other.x, &G1_BETA);
  fqv_mul(&other.x, &other.x, x);
  fqv_mul(&other.x, &other.x, &multiple.z);
  fqv_mul(&other.y, y, &multiple.z);
  fqv_neg(&other.y, &other.y);
  const lane_set found =
      fqv_equal_lanes(&other.x, &multiple.x) & fqv_equal_lanes(&other.y, &multiple.y);
  WIPE(multiple);
  WIPE(other);
  return found;
}

/* r = (1 - t) a, which is in G1. It is apart from a. */
INTERNAL void g1v_clear_cofactor(g1v *r, const g1v *a) {
  g1v_mul_t(r, a);
  g1v_add(r, r, a);
}
