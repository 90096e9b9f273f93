/* Opening Intel's lists. ca/signed_file.c has the three that are signed. */
#include "epid/wire.h"

INLINED anonattest_result list_file_open(anonattest_bytes *bare, anonattest_epid_list_kind kind,
                                         anonattest_bytes file, const anonattest_bytes *ca) {
  if (kind != ANONATTEST_EPID_VERIFIER_RL) {
    return anonattest_file_open(bare, LIST_FILE_TYPES[kind], file, ca);
  }
  *bare = file;
  return file_shape_fits(LIST_SHAPES[kind], file.size) ? ANONATTEST_OK : ANONATTEST_FILE_SIZE;
}
