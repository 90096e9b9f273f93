/* Scalars: integers modulo the group order p, always fully reduced. Outputs may alias inputs. */
#ifndef ANONATTEST_FIELD_FP_H
#define ANONATTEST_FIELD_FP_H

#include "field/words.h"

#define FP_WORDS 8
#define FP_BITS 256
#define FP_BYTES 32

typedef struct {
  uint32_t word[FP_WORDS];
} fp;

/* From the curve: r = t mod p, for any t of twice the size. Overwrites t. */
INTERNAL void fp_reduce(fp *r, uint32_t t[2 * FP_WORDS]);

/* Fails unless the big-endian value is below p. */
INTERNAL choice fp_decode(fp *r, const uint8_t bytes[FP_BYTES]) {
  words_from_bytes(r->word, FP_WORDS, bytes, FP_BYTES);
  return words_less(r->word, P_WORDS, FP_WORDS);
}

INTERNAL void fp_encode(uint8_t bytes[FP_BYTES], const fp *a) {
  words_to_bytes(bytes, a->word, FP_WORDS);
}

/* Reduces a big-endian integer of 32, 48 or 64 bytes. */
INTERNAL void fp_from_digest(fp *r, const uint8_t *digest, size_t size) {
  uint32_t wide[2 * FP_WORDS];
  words_from_bytes(wide, COUNT_OF(wide), digest, size);
  fp_reduce(r, wide);
  WIPE(wide);
}

INTERNAL choice fp_is_zero(const fp *a) {
  return words_are_zero(a->word, FP_WORDS);
}

INTERNAL choice fp_equal(const fp *a, const fp *b) {
  return bytes_equal((const uint8_t *)a, (const uint8_t *)b, sizeof *a);
}

INTERNAL void fp_add(fp *r, const fp *a, const fp *b) {
  words_add_mod(r->word, a->word, b->word, P_WORDS, FP_WORDS);
}

INTERNAL void fp_sub(fp *r, const fp *a, const fp *b) {
  words_sub_mod(r->word, a->word, b->word, P_WORDS, FP_WORDS);
}

INTERNAL void fp_neg(fp *r, const fp *a) {
  const fp zero = {{0}};
  fp_sub(r, &zero, a);
}

INTERNAL void fp_mul(fp *r, const fp *a, const fp *b) {
  uint32_t product[2 * FP_WORDS];
  words_mul(product, a->word, b->word, FP_WORDS);
  fp_reduce(r, product);
  WIPE(product);
}

/* r = nonce + challenge * secret: the response of a proof of knowledge. */
INTERNAL void fp_respond(fp *r, const fp *nonce, const fp *challenge, const fp *secret) {
  fp product;
  fp_mul(&product, challenge, secret);
  fp_add(r, nonce, &product);
  WIPE(product);
}

/* r = a^(p - 2), which is 1/a, or 0 for 0. */
INTERNAL void fp_invert(fp *r, const fp *a) {
  fp power = {{1}};
  for (size_t bit = FP_BITS; bit-- > 0;) {
    fp_mul(&power, &power, &power);
    if (words_bit(P_MINUS_2, bit)) {
      fp_mul(&power, &power, a);
    }
  }
  *r = power;
  WIPE(power);
}

#endif
