/* The curve's two moduli, for making a second encoding of a value. */
#ifndef MODULI_H
#define MODULI_H

#include "harness.h"

#define CONSTANT(string) ((anonattest_bytes){(const uint8_t *)(string), sizeof(string) - 1})

#ifdef ANONATTEST_BLS12_381
#define ORDER                                                                                      \
  CONSTANT("\x73\xED\xA7\x53\x29\x9D\x7D\x48\x33\x39\xD8\x08\x09\xA1\xD8\x05"                      \
           "\x53\xBD\xA4\x02\xFF\xFE\x5B\xFE\xFF\xFF\xFF\xFF\x00\x00\x00\x01")
#define PRIME                                                                                      \
  CONSTANT("\x1A\x01\x11\xEA\x39\x7F\xE6\x9A\x4B\x1B\xA7\xB6\x43\x4B\xAC\xD7"                      \
           "\x64\x77\x4B\x84\xF3\x85\x12\xBF\x67\x30\xD2\xA0\xF6\xB0\xF6\x24"                      \
           "\x1E\xAB\xFF\xFE\xB1\x53\xFF\xFF\xB9\xFE\xFF\xFF\xFF\xFF\xAA\xAB")
#else
#define ORDER                                                                                      \
  CONSTANT("\xFF\xFF\xFF\xFF\xFF\xFC\xF0\xCD\x46\xE5\xF2\x5E\xEE\x71\xA4\x9E"                      \
           "\x0C\xDC\x65\xFB\x12\x99\x92\x1A\xF6\x2D\x53\x6C\xD1\x0B\x50\x0D")
#define PRIME                                                                                      \
  CONSTANT("\xFF\xFF\xFF\xFF\xFF\xFC\xF0\xCD\x46\xE5\xF2\x5E\xEE\x71\xA4\x9F"                      \
           "\x0C\xDC\x65\xFB\x12\x98\x0A\x82\xD3\x29\x2D\xDB\xAE\xD3\x30\x13")
#endif

/* A copy with `term` added to the integer at `offset`, or subtracted from it if `sign` is -1. */
static inline anonattest_bytes shifted(anonattest_bytes bytes, size_t offset, int sign,
                                       anonattest_bytes term) {
  uint8_t *copy = copy_of(bytes.data, bytes.size);
  int carry = 0;
  for (size_t i = term.size; i-- > 0;) {
    const int sum = copy[offset + i] + sign * term.data[i] + carry;
    copy[offset + i] = (uint8_t)sum;
    carry = (sum - copy[offset + i]) / 256;
  }
  EXPECT(carry == 0);
  return (anonattest_bytes){copy, bytes.size};
}

#endif
