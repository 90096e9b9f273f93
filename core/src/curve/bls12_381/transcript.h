/* Points into a hash, as both schemes take them on this curve. */
#ifndef ANONATTEST_CURVE_BLS12_381_TRANSCRIPT_H
#define ANONATTEST_CURVE_BLS12_381_TRANSCRIPT_H

#include "protocol/transcript.h"

INTERNAL void absorb_byte(anonattest_sha2 *hash, unsigned value) {
  anonattest_sha2_absorb(hash, &(const uint8_t){(uint8_t)value}, 1);
}

INTERNAL void absorb_u32(anonattest_sha2 *hash, uint32_t value) {
  uint8_t bytes[sizeof value];
  store_u32(bytes, value);
  anonattest_sha2_absorb(hash, bytes, sizeof bytes);
}

OUTLINED void absorb_points(anonattest_sha2 *hash, const g1 *const *points, size_t count) {
  uint8_t bytes[G1_BYTES];
  for (size_t i = 0; i < count; i++) {
    g1_encode(bytes, points[i]);
    anonattest_sha2_absorb(hash, bytes, sizeof bytes);
  }
}

/* Points as two arguments: an array and its length. */
#define POINTS(...) (const g1 *const[]){__VA_ARGS__}, COUNT_OF(((const g1 *const[]){__VA_ARGS__}))

#endif
