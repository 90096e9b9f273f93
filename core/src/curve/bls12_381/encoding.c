/* The standard compressed points: x alone, with three flags in its top bits. In G2, x has its
 * imaginary part first. */
#include "curve/curve.h"

#define G1_BYTES FQ_BYTES
#define G2_BYTES FQ2_BYTES

enum { FLAG_COMPRESSED = 0x80, FLAG_IDENTITY = 0x40, FLAG_LARGER_Y = 0x20, ALL_FLAGS = 0xE0 };
#define G1_IDENTITY_FLAGS (FLAG_COMPRESSED | FLAG_IDENTITY) /* its other bytes are zero */

/* Whether a is above -a, as integers below q. */
OUTLINED choice fq_is_larger(const fq *a) {
  uint32_t words[FQ_WORDS];
  fq_to_words(words, a);
  return words_less(HALF_Q_WORDS, words, FQ_WORDS);
}

/* The imaginary part decides, unless it is zero. */
INTERNAL choice fq2_is_larger(const fq2 *a) {
  fq real;
  fq imaginary;
  fq2_split(&real, &imaginary, a);
  return fq_is_larger(&imaginary) | (fq_equal(&imaginary, &FQ_ZERO) & fq_is_larger(&real));
}

INTERNAL void set_flags(uint8_t *bytes, choice is_identity, choice is_larger) {
  bytes[0] |= (uint8_t)(FLAG_COMPRESSED | is_identity * FLAG_IDENTITY | is_larger * FLAG_LARGER_Y);
}

INTERNAL choice has_larger_y(const uint8_t *bytes) {
  return (choice)bytes[0] / FLAG_LARGER_Y & 1;
}

/* Fails unless the flags are those of a compressed point other than the identity, and x < q. */
OUTLINED choice flagged_decode(fq *x, const uint8_t *bytes) {
  uint8_t bare[FQ_BYTES];
  memcpy(bare, bytes, sizeof bare);
  bare[0] &= (uint8_t)~ALL_FLAGS;
  const choice canonical = fq_decode(x, bare);
  WIPE(bare);
  return canonical & word_is_zero((bytes[0] & G1_IDENTITY_FLAGS) ^ FLAG_COMPRESSED);
}

OUTLINED void g1_encode(uint8_t *bytes, const g1 *a) {
  fq_encode(bytes, &a->x);
  set_flags(bytes, g1_is_identity(a), fq_is_larger(&a->y));
}

/* For 1 to LANES points. Returns those that decode. */
OUTLINED lane_set g1_decode_lanes(g1 *r, const uint8_t *bytes, size_t stride, size_t count) {
  const fq *xs[LANES];
  lane_set sound = 0;
  for (size_t lane = 0; lane < LANES; lane++) {
    xs[lane] = &r[smaller(lane, count - 1)].x;
  }
  for (size_t lane = 0; lane < count; lane++) {
    sound |= flagged_decode(&r[lane].x, bytes + lane * stride) << lane;
  }
  fqv x;
  fqv y;
  fqv_gather(&x, xs);
  sound &= g1v_find_y(&y, &x);
  sound &= g1v_subgroup_lanes(&x, &y);
  for (size_t lane = 0; lane < count; lane++) {
    fqv_extract(&r[lane].y, &y, lane);
    g1_negate_if(&r[lane], fq_is_larger(&r[lane].y) ^ has_larger_y(bytes + lane * stride));
  }
  WIPE(x);
  WIPE(y);
  return sound;
}

INTERNAL choice g1_decode(g1 *r, const uint8_t *bytes) {
  return g1_decode_lanes(r, bytes, 0, 1);
}

/* Whether `count` points, end to end, all decode. They may be secret. */
OUTLINED choice g1_decode_all(g1 *r, const uint8_t *bytes, size_t count) {
  lane_set failed = 0;
  for (size_t first = 0; first < count; first += LANES) {
    const size_t lanes = smaller(count - first, LANES);
    failed |=
        g1_decode_lanes(r + first, bytes + first * G1_BYTES, G1_BYTES, lanes) ^ ((1U << lanes) - 1);
  }
  return word_is_zero(failed);
}

