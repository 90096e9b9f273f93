/* One element's arithmetic on the processor itself. */
#include "field/word32/element.h"

OUTLINED void fq_add(fq *r, const fq *a, const fq *b) {
  words_add_mod(r->word, a->word, b->word, Q_WORDS, FQ_WORDS);
}

OUTLINED void fq_sub(fq *r, const fq *a, const fq *b) {
  words_sub_mod(r->word, a->word, b->word, Q_WORDS, FQ_WORDS);
}

INTERNAL void fq_mul_wide(fq_wide *r, const fq *a, const fq *b) {
  words_mul(r->word, a->word, b->word, FQ_WORDS);
}

OUTLINED void fq_wide_add(fq_wide *r, const fq_wide *a, const fq_wide *b) {
  words_add_wide(r->word, a->word, b->word, Q_WORDS, FQ_WORDS);
}

OUTLINED void fq_wide_sub(fq_wide *r, const fq_wide *a, const fq_wide *b) {
  words_sub_wide(r->word, a->word, b->word, Q_WORDS, FQ_WORDS);
}

OUTLINED void fq_reduce(fq *r, const fq_wide *a) {
#ifdef ANONATTEST_SPECIAL_REDUCTION
  fq_wide copy = *a;
  reduce_mod_q(r->word, copy.word);
#else
  words_reduce_montgomery(r->word, a->word, Q_WORDS, Q_WORD_FACTOR, FQ_WORDS);
#endif
}
