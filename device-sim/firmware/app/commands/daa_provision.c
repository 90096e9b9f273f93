/* What outlives a change of terms:
 *
 *   the endorsement key  always, for it is the device's name with every issuer;
 *   the DAAseed          on request, and only under the same rules. Whoever could loosen those and
 *                        derive the old key again could link the signatures that it has made. */
#include "anonattest/daa/host.h"
#include "commands/commands.h"
#include "daa_files.h"
#include "generator.h"
#include "objects.h"
#include "policy.h"
#include "reply.h"

/* Secret. */
typedef struct {
  scheme_kind scheme;
  daa_rules rules;
  const uint8_t *group_key;
  anonattest_bytes issuer_name, seed;
  uint32_t counter;
  bool keep_key, keep_seed;
  daa_factory_key factory; /* its key is NULL without one */
  uint8_t membership[ANONATTEST_DAA_MEMBERSHIP_BYTES];
} provisioning;

static device_result provisioning_read(provisioning *asked, const fields *given) {
  const anonattest_bytes *counter = field(given, FIELD_COUNTER);
  asked->issuer_name = given->values[FIELD_ISSUER_NAME];
  asked->seed = given->values[FIELD_SEED];
  asked->counter = counter != NULL ? load_u32(counter->data) : 0;
  asked->keep_key = field(given, FIELD_KEEP_KEY) != NULL;
  asked->keep_seed = field(given, FIELD_KEEP_SEED) != NULL;
  asked->rules.allows_raw = field(given, FIELD_ALLOW_RAW) != NULL;
  const bool has_name = field(given, FIELD_ISSUER_NAME) != NULL;
  const bool is_consistent = field(given, FIELD_KEY) != NULL
                                 ? !has_name && counter == NULL && !asked->keep_seed
                                 : has_name && field(given, FIELD_CREDENTIAL) == NULL;
  if (!is_consistent) {
    return DEVICE_BAD_REQUEST;
  }
  if (asked->issuer_name.size > MAX_ISSUER_NAME_BYTES) {
    return DEVICE_TOO_LARGE;
  }
  TRY(policy_read(&asked->rules.policy, given));
  return entropy_is_alive(asked->seed.data) ? ANONATTEST_OK : ANONATTEST_ENTROPY;
}

/* A whole member is its own host, so it checks what a host must. */
static device_result authenticate_group(provisioning *asked, const fields *given) {
  const anonattest_bytes ca = given->values[FIELD_CA];
  TRY(daa_group_load(given->values[FIELD_GROUP], &ca));
  digest_of(asked->rules.ca, INPUTS({ca.data, ca.size - FILE_SIGNATURE_BYTES}));
  return anonattest_daa_group_is_proven(loaded_daa_group()) ? ANONATTEST_OK
                                                            : ANONATTEST_GROUP_UNPROVEN;
}

/* A blank device cannot draw entropy. The host's seed will do for the weights of the pairing check,
 * which also hash the credential. */
static device_result check_factory_key(provisioning *asked, const fields *given) {
  daa_factory_key *factory = &asked->factory;
  TRY(daa_factory_key_in(factory, given));
  TRY(anonattest_daa_signer_accept(asked->membership, factory->key, asked->group_key,
                                   factory->credential));
  if (SCHEME_IS(asked->scheme, FOR_DAA_MEMBER)) {
    TRY(anonattest_daa_credential_check(loaded_daa_group(), factory->credential, NULL,
                                        asked->seed.data));
  }
  return ANONATTEST_OK;
}

static bool has_same_rules(const provisioning *asked) {
  if (store_record() == NULL || store_record()->scheme != asked->scheme) {
    return false;
  }
  const daa_rules *rules = &store_record()->daa.rules;
  return same_bytes(BYTES_OF(rules->ca), BYTES_OF(asked->rules.ca)) &&
         rules->allows_raw == asked->rules.allows_raw &&
         policies_agree(&rules->policy, &asked->rules.policy);
}

