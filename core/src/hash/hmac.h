/* HMAC-SHA-256 of RFC 2104, for keys of 32 bytes. */
#ifndef ANONATTEST_HASH_HMAC_H
#define ANONATTEST_HASH_HMAC_H

#include "hash/sha2.h"
#include "util/secret.h"

INTERNAL void hmac_start(anonattest_sha2 *hash, const uint8_t key[SHA256_BYTES], uint8_t pad) {
  uint8_t block[64];
  for (size_t i = 0; i < sizeof block; i++) {
    block[i] = (i < SHA256_BYTES ? key[i] : 0) ^ pad;
  }
  anonattest_sha2_start(hash, ANONATTEST_SHA256);
  anonattest_sha2_absorb(hash, block, sizeof block);
  WIPE(block);
}

/* Of the inputs, end to end. `tag` is apart from `key`. */
OUTLINED void hmac(uint8_t tag[SHA256_BYTES], const uint8_t key[SHA256_BYTES],
                   const anonattest_bytes *inputs, size_t count) {
  anonattest_sha2 hash;
  hmac_start(&hash, key, 0x36);
  sha2_finish_with(tag, &hash, inputs, count);
  hmac_start(&hash, key, 0x5C);
  anonattest_sha2_absorb(&hash, tag, SHA256_BYTES);
  (void)anonattest_sha2_finish(tag, &hash);
}

#endif
