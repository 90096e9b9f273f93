/* The endorsement channel: the ECIES of TPM2_MakeCredential. A seed is sent to the endorsement key,
 * and seals the MAC key for the one signing key that the hello names.
 *
 *   blob = sized(HMAC(body || name)) || body,  where body = AES-CFB(sized(MAC key)) */
#include "daa/wire.h"
#include "hash/hmac.h"

#define U16(value) (uint8_t)((value) >> 8), (uint8_t)(value)
#define ALG_SHA256 0x000B
#define SIZED_BYTES (2 + (size_t)SHA256_BYTES)

INTERNAL uint8_t *write_sized(uint8_t *out, const uint8_t bytes[32]) {
  out[0] = 0;
  out[1] = 32;
  return write_bytes(out + 2, bytes, 32);
}

INTERNAL void read_sized(uint8_t bytes[32], reader *in) {
  const uint8_t *field = read_bytes(in, 2 + 32);
  in->sound &= word_is_zero(field[0] | (field[1] ^ 32U));
  memcpy(bytes, field + 2, 32);
}

INTERNAL anonattest_bytes endorsement_area(anonattest_bytes hello) {
  return (anonattest_bytes){hello.data + HELLO_ENDORSEMENT_AREA,
                            hello.size - HELLO_ENDORSEMENT_AREA};
}

/* A TPM's labels include their terminator. */
#define LABEL_OF(string) {(const uint8_t *)(string), sizeof(string)}
static const anonattest_bytes IDENTITY_LABEL = LABEL_OF("IDENTITY");
static const uint8_t FIRST_BLOCK[4] = {0, 0, 0, 1};

/* KDFe, of three x coordinates: the shared point's, the ephemeral key's and the endorsement key's.
 * A compressed point is its x, with the flags. */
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
  /* Public: whether the whole tag is right. */
  if (declassify(in.sound)) {
    aes_cfb(secret.plain, blob + SIZED_BYTES, SIZED_BYTES, secret.cipher_key, true);
    read_sized(mac_key, &in);
  }
  WIPE(secret);
  /* Public: that, and the size field, which whoever made the tag knows. */
  return declassify(in.sound);
}
