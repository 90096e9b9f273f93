/* Scalars into and out of a hash. */
#ifndef ANONATTEST_PROTOCOL_TRANSCRIPT_H
#define ANONATTEST_PROTOCOL_TRANSCRIPT_H

#include "field/fp.h"
#include "hash/sha2.h"

INTERNAL void absorb_integer(anonattest_sha2 *hash, const uint32_t words[FP_WORDS]) {
  uint8_t bytes[FP_BYTES];
  words_to_bytes(bytes, words, FP_WORDS);
  anonattest_sha2_absorb(hash, bytes, sizeof bytes);
}

INTERNAL void finish_scalar(fp *r, anonattest_sha2 *hash) {
  uint8_t digest[SHA2_MAX_DIGEST_BYTES];
  fp_from_digest(r, digest, anonattest_sha2_finish(digest, hash));
}

#endif
