/* The secret paths of EPID and of the CA. */
#include "fixtures.h"
#include "taint.h"

static scene secret_scene(const char *key, const char *precomputation) {
  anonattest_epid_group *group = load_group(vector("sha256/group.bin"));
  const uint8_t *stored = precomputation != NULL ? secret(vector(precomputation)).data : NULL;
  return (scene){
      group, {.member = load_member(group, secret(vector(key)), stored)}, {.group = group}};
}

static void sign_in_secret(const scene *s) {
  const anonattest_bytes signature = sign_with(&s->signer, secret_entropy());
  EXPECT(is_public(signature.data, signature.size));
}

TEST(certificate_authority) {
  uint8_t key[ANONATTEST_CA_SECRET_BYTES];
  uint8_t certificate[ANONATTEST_CA_CERTIFICATE_BYTES];
  uint8_t file[ANONATTEST_EPID_GROUP_BYTES + ANONATTEST_SIGNED_FILE_OVERHEAD];
  EXPECT_OK(anonattest_ca_create(key, secret_entropy()));
  EXPECT(is_secret(key, sizeof key));
  EXPECT_OK(anonattest_ca_certify(certificate, key, secret_entropy()));
  EXPECT_OK(anonattest_ca_sign(file, ANONATTEST_FILE_GROUP, vector("sha256/group-bare.bin"), key,
                               secret_entropy()));
  EXPECT(is_public(certificate, sizeof certificate) && is_public(file, sizeof file));
}

TEST(creating_a_group_and_bulk_keys) {
  const uint8_t gid[GID] = {0};
  uint8_t file[ANONATTEST_EPID_GROUP_BYTES];
  uint8_t issuer_key[ANONATTEST_EPID_ISSUER_KEY_BYTES];
  uint8_t key[ANONATTEST_EPID_KEY_BYTES];
  EXPECT_OK(anonattest_epid_group_create(file, issuer_key, gid, secret_entropy()));
  EXPECT(is_public(file, sizeof file) && is_secret(issuer_key + GID, SCALAR));
  const anonattest_epid_issuer *issuer =
      load_issuer(load_group((anonattest_bytes){file, sizeof file}),
                  (anonattest_bytes){issuer_key, sizeof issuer_key});
  for (int split = 0; split < 2; split++) {
    EXPECT_OK(anonattest_epid_issue_key(key, issuer, split, secret_entropy()));
    EXPECT(is_secret(key + GID, sizeof key - GID));
  }
  EXPECT_OK(anonattest_epid_issue_compressed_key(key, issuer, secret_entropy()));
  EXPECT(is_secret(key + GID, ANONATTEST_EPID_COMPRESSED_KEY_BYTES - GID));
}

TEST(joining) {
  const anonattest_epid_group *group = load_group(vector("sha256/group.bin"));
  const anonattest_epid_issuer *issuer =
      load_issuer(group, secret(vector("sha256/issuer-key.bin")));
  const uint8_t *nonce = entropy();
  for (int split = 0; split < 2; split++) {
    uint8_t f[ANONATTEST_EPID_JOIN_SECRET_BYTES];
    uint8_t request[ANONATTEST_EPID_SPLIT_REQUEST_BYTES];
    uint8_t credential[ANONATTEST_EPID_CREDENTIAL_BYTES];
    uint8_t key[ANONATTEST_EPID_KEY_BYTES];
    const anonattest_bytes sent = {request,
                                   split ? sizeof request : ANONATTEST_EPID_PLAIN_REQUEST_BYTES};
    EXPECT_OK(anonattest_epid_join_secret(f, secret_entropy()));
    EXPECT_OK(anonattest_epid_join_request(request, group, split, f, nonce, secret_entropy()));
    EXPECT_OK(anonattest_epid_issue_credential(credential, issuer, sent, nonce, secret_entropy()));
    EXPECT_OK(anonattest_epid_join_finish(key, group, f,
                                          (anonattest_bytes){credential, sizeof credential}));
    EXPECT(is_public(sent.data, sent.size) && is_secret(key + GID, sizeof key - GID));
  }
}

