/* Opening a file. It is apart from the CA, so that a link map shows what P-256 costs. */
#undef ANONATTEST_BLS12_381 /* these are Intel's files */
#include "ca/signed_file.h"
#include "ca/p256.h"

anonattest_result anonattest_file_open(anonattest_bytes *body, anonattest_file_type type,
                                       anonattest_bytes file, const anonattest_bytes *ca) {
  *body = (anonattest_bytes){NULL, 0};
  if (file_shape_fits(file_shape_of(type), file.size)) {
    if (ca != NULL) {
      return ANONATTEST_FILE_UNSIGNED;
    }
    *body = file;
    return ANONATTEST_OK;
  }
  if (!has_signed_size(type, file)) {
    return ANONATTEST_FILE_SIZE;
  }
  if (load_u32(file.data) != header_of(type)) {
    return ANONATTEST_FILE_HEADER;
  }
  const anonattest_result result =
      ca != NULL ? anonattest_ca_authenticate(file, *ca) : ANONATTEST_OK;
  if (result == ANONATTEST_OK) {
    body->data = file.data + HEADER_BYTES;
    body->size = file.size - ANONATTEST_SIGNED_FILE_OVERHEAD;
  }
  return result;
}
