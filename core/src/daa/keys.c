/* A software signer's secrets. */
#include "daa/wire.h"

OUTLINED void public_key_of(g1 *r, const fp *secret) {
  g1_set_generator(r);
  g1_terms(r, &(const g1_term){r, secret}, 1);
}

anonattest_result anonattest_daa_secret_create(uint8_t secret[ANONATTEST_DAA_SCALAR_BYTES],
                                               const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]) {
  return secret_create(secret, PURPOSE_DAA_SECRET, entropy);
}

/* (D(1) || D(2)) mod p, where D(n) = HMAC(seed, n || "DAA-SK" || K_I || counter). */
anonattest_result anonattest_daa_derive_key(uint8_t key[ANONATTEST_DAA_SCALAR_BYTES],
                                            const uint8_t seed[ANONATTEST_DAA_SEED_BYTES],
                                            anonattest_bytes issuer_name, uint32_t counter) {
  uint8_t context[SHA256_BYTES + sizeof counter];
  anonattest_daa_issuer_id(context, issuer_name);
  store_u32(context + SHA256_BYTES, counter);
  struct {
    uint8_t tags[2][SHA256_BYTES];
    fp key;
  } secret;
  for (uint8_t n = 1; n <= 2; n++) {
    hmac(secret.tags[n - 1], seed, INPUTS({&n, 1}, TEXT("DAA-SK"), {context, sizeof context}));
  }
  fp_from_digest(&secret.key, (const uint8_t *)secret.tags, sizeof secret.tags);
  fp_encode(key, &secret.key);
  const anonattest_result result = secret_decode(&secret.key, key);
  WIPE(secret);
  return result;
}
