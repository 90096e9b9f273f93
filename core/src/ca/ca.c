/* The CA: its key, its certificate and its signatures.
 * A certificate's body is the public key's x and y, then the domain parameters of P-256. */
#undef ANONATTEST_BLS12_381 /* these are Intel's files */
#include "ca/p256.h"
#include "ca/signed_file.h"

#include "ca/p256.c"

#include "ca/ecdh.c"
#include "ca/ecdsa.c"

#define CERTIFICATE_BODY_BYTES (ANONATTEST_CA_CERTIFICATE_BYTES - ANONATTEST_SIGNED_FILE_OVERHEAD)
#define DOMAIN_OFFSET (2 * INTEGER_BYTES)

static anonattest_result certificate_decode(point *key, anonattest_bytes certificate) {
  if (!has_signed_size(ANONATTEST_FILE_CA_CERTIFICATE, certificate) ||
      load_u32(certificate.data) != header_of(ANONATTEST_FILE_CA_CERTIFICATE)) {
    return ANONATTEST_CA_CERTIFICATE;
  }
  const uint8_t *body = certificate.data + HEADER_BYTES;
  choice sound = point_decode(key, body);
  for (size_t i = 0; i < DOMAIN_COUNT; i++) {
    integer parameter;
    integer_decode(&parameter, body + DOMAIN_OFFSET + i * INTEGER_BYTES);
    sound &= integer_equal(&parameter, &DOMAIN[i]);
  }
  return sound ? ANONATTEST_OK : ANONATTEST_CA_CERTIFICATE;
}

anonattest_result anonattest_ca_check(anonattest_bytes certificate) {
  point key;
  return certificate_decode(&key, certificate);
}

anonattest_result anonattest_ca_authenticate(anonattest_bytes file, anonattest_bytes certificate) {
  point key;
  const anonattest_result result = certificate_decode(&key, certificate);
  if (result != ANONATTEST_OK) {
    return result;
  }
  const anonattest_bytes signed_part = {file.data, file.size - CA_SIGNATURE_BYTES};
  return ecdsa_holds(file.data + signed_part.size, &key, signed_part) ? ANONATTEST_OK
                                                                      : ANONATTEST_CA_SIGNATURE;
}

anonattest_result anonattest_ca_create(uint8_t secret[ANONATTEST_CA_SECRET_BYTES],
                                       const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]) {
  if (!entropy_is_alive(entropy)) {
    return ANONATTEST_ENTROPY;
  }
  random_stream stream;
  integer d;
  stream_start(&stream, PURPOSE_CA_SECRET, INPUTS({entropy, ANONATTEST_ENTROPY_BYTES}));
  scalar_random(&d, &stream);
  words_to_bytes(secret, d.word, WORDS);
  WIPE(stream);
  WIPE(d);
  return ANONATTEST_OK;
}

anonattest_result anonattest_ca_append_signature(uint8_t *file, size_t size, const uint8_t *secret,
                                                 const uint8_t *entropy) {
  if (entropy == NULL) {
    return ANONATTEST_ENTROPY;
  }
  integer d;
  /* Public: whether the secret is in range, as every drawn one is. */
  const bool is_key = declassify(scalar_decode(&d, secret));
  if (is_key) {
    ecdsa_sign(file + size, &d, (anonattest_bytes){file, size}, entropy);
  }
  WIPE(d);
  return is_key ? ANONATTEST_OK : ANONATTEST_KEY_ENCODING;
}

anonattest_result anonattest_ca_sign(uint8_t *file, anonattest_file_type type,
                                     anonattest_bytes body,
                                     const uint8_t secret[ANONATTEST_CA_SECRET_BYTES],
                                     const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]) {
  if (!file_shape_fits(file_shape_of(type), body.size)) {
    return ANONATTEST_FILE_SIZE;
  }
  store_u32(file, header_of(type));
  memcpy(file + HEADER_BYTES, body.data, body.size);
  return anonattest_ca_append_signature(file, HEADER_BYTES + body.size, secret, entropy);
}

anonattest_result anonattest_ca_certify(uint8_t certificate[ANONATTEST_CA_CERTIFICATE_BYTES],
                                        const uint8_t secret[ANONATTEST_CA_SECRET_BYTES],
                                        const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]) {
  uint8_t body[CERTIFICATE_BODY_BYTES];
  integer d;
  integer_decode(&d, secret); /* anonattest_ca_sign checks its range */
  write_combination(body, &d, NULL, NULL);
  WIPE(d);
  /* Public: the CA's public key. */
  declassify_memory(body, DOMAIN_OFFSET);
  for (size_t i = 0; i < DOMAIN_COUNT; i++) {
    words_to_bytes(body + DOMAIN_OFFSET + i * INTEGER_BYTES, DOMAIN[i].word, WORDS);
  }
  return anonattest_ca_sign(certificate, ANONATTEST_FILE_CA_CERTIFICATE,
                            (anonattest_bytes){body, sizeof body}, secret, entropy);
}
