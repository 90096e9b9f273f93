/* Taking operands from a request, and giving results to its answer. Each integer has the size of an
 * element of Fq, a scalar too, and a point is its x and y.
 *
 * An fqv is always PROBE_LANES elements: a back end with fewer lanes runs the operation again for
 * the rest. After the prefix "limbs:", an element of Fq is a magnitude byte and its raw limbs. */
#define PROBE_LANES 4

static struct {
  const uint8_t *next, *end;
  char *answer, *answer_end;
  size_t first_lane;
  bool has_lanes;
  bool as_limbs;
  int magnitude; /* of the last element taken */
} io;

#ifdef ANONATTEST_CHECKED
#define SET_MAGNITUDE(value) ((value).magnitude = io.magnitude)
#else
#define SET_MAGNITUDE(value) ((void)0)
#endif

static void require(bool condition) {
  if (!condition) {
    __builtin_trap();
  }
}

INTERNAL bool has_operands(void) {
  return io.next < io.end;
}

OUTLINED const uint8_t *take(size_t size) {
  require(size <= (size_t)(io.end - io.next));
  io.next += size;
  return io.next - size;
}

static uint8_t take_byte(void) {
  return *take(1);
}

/* A size in four bytes, and then that many. */
INTERNAL anonattest_bytes take_sized(void) {
  const size_t size = load_u32(take(4));
  return (anonattest_bytes){take(size), size};
}

/* A byte that says whether sized bytes follow. Returns `r` or NULL. */
INTERNAL const anonattest_bytes *take_optional(anonattest_bytes *r) {
  if (!take_byte()) {
    return NULL;
  }
  *r = take_sized();
  return r;
}

INTERNAL void take_fp(fp *r) {
  require(fp_decode(r, take(FQ_BYTES) + FQ_BYTES - FP_BYTES));
}

OUTLINED void take_fq(fq *r) {
  io.magnitude = 1;
#ifdef ANONATTEST_FIELD_SIMD128
  if (io.as_limbs) {
    io.magnitude = take_byte();
    for (size_t i = 0; i < LIMBS; i++) {
      r->limb[i] = (int32_t)load_u32(take(4));
    }
    return;
  }
#endif
  require(!io.as_limbs && fq_decode(r, take(FQ_BYTES)));
}

OUTLINED void take_fqv(fqv *r) {
  fq elements[PROBE_LANES];
  const fq *lanes[PROBE_LANES];
  for (size_t lane = 0; lane < PROBE_LANES; lane++) {
    take_fq(&elements[lane]);
    lanes[lane] = &elements[lane];
  }
  io.has_lanes = true;
#pragma push_macro("fqv_gather")
#undef fqv_gather /* the checked one insists on magnitude 1 */
  fqv_gather(r, lanes + io.first_lane);
#pragma pop_macro("fqv_gather")
  SET_MAGNITUDE(*r);
}

OUTLINED void take_fq2(fq2 *r) {
  fq real;
  fq imaginary;
  take_fq(&real);
  take_fq(&imaginary);
#pragma push_macro("fq2_join")
#undef fq2_join /* likewise */
  fq2_join(r, &real, &imaginary);
#pragma pop_macro("fq2_join")
  SET_MAGNITUDE(*r);
}

INTERNAL void take_fq6(fq6 *r) {
  for (size_t i = 0; i < 3; i++) {
    take_fq2(&r->b[i]);
  }
}

INTERNAL void take_fq12(fq12 *r) {
  take_fq6(&r->c[0]);
  take_fq6(&r->c[1]);
}

INTERNAL void take_g1(g1 *r) {
  take_fq(&r->x);
  take_fq(&r->y);
}

INTERNAL void take_g2(g2 *r) {
  take_fq2(&r->x);
  take_fq2(&r->y);
}

INTERNAL void take_g1v(g1v *r) {
  take_fqv(&r->x);
  take_fqv(&r->y);
  take_fqv(&r->z);
}

INTERNAL void take_g2_projective(g2_projective *r) {
  take_fq2(&r->x);
  take_fq2(&r->y);
  take_fq2(&r->z);
}

OUTLINED void give(const uint8_t *bytes, size_t size) {
  static const char DIGITS[] = "0123456789abcdef";
  require(2 * size <= (size_t)(io.answer_end - io.answer));
  for (size_t i = 0; i < size; i++) {
    *io.answer++ = DIGITS[bytes[i] >> 4];
    *io.answer++ = DIGITS[bytes[i] & 15];
  }
}

INTERNAL void give_byte(uint32_t value) {
  give(&(uint8_t){(uint8_t)value}, 1);
}

OUTLINED void give_words(const uint32_t *words, size_t count) {
  uint8_t bytes[4 * MAX_WORDS];
  words_to_bytes(bytes, words, count);
  give(bytes, 4 * count);
}

INTERNAL void give_fp(const fp *a) {
  uint32_t words[FQ_WORDS] = {0};
  memcpy(words, a->word, sizeof a->word);
  give_words(words, FQ_WORDS);
}

OUTLINED void give_fq(const fq *a) {
  uint32_t words[FQ_WORDS];
  fq_to_words(words, a);
  give_words(words, FQ_WORDS);
}

OUTLINED void give_fqv(const fqv *a) {
  fqv unit;
  fqv_normalize(&unit, a);
  for (size_t lane = 0; lane < LANES; lane++) {
    fq element;
    fqv_extract(&element, &unit, lane);
    give_fq(&element);
  }
}

/* A byte for each lane. */
INTERNAL void give_lane_set(lane_set set) {
  for (size_t lane = 0; lane < LANES; lane++) {
    give_byte(set >> lane & 1);
  }
}

OUTLINED void give_fq2(const fq2 *a) {
  fq2 unit;
  uint8_t bytes[FQ2_BYTES];
  fq2_normalize(&unit, a);
  fq2_encode(bytes, &unit);
  give(bytes, sizeof bytes);
}

INTERNAL void give_fq6(const fq6 *a) {
  for (size_t i = 0; i < 3; i++) {
    give_fq2(&a->b[i]);
  }
}

INTERNAL void give_fq12(const fq12 *a) {
  uint8_t bytes[GT_BYTES];
  gt_encode(bytes, a);
  give(bytes, sizeof bytes);
}

INTERNAL void give_g1(const g1 *a) {
  give_fq(&a->x);
  give_fq(&a->y);
}

INTERNAL void give_g2(const g2 *a) {
  give_fq2(&a->x);
  give_fq2(&a->y);
}

/* Projective points are given in affine form. (0 : 0 : 0), which a formula with exceptions would
 * return, must not pass for the identity. */
OUTLINED void give_g1v(const g1v *a) {
  g1 affine[LANES];
  require(fqv_zero_lanes(&a->y) == 0);
  g1v_store(affine, LANES, a);
  for (size_t lane = 0; lane < LANES; lane++) {
    give_g1(&affine[lane]);
  }
}

OUTLINED void give_g2_projective(const g2_projective *a) {
  g2 affine;
  require(!fq2_is_zero(&a->y));
  fq2_invert(&affine.y, &a->z);
  fq2_mul(&affine.x, &a->x, &affine.y);
  fq2_mul(&affine.y, &a->y, &affine.y);
  give_g2(&affine);
}
