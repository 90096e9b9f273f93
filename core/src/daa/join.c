/* What both ends of a join compute. formats.h has the layouts of its messages. */
#include "daa/wire.h"

#define JOIN_NONCE_BYTES ANONATTEST_DAA_JOIN_NONCE_BYTES

/* Where each field begins. A challenge and a response both have the nonce first. */
enum {
  JOIN_NONCE = HEAD_BYTES,
  CHALLENGE_BLOB = JOIN_NONCE + JOIN_NONCE_BYTES,
  CHALLENGE_SECRET = CHALLENGE_BLOB + ANONATTEST_DAA_BLOB_BYTES,
  RESPONSE_REQUEST = JOIN_NONCE + JOIN_NONCE_BYTES,
  REQUEST_Q = FILE_HEADER_BYTES,
  RESPONSE_TAG = RESPONSE_REQUEST + ANONATTEST_DAA_REQUEST_BYTES
};

INTERNAL size_t challenge_size(const greeting *to) {
  return CHALLENGE_SECRET + sent_seed_size(to);
}

INTERNAL anonattest_result join_message_check(anonattest_bytes message, unsigned kind,
                                              size_t size) {
  if (message.size >= HEAD_BYTES) {
    TRY(head_check(message.data, kind));
  }
  return message.size == size ? ANONATTEST_OK : ANONATTEST_JOIN_SIZE;
}

anonattest_result anonattest_daa_hello_read(anonattest_bytes *endorsement_key,
                                            anonattest_bytes hello) {
  greeting decoded;
  TRY(conclude(hello_decode(&decoded, hello)));
  *endorsement_key = endorsement_area(hello);
  return ANONATTEST_OK;
}

/* H(X || Y || nonce || endorsement key): one broken chip cannot then answer for another. */
INTERNAL void join_binding(uint8_t binding[SHA256_BYTES], const uint8_t *group_key,
                           const uint8_t *nonce, anonattest_bytes hello) {
  sha256(binding, INPUTS({group_key, ANONATTEST_DAA_GROUP_KEY_BYTES}, {nonce, JOIN_NONCE_BYTES},
                         endorsement_area(hello)));
}

#define JOIN_LABEL "daa-join:"
#define JOIN_TEXT_BYTES (sizeof JOIN_LABEL - 1 + (size_t)2 * SHA256_BYTES)

/* The message of the request: the label, and the public binding in lower-case hex. That has no
 * branch, so that a signer's whole response takes one path. */
INTERNAL anonattest_daa_message join_message(uint8_t text[JOIN_TEXT_BYTES],
                                             const uint8_t binding[SHA256_BYTES]) {
  uint8_t *out = write_bytes(text, (const uint8_t *)JOIN_LABEL, sizeof JOIN_LABEL - 1);
  for (size_t i = 0; i < (size_t)2 * SHA256_BYTES; i++) {
    const uint32_t nibble = binding[i / 2] >> (i % 2 == 0 ? 4 : 0) & 15;
    out[i] = (uint8_t)('0' + nibble + ((9 - nibble) >> 8 & ('a' - '0' - 10)));
  }
  return (anonattest_daa_message){{text, JOIN_TEXT_BYTES}, .raw = true};
}

/* HMAC(P1 || request || nonce), over a response that has those two. */
OUTLINED void join_tag(uint8_t tag[SHA256_BYTES], const uint8_t *mac_key, const uint8_t *response) {
  g1 p1;
  uint8_t encoded[POINT_BYTES];
  g1_set_generator(&p1);
  (void)write_point(encoded, &p1);
  hmac(tag, mac_key,
       INPUTS({encoded, sizeof encoded},
              {response + RESPONSE_REQUEST, ANONATTEST_DAA_REQUEST_BYTES},
              {response + JOIN_NONCE, JOIN_NONCE_BYTES}));
}

/* Completes a response whose request is in place. */
INTERNAL void finish_response(uint8_t *response, const uint8_t *challenge, const uint8_t *mac_key) {
  memcpy(response, challenge, RESPONSE_REQUEST);
  (void)write_file_header(response, DAA_FILE_RESPONSE);
  join_tag(response + RESPONSE_TAG, mac_key, response);
  /* Public: the response. */
  declassify_memory(response, ANONATTEST_DAA_RESPONSE_BYTES);
}

/* Gives Q, if the request proves knowledge of its logarithm. */
INTERNAL anonattest_result request_check(g1 *q, const uint8_t *request,
                                         const anonattest_daa_message *message) {
  TRY(file_header_check((anonattest_bytes){request, REQUEST_Q}, DAA_FILE_REQUEST));
  statement about = {.message = message};
  key_proof given;
  reader in = {request + REQUEST_Q, 1};
  g1_set_generator(&about.point[AT_G]);
  read_point(&about.point[AT_V], &in);
  read_proof(&given, &in);
  if (!in.sound) {
    return ANONATTEST_JOIN_ENCODING;
  }
  *q = about.point[AT_V];
  return proof_holds(&about, &given) ? ANONATTEST_OK : ANONATTEST_JOIN_PROOF;
}
