/* Signed files:  02 00 || type (2 bytes) || body || r || s. */
#ifndef ANONATTEST_CA_SIGNED_FILE_H
#define ANONATTEST_CA_SIGNED_FILE_H

#include "ca/file_sizes.h"
#include "util/bytes.h"

#define HEADER_BYTES 4

INTERNAL uint32_t header_of(anonattest_file_type type) {
  return 0x02000000U | (uint32_t)type;
}

/* A signed file never has the size of a bare one, though a group id may look like a header. */
INTERNAL bool has_signed_size(anonattest_file_type type, anonattest_bytes file) {
  return file.size >= ANONATTEST_SIGNED_FILE_OVERHEAD &&
         file_shape_fits(file_shape_of(type), file.size - ANONATTEST_SIGNED_FILE_OVERHEAD);
}

#endif
