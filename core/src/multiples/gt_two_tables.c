/* Four powers in GT in the least memory, after Ghosh, Reinders, Misoczki and Sastry, "Anonymous
 * Attestation for IoT", Algorithm 2. The tables are (1, A, B, AB) and (1, C, D, CD), so only two
 * products are stored, and each squaring takes two products. */
#include "multiples/multiples.h"

OUTLINED void gt_powers_without_combs(fq12 *r, const fq12 bases[GT_BASES],
                                      const fp exponents[GT_BASES]) {
  fq12 both[2];
  fq12 factor;
  fq12_mul(&both[0], &bases[0], &bases[1]);
  fq12_mul(&both[1], &bases[2], &bases[3]);
  fq12_set_one(r);
  for (size_t bit = FP_BITS; bit-- > 0;) {
    fq12_cyclotomic_sqr(r);
    for (size_t table = 0; table < 2; table++) {
      const choice first = words_bit(exponents[2 * table].word, bit);
      const choice second = words_bit(exponents[2 * table + 1].word, bit);
      fq12_set_one(&factor);
      fq12_select(&factor, &bases[2 * table], first);
      fq12_select(&factor, &bases[2 * table + 1], second);
      fq12_select(&factor, &both[table], first & second);
      fq12_mul(r, r, &factor);
    }
  }
  WIPE(both);
  WIPE(factor);
}
