/* DAA's hash to G1: the first x = H(counter || data) mod p that is on the curve. The counter is
 * little-endian, and the modulus is the order of the group, not that of the field. */
#include "protocol/transcript.h"

INTERNAL void hash_to_fq(fq *r, anonattest_hash_algorithm algorithm, uint32_t counter,
                         anonattest_bytes data) {
  const uint8_t bytes[] = {(uint8_t)counter, (uint8_t)(counter >> 8), (uint8_t)(counter >> 16),
                           (uint8_t)(counter >> 24)};
  anonattest_sha2 hash;
  fp x;
  anonattest_sha2_start(&hash, algorithm);
  anonattest_sha2_absorb(&hash, bytes, sizeof bytes);
  anonattest_sha2_absorb(&hash, data.data, data.size);
  finish_scalar(&x, &hash);
  fq_from_words(r, x.word); /* p < q */
}

/* The even one. */
INTERNAL void choose_y(fq *r, fqv *y, size_t lane) {
  uint32_t words[FQ_WORDS];
  fqv_extract(r, y, lane);
  fq_to_words(words, r);
  if (words[0] & 1) {
    fqv_neg(y, y);
    fqv_extract(r, y, lane);
  }
}
