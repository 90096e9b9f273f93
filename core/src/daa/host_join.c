/* A join's response, as a host builds it from its signer's proof. */
#include "daa/wire.h"

/* The join's message, as a host rebuilds it at each step. */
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

anonattest_result
anonattest_daa_tpm_join_response(uint8_t response[ANONATTEST_DAA_RESPONSE_BYTES],
                                 const anonattest_daa_group *group, anonattest_bytes hello,
                                 anonattest_bytes challenge,
                                 const uint8_t proof[ANONATTEST_DAA_PROOF_BYTES],
                                 const uint8_t mac_key[ANONATTEST_DAA_MAC_KEY_BYTES]) {
  joining join;
  TRY(conclude(joining_start(&join, group, hello, challenge)));
  uint8_t *request = response + RESPONSE_REQUEST;
  uint8_t *out = write_file_header(request, DAA_FILE_REQUEST);
  memcpy(write_point(out, &join.signer.q), proof, ANONATTEST_DAA_PROOF_BYTES);
  const bool holds = request_check(&join.signer.q, request, &join.message) == ANONATTEST_OK;
  finish_response(response, challenge.data, mac_key);
  return conclude_output(response, ANONATTEST_DAA_RESPONSE_BYTES,
                         holds ? ANONATTEST_OK : ANONATTEST_SIGNER_PROOF);
}
