/* Loading keys, and the join that makes them. */
#include "fixtures.h"

/* A refused key must leave nothing in the object. */
static anonattest_result try_member(const anonattest_epid_group *group, anonattest_bytes key,
                                    const uint8_t *precomputation) {
  const size_t size = anonattest_epid_member_size();
  anonattest_epid_member *member = allocate(size);
  const anonattest_result result =
      anonattest_epid_member_load(member, size, group, key, precomputation);
  EXPECT(is_zero(member, size) == (result != ANONATTEST_OK));
  return result;
}

static anonattest_result try_issuer(const anonattest_epid_group *group, anonattest_bytes key) {
  const size_t size = anonattest_epid_issuer_size();
  anonattest_epid_issuer *issuer = allocate(size);
  const anonattest_result result = anonattest_epid_issuer_load(issuer, size, group, key);
  EXPECT(is_zero(issuer, size) == (result != ANONATTEST_OK));
  return result;
}

TEST(each_part_of_a_member_key_is_checked) {
  const anonattest_epid_group *group = load_group(vector("sha256/group.bin"));
  const anonattest_bytes key = vector("sha256/member.bin");
  const anonattest_bytes undecodable[] = {
      flipped(key, KEY_A + 9),          filled(key, KEY_A, POINT, 0),
      filled(key, KEY_X, SCALAR, 0xFF), filled(key, KEY_F, SCALAR, 0xFF),
      filled(key, KEY_F, SCALAR, 0),
  };
  for (size_t i = 0; i < sizeof undecodable / sizeof *undecodable; i++) {
    EXPECT_RESULT(ANONATTEST_KEY_ENCODING, try_member(group, undecodable[i], NULL));
  }
  EXPECT_RESULT(ANONATTEST_KEY_SIZE, try_member(group, slice(key, 0, key.size - 1), NULL));
  EXPECT_RESULT(ANONATTEST_KEY_SIZE, try_member(group, (anonattest_bytes){NULL, 0}, NULL));
  EXPECT_RESULT(ANONATTEST_KEY_OTHER_GROUP, try_member(group, flipped(key, GID - 1), NULL));
  EXPECT_RESULT(ANONATTEST_KEY_INVALID, try_member(group, flipped(key, KEY_X + 9), NULL));
  EXPECT_RESULT(ANONATTEST_KEY_INVALID, try_member(group, flipped(key, KEY_F + 9), NULL));
}

TEST(each_part_of_a_compressed_key_is_checked) {
  const anonattest_epid_group *group = load_group(vector("sha256/group.bin"));
  const anonattest_bytes key = vector("sha256/member-compressed.bin");
  EXPECT_RESULT(ANONATTEST_KEY_INVALID, try_member(group, flipped(key, key.size - 1), NULL));
  EXPECT_RESULT(ANONATTEST_KEY_ENCODING, try_member(group, filled(key, KEY_A, SCALAR, 0xFF), NULL));
  /* No point has x = 0, since 3 is no square. */
  EXPECT_RESULT(ANONATTEST_KEY_ENCODING, try_member(group, filled(key, KEY_A, SCALAR, 0), NULL));
}

TEST(compressed_keys_expand_whichever_sign_a_has) {
  const anonattest_epid_group *group = load_group(vector("sha256/group.bin"));
  const anonattest_epid_issuer *issuer = load_issuer(group, vector("sha256/issuer-key.bin"));
  for (int round = 0; round < 6; round++) {
    uint8_t key[ANONATTEST_EPID_COMPRESSED_KEY_BYTES];
    uint8_t full[ANONATTEST_EPID_KEY_BYTES];
    bool split = true;
    EXPECT_OK(anonattest_epid_issue_compressed_key(key, issuer, entropy()));
    EXPECT_OK(anonattest_epid_key_expand(full, &split, group, (anonattest_bytes){key, sizeof key}));
    EXPECT(!split && memcmp(full, key, GID + SCALAR) == 0);
  }
}

TEST(each_part_of_an_issuer_key_is_checked) {
  const anonattest_epid_group *group = load_group(vector("sha256/group.bin"));
  const anonattest_bytes key = vector("sha256/issuer-key.bin");
  EXPECT_OK(try_issuer(group, key));
  EXPECT_RESULT(ANONATTEST_KEY_SIZE, try_issuer(group, slice(key, 0, key.size - 1)));
  EXPECT_RESULT(ANONATTEST_KEY_OTHER_GROUP, try_issuer(group, flipped(key, 0)));
  EXPECT_RESULT(ANONATTEST_KEY_ENCODING, try_issuer(group, filled(key, GID, SCALAR, 0xFF)));
  EXPECT_RESULT(ANONATTEST_KEY_INVALID, try_issuer(group, filled(key, GID, SCALAR, 0)));
  EXPECT_RESULT(ANONATTEST_KEY_INVALID, try_issuer(group, flipped(key, GID + 9)));
}

