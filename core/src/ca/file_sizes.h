/* The sizes of bare files: a fixed part, then any number of entries. */
#ifndef ANONATTEST_CA_FILE_SIZES_H
#define ANONATTEST_CA_FILE_SIZES_H

#include "anonattest/ca.h"
#include "config.h"

typedef struct {
  uint16_t fixed;
  uint16_t entry; /* 0 for a file without entries */
} file_shape;

/* Of Intel's files. No file fits the shape of an unknown type. */
static inline file_shape file_shape_of(anonattest_file_type type) {
  enum { FIRST = ANONATTEST_FILE_GROUP };
  static const file_shape SHAPES[] = {
      [ANONATTEST_FILE_GROUP - FIRST] = {272, 0},
      [ANONATTEST_FILE_PRIV_RL - FIRST] = {24, 32},
      [ANONATTEST_FILE_SIG_RL - FIRST] = {24, 128},
      [ANONATTEST_FILE_GROUP_RL - FIRST] = {8, 16},
      [ANONATTEST_FILE_CA_CERTIFICATE - FIRST] = {256, 0},
  };
  const size_t at = (size_t)type - FIRST;
  return at < COUNT_OF(SHAPES) ? SHAPES[at] : (file_shape){0};
}

/* For Intel's shapes, whose entries are powers of two. */
static inline bool file_shape_fits(file_shape shape, size_t size) {
  return shape.fixed != 0 && size >= shape.fixed &&
         ((size - shape.fixed) & ((size_t)shape.entry - 1)) == 0;
}

#endif
