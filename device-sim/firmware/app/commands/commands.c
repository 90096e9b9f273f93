#include "commands/commands.h"

#include "reply.h"
#include "store.h"

#define DAA_TERMS                                                                                  \
  (WITH(ISSUER_NAME) | WITH(COUNTER) | WITH(ANY_BASENAME) | WITH(ALLOW_RAW) | WITH(KEY) |          \
   WITH(CREDENTIAL) | WITH(KEEP_KEY) | WITH(KEEP_SEED))
#define DAA_MESSAGE (WITH(BASENAME) | WITH(VERIFIER_NONCE) | WITH(RAW))

static const command COMMANDS[] = {
    {.type = COMMAND_IDENTIFY, .run = run_identify},
#if FIRMWARE_HAS_EPID
    {.type = COMMAND_PROVISION,
     .needs = NEEDS_STORAGE,
     .rules = {.required = WITH(CA) | WITH(GROUP) | WITH(SEED),
               .optional = WITH(FLOOR) | WITH(ANY_BASENAME) | WITH(KEY) | WITH(PRECOMPUTATION) |
                           WITH(KEEP_KEY),
               .repeatable = WITH(BASENAME)},
     .run = run_provision},
    {.type = COMMAND_JOIN_REQUEST,
     .needs = NEEDS_TERMS,
     .schemes = FOR_EPID,
     .rules = {.optional = WITH(NONCE)},
     .run = run_join_request},
    {.type = COMMAND_JOIN_FINISH,
     .needs = NEEDS_TERMS,
     .schemes = FOR_EPID,
     .rules = {.required = WITH(CREDENTIAL)},
     .run = run_join_finish},
    {.type = COMMAND_LOAD_SIG_RL,
     .needs = NEEDS_TERMS,
     .schemes = FOR_EPID,
     .overflow = OVERFLOW_IN_SLOT,
     .rules = {.required = WITH(SIG_RL)},
     .run = run_load_sig_rl},
    {.type = COMMAND_PRESIGN,
     .needs = NEEDS_KEY,
     .schemes = FOR_EPID,
     .overflow = OVERFLOW_STAGED,
     .rules = {.optional = WITH(BASENAME)},
     .run = run_presign},
    {.type = COMMAND_SIGN,
     .needs = NEEDS_KEY,
     .schemes = FOR_EPID,
     .overflow = OVERFLOW_STAGED,
     .rules = {.required = WITH(MESSAGE), .optional = WITH(BASENAME)},
     .run = run_sign},
    {.type = COMMAND_VERIFY,
     .overflow = OVERFLOW_STAGED,
     .rules = {.required = WITH(GROUP) | WITH(SIGNATURE) | WITH(MESSAGE),
               .optional = WITH(CA) | WITH(BASENAME) | WITH(PRIV_RL) | WITH(SIG_RL) |
                           WITH(GROUP_RL) | WITH(VERIFIER_RL)},
     .run = run_verify},
    {.type = COMMAND_BENCHMARK, .needs = NEEDS_KEY, .schemes = FOR_EPID, .run = run_benchmark},
#endif
#if FIRMWARE_HAS_DAA
    {.type = COMMAND_DAA_PROVISION,
     .needs = NEEDS_STORAGE,
     .rules = {.required = WITH(CA) | WITH(GROUP) | WITH(SEED),
               .optional = DAA_TERMS,
               .repeatable = WITH(BASENAME)},
     .run = run_daa_provision},
    {.type = COMMAND_DAA_SIGN,
     .needs = NEEDS_KEY,
     .schemes = FOR_DAA_MEMBER,
     .overflow = OVERFLOW_STAGED,
     .rules = {.required = WITH(MESSAGE), .optional = DAA_MESSAGE},
     .run = run_daa_sign},
#endif
#if FIRMWARE_HAS_DAA_SIGNER
    {.type = COMMAND_DAA_PROVISION_SIGNER,
     .needs = NEEDS_STORAGE,
     .rules = {.required = WITH(GROUP) | WITH(SEED),
               .optional = DAA_TERMS,
               .repeatable = WITH(BASENAME)},
     .run = run_daa_provision},
    /* Never for a whole member, whose caller could then link its signatures. Nor is it staged: the
     * blinding is secret. */
    {.type = COMMAND_DAA_PROVE,
     .needs = NEEDS_KEY,
     .schemes = FOR_DAA_SIGNER,
     .rules = {.required = WITH(MESSAGE) | WITH(BLINDING), .optional = DAA_MESSAGE},
     .run = run_daa_prove},
#endif
#if FIRMWARE_HAS_DAA || FIRMWARE_HAS_DAA_SIGNER
    {.type = COMMAND_DAA_HELLO, .needs = NEEDS_TERMS, .schemes = FOR_DAA, .run = run_daa_hello},
    {.type = COMMAND_DAA_RESPOND,
     .needs = NEEDS_TERMS,
     .schemes = FOR_DAA,
     .rules = {.required = WITH(CHALLENGE), .optional = WITH(GROUP)},
     .run = run_daa_respond},
    {.type = COMMAND_DAA_ACCEPT,
     .needs = NEEDS_TERMS,
     .schemes = FOR_DAA,
     .rules = {.required = WITH(CREDENTIAL), .optional = WITH(GROUP)},
     .run = run_daa_accept},
    {.type = COMMAND_DAA_BENCHMARK,
     .needs = NEEDS_KEY,
     .schemes = FOR_DAA,
     .run = run_daa_benchmark},
#endif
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

device_result command_check(const command *asked) {
  const record *stored = store_record();
  if (asked->needs >= NEEDS_TERMS && stored != NULL && !SCHEME_IS(stored->scheme, asked->schemes)) {
    return DEVICE_OTHER_SCHEME;
  }
  return need_check(asked->needs);
}

device_result run_wiping_entropy(device_result (*work)(const fields *given, uint8_t *entropy),
                                 const fields *given) {
  uint8_t entropy[ANONATTEST_ENTROPY_BYTES];
  const device_result result = work(given, entropy);
  WIPE(entropy);
  if (result != ANONATTEST_OK) {
    reply_clear();
  }
  return result;
}
