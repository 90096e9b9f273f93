/* Reduction modulo N = 2^256 - d with d < 2^210, which is the shape of both p and q. After Ghosh,
 * Reinders, Misoczki and Sastry, "Anonymous Attestation for IoT", Algorithm 1. The top word of a
 * value is its own quotient estimate, so no multiplication goes into finding one. */
#include "field/fp.h"

#define COMPLEMENT_WORDS 7

/* r = t mod N, for any t < 2^512. Overwrites t.
 *
 * For s = 224, 193, 162, ..., 7 and 0, a round takes k = t >> (256 + s) off the top of t, and adds
 * k d 2^s in its place. If t < 2^(288 + s) before, k fits a word, and t < 2^(257 + s) after: the
 * bound for the next round. The last leaves t < 2^256 + 2^218 < 2N. */
OUTLINED void reduce_special(uint32_t r[8], uint32_t t[16], const uint32_t n[8],
                             const uint32_t d[COMPLEMENT_WORDS]) {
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

    uint32_t shifted[COMPLEMENT_WORDS]; /* d 2^bit < 2^217 */
    for (size_t i = 0; i < COMPLEMENT_WORDS; i++) {
      shifted[i] = d[i] << bit | (i > 0 ? d[i - 1] >> (31 - bit) >> 1 : 0);
    }
    const uint64_t sum =
        (uint64_t)words_add_multiple(window, shifted, k, COMPLEMENT_WORDS) + window[7];
    window[7] = (uint32_t)sum;
    top += (uint32_t)(sum >> 32);
  }
  words_reduce_once(r, t, top, n, 8);
}

INTERNAL void fp_reduce(fp *r, uint32_t t[2 * FP_WORDS]) {
  reduce_special(r->word, t, P_WORDS, P_COMPLEMENT);
}

INTERNAL void reduce_mod_q(uint32_t r[FQ_WORDS], uint32_t t[2 * FQ_WORDS]) {
  reduce_special(r, t, Q_WORDS, Q_COMPLEMENT);
}
