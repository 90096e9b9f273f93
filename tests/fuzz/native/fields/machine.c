#include "machine.h"

#ifdef ANONATTEST_BLS12_381
#define SCHEME_NAME "" /* for hashing to the curve, which is not used */
#include "curve/bls12_381/arithmetic.c"
#else
#include "curve/fp256bn/arithmetic.c"
#endif

#define PARTS (WIDTH / LANES)

static struct {
  fq stored[REGISTERS];
  fqv vector[PARTS][REGISTERS];
  fqv_wide vector_wide[PARTS][REGISTERS];
  fq2 pair[REGISTERS];
  fq2_wide pair_wide[REGISTERS];
} file;

static void reset(void) {
  memset(&file, 0, sizeof file);
  for (size_t r = 0; r < REGISTERS; r++) {
    for (size_t part = 0; part < PARTS; part++) {
      file.vector[part][r].magnitude = file.vector_wide[part][r].magnitude = 1;
    }
    file.pair[r].magnitude = file.pair_wide[r].magnitude = 1;
  }
}

static uint32_t arbitrary_word(const uint8_t pattern[PATTERN_BYTES], size_t i) {
  return load_u32(pattern + i % (PATTERN_BYTES - 3)) * 0x9E3779B1U;
}

#ifdef ANONATTEST_FIELD_SIMD128
static void shape_element(fq *r, const uint8_t pattern[PATTERN_BYTES]) {
  const unsigned kinds = pattern[PATTERN_BYTES - 1] % 2 ? 2 : 4; /* half have only extreme limbs */
  for (size_t i = 0; i < LIMBS; i++) {
    const int32_t bound = i < LIMBS - 1 ? LIMB_BOUND : Q_LIMB[i][0] - 1;
    const int32_t limbs[] = {bound, -bound, 0, (int32_t)arbitrary_word(pattern, i) % bound};
    r->limb[i] = limbs[pattern[i] % kinds];
  }
}
#else
void word32_pattern(uint32_t words[FQ_WORDS], const uint8_t pattern[PATTERN_BYTES]) {
  for (size_t i = 0; i < FQ_WORDS; i++) {
    const uint32_t kinds[] = {
        0, 1, UINT32_MAX, Q_WORDS[i], Q_WORDS[i] - 1, arbitrary_word(pattern, i)};
    words[i] = kinds[pattern[i] % COUNT_OF(kinds)];
  }
  if (!words_less(words, Q_WORDS, FQ_WORDS)) {
    words[FQ_WORDS - 1] %= Q_WORDS[FQ_WORDS - 1];
  }
}

static void shape_element(fq *r, const uint8_t pattern[PATTERN_BYTES]) {
  word32_pattern(r->word, pattern);
}
#endif

static void shape(uint32_t value[FQ_WORDS], size_t r, const uint8_t pattern[PATTERN_BYTES]) {
  shape_element(&file.stored[r], pattern);
  fq_to_words(value, &file.stored[r]);
}

static void store(size_t r, const uint32_t value[FQ_WORDS]) {
  fq_from_words(&file.stored[r], value);
}

/* One case of a switch: makes the call if the contract allows it, and says whether it did. */
#define OPERATION(number, is_allowed, function, ...)                                               \
  case number:                                                                                     \
    seen->name = #function;                                                                        \
    return (is_allowed) && (function(__VA_ARGS__), true)

#define ARE_FACTORS(a, b) (OF(a) <= MAX_FACTOR_MAGNITUDE && OF(b) <= MAX_FACTOR_MAGNITUDE)

/* The first number of each kind of result. */
enum { TO_VECTOR_WIDE = 9, TO_PAIR = 13, TO_PAIR_WIDE = 22, OPERATIONS = 29 };

static bool run_on_vectors(observation *seen, instruction in, size_t part) {
  fqv *r = &file.vector[part][in.r];
  const fqv *a = &file.vector[part][in.a];
  const fqv *b = &file.vector[part][in.b];
  fqv_wide *wr = &file.vector_wide[part][in.r];
  const fqv_wide *wa = &file.vector_wide[part][in.a];
  const fqv_wide *wb = &file.vector_wide[part][in.b];
  const fq *gathered[LANES];
  for (size_t lane = 0; lane < LANES; lane++) {
    gathered[lane] = &file.stored[(in.k >> 2 * (part * LANES + lane)) % REGISTERS];
  }
  switch (in.operation) {
    OPERATION(0, true, fqv_splat, r, &file.stored[in.a]);
    OPERATION(1, true, fqv_gather, r, gathered);
    OPERATION(2, OF(a) + OF(b) <= MAX_MAGNITUDE, fqv_add, r, a, b);
    OPERATION(3, OF(a) + OF(b) <= MAX_MAGNITUDE, fqv_sub, r, a, b);
    OPERATION(4, true, fqv_neg, r, a);
    OPERATION(5, true, fqv_scale, r, a, 1 + in.k % MAX_SCALE);
    OPERATION(6, true, fqv_select, r, a, (in.k >> part * LANES) & ALL_LANES);
    /* It costs as much as hundreds of the others. */
    OPERATION(7, OF(a) == 1 && in.k % 32 == 1, fqv_invert, r, a);
    OPERATION(8, true, fqv_reduce, r, wa);
    OPERATION(9, ARE_FACTORS(a, b), fqv_mul_wide, wr, a, b);
    OPERATION(10, ARE_FACTORS(a, a), fqv_sqr_wide, wr, a);
    OPERATION(11, OF(wa) + OF(wb) <= MAX_WIDE_MAGNITUDE, fqv_wide_add, wr, wa, wb);
    OPERATION(12, OF(wa) + OF(wb) <= MAX_WIDE_MAGNITUDE, fqv_wide_sub, wr, wa, wb);
  default:
    abort();
  }
}

