/* Inversion by the divsteps of Bernstein and Yang ("Fast constant-time gcd computation and modular
 * inversion"), with delta starting at 1/2. Then DIVSTEPS of them suffice for the size of q. */
#include "field/field.h"

#define DIVSTEP_BATCHES ((DIVSTEPS + LIMB_BITS - 1) / LIMB_BITS)

/* With D = 2^LIMB_BITS, D (f', g') = (u f + v g, s f + t g). A row's sizes sum to at most D. */
typedef struct {
  int32_t u, v, s, t;
} transition;

/* Runs one batch of steps on the low bits of f and g. `zeta` is -(delta + 1/2), and is returned.
 * A step is: if g is odd, then g = g - f and f = the old g where delta > 0, or else g = g + f;
 * then g = g/2. */
INTERNAL uint32_t divsteps(transition *matrix, uint32_t zeta, uint32_t f, uint32_t g) {
  uint32_t u = 1;
  uint32_t v = 0;
  uint32_t s = 0;
  uint32_t t = 1;
  for (int step = 0; step < LIMB_BITS; step++) {
    const uint32_t positive = mask_of(zeta >> 31);
    const uint32_t odd = mask_of(g & 1);
    const uint32_t swap = positive & odd;
    g += ((f ^ positive) - positive) & odd;
    s += ((u ^ positive) - positive) & odd;
    t += ((v ^ positive) - positive) & odd;
    f += g & swap;
    u = (u + (s & swap)) << 1;
    v = (v + (t & swap)) << 1;
    g >>= 1;
    zeta = (zeta ^ swap) - 1;
  }
  *matrix = (transition){(int32_t)u, (int32_t)v, (int32_t)s, (int32_t)t};
  return zeta;
}

/* r = (x a + y b + m q) / D, with the signed digit m that makes the division exact. For f and g
 * it is exact already, and m = 0. Otherwise the value grows by at most q/2. */
INTERNAL void combine_rows(fq *r, int32_t x, const fq *a, int32_t y, const fq *b) {
  int64_t sum = (int64_t)x * a->limb[0] + (int64_t)y * b->limb[0];
  const int32_t m = (int32_t)((uint32_t)sum * (uint32_t)Q_DIGIT_FACTOR[0]) >> (32 - LIMB_BITS);
  sum = (sum + (int64_t)m * Q_LIMB[0][0]) >> LIMB_BITS;
  UNROLL
  for (int i = 1; i < LIMBS; i++) {
    sum += (int64_t)x * a->limb[i] + (int64_t)y * b->limb[i] + (int64_t)m * Q_LIMB[i][0];
    r->limb[i - 1] = (int32_t)(sum & LIMB_MASK);
    sum >>= LIMB_BITS;
  }
  r->limb[LIMBS - 1] = (int32_t)sum;
}

OUTLINED void apply_transition(fq *a, fq *b, const transition *matrix) {
  fq next;
  combine_rows(&next, matrix->u, a, matrix->v, b);
  combine_rows(b, matrix->s, a, matrix->t, b);
  *a = next;
}

/* Inverts lane 0 of a, which is not zero and was just reduced, into every lane of r.
 * The invariants are d a = f R^2 and e a = g R^2 (mod q). At the end f = +-1. */
INTERNAL void invert_lane(fqv *r, const fqv *a) {
  fq f;
  fq g;
  fq d = {{0}};
  fq e = FQ_RADIX_SQUARED;
  for (int i = 0; i < LIMBS; i++) {
    f.limb[i] = Q_LIMB[i][0];
  }
  fqv_extract(&g, a, 0);
  fq_make_canonical(&g);

  uint32_t zeta = UINT32_MAX;
  for (int batch = 0; batch < DIVSTEP_BATCHES; batch++) {
    transition matrix;
    zeta = divsteps(&matrix, zeta, (uint32_t)f.limb[0], (uint32_t)g.limb[0]);
    apply_transition(&f, &g, &matrix);
    apply_transition(&d, &e, &matrix);
  }

  const int32_t negative = (int32_t)mask_of((uint32_t)f.limb[LIMBS - 1] >> 31);
  for (int i = 0; i < LIMBS; i++) {
    d.limb[i] = (d.limb[i] ^ negative) - negative;
  }
  /* |d| <= (1 + DIVSTEP_BATCHES / 2) q, well inside the quotients that scaling allows. */
  fqv_splat(r, &d);
  fqv_scale(r, r, 1);
}

/* One inversion serves four lanes: 1/a = b (cd) / (abcd). A zero lane takes part as 1. */
OUTLINED void fqv_invert(fqv *r, const fqv *a) {
  const fqv zero = {0};
  const lane_set zero_lanes = fqv_zero_lanes(a);
  fqv nonzero = *a;
  fqv neighbour;
  fqv pairs;
  fqv other_pair;
  fqv inverse;
  fqv_splat(&inverse, &FQ_ONE);
  fqv_select(&nonzero, &inverse, zero_lanes);

  for (int i = 0; i < LIMBS; i++) {
    neighbour.limb[i] = SHUFFLE(nonzero.limb[i], nonzero.limb[i], 1, 0, 3, 2);
  }
  lanes_mul(&pairs, &nonzero, &neighbour);
  for (int i = 0; i < LIMBS; i++) {
    other_pair.limb[i] = SHUFFLE(pairs.limb[i], pairs.limb[i], 2, 3, 0, 1);
  }
  lanes_mul(&inverse, &pairs, &other_pair);
  invert_lane(&inverse, &inverse);
  lanes_mul(&inverse, &inverse, &other_pair);
  lanes_mul(r, &inverse, &neighbour);
  fqv_select(r, &zero, zero_lanes);
}
