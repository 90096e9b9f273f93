/* The two lists. The body of a container is  group id, [J], version, count, entries,  where only a
 * list of pseudonyms has J. */
#include "daa/wire.h"

size_t anonattest_daa_list_entry_size(anonattest_daa_list_kind kind) {
  if (kind == ANONATTEST_DAA_ROGUE_LIST) {
    return FP_BYTES;
  }
  return kind == ANONATTEST_DAA_PSEUDONYM_LIST ? POINT_BYTES : 0;
}

INTERNAL size_t list_base_size(anonattest_daa_list_kind kind) {
  return kind == ANONATTEST_DAA_PSEUDONYM_LIST ? POINT_BYTES : 0;
}

INTERNAL unsigned container_for(anonattest_daa_list_kind kind) {
  return kind == ANONATTEST_DAA_ROGUE_LIST ? CONTAINS_KEYS : CONTAINS_PSEUDONYMS;
}

size_t anonattest_daa_list_size(anonattest_daa_list_kind kind, uint32_t count) {
  const size_t each = anonattest_daa_list_entry_size(kind);
  const size_t fixed = ANONATTEST_DAA_CONTAINER_OVERHEAD + GROUP_ID_BYTES + list_base_size(kind) +
                       2 * sizeof(uint32_t);
  return each != 0 ? size_with_entries(fixed, count, each) : 0;
}

INTERNAL anonattest_result bare_list_read(anonattest_daa_list *list, anonattest_bytes file) {
  const bool has_keys = list->kind == ANONATTEST_DAA_ROGUE_LIST;
  TRY(file_header_check(file, has_keys ? DAA_FILE_KEYS : DAA_FILE_PSEUDONYMS));
  const size_t size = file.size - FILE_HEADER_BYTES;
  list->count = (uint32_t)(has_keys ? size / FP_BYTES : size / POINT_BYTES);
  list->entries = size > 0 ? file.data + FILE_HEADER_BYTES : file.data;
  return list->count * anonattest_daa_list_entry_size(list->kind) == size ? ANONATTEST_OK
                                                                          : ANONATTEST_FILE_SIZE;
}

INTERNAL anonattest_result list_read(anonattest_daa_list *list, anonattest_daa_list_kind kind,
                                     anonattest_bytes file, const anonattest_bytes *ca) {
  if (anonattest_daa_list_entry_size(kind) == 0) {
    return ANONATTEST_ARGUMENT;
  }
  *list = (anonattest_daa_list){kind};
  if (!is_container(file)) {
    TRY(bare_list_read(list, file));
    return ca != NULL && kind == ANONATTEST_DAA_ROGUE_LIST ? ANONATTEST_FILE_UNSIGNED
                                                           : ANONATTEST_OK;
  }
  anonattest_bytes body;
  TRY(container_open(&body, container_for(kind), file, ca));
  if (file.size < anonattest_daa_list_size(kind, 0)) {
    return ANONATTEST_FILE_SIZE;
  }
  reader in = {body.data, 1};
  list->group_id = read_bytes(&in, GROUP_ID_BYTES);
  list->base = list_base_size(kind) > 0 ? read_bytes(&in, POINT_BYTES) : NULL;
  list->version = read_u32(&in);
  list->count = read_u32(&in);
  list->entries = in.next;
  return file.size == anonattest_daa_list_size(kind, list->count) ? ANONATTEST_OK
                                                                  : ANONATTEST_LIST_COUNT;
}

/* And J, if the list has one. */
INTERNAL anonattest_result list_check_entries(const anonattest_daa_list *list) {
  reader in = {list->entries, 1};
  if (list->kind == ANONATTEST_DAA_PSEUDONYM_LIST) {
    in.sound =
        points_decode(list->base, list->base != NULL) && points_decode(list->entries, list->count);
  } else {
    for (uint32_t i = 0; i < list->count && in.sound; i++) {
      fp key;
      read_fp(&key, &in);
    }
  }
  return in.sound ? ANONATTEST_OK : ANONATTEST_LIST_ENTRY;
}

anonattest_result anonattest_daa_list_open(anonattest_daa_list *list, anonattest_daa_list_kind kind,
                                           anonattest_bytes file, const anonattest_bytes *ca,
                                           const uint8_t *group_id) {
  return list_open(list, kind, file, ca, group_id);
}

anonattest_result anonattest_daa_list_open_after(anonattest_daa_list *list,
                                                 anonattest_daa_list_kind kind,
                                                 anonattest_bytes file, const anonattest_bytes *ca,
                                                 const uint8_t *group_id,
                                                 const anonattest_daa_list *earlier) {
  return list_open_after(list, kind, file, ca, group_id, earlier);
}

anonattest_result anonattest_daa_list_open_unchecked(anonattest_daa_list *list,
                                                     anonattest_daa_list_kind kind,
                                                     anonattest_bytes file) {
  return list_read(list, kind, file, NULL);
}

anonattest_result anonattest_daa_list_check_update(const anonattest_daa_list *current,
                                                   const anonattest_daa_list *next) {
  TRY(list_check_owner(next, current->kind, current->group_id));
  if (current->group_id == NULL) { /* a bare list has no version to keep */
    return ANONATTEST_OK;
  }
  return next->group_id != NULL ? list_check_successor(current, next) : ANONATTEST_LIST_OLDER;
}

INTERNAL anonattest_result list_sign(uint8_t *file, size_t size, const anonattest_daa_list *list,
                                     const uint8_t *ca_secret, const uint8_t *entropy,
                                     bool validates) {
  const size_t each = anonattest_daa_list_entry_size(list->kind);
  const bool has_base = list_base_size(list->kind) > 0;
  if (each == 0 || list->group_id == NULL || (has_base && list->base == NULL)) {
    return ANONATTEST_ARGUMENT;
  }
  const size_t needed = anonattest_daa_list_size(list->kind, list->count);
  if (needed == 0 || size < needed) {
    return ANONATTEST_MEMORY;
  }
  TRY(validates ? conclude(list_check_entries(list)) : ANONATTEST_OK);
  uint8_t *out = write_own_header(file, container_for(list->kind));
  out = write_bytes(out, list->group_id, GROUP_ID_BYTES);
  out = has_base ? write_bytes(out, list->base, POINT_BYTES) : out;
  out = write_u32(write_u32(out, list->version), list->count);
  if (list->count > 0) {
    memcpy(out, list->entries, list->count * each);
  }
  return anonattest_ca_append_signature(file, needed - CA_SIGNATURE_BYTES, ca_secret, entropy);
}

anonattest_result anonattest_daa_list_sign(uint8_t *file, size_t size,
                                           const anonattest_daa_list *list,
                                           const uint8_t ca_secret[ANONATTEST_CA_SECRET_BYTES],
                                           const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]) {
  return list_sign(file, size, list, ca_secret, entropy, true);
}

anonattest_result
anonattest_daa_list_sign_unchecked(uint8_t *file, size_t size, const anonattest_daa_list *list,
                                   const uint8_t ca_secret[ANONATTEST_CA_SECRET_BYTES],
                                   const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]) {
  return list_sign(file, size, list, ca_secret, entropy, false);
}
