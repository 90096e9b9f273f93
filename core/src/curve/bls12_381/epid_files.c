/* Groups and lists that the CA signs:  bare file || mark || the signature on both. */
#include "ca/p256.h"
#include "epid/wire.h"

/* Without it, a bare list with more entries than its count could pass for a signed one. */
static const uint8_t SIGNED_MARK[] = {'S', 'I', 'G', 'N'};
_Static_assert(ANONATTEST_SIGNED_FILE_OVERHEAD == sizeof SIGNED_MARK + CA_SIGNATURE_BYTES, "");

/* How long the bare file is with which `file` begins. A list says so by its count. */
INTERNAL anonattest_result bare_size(size_t *size, unsigned kind, anonattest_bytes file) {
  TRY(file_header_check(file, kind));
  *size = ANONATTEST_EPID_GROUP_BYTES;
  if (kind != EPID_FILE_GROUP) {
    const anonattest_epid_list_kind list_kind = (anonattest_epid_list_kind)(kind - EPID_FILE_LIST);
    const size_t fixed = LIST_SHAPES[list_kind].fixed;
    if (file.size < fixed) {
      return ANONATTEST_FILE_SIZE;
    }
    *size = anonattest_epid_list_size(list_kind, load_u32(file.data + fixed - sizeof(uint32_t)));
  }
  return ANONATTEST_OK;
}

/* The kind in the header, or 0, which no file has, for a type that is not of this curve. */
INTERNAL unsigned kind_of_type(anonattest_file_type type) {
  for (unsigned i = 0; i < COUNT_OF(LIST_FILE_TYPES); i++) {
    if (type == LIST_FILE_TYPES[i]) {
      return EPID_FILE_LIST + i;
    }
  }
  return type == ANONATTEST_FILE_GROUP ? EPID_FILE_GROUP : 0;
}

anonattest_result anonattest_file_open(anonattest_bytes *body, anonattest_file_type type,
                                       anonattest_bytes file, const anonattest_bytes *ca) {
  const unsigned kind = kind_of_type(type);
  size_t size;
  *body = (anonattest_bytes){NULL, 0};
  TRY(kind != 0 ? bare_size(&size, kind, file) : ANONATTEST_ARGUMENT);
  if (size == 0 || size > file.size ||
      (size != file.size && file.size - size != ANONATTEST_SIGNED_FILE_OVERHEAD)) {
    return kind == EPID_FILE_GROUP ? ANONATTEST_FILE_SIZE : ANONATTEST_LIST_COUNT;
  }
  if (size != file.size && !bytes_equal(file.data + size, SIGNED_MARK, sizeof SIGNED_MARK)) {
    return ANONATTEST_FILE_HEADER;
  }
  if (ca != NULL) {
    TRY(file.size == size ? ANONATTEST_FILE_UNSIGNED : anonattest_ca_authenticate(file, *ca));
  }
  *body = (anonattest_bytes){file.data, size};
  return ANONATTEST_OK;
}

anonattest_result anonattest_ca_sign(uint8_t *file, anonattest_file_type type,
                                     anonattest_bytes body,
                                     const uint8_t secret[ANONATTEST_CA_SECRET_BYTES],
                                     const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]) {
  anonattest_bytes bare;
  TRY(anonattest_file_open(&bare, type, body, NULL));
  if (bare.size != body.size) {
    return ANONATTEST_FILE_SIZE;
  }
  memcpy(write_bytes(file, body.data, body.size), SIGNED_MARK, sizeof SIGNED_MARK);
  return anonattest_ca_append_signature(file, body.size + sizeof SIGNED_MARK, secret, entropy);
}

INLINED anonattest_result list_file_open(anonattest_bytes *file, anonattest_epid_list_kind kind,
                                         const anonattest_bytes *ca) {
  if (kind != ANONATTEST_EPID_VERIFIER_RL) {
    return anonattest_file_open(file, LIST_FILE_TYPES[kind], *file, ca);
  }
  size_t size;
  return bare_size(&size, EPID_FILE_LIST + kind, *file);
}
