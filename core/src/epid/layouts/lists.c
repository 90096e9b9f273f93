/* Revocation lists, after the header that the curve may give them:  [gid] [B] version count
 * entries. A GroupRL has no gid, and only a VerifierRL has B. */
#include "ca/file_sizes.h"
#include "epid/wire.h"

/* The three lists that the CA signs. */
static const anonattest_file_type LIST_FILE_TYPES[] = {
    [ANONATTEST_EPID_PRIV_RL] = ANONATTEST_FILE_PRIV_RL,
    [ANONATTEST_EPID_SIG_RL] = ANONATTEST_FILE_SIG_RL,
    [ANONATTEST_EPID_GROUP_RL] = ANONATTEST_FILE_GROUP_RL,
};

INTERNAL bool is_list_kind(anonattest_epid_list_kind kind) {
  return (unsigned)kind <= ANONATTEST_EPID_VERIFIER_RL;
}

#define LIST_HEAD_BYTES (FILE_HEADER_BYTES + 2 * sizeof(uint32_t))
static const file_shape LIST_SHAPES[] = {
    [ANONATTEST_EPID_PRIV_RL] = {LIST_HEAD_BYTES + GID_BYTES, FP_BYTES},
    [ANONATTEST_EPID_SIG_RL] = {LIST_HEAD_BYTES + GID_BYTES, 2 * G1_BYTES},
    [ANONATTEST_EPID_GROUP_RL] = {LIST_HEAD_BYTES, GID_BYTES},
    [ANONATTEST_EPID_VERIFIER_RL] = {LIST_HEAD_BYTES + GID_BYTES + G1_BYTES, G1_BYTES},
};

size_t anonattest_epid_list_entry_size(anonattest_epid_list_kind kind) {
  return is_list_kind(kind) ? LIST_SHAPES[kind].entry : 0;
}

INTERNAL const uint8_t *list_entry(const anonattest_epid_list *list, size_t index) {
  return list->entries + index * LIST_SHAPES[list->kind].entry;
}

size_t anonattest_epid_list_size(anonattest_epid_list_kind kind, uint32_t count) {
  if (!is_list_kind(kind)) {
    return 0;
  }
  return size_with_entries(LIST_SHAPES[kind].fixed, count, LIST_SHAPES[kind].entry);
}

INTERNAL anonattest_result list_read(anonattest_epid_list *list, anonattest_epid_list_kind kind,
                                     anonattest_bytes file, const anonattest_bytes *ca) {
  if (!is_list_kind(kind)) {
    return ANONATTEST_ARGUMENT;
  }
  TRY(list_file_open(&file, kind, ca));
  reader in = {file.data + FILE_HEADER_BYTES, 1};
  list->kind = kind;
  list->index = NULL;
  list->gid = kind != ANONATTEST_EPID_GROUP_RL ? read_bytes(&in, GID_BYTES) : NULL;
  list->base = kind == ANONATTEST_EPID_VERIFIER_RL ? read_bytes(&in, G1_BYTES) : NULL;
  list->version = read_u32(&in);
  list->count = read_u32(&in);
  list->entries = in.next;
  return file.size == anonattest_epid_list_size(kind, list->count) ? ANONATTEST_OK
                                                                   : ANONATTEST_LIST_COUNT;
}

anonattest_result anonattest_epid_list_write(uint8_t *file, size_t size,
                                             const anonattest_epid_list *list) {
  const bool has_gid = list->kind != ANONATTEST_EPID_GROUP_RL;
  const bool has_base = list->kind == ANONATTEST_EPID_VERIFIER_RL;
  if (!is_list_kind(list->kind) || (has_gid && !list->gid) || (has_base && !list->base)) {
    return ANONATTEST_ARGUMENT;
  }
  const size_t needed = anonattest_epid_list_size(list->kind, list->count);
  if (needed == 0 || size < needed) {
    return ANONATTEST_MEMORY;
  }
  TRY(conclude(list_check_entries(list)));
  uint8_t *out = write_file_header(file, EPID_FILE_LIST + list->kind);
  out = has_gid ? write_bytes(out, list->gid, GID_BYTES) : out;
  out = has_base ? write_bytes(out, list->base, G1_BYTES) : out;
  out = write_u32(write_u32(out, list->version), list->count);
  if (list->count > 0) {
    memcpy(out, list->entries, needed - LIST_SHAPES[list->kind].fixed);
  }
  return ANONATTEST_OK;
}
