/* The host's share of a proof whose secret steps a TPM takes. */
#include "daa/wire.h"

/* The join's message, as a TPM's host rebuilds it at each step. */
typedef struct {
  greeting signer;
  uint8_t text[JOIN_TEXT_BYTES];
  anonattest_daa_message message;
} joining;

INTERNAL anonattest_result joining_start(joining *r, const anonattest_daa_group *group,
                                         anonattest_bytes hello, anonattest_bytes challenge) {
  TRY(group_check(group));
  if (!anonattest_daa_group_is_proven(group)) {
    return ANONATTEST_GROUP_UNPROVEN;
  }
  TRY(hello_decode(&r->signer, hello));
  TRY(join_message_check(challenge, DAA_FILE_CHALLENGE, challenge_size(&r->signer)));
  uint8_t binding[SHA256_BYTES];
  join_binding(binding, group->file, challenge.data + JOIN_NONCE, hello);
  r->message = join_message(r->text, binding);
  return ANONATTEST_OK;
}

/* Takes E, and with a basename L and K, into a statement that has the rest. */
INTERNAL anonattest_result digest_with(uint8_t *digest, statement *about,
                                       anonattest_bytes commitment) {
  const size_t count = has_basename(about->message) ? 3 : 1;
  if (commitment.size != count * POINT_BYTES) {
    return ANONATTEST_SIGNER_PROOF;
  }
  reader in = {commitment.data, 1};
  for (size_t i = 0; i < count; i++) {
    read_point(&about->point[AT_E + i], &in);
  }
  fp value;
  statement_digest(&value, about);
  fp_encode(digest, &value);
  return in.sound ? ANONATTEST_OK : ANONATTEST_SIGNER_PROOF;
}

anonattest_result
anonattest_daa_tpm_join_digest(uint8_t digest[ANONATTEST_DAA_SCALAR_BYTES],
                               const anonattest_daa_group *group, anonattest_bytes hello,
                               anonattest_bytes challenge,
                               const uint8_t commitment[ANONATTEST_DAA_POINT_BYTES]) {
  joining join;
  TRY(conclude(joining_start(&join, group, hello, challenge)));
  statement about = {.point[AT_V] = join.signer.q, .message = &join.message};
  g1_set_generator(&about.point[AT_G]);
  return conclude(digest_with(digest, &about, (anonattest_bytes){commitment, POINT_BYTES}));
}

anonattest_result anonattest_daa_tpm_sign_digest(
    uint8_t digest[ANONATTEST_DAA_SCALAR_BYTES],
    const uint8_t randomized[ANONATTEST_DAA_CREDENTIAL_BYTES], anonattest_bytes commitment,
    const uint8_t group_id[ANONATTEST_DAA_GROUP_ID_BYTES], const anonattest_daa_message *message) {
  credential_points blinded;
  TRY(message_check(message));
  TRY(conclude(credential_decode(&blinded, randomized)));
  statement about;
  signature_statement(&about, &blinded, group_id, message);
  return conclude(digest_with(digest, &about, commitment));
}

void anonattest_daa_tpm_proof(uint8_t proof[ANONATTEST_DAA_PROOF_BYTES],
                              const uint8_t digest[ANONATTEST_DAA_SCALAR_BYTES],
                              const uint8_t nonce[ANONATTEST_DAA_SCALAR_BYTES],
                              const uint8_t s[ANONATTEST_DAA_SCALAR_BYTES]) {
  key_proof made; /* whoever takes the proof checks the range of s */
  (void)fp_decode(&made.c, digest);
  (void)fp_decode(&made.s, s);
  memcpy(made.n, nonce, sizeof made.n);
  proof_challenge(&made.c, made.n, &made.c);
  (void)write_proof(proof, &made);
}

anonattest_result
anonattest_daa_tpm_join_response(uint8_t response[ANONATTEST_DAA_RESPONSE_BYTES],
                                 const anonattest_daa_group *group, anonattest_bytes hello,
                                 anonattest_bytes challenge,
                                 const uint8_t proof[ANONATTEST_DAA_PROOF_BYTES],
                                 const uint8_t mac_key[ANONATTEST_DAA_MAC_KEY_BYTES]) {
  joining join;
  TRY(conclude(joining_start(&join, group, hello, challenge)));
  uint8_t *request = response + RESPONSE_REQUEST;
  memcpy(write_point(request, &join.signer.q), proof, ANONATTEST_DAA_PROOF_BYTES);
  const bool holds = request_check(&join.signer.q, request, &join.message) == ANONATTEST_OK;
  finish_response(response, challenge.data, mac_key);
  return conclude_output(response, ANONATTEST_DAA_RESPONSE_BYTES,
                         holds ? ANONATTEST_OK : ANONATTEST_SIGNER_PROOF);
}
