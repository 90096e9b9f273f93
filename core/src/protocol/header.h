/* The header of our own files:  FF FF FF FF FF FF, the scheme, the version, the kind, the curve, 0.
 * No point or scalar of FP256BN begins so, nor a group id. The unit defines SCHEME_LETTERS. */
#ifndef ANONATTEST_PROTOCOL_HEADER_H
#define ANONATTEST_PROTOCOL_HEADER_H

#include "protocol/cursor.h"

#define FORMAT_VERSION 1 /* of each format of our own */
#define OWN_HEADER_BYTES 12
enum { HEADER_SCHEME = 6, HEADER_VERSION = 8, HEADER_KIND = 9, HEADER_CURVE = 10 };

INTERNAL uint8_t *write_own_header(uint8_t *out, unsigned kind) {
  const uint8_t header[OWN_HEADER_BYTES] = {
      0xFF, 0xFF,           0xFF,           0xFF,          0xFF,
      0xFF, SCHEME_LETTERS, FORMAT_VERSION, (uint8_t)kind, ANONATTEST_PER_CURVE(1, 2)};
  return write_bytes(out, header, sizeof header);
}

/* What a curve's folder provides. Where its formats are not ours, they have no header. */
#define FILE_HEADER_BYTES ((size_t)ANONATTEST_FILE_HEADER_BYTES)
INLINED uint8_t *write_file_header(uint8_t *out, unsigned kind);
/* Takes a file of any size. Call it first: the header says more of a wrong file than its size. */
INTERNAL anonattest_result file_header_check(anonattest_bytes file, unsigned kind);

#endif
