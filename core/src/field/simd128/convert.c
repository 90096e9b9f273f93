/* Between words and limbs. */
#include "field/field.h"

/* Leaves every limb but the top one in [0, 2^LIMB_BITS). */
INTERNAL void fq_carry_unsigned(fq *a) {
  for (int i = 0; i < LIMBS - 1; i++) {
    a->limb[i + 1] += a->limb[i] >> LIMB_BITS;
    a->limb[i] &= LIMB_MASK;
  }
}

/* Takes a value in (-q, q) to [0, q), with unsigned limbs. */
INTERNAL void fq_make_canonical(fq *a) {
  fq_carry_unsigned(a);
  const int32_t negative = (int32_t)mask_of((uint32_t)a->limb[LIMBS - 1] >> 31);
  for (int i = 0; i < LIMBS; i++) {
    a->limb[i] += Q_LIMB[i][0] & negative;
  }
  fq_carry_unsigned(a);
}

/* r = a b / R */
INTERNAL void fq_mul(fq *r, const fq *a, const fq *b) {
  fqv x;
  fqv y;
  fqv_splat(&x, a);
  fqv_splat(&y, b);
  lanes_mul(&x, &x, &y);
  fqv_extract(r, &x, 0);
}

OUTLINED void fq_from_words(fq *r, const uint32_t words[FQ_WORDS]) {
  fq plain; /* unsigned limbs: magnitude 2 */
  UNROLL
  for (int i = 0; i < LIMBS; i++) {
    const int word = i * LIMB_BITS / 32;
    const uint64_t upper = word + 1 < FQ_WORDS ? words[word + 1] : 0;
    plain.limb[i] = (int32_t)((upper << 32 | words[word]) >> (i * LIMB_BITS % 32) & LIMB_MASK);
  }
  fq_mul(r, &plain, &FQ_RADIX_SQUARED);
}

OUTLINED void fq_to_words(uint32_t words[FQ_WORDS], const fq *a) {
  static const fq PLAIN_ONE = {{1}};
  fq plain;
  fq_mul(&plain, a, &PLAIN_ONE);
  fq_make_canonical(&plain);
  UNROLL
  for (int word = 0; word < FQ_WORDS; word++) {
    const int i = 32 * word / LIMB_BITS;
    const uint64_t two_limbs = (uint64_t)plain.limb[i + 1] << LIMB_BITS | (uint64_t)plain.limb[i];
    words[word] = (uint32_t)(two_limbs >> (32 * word % LIMB_BITS));
  }
}
