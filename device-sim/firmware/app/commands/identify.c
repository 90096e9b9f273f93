#include "commands/commands.h"
#include "generator.h"
#include "objects.h"
#include "reply.h"
#include "staging.h"

#ifdef ANONATTEST_ACCELERATOR_ENGINE
#define ACCELERATOR ACCELERATOR_ENGINE
#elif defined(ANONATTEST_ACCELERATOR_PKA)
#define ACCELERATOR ACCELERATOR_PKA
#else
#define ACCELERATOR ACCELERATOR_NONE
#endif

#define HASHES ((2U << ANONATTEST_PER_CURVE(SHA2_LAST_ALGORITHM, ANONATTEST_SHA256)) - 1)
#define MAX_NAME_BYTES 64

static device_result signing_obstacle(void) {
  TRY(need_check(NEEDS_KEY));
#if FIRMWARE_HAS_EPID
  if (SCHEME_IS(store_record()->scheme, FOR_EPID)) {
    const anonattest_epid_list *list = NULL;
    anonattest_epid_list view;
    TRY(sig_rl_in_force(&list, &view));
  }
#endif
  return generator_check();
}

static void reply_abilities(const board_facts *board) {
  const bool can_store = store_status() == ANONATTEST_OK;
  reply_u8(ACCELERATOR);
  reply_u8(board->noise);
  reply_u8(board->ticks);
  reply_u8(HASHES);
  reply_u32(FIRMWARE_REQUEST_BYTES);
  reply_u32(staging_capacity());
  reply_u32(can_store && FIRMWARE_HAS_EPID ? MAX_SIG_RL_ENTRIES : 0);
  reply_u8(can_store ? MAX_BASENAMES : 0);
}

/* `epid` and `daa` are zeros unless the record is of that scheme. */
static void reply_state(const record *stored, const record *epid, const stored_daa *daa) {
  reply_u8(stored->state);
  reply_u8(stored->scheme);
  reply_u8(epid == stored ? epid->terms.policy.kind : daa->rules.policy.kind);
  reply_u8(has_sig_rl(epid));
  reply_u8(presignature_held() != NULL);
  reply_u16(signing_obstacle());
  reply_bytes((anonattest_bytes){group_id_in(epid), ANONATTEST_EPID_GID_BYTES});
  reply_bytes(BYTES_OF(epid->terms.floor));
  reply_bytes(BYTES_OF(epid->sig_rl.version));
  reply_bytes(BYTES_OF(epid->sig_rl.count));
}

static void reply_name(const char *name) {
  uint8_t size = 0;
  while (size < MAX_NAME_BYTES && name[size] != '\0') {
    size++;
  }
  reply_u8(size);
  reply_bytes((anonattest_bytes){(const uint8_t *)name, size});
}

static void reply_daa(const stored_daa *daa, bool is_in_force) {
  uint8_t group_id[ANONATTEST_DAA_GROUP_ID_BYTES] = {0};
  if (is_in_force) {
    digest_of(group_id, INPUTS(BYTES_OF(daa->group_key)));
  }
  reply_bytes(BYTES_OF(group_id));
  reply_bytes(BYTES_OF(daa->counter));
  reply_u8(daa->rules.allows_raw);
}

device_result run_identify(const fields *given) {
  (void)given;
  const record blank = {0};
  const record *stored = store_record() != NULL ? store_record() : &blank;
  const bool is_daa = SCHEME_IS(stored->scheme, FOR_DAA);
  const stored_daa *daa = is_daa ? &stored->daa : &blank.daa;
  reply_abilities(board_describe());
  reply_state(stored, is_daa ? &blank : stored, daa);
  reply_name(board_describe()->name);
  reply_u8(IMAGE_SCHEMES);
  reply_daa(daa, is_daa);
  return ANONATTEST_OK;
}
