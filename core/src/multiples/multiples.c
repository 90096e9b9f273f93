/* The chosen strategy, and what both share. */
#include "multiples/multiples.h"

#include "multiples/digits.c"
#ifndef ANONATTEST_ACCELERATOR_ENGINE
#include "multiples/windows.c"
#endif

#ifdef ANONATTEST_GT_TWO_TABLES
#include "multiples/gt_two_tables.c"
#else
#include "multiples/gt_signed_table.c"
#endif

#ifdef ANONATTEST_MULTIPLES_TABLES
#include "multiples/tables/bulk.c"
#include "multiples/tables/comb.c"
#include "multiples/tables/g1_comb.c"
#include "multiples/tables/gt_comb.c"
#include "multiples/tables/miller.c"
#include "multiples/tables/sums.c"
#else
#include "multiples/compact/miller.c"
#include "multiples/compact/no_tables.c"
#if defined(ANONATTEST_ACCELERATOR_ENGINE) || defined(ONE_TERM_AT_A_TIME)
#include "multiples/compact/term_by_term.c"
#else
#include "multiples/compact/sums.c"
#endif
#endif

INTERNAL void g1_sums(g1 *r, const g1_sum *sums, size_t count) {
  evaluate_sums(r, sums, count, SCALARS_SECRET);
}

INTERNAL void g1_sums_vartime(g1 *r, const g1_sum *sums, size_t count) {
  evaluate_sums(r, sums, count, SCALARS_PUBLIC);
}

OUTLINED void g1_terms(g1 *r, const g1_term *terms, size_t count) {
  g1_sum sums[LANES] = {0};
  for (size_t first = 0; first < count; first += LANES) {
    const size_t lanes = smaller(count - first, LANES);
    for (size_t lane = 0; lane < lanes; lane++) {
      sums[lane].term[0] = terms[first + lane];
    }
    g1_sums(r + first, sums, lanes);
  }
}

OUTLINED void g1_column_sums(g1 *r, const g1 *rows, size_t width, size_t count) {
  for (size_t first = 0; first < width; first += LANES) {
    g1v total;
    g1v_set_identity(&total);
    for (size_t row = 0; row < count; row++) {
      const g1 *points[LANES];
      for (size_t lane = 0; lane < LANES; lane++) {
        points[lane] = &rows[row * width + smaller(first + lane, width - 1)];
      }
      g1v addend;
      g1v_gather(&addend, points);
      g1v_add(&total, &total, &addend);
    }
    g1v_store(r + first, smaller(width - first, LANES), &total);
  }
}

OUTLINED void g1_multiples_vartime(g1 *r, const g1 *point, const fp *scalars, size_t count) {
  for (size_t first = 0; first < count; first += LANES) {
    const size_t lanes = smaller(count - first, LANES);
    g1_sum sums[LANES] = {0};
    for (size_t lane = 0; lane < lanes; lane++) {
      sums[lane].term[0] = (g1_term){point, &scalars[first + lane]};
    }
    g1_sums_vartime(r + first, sums, lanes);
  }
}

INTERNAL void pairing_product(fq12 *r, const g1 *p, const g2_prepared *const *q, size_t count) {
  CHECK(count <= MAX_PAIRINGS);
  miller_loop(r, p, q, count);
  final_exponentiation(r);
}

INTERNAL void pairing(fq12 *r, const g1 *p, const g2_prepared *q) {
  pairing_product(r, p, &q, 1);
}
