/* The power behind roots and inverses, for a curve that takes a root to read each point. A window
 * slides over the public exponent, and begins and ends with a one. */
#include "field/field.h"
#include "field/words.h"

#define POWER_WINDOW 4

OUTLINED void fqv_quarter_power(fqv *r, const fqv *a) {
  fqv odd[1U << (POWER_WINDOW - 1)]; /* a, a^3, a^5, ... */
  odd[0] = *a;
  fqv_sqr(r, a);
  for (size_t i = 1; i < COUNT_OF(odd); i++) {
    fqv_mul(&odd[i], &odd[i - 1], r);
  }
  fqv_splat(r, &FQ_ONE);
  for (size_t top = Q_BITS; top > 2;) { /* bits 2 to top - 1 of q are still to come */
    size_t width = words_bit(Q_WORDS, top - 1) ? smaller(POWER_WINDOW, top - 2) : 1;
    while (width > 1 && !words_bit(Q_WORDS, top - width)) {
      width--;
    }
    top -= width;
    for (size_t i = 0; i < width; i++) {
      fqv_sqr(r, r);
    }
    if (words_bit(Q_WORDS, top)) {
      fqv_mul(r, r, &odd[words_bits(Q_WORDS, top, width) / 2]);
    }
  }
  WIPE(odd);
}
