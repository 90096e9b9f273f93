/* What a curve's folder provides to the shared sources, beside its generated constants. */
#ifndef ANONATTEST_CURVE_CURVE_H
#define ANONATTEST_CURVE_CURVE_H

#include "curve/groups.h"
#include "curve/tower.h"
#include "field/fp.h"
#include "hash/sha2.h"

/* k = half[0] + half[1] lambda mod p, where lambda (x, y) = (G1_BETA x, y).
 * The halves are in two's complement and below 9/8 of 2^(GLV_BITS - 2) in size. */
typedef struct {
  uint32_t half[2][GLV_WORDS];
} split_scalar;
INTERNAL void scalar_split(split_scalar *r, const fp *k);
/* The same for k = (2 half[0] + 1) + (2 half[1] + 1) lambda. */
INTERNAL void scalar_split_odd(split_scalar *r, const fp *k);

/* Whether a public point of the twist, not the identity, has order p. */
INTERNAL choice g2_is_in_subgroup(const g2 *a);

/* The Miller loop of Q is MILLER_STEP_COUNT steps, each of which gives one line. Its value at the
 * point (x, y) of G1 has the terms l0 y, l1 x and l3, at powers of z that depend on the twist. */
typedef struct {
  fq2 l0, l1, l3;
} miller_line;

typedef struct {
  g2_projective r;
  g2 addend;
} miller_walk;

INTERNAL void miller_start(miller_walk *walk, const g2 *q); /* q is not the identity */
INTERNAL bool miller_step_squares(size_t step); /* whether f is squared before this step's line */
INTERNAL void miller_next_line(miller_line *line, miller_walk *walk, size_t step);

/* For a loop that computes its lines as it goes: f = f^2, and f times a line's value at p, which
 * overwrites the line. At the identity that value is one which the final exponentiation kills. */
INLINED void miller_square(fq12 *f);
INLINED void fq12_mul_line_at(fq12 *f, miller_line *line, const g1 *p);

/* For a loop over stored lines: f times a value that has been divided by its term l0 y. The other
 * two terms are at l[MONIC_X] and l[MONIC_CONSTANT]. */
INTERNAL void fq12_mul_monic_line(fq12 *f, const fq2 l[2]);

/* f = f^(k (q^12 - 1)/p), for f other than 0. The curve fixes k, which p does not divide. */
INTERNAL void final_exponentiation(fq12 *f);

/* Encodings, of G1_BYTES, G2_BYTES and GT_BYTES. Each value has exactly one. A point decodes only
 * if it is on its curve and not the identity: no protocol accepts the identity from outside. One of
 * G1 then has order p. G2 still needs its subgroup check, and GT is checked only for being in Fq12.
 */
INTERNAL void g1_encode(uint8_t *bytes, const g1 *a);
INTERNAL void g2_encode(uint8_t *bytes, const g2 *a);
INTERNAL void gt_encode(uint8_t *bytes, const fq12 *a);
INTERNAL choice g1_decode(g1 *r, const uint8_t *bytes);
INTERNAL choice g2_decode(g2 *r, const uint8_t *bytes);
INTERNAL choice gt_decode(fq12 *r, const uint8_t *bytes);

/* Decodes `count` public points that begin `stride` bytes apart, and returns how many do before one
 * fails. Where checking a point is dear, LANES of them cost as much as one. */
INLINED size_t g1_decode_many(g1 *r, const uint8_t *bytes, size_t stride, size_t count);

/* Hashes to a point other than the identity. Returns how many candidates it passed over. */
INTERNAL uint32_t hash_to_g1_vartime(g1 *r, anonattest_hash_algorithm hash, anonattest_bytes data);

#endif
