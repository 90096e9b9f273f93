/* Every file of this curve begins with our header. */
#include "protocol/header.h"

_Static_assert(FILE_HEADER_BYTES == OWN_HEADER_BYTES, "see anonattest/curve.h");

INLINED uint8_t *write_file_header(uint8_t *out, unsigned kind) {
  return write_own_header(out, kind);
}

OUTLINED anonattest_result file_header_check(anonattest_bytes file, unsigned kind) {
  uint8_t found[OWN_HEADER_BYTES];
  uint8_t wanted[OWN_HEADER_BYTES];
  (void)write_own_header(wanted, kind);
  if (file.size < sizeof found) { /* as an empty GroupRL of FP256BN is */
    const bool is_cut_short = bytes_equal(file.data, wanted, smaller(file.size, HEADER_SCHEME));
    return is_cut_short ? ANONATTEST_FILE_SIZE : ANONATTEST_FILE_CURVE;
  }
  memcpy(found, file.data, sizeof found);
  /* Public: the header, also that of a key. */
  declassify_memory(found, sizeof found);
  if (!bytes_equal(found, wanted, HEADER_SCHEME) || found[HEADER_CURVE] != wanted[HEADER_CURVE]) {
    return ANONATTEST_FILE_CURVE;
  }
  if (found[HEADER_VERSION] != FORMAT_VERSION) {
    return ANONATTEST_FORMAT_VERSION;
  }
  return bytes_equal(found, wanted, sizeof found) ? ANONATTEST_OK : ANONATTEST_FILE_HEADER;
}
