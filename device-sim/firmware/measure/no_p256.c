/* Takes the place of the P-256 check in a link, so that its size can be told apart. */
#include "ca/p256.h"

anonattest_result anonattest_ca_authenticate(anonattest_bytes file, anonattest_bytes certificate) {
  (void)file;
  (void)certificate;
  return ANONATTEST_CA_SIGNATURE;
}
