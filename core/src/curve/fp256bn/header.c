/* Intel's and Xaptum's files have no header. */
#include "protocol/header.h"

INLINED uint8_t *write_file_header(uint8_t *out, unsigned kind) {
  (void)kind;
  return out;
}

INLINED anonattest_result file_header_check(anonattest_bytes file, unsigned kind) {
  (void)file;
  (void)kind;
  return ANONATTEST_OK;
}
