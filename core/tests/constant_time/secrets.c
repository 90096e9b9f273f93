/* The secret paths of EPID and of the CA. */
#include "fixtures.h"
#include "taint.h"

static scene secret_scene(anonattest_bytes key, const uint8_t *precomputation) {
  anonattest_epid_group *group = load_group(sample(BARE_GROUP));
  return (scene){
      group, {.member = load_member(group, secret(key), precomputation)}, {.group = group}};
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
  uint8_t stored[ANONATTEST_EPID_MEMBER_PRECOMPUTATION_BYTES];
  EXPECT_OK(anonattest_epid_member_precomputation(stored, s.signer.member));
  EXPECT(is_secret(stored + sizeof stored - GT, GT));
  return s;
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
  EXPECT_OK(
      anonattest_ca_sign(file, ANONATTEST_FILE_GROUP, sample(BARE_GROUP), key, secret_entropy()));
  EXPECT(is_public(certificate, sizeof certificate) && is_public(file, sizeof file));
}

TEST(creating_a_group_and_bulk_keys) {
  const uint8_t gid[GID] = {0};
  uint8_t file[ANONATTEST_EPID_GROUP_BYTES];
  uint8_t issuer_key[ANONATTEST_EPID_ISSUER_KEY_BYTES];
  uint8_t key[ANONATTEST_EPID_KEY_BYTES];
  EXPECT_OK(anonattest_epid_group_create(file, issuer_key, gid, secret_entropy()));
  EXPECT(is_public(file, sizeof file) && is_secret(issuer_key + ISSUER_GAMMA, SCALAR));
  const anonattest_epid_issuer *issuer =
      load_issuer(load_group((anonattest_bytes){file, sizeof file}),
                  (anonattest_bytes){issuer_key, sizeof issuer_key});
  for (int split = 0; split < KEY_KINDS; split++) {
    EXPECT_OK(anonattest_epid_issue_key(key, issuer, split, secret_entropy()));
    EXPECT(is_secret(key + KEY_A, sizeof key - KEY_A));
  }
#ifndef ANONATTEST_BLS12_381
  EXPECT_OK(anonattest_epid_issue_compressed_key(key, issuer, secret_entropy()));
  EXPECT(is_secret(key + GID, ANONATTEST_EPID_COMPRESSED_KEY_BYTES - GID));
#endif
}

TEST(joining) {
  const anonattest_epid_group *group = load_group(sample(SIGNED_GROUP));
  const anonattest_epid_issuer *issuer = load_issuer(group, secret(sample(ISSUER_KEY)));
  const uint8_t *nonce = entropy();
  for (int split = 0; split < KEY_KINDS; split++) {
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
    EXPECT(is_public(sent.data, sent.size) && is_secret(key + KEY_A, sizeof key - KEY_A));
  }
}

/* A compressed one, where there are any. */
TEST(loading_a_key_and_precomputing) {
  const scene s =
      secret_scene(ON_FP256BN ? vector("sha256/member-compressed.bin") : sample(MEMBER_KEY), NULL);
  uint8_t stored[ANONATTEST_EPID_MEMBER_PRECOMPUTATION_BYTES];
  EXPECT_OK(anonattest_epid_member_precomputation(stored, s.signer.member));
  EXPECT(is_secret(stored + sizeof stored - GT, GT)); /* e(A, g2) */
}

TEST(signing_with_and_without_tables) {
  scene s = member_scene();
  for (int round = 0; round < 4; round++) {
    s.signer.basename = round % 2 ? basename_of("shop") : NULL;
    if (round == 2) {
      s.signer.tables = member_tables(s.signer.member);
    }
    sign_in_secret(&s);
  }
}

/* With a split key, where there are any. */
TEST(signing_against_a_sig_rl) {
  scene s = ON_FP256BN ? secret_scene(sample(OTHER_KEY), secret(sample(OTHER_PRECOMPUTATION)).data)
                       : member_scene();
  const anonattest_bytes earlier = sign_with(&s.signer, secret_entropy());
  s.signer.sig_rl = make_list(&s.verifier, ANONATTEST_EPID_SIG_RL, 2, 0, NULL);
  sign_in_secret(&s);

  s.signer.sig_rl = make_list(&s.verifier, ANONATTEST_EPID_SIG_RL, 2, 0, entry_of(earlier).data);
  const size_t size = anonattest_epid_signature_size(&s.signer);
  EXPECT_RESULT(ANONATTEST_MEMBER_LISTED,
                anonattest_epid_sign(allocate(size), size, &s.signer, MESSAGE, secret_entropy()));
}

TEST(streaming) {
  scene s = member_scene();
  anonattest_bytes emitted;
  s.signer.sig_rl = make_list(&s.verifier, ANONATTEST_EPID_SIG_RL, 1, 0, NULL);
  EXPECT_OK(sign_stream(&emitted, &s.signer, NULL, secret_entropy()));
  EXPECT(is_public(emitted.data, emitted.size));

  s.signer.sig_rl = make_list(&s.verifier, ANONATTEST_EPID_SIG_RL, 2, 0, entry_of(emitted).data);
  EXPECT_RESULT(ANONATTEST_MEMBER_LISTED, sign_stream(&emitted, &s.signer, NULL, secret_entropy()));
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
  sign_in_secret(&s);
}

TEST(presigning) {
  scene s = member_scene();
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

/* The keys on a list are public, and validating one branches. */
TEST(planted_branch) {
  (void)write_list(&(anonattest_epid_list){
      .kind = ANONATTEST_EPID_PRIV_RL, .count = 1, .gid = entropy(), .entries = derived_secret()});
}

TEST(planted_lookup) {
  const volatile uint8_t *table = allocate(256);
  EXPECT(table[*derived_secret()] != 0);
}
