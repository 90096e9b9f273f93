/* The chosen strategy, and what both share. */
#include "multiples/multiples.h"

#include "multiples/digits.c"
#include "multiples/windows.c"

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
#else
#include "multiples/compact/miller.c"
#include "multiples/compact/no_tables.c"
#endif

#include "multiples/sums.c"

INTERNAL void pairing_product(fq12 *r, const g1 *p, const g2_prepared *const *q, size_t count) {
  CHECK(count <= MAX_PAIRINGS);
  miller_loop(r, p, q, count);
  final_exponentiation(r);
}

INTERNAL void pairing(fq12 *r, const g1 *p, const g2_prepared *q) {
  pairing_product(r, p, &q, 1);
}
