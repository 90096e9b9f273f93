/* The contract of a field back end. Nothing above it sees a limb.
 *
 *   fq         one element of Fq, for storage only
 *   fqv        LANES independent elements of Fq
 *   fq2        one element of Fq2 = Fq[u] / (u^2 + 1)
 *   fqv_wide,  an unreduced product, or a sum of such products
 *   fq2_wide
 *
 * Bounds. Additions need not reduce. Each value has a magnitude, written |a|, which follows from
 * the formula that made it and never from the data: roughly, how many reduced values it is a sum
 * of. An fq has magnitude 1, and all-zero bytes are zero. A checked build tracks magnitudes and
 * aborts when one passes its limit, so one run of a formula proves it for every input.
 *
 * Every function is constant-time. An output may alias an input of its type. */
#ifndef ANONATTEST_FIELD_FIELD_H
#define ANONATTEST_FIELD_FIELD_H

#include "util/secret.h"

#define MAX_MAGNITUDE 7        /* of any fqv or fq2 */
#define MAX_FACTOR_MAGNITUDE 3 /* of an input of a product */
#define MAX_WIDE_MAGNITUDE 15  /* of an input of a reduction; on the way there is no limit */
#define MAX_SCALE 12

#ifdef ANONATTEST_CHECKED
#define MAGNITUDE_FIELD int magnitude;
#define MAGNITUDE_ONE , 1
#else
#define MAGNITUDE_FIELD
#define MAGNITUDE_ONE
#endif

#ifdef ANONATTEST_FIELD_SIMD128
#include "field/simd128/types.h"
#else
#include "field/word32/types.h"
#endif

/* A secret set of lanes: bit i stands for lane i. */
typedef uint32_t lane_set;
#define ALL_LANES ((1U << LANES) - 1U)

/* An accelerator can fail. From then on every result is zero, until the accelerator is released,
 * which also wipes its memory. Each public function ends by releasing it. */
#ifdef HAS_ACCELERATOR
INTERNAL bool field_has_failed(void);
INTERNAL void field_release(void);
#else
INLINED bool field_has_failed(void) {
  return false;
}
INLINED void field_release(void) {
}
#endif

/* Conversions from and to the integer below q. */
INTERNAL void fq_from_words(fq *r, const uint32_t words[FQ_WORDS]);
INTERNAL void fq_to_words(uint32_t words[FQ_WORDS], const fq *a);

/* Moves between storage and lanes. |r| = 1; to be stored, |a| = 1. `lane` is public. */
INTERNAL void fqv_splat(fqv *r, const fq *a);
INTERNAL void fqv_gather(fqv *r, const fq *const a[LANES]);
INTERNAL void fqv_extract(fq *r, const fqv *a, size_t lane);

INTERNAL void fqv_add(fqv *r, const fqv *a, const fqv *b); /* |r| = |a| + |b| */
INTERNAL void fqv_sub(fqv *r, const fqv *a, const fqv *b); /* |r| = |a| + |b| */
INTERNAL void fqv_neg(fqv *r, const fqv *a);               /* |r| = |a| */
INTERNAL void fqv_scale(fqv *r, const fqv *a, int32_t k);  /* |r| = 1; public k in 1..MAX_SCALE */
INTERNAL void fqv_select(fqv *r, const fqv *a, lane_set set); /* r = a in those lanes */
INTERNAL lane_set fqv_zero_lanes(const fqv *a);
INTERNAL void fqv_invert(fqv *r, const fqv *a); /* |r| = |a| = 1; the inverse of 0 is 0 */

/* r = a^((q - 3)/4), apart from a. Since q = 3 mod 4, roots and inverses both follow from it. This
 * one is not the back end's: the curve takes it from power_by_bits.c or power_by_windows.c. */
INTERNAL void fqv_quarter_power(fqv *r, const fqv *a);

INTERNAL void fqv_mul_wide(fqv_wide *r, const fqv *a, const fqv *b);           /* |r| = |a| |b| */
INTERNAL void fqv_sqr_wide(fqv_wide *r, const fqv *a);                         /* |r| = |a|^2 */
INTERNAL void fqv_wide_add(fqv_wide *r, const fqv_wide *a, const fqv_wide *b); /* |r| = |a| + |b| */
INTERNAL void fqv_wide_sub(fqv_wide *r, const fqv_wide *a, const fqv_wide *b); /* |r| = |a| + |b| */
INTERNAL void fqv_reduce(fqv *r, const fqv_wide *a);                           /* |r| = 1 */

/* Moves between an element and its two parts. |r| = |a| = 1. */
INTERNAL void fq2_join(fq2 *r, const fq *real, const fq *imaginary);
INTERNAL void fq2_split(fq *real, fq *imaginary, const fq2 *a);

INTERNAL void fq2_add(fq2 *r, const fq2 *a, const fq2 *b); /* |r| = |a| + |b| */
INTERNAL void fq2_sub(fq2 *r, const fq2 *a, const fq2 *b); /* |r| = |a| + |b| */
INTERNAL void fq2_neg(fq2 *r, const fq2 *a);               /* |r| = |a| */
INTERNAL void fq2_conj(fq2 *r, const fq2 *a);              /* |r| = |a| */
INTERNAL void fq2_mul_xi(fq2 *r, const fq2 *a);    /* xi = XI_REAL + u; |r| = (XI_REAL + 1) |a| */
INTERNAL void fq2_normalize(fq2 *r, const fq2 *a); /* the same value with |r| = 1 */
INTERNAL void fq2_select(fq2 *r, const fq2 *a, choice condition);
INTERNAL choice fq2_is_zero(const fq2 *a);

INTERNAL void fq2_mul_wide(fq2_wide *r, const fq2 *a, const fq2 *b);           /* |r| = 2 |a| |b| */
INTERNAL void fq2_wide_add(fq2_wide *r, const fq2_wide *a, const fq2_wide *b); /* |r| = |a| + |b| */
INTERNAL void fq2_wide_sub(fq2_wide *r, const fq2_wide *a, const fq2_wide *b); /* |r| = |a| + |b| */
/* r = a + xi b.  |r| = |a| + (XI_REAL + 1) |b| */
INTERNAL void fq2_wide_add_xi(fq2_wide *r, const fq2_wide *a, const fq2_wide *b);
/* r = a0 b1 + a1 b0 by Karatsuba's one product, given p0 = a0 b0 and p1 = a1 b1 apart from r.
 * Every factor has magnitude 1, and |r| = 4. */
INTERNAL void fq2_cross_wide(fq2_wide *r, const fq2 *a0, const fq2 *a1, const fq2 *b0,
                             const fq2 *b1, const fq2_wide *p0, const fq2_wide *p1);

/* These fill half a vector each, so they come in pairs. */
INTERNAL void fq2_sqr_pair(fq2_wide r[2], const fq2 *a0, const fq2 *a1); /* |a| = 1; |r| = 2 */
/* r[i] = a[i] k[i].  |r[i]| = |a[i]| */
INTERNAL void fq2_mul_fq_pair(fq2_wide r[2], const fq2 a[2], const fq k[2]);
/* |r| = 1.  r0 may be r1 if a0 is a1. */
INTERNAL void fq2_reduce_pair(fq2 *r0, fq2 *r1, const fq2_wide *a0, const fq2_wide *a1);

#endif
