/* A software signer's hello, and sending it a seed. No TPM has this curve, so keys are plain
 * points.
 *
 *   hello   header, Q, the endorsement key's own header, its point
 *   secret  an ephemeral point */
#include "daa/wire.h"

#define HELLO_ENDORSEMENT_POINT (HELLO_ENDORSEMENT_AREA + FILE_HEADER_BYTES)

struct greeting {
  g1 q, endorsement;
};

INTERNAL void hello_encode(uint8_t bytes[ANONATTEST_DAA_HELLO_BYTES], const g1 *q,
                           const g1 *endorsement) {
  uint8_t *out = write_g1(write_file_header(bytes, DAA_FILE_HELLO), q);
  g1_encode(write_file_header(out, DAA_FILE_ENDORSEMENT_KEY), endorsement);
}

INTERNAL anonattest_result hello_decode(greeting *r, anonattest_bytes hello) {
  TRY(file_header_check(hello, DAA_FILE_HELLO));
  if (hello.size != ANONATTEST_DAA_HELLO_BYTES) {
    return ANONATTEST_JOIN_SIZE;
  }
  g1 keys[2];
  const size_t decoded = g1_decode_many(keys, hello.data + HELLO_KEY_AREA,
                                        HELLO_ENDORSEMENT_POINT - HELLO_KEY_AREA, 2);
  if (decoded == 0) {
    return ANONATTEST_SIGNING_KEY;
  }
  if (decoded == 1 ||
      file_header_check(endorsement_area(hello), DAA_FILE_ENDORSEMENT_KEY) != ANONATTEST_OK) {
    return ANONATTEST_ENDORSEMENT_KEY;
  }
  *r = (greeting){keys[0], keys[1]};
  return ANONATTEST_OK;
}

INTERNAL size_t sent_seed_size(const greeting *to) {
  (void)to;
  return G1_BYTES;
}

INTERNAL void send_seed(uint8_t *out, uint8_t seed[SEED_BYTES], const greeting *to,
                        random_stream *stream) {
  struct {
    fp ephemeral;
    g1 multiples[2];
    uint8_t shared[G1_BYTES];
  } secret;
  g1 p1;
  uint8_t endorsement[G1_BYTES];
  g1_set_generator(&p1);
  fp_random(&secret.ephemeral, stream);
  const g1_term terms[] = {{&p1, &secret.ephemeral}, {&to->endorsement, &secret.ephemeral}};
  g1_terms(secret.multiples, terms, COUNT_OF(terms));
  g1_encode(out, &secret.multiples[0]);
  g1_encode(secret.shared, &secret.multiples[1]);
  g1_encode(endorsement, &to->endorsement);
  agreed_seed(seed, secret.shared, out, endorsement);
  WIPE(secret);
}

OUTLINED bool receive_seed(uint8_t seed[SEED_BYTES], const uint8_t *secret,
                           const fp *endorsement_key, const uint8_t *hello) {
  g1 point;
  uint8_t shared[G1_BYTES];
  if (!g1_decode(&point, secret)) {
    return false;
  }
  g1_terms(&point, &(const g1_term){&point, endorsement_key}, 1);
  g1_encode(shared, &point);
  agreed_seed(seed, shared, secret, hello + HELLO_ENDORSEMENT_POINT);
  WIPE(point);
  WIPE(shared);
  return true;
}
