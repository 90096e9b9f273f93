/* The probe's operations on what BLS12-381 has of its own: compressed points, the cofactor of G1,
 * and RFC 9380. */

/* clang-format off */
#define CURVE_OPERATIONS(X)                                                                        \
  X(reduce) X(fq2_sqrt) X(g1_encode) X(g2_encode) X(g1_decode) X(g2_decode) X(g1_decode_many)      \
  X(map_to_curve) X(hash_to_curve) X(hash_to_g1)
/* clang-format on */

/* 64 bytes, modulo p and modulo q. */
static void run_reduce(void) {
  const uint8_t *bytes = take(UNIFORM_BYTES);
  fp scalar;
  fq element;
  fp_from_digest(&scalar, bytes, UNIFORM_BYTES);
  fq_from_uniform(&element, bytes);
  give_fp(&scalar);
  give_fq(&element);
}

/* Gives the square of the root, which may have either sign. */
static void run_fq2_sqrt(void) {
  OPERAND(fq2, a);
  fq2 root;
  fq2_sqrt_vartime(&root, &a);
  fq2_sqr(&root, &root);
  give_fq2(&root);
}

/* Decoding gives its verdict, and the point if there is one. */
#define CODEC(type, size)                                                                          \
  static void run_##type##_encode(void) {                                                          \
    OPERAND(type, point);                                                                          \
    uint8_t bytes[size];                                                                           \
    type##_encode(bytes, &point);                                                                  \
    give(bytes, sizeof bytes);                                                                     \
  }                                                                                                \
  static void run_##type##_decode(void) {                                                          \
    type point;                                                                                    \
    const choice sound = type##_decode(&point, take(size));                                        \
    give_byte(sound);                                                                              \
    if (sound) {                                                                                   \
      give_##type(&point);                                                                         \
    }                                                                                              \
  }
CODEC(g1, G1_BYTES)
CODEC(g2, G2_BYTES)

/* A count, and the points. Gives the verdicts of g1_validate_vartime and g1_decode_all. Then, of
 * g1_decode_many, how many decode, and those. */
static void run_g1_decode_many(void) {
  g1 points[2 * PROBE_LANES + 1];
  const size_t count = take_byte();
  require(count <= COUNT_OF(points));
  const uint8_t *bytes = take(count * G1_BYTES);
  give_byte(g1_validate_vartime(bytes, count));
  give_byte(g1_decode_all(points, bytes, count));
  memset(points, 0, sizeof points);
  const size_t decoded = g1_decode_many(points, bytes, G1_BYTES, count);
  give_byte((uint32_t)decoded);
  for (size_t i = 0; i < decoded; i++) {
    give_g1(&points[i]);
  }
}

/* Two elements. Gives their images with the cofactor cleared. */
static void run_map_to_curve(void) {
  fq u[HASHED_ELEMENTS];
  g1 images[HASHED_ELEMENTS];
  take_fq(&u[0]);
  take_fq(&u[1]);
  map_to_curve(images, u);
  for (size_t i = 0; i < HASHED_ELEMENTS; i++) {
    g1v image;
    g1v cleared;
    g1v_splat(&image, &images[i]);
    g1v_clear_cofactor(&cleared, &image);
    g1v_store(&images[i], 1, &cleared);
    give_g1(&images[i]);
  }
}

/* A tag, and a message. */
static void run_hash_to_curve(void) {
  const anonattest_bytes tag = take_sized();
  g1 point;
  hash_to_curve(&point, tag, take_sized());
  give_g1(&point);
}

static void run_hash_to_g1(void) {
  g1 point;
  (void)hash_to_g1_vartime(&point, ANONATTEST_SHA256, take_sized());
  give_g1(&point);
}
