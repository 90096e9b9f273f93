/* Splitting a scalar along the endomorphism of G1. */
#include "curve/curve.h"

/* Gallant, Lambert and Vanstone: subtracts from (k, 0) a nearby vector of the lattice. Only the low
 * words are computed, as the difference is short. */
INTERNAL void scalar_split(split_scalar *r, const fp *k) {
  uint32_t scaled[2 * FP_WORDS];
  const uint32_t *coefficient = scaled + FP_WORDS + 1; /* rounded down */
  memset(r, 0, sizeof *r);
  memcpy(r->half[0], k->word, sizeof r->half[0]);
  for (size_t i = 0; i < 2; i++) {
    words_mul(scaled, k->word, GLV_FACTOR[i], FP_WORDS);
    const choice round_up = scaled[FP_WORDS] >> 31;
    for (size_t half = 0; half < 2; half++) {
      const uint32_t *vector = GLV_MINUS_BASIS[i][half];
      (void)words_add_multiple(r->half[half], vector, opaque(round_up), GLV_WORDS);
      for (size_t j = 0; j < GLV_WORDS; j++) {
        (void)words_add_multiple(r->half[half] + j, vector, coefficient[j], GLV_WORDS - j);
      }
    }
  }
  WIPE(scaled);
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
