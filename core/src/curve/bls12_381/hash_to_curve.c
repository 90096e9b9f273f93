/* RFC 9380's suite BLS12381G1_XMD:SHA-256_SSWU_RO_: two elements of Fq from the message, a point of
 * an isogenous curve from each, and the sum of their images with its cofactor cleared. */
#include "curve/curve.h"

#define HASHED_ELEMENTS 2
#define UNIFORM_BYTES 64 /* for each */

/* expand_message_xmd, of section 5.3.1. The tag is below 256 bytes. */
OUTLINED void expand_message(uint8_t uniform[HASHED_ELEMENTS * UNIFORM_BYTES], anonattest_bytes tag,
                             anonattest_bytes message) {
  static const uint8_t ZERO_BLOCK[64] = {0};
  static const uint8_t SIZE_AND_ZERO[] = {0, HASHED_ELEMENTS * UNIFORM_BYTES, 0};
  const uint8_t tag_size = (uint8_t)tag.size;
  uint8_t first[SHA256_BYTES];
  sha256(first, INPUTS({ZERO_BLOCK, sizeof ZERO_BLOCK}, message,
                       {SIZE_AND_ZERO, sizeof SIZE_AND_ZERO}, tag, {&tag_size, 1}));
  const uint8_t blocks = HASHED_ELEMENTS * UNIFORM_BYTES / SHA256_BYTES;
  const uint8_t *previous = ZERO_BLOCK;
  for (uint8_t number = 1; number <= blocks; number++) {
    for (size_t i = 0; i < SHA256_BYTES; i++) {
      uniform[i] = first[i] ^ previous[i];
    }
    sha256(uniform, INPUTS({uniform, SHA256_BYTES}, {&number, 1}, tag, {&tag_size, 1}));
    previous = uniform;
    uniform += SHA256_BYTES;
  }
}

/* The big-endian integer, modulo q. Each half of it is below q. */
OUTLINED void fq_from_uniform(fq *r, const uint8_t bytes[UNIFORM_BYTES]) {
  fqv half[2];
  fqv radix;
  for (size_t i = 0; i < 2; i++) {
    uint32_t words[FQ_WORDS];
    words_from_bytes(words, FQ_WORDS, bytes + i * UNIFORM_BYTES / 2, UNIFORM_BYTES / 2);
    fq_from_words(r, words);
    fqv_splat(&half[i], r);
  }
  fqv_splat(&radix, &FQ_TWO_TO_256);
  fqv_mul(&half[0], &half[0], &radix);
  fqv_add(&half[0], &half[0], &half[1]);
  fqv_normalize(&half[0], &half[0]);
  fqv_extract(r, &half[0], 0);
}

INTERNAL lane_set fqv_odd_lanes(const fqv *a) {
  lane_set odd = 0;
  for (size_t lane = 0; lane < LANES; lane++) {
    fq element;
    uint32_t words[FQ_WORDS];
    fqv_extract(&element, a, lane);
    fq_to_words(words, &element);
    odd |= (words[0] & 1) << lane;
  }
  return odd;
}

/* r = a k */
OUTLINED void fqv_mul_constant(fqv *r, const fqv *a, const fq *k) {
  fqv factor;
  fqv_splat(&factor, k);
  fqv_mul(r, a, &factor);
}

/* r = r + k.  |r| grows by 1. */
OUTLINED void fqv_add_constant(fqv *r, const fq *k) {
  fqv addend;
  fqv_splat(&addend, k);
  fqv_add(r, r, &addend);
}

/* The simplified map of Shallue, van de Woestijne and Ulas onto y^2 = g(x) = x^3 + A x + B, of
 * section 6.6.2. With w = Z u^2 and x = -B/A (1 + 1/(w^2 + w)), g(w x) = w^3 g(x). So one of the
 * two is a square, as Z is not. */
OUTLINED void map_to_isogenous_curve(fqv *x, fqv *y, const fqv *u) {
  fqv w;
  fqv other;
  fqv_sqr(&w, u);
  fqv_mul_constant(&w, &w, &SSWU_Z);
  other = w;
  fqv_add_constant(&other, &FQ_ONE);
  fqv_mul(&other, &other, &w);
  const lane_set exceptional = fqv_zero_lanes(&other);
  fqv_invert(x, &other);
  fqv_add_constant(x, &FQ_ONE);
  fqv_mul_constant(x, x, &SSWU_MINUS_B_OVER_A);
  fqv_splat(&other, &SSWU_B_OVER_Z_A);
  fqv_select(x, &other, exceptional);

  fqv_sqr(&other, x);
  fqv_add_constant(&other, &SSWU_A);
  fqv_mul(&other, &other, x);
  fqv_add_constant(&other, &SSWU_B);
  const lane_set no_root = ~fqv_sqrt(y, &other); /* there y^2 = -g(x) */
  fqv_mul(&other, &w, x);
  fqv_select(x, &other, no_root);
  fqv_mul(&other, &w, u);
  fqv_mul(&other, &other, y);
  fqv_mul_constant(&other, &other, &SSWU_ROOT_OF_MINUS_Z);
  fqv_select(y, &other, no_root);
  fqv_negate_lanes(y, fqv_odd_lanes(y) ^ fqv_odd_lanes(u));
}

