#include "commands/commands.h"

#include "store.h"

static const command COMMANDS[] = {
    {.type = COMMAND_IDENTIFY, .run = run_identify},
    {.type = COMMAND_PROVISION,
     .needs = NEEDS_STORAGE,
     .rules = {.required = WITH(CA) | WITH(GROUP) | WITH(SEED),
               .optional = WITH(FLOOR) | WITH(ANY_BASENAME) | WITH(KEY) | WITH(PRECOMPUTATION) |
                           WITH(KEEP_KEY),
               .repeatable = WITH(BASENAME)},
     .run = run_provision},
    {.type = COMMAND_JOIN_REQUEST,
     .needs = NEEDS_TERMS,
     .rules = {.optional = WITH(NONCE)},
     .run = run_join_request},
    {.type = COMMAND_JOIN_FINISH,
     .needs = NEEDS_TERMS,
     .rules = {.required = WITH(CREDENTIAL)},
     .run = run_join_finish},
    {.type = COMMAND_LOAD_SIG_RL,
     .needs = NEEDS_TERMS,
     .overflow = OVERFLOW_IN_SLOT,
     .rules = {.required = WITH(SIG_RL)},
     .run = run_load_sig_rl},
    {.type = COMMAND_PRESIGN,
     .needs = NEEDS_KEY,
     .overflow = OVERFLOW_STAGED,
     .rules = {.optional = WITH(BASENAME)},
     .run = run_presign},
    {.type = COMMAND_SIGN,
     .needs = NEEDS_KEY,
     .overflow = OVERFLOW_STAGED,
     .rules = {.required = WITH(MESSAGE), .optional = WITH(BASENAME)},
     .run = run_sign},
    {.type = COMMAND_VERIFY,
     .overflow = OVERFLOW_STAGED,
     .rules = {.required = WITH(GROUP) | WITH(SIGNATURE) | WITH(MESSAGE),
               .optional = WITH(CA) | WITH(BASENAME) | WITH(PRIV_RL) | WITH(SIG_RL) |
                           WITH(GROUP_RL) | WITH(VERIFIER_RL)},
     .run = run_verify},
    {.type = COMMAND_BENCHMARK, .needs = NEEDS_KEY, .run = run_benchmark},
};

const command *command_find(uint8_t type) {
  for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
    if (COMMANDS[i].type == type) {
      return &COMMANDS[i];
    }
  }
  return NULL;
}

device_result need_check(need needs) {
  if (needs >= NEEDS_STORAGE) {
    TRY(store_status());
  }
  if (needs >= NEEDS_TERMS && store_state() == STATE_BLANK) {
    return DEVICE_NOT_PROVISIONED;
  }
  return needs >= NEEDS_KEY && store_state() != STATE_MEMBER ? DEVICE_NO_KEY : ANONATTEST_OK;
}
