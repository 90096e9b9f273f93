/* A presignature gives one signature, of its own key and basename. */
#include "fixtures.h"

/* Whatever succeeds must verify. */
static anonattest_result finish(anonattest_epid_presignature *presignature, const scene *s) {
  const size_t size = anonattest_epid_signature_size(&s->signer);
  uint8_t *signature = allocate(size);
  const anonattest_result result =
      anonattest_epid_sign_presigned(signature, size, presignature, &s->signer, MESSAGE, entropy());
  if (result == ANONATTEST_OK) {
    EXPECT_OK(verify(&s->verifier, (anonattest_bytes){signature, size}));
  }
  return result;
}

static bool is_wiped(const anonattest_epid_presignature *presignature) {
  return is_zero(presignature, anonattest_epid_presignature_size());
}

TEST(a_presignature_is_wiped_by_its_one_use) {
  const scene s = set_scene();
  anonattest_epid_presignature *presignature = presign(&s.signer);
  EXPECT(!is_wiped(presignature));
  EXPECT_OK(finish(presignature, &s));
  EXPECT(is_wiped(presignature));
  EXPECT_RESULT(ANONATTEST_PRESIGNATURE_SPENT, finish(presignature, &s));
}

TEST(a_presignature_is_bound_to_its_key) {
  const scene s = set_scene();
  scene other = s;
  other.signer.member = load_member(s.group, sample(OTHER_KEY), NULL);
  anonattest_epid_presignature *presignature = presign(&s.signer);
  EXPECT_RESULT(ANONATTEST_PRESIGNATURE_MISMATCH, finish(presignature, &other));
  other.signer.member = load_member(s.group, sample(MEMBER_KEY), NULL);
  EXPECT_OK(finish(presignature, &other));
}

TEST(a_presignature_is_bound_to_its_basename) {
  scene s = set_scene();
  const anonattest_bytes *const names[] = {NULL, basename_of(""), basename_of("shop")};
  for (size_t own = 0; own < 3; own++) {
    s.signer.basename = names[own];
    anonattest_epid_presignature *presignature = presign(&s.signer);
    for (size_t step = 1; step < 3; step++) {
      s.signer.basename = names[(own + step) % 3];
      EXPECT_RESULT(ANONATTEST_PRESIGNATURE_MISMATCH, finish(presignature, &s));
    }
    s.signer.basename = names[own];
    s.verifier.base = names[own] != NULL ? base_of(s.group, names[own]) : NULL;
    EXPECT_OK(finish(presignature, &s));
  }
}

TEST(a_presignature_survives_a_refusal_and_takes_a_later_sig_rl) {
  scene s = set_scene();
  anonattest_epid_presignature *presignature = presign(&s.signer);
  uint8_t too_small[PLAIN_HEAD - 1];
  EXPECT_RESULT(ANONATTEST_MEMORY,
                anonattest_epid_sign_presigned(too_small, sizeof too_small, presignature, &s.signer,
                                               MESSAGE, entropy()));
  anonattest_epid_list *list = make_list(&s.verifier, ANONATTEST_EPID_SIG_RL, 1, 0, NULL);
  s.signer.sig_rl = s.verifier.sig_rl = list;
  list->gid = random_bytes(GID);
  EXPECT_RESULT(ANONATTEST_LIST_OTHER_GROUP, finish(presignature, &s));
  list->gid = anonattest_epid_group_id(s.group);
  EXPECT_OK(finish(presignature, &s));
}

TEST(a_presignature_does_not_survive_a_failed_proof) {
  scene s = set_scene();
  const anonattest_bytes earlier = sign(&s.signer);
  anonattest_epid_presignature *presignature = presign(&s.signer);
  s.signer.sig_rl = make_list(&s.verifier, ANONATTEST_EPID_SIG_RL, 1, 0, entry_of(earlier).data);
  EXPECT_RESULT(ANONATTEST_MEMBER_LISTED, finish(presignature, &s));
  EXPECT(is_wiped(presignature));

  presignature = presign(&s.signer);
  s.signer.sig_rl =
      make_list(&s.verifier, ANONATTEST_EPID_SIG_RL, 1, 0, flipped(entry_of(earlier), 9).data);
  EXPECT_RESULT(ANONATTEST_LIST_ENTRY, finish(presignature, &s));
  EXPECT(is_wiped(presignature));
}

TEST(a_refused_presign_leaves_no_older_presignature) {
  const scene s = set_scene();
  anonattest_epid_presignature *presignature = presign(&s.signer);
  EXPECT_RESULT(
      ANONATTEST_ENTROPY,
      anonattest_epid_presign(presignature, anonattest_epid_presignature_size(), &s.signer, NULL));
  EXPECT_RESULT(ANONATTEST_PRESIGNATURE_SPENT, finish(presignature, &s));
}
