/* The host's share of a proof whose secret steps a TPM takes. */
#include "daa/wire.h"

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
