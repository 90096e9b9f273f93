/* Arithmetic on one element. A port to a core or an accelerator replaces these three operations:
 * add, subtract and multiply. */
#include "field/field.h"
#include "field/words.h"

static const fq FQ_ZERO = {{0}};

OUTLINED void fq_add(fq *r, const fq *a, const fq *b) {
  words_add_mod(r->word, a->word, b->word, Q_WORDS, FQ_WORDS);
}

OUTLINED void fq_sub(fq *r, const fq *a, const fq *b) {
  words_sub_mod(r->word, a->word, b->word, Q_WORDS, FQ_WORDS);
}

OUTLINED void fq_mul(fq *r, const fq *a, const fq *b) {
  uint32_t product[2 * FQ_WORDS];
  words_mul(product, a->word, b->word, FQ_WORDS);
#ifdef ANONATTEST_SPECIAL_REDUCTION
  reduce_mod_q(r->word, product);
#else
  words_reduce_montgomery(r->word, product, Q_WORDS, Q_WORD_FACTOR, FQ_WORDS);
#endif
}

/* Without Montgomery form the radix is 1, and these multiply by 1. */
INTERNAL void fq_from_words(fq *r, const uint32_t words[FQ_WORDS]) {
  memcpy(r->word, words, sizeof r->word);
  fq_mul(r, r, &FQ_RADIX_SQUARED);
}

INTERNAL void fq_to_words(uint32_t words[FQ_WORDS], const fq *a) {
  fq plain = {{1}};
  fq_mul(&plain, &plain, a);
  memcpy(words, plain.word, sizeof plain.word);
}

/* r = k a, for a public k >= 1. */
INTERNAL void fq_scale(fq *r, const fq *a, int32_t k) {
  int32_t bit = 8;
  while (bit > k) {
    bit >>= 1;
  }
  fq multiple = *a;
  for (bit >>= 1; bit != 0; bit >>= 1) {
    fq_add(&multiple, &multiple, &multiple);
    if (k & bit) {
      fq_add(&multiple, &multiple, a);
    }
  }
  *r = multiple;
}
