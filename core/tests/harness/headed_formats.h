/* What holds for every format of BLS12-381: its header is checked, and so is each of its points. */
#ifndef HEADED_FORMATS_H
#define HEADED_FORMATS_H

#include "harness.h"

enum { G1_BYTES = 48, G2_BYTES = 96 };
enum { AT_SCHEME = 6, AT_VERSION = 8, AT_KIND = 9, AT_CURVE = 10, AT_RESERVED = 11 };
enum { KNOWN_KINDS = 21 };

/* Gives a file to the function that reads it. */
typedef anonattest_result (*file_reader)(anonattest_bytes file);

/* `read` accepts the file, which is of this kind. */
static inline void expect_header_checked(file_reader read, anonattest_bytes file, uint8_t kind) {
  EXPECT(file.data[AT_VERSION] == 1 && file.data[AT_KIND] == kind && file.data[AT_CURVE] == 2);
  EXPECT_OK(read(file));
  for (size_t at = 0; at < AT_VERSION; at++) {
    EXPECT_RESULT(at < AT_SCHEME ? ANONATTEST_FILE_CURVE : ANONATTEST_FILE_HEADER,
                  read(flipped(file, at)));
  }
  for (uint8_t value = 0; value < 4; value++) {
    EXPECT(value == 1 || read(filled(file, AT_VERSION, 1, value)) == ANONATTEST_FORMAT_VERSION);
    EXPECT(value == 2 || read(filled(file, AT_CURVE, 1, value)) == ANONATTEST_FILE_CURVE);
  }
  for (uint8_t other = 0; other < (uint8_t)KNOWN_KINDS; other++) {
    EXPECT(other == kind || read(filled(file, AT_KIND, 1, other)) != ANONATTEST_OK);
  }
  EXPECT_RESULT(ANONATTEST_FILE_HEADER, read(filled(file, AT_KIND, 1, 0xFF)));
  EXPECT_RESULT(ANONATTEST_FILE_HEADER, read(flipped(file, AT_RESERVED)));
}

/* The same for a reader that is told the size. It accepts `shorter` of the file's prefixes. */
static inline void expect_file_checked(file_reader read, anonattest_bytes file, uint8_t kind,
                                       size_t shorter) {
  expect_header_checked(read, file, kind);
  size_t accepted = 0;
  for (size_t size = 0; size < file.size; size++) {
    accepted += read(slice(file, 0, size)) == ANONATTEST_OK;
  }
  EXPECT(accepted == shorter);
  const anonattest_bytes longer = {allocate(file.size + 1), file.size + 1};
  EXPECT(read(patched(longer, 0, file)) != ANONATTEST_OK);
}

/* The compressed point with a small x, or real part of x. */
static inline anonattest_bytes point_with_x(uint8_t x, size_t size) {
  uint8_t *bytes = memset(allocate(size), 0, size);
  bytes[0] = 0x80;
  bytes[size - 1] = x;
  return (anonattest_bytes){bytes, size};
}

/* The file has `count` points of G1 from `first`. With x = 0 a point has order 3, with x = 4 it is
 * outside G1 too, and x = 1 has none. */
static inline void expect_g1_checked(anonattest_result refusal, file_reader read,
                                     anonattest_bytes file, size_t first, size_t count) {
  for (size_t at = first; at < first + count * G1_BYTES; at += G1_BYTES) {
    EXPECT_RESULT(refusal, read(patched(file, at, point_with_x(0, G1_BYTES))));
    EXPECT_RESULT(refusal, read(patched(file, at, point_with_x(4, G1_BYTES))));
    EXPECT_RESULT(refusal, read(patched(file, at, point_with_x(1, G1_BYTES))));
    EXPECT_RESULT(refusal, read(filled(file, at, 1, file.data[at] | 0x40)));
  }
}

/* The twist has a point with x = 2, outside G2, and none with x = 1. */
static inline void expect_g2_checked(file_reader read, anonattest_bytes file, size_t at) {
  EXPECT_RESULT(ANONATTEST_GROUP_SUBGROUP, read(patched(file, at, point_with_x(2, G2_BYTES))));
  EXPECT_RESULT(ANONATTEST_GROUP_POINT, read(patched(file, at, point_with_x(1, G2_BYTES))));
}

#endif
