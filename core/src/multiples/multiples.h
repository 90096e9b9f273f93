/* All that protocols ask of the groups: sums of multiples in G1, products of powers in GT, and
 * products of pairings. Two strategies answer, with the same results:
 *
 *   tables   combs for fixed bases, and stored lines for the pairing
 *   compact  nothing stored; its combs are empty, and building one does nothing */
#ifndef ANONATTEST_MULTIPLES_MULTIPLES_H
#define ANONATTEST_MULTIPLES_MULTIPLES_H

#include "curve/curve.h"

typedef enum { SCALARS_SECRET, SCALARS_PUBLIC } secrecy;
#define GT_BASES 4

#ifdef ANONATTEST_MULTIPLES_TABLES
#include "multiples/tables/types.h"
#else
#include "multiples/compact/types.h"
#endif

/* scalar * point. The point may be the identity. */
typedef struct {
  const g1 *point;
  const fp *scalar;    /* NULL for 1 */
  const g1_comb *comb; /* optional: the point's comb, built for this kind of scalar */
} g1_term;

/* Up to MAX_TERMS terms, ended by the first without a point. */
#define MAX_TERMS 4
typedef struct {
  g1_term term[MAX_TERMS];
} g1_sum;

/* r[i] = sums[i], for `count` sums. They are taken LANES at a time: put alike sums side by side.
 * No r[i] is a point of a later sum. */
INTERNAL void g1_sums(g1 *r, const g1_sum *sums, size_t count);
INTERNAL void g1_sums_vartime(g1 *r, const g1_sum *sums, size_t count);

/* r[i] = terms[i] */
INTERNAL void g1_terms(g1 *r, const g1_term *terms, size_t count);

/* r[i] = the sum of column i of `count` rows of `width` points. */
INTERNAL void g1_column_sums(g1 *r, const g1 *rows, size_t width, size_t count);

/* r[i] = scalars[i] * point */
INTERNAL void g1_multiples_vartime(g1 *r, const g1 *point, const fp *scalars, size_t count);

/* The same for about `uses` scalars in all, 1 to BULK_BATCH at a time, and a point other than the
 * identity. */
INTERNAL void g1_bulk_start(g1_bulk *bulk, const g1 *point, size_t uses);
INTERNAL void g1_bulk_multiples_vartime(g1 *r, g1_bulk *bulk, const fp *scalars, size_t count);

/* A comb for each of `count` points, none of which is the identity. */
INTERNAL void g1_combs_build(g1_comb *r, const g1 *const *points, size_t count, secrecy scalars);

/* r = the product of bases[i]^exponents[i]. The bases are in GT, and `combs` (optional) theirs. */
INTERNAL void gt_powers(fq12 *r, const fq12 bases[GT_BASES], const gt_combs *combs,
                        const fp exponents[GT_BASES]);
INTERNAL void gt_combs_build(gt_combs *r, const fq12 bases[GT_BASES]);

/* For a public q in G2, other than the identity. */
INTERNAL void g2_prepare(g2_prepared *r, const g2 *q);

/* r = the product of e(p[i], q[i]), for 1 to MAX_PAIRINGS pairs. A p[i] may be the identity. */
#ifndef MAX_PAIRINGS
#define MAX_PAIRINGS 2
#endif
INTERNAL void pairing_product(fq12 *r, const g1 *p, const g2_prepared *const *q, size_t count);

#endif
