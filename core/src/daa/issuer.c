/* The issuer's side of the join. */
#include "daa/wire.h"

/* Where each field of a pending join begins. Its head and nonce lie as in a response. */
enum {
  PENDING_MAC_KEY = JOIN_NONCE + JOIN_NONCE_BYTES,
  PENDING_BINDING = PENDING_MAC_KEY + ANONATTEST_DAA_MAC_KEY_BYTES,
  PENDING_Q = PENDING_BINDING + SHA256_BYTES,
  PENDING_GROUP_ID = PENDING_Q + POINT_BYTES
};
_Static_assert(PENDING_GROUP_ID + GROUP_ID_BYTES == ANONATTEST_DAA_PENDING_BYTES, "");

INTERNAL anonattest_result issuing_check(const anonattest_daa_issuer *issuer,
                                         const anonattest_daa_list *rogue_list,
                                         const uint8_t *entropy) {
  if (issuer == NULL || issuer->tag != TAG_DAA_ISSUER) {
    return ANONATTEST_ARGUMENT;
  }
  TRY(list_check(rogue_list, ANONATTEST_DAA_ROGUE_LIST, issuer->group_id));
  return entropy_is_alive(entropy) ? ANONATTEST_OK : ANONATTEST_ENTROPY;
}

INTERNAL void issuer_stream(random_stream *r, purpose use, const anonattest_daa_issuer *issuer,
                            anonattest_bytes input, const uint8_t *entropy) {
  uint8_t key[FP_BYTES];
  fp_encode(key, &issuer->key[KEY_X]);
  stream_start(r, use,
               INPUTS({entropy, ANONATTEST_ENTROPY_BYTES}, {key, sizeof key},
                      {issuer->group_id, GROUP_ID_BYTES}, input));
  WIPE(key);
}

anonattest_result anonattest_daa_issuer_challenge(uint8_t *challenge,
                                                  uint8_t pending[ANONATTEST_DAA_PENDING_BYTES],
                                                  const anonattest_daa_issuer *issuer,
                                                  anonattest_bytes hello,
                                                  const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]) {
  greeting signer;
  TRY(issuing_check(issuer, NULL, entropy));
  TRY(conclude(hello_decode(&signer, hello)));
  struct {
    random_stream stream;
    uint8_t seed[SEED_BYTES];
  } secret;
  issuer_stream(&secret.stream, PURPOSE_DAA_CHALLENGE, issuer, hello, entropy);
  (void)write_head(pending, DAA_FILE_PENDING);
  stream_next(pending + JOIN_NONCE, &secret.stream);
  /* Public: the nonce, which the challenge carries. */
  declassify_memory(pending + JOIN_NONCE, JOIN_NONCE_BYTES);
  stream_next(pending + PENDING_MAC_KEY, &secret.stream);
  join_binding(pending + PENDING_BINDING, issuer->group_key, pending + JOIN_NONCE, hello);
  memcpy(write_point(pending + PENDING_Q, &signer.q), issuer->group_id, GROUP_ID_BYTES);

  memcpy(write_head(challenge, DAA_FILE_CHALLENGE), pending + JOIN_NONCE, JOIN_NONCE_BYTES);
  send_seed(challenge + CHALLENGE_SECRET, secret.seed, &signer, &secret.stream);
  seal(challenge + CHALLENGE_BLOB, pending + PENDING_MAC_KEY, secret.seed, hello.data);
  /* Public: the challenge, in which the MAC key is sealed. */
  declassify_memory(challenge, challenge_size(&signer));
  WIPE(secret);
  const anonattest_result result =
      conclude_output(challenge, challenge_size(&signer), ANONATTEST_OK);
  return conclude_output(pending, ANONATTEST_DAA_PENDING_BYTES, result);
}

/* With t = r y:  A = r P1,  B = t P1,  D = t Q  and  C = x (A + D).  The proof is of t. */
OUTLINED void certify(uint8_t *bytes, const anonattest_daa_issuer *issuer, const g1 *q,
                      const uint8_t *entropy) {
  struct {
    random_stream stream;
    fp r, t, xr, xt, k;
  } secret;
  g1 p1;
  uint8_t encoded[G1_BYTES];
  g1_set_generator(&p1);
  g1_encode(encoded, q);
  issuer_stream(&secret.stream, PURPOSE_DAA_CREDENTIAL, issuer,
                (anonattest_bytes){encoded, sizeof encoded}, entropy);
  fp_random(&secret.r, &secret.stream);
  fp_random(&secret.k, &secret.stream);
  fp_mul(&secret.t, &secret.r, &issuer->key[KEY_Y]);
  fp_mul(&secret.xr, &secret.r, &issuer->key[KEY_X]);
  fp_mul(&secret.xt, &secret.t, &issuer->key[KEY_X]);
  const g1_sum parts[PARTS] = {
      [PART_A] = {{{&p1, &secret.r}}},
      [PART_B] = {{{&p1, &secret.t}}},
      [PART_C] = {{{&p1, &secret.xr}, {q, &secret.xt}}},
      [PART_D] = {{{q, &secret.t}}},
  };
  issued_credential issued;
  g1 commitments[2];
  g1_sums(issued.value.point, parts, PARTS);
  g1_terms(commitments, (const g1_term[]){{&p1, &secret.k}, {q, &secret.k}}, 2);
  credential_challenge(&issued.c, commitments, q, &issued.value);
  fp_respond(&issued.s, &secret.k, &issued.c, &secret.t);
  issued_encode(bytes, &issued);
  /* Public: the credential, which is sent in clear. */
  declassify_memory(bytes, ANONATTEST_DAA_ISSUED_BYTES);
  WIPE(secret);
}

