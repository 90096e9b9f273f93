/* Our container for groups and lists:  header || body || the CA's signature on both.
 *
 *   header  FF FF FF FF FF FF "DA", the version, the kind, the curve, 0
 *
 * No bare file can begin so: a point begins with 4, and a key is below p. Nor can an EPID file. */
#include "ca/p256.h"
#include "daa/wire.h"

typedef enum { CONTAINS_GROUP = 1, CONTAINS_KEYS, CONTAINS_PSEUDONYMS } container_kind;

#define MAGIC_BYTES 8
#define CONTAINER_HEADER_BYTES (ANONATTEST_DAA_CONTAINER_OVERHEAD - CA_SIGNATURE_BYTES)
#define CURVE_BN_P256 1

INTERNAL uint8_t *write_container_header(uint8_t *out, container_kind kind) {
  const uint8_t header[CONTAINER_HEADER_BYTES] = {
      0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 'D', 'A', FORMAT_VERSION, (uint8_t)kind, CURVE_BN_P256};
  return write_bytes(out, header, sizeof header);
}

INTERNAL bool is_container(anonattest_bytes file) {
  uint8_t header[CONTAINER_HEADER_BYTES];
  (void)write_container_header(header, CONTAINS_GROUP);
  return file.size >= MAGIC_BYTES && bytes_equal(file.data, header, MAGIC_BYTES);
}

/* For a file that is_container. Without `ca`, nothing is authenticated. */
INTERNAL anonattest_result container_open(anonattest_bytes *body, container_kind kind,
                                          anonattest_bytes file, const anonattest_bytes *ca) {
  if (file.size < ANONATTEST_DAA_CONTAINER_OVERHEAD) {
    return ANONATTEST_FILE_SIZE;
  }
  TRY(version_check(file.data[MAGIC_BYTES]));
  uint8_t header[CONTAINER_HEADER_BYTES];
  (void)write_container_header(header, kind);
  if (!bytes_equal(file.data, header, sizeof header)) {
    return ANONATTEST_FILE_HEADER;
  }
  *body =
      (anonattest_bytes){file.data + sizeof header, file.size - ANONATTEST_DAA_CONTAINER_OVERHEAD};
  return ca != NULL ? anonattest_ca_authenticate(file, *ca) : ANONATTEST_OK;
}
