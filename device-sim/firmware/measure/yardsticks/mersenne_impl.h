/* The field of a prime 2^PRIME_BITS - PRIME_OFFSET, which the includer defines, with its words in
 * PRIME. Elements are fully reduced, and an output may alias an input. */
#include "field/words.h"

#define WORDS COUNT_OF(PRIME)
#define SPARE_BITS (32 * WORDS - PRIME_BITS)
#define RADIX_RESIDUE ((uint32_t)PRIME_OFFSET << SPARE_BITS) /* 2^(32 WORDS) mod the prime */
_Static_assert(SPARE_BITS > 0 && RADIX_RESIDUE >> SPARE_BITS == PRIME_OFFSET, "it fits a word");

typedef struct {
  uint32_t word[WORDS];
} element;

static const element ZERO = {{0}};
static const element ONE = {{1}};

OUTLINED void add(element *r, const element *a, const element *b) {
  words_add_mod(r->word, a->word, b->word, PRIME, WORDS);
}

OUTLINED void sub(element *r, const element *a, const element *b) {
  words_sub_mod(r->word, a->word, b->word, PRIME, WORDS);
}

/* The upper half folds onto the lower, and then what is left above PRIME_BITS. That is below
 * 2^SPARE_BITS + PRIME_OFFSET, so the second fold adds one word and leaves less than two primes. */
OUTLINED void mul(element *r, const element *a, const element *b) {
  uint32_t t[2 * WORDS];
  words_mul(t, a->word, b->word, WORDS);
  const uint32_t carry = words_add_multiple(t, t + WORDS, RADIX_RESIDUE, WORDS);
  const uint32_t above = carry << SPARE_BITS | t[WORDS - 1] >> (32 - SPARE_BITS);
  const element folded = {{above * PRIME_OFFSET}};
  t[WORDS - 1] &= UINT32_MAX >> SPARE_BITS;
  words_add_mod(r->word, t, folded.word, PRIME, WORDS);
}

/* r = a^(prime - 2), apart from a. The exponent is a long run of ones, which doubles in length at
 * each step, and then TAIL_BITS more bits. */
static void invert(element *r, const element *a) {
  enum { TAIL_BITS = 5, ONES = PRIME_BITS - TAIL_BITS, TAIL = (1 << TAIL_BITS) - PRIME_OFFSET - 2 };
  _Static_assert(TAIL >= 0 && ONES >> 7 == 1, "the run's length has eight bits");
  *r = *a;
  for (size_t bit = 7; bit-- > 0;) { /* r = a^(2^n - 1), for n = ONES >> (bit + 1) */
    const element half = *r;
    for (size_t i = 0; i < ONES >> (bit + 1); i++) {
      mul(r, r, r);
    }
    mul(r, r, &half);
    if (ONES >> bit & 1) {
      mul(r, r, r);
      mul(r, r, a);
    }
  }
  for (size_t bit = TAIL_BITS; bit-- > 0;) {
    mul(r, r, r);
    if (TAIL >> bit & 1) {
      mul(r, r, a);
    }
  }
}
