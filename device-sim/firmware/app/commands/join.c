/* The secret is drawn once and kept through every request, so that no credential that the issuer
 * has given out can be lost to a later one. */
#include "commands/commands.h"
#include "generator.h"
#include "objects.h"
#include "reply.h"

/* Secret. */
typedef struct {
  stored_join join;
  uint8_t entropy[ANONATTEST_ENTROPY_BYTES];
} join_work;

static device_result write_join(record *draft, const void *join) {
  draft->state = STATE_JOINING;
  draft->join = *(const stored_join *)join;
  return ANONATTEST_OK;
}

static device_result store_request(join_work *work, const uint8_t *nonce) {
  stored_join *join = &work->join;
  if (store_state() == STATE_JOINING) {
    *join = store_record()->join;
  } else {
    TRY(generator_draw(work->entropy));
    TRY(anonattest_epid_join_secret(join->secret, work->entropy));
  }
  memcpy(join->nonce, nonce, sizeof join->nonce);
  TRY(generator_draw(work->entropy));
  TRY(group_load_stored());
  TRY(anonattest_epid_join_request(join->request, loaded_group(), false, join->secret, nonce,
                                   work->entropy));
  return store_change(write_join, join);
}

device_result run_join_request(const fields *given) {
  const anonattest_bytes *nonce = field(given, FIELD_NONCE);
  const bool pending = store_state() == STATE_JOINING;
  if (store_state() == STATE_MEMBER) {
    return DEVICE_KEY_PRESENT;
  }
  if (nonce == NULL && !pending) {
    return DEVICE_NO_JOIN;
  }
  if (nonce != NULL && !(pending && same_bytes(*nonce, BYTES_OF(store_record()->join.nonce)))) {
    join_work work;
    const device_result result = store_request(&work, nonce->data);
    WIPE(work);
    TRY(result);
  }
  reply_bytes(BYTES_OF(store_record()->join.nonce));
  reply_bytes(BYTES_OF(store_record()->join.request));
  return ANONATTEST_OK;
}

/* Where files have a header, that of a key differs from that of its credential in the kind. */
enum { HEADER_KIND = 9, KIND_CREDENTIAL = 8, KIND_KEY = 9 };

/* A key is its credential and then its secret. Loading it checks it, so
 * anonattest_epid_join_finish would only do the same pairings twice. */
device_result run_join_finish(const fields *given) {
  const anonattest_bytes credential = given->values[FIELD_CREDENTIAL];
  if (store_state() == STATE_MEMBER) {
    return DEVICE_KEY_PRESENT; /* even for its own credential, or the issuer could recognise it */
  }
  if (store_state() != STATE_JOINING) {
    return DEVICE_NO_JOIN;
  }
  if (credential.size != ANONATTEST_EPID_CREDENTIAL_BYTES) {
    return ANONATTEST_KEY_SIZE;
  }
  if (FILES_HAVE_HEADERS && credential.data[HEADER_KIND] != KIND_CREDENTIAL) {
    return ANONATTEST_FILE_HEADER;
  }
  TRY(group_load_stored());
  uint8_t key[ANONATTEST_EPID_KEY_BYTES];
  memcpy(key, credential.data, credential.size);
  if (FILES_HAVE_HEADERS) {
    key[HEADER_KIND] = KIND_KEY;
  }
  memcpy(key + credential.size, store_record()->join.secret, ANONATTEST_EPID_JOIN_SECRET_BYTES);
  const device_result result = member_install(BYTES_OF(key), NULL, NULL, NULL);
  WIPE(key);
  return result;
}
