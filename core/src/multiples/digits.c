/* Signed digits of scalars. Positions are public, and values secret. */
#include "multiples/multiples.h"

/* Which entry of a table to take, and whether to negate it. */
typedef struct {
  uint32_t index;
  choice negative;
} digit;

/* A scalar as a sum of +-2^i over all i below some length. Bit i is set where the sign is +. */
#define PLUS_MINUS_WORDS (FP_WORDS + 1)
typedef struct {
  uint32_t plus[PLUS_MINUS_WORDS];
} plus_minus;

/* An odd k has + on top, and below that the bits of k/2 as signs. An even k is -(p - k).
 * FP_BITS <= length <= 32 PLUS_MINUS_WORDS. */
INTERNAL void plus_minus_from(plus_minus *r, const fp *k, size_t length) {
  const choice odd = words_bit(k->word, 0);
  (void)words_sub(r->plus, P_WORDS, k->word, FP_WORDS);
  words_select(r->plus, k->word, odd, FP_WORDS);
  words_halve(r->plus, 0, FP_WORDS);
  r->plus[FP_WORDS] = 0;
  r->plus[(length - 1) / 32] |= 1U << (length - 1) % 32;
  const uint32_t flip = mask_of(odd ^ 1);
  for (size_t i = 0; i < PLUS_MINUS_WORDS; i++) {
    r->plus[i] ^= flip;
  }
}

/* For `count` digits of +-1, given as bits: the table holds only the sums whose last digit is +1,
 * at the index that the other bits spell. */
INLINED digit fold_signs(uint32_t plus_bits, size_t count) {
  const choice negative = (plus_bits >> (count - 1)) ^ 1;
  return (digit){(plus_bits ^ mask_of(negative)) & ((1U << (count - 1)) - 1), negative};
}