static bool has_same_terms(const provisioning *asked) {
  if (!has_same_rules(asked)) {
    return false;
  }
  const stored_daa *stored = &store_record()->daa;
  return bytes_equal(stored->group_key, asked->group_key, sizeof stored->group_key) &&
         same_bytes(issuer_name_in(stored), asked->issuer_name) &&
         load_u32(stored->counter) == asked->counter &&
         has_factory_key(store_record()) == (asked->factory.key != NULL);
}

static device_result write_terms(record *draft, const void *context) {
  const provisioning *asked = context;
  const record *old = store_record();
  stored_daa *daa = &draft->daa;
  WIPE(draft->contents);
  draft->scheme = asked->scheme;
  draft->state = STATE_PROVISIONED;
  generator_reseed(draft->seed, asked->seed);
  daa->rules = asked->rules;
  memcpy(daa->group_key, asked->group_key, sizeof daa->group_key);
  if (old != NULL && SCHEME_IS(old->scheme, FOR_DAA)) {
    daa->endorsement_key = old->daa.endorsement_key;
    if (asked->keep_seed) {
      daa->seed = old->daa.seed;
    }
  }

  if (asked->factory.key != NULL) {
    memcpy(daa->key, asked->factory.key, sizeof daa->key);
    daa_admit(draft, asked->membership, asked->factory.credential);
    return ANONATTEST_OK;
  }
  daa->issuer_name_size = (uint8_t)asked->issuer_name.size;
  memcpy(daa->issuer_name, asked->issuer_name.data, asked->issuer_name.size);
  store_u32(daa->counter, asked->counter);
  return daa->seed.is_present ? daa_begin_join(draft) : ANONATTEST_OK;
}

static device_result decide(provision_outcome *outcome, const provisioning *asked) {
  if (has_same_terms(asked)) {
    *outcome = OUTCOME_UNCHANGED;
    const bool is_other_key =
        asked->factory.key != NULL &&
        !same_bytes(BYTES_OF(asked->membership), BYTES_OF(store_record()->daa.membership));
    return is_other_key ? DEVICE_KEY_PRESENT : ANONATTEST_OK;
  }
  *outcome = store_state() >= STATE_JOINING ? OUTCOME_ERASED : OUTCOME_STORED;
  const bool can_keep_seed = has_same_rules(asked) && store_record()->daa.seed.is_present;
  const bool is_forbidden = asked->keep_key || (asked->keep_seed && !can_keep_seed);
  return *outcome == OUTCOME_ERASED && is_forbidden ? DEVICE_KEY_PRESENT : ANONATTEST_OK;
}

static device_result provision(provisioning *asked, const fields *given) {
  TRY(provisioning_read(asked, given));
  if (SCHEME_IS(asked->scheme, FOR_DAA_MEMBER)) {
    TRY(authenticate_group(asked, given));
  }
  TRY(daa_group_key_in(&asked->group_key, given->values[FIELD_GROUP]));
  if (field(given, FIELD_KEY) != NULL) {
    TRY(check_factory_key(asked, given));
  }
  provision_outcome outcome = OUTCOME_UNCHANGED;
  TRY(decide(&outcome, asked));
  if (outcome != OUTCOME_UNCHANGED) {
    if (FIRMWARE_HAS_EPID) {
      member_forget();
    }
    TRY(store_change(write_terms, asked));
  }
  reply_u8(outcome);
  return ANONATTEST_OK;
}

/* The rules of the two commands demand a CA of a whole member, and refuse one for a signer. */
device_result run_daa_provision(const fields *given) {
  const bool is_whole = field(given, FIELD_CA) != NULL;
  provisioning asked = {.scheme = is_whole ? SCHEME_DAA : SCHEME_DAA_SIGNER};
  const device_result result = provision(&asked, given);
  WIPE(asked);
  return result;
}
