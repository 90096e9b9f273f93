/* Our container for groups and lists:  header || body || the CA's signature on both. */
#include "ca/p256.h"
#include "daa/wire.h"

_Static_assert(ANONATTEST_DAA_CONTAINER_OVERHEAD == OWN_HEADER_BYTES + CA_SIGNATURE_BYTES, "");

/* Where bare files have no header, any file with one counts. */
INTERNAL bool is_container(anonattest_bytes file) {
  uint8_t header[OWN_HEADER_BYTES];
  (void)write_own_header(header, CONTAINS_GROUP);
  return file.size >= HEADER_VERSION && bytes_equal(file.data, header, HEADER_VERSION) &&
         (FILE_HEADER_BYTES == 0 ||
          (file.size > HEADER_KIND && file.data[HEADER_KIND] <= CONTAINS_PSEUDONYMS));
}

/* For a file that is_container. Without `ca`, nothing is authenticated. */
INTERNAL anonattest_result container_open(anonattest_bytes *body, unsigned kind,
                                          anonattest_bytes file, const anonattest_bytes *ca) {
  TRY(file_header_check(file, kind));
  if (file.size < ANONATTEST_DAA_CONTAINER_OVERHEAD) {
    return ANONATTEST_FILE_SIZE;
  }
  TRY(version_check(file.data[HEADER_VERSION]));
  uint8_t header[OWN_HEADER_BYTES];
  (void)write_own_header(header, kind);
  if (!bytes_equal(file.data, header, sizeof header)) {
    return ANONATTEST_FILE_HEADER;
  }
  *body =
      (anonattest_bytes){file.data + sizeof header, file.size - ANONATTEST_DAA_CONTAINER_OVERHEAD};
  return ca != NULL ? anonattest_ca_authenticate(file, *ca) : ANONATTEST_OK;
}
