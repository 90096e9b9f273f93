/* The sizes of bare files: a fixed part, then any number of entries. */
#ifndef ANONATTEST_CA_FILE_SIZES_H
#define ANONATTEST_CA_FILE_SIZES_H

#include "anonattest/ca.h"

typedef struct {
  size_t fixed;
  size_t entry; /* a power of two, or 0 for a file without entries */
} file_shape;

static inline file_shape file_shape_of(anonattest_file_type type) {
  switch (type) {
  case ANONATTEST_FILE_GROUP:
    return (file_shape){272, 0};
  case ANONATTEST_FILE_PRIV_RL:
    return (file_shape){24, 32};
  case ANONATTEST_FILE_SIG_RL:
    return (file_shape){24, 128};
  case ANONATTEST_FILE_GROUP_RL:
    return (file_shape){8, 16};
  case ANONATTEST_FILE_CA_CERTIFICATE:
    return (file_shape){256, 0};
  default:
    return (file_shape){SIZE_MAX, 0};
  }
}

static inline bool file_shape_fits(file_shape shape, size_t size) {
  return size >= shape.fixed && ((size - shape.fixed) & (shape.entry - 1)) == 0;
}

#endif
