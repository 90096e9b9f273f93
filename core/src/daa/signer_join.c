/* The software signer's side of a join, up to the credential. */
#include "daa/wire.h"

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
