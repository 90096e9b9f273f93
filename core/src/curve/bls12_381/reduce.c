/* Reduction modulo p, by Montgomery's method twice: with R = 2^256, t = ((t / R) R^2) / R. */
#include "field/fp.h"

OUTLINED void fp_reduce(fp *r, uint32_t t[2 * FP_WORDS]) {
  uint32_t *upper = t + FP_WORDS;
  for (int i = 0; i < 2; i++) { /* it must be below p, and R < 3p */
    (void)words_reduce_once(upper, upper, 0, P_WORDS, FP_WORDS);
  }
  words_reduce_montgomery(r->word, t, P_WORDS, P_WORD_FACTOR, FP_WORDS);
  words_mul(t, r->word, P_RADIX_SQUARED, FP_WORDS);
  words_reduce_montgomery(r->word, t, P_WORDS, P_WORD_FACTOR, FP_WORDS);
}
