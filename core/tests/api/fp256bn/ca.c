/* The CA's certificate and signatures. Both curves share them, so they are tested on one. */
#include "fixtures.h"

enum { KEY_AT = 4, DOMAIN_AT = KEY_AT + 2 * SCALAR, DOMAIN_END = DOMAIN_AT + 6 * SCALAR };
enum { ECDSA = 2 * SCALAR };

static anonattest_bytes crafted(const char *name) {
  return json_field("../crafted.json", "smallS", name);
}

/* Nothing checks a certificate's own signature. */
static anonattest_bytes certificate_of(anonattest_bytes key) {
  return patched(vector("ca.bin"), KEY_AT, key);
}

static anonattest_result try_group_rl(anonattest_bytes file, anonattest_bytes ca) {
  return anonattest_file_open(&(anonattest_bytes){0}, ANONATTEST_FILE_GROUP_RL, file, &ca);
}

TEST(each_part_of_a_certificate_is_checked) {
  const anonattest_bytes ca = vector("ca.bin");
  EXPECT_RESULT(ANONATTEST_CA_CERTIFICATE, anonattest_ca_check(flipped(ca, KEY_AT - 1)));
  EXPECT_RESULT(ANONATTEST_CA_CERTIFICATE, anonattest_ca_check(slice(ca, 0, ca.size - 1)));
  for (size_t at = KEY_AT; at < DOMAIN_END; at += SCALAR) {
    EXPECT_RESULT(ANONATTEST_CA_CERTIFICATE, anonattest_ca_check(flipped(ca, at + 9)));
  }
  EXPECT_OK(anonattest_ca_check(certificate_of(crafted("pointWithZeroX"))));
  EXPECT_RESULT(ANONATTEST_CA_CERTIFICATE,
                anonattest_ca_check(certificate_of(crafted("pointWithPrimeX"))));
}

/* With r = s = 0 the equation holds for every key and file. */
TEST(a_ca_signature_has_r_and_s_in_range) {
  const anonattest_bytes ca = certificate_of(crafted("key"));
  const anonattest_bytes file = crafted("file");
  EXPECT_OK(try_group_rl(file, ca));
  EXPECT_RESULT(ANONATTEST_CA_SIGNATURE, try_group_rl(crafted("sPlusN"), ca));
  EXPECT_RESULT(ANONATTEST_CA_SIGNATURE,
                try_group_rl(filled(file, file.size - ECDSA, ECDSA, 0), ca));
}

TEST(a_ca_secret_is_in_range) {
  uint8_t *certificate = allocate(ANONATTEST_CA_CERTIFICATE_BYTES);
  for (int value = 0; value <= 0xFF; value += 0xFF) {
    const uint8_t *secret = memset(allocate(SCALAR), value, SCALAR);
    EXPECT_RESULT(ANONATTEST_KEY_ENCODING, anonattest_ca_certify(certificate, secret, entropy()));
  }
}

/* The r of a signature on an empty GroupRL, which shows its nonce. */
static anonattest_bytes r_of(uint8_t version, const uint8_t *secret, const uint8_t *randomness) {
  const uint8_t body[8] = {[3] = version};
  const size_t size = sizeof body + ANONATTEST_SIGNED_FILE_OVERHEAD;
  uint8_t *file = allocate(size);
  EXPECT_OK(anonattest_ca_sign(file, ANONATTEST_FILE_GROUP_RL,
                               (anonattest_bytes){body, sizeof body}, secret, randomness));
  return (anonattest_bytes){file + size - ECDSA, SCALAR};
}

TEST(a_ca_nonce_depends_on_the_file_the_key_and_the_entropy) {
  const uint8_t *secret = random_scalar();
  const uint8_t *randomness = entropy();
  const anonattest_bytes r = r_of(1, secret, randomness);
  EXPECT(!same(r, r_of(2, secret, randomness)));
  EXPECT(!same(r, r_of(1, random_scalar(), randomness)));
  EXPECT(!same(r, r_of(1, secret, entropy())));
}
