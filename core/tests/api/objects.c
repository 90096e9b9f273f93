/* The caller's memory, and the opaque objects in it. */
#include "fixtures.h"

/* `function` takes memory for an object of `type`, its size, and the further arguments. */
#define EXPECT_MEMORY_CHECK(type, function, ...)                                                   \
  do {                                                                                             \
    const size_t size = anonattest_epid_##type##_size();                                           \
    void *misaligned = (uint8_t *)allocate(size + 8) + 8;                                          \
    EXPECT_RESULT(ANONATTEST_MEMORY, function(allocate(size - 1), size - 1, __VA_ARGS__));         \
    EXPECT_RESULT(ANONATTEST_MEMORY, function(misaligned, size, __VA_ARGS__));                     \
    EXPECT_RESULT(ANONATTEST_MEMORY, function(NULL, size, __VA_ARGS__));                           \
  } while (0)

TEST(memory_that_is_too_small_or_misaligned_is_refused) {
  const scene s = set_scene();
  EXPECT_MEMORY_CHECK(group, anonattest_epid_group_load, sample(SIGNED_GROUP), NULL);
  EXPECT_MEMORY_CHECK(issuer, anonattest_epid_issuer_load, s.group, sample(ISSUER_KEY));
  EXPECT_MEMORY_CHECK(member, anonattest_epid_member_load, s.group, sample(MEMBER_KEY), NULL);
  EXPECT_MEMORY_CHECK(member_tables, anonattest_epid_member_tables_build, s.signer.member);
  EXPECT_MEMORY_CHECK(verifier_tables, anonattest_epid_verifier_tables_build, s.group);
  EXPECT_MEMORY_CHECK(presignature, anonattest_epid_presign, &s.signer, entropy());
}

TEST(a_signature_needs_room_for_its_proofs) {
  scene s = set_scene();
  s.signer.sig_rl = make_list(&s.verifier, ANONATTEST_EPID_SIG_RL, 1, 0, NULL);
  uint8_t signature[PLAIN_HEAD + PLAIN_PROOF - 1];
  EXPECT_RESULT(ANONATTEST_MEMORY,
                anonattest_epid_sign(signature, sizeof signature, &s.signer, MESSAGE, entropy()));
}

static anonattest_bytes credential_of(anonattest_bytes key) {
  enum { KIND_AT = 9, CREDENTIAL_KIND = 8 };
  const anonattest_bytes start = slice(key, 0, KEY_F);
  return ON_FP256BN ? start : filled(start, KIND_AT, 1, CREDENTIAL_KIND);
}

TEST(a_group_that_failed_to_load_is_refused_everywhere) {
  const scene s = set_scene();
  const anonattest_bytes key = sample(MEMBER_KEY);
  uint8_t out[ANONATTEST_EPID_VERIFIER_PRECOMPUTATION_BYTES];
  bool split = false;
  const anonattest_bytes credential = credential_of(key);
  EXPECT_RESULT(IF_OTHER_KIND(ANONATTEST_FILE_SIZE),
                anonattest_epid_group_load(s.group, anonattest_epid_group_size(), key, NULL));
  const anonattest_result results[] = {
      anonattest_epid_hash_basename(out, s.group, MESSAGE),
      anonattest_epid_issuer_load(ROOM_FOR(issuer), s.group, sample(ISSUER_KEY)),
      anonattest_epid_member_load(ROOM_FOR(member), s.group, key, NULL),
      anonattest_epid_key_expand(out, &split, s.group, key),
      anonattest_epid_join_request(out, s.group, false, entropy(), entropy(), entropy()),
      anonattest_epid_join_finish(out, s.group, key.data + KEY_F, credential),
      anonattest_epid_verifier_tables_build(ROOM_FOR(verifier_tables), s.group),
#ifndef ANONATTEST_BLS12_381
      anonattest_epid_verifier_precomputation(out, s.group),
#endif
      anonattest_epid_verifier_check(&s.verifier),
      verify(&s.verifier, sign(&s.signer)),
  };
  for (size_t i = 0; i < sizeof results / sizeof *results; i++) {
    EXPECT_RESULT(ANONATTEST_ARGUMENT, results[i]);
  }
}

