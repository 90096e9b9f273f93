#include "daa_files.h"

#include "anonattest/daa/group.h"

enum {
  CONTAINS_GROUP = 1,
  CONTAINS_MEMBER_KEY = 4,
  CONTAINS_GROUP_KEY = 6,
  CONTAINS_BARE_KEY = 19
};

#define HEADER_BYTES 12
#define BARE_KEY_BYTES (ANONATTEST_FILE_HEADER_BYTES + ANONATTEST_DAA_SCALAR_BYTES)
#define CURVE_NUMBER ANONATTEST_PER_CURVE(1, 2)

typedef struct {
  uint8_t header[HEADER_BYTES];
  uint8_t group_id[ANONATTEST_DAA_GROUP_ID_BYTES];
  uint8_t key[ANONATTEST_DAA_SCALAR_BYTES];
  uint8_t credential[ANONATTEST_DAA_ISSUED_BYTES];
} member_key_file;

/* Version 1 of the container, on this image's curve. */
static bool is_container_of(uint8_t kind, anonattest_bytes file) {
  const uint8_t header[HEADER_BYTES] = {0xFF, 0xFF, 0xFF, 0xFF, 0xFF,        0xFF,
                                        'D',  'A',  1,    kind, CURVE_NUMBER};
  return file.size >= sizeof header && declassify(bytes_equal(file.data, header, sizeof header));
}

/* For the files that have no header on FP256BN. */
INLINED device_result bare_header_check(uint8_t kind, anonattest_bytes file) {
  return !FILES_HAVE_HEADERS || is_container_of(kind, file) ? ANONATTEST_OK
                                                            : ANONATTEST_FILE_HEADER;
}

device_result daa_group_key_in(const uint8_t **group_key, anonattest_bytes file) {
  const bool contained = is_container_of(CONTAINS_GROUP, file);
  const size_t overhead = contained ? ANONATTEST_DAA_CONTAINER_OVERHEAD : 0;
  if (file.size != overhead + ANONATTEST_DAA_GROUP_KEY_BYTES &&
      file.size != overhead + ANONATTEST_DAA_ISSUER_PUBLIC_BYTES) {
    return ANONATTEST_FILE_SIZE;
  }
  *group_key = file.data + (contained ? HEADER_BYTES : 0);
  /* A credential or a signature may have the same size. */
  return bare_header_check(CONTAINS_GROUP_KEY, (anonattest_bytes){*group_key, HEADER_BYTES});
}

device_result daa_factory_key_in(daa_factory_key *parts, const fields *given) {
  const anonattest_bytes file = given->values[FIELD_KEY];
  const anonattest_bytes *credential = field(given, FIELD_CREDENTIAL);
  if (file.size != (credential != NULL ? BARE_KEY_BYTES : sizeof(member_key_file))) {
    return ANONATTEST_KEY_SIZE;
  }
  if (credential != NULL) {
    *parts = (daa_factory_key){file.data + ANONATTEST_FILE_HEADER_BYTES, *credential};
    return bare_header_check(CONTAINS_BARE_KEY, file);
  }
  if (!is_container_of(CONTAINS_MEMBER_KEY, file)) {
    return ANONATTEST_FILE_HEADER;
  }
  const member_key_file *whole = (const member_key_file *)file.data;
  *parts = (daa_factory_key){whole->key, BYTES_OF(whole->credential)};

  const uint8_t *group_key = NULL;
  TRY(daa_group_key_in(&group_key, given->values[FIELD_GROUP]));
  return has_digest((anonattest_bytes){group_key, ANONATTEST_DAA_GROUP_KEY_BYTES}, whole->group_id)
             ? ANONATTEST_OK
             : ANONATTEST_KEY_OTHER_GROUP;
}
