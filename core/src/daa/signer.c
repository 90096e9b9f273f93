/* The software signer as a member: accepting a credential, and proving with it. */
#include "daa/wire.h"

/* Where each field of a membership begins, after its head. */
enum {
  MEMBERSHIP_KEY = HEAD_BYTES,
  MEMBERSHIP_B = MEMBERSHIP_KEY + FP_BYTES,
  MEMBERSHIP_GROUP_ID = MEMBERSHIP_B + POINT_BYTES
};

/* Whether D = sk B. The issuer's proof says so if there is one. Without, the signer multiplies B.
 * That tells the caller whether any signature's (S, W) is this key's, so it is only for a caller
 * that holds the key. */
INTERNAL anonattest_result check_binding(const issued_credential *issued, const fp *key) {
  g1 multiple;
  choice sound;
  if (issued->has_proof) {
    public_key_of(&multiple, key);
    sound = issued_proof_holds(issued, &multiple);
  } else {
    g1_terms(&multiple, &(const g1_term){&issued->value.point[PART_B], key}, 1);
    sound = g1_equal(&multiple, &issued->value.point[PART_D]);
  }
  WIPE(multiple);
  /* Public: whether the credential is for this key. */
  return declassify(sound) ? ANONATTEST_OK : ANONATTEST_KEY_INVALID;
}

anonattest_result
anonattest_daa_signer_accept(uint8_t membership[ANONATTEST_DAA_MEMBERSHIP_BYTES],
                             const uint8_t key[ANONATTEST_DAA_SCALAR_BYTES],
                             const uint8_t group_key[ANONATTEST_DAA_GROUP_KEY_BYTES],
                             anonattest_bytes credential) {
  issued_credential issued;
  fp secret;
  anonattest_result result = group_key_check(group_key);
  if (result == ANONATTEST_OK) {
    result = secret_decode(&secret, key);
  }
  if (result == ANONATTEST_OK) {
    result = issued_decode(&issued, credential);
  }
  if (result == ANONATTEST_OK) {
    result = check_binding(&issued, &secret);
    (void)write_head(membership, DAA_FILE_MEMBERSHIP);
    memcpy(membership + MEMBERSHIP_KEY, key, FP_BYTES);
    memcpy(membership + MEMBERSHIP_B, credential.data + CREDENTIAL_B, POINT_BYTES);
    group_id_of(membership + MEMBERSHIP_GROUP_ID, group_key);
  }
  WIPE(secret);
  return conclude_output(membership, ANONATTEST_DAA_MEMBERSHIP_BYTES, result);
}

/* A stream for one signature. `distinction` is a blinding, or a credential. */
OUTLINED void signing_stream(random_stream *r, purpose use, const uint8_t *membership,
                             anonattest_bytes distinction, const anonattest_daa_message *message,
                             const uint8_t *entropy) {
  const uint8_t raw = message->raw;
  stream_start(r, use,
               INPUTS({entropy, ANONATTEST_ENTROPY_BYTES},
                      {membership, ANONATTEST_DAA_MEMBERSHIP_BYTES}, distinction, message->basename,
                      message->nonce, message->payload, {&raw, 1}));
}

/* Proves the statement about S = blinding B, and leaves its points in `about`. */
INTERNAL anonattest_result prove_membership(uint8_t *proof, statement *about,
                                            const uint8_t *membership, const uint8_t *blinding,
                                            const anonattest_daa_message *message,
                                            const uint8_t *entropy) {
  TRY(message_check(message));
  TRY(head_check(membership, DAA_FILE_MEMBERSHIP));
  if (entropy == NULL) {
    return ANONATTEST_ENTROPY;
  }
  prover secret;
  g1 b;
  reader in = {membership + MEMBERSHIP_B, 1};
  read_point(&b, &in);
  /* Public: whether the membership is well formed. */
  const bool sound = declassify(in.sound) &&
                     secret_decode(&secret.key, membership + MEMBERSHIP_KEY) == ANONATTEST_OK &&
                     secret_decode(&secret.blinding, blinding) == ANONATTEST_OK;
  if (sound) {
    signing_stream(&secret.stream, PURPOSE_DAA_PROOF, membership,
                   (anonattest_bytes){blinding, FP_BYTES}, message, entropy);
    statement_start(about, membership + MEMBERSHIP_GROUP_ID, message);
    prove(proof, about, &b, &secret);
  }
  WIPE(secret);
  return sound ? ANONATTEST_OK : ANONATTEST_KEY_ENCODING;
}

INTERNAL size_t proof_size(const anonattest_daa_message *message) {
  return ANONATTEST_DAA_PROOF_BYTES + (has_basename(message) ? POINT_BYTES : 0);
}

anonattest_result anonattest_daa_signer_prove(
    uint8_t *proof, const uint8_t membership[ANONATTEST_DAA_MEMBERSHIP_BYTES],
    const uint8_t blinding[ANONATTEST_DAA_SCALAR_BYTES], const anonattest_daa_message *message,
    const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]) {
  statement about;
  const anonattest_result result =
      prove_membership(proof, &about, membership, blinding, message, entropy);
  if (result == ANONATTEST_OK) {
    if (has_basename(message)) {
      (void)write_point(proof + ANONATTEST_DAA_PROOF_BYTES, &about.point[AT_K]);
    }
    /* Public: the proof and the pseudonym, which the signature carries. */
    declassify_memory(proof, proof_size(message));
  }
  return conclude_output(proof, proof_size(message), result);
}
