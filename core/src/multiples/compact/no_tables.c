/* The compact strategy stores nothing, so these fall back on the general methods. */
#include "multiples/multiples.h"

INTERNAL void g1_combs_build(g1_comb *r, const g1 *const *points, size_t count, secrecy scalars) {
  (void)points;
  (void)scalars;
  memset(r, 0, count * sizeof *r);
}

INTERNAL void g1_bulk_start(g1_bulk *bulk, const g1 *point, size_t uses) {
  (void)uses;
  bulk->point = *point;
}

INTERNAL void g1_bulk_multiples_vartime(g1 *r, g1_bulk *bulk, const fp *scalars, size_t count) {
  g1_multiples_vartime(r, &bulk->point, scalars, count);
}

INTERNAL void gt_combs_build(gt_combs *r, const fq12 bases[GT_BASES]) {
  (void)bases;
  memset(r, 0, sizeof *r);
}

INTERNAL void gt_powers(fq12 *r, const fq12 bases[GT_BASES], const gt_combs *combs,
                        const fp exponents[GT_BASES]) {
  (void)combs;
  gt_powers_without_combs(r, bases, exponents);
}
