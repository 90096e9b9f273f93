/* Four powers in GT with one product for each squaring: all digits are +-1, so eight entries cover
 * the sixteen combinations, up to an inverse, which is a conjugate. */
#include "multiples/multiples.h"

#define SIGNED_ENTRIES (1U << (GT_BASES - 1))

OUTLINED void gt_powers_without_combs(fq12 *r, const fq12 bases[GT_BASES],
                                      const fp exponents[GT_BASES]) {
  /* table[i] = bases[3] times bases[j] or its inverse, as bit j of i is 1 or 0. */
  fq12 table[SIGNED_ENTRIES];
  fq12 factor;
  table[0] = bases[GT_BASES - 1];
  for (size_t j = 0; j < GT_BASES - 1; j++) {
    factor = bases[j];
    fq12_conjugate(&factor);
    for (size_t i = 0; i < 1U << j; i++) {
      fq12_mul(&table[i + (1U << j)], &table[i], &bases[j]);
      fq12_mul(&table[i], &table[i], &factor);
    }
  }

  plus_minus digits[GT_BASES];
  for (size_t j = 0; j < GT_BASES; j++) {
    plus_minus_from(&digits[j], &exponents[j], FP_BITS);
  }
  fq12_set_one(r);
  for (size_t position = FP_BITS; position-- > 0;) {
    uint32_t plus_bits = 0;
    for (size_t j = 0; j < GT_BASES; j++) {
      plus_bits |= is_plus(&digits[j], position) << j;
    }
    const digit d = fold_signs(plus_bits, GT_BASES);
    for (uint32_t i = 0; i < SIGNED_ENTRIES; i++) {
      fq12_select(&factor, &table[i], word_is_zero(i ^ d.index));
    }
    fq6_negate_if(&factor.c[1], d.negative);
    fq12_cyclotomic_sqr(r);
    fq12_mul(r, r, &factor);
  }
  WIPE(table);
  WIPE(factor);
  WIPE(digits);
}