TEST(loading_a_compressed_key_and_precomputing) {
  const scene s = secret_scene("sha256/member-compressed.bin", NULL);
  uint8_t stored[ANONATTEST_EPID_MEMBER_PRECOMPUTATION_BYTES];
  EXPECT_OK(anonattest_epid_member_precomputation(stored, s.signer.member));
  EXPECT(is_secret(stored + sizeof stored - GT, GT)); /* e(A, g2) */
}

TEST(signing_with_and_without_tables) {
  scene s = secret_scene("sha256/member.bin", "sha256/member-precomp.bin");
  for (int round = 0; round < 4; round++) {
    s.signer.basename = round % 2 ? basename_of("shop") : NULL;
    if (round == 2) {
      s.signer.tables = member_tables(s.signer.member);
    }
    sign_in_secret(&s);
  }
}

TEST(signing_against_a_sig_rl_with_a_split_key) {
  scene s = secret_scene("sha256/member-split.bin", "sha256/member-split-precomp.bin");
  const anonattest_bytes earlier = sign_with(&s.signer, secret_entropy());
  s.signer.sig_rl = make_list(&s.verifier, ANONATTEST_EPID_SIG_RL, 2, 0, NULL);
  sign_in_secret(&s);

  s.signer.sig_rl = make_list(&s.verifier, ANONATTEST_EPID_SIG_RL, 2, 0, earlier.data);
  const size_t size = anonattest_epid_signature_size(&s.signer);
  EXPECT_RESULT(ANONATTEST_MEMBER_LISTED,
                anonattest_epid_sign(allocate(size), size, &s.signer, MESSAGE, secret_entropy()));
}

TEST(streaming) {
  scene s = secret_scene("sha256/member.bin", "sha256/member-precomp.bin");
  anonattest_bytes emitted;
  s.signer.sig_rl = make_list(&s.verifier, ANONATTEST_EPID_SIG_RL, 1, 0, NULL);
  EXPECT_OK(sign_stream(&emitted, &s.signer, NULL, secret_entropy()));
  EXPECT(is_public(emitted.data, emitted.size));

  s.signer.sig_rl = make_list(&s.verifier, ANONATTEST_EPID_SIG_RL, 2, 0, emitted.data);
  EXPECT_RESULT(ANONATTEST_MEMBER_LISTED, sign_stream(&emitted, &s.signer, NULL, secret_entropy()));
}

/* With the strategy of tables, this builds a comb of B. */
TEST(signing_against_a_long_sig_rl) {
  scene s = secret_scene("sha256/member.bin", "sha256/member-precomp.bin");
  s.signer.sig_rl = make_list(&s.verifier, ANONATTEST_EPID_SIG_RL, LONG_LIST, 0, NULL);
  sign_in_secret(&s);
}

TEST(presigning) {
  scene s = secret_scene("sha256/member.bin", "sha256/member-precomp.bin");
  const size_t size = anonattest_epid_presignature_size();
  anonattest_epid_presignature *presignature = allocate(size);
  uint8_t signature[PLAIN_HEAD + PLAIN_PROOF];
  EXPECT_OK(anonattest_epid_presign(presignature, size, &s.signer, secret_entropy()));
  s.signer.sig_rl = make_list(&s.verifier, ANONATTEST_EPID_SIG_RL, 1, 0, NULL);
  EXPECT_OK(anonattest_epid_sign_presigned(signature, sizeof signature, presignature, &s.signer,
                                           MESSAGE, secret_entropy()));
  EXPECT(is_public(signature, sizeof signature));
}

/* These two must be reported. Their secret has been through the library. */

static const uint8_t *derived_secret(void) {
  uint8_t *f = allocate(ANONATTEST_EPID_JOIN_SECRET_BYTES);
  EXPECT_OK(anonattest_epid_join_secret(f, secret_entropy()));
  return f;
}

TEST(planted_branch) {
  uint8_t base[POINT];
  EXPECT_OK(anonattest_epid_hash_basename(base, load_group(vector("sha256/group.bin")),
                                          (anonattest_bytes){derived_secret(), SCALAR}));
}

TEST(planted_lookup) {
  const volatile uint8_t *table = allocate(256);
  EXPECT(table[*derived_secret()] != 0);
}
