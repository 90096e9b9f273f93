/* ECDSA on P-256 with SHA-256. A signature is r, then s. */
#include "hash/derive.h"

/* Fails unless the value is in [1, n - 1]. */
static choice scalar_decode(integer *r, const uint8_t *bytes) {
  integer_decode(r, bytes);
  return words_less(r->word, ORDER.value.word, WORDS) & (words_are_zero(r->word, WORDS) ^ 1);
}

static void scalar_random(integer *r, random_stream *stream) {
  uint8_t block[SHA256_BYTES];
  do {
    stream_next(block, stream);
    /* Public: a rejected candidate says nothing about the one that is kept. */
  } while (!declassify(scalar_decode(r, block)));
  WIPE(block);
}

static void reduce_by_order(integer *r) {
  words_reduce_once(r->word, r->word, 0, ORDER.value.word, WORDS);
}

static void hash_to_scalar(integer *r, anonattest_bytes data) {
  uint8_t digest[SHA256_BYTES];
  sha256(digest, &data, 1);
  integer_decode(r, digest);
  reduce_by_order(r);
}

/* r = x(k G), s = (e + r d) / k */
static void ecdsa_sign(uint8_t signature[CA_SIGNATURE_BYTES], const integer *d,
                       anonattest_bytes data, const uint8_t *entropy) {
  struct {
    random_stream stream;
    uint8_t key_and_digest[2 * INTEGER_BYTES];
    integer k, y, s;
  } secret;
  integer e;
  integer r;
  hash_to_scalar(&e, data);
  words_to_bytes(secret.key_and_digest, d->word, WORDS);
  words_to_bytes(secret.key_and_digest + INTEGER_BYTES, e.word, WORDS);
  stream_start(&secret.stream, PURPOSE_CA_NONCE,
               INPUTS({entropy, ANONATTEST_ENTROPY_BYTES},
                      {secret.key_and_digest, sizeof secret.key_and_digest}));
  do {
    scalar_random(&secret.k, &secret.stream);
    combine_points(&r, &secret.y, &secret.k, NULL, NULL);
    reduce_by_order(&r);
    to_montgomery(&secret.k, &secret.k, &ORDER);
    mod_invert(&secret.k, &secret.k, &ORDER);
    to_montgomery(&secret.s, d, &ORDER);
    mod_mul(&secret.s, &secret.s, &r, &ORDER);
    words_add_mod(secret.s.word, secret.s.word, e.word, ORDER.value.word, WORDS);
    mod_mul(&secret.s, &secret.s, &secret.k, &ORDER);
    /* Public: r or s is zero twice in n draws, and that k is discarded. */
  } while (declassify(words_are_zero(r.word, WORDS) | words_are_zero(secret.s.word, WORDS)));
  words_to_bytes(signature, r.word, WORDS);
  words_to_bytes(signature + INTEGER_BYTES, secret.s.word, WORDS);
  /* Public: the signature. */
  declassify_memory(signature, CA_SIGNATURE_BYTES);
  WIPE(secret);
}

/* Whether r = x((e/s) G + (r/s) Q). The identity gives x = 0, which no r equals. */
static bool ecdsa_holds(const uint8_t signature[CA_SIGNATURE_BYTES], const point *q,
                        anonattest_bytes data) {
  integer r;
  integer s;
  if (!scalar_decode(&r, signature) || !scalar_decode(&s, signature + INTEGER_BYTES)) {
    return false;
  }
  integer j;
  integer k;
  to_montgomery(&s, &s, &ORDER);
  mod_invert(&s, &s, &ORDER);
  hash_to_scalar(&j, data);
  mod_mul(&j, &j, &s, &ORDER);
  mod_mul(&k, &r, &s, &ORDER);

  integer x;
  integer y;
  combine_points(&x, &y, &j, &k, q);
  reduce_by_order(&x);
  return integer_equal(&x, &r);
}
