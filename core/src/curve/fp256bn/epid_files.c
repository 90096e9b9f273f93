/* Opening Intel's lists. ca/signed_file.c has the three that are signed. */
#include "epid/wire.h"

INLINED anonattest_result list_file_open(anonattest_bytes *file, anonattest_epid_list_kind kind,
                                         const anonattest_bytes *ca) {
  if (kind != ANONATTEST_EPID_VERIFIER_RL) {
    return anonattest_file_open(file, LIST_FILE_TYPES[kind], *file, ca);
  }
  return file_shape_fits(LIST_SHAPES[kind], file->size) ? ANONATTEST_OK : ANONATTEST_FILE_SIZE;
}
