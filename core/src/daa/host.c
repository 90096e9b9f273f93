/* The host's side of a member: checking its credential, blinding it, and completing a signature. */
#include "daa/wire.h"

INTERNAL anonattest_result check_issued(const anonattest_daa_group *group, anonattest_bytes bytes,
                                        const anonattest_bytes *hello, const uint8_t *entropy) {
  TRY(group_check(group));
  if (!entropy_is_alive(entropy)) {
    return ANONATTEST_ENTROPY;
  }
  issued_credential issued;
  TRY(issued_decode(&issued, bytes));
  if (hello != NULL) {
    greeting signer;
    TRY(hello_decode(&signer, *hello));
    /* Public: whether the credential is for this signer. */
    if (!issued.has_proof || !declassify(issued_proof_holds(&issued, &signer.q))) {
      return ANONATTEST_KEY_INVALID;
    }
  }
  random_stream stream;
  weights by;
  g1_sum sums[PAIRS];
  g1 arguments[PAIRS];
  stream_start(&stream, PURPOSE_DAA_WEIGHTS,
               INPUTS({entropy, ANONATTEST_ENTROPY_BYTES}, {group->id, GROUP_ID_BYTES}, bytes));
  weights_random(&by, &stream);
  argument_sums(sums, &issued.value, &by);
  g1_sums(arguments, sums, PAIRS);
  /* Public: whether the group's issuer made the credential. */
  return declassify(pairings_cancel(group, arguments)) ? ANONATTEST_OK
                                                       : ANONATTEST_CREDENTIAL_MISMATCH;
}

anonattest_result anonattest_daa_credential_check(const anonattest_daa_group *group,
                                                  anonattest_bytes credential,
                                                  const anonattest_bytes *hello,
                                                  const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]) {
  return conclude(check_issued(group, credential, hello, entropy));
}

INTERNAL anonattest_result credential_decode(credential_points *r, const uint8_t *bytes) {
  TRY(file_header_check((anonattest_bytes){bytes, FILE_HEADER_BYTES}, DAA_FILE_CREDENTIAL));
  reader in = {bytes + FILE_HEADER_BYTES, 1};
  read_credential(r, &in);
  /* Public: whether the credential is well formed. */
  return declassify(in.sound) ? ANONATTEST_OK : ANONATTEST_KEY_ENCODING;
}

anonattest_result
anonattest_daa_randomize(uint8_t randomized[ANONATTEST_DAA_CREDENTIAL_BYTES],
                         uint8_t blinding[ANONATTEST_DAA_SCALAR_BYTES],
                         const uint8_t credential[ANONATTEST_DAA_CREDENTIAL_BYTES],
                         const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]) {
  if (!entropy_is_alive(entropy)) {
    return ANONATTEST_ENTROPY;
  }
  struct {
    random_stream stream;
    fp l;
    credential_points given, blinded;
  } secret;
  anonattest_result result = credential_decode(&secret.given, credential);
  if (result == ANONATTEST_OK) {
    g1_term terms[PARTS];
    for (size_t i = 0; i < PARTS; i++) {
      terms[i] = (g1_term){&secret.given.point[i], &secret.l};
    }
    stream_start(
        &secret.stream, PURPOSE_DAA_BLINDING,
        INPUTS({entropy, ANONATTEST_ENTROPY_BYTES}, {credential, ANONATTEST_DAA_CREDENTIAL_BYTES}));
    fp_random(&secret.l, &secret.stream);
    g1_terms(secret.blinded.point, terms, PARTS);
    (void)write_credential_file(randomized, &secret.blinded);
    /* Public: R, S, T and W, which the signature carries. */
    declassify_memory(randomized, ANONATTEST_DAA_CREDENTIAL_BYTES);
    fp_encode(blinding, &secret.l);
  }
  WIPE(secret);
  result = conclude_output(randomized, ANONATTEST_DAA_CREDENTIAL_BYTES, result);
  return conclude_output(blinding, ANONATTEST_DAA_SCALAR_BYTES, result);
}

/* Starts the statement of a signature: G = S and V = W. */
INTERNAL void signature_statement(statement *r, const credential_points *randomized,
                                  const uint8_t *group_id, const anonattest_daa_message *message) {
  statement_start(r, group_id, message);
  r->point[AT_G] = randomized->point[PART_B];
  r->point[AT_V] = randomized->point[PART_D];
}

INTERNAL g1 *pseudonym_in(statement *about) {
  return has_basename(about->message) ? &about->point[AT_K] : NULL;
}

INTERNAL anonattest_result assemble(uint8_t *signature, const uint8_t *randomized,
                                    anonattest_bytes bytes, const uint8_t *group_id,
                                    const anonattest_daa_message *message) {
  credential_points blinded;
  TRY(message_check(message));
  TRY(credential_decode(&blinded, randomized));
  if (bytes.size != proof_size(message)) {
    return ANONATTEST_SIGNER_PROOF;
  }
  statement about;
  key_proof given;
  reader in = {bytes.data, 1};
  signature_statement(&about, &blinded, group_id, message);
  read_proof(&given, &in);
  if (has_basename(message)) {
    read_point(&about.point[AT_K], &in);
  }
  if (!in.sound || !proof_holds(&about, &given)) {
    return ANONATTEST_SIGNER_PROOF;
  }
  signature_encode(signature, &given, &blinded, pseudonym_in(&about));
  return ANONATTEST_OK;
}

anonattest_result anonattest_daa_assemble(uint8_t *signature,
                                          const uint8_t randomized[ANONATTEST_DAA_CREDENTIAL_BYTES],
                                          anonattest_bytes proof,
                                          const uint8_t group_id[ANONATTEST_DAA_GROUP_ID_BYTES],
                                          const anonattest_daa_message *message) {
  return conclude_output(signature, anonattest_daa_signature_size(message),
                         assemble(signature, randomized, proof, group_id, message));
}
