#include "curve/curve.h"

/* Gallant, Lambert and Vanstone: subtracts from (k, 0) a nearby vector of the lattice. Only the low
 * words are computed, as the difference is short. */
INTERNAL void scalar_split(split_scalar *r, const fp *k) {
  static const uint32_t ONE_HALF[2 * FP_WORDS] = {[FP_WORDS] = 1U << 31};
  uint32_t scaled[2 * FP_WORDS];
  uint32_t product[2 * GLV_WORDS];
  memcpy(r->half[0], k->word, sizeof r->half[0]);
  memset(r->half[1], 0, sizeof r->half[1]);
  for (size_t i = 0; i < 2; i++) {
    words_mul(scaled, k->word, GLV_FACTOR[i], FP_WORDS);
    (void)words_add(scaled, scaled, ONE_HALF, COUNT_OF(scaled));
    const uint32_t *coefficient = scaled + FP_WORDS + 1;
    for (size_t half = 0; half < 2; half++) {
      words_mul(product, coefficient, GLV_BASIS[i][half], GLV_WORDS);
      (void)words_sub(r->half[half], r->half[half], product, GLV_WORDS);
    }
  }
  WIPE(scaled);
  WIPE(product);
}

/* Splits (k - 1 - lambda)/2, where -1 - lambda = lambda^2. */
INTERNAL void scalar_split_odd(split_scalar *r, const fp *k) {
  fp even;
  uint32_t addend[FP_WORDS] = {0};
  words_add_mod(even.word, k->word, LAMBDA_SQUARED, P_WORDS, FP_WORDS);
  words_select(addend, P_WORDS, words_bit(even.word, 0), FP_WORDS);
  words_halve(even.word, words_add(even.word, even.word, addend, FP_WORDS), FP_WORDS);
  scalar_split(r, &even);
}

/* The Frobenius map, carried over to the twist. On G2 it multiplies by q. */
INTERNAL void g2_psi(g2 *r, const g2 *a) {
  fq2_conj(&r->x, &a->x);
  fq2_conj(&r->y, &a->y);
  fq2_mul(&r->x, &r->x, &FROBENIUS[2]);
  fq2_mul(&r->y, &r->y, &FROBENIUS[3]);
}

/* psi satisfies psi^2 - (6t^2 + 1) psi + q = 0. So psi(a) = 6t^2 a gives (q - 6t^2) a = p a = O. */
INTERNAL choice g2_is_in_subgroup(const g2 *a) {
  g2 image;
  g2 multiple;
  g2_psi(&image, a);
  g2_mul(&multiple, a, SIX_T_SQUARED, COUNT_OF(SIX_T_SQUARED));
  return g2_equal(&image, &multiple);
}