TEST(a_wiped_member_or_issuer_is_refused_everywhere) {
  const scene s = set_scene();
  anonattest_epid_issuer *issuer = load_issuer(s.group, sample(ISSUER_KEY));
  uint8_t out[ANONATTEST_EPID_MEMBER_PRECOMPUTATION_BYTES];
  anonattest_wipe(s.signer.member, anonattest_epid_member_size());
  anonattest_wipe(issuer, anonattest_epid_issuer_size());
  const anonattest_result results[] = {
      try_to_sign(&s.signer),
      anonattest_epid_presign(ROOM_FOR(presignature), &s.signer, entropy()),
      anonattest_epid_member_precomputation(out, s.signer.member),
      anonattest_epid_member_tables_build(ROOM_FOR(member_tables), s.signer.member),
      anonattest_epid_issue_key(out, issuer, false, entropy()),
#ifndef ANONATTEST_BLS12_381
      anonattest_epid_issue_compressed_key(out, issuer, entropy()),
#endif
      anonattest_epid_issue_credential(out, issuer, MESSAGE, entropy(), entropy()),
  };
  for (size_t i = 0; i < sizeof results / sizeof *results; i++) {
    EXPECT_RESULT(ANONATTEST_ARGUMENT, results[i]);
  }
}

TEST(member_tables_serve_only_their_member) {
  scene s = set_scene();
  s.signer.tables = member_tables(load_member(s.group, sample(OTHER_KEY), NULL));
  EXPECT_RESULT(ANONATTEST_ARGUMENT, try_to_sign(&s.signer));
  anonattest_epid_member_tables *own = member_tables(s.signer.member);
  s.signer.tables = own;
  EXPECT_OK(try_to_sign(&s.signer));
  anonattest_wipe(own, anonattest_epid_member_tables_size());
  EXPECT_RESULT(ANONATTEST_ARGUMENT, try_to_sign(&s.signer));
}

TEST(verifier_tables_serve_only_their_group) {
  scene s = set_scene();
  const anonattest_bytes file = sample(BARE_GROUP);
  uint8_t *same_id = copy_of(file.data, file.size);
  memcpy(same_id + GROUP_H2, same_id + GROUP_H1, POINT);
  s.verifier.tables = verifier_tables(load_group((anonattest_bytes){same_id, file.size}));
  EXPECT_RESULT(ANONATTEST_ARGUMENT, verify(&s.verifier, sign(&s.signer)));
  s.verifier.tables = allocate(anonattest_epid_verifier_tables_size());
  EXPECT_RESULT(ANONATTEST_ARGUMENT, anonattest_epid_verifier_check(&s.verifier));
}

static void *moved(void *object, size_t size) {
  void *copy = copy_of(object, size);
  anonattest_wipe(object, size);
  return copy;
}
#define MOVED(type, object) moved(object, anonattest_epid_##type##_size())

TEST(objects_may_be_moved_and_outlive_their_group) {
  anonattest_epid_group *group = load_group(sample(SIGNED_GROUP));
  const anonattest_epid_issuer *issuer = MOVED(issuer, load_issuer(group, sample(ISSUER_KEY)));
  group = MOVED(group, group);
  uint8_t key[ANONATTEST_EPID_KEY_BYTES];
  EXPECT_OK(anonattest_epid_issue_key(key, issuer, false, entropy()));

  anonattest_epid_signer signer = {
      .member = load_member(group, (anonattest_bytes){key, sizeof key}, NULL)};
  anonattest_epid_verifier verifier = {.tables = MOVED(verifier_tables, verifier_tables(group))};
  verifier.group = MOVED(group, group);
  signer.tables = MOVED(member_tables, member_tables(signer.member));
  anonattest_epid_presignature *presignature = MOVED(presignature, presign(&signer));
  signer.member = MOVED(member, signer.member);

  uint8_t signature[PLAIN_HEAD];
  EXPECT_OK(anonattest_epid_sign_presigned(signature, sizeof signature, presignature, &signer,
                                           MESSAGE, entropy()));
  EXPECT_OK(verify(&verifier, (anonattest_bytes){signature, sizeof signature}));
  EXPECT_OK(verify(&verifier, sign(&signer)));
}
