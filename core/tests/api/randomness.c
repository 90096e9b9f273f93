/* A generator that is missing, dead or repeating. */
#include "fixtures.h"

static const uint8_t STUCK[ANONATTEST_ENTROPY_BYTES] = {0};

TEST(what_rests_on_entropy_alone_refuses_a_dead_generator) {
  const scene s = set_scene();
  const anonattest_epid_issuer *issuer = load_issuer(s.group, sample(ISSUER_KEY));
  const uint8_t *gid = anonattest_epid_group_id(s.group);
  uint8_t *out = allocate(ANONATTEST_EPID_GROUP_BYTES);
  uint8_t *key = allocate(ANONATTEST_EPID_ISSUER_KEY_BYTES);
  const uint8_t *const dead[] = {NULL, STUCK, allocate(ANONATTEST_ENTROPY_BYTES)};
  for (size_t i = 0; i < sizeof dead / sizeof *dead; i++) {
    EXPECT_RESULT(ANONATTEST_ENTROPY, anonattest_ca_create(out, dead[i]));
    EXPECT_RESULT(ANONATTEST_ENTROPY, anonattest_epid_group_create(out, key, gid, dead[i]));
    EXPECT_RESULT(ANONATTEST_ENTROPY, anonattest_epid_join_secret(out, dead[i]));
    EXPECT_RESULT(ANONATTEST_ENTROPY, anonattest_epid_issue_key(out, issuer, false, dead[i]));
#ifndef ANONATTEST_BLS12_381
    EXPECT_RESULT(ANONATTEST_ENTROPY, anonattest_epid_issue_compressed_key(out, issuer, dead[i]));
#endif
    EXPECT_RESULT(ANONATTEST_ENTROPY,
                  anonattest_epid_issue_credential(out, issuer, MESSAGE, STUCK, dead[i]));
    EXPECT_RESULT(ANONATTEST_ENTROPY,
                  anonattest_epid_presign(ROOM_FOR(presignature), &s.signer, dead[i]));
  }
  const uint8_t last_differs[ANONATTEST_ENTROPY_BYTES] = {[ANONATTEST_ENTROPY_BYTES - 1] = 1};
  EXPECT_OK(anonattest_epid_join_secret(out, last_differs));
}

TEST(nothing_runs_without_entropy) {
  const scene s = set_scene();
  const uint8_t *secret = entropy();
  uint8_t out[PLAIN_HEAD];
  EXPECT_RESULT(ANONATTEST_ENTROPY, anonattest_ca_certify(out, secret, NULL));
  EXPECT_RESULT(ANONATTEST_ENTROPY,
                anonattest_epid_join_request(out, s.group, false, secret, STUCK, NULL));
  EXPECT_RESULT(ANONATTEST_ENTROPY,
                anonattest_epid_sign(out, sizeof out, &s.signer, MESSAGE, NULL));
  EXPECT_RESULT(ANONATTEST_ENTROPY,
                anonattest_epid_sign_presigned(out, sizeof out, presign(&s.signer), &s.signer,
                                               MESSAGE, NULL));
}

/* T hides A with one nonce, and all come from one stream: equal nonces show as an equal T. */
static bool share_nonces(const uint8_t *first, const uint8_t *second) {
  const size_t t = SIGNATURE_K + POINT;
  return memcmp(first + t, second + t, POINT) == 0;
}

TEST(nonces_depend_on_the_entropy_the_message_and_the_basename) {
  scene s = set_scene();
  const uint8_t *first = sign_with(&s.signer, STUCK).data;
  EXPECT(share_nonces(first, sign_with(&s.signer, STUCK).data));
  EXPECT(!share_nonces(first, sign(&s.signer).data));
  uint8_t other[PLAIN_HEAD];
  EXPECT_OK(anonattest_epid_sign(other, sizeof other, &s.signer, text("another"), STUCK));
  EXPECT(!share_nonces(first, other));
  s.signer.basename = basename_of("");
  const uint8_t *named = sign_with(&s.signer, STUCK).data;
  EXPECT(!share_nonces(first, named));
  s.signer.basename = basename_of("shop");
  EXPECT(!share_nonces(named, sign_with(&s.signer, STUCK).data));
}

TEST(nonces_depend_on_the_key) {
  scene s = set_scene();
  const anonattest_bytes first = sign_with(&s.signer, STUCK);
  uint8_t key[ANONATTEST_EPID_KEY_BYTES];
  EXPECT_OK(
      anonattest_epid_issue_key(key, load_issuer(s.group, sample(ISSUER_KEY)), false, entropy()));
  s.signer.member = load_member(s.group, (anonattest_bytes){key, sizeof key}, NULL);
  const anonattest_bytes second = sign_with(&s.signer, STUCK);
  EXPECT(memcmp(first.data + SIGNATURE_B, second.data + SIGNATURE_B, POINT) != 0); /* B = r g1 */
}

