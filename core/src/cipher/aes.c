/* AES-128 of FIPS 197 in CFB mode. A join takes three blocks, so it has no table: the S-box is
 * computed, which is small and constant-time. */
#include "util/secret.h"

#define AES_BYTES 16
#define AES_ROUNDS 10

/* In GF(2^8) = GF(2)[x] / (x^8 + x^4 + x^3 + x + 1). */
OUTLINED uint8_t gf_mul(uint32_t a, uint32_t b) {
  uint32_t product = 0;
  for (size_t bit = 8; bit-- > 0;) {
    product = product << 1 ^ (0x11B & mask_of(product >> 7));
    product ^= a & mask_of(b >> bit & 1);
  }
  return (uint8_t)product;
}

OUTLINED uint8_t aes_substitute(uint8_t a) {
  uint32_t inverse = 1; /* a^254 = a^2 a^4 ... a^128 */
  for (size_t i = 0; i < 7; i++) {
    a = gf_mul(a, a);
    inverse = gf_mul(inverse, a);
  }
  const uint32_t spread = inverse ^ inverse << 1 ^ inverse << 2 ^ inverse << 3 ^ inverse << 4;
  return (uint8_t)(spread ^ spread >> 8 ^ 0x63);
}

INTERNAL void aes_next_round_key(uint8_t key[AES_BYTES], uint8_t constant) {
  key[0] ^= constant;
  for (size_t i = 0; i < AES_BYTES; i++) {
    key[i] ^= i < 4 ? aes_substitute(key[12 + (i + 1) % 4]) : key[i - 4];
  }
}

/* One row of MixColumns. */
OUTLINED uint8_t aes_mix(const uint8_t column[4], size_t row) {
  const uint8_t next = column[(row + 1) % 4];
  return gf_mul(column[row] ^ next, 2) ^ next ^ column[row ^ 2] ^ column[(row + 3) % 4];
}

/* Byte i is in column i / 4 and row i % 4. */
OUTLINED void aes_encrypt(uint8_t block[AES_BYTES], const uint8_t key[AES_BYTES]) {
  struct {
    uint8_t key[AES_BYTES], shifted[AES_BYTES];
  } secret;
  memcpy(secret.key, key, AES_BYTES);
  uint8_t constant = 1;
  for (size_t round = 1;; round++) {
    for (size_t i = 0; i < AES_BYTES; i++) {
      block[i] ^= secret.key[i];
    }
    if (round > AES_ROUNDS) {
      break;
    }
    for (size_t i = 0; i < AES_BYTES; i++) {
      secret.shifted[i] = aes_substitute(block[5 * i % AES_BYTES]); /* with ShiftRows */
    }
    for (size_t i = 0; i < AES_BYTES; i++) {
      block[i] =
          round < AES_ROUNDS ? aes_mix(secret.shifted + i / 4 * 4, i % 4) : secret.shifted[i];
    }
    aes_next_round_key(secret.key, constant);
    constant = gf_mul(constant, 2);
  }
  WIPE(secret);
}

/* With a zero IV, and feedback of whole blocks. `out` is apart from `in`. */
INTERNAL void aes_cfb(uint8_t *out, const uint8_t *in, size_t size, const uint8_t key[AES_BYTES],
                      bool decrypt) {
  uint8_t feedback[AES_BYTES] = {0};
  for (size_t i = 0; i < size; i++) {
    if (i % AES_BYTES == 0) {
      aes_encrypt(feedback, key);
    }
    out[i] = in[i] ^ feedback[i % AES_BYTES];
    feedback[i % AES_BYTES] = decrypt ? in[i] : out[i];
  }
  WIPE(feedback);
}
