#include "hash/sha2.h"

#include "hash/generated/sha2.h"
#include "util/bytes.h"
#include "util/memory.h"

#define COMPRESS sha256_compress
#define WORD uint32_t
#define LOAD_WORD load_u32
#define ROUND_CONSTANTS SHA256_ROUND
#define SIGMAS {{2, 13, 22}, {6, 11, 25}, {7, 18, 3}, {17, 19, 10}}
#include "hash/compress_impl.h"

#ifndef ANONATTEST_SHA256_ONLY
#define COMPRESS sha512_compress
#define WORD uint64_t
#define LOAD_WORD(bytes) ((uint64_t)load_u32(bytes) << 32 | load_u32((bytes) + 4))
#define ROUND_CONSTANTS SHA512_ROUND
#define SIGMAS {{28, 34, 39}, {14, 18, 41}, {1, 8, 7}, {19, 61, 6}}
#include "hash/compress_impl.h"
#endif

static bool is_wide(const anonattest_sha2 *hash) {
  return SHA2_LAST_ALGORITHM != ANONATTEST_SHA256 && hash->algorithm != ANONATTEST_SHA256;
}

static size_t block_size(const anonattest_sha2 *hash) {
  return is_wide(hash) ? 128 : 64;
}

static size_t block_filled(const anonattest_sha2 *hash) {
  return (size_t)hash->length & (block_size(hash) - 1);
}

static void compress(anonattest_sha2 *hash, const uint8_t *block) {
#ifndef ANONATTEST_SHA256_ONLY
  if (is_wide(hash)) {
    sha512_compress(hash->state.wide, block);
    return;
  }
#endif
  sha256_compress(hash->state.narrow, block);
}

void anonattest_sha2_start(anonattest_sha2 *hash, anonattest_hash_algorithm algorithm) {
  static const void *const STARTS[] = {
      [ANONATTEST_SHA256] = SHA256_START,
#ifndef ANONATTEST_SHA256_ONLY
      [ANONATTEST_SHA384] = SHA384_START,
      [ANONATTEST_SHA512] = SHA512_START,
      [ANONATTEST_SHA512_256] = SHA512_256_START,
#endif
  };
  memset(hash, 0, sizeof *hash);
  hash->algorithm = algorithm;
  memcpy(&hash->state, STARTS[algorithm], block_size(hash) / 2);
}

void anonattest_sha2_absorb(anonattest_sha2 *hash, const void *data, size_t size) {
  const size_t block = block_size(hash);
  for (const uint8_t *next = data; size > 0;) {
    const size_t filled = block_filled(hash);
    const size_t taken = smaller(block - filled, size);
    if (taken == block) {
      compress(hash, next);
    } else {
      memcpy(hash->block + filled, next, taken);
      if (filled + taken == block) {
        compress(hash, hash->block);
      }
    }
    hash->length += taken;
    next += taken;
    size -= taken;
  }
}

size_t anonattest_sha2_finish(uint8_t *digest, anonattest_sha2 *hash) {
  const size_t block = block_size(hash);
  const size_t least = 1 + block / 8; /* a set bit, and the length in bits */
  const size_t padding_size = least + ((0 - least - block_filled(hash)) & (block - 1));
  uint8_t padding[SHA2_MAX_BLOCK_BYTES + SHA2_MAX_BLOCK_BYTES / 8] = {0x80};
  store_u32(padding + padding_size - 8, (uint32_t)(hash->length >> 29));
  store_u32(padding + padding_size - 4, (uint32_t)(hash->length << 3));
  anonattest_sha2_absorb(hash, padding, padding_size);

  const size_t size = sha2_digest_size(hash->algorithm);
  for (size_t i = 0; i < size / 4; i++) {
    if (is_wide(hash)) {
      const uint64_t word = hash->state.wide[i / 2];
      store_u32(digest + 4 * i, (uint32_t)(i % 2 == 0 ? word >> 32 : word));
    } else {
      store_u32(digest + 4 * i, hash->state.narrow[i]);
    }
  }
  anonattest_wipe(hash, sizeof *hash);
  return size;
}
