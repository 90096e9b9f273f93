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

#define HASHES ((2U << SHA2_LAST_ALGORITHM) - 1)
#define MAX_NAME_BYTES 64

static device_result signing_obstacle(void) {
  const anonattest_epid_list *list = NULL;
  anonattest_epid_list view;
  TRY(need_check(NEEDS_KEY));
  TRY(sig_rl_in_force(&list, &view));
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
  reply_u32(can_store ? MAX_SIG_RL_ENTRIES : 0);
  reply_u8(can_store ? MAX_BASENAMES : 0);
}

static void reply_state(const record *stored) {
  reply_u8(stored->state);
  reply_u8(stored->scheme);
  reply_u8(stored->terms.policy.kind);
  reply_u8(has_sig_rl(stored));
  reply_u8(presignature_held() != NULL);
  reply_u16(signing_obstacle());
  reply_bytes((anonattest_bytes){group_id_in(stored), ANONATTEST_EPID_GID_BYTES});
  reply_bytes(BYTES_OF(stored->terms.floor));
  reply_bytes(BYTES_OF(stored->sig_rl.version));
  reply_bytes(BYTES_OF(stored->sig_rl.count));
}

static void reply_name(const char *name) {
  uint8_t size = 0;
  while (size < MAX_NAME_BYTES && name[size] != '\0') {
    size++;
  }
  reply_u8(size);
  reply_bytes((anonattest_bytes){(const uint8_t *)name, size});
}

device_result run_identify(const fields *given) {
  (void)given;
  const record blank = {0};
  reply_abilities(board_describe());
  reply_state(store_record() != NULL ? store_record() : &blank);
  reply_name(board_describe()->name);
  return ANONATTEST_OK;
}
