/* Signed digits of scalars. Positions are public, and values secret. */
#include "multiples/multiples.h"

/* Which entry of a table to take, and whether to negate it. */
typedef struct {
  uint32_t index;
  choice negative;
} digit;

/* A scalar as a sum of +-2^i over all i below some length of at least FP_BITS. An odd k has + on
 * top, and below that the bits of k/2 as signs. An even k is -(p - k). */
typedef struct {
  uint32_t odd[FP_WORDS + 1]; /* k or p - k */
  choice negated;
} plus_minus;

INTERNAL void plus_minus_from(plus_minus *r, const fp *k, size_t length) {
  const choice odd = words_bit(k->word, 0);
  (void)words_sub(r->odd, P_WORDS, k->word, FP_WORDS);
  words_select(r->odd, k->word, odd, FP_WORDS);
  r->odd[FP_WORDS] = 1U << (length - FP_BITS); /* the + on top: length < FP_BITS + 32 */
  r->negated = odd ^ 1;
}

INLINED choice is_plus(const plus_minus *k, size_t position) {
  return words_bit(k->odd, position + 1) ^ k->negated;
}

/* For `count` digits of +-1, given as bits: the table holds only the sums whose last digit is +1,
 * at the index that the other bits spell. */
INLINED digit fold_signs(uint32_t plus_bits, size_t count) {
  const choice negative = (plus_bits >> (count - 1)) ^ 1;
  return (digit){(plus_bits ^ mask_of(negative)) & ((1U << (count - 1)) - 1), negative};
}
