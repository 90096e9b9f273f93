/* The reductions that are compared. None has a kernel, and all end in one conditional subtraction.
 * Those written here multiply with words_add_multiple(); reduce.c has the same loop with a shift.
 */
#undef ANONATTEST_ASSEMBLY
#include "reductions.h"

#include "curve/fp256bn/reduce.c"

/* floor(2^512 / q) - 2^256. The floor drops 0.31. */
static const uint32_t RECIPROCAL[FQ_WORDS] = {0xBBF5E7EB, 0xBD4E4BE9, 0x42C07660, 0x26A38334,
                                              0x6DA5ADBB, 0xB91A0DAA, 0x00030F32, 0x00000000};

/* Handbook of Applied Cryptography, Algorithm 14.42. If `truncated`, it skips the word products
 * that lie too low to sway the quotient, or too high for the remainder. With the reciprocal's
 * floor, the estimate loses less than 1/3, so the quotient is at most 1 too small. */
INLINED void barrett(uint32_t r[FQ_WORDS], const uint32_t t[2 * FQ_WORDS], bool truncated) {
  enum { N = FQ_WORDS };
  const uint32_t *top = t + N - 1;
  uint32_t estimate[2 * N + 1];
  memset(estimate, 0, N * sizeof *estimate);
  for (size_t i = 0; i <= N; i++) {
    const size_t skipped = truncated && i < N ? N - 1 - i : 0;
    estimate[i + N] =
        words_add_multiple(estimate + i + skipped, RECIPROCAL + skipped, top[i], N - skipped);
  }
  (void)words_add(estimate + N, estimate + N, top, N + 1);

  const uint32_t *quotient = estimate + N + 1;
  uint32_t multiple[2 * N];
  memset(multiple, 0, N * sizeof *multiple);
  for (size_t i = 0; i < N; i++) {
    const size_t kept = truncated && i > 0 ? N + 1 - i : N;
    multiple[i + kept] = words_add_multiple(multiple + i, Q_WORDS, quotient[i], kept);
  }
  (void)words_sub(multiple, t, multiple, N + 1);
  (void)words_reduce_once(r, multiple, multiple[N], Q_WORDS, N);
}

void reduce_by_barrett(uint32_t r[FQ_WORDS], uint32_t t[2 * FQ_WORDS]) {
  barrett(r, t, true);
}

void reduce_by_full_barrett(uint32_t r[FQ_WORDS], uint32_t t[2 * FQ_WORDS]) {
  barrett(r, t, false);
}

void reduce_as_in_paper(uint32_t r[FQ_WORDS], uint32_t t[2 * FQ_WORDS]) {
  reduce_mod_q(r, t);
}

/* The words of d 2^bit, where d = 2^256 - q. */
#define JOIN(high, low, bit) ((uint32_t)(((uint64_t)(high) << 32 | (low)) << (bit) >> 32))
#define SHIFTED(bit)                                                                               \
  {JOIN(0x512CCFED, 0, bit),          JOIN(0x2CD6D224, 0x512CCFED, bit),                           \
   JOIN(0xED67F57D, 0x2CD6D224, bit), JOIN(0xF3239A04, 0xED67F57D, bit),                           \
   JOIN(0x118E5B60, 0xF3239A04, bit), JOIN(0xB91A0DA1, 0x118E5B60, bit),                           \
   JOIN(0x00030F32, 0xB91A0DA1, bit)}
static const uint32_t COMPLEMENTS[8][7] = {SHIFTED(0), SHIFTED(1), SHIFTED(2), SHIFTED(3),
                                           SHIFTED(4), SHIFTED(5), SHIFTED(6), SHIFTED(7)};

/* Adds k d 2^bit to eight words, and returns the carry. */
INLINED uint32_t fold(uint32_t window[8], uint32_t k, size_t bit) {
  const uint64_t sum = (uint64_t)words_add_multiple(window, COMPLEMENTS[bit], k, 7) + window[7];
  window[7] = (uint32_t)sum;
  return (uint32_t)(sum >> 32);
}

/* The rounds of reduce.c at their best: that one saves flash by shifting d as it goes. */
void reduce_as_in_paper_with_table(uint32_t r[FQ_WORDS], uint32_t t[2 * FQ_WORDS]) {
  uint32_t above = 0;
  for (size_t bit = 0; bit < 8; bit++) {
    uint32_t *window = t + 7 - bit;
    const uint32_t k = window[8] >> bit | above << (31 - bit) << 1;
    above = (window[8] & ((1U << bit) - 1)) + fold(window, k, bit);
  }
  const choice carry = fold(t, above, 0);
  (void)words_reduce_once(r, t, carry, Q_WORDS, FQ_WORDS);
}

void reduce_by_montgomery(uint32_t r[FQ_WORDS], uint32_t t[2 * FQ_WORDS]) {
  /* Each round clears a word, which then keeps the round's carry. */
  for (size_t i = 0; i < FQ_WORDS; i++) {
    t[i] = words_add_multiple(t + i, Q_WORDS, t[i] * Q_WORD_FACTOR, FQ_WORDS);
  }
  const choice carry = words_add(t, t, t + FQ_WORDS, FQ_WORDS);
  (void)words_reduce_once(r, t, carry, Q_WORDS, FQ_WORDS);
}
