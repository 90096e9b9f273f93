/* Signed digits of scalars. Positions are public, and values secret. */
#include "multiples/multiples.h"

/* Which entry of a table to take, and whether to negate it. */
typedef struct {
  uint32_t index;
  choice negative;
} digit;

/* Booth's recoding of a two's-complement integer: digit i is the signed value of window i, plus the
 * bit below it. So index <= 2^(WINDOW_BITS - 1), and no carry runs from digit to digit. */
INTERNAL digit window_digit(const uint32_t *k, size_t window) {
  const size_t lowest = window * WINDOW_BITS;
  uint32_t value = lowest > 0 ? words_bit(k, lowest - 1) : 0;
  for (size_t i = 0; i < WINDOW_BITS - 1; i++) {
    value += words_bit(k, lowest + i) << i;
  }
  const choice negative = words_bit(k, lowest + WINDOW_BITS - 1);
  const uint32_t mask = mask_of(negative);
  value -= negative << (WINDOW_BITS - 1);
  return (digit){(value ^ mask) - mask, negative};
}

/* A scalar as a sum of +-2^i over all i below some length of at least FP_BITS.
 * An odd k has the digit +1 on top, and at i below that 2 bit(k, i + 1) - 1. An even k is -(p - k).
 */
typedef struct {
  fp odd;
  choice negated;
} plus_minus;

INTERNAL void plus_minus_from(plus_minus *r, const fp *k) {
  r->negated = words_bit(k->word, 0) ^ 1;
  (void)words_sub(r->odd.word, P_WORDS, k->word, FP_WORDS);
  words_select(r->odd.word, k->word, r->negated ^ 1, FP_WORDS);
}

/* Whether digit `position` of `length` is +1. */
INLINED choice plus_minus_is_plus(const plus_minus *k, size_t position, size_t length) {
  const choice bit = position + 1 < FP_BITS ? words_bit(k->odd.word, position + 1) : 0;
  return (bit | (position + 1 == length)) ^ k->negated;
}

/* For `count` digits of +-1, given as bits: the table holds only the sums whose last digit is +1,
 * at the index that the other bits spell. */
INLINED digit fold_signs(uint32_t plus_bits, size_t count) {
  const choice negative = (plus_bits >> (count - 1)) ^ 1;
  return (digit){(plus_bits ^ mask_of(negative)) & ((1U << (count - 1)) - 1), negative};
}
