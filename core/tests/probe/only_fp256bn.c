/* The probe's operations on what FP256BN has of its own, and on the hashes of its groups. */

#define CURVE_OPERATIONS(X) X(reduce) X(g1_decode) X(g2_decode) X(sha2) X(hash_to_fp) X(hash_to_g1)

/* 64 bytes, modulo p and modulo q. */
static void run_reduce(void) {
  const uint8_t *bytes = take(64);
  uint32_t wide[2 * FQ_WORDS];
  fp r;
  fp_from_digest(&r, bytes, 64);
  give_fp(&r);
  words_from_bytes(wide, COUNT_OF(wide), bytes, 64);
  reduce_mod_q(r.word, wide);
  give_fp(&r);
}

static void run_g1_decode(void) {
  g1 point;
  give_byte(g1_decode(&point, take(G1_BYTES)));
}

static void run_g2_decode(void) {
  g2 point;
  give_byte(g2_decode(&point, take(G2_BYTES)));
}

static anonattest_hash_algorithm take_algorithm(void) {
  const uint8_t algorithm = take_byte();
  require(algorithm <= SHA2_LAST_ALGORITHM);
  return (anonattest_hash_algorithm)algorithm;
}

/* An algorithm, and the data in any number of pieces. */
static void take_hashed(anonattest_sha2 *hash) {
  anonattest_sha2_start(hash, take_algorithm());
  while (has_operands()) {
    const anonattest_bytes piece = take_sized();
    anonattest_sha2_absorb(hash, piece.data, piece.size);
  }
}

static void run_sha2(void) {
  anonattest_sha2 hash;
  uint8_t digest[SHA2_MAX_DIGEST_BYTES];
  take_hashed(&hash);
  give(digest, anonattest_sha2_finish(digest, &hash));
}

static void run_hash_to_fp(void) {
  anonattest_sha2 hash;
  fp r;
  take_hashed(&hash);
  finish_scalar(&r, &hash);
  give_fp(&r);
}

/* Gives the counter, and the point. */
static void run_hash_to_g1(void) {
  const anonattest_hash_algorithm algorithm = take_algorithm();
  g1 point;
  give_byte(hash_to_g1_vartime(&point, algorithm, take_sized()));
  give_g1(&point);
}