/* The same for any number of public points, which are not kept. */
OUTLINED bool g1_validate_vartime(const uint8_t *bytes, size_t count) {
  for (size_t first = 0; first < count; first += LANES) {
    g1 points[LANES];
    if (!g1_decode_all(points, bytes + first * G1_BYTES, smaller(count - first, LANES))) {
      return false;
    }
  }
  return true;
}

INLINED size_t g1_decode_many(g1 *r, const uint8_t *bytes, size_t stride, size_t count) {
  for (size_t first = 0; first < count; first += LANES) {
    const size_t lanes = smaller(count - first, LANES);
    const size_t sound =
        (size_t)__builtin_ctz(~g1_decode_lanes(r + first, bytes + first * stride, stride, lanes));
    if (sound < lanes) {
      return first + sound;
    }
  }
  return count;
}

/* The identity, which is (0, 0) here, is the one point with y = 0. */
OUTLINED void g2_encode(uint8_t *bytes, const g2 *a) {
  fq real;
  fq imaginary;
  fq2_split(&real, &imaginary, &a->x);
  fq_encode(bytes, &imaginary);
  fq_encode(bytes + FQ_BYTES, &real);
  set_flags(bytes, fq2_is_zero(&a->y), fq2_is_larger(&a->y));
}

/* A root of a public a = a0 + a1 u, if it has one. With n^2 = a0^2 + a1^2 and d = (a0 + n)/2, take
 * s = d^((q - 3)/4). Then (s d + s a1/2 u)^2 is a if d is a square, and otherwise -a. */
OUTLINED void fq2_sqrt_vartime(fq2 *r, const fq2 *a) {
  fq parts[2];
  fqv a0;
  fqv a1;
  fqv d;
  fqv s;
  fq2_split(&parts[0], &parts[1], a);
  fqv_splat(&a0, &parts[0]);
  fqv_splat(&a1, &parts[1]);
  fqv_sqr(&s, &a0);
  fqv_sqr(&d, &a1);
  fqv_add(&s, &s, &d);
  (void)fqv_sqrt(&d, &s);
  fqv_select(&d, &a0, fqv_zero_lanes(&a1)); /* the root that leaves d = 0 only for a = 0 */
  fqv_add(&d, &d, &a0);
  fqv_splat(&s, &FQ_HALF);
  fqv_mul(&d, &d, &s);
  fqv_mul(&a1, &a1, &s);

  fqv_quarter_power(&s, &d);
  fqv_mul(&a0, &s, &d);
  fqv_mul(&a1, &s, &a1);
  fqv_mul(&s, &s, &a0); /* 1 if d is a square */
  fqv_splat(&d, &FQ_ONE);
  const size_t turned = ~fqv_equal_lanes(&s, &d) & 1; /* then multiply by -u */
  fqv_negate_lanes(&a0, turned ? ALL_LANES : 0);
  fqv_extract(&parts[turned], &a0, 0);
  fqv_extract(&parts[1 - turned], &a1, 0);
  fq2_join(r, &parts[0], &parts[1]);
}

/* For public points. */
OUTLINED choice g2_decode(g2 *r, const uint8_t *bytes) {
  fq real;
  fq imaginary;
  fq2 square;
  const choice canonical = flagged_decode(&imaginary, bytes) & fq_decode(&real, bytes + FQ_BYTES);
  fq2_join(&r->x, &real, &imaginary);
  fq2_sqr(&square, &r->x);
  fq2_mul(&square, &square, &r->x);
  fq2_add(&square, &square, &G2_B);
  fq2_normalize(&square, &square);
  fq2_sqrt_vartime(&r->y, &square);
  if (fq2_is_larger(&r->y) != has_larger_y(bytes)) {
    fq2_neg(&r->y, &r->y);
  }
  return canonical & g2_is_on_twist(r);
}