/* A polynomial and its derivative at x, by Horner's rule. Both have magnitude 2. */
OUTLINED void evaluate_polynomial(fqv *value, fqv *slope, const fq *coefficients, size_t count,
                                  const fqv *x) {
  fqv_splat(value, &coefficients[count - 1]);
  fqv_splat(slope, &FQ_ZERO);
  for (size_t i = count - 1; i-- > 0;) {
    fqv_normalize(value, value);
    fqv_mul(slope, slope, x);
    fqv_add(slope, slope, value);
    fqv_mul(value, value, x);
    fqv_add_constant(value, &coefficients[i]);
  }
}

/* The isogeny of degree 11 of appendix E.2, in Velu's form, which has a third of the constants:
 * X = N(x) / h(x)^2, and Y = s y X'(x) = s y (N' h - 2 N h') / h^3. A root of h gives the identity.
 */
OUTLINED void apply_isogeny(g1v *r, const fqv *x, const fqv *y) {
  fqv n;
  fqv n_slope;
  fqv h;
  fqv h_slope;
  evaluate_polynomial(&n, &n_slope, ISOGENY_NUMERATOR, COUNT_OF(ISOGENY_NUMERATOR), x);
  evaluate_polynomial(&h, &h_slope, ISOGENY_KERNEL, COUNT_OF(ISOGENY_KERNEL), x);
  fqv_mul(&r->x, &n, &h);
  fqv_sqr(&r->z, &h);
  fqv_mul(&r->z, &r->z, &h);
  fqv_scale(&h_slope, &h_slope, 2);
  fqv_neg(&h_slope, &h_slope);
  g1v_dot(&r->y, &n_slope, &h, &n, &h_slope);
  fqv_mul(&r->y, &r->y, y);
  fqv_mul_constant(&r->y, &r->y, &ISOGENY_SCALE);
}

/* Points of the curve, one for each element. */
OUTLINED void map_to_curve(g1 r[HASHED_ELEMENTS], const fq u[HASHED_ELEMENTS]) {
  for (size_t first = 0; first < HASHED_ELEMENTS; first += LANES) {
    const fq *elements[LANES];
    for (size_t lane = 0; lane < LANES; lane++) {
      elements[lane] = &u[(first + lane) % HASHED_ELEMENTS];
    }
    fqv gathered;
    fqv x;
    fqv y;
    g1v image;
    fqv_gather(&gathered, elements);
    map_to_isogenous_curve(&x, &y, &gathered);
    apply_isogeny(&image, &x, &y);
    g1v_store(r + first, smaller(HASHED_ELEMENTS, LANES), &image);
  }
}

/* The result is the identity for one message in p, which nobody can find. */
OUTLINED void hash_to_curve(g1 *r, anonattest_bytes tag, anonattest_bytes message) {
  uint8_t uniform[HASHED_ELEMENTS * UNIFORM_BYTES];
  fq u[HASHED_ELEMENTS];
  g1 mapped[HASHED_ELEMENTS];
  expand_message(uniform, tag, message);
  for (size_t i = 0; i < HASHED_ELEMENTS; i++) {
    fq_from_uniform(&u[i], uniform + i * UNIFORM_BYTES);
  }
  map_to_curve(mapped, u);
  g1v sum;
  g1v other;
  g1v_splat(&sum, &mapped[0]);
  g1v_splat(&other, &mapped[1]);
  g1v_add(&sum, &sum, &other);
  g1v_clear_cofactor(&other, &sum);
  g1v_store(r, 1, &other);
}

/* The unit names its scheme in SCHEME_NAME, which sets the two schemes' points apart. */
INTERNAL uint32_t hash_to_g1_vartime(g1 *r, anonattest_hash_algorithm hash, anonattest_bytes data) {
  static const char TAG[] =
      "ANONATTEST-" SCHEME_NAME "-V01-CS01-with-BLS12381G1_XMD:SHA-256_SSWU_RO_";
  (void)hash;
  hash_to_curve(r, (anonattest_bytes){(const uint8_t *)TAG, sizeof TAG - 1}, data);
  return 0;
}
