/* G2 is used to set up and to load a group, never to sign or to verify: small before fast. */
#include "curve/groups.h"
#include "field/fp.h"

INTERNAL void g2_projective_mul_3b(fq2 *r, const fq2 *a) {
  fq2_mul(r, a, &G2_3B);
}

#define POINT g2_projective
#define FIELD fq2
#include "curve/point_impl.h"

INTERNAL choice g2_equal(const g2 *a, const g2 *b) {
  return fq2_equal(&a->x, &b->x) & fq2_equal(&a->y, &b->y);
}

/* False for the identity. */
INTERNAL choice g2_is_on_twist(const g2 *a) {
  fq2 xx;
  fq2 b;
  fq2_sqr(&xx, &a->x);
  fq2_determinant(&b, &a->y, &a->y, &xx, &a->x);
  fq2_add(&xx, &b, &b);
  fq2_add(&b, &b, &xx);
  return fq2_equal(&b, &G2_3B);
}

/* The identity becomes (0, 0). */
INTERNAL void g2_store(g2 *r, g2_projective *a) {
  fq2_invert(&a->z, &a->z);
  fq2_mul(&r->x, &a->x, &a->z);
  fq2_mul(&r->y, &a->y, &a->z);
}

/* r = j a + k b, for points of the twist other than the identity. */
OUTLINED void g2_sum_vartime(g2 *r, const g2 *a, const fp *j, const g2 *b, const fp *k) {
  g2_projective sum = {.y = FQ2_ONE};
  for (size_t bit = FP_BITS; bit-- > 0;) {
    g2_projective_double(&sum, &sum);
    if (words_bit(j->word, bit)) {
      g2_projective_add_affine(&sum, &sum, &a->x, &a->y);
    }
    if (words_bit(k->word, bit)) {
      g2_projective_add_affine(&sum, &sum, &b->x, &b->y);
    }
  }
  g2_store(r, &sum);
}

/* r = k a, for a point of the twist other than the identity. */
OUTLINED void g2_mul(g2 *r, const g2 *a, const fp *k) {
  g2_projective sum = {.y = FQ2_ONE};
  g2_projective added;
  for (size_t bit = FP_BITS; bit-- > 0;) {
    g2_projective_double(&sum, &sum);
    g2_projective_add_affine(&added, &sum, &a->x, &a->y);
    fq2_select(&sum.x, &added.x, words_bit(k->word, bit));
    fq2_select(&sum.y, &added.y, words_bit(k->word, bit));
    fq2_select(&sum.z, &added.z, words_bit(k->word, bit));
  }
  g2_store(r, &sum);
  WIPE(sum);
  WIPE(added);
}