INTERNAL anonattest_result answer_request(uint8_t *issued, const anonattest_daa_issuer *issuer,
                                          const uint8_t *request,
                                          const anonattest_daa_message *message,
                                          const anonattest_daa_list *rogue_list,
                                          const uint8_t *entropy) {
  g1 p1;
  g1 q;
  g1_set_generator(&p1);
  TRY(request_check(&q, request, message));
  if (rogue_list != NULL && find_rogue_key(rogue_list, &p1, &q, NULL) != rogue_list->count) {
    return ANONATTEST_KEY_LISTED;
  }
  certify(issued, issuer, &q, entropy);
  return ANONATTEST_OK;
}

INTERNAL anonattest_result answer_response(uint8_t *issued, const uint8_t *pending,
                                           const anonattest_daa_issuer *issuer,
                                           const uint8_t *response,
                                           const anonattest_daa_list *rogue_list,
                                           const uint8_t *entropy) {
  uint8_t tag[SHA256_BYTES];
  join_tag(tag, pending + PENDING_MAC_KEY, response);
  /* Public: whether the whole tag is right. A MAC key gets one try. */
  if (!declassify(bytes_equal(tag, response + RESPONSE_TAG, sizeof tag))) {
    return ANONATTEST_JOIN_TAG;
  }
  if (!bytes_equal(response + RESPONSE_REQUEST + REQUEST_Q, pending + PENDING_Q, POINT_BYTES)) {
    return ANONATTEST_JOIN_PROOF; /* for another key than the one in the chip */
  }
  uint8_t text[JOIN_TEXT_BYTES];
  const anonattest_daa_message message = join_message(text, pending + PENDING_BINDING);
  return answer_request(issued, issuer, response + RESPONSE_REQUEST, &message, rogue_list, entropy);
}

anonattest_result anonattest_daa_issue_credential(uint8_t issued[ANONATTEST_DAA_ISSUED_BYTES],
                                                  uint8_t pending[ANONATTEST_DAA_PENDING_BYTES],
                                                  const anonattest_daa_issuer *issuer,
                                                  anonattest_bytes response,
                                                  const anonattest_daa_list *rogue_list,
                                                  const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]) {
  TRY(issuing_check(issuer, rogue_list, entropy));
  TRY(join_message_check(response, DAA_FILE_RESPONSE, ANONATTEST_DAA_RESPONSE_BYTES));
  /* A spent one is all zeros. */
  TRY(pending[0] != 0 ? head_check(pending, DAA_FILE_PENDING) : ANONATTEST_JOIN_NONCE);
  if (!bytes_equal(pending + JOIN_NONCE, response.data + JOIN_NONCE, JOIN_NONCE_BYTES) ||
      !bytes_equal(pending + PENDING_GROUP_ID, issuer->group_id, GROUP_ID_BYTES)) {
    return ANONATTEST_JOIN_NONCE;
  }
  const anonattest_result result =
      answer_response(issued, pending, issuer, response.data, rogue_list, entropy);
  anonattest_wipe(pending, ANONATTEST_DAA_PENDING_BYTES);
  return conclude_output(issued, ANONATTEST_DAA_ISSUED_BYTES, result);
}

anonattest_result
anonattest_daa_issue_for_request(uint8_t issued[ANONATTEST_DAA_ISSUED_BYTES],
                                 const anonattest_daa_issuer *issuer, anonattest_bytes request,
                                 anonattest_bytes text, const anonattest_daa_list *rogue_list,
                                 const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]) {
  TRY(issuing_check(issuer, rogue_list, entropy));
  TRY(file_header_check(request, DAA_FILE_REQUEST));
  if (request.size != ANONATTEST_DAA_REQUEST_BYTES) {
    return ANONATTEST_JOIN_SIZE;
  }
  const anonattest_daa_message message = {text, .raw = true};
  return conclude_output(
      issued, ANONATTEST_DAA_ISSUED_BYTES,
      answer_request(issued, issuer, request.data, &message, rogue_list, entropy));
}

anonattest_result anonattest_daa_issue_key(uint8_t key[ANONATTEST_DAA_SCALAR_BYTES],
                                           uint8_t issued[ANONATTEST_DAA_ISSUED_BYTES],
                                           const anonattest_daa_issuer *issuer,
                                           const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]) {
  TRY(issuing_check(issuer, NULL, entropy));
  struct {
    random_stream stream;
    fp key;
  } secret;
  g1 q;
  issuer_stream(&secret.stream, PURPOSE_DAA_BULK_KEY, issuer, (anonattest_bytes){NULL, 0}, entropy);
  fp_random(&secret.key, &secret.stream);
  public_key_of(&q, &secret.key);
  certify(issued, issuer, &q, entropy);
  fp_encode(key, &secret.key);
  WIPE(secret);
  const anonattest_result result =
      conclude_output(issued, ANONATTEST_DAA_ISSUED_BYTES, ANONATTEST_OK);
  return conclude_output(key, ANONATTEST_DAA_SCALAR_BYTES, result);
}
