/* What every file of the application uses. Byte order, wiping, constant-time comparison and SHA-256
 * are the core's own. */
#ifndef FIRMWARE_COMMON_H
#define FIRMWARE_COMMON_H

#include "board.h"
#include "hash/derive.h"
#include "protocol.h"

/* An anonattest_result, or one of the DEVICE_ codes. */
typedef uint16_t device_result;

/* Returns from the calling function unless the result is ANONATTEST_OK. */
#define TRY(call)                                                                                  \
  do {                                                                                             \
    const device_result tried = (call);                                                            \
    if (tried != ANONATTEST_OK) {                                                                  \
      return tried;                                                                                \
    }                                                                                              \
  } while (0)

#define FILES_HAVE_HEADERS (ANONATTEST_FILE_HEADER_BYTES > 0)

#define BYTES_OF(object) ((anonattest_bytes){(const uint8_t *)&(object), sizeof(object)})

static inline uint16_t load_u16(const uint8_t bytes[2]) {
  return (uint16_t)(bytes[0] << 8 | bytes[1]);
}

static inline void store_u16(uint8_t bytes[2], uint16_t value) {
  bytes[0] = (uint8_t)(value >> 8);
  bytes[1] = (uint8_t)value;
}

/* Only the sizes and the answer are public. */
INTERNAL bool same_bytes(anonattest_bytes a, anonattest_bytes b) {
  return a.size == b.size && declassify(bytes_equal(a.data, b.data, a.size));
}

/* SHA-256 of the pieces, end to end. `digest` may be one of them. */
INTERNAL void digest_of(uint8_t digest[SHA256_BYTES], const anonattest_bytes *pieces,
                        size_t count) {
  anonattest_sha2 hash;
  anonattest_sha2_start(&hash, ANONATTEST_SHA256);
  for (size_t i = 0; i < count; i++) {
    anonattest_sha2_absorb(&hash, pieces[i].data, pieces[i].size);
  }
  (void)anonattest_sha2_finish(digest, &hash);
}

INTERNAL bool has_digest(anonattest_bytes bytes, const uint8_t expected[SHA256_BYTES]) {
  uint8_t digest[SHA256_BYTES];
  digest_of(digest, &bytes, 1);
  return declassify(bytes_equal(digest, expected, SHA256_BYTES));
}

#endif
