/* Takes the place of the P-256 check in a link, so that its size can be told apart. */
#include "ca/p256.h"

anonattest_result anonattest_ca_authenticate(anonattest_bytes file, anonattest_bytes certificate) {
  (void)file;
  (void)certificate;
  return ANONATTEST_CA_SIGNATURE;
}

/* No link keeps this, but the unit of BLS12-381 names it, which would bring in the real check. */
/* NOLINTNEXTLINE(readability-non-const-parameter) */
anonattest_result anonattest_ca_append_signature(uint8_t *file, size_t size, const uint8_t *secret,
                                                 const uint8_t *entropy) {
  (void)file;
  (void)size;
  (void)secret;
  (void)entropy;
  return ANONATTEST_CA_SIGNATURE;
}
