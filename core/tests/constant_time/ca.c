/* The secret paths of the CA. */
#include "fixtures.h"
#include "taint.h"

TEST(certificate_authority) {
  uint8_t key[ANONATTEST_CA_SECRET_BYTES];
  uint8_t certificate[ANONATTEST_CA_CERTIFICATE_BYTES];
  uint8_t file[ANONATTEST_EPID_GROUP_BYTES + ANONATTEST_SIGNED_FILE_OVERHEAD];
  EXPECT_OK(WATCHED(anonattest_ca_create)(key, secret_entropy()));
  EXPECT_OK(WATCHED(anonattest_ca_certify)(certificate, key, secret_entropy()));
  EXPECT_OK(WATCHED(anonattest_ca_sign)(file, ANONATTEST_FILE_GROUP, sample(BARE_GROUP), key,
                                        secret_entropy()));
  EXPECT(is_public(certificate, sizeof certificate) && is_public(file, sizeof file));
  EXPECT(is_secret(key, sizeof key));
  WATCHED(anonattest_wipe)(key, sizeof key);
  EXPECT(is_zero(key, sizeof key));
}
