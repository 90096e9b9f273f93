/* The SHA-2 functions of FIPS 180-4. A state is plain bytes: copy it to keep a common prefix. */
#ifndef ANONATTEST_HASH_SHA2_H
#define ANONATTEST_HASH_SHA2_H

#include "anonattest/common.h"
#include "config.h"

#define SHA256_BYTES 32
#define SHA2_MAX_DIGEST_BYTES 64

#ifdef ANONATTEST_SHA256_ONLY
#define SHA2_MAX_BLOCK_BYTES 64
#define SHA2_LAST_ALGORITHM ANONATTEST_SHA256
#else
#define SHA2_MAX_BLOCK_BYTES 128
#define SHA2_LAST_ALGORITHM ANONATTEST_SHA512_256
#endif

typedef struct {
  union {
    uint32_t narrow[8];
    uint64_t wide[SHA2_MAX_BLOCK_BYTES / 16];
  } state;
  uint64_t length; /* bytes absorbed */
  uint8_t block[SHA2_MAX_BLOCK_BYTES];
  anonattest_hash_algorithm algorithm;
} anonattest_sha2;

INLINED size_t sha2_digest_size(anonattest_hash_algorithm algorithm) {
  if (SHA2_LAST_ALGORITHM == ANONATTEST_SHA256 || algorithm == ANONATTEST_SHA256 ||
      algorithm == ANONATTEST_SHA512_256) {
    return SHA256_BYTES;
  }
  return algorithm == ANONATTEST_SHA384 ? 48 : 64;
}

/* `algorithm` is at most SHA2_LAST_ALGORITHM. */
void anonattest_sha2_start(anonattest_sha2 *hash, anonattest_hash_algorithm algorithm);
void anonattest_sha2_absorb(anonattest_sha2 *hash, const void *data, size_t size);

/* Wipes the state, and returns the size of the digest. */
size_t anonattest_sha2_finish(uint8_t *digest, anonattest_sha2 *hash);

/* Byte strings as two arguments: an array and its length. */
#define INPUTS(...)                                                                                \
  (const anonattest_bytes[]){__VA_ARGS__}, COUNT_OF(((const anonattest_bytes[]){__VA_ARGS__}))

/* Absorbs the inputs, end to end, and finishes. */
INTERNAL void sha2_finish_with(uint8_t *digest, anonattest_sha2 *hash,
                               const anonattest_bytes *inputs, size_t count) {
  for (size_t i = 0; i < count; i++) {
    anonattest_sha2_absorb(hash, inputs[i].data, inputs[i].size);
  }
  (void)anonattest_sha2_finish(digest, hash);
}

/* SHA-256 of the inputs, end to end. `digest` may be one of them. */
INTERNAL void sha256(uint8_t digest[SHA256_BYTES], const anonattest_bytes *inputs, size_t count) {
  anonattest_sha2 hash;
  anonattest_sha2_start(&hash, ANONATTEST_SHA256);
  sha2_finish_with(digest, &hash, inputs, count);
}

#endif
