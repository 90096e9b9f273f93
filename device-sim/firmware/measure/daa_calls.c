/* The calls of ECC-DAA, in the manner of calls.c. */
#include "anonattest/daa/host.h"
#include "anonattest/daa/verifier.h"
#include "calls.h"
#include "runtime.h"

/* What calls leave for later ones. */
static struct daa_state {
  uint8_t membership[ANONATTEST_DAA_MEMBERSHIP_BYTES];
  uint8_t randomized[ANONATTEST_DAA_CREDENTIAL_BYTES];
  uint8_t blinding[ANONATTEST_DAA_SCALAR_BYTES];
} *kept;
static anonattest_daa_group *group;

void daa_calls_open(void *memory, size_t size) {
  if (size < anonattest_daa_group_size() + sizeof *kept) {
    meter_fail("error: DAA's calls need more memory\n");
  }
  group = memory;
  kept = (struct daa_state *)((uint8_t *)memory + anonattest_daa_group_size());
}

static anonattest_daa_message take_message(void) {
  anonattest_daa_message message = {.basename = take()};
  message.payload = take();
  return message;
}

static size_t proof_size(const anonattest_daa_message *message) {
  return anonattest_daa_signature_size(message) - ANONATTEST_DAA_CREDENTIAL_BYTES;
}

static void call_daa_group_load(void) {
  const anonattest_bytes file = take();
  ANSWER(0, daa_group_load(group, anonattest_daa_group_size(), file, NULL));
}

static void call_daa_secret_create(void) {
  const uint8_t *entropy = take().data;
  ANSWER(ANONATTEST_DAA_SCALAR_BYTES, daa_secret_create(output, entropy));
}

static void call_daa_derive_key(void) {
  const uint8_t *seed = take().data;
  const anonattest_bytes issuer_name = take();
  const uint32_t counter = take().data[0];
  ANSWER(ANONATTEST_DAA_SCALAR_BYTES, daa_derive_key(output, seed, issuer_name, counter));
}

static void call_daa_signer_hello(void) {
  const uint8_t *key = take().data;
  const uint8_t *endorsement_key = take().data;
  ANSWER(ANONATTEST_DAA_HELLO_BYTES, daa_signer_hello(output, key, endorsement_key));
}

static void call_daa_signer_respond(void) {
  const uint8_t *key = take().data;
  const uint8_t *endorsement_key = take().data;
  const uint8_t *group_key = anonattest_daa_group_key(group);
  const anonattest_bytes challenge = take();
  const uint8_t *entropy = take().data;
  ANSWER(ANONATTEST_DAA_RESPONSE_BYTES,
         daa_signer_respond(output, key, endorsement_key, group_key, challenge, entropy));
}

static void call_daa_signer_accept(void) {
  const uint8_t *key = take().data;
  const uint8_t *group_key = anonattest_daa_group_key(group);
  const anonattest_bytes credential = take();
  ANSWER(0, daa_signer_accept(kept->membership, key, group_key, credential));
}

static void call_daa_credential_check(void) {
  const anonattest_bytes credential = take();
  const uint8_t *entropy = take().data;
  ANSWER(0, daa_credential_check(group, credential, NULL, entropy));
}

static void call_daa_randomize(void) {
  const uint8_t *credential = take().data;
  const uint8_t *entropy = take().data;
  ANSWER(0, daa_randomize(kept->randomized, kept->blinding, credential, entropy));
}

static void call_daa_signer_prove(void) {
  const anonattest_daa_message message = take_message();
  const uint8_t *entropy = take().data;
  ANSWER(proof_size(&message),
         daa_signer_prove(output, kept->membership, kept->blinding, &message, entropy));
}

/* Of the proof that the call before it made. */
static void call_daa_assemble(void) {
  const anonattest_daa_message message = take_message();
  uint8_t copy[ANONATTEST_DAA_PROOF_BYTES + ANONATTEST_DAA_POINT_BYTES];
  memcpy(copy, output, sizeof copy);
  const anonattest_bytes proof = {copy, proof_size(&message)};
  const uint8_t *id = anonattest_daa_group_id(group);
  ANSWER(anonattest_daa_signature_size(&message),
         daa_assemble(output, kept->randomized, proof, id, &message));
}

static void call_daa_sign(void) {
  const uint8_t *credential = take().data;
  const anonattest_daa_message message = take_message();
  const uint8_t *entropy = take().data;
  ANSWER(anonattest_daa_signature_size(&message),
         daa_sign(output, kept->membership, credential, &message, entropy));
}

static void call_daa_verify(void) {
  const anonattest_daa_verifier verifier = {.group = group};
  anonattest_daa_claim claim = {.signature = take()};
  claim.message = take_message();
  const uint8_t *entropy = take().data;
  ANSWER(0, daa_verify(NULL, &verifier, &claim, entropy));
}

const named_call DAA_CALLS[] = {
    CALL(daa_group_load),
    CALL(daa_secret_create),
    CALL(daa_derive_key),
    CALL(daa_signer_hello),
    CALL(daa_signer_respond),
    CALL(daa_signer_accept),
    CALL(daa_credential_check),
    CALL(daa_randomize),
    CALL(daa_signer_prove),
    CALL(daa_assemble),
    CALL(daa_sign),
    CALL(daa_verify),
    {NULL, 0, NULL},
};
