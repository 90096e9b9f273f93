/* The secret paths of EPID's member. */
#include "fixtures.h"
#include "taint.h"

static scene secret_scene(anonattest_bytes key, const uint8_t *precomputation) {
  const size_t size = anonattest_epid_member_size();
  anonattest_epid_member *member = allocate(size);
  anonattest_epid_group *group = load_group(sample(BARE_GROUP));
  EXPECT_OK(WATCHED(anonattest_epid_member_load)(member, size, group, secret(key), precomputation));
  return (scene){group, {.member = member}, {.group = group}};
}

static void expect_still_secret(const anonattest_epid_member *member) {
  uint8_t stored[ANONATTEST_EPID_MEMBER_PRECOMPUTATION_BYTES];
  EXPECT_OK(WATCHED(anonattest_epid_member_precomputation)(stored, member));
  EXPECT(is_secret(stored + sizeof stored - GT, GT)); /* e(A, g2) */
}

/* Loading takes as long as a signature, so a process does it once. Copies keep their secrecy. */
static scene member_scene(void) {
  static const anonattest_epid_group *group;
  static const anonattest_epid_member *member;
  if (group == NULL) {
    const scene first =
        secret_scene(sample(MEMBER_KEY), secret(sample(MEMBER_PRECOMPUTATION)).data);
    group = kept(first.group, anonattest_epid_group_size());
    member = kept(first.signer.member, anonattest_epid_member_size());
  }
  const scene s = copy_scene(group, member);
  expect_still_secret(s.signer.member);
  return s;
}

static anonattest_bytes sign_in_secret(const scene *s, anonattest_result expected) {
  const size_t size = WATCHED(anonattest_epid_signature_size)(&s->signer);
  uint8_t *signature = allocate(size);
  EXPECT_RESULT(expected, WATCHED(anonattest_epid_sign)(signature, size, &s->signer, MESSAGE,
                                                        secret_entropy()));
  EXPECT(is_public(signature, size));
  expect_still_secret(s->signer.member);
  return (anonattest_bytes){signature, size};
}

/* A compressed one, where there are any. */
static anonattest_bytes shortest_key(void) {
  return ON_FP256BN ? vector("sha256/member-compressed.bin") : sample(MEMBER_KEY);
}

TEST(loading_a_key_and_precomputing) {
  const scene s = secret_scene(shortest_key(), NULL);
  EXPECT(!WATCHED(anonattest_epid_member_is_split)(s.signer.member));
  expect_still_secret(s.signer.member);
}

TEST(expanding_a_key) {
  uint8_t full[ANONATTEST_EPID_KEY_BYTES];
  bool split = true;
  EXPECT_OK(WATCHED(anonattest_epid_key_expand)(full, &split, load_group(sample(BARE_GROUP)),
                                                secret(shortest_key())));
  EXPECT(!split && is_secret(full + KEY_A, sizeof full - KEY_A));
}

TEST(signing_with_and_without_tables) {
  scene s = member_scene();
  const size_t size = anonattest_epid_member_tables_size();
  anonattest_epid_member_tables *tables = allocate(size);
  EXPECT_OK(WATCHED(anonattest_epid_member_tables_build)(tables, size, s.signer.member));
  for (int round = 0; round < 4; round++) {
    s.signer.basename = round % 2 ? basename_of("shop") : NULL;
    s.signer.tables = round >= 2 ? tables : NULL;
    (void)sign_in_secret(&s, ANONATTEST_OK);
  }
}

/* With a split key, where there are any. */
TEST(signing_against_a_sig_rl) {
  scene s = ON_FP256BN ? secret_scene(sample(OTHER_KEY), secret(sample(OTHER_PRECOMPUTATION)).data)
                       : member_scene();
  s.signer.sig_rl = make_list(&s.verifier, ANONATTEST_EPID_SIG_RL, 2, 0, NULL);
  const anonattest_bytes earlier = sign_in_secret(&s, ANONATTEST_OK);

  s.signer.sig_rl = make_list(&s.verifier, ANONATTEST_EPID_SIG_RL, 2, 0, entry_of(earlier).data);
  (void)sign_in_secret(&s, ANONATTEST_MEMBER_LISTED);
}

/* With the strategy of tables, this builds a comb of B. */
TEST(signing_against_a_long_sig_rl) {
  scene s = member_scene();
  anonattest_epid_list *list = make_list(&s.verifier, ANONATTEST_EPID_SIG_RL, 1, 0, NULL);
  uint8_t entries[LONG_LIST][SIG_RL_ENTRY];
  for (size_t i = 0; i < LONG_LIST; i++) { /* hashing one for each would outlast the signing */
    memcpy(entries[i], list->entries, SIG_RL_ENTRY);
  }
  list->count = LONG_LIST;
  list->entries = (const uint8_t *)entries;
  s.signer.sig_rl = list;
  (void)sign_in_secret(&s, ANONATTEST_OK);
}

static anonattest_epid_presignature *presign_in_secret(const scene *s) {
  const size_t size = anonattest_epid_presignature_size();
  anonattest_epid_presignature *presignature = allocate(size);
  EXPECT_OK(WATCHED(anonattest_epid_presign)(presignature, size, &s->signer, secret_entropy()));
  return presignature;
}

/* A sink that appends at the pointer which is its context. */
static void take_public_piece(void *context, anonattest_bytes piece) {
  uint8_t **next = (uint8_t **)context;
  EXPECT(is_public(piece.data, piece.size));
  memcpy(*next, piece.data, piece.size);
  *next += piece.size;
}

TEST(presigning_and_streaming) {
  scene s = member_scene();
  uint8_t signature[PLAIN_HEAD + PLAIN_PROOF];
  anonattest_epid_presignature *first = presign_in_secret(&s);
  /* Two signatures from one presignature reveal this test's key, and spare making another. */
  anonattest_epid_presignature *second = copy_of(first, anonattest_epid_presignature_size());
  s.signer.sig_rl = make_list(&s.verifier, ANONATTEST_EPID_SIG_RL, 1, 0, NULL);
  EXPECT_OK(WATCHED(anonattest_epid_sign_presigned)(signature, sizeof signature, first, &s.signer,
                                                    MESSAGE, secret_entropy()));
  EXPECT(is_public(signature, sizeof signature));

  uint8_t *next = signature;
  const anonattest_sink sink = {take_public_piece, (void *)&next};
  EXPECT_OK(
      WATCHED(anonattest_epid_sign_stream)(&sink, NULL, &s.signer, MESSAGE, secret_entropy()));
  const anonattest_bytes own_entry = entry_of((anonattest_bytes){signature, sizeof signature});
  next = signature;
  s.signer.sig_rl = NULL;
  EXPECT_OK(anonattest_epid_sign_stream(&sink, second, &s.signer, MESSAGE, secret_entropy()));

  s.signer.sig_rl = make_list(&s.verifier, ANONATTEST_EPID_SIG_RL, 2, 0, own_entry.data);
  EXPECT_RESULT(ANONATTEST_MEMBER_LISTED,
                anonattest_epid_sign_stream(&sink, NULL, &s.signer, MESSAGE, secret_entropy()));
}