static void cross_wide(fq2_wide *r, const fq2 *a0, const fq2 *a1, const fq2 *b0, const fq2 *b1) {
  fq2_wide products[2];
  fq2_mul_wide(&products[0], a0, b0);
  fq2_mul_wide(&products[1], a1, b1);
  fq2_cross_wide(r, a0, a1, b0, b1, &products[0], &products[1]);
}

/* Instructions on pairs also use the neighbours of `r`, `a` and `b`. */
static bool run_on_pairs(observation *seen, instruction in) {
  fq2 *r = &file.pair[in.r];
  const fq2 *a = &file.pair[in.a];
  const fq2 *b = &file.pair[in.b];
  const fq2 *next_a = &file.pair[in.a ^ 1];
  const fq2 *next_b = &file.pair[in.b ^ 1];
  fq2_wide *wr = &file.pair_wide[in.r];
  fq2_wide *both = &file.pair_wide[in.r & ~1];
  const fq2_wide *wa = &file.pair_wide[in.a];
  const fq2_wide *wb = &file.pair_wide[in.b];
  const int xi = XI_REAL + 1;
  switch (in.operation) {
    OPERATION(13, true, fq2_join, r, &file.stored[in.a], &file.stored[in.b]);
    OPERATION(14, OF(a) + OF(b) <= MAX_MAGNITUDE, fq2_add, r, a, b);
    OPERATION(15, OF(a) + OF(b) <= MAX_MAGNITUDE, fq2_sub, r, a, b);
    OPERATION(16, true, fq2_neg, r, a);
    OPERATION(17, true, fq2_conj, r, a);
    OPERATION(18, xi * OF(a) <= MAX_MAGNITUDE, fq2_mul_xi, r, a);
    OPERATION(19, true, fq2_normalize, r, a);
    OPERATION(20, true, fq2_select, r, a, in.k % 2);
    OPERATION(21, true, fq2_reduce_pair, r, &file.pair[in.r ^ 1], wa, wb);
    OPERATION(22, ARE_FACTORS(a, b) && 2 * OF(a) * OF(b) <= MAX_WIDE_MAGNITUDE, fq2_mul_wide, wr, a,
              b);
    OPERATION(23, OF(wa) + OF(wb) <= MAX_WIDE_MAGNITUDE, fq2_wide_add, wr, wa, wb);
    OPERATION(24, OF(wa) + OF(wb) <= MAX_WIDE_MAGNITUDE, fq2_wide_sub, wr, wa, wb);
    OPERATION(25, OF(wa) + xi * OF(wb) <= MAX_WIDE_MAGNITUDE, fq2_wide_add_xi, wr, wa, wb);
    OPERATION(26, OF(a) * OF(b) * OF(next_a) * OF(next_b) == 1, cross_wide, wr, a, next_a, b,
              next_b);
    OPERATION(27, OF(a) * OF(b) == 1, fq2_sqr_pair, both, a, b);
    OPERATION(28, ARE_FACTORS(a, next_a), fq2_mul_fq_pair, both, &file.pair[in.a & ~1],
              &file.stored[in.b & ~1]);
  default:
    abort();
  }
}

static void observe_vector(observation *seen, instruction in, size_t part) {
  fqv value = file.vector[part][in.r];
  seen->magnitude = OF(&value);
  if (in.operation >= TO_VECTOR_WIDE) {
    seen->magnitude = OF(&file.vector_wide[part][in.r]);
    fqv_reduce(&value, &file.vector_wide[part][in.r]);
  }
  seen->zeros |= fqv_zero_lanes(&value) << part * LANES;
  fqv_normalize(&value, &value);
  for (size_t lane = 0; lane < LANES; lane++) {
    fq element;
    fqv_extract(&element, &value, lane);
    fq_to_words(seen->elements[part * LANES + lane], &element);
  }
}

static void observe_pairs(observation *seen, instruction in) {
  fq2 values[2] = {file.pair[in.r], file.pair[in.r ^ 1]};
  seen->magnitude = OF(&values[0]);
  if (in.operation >= TO_PAIR_WIDE) {
    seen->magnitude = OF(&file.pair_wide[in.r]);
    fq2_reduce_pair(&values[0], &values[1], &file.pair_wide[in.r], &file.pair_wide[in.r ^ 1]);
  }
  for (size_t i = 0; i < 2; i++) {
    fq real;
    fq imaginary;
    seen->zeros |= fq2_is_zero(&values[i]) << i;
    fq2_normalize(&values[i], &values[i]);
    fq2_split(&real, &imaginary, &values[i]);
    fq_to_words(seen->elements[2 * i], &real);
    fq_to_words(seen->elements[2 * i + 1], &imaginary);
  }
}

static void step(observation *seen, instruction in) {
  *seen = (observation){0};
  in.operation %= OPERATIONS;
  if (in.operation >= TO_PAIR && run_on_pairs(seen, in)) {
    observe_pairs(seen, in);
  }
  for (size_t part = 0; in.operation < TO_PAIR && part < PARTS; part++) {
    if (run_on_vectors(seen, in, part)) {
      observe_vector(seen, in, part);
    }
  }
}

#ifdef ANONATTEST_FIELD_SIMD128
const machine SIMD128_MACHINE = {reset, shape, store, step};
#else
const machine WORD32_MACHINE = {reset, shape, store, step};
#endif
