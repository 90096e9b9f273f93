/* What follows from element.h for one element. */
#include "field/word32/element.h"

SHARED_FOR_SIZE void fq_copy(fq *r, const fq *a) {
  *r = *a;
}

INTERNAL void fq_neg(fq *r, const fq *a) {
  fq_sub(r, &FQ_ZERO, a);
}

OUTLINED void fq_mul(fq *r, const fq *a, const fq *b) {
  fq_wide product;
  fq_mul_wide(&product, a, b);
  fq_reduce(r, &product);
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

/* r = k a, for a public k >= 2. */
INTERNAL void fq_scale(fq *r, const fq *a, int32_t k) {
  int32_t bit = 8;
  while (bit > k) {
    bit >>= 1;
  }
  fq multiple;
  const fq *so_far = a;
  for (bit >>= 1; bit != 0; bit >>= 1) {
    fq_add(&multiple, so_far, so_far);
    so_far = &multiple;
    if (k & bit) {
      fq_add(&multiple, &multiple, a);
    }
  }
  fq_copy(r, so_far);
}
