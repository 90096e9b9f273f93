/* What only Intel's curve has: vectors of its SDK, and split and compressed keys. */
#include "fixtures.h"

TEST(a_group_with_w_outside_g2_is_refused) {
  EXPECT_RESULT(ANONATTEST_GROUP_SUBGROUP,
                try_to_load(vector("odd/group-w-outside-subgroup.group.bin"), NULL));
}

TEST(the_lists_of_the_vectors_are_written_back_byte_for_byte) {
  const char *const names[] = {"sha256/privrl-3.bin", "sha256/sigrl-5.bin", "grouprl-sha256.bin",
                               "sha256/verifierrl-split-member.bin"};
  const anonattest_bytes ca = vector("ca.bin");
  for (EACH_KIND(kind)) {
    const anonattest_bytes file = vector(names[kind]);
    const anonattest_bytes body = kind == ANONATTEST_EPID_VERIFIER_RL
                                      ? file
                                      : slice(file, 4, file.size - ANONATTEST_SIGNED_FILE_OVERHEAD);
    anonattest_epid_list list;
    EXPECT_OK(anonattest_epid_list_open(&list, kind, file, &ca, NULL));
    EXPECT(same(write_list(&list), body));
  }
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

TEST(no_basename_may_hash_to_the_split_base) {
  scene s = set_scene();
  const anonattest_bytes h1 = slice(vector("sha256/group-bare.bin"), GROUP_H1, POINT);
  s.signer.member = load_member(s.group, vector("sha256/member-split.bin"), NULL);
  s.signer.basename = &h1;
  EXPECT_RESULT(ANONATTEST_BASENAME_RESERVED, try_to_sign(&s.signer));
}

TEST(the_further_parts_of_a_split_request_are_checked) {
  enum { K = ANONATTEST_EPID_PLAIN_REQUEST_BYTES, COUNTER = K + SCALAR, Y = COUNTER + 4 };
  join j = start_join(true);
  EXPECT_RESULT(ANONATTEST_JOIN_BASE, issue(&j, flipped(j.request, COUNTER)));
  EXPECT_RESULT(ANONATTEST_JOIN_BASE, issue(&j, flipped(j.request, Y + SCALAR - 1)));
  EXPECT_RESULT(ANONATTEST_JOIN_PROOF, issue(&j, flipped(j.request, K + 9)));
  EXPECT_RESULT(ANONATTEST_JOIN_PROOF, issue(&j, slice(j.request, 0, K))); /* as if plain */
}

/* Each is sound but for its one fault, so no later check would refuse it. */
TEST(a_listed_member_cannot_forge_its_proof) {
  const char *const names[] = {"sigs/proof-with-identity-t.bin",
                               "sigs/proof-with-unrelated-nu.bin"};
  anonattest_epid_list sig_rl;
  const anonattest_epid_verifier verifier = {set_scene().group, .sig_rl = &sig_rl};
  EXPECT_OK(anonattest_epid_list_open(&sig_rl, ANONATTEST_EPID_SIG_RL, vector("sha256/sigrl-5.bin"),
                                      NULL, NULL));
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
    EXPECT_RESULT(ANONATTEST_PROOF_FAILED, anonattest_epid_verify(NULL, &verifier, vector(names[i]),
                                                                  vector("msg/text.bin")));
  }
}

/* The TPM nonce of a split request comes from the same stream as r. */
static anonattest_bytes tpm_nonce_of(const join *j, const uint8_t *randomness) {
  uint8_t *request = allocate(ANONATTEST_EPID_SPLIT_REQUEST_BYTES);
  EXPECT_OK(anonattest_epid_join_request(request, j->group, true, j->secret, j->nonce, randomness));
  return (anonattest_bytes){request + ANONATTEST_EPID_PLAIN_REQUEST_BYTES, SCALAR};
}

TEST(the_nonce_of_a_join_depends_on_all_its_inputs) {
  const join j = start_join(true);
  const uint8_t *randomness = entropy();
  const anonattest_bytes first = tpm_nonce_of(&j, randomness);
  join others[] = {j, j, j};
  others[0].nonce = entropy();
  others[1].secret[9] ^= 1;
  others[2].group = load_group(vector("sha384/group.bin"));
  for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
    EXPECT(!same(first, tpm_nonce_of(&others[i], randomness)));
  }
  EXPECT(!same(first, tpm_nonce_of(&j, entropy())));
}
