/* Powers of fixed elements of GT.
 *
 * Each u = u0 + u1 z of GT equals (1 + g z) / conj(1 + g z) for g = u1 / (1 + u0), and 1/u belongs
 * to -g. So the loop multiplies the numerators alone, and divides by their conjugate at the end. */
#include "multiples/multiples.h"

#define FIELD fq6
#include "curve/invert_all_impl.h"

static const comb_shape GT_COMB_SHAPE = {.blocks = 4, .teeth = SECRET_TEETH, .spacing = 11};
_Static_assert(GT_COMB_ENTRIES == 4 * SECRET_BLOCK_ENTRIES, "four blocks");

/* Fills one block, and advances `tooth` from its first tooth to that of the next.
 * 1 + u0 is never zero, since -1 is not in GT. */
OUTLINED void gt_comb_build_block(fq6 r[SECRET_BLOCK_ENTRIES], fq12 *tooth) {
  const comb_shape shape = GT_COMB_SHAPE;
  fq12 squared[MAX_TEETH]; /* what turning each tooth from - to + multiplies by */
  fq12 entry;              /* at first, with every tooth - but the last */
  fq12_set_one(&entry);
  for (size_t j = 0; j < shape.teeth; j++) {
    if (j + 1 == shape.teeth) {
      fq12_conjugate(&entry);
    }
    fq12_mul(&entry, &entry, tooth);
    fq12_cyclotomic_sqr(tooth);
    squared[j] = *tooth;
    for (size_t i = 1; i < shape.spacing; i++) {
      fq12_cyclotomic_sqr(tooth);
    }
  }

  fq6 denominator[SECRET_BLOCK_ENTRIES];
  fq6 inverse[SECRET_BLOCK_ENTRIES];
  for (size_t n = 0; n < SECRET_BLOCK_ENTRIES; n++) {
    if (n > 0) {
      fq12_mul(&entry, &entry, &squared[gray_tooth(n)]);
      fq12_conjugate(&squared[gray_tooth(n)]); /* the next turn of this tooth goes back */
    }
    fq6 *one_plus_u0 = &denominator[gray_code(n)];
    *one_plus_u0 = entry.c[0];
    fq2_add(&one_plus_u0->b[0], &one_plus_u0->b[0], &FQ2_ONE);
    fq6_normalize(one_plus_u0);
    r[gray_code(n)] = entry.c[1];
  }
  fq6_invert_all(inverse, denominator, SECRET_BLOCK_ENTRIES);
  for (size_t i = 0; i < SECRET_BLOCK_ENTRIES; i++) {
    fq6_mul(&r[i], &r[i], &inverse[i]);
  }
  WIPE(squared);
  WIPE(entry);
  WIPE(denominator);
  WIPE(inverse);
}

INTERNAL void gt_combs_build(gt_combs *r, const fq12 bases[GT_BASES]) {
  for (size_t base = 0; base < GT_BASES; base++) {
    fq12 tooth = bases[base];
    for (size_t block = 0; block < GT_COMB_SHAPE.blocks; block++) {
      gt_comb_build_block(r->entry[base] + block * SECRET_BLOCK_ENTRIES, &tooth);
    }
    WIPE(tooth);
  }
}

OUTLINED void fq2_scan(fq2 *r, const fq2 *first, uint32_t index) {
  scan_block(r, sizeof *r, first, sizeof(fq6), index);
}

OUTLINED void gt_comb_multiply(fq12 *f, const fq6 block[SECRET_BLOCK_ENTRIES], digit d) {
  fq6 g;
  for (size_t i = 0; i < 3; i++) {
    fq2_scan(&g.b[i], &block->b[i], d.index);
  }
  fq6_negate_if(&g, d.negative);
  fq12_mul_monic(f, &g);
}

OUTLINED void gt_powers_with_combs(fq12 *r, const gt_combs *combs, const fp exponents[GT_BASES]) {
  const comb_shape shape = GT_COMB_SHAPE;
  plus_minus digits[GT_BASES];
  for (size_t base = 0; base < GT_BASES; base++) {
    plus_minus_from(&digits[base], &exponents[base], comb_length(shape));
  }
  fq12 numerator;
  fq12_set_one(&numerator);
  for (size_t offset = shape.spacing; offset-- > 0;) {
    for (size_t base = 0; base < GT_BASES; base++) {
      for (size_t block = 0; block < shape.blocks; block++) {
        gt_comb_multiply(&numerator, combs->entry[base] + block * SECRET_BLOCK_ENTRIES,
                         comb_digit(&digits[base], shape, block, offset));
      }
    }
    if (offset > 0) {
      fq12_sqr(&numerator, &numerator);
    }
  }
  fq12_invert(r, &numerator);
  fq12_conjugate(r);
  fq12_mul(r, r, &numerator);
  WIPE(digits);
  WIPE(numerator);
}

INTERNAL void gt_powers(fq12 *r, const fq12 bases[GT_BASES], const gt_combs *combs,
                        const fp exponents[GT_BASES]) {
  if (combs != NULL) {
    gt_powers_with_combs(r, combs, exponents);
  } else {
    gt_powers_without_combs(r, bases, exponents);
  }
}
