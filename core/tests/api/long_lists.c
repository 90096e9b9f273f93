/* Indexes and scratch memory make long lists faster, and change no verdict. */
#include "fixtures.h"

static void give_scratch(anonattest_epid_verifier *verifier) {
  verifier->scratch_size = anonattest_epid_scratch_size();
  verifier->scratch = allocate(verifier->scratch_size);
}

/* Sets the list's index if it can be built. */
static anonattest_result add_index(anonattest_epid_list *list, const anonattest_epid_list *previous,
                                   const anonattest_epid_verifier *v) {
  const size_t size = anonattest_epid_index_size(list->count);
  anonattest_epid_index *index = allocate(size);
  const anonattest_result result = anonattest_epid_index_build(index, size, list, previous, v->base,
                                                               v->scratch, v->scratch_size);
  list->index = result == ANONATTEST_OK ? index : NULL;
  return result;
}

static void expect_entry(anonattest_result verdict, uint32_t entry,
                         const anonattest_epid_verifier *verifier, anonattest_bytes signature) {
  anonattest_epid_report report;
  EXPECT_RESULT(verdict, anonattest_epid_verify(&report, verifier, signature, MESSAGE));
  EXPECT(report.entry == entry);
}

static const uint8_t *own_f(void) {
  return sample(MEMBER_KEY).data + KEY_F;
}

TEST(a_priv_rl_is_scanned_alike_with_scratch) {
  scene s = set_scene();
  const anonattest_bytes signature = sign(&s.signer);
  const uint32_t last = LONG_LIST - 1;
  anonattest_epid_verifier *v = &s.verifier;
  give_scratch(v);
  v->priv_rl = make_list(v, ANONATTEST_EPID_PRIV_RL, LONG_LIST, last, own_f());
  expect_entry(ANONATTEST_KEY_LISTED, last, v, signature);
  v->priv_rl = make_list(v, ANONATTEST_EPID_PRIV_RL, LONG_LIST, 7, (const uint8_t[SCALAR]){0});
  EXPECT_OK(verify(v, signature));
  const anonattest_bytes undecodable = filled(signature, 0, SCALAR, 0xFF);
  v->priv_rl = make_list(v, ANONATTEST_EPID_PRIV_RL, LONG_LIST, 7, undecodable.data);
  expect_entry(ANONATTEST_KEY_LISTED, 7, v, signature);
}

TEST(proofs_for_a_long_sig_rl_are_checked_alike_with_scratch) {
  scene s = set_scene();
  s.signer.sig_rl = make_list(&s.verifier, ANONATTEST_EPID_SIG_RL, LONG_LIST, 0, NULL);
  s.verifier.sig_rl = s.signer.sig_rl;
  const anonattest_bytes signature = sign(&s.signer);
  EXPECT_OK(verify(&s.verifier, signature));
  give_scratch(&s.verifier);
  expect_entry(ANONATTEST_PROOF_FAILED, LONG_LIST - 1, &s.verifier,
               flipped(signature, signature.size - 1));
}

TEST(an_index_follows_its_list_from_version_to_version) {
  scene s = set_named_scene();
  anonattest_epid_verifier *v = &s.verifier;
  const anonattest_bytes signature = sign(&s.signer);
  const struct {
    anonattest_epid_list_kind kind;
    const anonattest_epid_list **slot;
    const uint8_t *entry;
    anonattest_result verdict;
  } cases[] = {
      {ANONATTEST_EPID_PRIV_RL, &v->priv_rl, own_f(), ANONATTEST_KEY_LISTED},
      {ANONATTEST_EPID_GROUP_RL, &v->group_rl, anonattest_epid_group_id(s.group),
       ANONATTEST_GROUP_LISTED},
      {ANONATTEST_EPID_VERIFIER_RL, &v->verifier_rl, signature.data + SIGNATURE_K,
       ANONATTEST_PSEUDONYM_LISTED},
  };
  /* The entry is added, inherited, dropped from the end, and added again. */
  enum { PLACE = 15 };
  const uint32_t counts[] = {0, PLACE, PLACE + 1, PLACE + 3, PLACE, PLACE + 2};
  give_scratch(v);
  v->lists_first = true;
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    const anonattest_epid_list *all = make_list(v, cases[i].kind, PLACE + 3, PLACE, cases[i].entry);
    for (size_t step = 0; step < sizeof counts / sizeof *counts; step++) {
      anonattest_epid_list *list = copy_of(all, sizeof *all);
      list->count = counts[step];
      EXPECT_OK(add_index(list, *cases[i].slot, v));
      *cases[i].slot = list;
      const bool listed = list->count > PLACE;
      expect_entry(listed ? cases[i].verdict : ANONATTEST_OK, listed ? PLACE : 0, v, signature);
    }
    anonattest_epid_list *unrelated = make_list(v, cases[i].kind, PLACE + 2, 0, NULL);
    EXPECT_OK(add_index(unrelated, *cases[i].slot, v));
    *cases[i].slot = unrelated;
    EXPECT_OK(verify(v, signature));
  }
}

