/* The keys are in flash before a hello names them, and the credential is the only other change: a
 * join that is cut short goes on from any step. */
#include "anonattest/daa/host.h"
#include "commands/commands.h"
#include "generator.h"
#include "objects.h"
#include "reply.h"

device_result daa_begin_join(record *draft) {
  stored_daa *daa = &draft->daa;
  draft->state = STATE_JOINING;
  return anonattest_daa_derive_key(daa->key, daa->seed.value, issuer_name_in(daa),
                                   load_u32(daa->counter));
}

void daa_admit(record *draft, const uint8_t *membership, anonattest_bytes credential) {
  stored_daa *daa = &draft->daa;
  draft->state = STATE_MEMBER;
  memcpy(daa->membership, membership, sizeof daa->membership);
  if (SCHEME_IS(draft->scheme, FOR_DAA_MEMBER)) {
    memcpy(daa->credential, credential.data, sizeof daa->credential);
  }
}

typedef struct {
  uint8_t for_seed[ANONATTEST_ENTROPY_BYTES];
  uint8_t for_endorsement_key[ANONATTEST_ENTROPY_BYTES];
} draws;

static device_result create_if_absent(stored_secret *secret, const uint8_t *entropy) {
  if (!secret->is_present) {
    TRY(anonattest_daa_secret_create(secret->value, entropy));
    secret->is_present = true;
  }
  return ANONATTEST_OK;
}

static device_result write_secrets(record *draft, const void *context) {
  const draws *drawn = context;
  TRY(create_if_absent(&draft->daa.endorsement_key, drawn->for_endorsement_key));
  if (has_factory_key(draft)) {
    return ANONATTEST_OK;
  }
  TRY(create_if_absent(&draft->daa.seed, drawn->for_seed));
  return daa_begin_join(draft);
}

static device_result store_secrets(draws *drawn) {
  TRY(generator_draw(drawn->for_seed));
  TRY(generator_draw(drawn->for_endorsement_key));
  return store_change(write_secrets, drawn);
}

/* Such a device no longer says who it is. A signer does, and may join again: its host is trusted
 * with that, and may have lost the credential. */
static bool is_whole_member(void) {
  return SCHEME_IS(store_record()->scheme, FOR_DAA_MEMBER) && store_state() == STATE_MEMBER;
}

/* That there is a key, and that the host means the stored group, if it names one. */
static device_result check_has_begun(const fields *given) {
  const anonattest_bytes *group_key = field(given, FIELD_GROUP);
  if (group_key != NULL && !same_bytes(*group_key, BYTES_OF(store_record()->daa.group_key))) {
    return ANONATTEST_KEY_OTHER_GROUP;
  }
  return store_state() >= STATE_JOINING ? ANONATTEST_OK : DEVICE_NO_JOIN;
}

device_result run_daa_hello(const fields *given) {
  (void)given;
  if (is_whole_member()) {
    return DEVICE_KEY_PRESENT;
  }
  if (store_state() == STATE_PROVISIONED || !store_record()->daa.endorsement_key.is_present) {
    draws drawn;
    const device_result result = store_secrets(&drawn);
    WIPE(drawn);
    TRY(result);
  }
  const stored_daa *daa = &store_record()->daa;
  uint8_t hello[ANONATTEST_DAA_HELLO_BYTES];
  TRY(anonattest_daa_signer_hello(hello, daa->key, daa->endorsement_key.value));
  reply_bytes(BYTES_OF(hello));
  return ANONATTEST_OK;
}

/* The endorsement key never vouches for a factory key, which others know. */
static device_result respond(const fields *given, uint8_t *entropy) {
  if (is_whole_member() || has_factory_key(store_record())) {
    return DEVICE_KEY_PRESENT;
  }
  TRY(check_has_begun(given));
  TRY(generator_draw(entropy));
  const stored_daa *daa = &store_record()->daa;
  uint8_t response[ANONATTEST_DAA_RESPONSE_BYTES];
  TRY(anonattest_daa_signer_respond(response, daa->key, daa->endorsement_key.value, daa->group_key,
                                    given->values[FIELD_CHALLENGE], entropy));
  reply_bytes(BYTES_OF(response));
  return ANONATTEST_OK;
}

device_result run_daa_respond(const fields *given) {
  return run_wiping_entropy(respond, given);
}

/* Secret. */
typedef struct {
  anonattest_bytes credential;
  uint8_t membership[ANONATTEST_DAA_MEMBERSHIP_BYTES];
  uint8_t entropy[ANONATTEST_ENTROPY_BYTES];
} admission;

static device_result write_admission(record *draft, const void *context) {
  const admission *work = context;
  daa_admit(draft, work->membership, work->credential);
  return ANONATTEST_OK;
}

static device_result admit(admission *work) {
  const stored_daa *daa = &store_record()->daa;
  if (is_whole_member()) {
    return DEVICE_KEY_PRESENT; /* even for its own credential, or the issuer could recognise it */
  }
  TRY(anonattest_daa_signer_accept(work->membership, daa->key, daa->group_key, work->credential));
  if (same_bytes(BYTES_OF(work->membership), BYTES_OF(daa->membership))) {
    return ANONATTEST_OK;
  }
  if (SCHEME_IS(store_record()->scheme, FOR_DAA_MEMBER)) {
    TRY(generator_draw(work->entropy));
    TRY(daa_group_load_stored());
    TRY(anonattest_daa_credential_check(loaded_daa_group(), work->credential, NULL, work->entropy));
  }
  return store_change(write_admission, work);
}

/* The issuer's proof is required. Without it, the answer would tell whether the four points of any
 * signature are this key's. */
device_result run_daa_accept(const fields *given) {
  TRY(check_has_begun(given));
  admission work = {.credential = given->values[FIELD_CREDENTIAL]};
  if (work.credential.size != ANONATTEST_DAA_ISSUED_BYTES) {
    return ANONATTEST_KEY_SIZE;
  }
  const device_result result = admit(&work);
  WIPE(work);
  return result;
}
