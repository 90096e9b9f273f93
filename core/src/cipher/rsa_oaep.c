/* RSAES-OAEP encryption of RFC 8017 with SHA-256, for a modulus of 2,048 bits and the exponent
 * 65,537. The modulus is public, and the message secret. */
#include "field/words.h"
#include "hash/sha2.h"

#define RSA_BYTES ((size_t)256)
#define RSA_WORDS (RSA_BYTES / 4)

typedef struct {
  uint32_t word[RSA_WORDS];
} rsa_integer;

INTERNAL bool rsa_is_modulus(const uint8_t modulus[RSA_BYTES]) {
  return modulus[0] >= 0x80 && modulus[RSA_BYTES - 1] % 2 == 1;
}

/* r = (carry 2^2048 + r) mod n, for a value below 2n. */
OUTLINED void rsa_reduce_once(rsa_integer *r, choice carry, const rsa_integer *n) {
  rsa_integer reduced;
  const choice borrow = words_sub(reduced.word, r->word, n->word, RSA_WORDS);
  words_select(r->word, reduced.word, carry | (borrow ^ 1), RSA_WORDS);
  WIPE(reduced);
}

/* r = r a / 2^2048 mod n */
OUTLINED void rsa_mul(rsa_integer *r, const rsa_integer *a, const rsa_integer *n) {
  uint32_t inverse = n->word[0]; /* right in 3 bits, and Newton's step doubles that */
  for (size_t i = 0; i < 4; i++) {
    inverse *= 2 - n->word[0] * inverse;
  }
  uint32_t t[2 * RSA_WORDS] = {0};
  uint32_t carry = 0;
  for (size_t i = 0; i < RSA_WORDS; i++) {
    uint64_t top = (uint64_t)carry + words_add_multiple(t + i, r->word, a->word[i], RSA_WORDS);
    top += words_add_multiple(t + i, n->word, (0 - t[i]) * inverse, RSA_WORDS);
    t[i + RSA_WORDS] = (uint32_t)top;
    carry = (uint32_t)(top >> 32);
  }
  memcpy(r->word, t + RSA_WORDS, sizeof r->word);
  rsa_reduce_once(r, carry, n);
  WIPE(t);
}

/* block = block^65537 mod n, for a block below n. */
INTERNAL void rsa_encrypt(uint8_t block[RSA_BYTES], const uint8_t modulus[RSA_BYTES]) {
  rsa_integer n;
  rsa_integer message;
  words_from_bytes(n.word, RSA_WORDS, modulus, RSA_BYTES);
  words_from_bytes(message.word, RSA_WORDS, block, RSA_BYTES);
  rsa_integer power = message;
  for (size_t bit = 0; bit < 8 * RSA_BYTES; bit++) { /* into Montgomery form */
    rsa_reduce_once(&power, words_add(power.word, power.word, power.word, RSA_WORDS), &n);
  }
  for (size_t i = 0; i < 16; i++) {
    rsa_mul(&power, &power, &n);
  }
  rsa_mul(&power, &message, &n); /* and out of it */
  words_to_bytes(block, power.word, RSA_WORDS);
  WIPE(message);
}

/* target ^= MGF1(source) */
INTERNAL void oaep_mask(uint8_t *target, size_t size, anonattest_bytes source) {
  uint8_t mask[SHA256_BYTES];
  for (size_t i = 0; i < size; i++) {
    if (i % SHA256_BYTES == 0) {
      const uint8_t counter[4] = {[3] = (uint8_t)(i / SHA256_BYTES)};
      sha256(mask, INPUTS(source, {counter, sizeof counter}));
    }
    target[i] ^= mask[i % SHA256_BYTES];
  }
  WIPE(mask);
}

/* The block is  0 || seed || SHA-256(label) || 0 ... 0 || 1 || message,  masked. */
INTERNAL void rsa_oaep_encrypt(uint8_t block[RSA_BYTES], const uint8_t modulus[RSA_BYTES],
                               anonattest_bytes label, const uint8_t message[SHA256_BYTES],
                               const uint8_t random[SHA256_BYTES]) {
  uint8_t *seed = block + 1;
  uint8_t *data = seed + SHA256_BYTES;
  const size_t data_size = RSA_BYTES - 1 - SHA256_BYTES;
  memset(block, 0, RSA_BYTES);
  memcpy(seed, random, SHA256_BYTES);
  sha256(data, &label, 1);
  data[data_size - SHA256_BYTES - 1] = 1;
  memcpy(data + data_size - SHA256_BYTES, message, SHA256_BYTES);
  oaep_mask(data, data_size, (anonattest_bytes){seed, SHA256_BYTES});
  oaep_mask(seed, SHA256_BYTES, (anonattest_bytes){data, data_size});
  rsa_encrypt(block, modulus);
}
