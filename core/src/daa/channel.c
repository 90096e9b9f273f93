/* The endorsement channel: the ECIES of TPM2_MakeCredential. A seed is sent to the endorsement key,
 * and seals the MAC key for the one signing key that the hello names.
 *
 *   blob = sized(HMAC(body || name)) || body,  where body = AES-CFB(sized(MAC key)) */
#include "daa/wire.h"
#include "hash/hmac.h"

#define SIZED_BYTES (2 + (size_t)SHA256_BYTES)

/* A TPM's labels include their terminator. */
#define LABEL_OF(string) {(const uint8_t *)(string), sizeof(string)}
static const anonattest_bytes IDENTITY_LABEL = LABEL_OF("IDENTITY");
static const uint8_t FIRST_BLOCK[4] = {0, 0, 0, 1};

/* KDFe, of three x coordinates: the shared point's, the ephemeral key's and the endorsement key's.
 */
INLINED void agreed_seed(uint8_t seed[SEED_BYTES], const uint8_t *shared, const uint8_t *ephemeral,
                         const uint8_t *endorsement) {
  sha256(seed, INPUTS({FIRST_BLOCK, 4}, {shared, FQ_BYTES}, IDENTITY_LABEL, {ephemeral, FQ_BYTES},
                      {endorsement, FQ_BYTES}));
}

typedef struct {
  uint8_t name[2 + SHA256_BYTES]; /* of the signing key */
  uint8_t cipher_key[SHA256_BYTES], integrity_key[SHA256_BYTES];
  uint8_t plain[SIZED_BYTES], tag[SHA256_BYTES];
} channel;

/* KDFa, for keys of 128 and 256 bits. */
OUTLINED void channel_open(channel *r, const uint8_t seed[SEED_BYTES], const uint8_t *hello) {
  static const uint8_t BITS[2][4] = {{0, 0, U16(128)}, {0, 0, U16(256)}};
  r->name[0] = 0;
  r->name[1] = ALG_SHA256;
  sha256(r->name + 2, INPUTS({hello + HELLO_KEY_AREA, ANONATTEST_DAA_KEY_AREA_BYTES}));
  hmac(r->cipher_key, seed,
       INPUTS({FIRST_BLOCK, 4}, LABEL_OF("STORAGE"), {r->name, sizeof r->name}, {BITS[0], 4}));
  hmac(r->integrity_key, seed, INPUTS({FIRST_BLOCK, 4}, LABEL_OF("INTEGRITY"), {BITS[1], 4}));
}

INTERNAL void channel_tag(channel *keys, const uint8_t *body) {
  hmac(keys->tag, keys->integrity_key,
       INPUTS({body, SIZED_BYTES}, {keys->name, sizeof keys->name}));
}

INTERNAL void seal(uint8_t blob[ANONATTEST_DAA_BLOB_BYTES], const uint8_t *mac_key,
                   const uint8_t seed[SEED_BYTES], const uint8_t *hello) {
  channel secret;
  channel_open(&secret, seed, hello);
  (void)write_sized(secret.plain, mac_key);
  aes_cfb(blob + SIZED_BYTES, secret.plain, SIZED_BYTES, secret.cipher_key, false);
  channel_tag(&secret, blob + SIZED_BYTES);
  (void)write_sized(blob, secret.tag);
  WIPE(secret);
}

/* Decrypts nothing unless the blob's own tag is right. */
OUTLINED bool unseal(uint8_t *mac_key, const uint8_t blob[ANONATTEST_DAA_BLOB_BYTES],
                     const uint8_t seed[SEED_BYTES], const uint8_t *hello) {
  channel secret;
  channel_open(&secret, seed, hello);
  channel_tag(&secret, blob + SIZED_BYTES);
  (void)write_sized(secret.plain, secret.tag);
  reader in = {secret.plain, bytes_equal(secret.plain, blob, SIZED_BYTES)};
  if (declassify(in.sound)) {
    aes_cfb(secret.plain, blob + SIZED_BYTES, SIZED_BYTES, secret.cipher_key, true);
    read_sized(mac_key, &in);
  }
  WIPE(secret);
  return declassify(in.sound);
}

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

/* Draws a seed, and writes the `secret` of a challenge. */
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

/* The software signer's side. Fails before any multiplication unless the point is in G1. */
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