TEST(an_index_finds_the_first_of_equal_entries_at_any_place) {
  scene s = set_scene();
  const anonattest_bytes signature = sign(&s.signer);
  const uint8_t *gid = anonattest_epid_group_id(s.group);
  s.verifier.lists_first = true;
  for (uint32_t count = 1; count <= 100; count++) {
    anonattest_epid_list *list =
        make_list(&s.verifier, ANONATTEST_EPID_GROUP_RL, count, count - 1, gid);
    uint8_t *entries = copy_of(list->entries, (size_t)count * GID);
    memcpy(entries + (size_t)(count / 2) * GID, gid, GID);
    list->entries = entries;
    EXPECT_OK(add_index(list, NULL, &s.verifier));
    s.verifier.group_rl = list;
    expect_entry(ANONATTEST_GROUP_LISTED, count / 2, &s.verifier, signature);
  }
}

TEST(an_index_serves_only_its_list_and_base) {
  scene s = set_named_scene();
  anonattest_epid_verifier *v = &s.verifier;
  anonattest_epid_list *list = make_list(v, ANONATTEST_EPID_PRIV_RL, 2, 0, NULL);
  EXPECT_OK(add_index(list, NULL, v));
  anonattest_epid_list other = *list;
  v->priv_rl = &other;
  EXPECT_OK(anonattest_epid_verifier_check(v));
  other.version++;
  EXPECT_RESULT(ANONATTEST_ARGUMENT, anonattest_epid_verifier_check(v));
  other = *list;
  other.count--;
  EXPECT_RESULT(ANONATTEST_ARGUMENT, anonattest_epid_verifier_check(v));
  other = *list;
  other.gid = flipped((anonattest_bytes){list->gid, GID}, GID - 1).data;
  EXPECT_OK(add_index(&other, NULL, v));
  other.gid = list->gid;
  EXPECT_RESULT(ANONATTEST_ARGUMENT, anonattest_epid_verifier_check(v));
  other = *list;
  v->base = base_of(s.group, basename_of("bank"));
  EXPECT_RESULT(ANONATTEST_ARGUMENT, anonattest_epid_verifier_check(v));
  EXPECT_RESULT(ANONATTEST_ARGUMENT, add_index(&other, list, v));
  v->priv_rl = list;
  v->base = NULL;
  EXPECT_RESULT(ANONATTEST_ARGUMENT, anonattest_epid_verifier_check(v));
}

TEST(building_an_index_checks_its_arguments) {
  scene s = set_named_scene();
  anonattest_epid_verifier *v = &s.verifier;
  anonattest_epid_list *keys = make_list(v, ANONATTEST_EPID_PRIV_RL, 2, 0, NULL);
  const size_t size = anonattest_epid_index_size(keys->count) - 1;
  const uint8_t *undecodable = filled(vector("ca.bin"), 0, POINT, 0xFF).data;
  EXPECT(anonattest_epid_index_size(UINT32_MAX) == 0);
  EXPECT_RESULT(ANONATTEST_MEMORY,
                anonattest_epid_index_build(allocate(size), size, keys, NULL, v->base, NULL, 0));
  EXPECT_RESULT(ANONATTEST_ARGUMENT,
                add_index(make_list(v, ANONATTEST_EPID_SIG_RL, 1, 0, NULL), NULL, v));
  EXPECT_RESULT(ANONATTEST_LIST_ENTRY,
                add_index(make_list(v, ANONATTEST_EPID_PRIV_RL, 2, 1, undecodable), NULL, v));
  v->base = undecodable;
  EXPECT_RESULT(ANONATTEST_ARGUMENT, add_index(keys, NULL, v));
  v->base = NULL;
  EXPECT_RESULT(ANONATTEST_ARGUMENT, add_index(keys, NULL, v));
  give_scratch(v);
  v->scratch_size--;
  EXPECT_RESULT(ANONATTEST_MEMORY, add_index(keys, NULL, v));
  EXPECT_RESULT(ANONATTEST_MEMORY, anonattest_epid_verifier_check(v));
}
