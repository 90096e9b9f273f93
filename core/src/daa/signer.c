/* The secure signer in software. */
#include "daa/wire.h"

/* Where each field of a membership begins, after its head. */
enum {
  MEMBERSHIP_KEY = HEAD_BYTES,
  MEMBERSHIP_B = MEMBERSHIP_KEY + FP_BYTES,
  MEMBERSHIP_GROUP_ID = MEMBERSHIP_B + POINT_BYTES
};

/* The signer only hashes the group key, so its header is all that can show a wrong file. */
INLINED anonattest_result group_key_check(const uint8_t *group_key) {
  return file_header_check((anonattest_bytes){group_key, FILE_HEADER_BYTES}, DAA_FILE_GROUP);
}

/* Also gives the endorsement key, decoded. */
OUTLINED anonattest_result make_hello(uint8_t *hello, fp *endorsement, const uint8_t *key,
                                      const uint8_t *endorsement_key) {
  g1 points[2];
  TRY(secret_decode(endorsement, key));
  public_key_of(&points[0], endorsement);
  TRY(secret_decode(endorsement, endorsement_key));
  public_key_of(&points[1], endorsement);
  hello_encode(hello, &points[0], &points[1]);
  /* Public: the two public keys, which the issuer receives. */
  declassify_memory(hello, ANONATTEST_DAA_HELLO_BYTES);
  return ANONATTEST_OK;
}

anonattest_result
anonattest_daa_signer_hello(uint8_t hello[ANONATTEST_DAA_HELLO_BYTES],
                            const uint8_t key[ANONATTEST_DAA_SCALAR_BYTES],
                            const uint8_t endorsement_key[ANONATTEST_DAA_SCALAR_BYTES]) {
  fp secret;
  const anonattest_result result = make_hello(hello, &secret, key, endorsement_key);
  WIPE(secret);
  return conclude_output(hello, ANONATTEST_DAA_HELLO_BYTES, result);
}

/* Q and its proof. */
OUTLINED anonattest_result make_request(uint8_t *request, const uint8_t *key,
                                        const anonattest_daa_message *message,
                                        const uint8_t *entropy) {
  prover secret = {.blinding = {{1}}};
  const anonattest_result result =
      entropy != NULL ? secret_decode(&secret.key, key) : ANONATTEST_ENTROPY;
  if (result == ANONATTEST_OK) {
    statement about;
    stream_start(&secret.stream, PURPOSE_DAA_REQUEST,
                 INPUTS({entropy, ANONATTEST_ENTROPY_BYTES}, {key, FP_BYTES}, message->payload));
    about.group_id = NULL;
    about.message = message;
    g1 *p1 = &about.point[AT_J]; /* free, as there is no basename */
    g1_set_generator(p1);
    prove(request + REQUEST_Q + POINT_BYTES, &about, p1, &secret);
    (void)write_point(write_file_header(request, DAA_FILE_REQUEST), &about.point[AT_V]);
    /* Public: the request. */
    declassify_memory(request, ANONATTEST_DAA_REQUEST_BYTES);
  }
  WIPE(secret);
  return result;
}

anonattest_result anonattest_daa_signer_request(uint8_t request[ANONATTEST_DAA_REQUEST_BYTES],
                                                const uint8_t key[ANONATTEST_DAA_SCALAR_BYTES],
                                                anonattest_bytes text,
                                                const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]) {
  const anonattest_bytes reserved = TEXT(ENVELOPE_LABEL);
  if (text.size >= reserved.size && bytes_equal(text.data, reserved.data, reserved.size)) {
    return ANONATTEST_TEXT_RESERVED;
  }
  const anonattest_daa_message message = {text, .raw = true};
  return conclude_output(request, ANONATTEST_DAA_REQUEST_BYTES,
                         make_request(request, key, &message, entropy));
}

/* Recovers the MAC key, which succeeds only under the name of this signer's own key. */
OUTLINED anonattest_result open_challenge(uint8_t *mac_key, uint8_t *hello, const uint8_t *key,
                                          const uint8_t *endorsement_key,
                                          anonattest_bytes challenge) {
  struct {
    fp endorsement;
    uint8_t seed[SEED_BYTES];
  } secret;
  TRY(join_message_check(challenge, DAA_FILE_CHALLENGE, ANONATTEST_DAA_CHALLENGE_BYTES));
  anonattest_result result = make_hello(hello, &secret.endorsement, key, endorsement_key);
  if (result == ANONATTEST_OK &&
      !(receive_seed(secret.seed, challenge.data + CHALLENGE_SECRET, &secret.endorsement, hello) &&
        unseal(mac_key, challenge.data + CHALLENGE_BLOB, secret.seed, hello))) {
    result = ANONATTEST_JOIN_SEALED;
  }
  WIPE(secret);
  return result;
}

anonattest_result anonattest_daa_signer_respond(
    uint8_t response[ANONATTEST_DAA_RESPONSE_BYTES], const uint8_t key[ANONATTEST_DAA_SCALAR_BYTES],
    const uint8_t endorsement_key[ANONATTEST_DAA_SCALAR_BYTES],
    const uint8_t group_key[ANONATTEST_DAA_GROUP_KEY_BYTES], anonattest_bytes challenge,
    const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]) {
  _Static_assert(ANONATTEST_DAA_HELLO_BYTES <= ANONATTEST_DAA_RESPONSE_BYTES,
                 "it lies there at first");
  const anonattest_bytes hello = {response, ANONATTEST_DAA_HELLO_BYTES};
  uint8_t mac_key[ANONATTEST_DAA_MAC_KEY_BYTES];
  anonattest_result result = group_key_check(group_key);
  if (result == ANONATTEST_OK) {
    result = open_challenge(mac_key, response, key, endorsement_key, challenge);
  }
  if (result == ANONATTEST_OK) {
    uint8_t text[JOIN_TEXT_BYTES];
    uint8_t *binding = response + RESPONSE_TAG;
    join_binding(binding, group_key, challenge.data + JOIN_NONCE, hello);
    const anonattest_daa_message message = join_message(text, binding);
    result = make_request(response + RESPONSE_REQUEST, key, &message, entropy);
    finish_response(response, challenge.data, mac_key);
  }
  WIPE(mac_key);
  return conclude_output(response, ANONATTEST_DAA_RESPONSE_BYTES, result);
}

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
