/* Loading keys, and the join that makes them. */
#include "fixtures.h"

TEST(each_part_of_a_member_key_is_checked) {
  const anonattest_epid_group *group = load_group(sample(SIGNED_GROUP));
  const anonattest_bytes key = sample(MEMBER_KEY);
  const anonattest_bytes undecodable[] = {
      flipped(key, KEY_A + 9),          with_identity(key, KEY_A, POINT),
      filled(key, KEY_X, SCALAR, 0xFF), filled(key, KEY_F, SCALAR, 0xFF),
      filled(key, KEY_F, SCALAR, 0),
  };
  for (size_t i = 0; i < sizeof undecodable / sizeof *undecodable; i++) {
    EXPECT_RESULT(ANONATTEST_KEY_ENCODING, try_member(group, undecodable[i], NULL));
  }
  EXPECT_RESULT(ANONATTEST_KEY_SIZE, try_member(group, slice(key, 0, key.size - 1), NULL));
  EXPECT_RESULT(IF_EMPTY(ANONATTEST_KEY_SIZE),
                try_member(group, (anonattest_bytes){NULL, 0}, NULL));
  EXPECT_RESULT(ANONATTEST_KEY_OTHER_GROUP, try_member(group, flipped(key, KEY_A - 1), NULL));
  EXPECT_RESULT(ANONATTEST_KEY_INVALID, try_member(group, flipped(key, KEY_X + 9), NULL));
  EXPECT_RESULT(ANONATTEST_KEY_INVALID, try_member(group, flipped(key, KEY_F + 9), NULL));
}

TEST(each_part_of_an_issuer_key_is_checked) {
  const anonattest_epid_group *group = load_group(sample(SIGNED_GROUP));
  const anonattest_bytes key = sample(ISSUER_KEY);
  EXPECT_OK(try_issuer(group, key));
  EXPECT_RESULT(ANONATTEST_KEY_SIZE, try_issuer(group, slice(key, 0, key.size - 1)));
  EXPECT_RESULT(ANONATTEST_KEY_OTHER_GROUP, try_issuer(group, flipped(key, HEADER)));
  EXPECT_RESULT(ANONATTEST_KEY_ENCODING,
                try_issuer(group, filled(key, ISSUER_GAMMA, SCALAR, 0xFF)));
  EXPECT_RESULT(ANONATTEST_KEY_INVALID, try_issuer(group, filled(key, ISSUER_GAMMA, SCALAR, 0)));
  EXPECT_RESULT(ANONATTEST_KEY_INVALID, try_issuer(group, flipped(key, ISSUER_GAMMA + 9)));
}

TEST(a_stored_precomputation_signs_like_a_computed_one) {
  const scene s = set_scene();
  const anonattest_epid_signer computed = {.member =
                                               load_member(s.group, sample(MEMBER_KEY), NULL)};
  const uint8_t *randomness = entropy();
  EXPECT(same(sign_with(&s.signer, randomness), sign_with(&computed, randomness)));
}

TEST(a_damaged_precomputation_is_refused) {
  const anonattest_epid_group *group = load_group(sample(SIGNED_GROUP));
  const anonattest_bytes key = sample(MEMBER_KEY);
  const anonattest_bytes stored = sample(MEMBER_PRECOMPUTATION);
  for (size_t at = HEADER; at < stored.size; at += GT) {
    EXPECT_RESULT(ANONATTEST_PRECOMPUTATION, try_member(group, key, flipped(stored, at + 9).data));
  }
  EXPECT_RESULT(ANONATTEST_PRECOMPUTATION,
                try_member(group, key, filled(stored, HEADER, GT, 0).data));
  EXPECT_RESULT(ANONATTEST_PRECOMPUTATION,
                try_member(group, key, filled(stored, HEADER + GT, SCALAR, 0xFF).data));
}

TEST(a_join_gives_a_key_of_the_kind_that_was_asked_for) {
  for (int split = 0; split < KEY_KINDS; split++) {
    join j = start_join(split);
    uint8_t key[ANONATTEST_EPID_KEY_BYTES];
    const anonattest_bytes credential = {j.credential, sizeof j.credential};
    EXPECT_OK(issue(&j, j.request));
    EXPECT_RESULT(IF_OTHER_KIND(ANONATTEST_KEY_SIZE),
                  anonattest_epid_join_finish(key, j.group, j.secret, j.request));
    EXPECT_RESULT(
        ANONATTEST_KEY_OTHER_GROUP,
        anonattest_epid_join_finish(key, j.group, j.secret, flipped(credential, HEADER + 5)));
    EXPECT_RESULT(ANONATTEST_KEY_SIZE,
                  anonattest_epid_join_finish(key, j.group, j.secret, joined(credential, MESSAGE)));
    EXPECT_OK(anonattest_epid_join_finish(key, j.group, j.secret, credential));
    const anonattest_bytes bytes = {key, sizeof key};
    EXPECT(anonattest_epid_member_is_split(load_member(j.group, bytes, NULL)) == split);
  }
}

TEST(each_part_of_a_join_request_is_checked) {
  for (int split = 0; split < KEY_KINDS; split++) {
    join j = start_join(split);
    EXPECT_RESULT(ANONATTEST_JOIN_SIZE, issue(&j, slice(j.request, 0, j.request.size - 1)));
    EXPECT_RESULT(IF_EMPTY(ANONATTEST_JOIN_SIZE), issue(&j, (anonattest_bytes){NULL, 0}));
    EXPECT_RESULT(ANONATTEST_JOIN_ENCODING, issue(&j, flipped(j.request, HEADER + 9)));
    EXPECT_RESULT(ANONATTEST_JOIN_ENCODING, issue(&j, with_identity(j.request, HEADER, POINT)));
    for (size_t field = REQUEST_C; field < ANONATTEST_EPID_PLAIN_REQUEST_BYTES; field += SCALAR) {
      EXPECT_RESULT(ANONATTEST_JOIN_ENCODING, issue(&j, filled(j.request, field, SCALAR, 0xFF)));
      EXPECT_RESULT(ANONATTEST_JOIN_PROOF, issue(&j, flipped(j.request, field + 9)));
    }
    j.nonce = entropy();
    EXPECT_RESULT(ANONATTEST_JOIN_PROOF, issue(&j, j.request));
  }
}

TEST(a_join_secret_is_nonzero_and_below_p) {
  join j = start_join(false);
  uint8_t request[ANONATTEST_EPID_PLAIN_REQUEST_BYTES];
  for (int value = 0; value <= 0xFF; value += 0xFF) {
    memset(j.secret, value, sizeof j.secret);
    EXPECT_RESULT(
        ANONATTEST_KEY_ENCODING,
        anonattest_epid_join_request(request, j.group, false, j.secret, j.nonce, j.nonce));
  }
}
