#include "commands/commands.h"
#include "generator.h"
#include "objects.h"
#include "policy.h"
#include "reply.h"

typedef struct {
  anonattest_bytes ca, group, seed;
  uint32_t floor;
  basename_policy policy;
  const anonattest_bytes *key;            /* optional */
  const anonattest_bytes *precomputation; /* optional */
  bool keep_key;
} provisioning;

static device_result provisioning_read(provisioning *asked, const fields *given) {
  const anonattest_bytes *floor = field(given, FIELD_FLOOR);
  asked->ca = given->values[FIELD_CA];
  asked->group = given->values[FIELD_GROUP];
  asked->seed = given->values[FIELD_SEED];
  asked->floor = floor != NULL ? load_u32(floor->data) : 0;
  asked->key = field(given, FIELD_KEY);
  asked->precomputation = field(given, FIELD_PRECOMPUTATION);
  asked->keep_key = field(given, FIELD_KEEP_KEY) != NULL;
  if (asked->precomputation != NULL && asked->key == NULL) {
    return DEVICE_BAD_REQUEST;
  }
  TRY(policy_read(&asked->policy, given));
  return entropy_is_alive(asked->seed.data) ? ANONATTEST_OK : ANONATTEST_ENTROPY;
}

/* ECDSA is randomised, so the same file may come with another signature. */
static bool same_but_for_signature(anonattest_bytes a, anonattest_bytes b) {
  return a.size == b.size && bytes_equal(a.data, b.data, b.size - FILE_SIGNATURE_BYTES);
}

static bool has_same_terms(const provisioning *asked, const stored_terms *terms) {
  return same_but_for_signature(asked->ca, BYTES_OF(terms->ca)) &&
         same_but_for_signature(asked->group, BYTES_OF(terms->group)) &&
         asked->floor == load_u32(terms->floor) && policies_agree(&asked->policy, &terms->policy);
}

static bool holds_epid_terms(void) {
  return store_record() != NULL && SCHEME_IS(store_record()->scheme, FOR_EPID);
}

static bool has_stored_files(const provisioning *asked) {
  const record *stored = store_record();
  return holds_epid_terms() && same_bytes(asked->ca, BYTES_OF(stored->terms.ca)) &&
         same_bytes(asked->group, BYTES_OF(stored->terms.group));
}

/* Only the seed and the generation outlive the old terms. */
static device_result write_terms(record *draft, const void *context) {
  const provisioning *asked = context;
  WIPE(draft->contents);
  draft->scheme = SCHEME_EPID;
  draft->state = STATE_PROVISIONED;
  generator_reseed(draft->seed, asked->seed);
  memcpy(draft->terms.ca, asked->ca.data, sizeof draft->terms.ca);
  memcpy(draft->terms.group, asked->group.data, sizeof draft->terms.group);
  store_u32(draft->terms.floor, asked->floor);
  draft->terms.policy = asked->policy;
  return ANONATTEST_OK;
}

/* Only a host that already has the stored key may replace its precomputation. */
static device_result decide(provision_outcome *outcome, const provisioning *asked,
                            bool same_terms) {
  *outcome = store_state() >= STATE_JOINING ? OUTCOME_ERASED : OUTCOME_STORED;
  if (same_terms && asked->key == NULL) {
    *outcome = OUTCOME_UNCHANGED;
  } else if (same_terms && store_state() == STATE_MEMBER) {
    if (!same_bytes(*asked->key, stored_key_file())) {
      return DEVICE_KEY_PRESENT;
    }
    const bool repairs =
        asked->precomputation != NULL &&
        !same_bytes(*asked->precomputation, BYTES_OF(store_record()->key.precomputation));
    *outcome = repairs ? OUTCOME_STORED : OUTCOME_UNCHANGED;
  }
  return *outcome == OUTCOME_ERASED && asked->keep_key ? DEVICE_KEY_PRESENT : ANONATTEST_OK;
}

/* The group is loaded if there is a key. */
static device_result apply(const provisioning *asked, record_editor *edit) {
  if (asked->key == NULL) {
    member_forget();
    return store_change(edit, asked);
  }
  const uint8_t *precomputation =
      asked->precomputation != NULL ? asked->precomputation->data : NULL;
  return member_install(*asked->key, precomputation, edit, asked);
}

device_result run_provision(const fields *given) {
  provisioning asked;
  TRY(provisioning_read(&asked, given));
  const bool authenticated = has_stored_files(&asked);
  if (!authenticated) {
    TRY(group_load(asked.group, &asked.ca));
  }

  const bool same_terms = holds_epid_terms() && has_same_terms(&asked, &store_record()->terms);
  provision_outcome outcome = OUTCOME_UNCHANGED;
  TRY(decide(&outcome, &asked, same_terms));
  if (outcome != OUTCOME_UNCHANGED) {
    if (authenticated && asked.key != NULL) {
      TRY(group_load_stored());
    }
    TRY(apply(&asked, same_terms ? NULL : write_terms));
  }
  reply_u8(outcome);
  return ANONATTEST_OK;
}
