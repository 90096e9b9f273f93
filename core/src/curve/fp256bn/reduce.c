/* Reduction modulo N = 2^256 - d with d < 2^210, which is the shape of both p and q. After Ghosh,
 * Reinders, Misoczki and Sastry, "Anonymous Attestation for IoT", Algorithm 1. The top word of a
 * value is its own quotient estimate, so no multiplication goes into finding one. */
#include "field/fp.h"

/* r = t mod N, for any t < 2^512. Overwrites t.
 *
 * For s = 224, 193, 162, ..., 7 and 0, a round takes k = t >> (256 + s) off the top of t, and adds
 * k d 2^s in its place. If t < 2^(288 + s) before, k fits a word, and t < 2^(257 + s) after: the
 * bound for the next round. The last leaves t < 2^256 + 2^218 < 2N. */
OUTLINED void reduce_special(uint32_t r[8], uint32_t t[16], const uint32_t n[8]) {
  static const uint8_t SHIFTS[] = {224, 193, 162, 131, 100, 69, 38, 7, 0};
  uint32_t above = 0; /* what has left the top of the window */
  uint32_t top = t[15];
  for (size_t round = 0; round < COUNT_OF(SHIFTS); round++) {
    /* The round works on the eight words at `window`, then `top`, then `above`. */
    uint32_t *window = t + SHIFTS[round] / 32;
    const unsigned bit = SHIFTS[round] % 32;
    if (round > 0 && bit != 0) {
      above = top;
      top = window[8];
    }
    const uint32_t k = top >> bit | above << (31 - bit) << 1;
    top &= (1U << bit) - 1;
    above = 0;

    /* d = ~(N - 1), and d 2^bit < 2^217 fills seven words. */
    uint32_t d = ~(n[0] - 1);
    uint32_t spilled = 0;
    uint32_t carry = 0;
    for (size_t i = 0; i < 7; i++) {
      const uint64_t sum = word_multiply_add(k, d << bit | spilled, window[i], carry);
      window[i] = (uint32_t)sum;
      carry = (uint32_t)(sum >> 32);
      spilled = d >> (31 - bit) >> 1;
      d = ~n[i + 1];
    }
    const uint64_t sum = (uint64_t)window[7] + carry;
    window[7] = (uint32_t)sum;
    top += (uint32_t)(sum >> 32);
  }
  words_reduce_once(r, t, top, n, 8);
}

INTERNAL void fp_reduce(fp *r, uint32_t t[2 * FP_WORDS]) {
  reduce_special(r->word, t, P_WORDS);
}

INTERNAL void reduce_mod_q(uint32_t r[FQ_WORDS], uint32_t t[2 * FQ_WORDS]) {
  reduce_special(r, t, Q_WORDS);
}
