/* EPID's hash to G1: the first x = H(counter || data) mod q that is on the curve. */
#include "curve/curve.h"

INTERNAL void hash_to_fq(fq *r, anonattest_hash_algorithm algorithm, uint32_t counter,
                         anonattest_bytes data) {
  uint8_t bytes[SHA2_MAX_DIGEST_BYTES];
  uint32_t wide[2 * FQ_WORDS];
  uint32_t words[FQ_WORDS];
  anonattest_sha2 hash;
  store_u32(bytes, counter);
  anonattest_sha2_start(&hash, algorithm);
  anonattest_sha2_absorb(&hash, bytes, sizeof counter);
  anonattest_sha2_absorb(&hash, data.data, data.size);
  words_from_bytes(wide, COUNT_OF(wide), bytes, anonattest_sha2_finish(bytes, &hash));
  reduce_mod_q(words, wide);
  fq_from_words(r, words);
}

/* Intel takes the y that is even in its own Montgomery form, y 2^256 mod q. */
INTERNAL void choose_y(fq *r, fqv *y, size_t lane) {
  fqv scaled;
  uint32_t words[FQ_WORDS];
  fqv_splat(&scaled, &FQ_TWO_TO_256);
  fqv_mul(&scaled, &scaled, y);
  fqv_extract(r, &scaled, lane);
  fq_to_words(words, r);
  if (words[0] & 1) {
    fqv_neg(y, y);
  }
  fqv_extract(r, y, lane);
}
