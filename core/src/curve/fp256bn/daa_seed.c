/* Sending a seed to an endorsement key of any of its three kinds, as a TPM expects it. */
#include "daa/wire.h"

/* Writes the `secret` of a challenge for an elliptic endorsement key, and gives the seed in it. */
INTERNAL void send_seed_on_curve(uint8_t *out, uint8_t seed[SEED_BYTES], const greeting *to,
                                 const fp *ephemeral) {
  struct {
    uint8_t own[G1_BYTES], shared[G1_BYTES], scalar[FP_BYTES];
    g1 multiples[2];
  } secret;
  if (to->kind == ENDORSED_IN_P256) {
    fp_encode(secret.scalar, ephemeral);
    anonattest_p256_agree(secret.own, secret.shared, secret.scalar, to->endorsement_key);
  } else {
    g1 p1;
    g1 key;
    g1_set_generator(&p1);
    (void)g1_decode(&key, to->endorsement_key);
    g1_terms(secret.multiples, (const g1_term[]){{&p1, ephemeral}, {&key, ephemeral}}, 2);
    g1_encode(secret.own, &secret.multiples[0]);
    g1_encode(secret.shared, &secret.multiples[1]);
  }
  agreed_seed(seed, secret.shared, secret.own, to->endorsement_key);
  (void)write_tpm_point(out, secret.own);
  WIPE(secret);
}

INTERNAL size_t sent_seed_size(const greeting *to) {
  return to->kind == ENDORSED_BY_RSA ? RSA_BYTES : TPM_POINT_BYTES;
}

INTERNAL void send_seed(uint8_t *out, uint8_t seed[SEED_BYTES], const greeting *to,
                        random_stream *stream) {
  struct {
    fp ephemeral;
    uint8_t padding[SHA256_BYTES];
  } secret;
  if (to->kind == ENDORSED_BY_RSA) {
    stream_next(seed, stream);
    stream_next(secret.padding, stream);
    rsa_oaep_encrypt(out, to->endorsement_key, IDENTITY_LABEL, seed, secret.padding);
  } else {
    fp_random(&secret.ephemeral, stream);
    send_seed_on_curve(out, seed, to, &secret.ephemeral);
  }
  WIPE(secret);
}

OUTLINED bool receive_seed(uint8_t seed[SEED_BYTES], const uint8_t *secret,
                           const fp *endorsement_key, const uint8_t *hello) {
  uint8_t ephemeral[G1_BYTES];
  g1 point;
  reader in = {secret, 1};
  read_tpm_point(ephemeral, &in);
  if (!in.sound || !g1_decode(&point, ephemeral)) {
    return false;
  }
  g1_terms(&point, &(const g1_term){&point, endorsement_key}, 1);
  fq_encode(seed, &point.x);
  agreed_seed(seed, seed, ephemeral, hello + ANONATTEST_DAA_HELLO_BYTES - TPM_POINT_BYTES + 2);
  WIPE(point);
  return true;
}
