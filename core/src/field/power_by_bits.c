/* The power behind roots and inverses, in the least code. */
#include "field/field.h"
#include "field/words.h"

INTERNAL void fqv_quarter_power(fqv *r, const fqv *a) {
  fqv_splat(r, &FQ_ONE);
  for (size_t bit = (size_t)32 * FQ_WORDS; bit-- > 2;) {
    fqv_sqr(r, r);
    if (words_bit(Q_WORDS, bit)) {
      fqv_mul(r, r, a);
    }
  }
}
