/* What a member signs, and what it refuses to. */
#include "fixtures.h"

TEST(a_signature_shows_its_kind_and_its_list) {
  scene s = set_scene();
  anonattest_epid_signature_info info;
  anonattest_bytes signature = sign(&s.signer);
  EXPECT_OK(anonattest_epid_signature_read(&info, signature));
  EXPECT(signature.size == PLAIN_HEAD && !info.split && !info.sig_rl_version && !info.proof_count);
  EXPECT(info.base == signature.data + SIGNATURE_B &&
         info.pseudonym == signature.data + SIGNATURE_K);

  s.signer.member = load_member(s.group, sample(OTHER_KEY), NULL);
  s.signer.sig_rl = make_list(&s.verifier, ANONATTEST_EPID_SIG_RL, 2, 0, NULL);
  signature = sign(&s.signer);
  EXPECT_OK(anonattest_epid_signature_read(&info, signature));
  EXPECT(signature.size == ANONATTEST_PER_CURVE(392 + 2 * 192, 324 + 2 * 144));
  EXPECT(info.split == ON_FP256BN);
  EXPECT(info.sig_rl_version == 1 && info.proof_count == 2);
}

TEST(only_one_member_under_one_basename_is_linked) {
  scene s = set_scene();
  EXPECT(!anonattest_epid_signatures_linked(sign(&s.signer), sign(&s.signer)));
  s.signer.basename = basename_of("shop");
  const anonattest_bytes first = sign(&s.signer);
  EXPECT(anonattest_epid_signatures_linked(first, sign(&s.signer)));
  EXPECT(!anonattest_epid_signatures_linked(first, slice(first, 0, first.size - 1)));
  EXPECT(!anonattest_epid_signatures_linked((anonattest_bytes){NULL, 0}, first));
  EXPECT(!anonattest_epid_signatures_linked(first, flipped(first, SIGNATURE_K + POINT - 1)));
  s.signer.basename = basename_of("bank");
  EXPECT(!anonattest_epid_signatures_linked(first, sign(&s.signer)));
}

TEST(an_empty_message_or_basename_may_have_no_data) {
  scene s = set_scene();
  const anonattest_bytes nothing = {NULL, 0};
  uint8_t signature[PLAIN_HEAD];
  s.signer.basename = &nothing;
  s.verifier.base = base_of(s.group, &nothing);
  EXPECT_OK(anonattest_epid_sign(signature, sizeof signature, &s.signer, nothing, entropy()));
  EXPECT_OK(anonattest_epid_verify(NULL, &s.verifier,
                                   (anonattest_bytes){signature, sizeof signature}, nothing));
}

TEST(the_reserved_label_is_no_basename) {
  scene s = set_scene();
  s.signer.basename = basename_of(ANONATTEST_EPID_RESERVED_LABEL "anything");
  EXPECT_RESULT(ANONATTEST_BASENAME_RESERVED, try_to_sign(&s.signer));
  anonattest_bytes label = text(ANONATTEST_EPID_RESERVED_LABEL);
  s.signer.basename = &label;
  EXPECT_RESULT(ANONATTEST_BASENAME_RESERVED, try_to_sign(&s.signer));
  EXPECT_RESULT(ANONATTEST_BASENAME_RESERVED,
                anonattest_epid_presign(ROOM_FOR(presignature), &s.signer, entropy()));
  label = slice(label, 0, label.size - 1);
  EXPECT_OK(try_to_sign(&s.signer));
}

TEST(no_basename_may_hash_to_h1) {
  const anonattest_bytes *name = basename_of("chosen by the issuer");
  const anonattest_bytes honest = sample(BARE_GROUP);
  uint8_t *file = copy_of(honest.data, honest.size);
  memcpy(file + GROUP_H1, base_of(load_group(honest), name), POINT);
  const anonattest_epid_group *group = load_group((anonattest_bytes){file, honest.size});
  const anonattest_epid_issuer *issuer = load_issuer(group, sample(ISSUER_KEY));
  uint8_t key[ANONATTEST_EPID_KEY_BYTES];
  EXPECT_OK(anonattest_epid_issue_key(key, issuer, false, entropy()));
  const anonattest_epid_signer signer = {
      .member = load_member(group, (anonattest_bytes){key, sizeof key}, NULL), .basename = name};
  EXPECT_RESULT(ANONATTEST_BASENAME_RESERVED, try_to_sign(&signer));
}

/* Signs against five entries, of which the one at `index` must stop it. */
static anonattest_result sign_to_zeros(scene *s, uint32_t index, anonattest_bytes entry) {
  const anonattest_epid_list *sound = make_list(&s->verifier, ANONATTEST_EPID_SIG_RL, 5, 0, NULL);
  const anonattest_bytes file = write_list(sound);
  uint8_t *changed = copy_of(file.data, file.size);
  memcpy(changed + file.size - (size_t)(5 - index) * SIG_RL_ENTRY, entry.data, SIG_RL_ENTRY);
  anonattest_epid_list list;
  EXPECT_OK(anonattest_epid_list_open_unchecked(&list, ANONATTEST_EPID_SIG_RL,
                                                (anonattest_bytes){changed, file.size}));
  anonattest_epid_signer signer = s->signer;
  signer.sig_rl = &list;
  const size_t size = anonattest_epid_signature_size(&signer);
  uint8_t *signature = allocate(size);
  const anonattest_result result =
      anonattest_epid_sign(signature, size, &signer, MESSAGE, entropy());
  EXPECT(is_zero(signature, size));
  return result;
}

TEST(a_member_on_the_sig_rl_gets_zeros_wherever_its_entry_is) {
  scene s = set_scene();
  const anonattest_bytes earlier = sign(&s.signer);
  for (uint32_t index = 0; index < 5; index++) {
    EXPECT_RESULT(ANONATTEST_MEMBER_LISTED, sign_to_zeros(&s, index, entry_of(earlier)));
  }
}

TEST(the_signer_decodes_the_entries_of_an_unchecked_sig_rl) {
  scene s = set_scene();
  const anonattest_bytes entry = slice(sample(BARE_GROUP), GROUP_H1, SIG_RL_ENTRY);
  EXPECT_RESULT(ANONATTEST_LIST_ENTRY, sign_to_zeros(&s, 0, flipped(entry, 9)));
  EXPECT_RESULT(ANONATTEST_LIST_ENTRY, sign_to_zeros(&s, 4, flipped(entry, POINT + 9)));
  EXPECT_RESULT(ANONATTEST_LIST_ENTRY, sign_to_zeros(&s, 3, with_identity(entry, 0, POINT)));
  EXPECT_RESULT(ANONATTEST_LIST_ENTRY, sign_to_zeros(&s, 1, with_identity(entry, POINT, POINT)));
}

TEST(the_signer_takes_only_a_sig_rl_of_its_group) {
  scene s = set_scene();
  anonattest_epid_list *list = make_list(&s.verifier, ANONATTEST_EPID_SIG_RL, 1, 0, NULL);
  list->gid = random_bytes(GID);
  s.signer.sig_rl = list;
  EXPECT_RESULT(ANONATTEST_LIST_OTHER_GROUP, try_to_sign(&s.signer));
  s.signer.sig_rl = make_list(&s.verifier, ANONATTEST_EPID_PRIV_RL, 1, 0, NULL);
  EXPECT_RESULT(ANONATTEST_ARGUMENT, try_to_sign(&s.signer));
}
