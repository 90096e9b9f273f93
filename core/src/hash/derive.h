/* Where every random value comes from: SHA-256 of a purpose, fresh entropy, the key and the inputs.
 * So a weak generator cannot make two different statements share a nonce, and a good one hides what
 * repeated inputs would show. A presignature is the exception, as its message is not known yet. */
#ifndef ANONATTEST_HASH_DERIVE_H
#define ANONATTEST_HASH_DERIVE_H

#include "hash/sha2.h"
#include "util/bytes.h"
#include "util/memory.h"
#include "util/secret.h"

/* No two uses share a number. */
typedef enum {
  PURPOSE_CA_SECRET = 1,
  PURPOSE_CA_NONCE,
  PURPOSE_GROUP_FINGERPRINT,
  PURPOSE_ISSUER_KEY,
  PURPOSE_CREDENTIAL,
  PURPOSE_BULK_KEY,
  PURPOSE_COMPRESSED_KEY,
  PURPOSE_JOIN_SECRET,
  PURPOSE_JOIN_REQUEST,
  PURPOSE_MEMBER_DIGEST,
  PURPOSE_MEMBER,
  PURPOSE_SIGNATURE,
  PURPOSE_PRESIGNATURE,
  PURPOSE_PRESIGNATURE_BINDING,
  PURPOSE_PROOFS,
  PURPOSE_PROOF,
  PURPOSE_DAA_SECRET,
  PURPOSE_DAA_ISSUER_KEY,
  PURPOSE_DAA_CHALLENGE,
  PURPOSE_DAA_CREDENTIAL,
  PURPOSE_DAA_BULK_KEY,
  PURPOSE_DAA_REQUEST,
  PURPOSE_DAA_BLINDING,
  PURPOSE_DAA_PROOF,
  PURPOSE_DAA_WEIGHTS
} purpose;

#define SEED_BYTES SHA256_BYTES

/* Each input is followed by its size, so that no two lists hash alike. `seed` may be an input. */
INTERNAL void derive(uint8_t seed[SEED_BYTES], purpose use, const anonattest_bytes *inputs,
                     size_t count) {
  anonattest_sha2 hash;
  uint8_t number[8] = {(uint8_t)use};
  anonattest_sha2_start(&hash, ANONATTEST_SHA256);
  anonattest_sha2_absorb(&hash, number, 1);
  for (size_t i = 0; i < count; i++) {
    store_u32(number, (uint32_t)((uint64_t)inputs[i].size >> 32));
    store_u32(number + 4, (uint32_t)inputs[i].size);
    anonattest_sha2_absorb(&hash, inputs[i].data, inputs[i].size);
    anonattest_sha2_absorb(&hash, number, sizeof number);
  }
  (void)anonattest_sha2_finish(seed, &hash);
}

/* As many random blocks as an operation needs. Secret: wipe it. */
typedef struct {
  uint8_t seed[SEED_BYTES];
  uint32_t counter;
} random_stream;

OUTLINED void stream_start(random_stream *stream, purpose use, const anonattest_bytes *inputs,
                           size_t count) {
  derive(stream->seed, use, inputs, count);
  stream->counter = 0;
}

/* SHA-256(0 || seed || counter). No purpose is 0. */
INTERNAL void stream_next(uint8_t block[SHA256_BYTES], random_stream *stream) {
  anonattest_sha2 hash;
  uint8_t number[4] = {0};
  anonattest_sha2_start(&hash, ANONATTEST_SHA256);
  anonattest_sha2_absorb(&hash, number, 1);
  anonattest_sha2_absorb(&hash, stream->seed, sizeof stream->seed);
  store_u32(number, stream->counter++);
  anonattest_sha2_absorb(&hash, number, sizeof number);
  (void)anonattest_sha2_finish(block, &hash);
}

/* For results that nothing but the entropy sets apart: refuses what a dead generator gives. */
INTERNAL bool entropy_is_alive(const uint8_t *entropy) {
  /* Public: a working generator fails once in 2^248. */
  return entropy != NULL &&
         !declassify(bytes_equal(entropy, entropy + 1, ANONATTEST_ENTROPY_BYTES - 1));
}

#endif