TEST(a_stored_precomputation_signs_like_a_computed_one) {
  const scene s = set_scene();
  const anonattest_epid_signer computed = {
      .member = load_member(s.group, vector("sha256/member.bin"), NULL)};
  const uint8_t *randomness = entropy();
  EXPECT(same(sign_with(&s.signer, randomness), sign_with(&computed, randomness)));
}

TEST(a_damaged_precomputation_is_refused) {
  const anonattest_epid_group *group = load_group(vector("sha256/group.bin"));
  const anonattest_bytes key = vector("sha256/member.bin");
  const anonattest_bytes stored = vector("sha256/member-precomp.bin");
  for (size_t at = 0; at < stored.size; at += GT) {
    EXPECT_RESULT(ANONATTEST_PRECOMPUTATION, try_member(group, key, flipped(stored, at + 9).data));
  }
  EXPECT_RESULT(ANONATTEST_PRECOMPUTATION, try_member(group, key, filled(stored, 0, GT, 0).data));
  EXPECT_RESULT(ANONATTEST_PRECOMPUTATION,
                try_member(group, key, filled(stored, GT, SCALAR, 0xFF).data));
}

typedef struct {
  const anonattest_epid_group *group;
  const anonattest_epid_issuer *issuer;
  uint8_t secret[ANONATTEST_EPID_JOIN_SECRET_BYTES];
  uint8_t credential[ANONATTEST_EPID_CREDENTIAL_BYTES];
  const uint8_t *nonce;
  anonattest_bytes request;
} join;

static join start_join(bool split) {
  join j = {.group = load_group(vector("sha256/group.bin")), .nonce = entropy()};
  const size_t size =
      split ? ANONATTEST_EPID_SPLIT_REQUEST_BYTES : ANONATTEST_EPID_PLAIN_REQUEST_BYTES;
  uint8_t *request = allocate(size);
  j.issuer = load_issuer(j.group, vector("sha256/issuer-key.bin"));
  EXPECT_OK(anonattest_epid_join_secret(j.secret, entropy()));
  EXPECT_OK(anonattest_epid_join_request(request, j.group, split, j.secret, j.nonce, entropy()));
  j.request = (anonattest_bytes){request, size};
  return j;
}

static anonattest_result issue(join *j, anonattest_bytes request) {
  return anonattest_epid_issue_credential(j->credential, j->issuer, request, j->nonce, entropy());
}

TEST(a_join_gives_a_key_of_the_kind_that_was_asked_for) {
  for (int split = 0; split < 2; split++) {
    join j = start_join(split);
    uint8_t key[ANONATTEST_EPID_KEY_BYTES];
    const anonattest_bytes credential = {j.credential, sizeof j.credential};
    EXPECT_OK(issue(&j, j.request));
    EXPECT_RESULT(ANONATTEST_KEY_SIZE,
                  anonattest_epid_join_finish(key, j.group, j.secret, j.request));
    EXPECT_RESULT(ANONATTEST_KEY_OTHER_GROUP,
                  anonattest_epid_join_finish(key, j.group, j.secret, flipped(credential, 5)));
    EXPECT_OK(anonattest_epid_join_finish(key, j.group, j.secret, credential));
    const anonattest_bytes bytes = {key, sizeof key};
    EXPECT(anonattest_epid_member_is_split(load_member(j.group, bytes, NULL)) == split);
  }
}

TEST(each_part_of_a_join_request_is_checked) {
  enum { C = POINT, S = C + SCALAR, K = S + SCALAR, COUNTER = K + SCALAR, Y = COUNTER + 4 };
  join j = start_join(true);
  EXPECT_RESULT(ANONATTEST_JOIN_SIZE, issue(&j, slice(j.request, 0, j.request.size - 1)));
  EXPECT_RESULT(ANONATTEST_JOIN_SIZE, issue(&j, (anonattest_bytes){NULL, 0}));
  EXPECT_RESULT(ANONATTEST_JOIN_ENCODING, issue(&j, flipped(j.request, 9)));
  EXPECT_RESULT(ANONATTEST_JOIN_ENCODING, issue(&j, filled(j.request, 0, POINT, 0)));
  EXPECT_RESULT(ANONATTEST_JOIN_ENCODING, issue(&j, filled(j.request, C, SCALAR, 0xFF)));
  EXPECT_RESULT(ANONATTEST_JOIN_ENCODING, issue(&j, filled(j.request, S, SCALAR, 0xFF)));
  EXPECT_RESULT(ANONATTEST_JOIN_BASE, issue(&j, flipped(j.request, COUNTER)));
  EXPECT_RESULT(ANONATTEST_JOIN_BASE, issue(&j, flipped(j.request, Y + SCALAR - 1)));
  for (size_t field = C; field <= K; field += SCALAR) {
    EXPECT_RESULT(ANONATTEST_JOIN_PROOF, issue(&j, flipped(j.request, field + 9)));
  }
  EXPECT_RESULT(ANONATTEST_JOIN_PROOF, issue(&j, slice(j.request, 0, K))); /* as if plain */
  j.nonce = entropy();
  EXPECT_RESULT(ANONATTEST_JOIN_PROOF, issue(&j, j.request));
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
