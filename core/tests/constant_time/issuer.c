/* The secret paths of EPID's issuer, and of both sides of its join. */
#include "fixtures.h"
#include "taint.h"

static const anonattest_epid_issuer *secret_issuer(const anonattest_epid_group *group,
                                                   anonattest_bytes key) {
  const size_t size = anonattest_epid_issuer_size();
  anonattest_epid_issuer *issuer = allocate(size);
  EXPECT_OK(WATCHED(anonattest_epid_issuer_load)(issuer, size, group, secret(key)));
  return issuer;
}

TEST(creating_a_group_and_bulk_keys) {
  const uint8_t gid[GID] = {0};
  uint8_t file[ANONATTEST_EPID_GROUP_BYTES];
  uint8_t issuer_key[ANONATTEST_EPID_ISSUER_KEY_BYTES];
  uint8_t key[ANONATTEST_EPID_KEY_BYTES];
  EXPECT_OK(WATCHED(anonattest_epid_group_create)(file, issuer_key, gid, secret_entropy()));
  EXPECT(is_public(file, sizeof file) && is_secret(issuer_key + ISSUER_GAMMA, SCALAR));
  const anonattest_epid_issuer *issuer =
      secret_issuer(load_group((anonattest_bytes){file, sizeof file}),
                    (anonattest_bytes){issuer_key, sizeof issuer_key});
  for (int split = 0; split < KEY_KINDS; split++) {
    EXPECT_OK(WATCHED(anonattest_epid_issue_key)(key, issuer, split, secret_entropy()));
    EXPECT(is_secret(key + KEY_A, sizeof key - KEY_A));
  }
#ifndef ANONATTEST_BLS12_381
  EXPECT_OK(WATCHED(anonattest_epid_issue_compressed_key)(key, issuer, secret_entropy()));
  EXPECT(is_secret(key + GID, ANONATTEST_EPID_COMPRESSED_KEY_BYTES - GID));
#endif
}

static anonattest_bytes request_in_secret(uint8_t *f, const anonattest_epid_group *group,
                                          bool split, const uint8_t *nonce) {
  const size_t size =
      split ? ANONATTEST_EPID_SPLIT_REQUEST_BYTES : ANONATTEST_EPID_PLAIN_REQUEST_BYTES;
  uint8_t *request = allocate(size);
  EXPECT_OK(WATCHED(anonattest_epid_join_secret)(f, secret_entropy()));
  EXPECT_OK(
      WATCHED(anonattest_epid_join_request)(request, group, split, f, nonce, secret_entropy()));
  EXPECT(is_public(request, size) && is_secret(f, SCALAR));
  return (anonattest_bytes){request, size};
}

TEST(joining) {
  const anonattest_epid_group *group = load_group(sample(BARE_GROUP));
  const anonattest_epid_issuer *issuer = secret_issuer(group, sample(ISSUER_KEY));
  const uint8_t *nonce = entropy();
  for (int split = 0; split < KEY_KINDS; split++) {
    uint8_t f[ANONATTEST_EPID_JOIN_SECRET_BYTES];
    uint8_t credential[ANONATTEST_EPID_CREDENTIAL_BYTES];
    uint8_t key[ANONATTEST_EPID_KEY_BYTES];
    const anonattest_bytes request = request_in_secret(f, group, split, nonce);
    EXPECT_OK(WATCHED(anonattest_epid_issue_credential)(credential, issuer, request, nonce,
                                                        secret_entropy()));
    EXPECT_OK(WATCHED(anonattest_epid_join_finish)(
        key, group, f, (anonattest_bytes){credential, sizeof credential}));
    EXPECT(is_secret(key + KEY_A, sizeof key - KEY_A));
  }
}

#if !defined(ANONATTEST_BLS12_381) && !defined(ANONATTEST_SHA256_ONLY)
/* SHA-384, SHA-512 and SHA-512/256 share their compression function. */
TEST(hashing_a_commitment_with_sha512) {
  uint8_t f[ANONATTEST_EPID_JOIN_SECRET_BYTES];
  (void)request_in_secret(f, load_group(vector("sha512/group.bin")), true, entropy());
}
#endif
