/* The stored SigRL. The record holds its version and digest, so damage to the file can neither go
 * unnoticed nor let an older list in. */
#include "commands/commands.h"
#include "flash.h"
#include "reply.h"
#include "staging.h"
#include "store.h"

/* All but what the CA has added. */
static anonattest_bytes bare_part(anonattest_bytes file) {
  return (anonattest_bytes){file.data + SIGNED_FILE_HEADER_BYTES,
                            file.size - ANONATTEST_SIGNED_FILE_OVERHEAD};
}

/* False if there is none, or it is damaged. */
static bool find_stored_file(anonattest_bytes *file) {
  const stored_list *stored = &store_record()->sig_rl;
  const uint32_t offset = load_u32(stored->offset);
  *file = (anonattest_bytes){NULL, SIG_RL_FILE_BYTES(load_u32(stored->count))};
  /* Other firmware may have had a larger region. */
  if (!has_sig_rl(store_record()) || offset + file->size > flash_slot(1).end) {
    return false;
  }
  file->data = flash_at(offset);
  return has_digest(bare_part(*file), stored->digest);
}

device_result sig_rl_in_force(const anonattest_epid_list **list, anonattest_epid_list *view) {
  *list = NULL;
  if (!has_sig_rl(store_record())) {
    return load_u32(store_record()->terms.floor) == 0 ? ANONATTEST_OK : DEVICE_SIG_RL_NEEDED;
  }
  anonattest_bytes file;
  if (!find_stored_file(&file)) {
    return DEVICE_SIG_RL_DAMAGED;
  }
  *list = view;
  return anonattest_epid_list_open_unchecked(view, ANONATTEST_EPID_SIG_RL, bare_part(file));
}

static device_result write_list(record *draft, const void *list) {
  draft->sig_rl = *(const stored_list *)list;
  return ANONATTEST_OK;
}

/* Describes an acceptable list in `next`, but for its offset. */
static device_result authenticate(stored_list *next, anonattest_bytes file) {
  const record *stored = store_record();
  const anonattest_bytes ca = BYTES_OF(stored->terms.ca);
  anonattest_epid_list list;
  TRY(anonattest_epid_list_open(&list, ANONATTEST_EPID_SIG_RL, file, &ca, group_id_in(stored)));
  store_u32(next->version, list.version);
  store_u32(next->count, list.count);
  digest_of(next->digest, INPUTS(bare_part(file)));

  const uint32_t version_in_force = load_u32(stored->sig_rl.version);
  if (list.version < load_u32(stored->terms.floor) || list.version < version_in_force) {
    return ANONATTEST_LIST_OLDER;
  }
  const bool conflicts = has_sig_rl(stored) && list.version == version_in_force &&
                         !same_bytes(BYTES_OF(next->digest), BYTES_OF(stored->sig_rl.digest));
  return conflicts ? ANONATTEST_LIST_CONFLICT : ANONATTEST_OK;
}

/* A body that was too large for RAM is in the free slot already. */
static device_result put_in_force(stored_list *next, anonattest_bytes file, anonattest_bytes body) {
  if (body.size <= FIRMWARE_REQUEST_BYTES) {
    store_u32(next->offset, staging_begin_in_slot());
    TRY(staging_append(file));
  } else {
    store_u32(next->offset, (uint32_t)(file.data - flash_at(0)));
  }
  return store_change(write_list, next);
}

device_result run_load_sig_rl(const fields *given) {
  const anonattest_bytes file = given->values[FIELD_SIG_RL];
  anonattest_bytes current;
  const bool intact = find_stored_file(&current);
  if (!intact || !same_bytes(file, current)) {
    stored_list next;
    TRY(authenticate(&next, file));
    if (!intact || !same_bytes(bare_part(file), bare_part(current))) {
      TRY(put_in_force(&next, file, given->body));
    }
  }
  reply_bytes(BYTES_OF(store_record()->sig_rl.version));
  reply_bytes(BYTES_OF(store_record()->sig_rl.count));
  return ANONATTEST_OK;
}