/* Wrong pairing values change the challenge. With the same nonces, that would give away the key. */
TEST(nonces_depend_on_the_stored_precomputation) {
  scene s = set_scene();
  const uint8_t *first = sign_with(&s.signer, STUCK).data;
  s.signer.member = load_member(s.group, sample(MEMBER_KEY), sample(OTHER_PRECOMPUTATION).data);
  EXPECT(!share_nonces(first, sign_with(&s.signer, STUCK).data));
}

TEST(presignatures_differ_when_the_entropy_repeats) {
  const scene s = set_scene();
  const uint8_t *repeated = entropy();
  const size_t size = anonattest_epid_presignature_size();
  anonattest_epid_presignature *presignature = allocate(size);
  uint8_t signatures[2][PLAIN_HEAD];
  for (size_t i = 0; i < 2; i++) {
    EXPECT_OK(anonattest_epid_presign(presignature, size, &s.signer, repeated));
    EXPECT_OK(anonattest_epid_sign_presigned(signatures[i], PLAIN_HEAD, presignature, &s.signer,
                                             MESSAGE, repeated));
  }
  EXPECT(!share_nonces(signatures[0], signatures[1]));
}

/* A proof's T is mu (K' - f B'), so for one entry it shows whether mu repeats. */
TEST(proofs_have_their_own_nonces_for_each_entry_and_message) {
  scene s = set_scene();
  const uint8_t *entry = make_list(&s.verifier, ANONATTEST_EPID_SIG_RL, 1, 0, NULL)->entries;
  anonattest_epid_list *twice = make_list(&s.verifier, ANONATTEST_EPID_SIG_RL, 2, 0, NULL);
  uint8_t entries[2][SIG_RL_ENTRY];
  memcpy(entries[0], entry, SIG_RL_ENTRY);
  memcpy(entries[1], entry, SIG_RL_ENTRY);
  twice->entries = (const uint8_t *)entries;
  s.signer.sig_rl = twice;
  const uint8_t *proofs = sign_with(&s.signer, STUCK).data + PLAIN_HEAD;
  EXPECT(memcmp(proofs, proofs + PLAIN_PROOF, POINT) != 0);
  uint8_t other[PLAIN_HEAD + 2 * PLAIN_PROOF];
  EXPECT_OK(anonattest_epid_sign(other, sizeof other, &s.signer, text("another"), STUCK));
  EXPECT(memcmp(proofs, other + PLAIN_HEAD, POINT) != 0);
}

TEST(proofs_depend_on_the_entropy_of_their_own_call) {
  scene s = set_scene();
  const anonattest_epid_presignature *presignature = presign(&s.signer);
  s.signer.sig_rl = make_list(&s.verifier, ANONATTEST_EPID_SIG_RL, 1, 0, NULL);
  uint8_t signatures[2][PLAIN_HEAD + PLAIN_PROOF];
  for (size_t i = 0; i < 2; i++) {
    EXPECT_OK(anonattest_epid_sign_presigned(
        signatures[i], sizeof *signatures,
        copy_of(presignature, anonattest_epid_presignature_size()), &s.signer, MESSAGE, entropy()));
  }
  EXPECT(memcmp(signatures[0] + PLAIN_HEAD, signatures[1] + PLAIN_HEAD, POINT) != 0);
}

TEST(each_new_secret_depends_on_its_entropy) {
  const join j = start_join(false);
  enum { CA, JOIN, ISSUER, MEMBER, KINDS };
  uint8_t secrets[2][KINDS][ANONATTEST_EPID_KEY_BYTES] = {0};
  for (size_t i = 0; i < 2; i++) {
    EXPECT_OK(anonattest_ca_create(secrets[i][CA], entropy()));
    EXPECT_OK(anonattest_epid_join_secret(secrets[i][JOIN], entropy()));
    EXPECT_OK(anonattest_epid_group_create(allocate(ANONATTEST_EPID_GROUP_BYTES),
                                           secrets[i][ISSUER], anonattest_epid_group_id(j.group),
                                           entropy()));
    EXPECT_OK(anonattest_epid_issue_key(secrets[i][MEMBER], j.issuer, false, entropy()));
  }
  for (size_t kind = 0; kind < KINDS; kind++) {
    EXPECT(memcmp(secrets[0][kind], secrets[1][kind], ANONATTEST_EPID_KEY_BYTES) != 0);
  }
}

/* From two credentials with one x, their holders could make any number of keys. */
TEST(credentials_share_no_x_when_the_entropy_repeats) {
  join joins[] = {start_join(false), start_join(false)};
  const uint8_t *repeated = entropy();
  for (join *j = joins; j < joins + 2; j++) {
    EXPECT_OK(
        anonattest_epid_issue_credential(j->credential, j->issuer, j->request, j->nonce, repeated));
  }
  EXPECT(memcmp(joins[0].credential + KEY_X, joins[1].credential + KEY_X, SCALAR) != 0);
}

/* Its x and f are drawn one after the other, as all nonces are. */
TEST(an_issued_key_has_unrelated_parts) {
  uint8_t key[ANONATTEST_EPID_KEY_BYTES];
  EXPECT_OK(anonattest_epid_issue_key(key, start_join(false).issuer, false, entropy()));
  EXPECT(memcmp(key + KEY_X, key + KEY_F, SCALAR) != 0);
}
