/* The verifier's lists: which entry matches, and in which order they are consulted. */
#include "fixtures.h"

enum { ENTRIES = 6 }; /* every lane, and then a batch that is not full */

static anonattest_epid_report report;

static anonattest_result verify_and_report(const scene *s, anonattest_bytes signature) {
  return anonattest_epid_verify(&report, &s->verifier, signature, MESSAGE);
}

/* Puts `entry` at each place of the list that `slot` holds for the verifier. */
static void expect_found(anonattest_result verdict, scene *s, const anonattest_epid_list **slot,
                         anonattest_epid_list_kind kind, anonattest_bytes signature,
                         const uint8_t *entry) {
  for (uint32_t index = 0; index < ENTRIES; index++) {
    *slot = make_list(&s->verifier, kind, ENTRIES, index, entry);
    EXPECT_RESULT(verdict, verify_and_report(s, signature));
    EXPECT(report.entry == index && report.lists_checked == 1U << kind);
  }
  for (uint32_t count = 0; count <= ENTRIES; count += ENTRIES) {
    *slot = make_list(&s->verifier, kind, count, 0, NULL);
    EXPECT_OK(verify_and_report(s, signature));
    EXPECT(report.lists_checked == 1U << kind);
  }
  *slot = NULL;
}

TEST(a_listed_group_key_or_pseudonym_is_found_at_any_place) {
  scene s = set_named_scene();
  const anonattest_bytes signature = sign(&s.signer);
  expect_found(ANONATTEST_GROUP_LISTED, &s, &s.verifier.group_rl, ANONATTEST_EPID_GROUP_RL,
               signature, anonattest_epid_group_id(s.group));
  expect_found(ANONATTEST_KEY_LISTED, &s, &s.verifier.priv_rl, ANONATTEST_EPID_PRIV_RL, signature,
               sample(MEMBER_KEY).data + KEY_F);
  expect_found(ANONATTEST_PSEUDONYM_LISTED, &s, &s.verifier.verifier_rl,
               ANONATTEST_EPID_VERIFIER_RL, signature, signature.data + SIGNATURE_K);
}

TEST(an_unchecked_priv_rl_fails_closed) {
  scene s = set_scene();
  uint8_t entry[SCALAR] = {0};
  const anonattest_bytes signature = sign(&s.signer);
  s.verifier.priv_rl = make_list(&s.verifier, ANONATTEST_EPID_PRIV_RL, 2, 1, entry);
  EXPECT_OK(verify(&s.verifier, signature));
  memset(entry, 0xFF, sizeof entry);
  s.verifier.priv_rl = make_list(&s.verifier, ANONATTEST_EPID_PRIV_RL, 2, 1, entry);
  EXPECT_RESULT(ANONATTEST_KEY_LISTED, verify(&s.verifier, signature));
}

TEST(a_bad_proof_is_found_at_any_place) {
  scene s = set_scene();
  s.signer.sig_rl = make_list(&s.verifier, ANONATTEST_EPID_SIG_RL, ENTRIES, 0, NULL);
  s.verifier.sig_rl = s.signer.sig_rl;
  const anonattest_bytes signature = sign(&s.signer);
  EXPECT_OK(verify(&s.verifier, signature));
  s.verifier.lists_first = true;
  for (uint32_t index = 0; index < ENTRIES; index++) {
    const size_t at = PLAIN_HEAD + (size_t)index * PLAIN_PROOF;
    const size_t scalar_at = at + POINT + (size_t)(index % 3) * SCALAR;
    const anonattest_bytes spoilt[] = {flipped(signature, scalar_at + 9),
                                       index % 2 ? with_identity(signature, at, POINT)
                                                 : filled(signature, scalar_at, SCALAR, 0xFF)};
    for (size_t i = 0; i < 2; i++) {
      EXPECT_RESULT(ANONATTEST_PROOF_FAILED, verify_and_report(&s, spoilt[i]));
      EXPECT(report.entry == index);
    }
  }
  s.verifier.sig_rl = NULL;
  EXPECT_OK(verify(&s.verifier, filled(signature, PLAIN_HEAD, PLAIN_PROOF, 0xFF)));
}

TEST(signer_and_verifier_need_the_same_sig_rl) {
  scene s = set_scene();
  anonattest_epid_list *list = make_list(&s.verifier, ANONATTEST_EPID_SIG_RL, 2, 0, NULL);
  s.signer.sig_rl = s.verifier.sig_rl = list;
  const anonattest_bytes signature = sign(&s.signer);
  for (list->version = 0; list->version <= 2; list->version += 2) {
    EXPECT_RESULT(ANONATTEST_SIG_RL_VERSION, verify(&s.verifier, signature));
  }
  for (uint32_t count = 1; count <= 3; count++) {
    s.verifier.sig_rl = make_list(&s.verifier, ANONATTEST_EPID_SIG_RL, count, 0, NULL);
    EXPECT_RESULT(count == 2 ? ANONATTEST_PROOF_FAILED : ANONATTEST_SIG_RL_COUNT,
                  verify(&s.verifier, signature));
  }
}

TEST(lists_are_consulted_in_order_and_first_if_asked) {
  scene s = set_named_scene();
  anonattest_epid_verifier *v = &s.verifier;
  const anonattest_bytes signature = sign(&s.signer);
  const anonattest_bytes forgery = flipped(signature, SIGNATURE_C + 9);
  v->group_rl = make_list(v, ANONATTEST_EPID_GROUP_RL, 1, 0, anonattest_epid_group_id(s.group));
  v->priv_rl = make_list(v, ANONATTEST_EPID_PRIV_RL, 1, 0, sample(MEMBER_KEY).data + KEY_F);
  v->sig_rl = make_list(v, ANONATTEST_EPID_SIG_RL, 1, 0, NULL);
  v->verifier_rl = make_list(v, ANONATTEST_EPID_VERIFIER_RL, 1, 0, signature.data + SIGNATURE_K);
  EXPECT_RESULT(ANONATTEST_CHALLENGE_MISMATCH, verify_and_report(&s, forgery));
  EXPECT(report.lists_checked == 0);

  const anonattest_epid_list **const order[] = {&v->group_rl, &v->priv_rl, &v->sig_rl,
                                                &v->verifier_rl};
  const anonattest_result verdicts[] = {ANONATTEST_GROUP_LISTED, ANONATTEST_KEY_LISTED,
                                        ANONATTEST_SIG_RL_VERSION, ANONATTEST_PSEUDONYM_LISTED};
  for (size_t i = 0; i < 4; i++) {
    v->lists_first = false;
    EXPECT_RESULT(verdicts[i], verify(v, signature));
    v->lists_first = true;
    EXPECT_RESULT(verdicts[i], verify(v, forgery));
    *order[i] = NULL;
  }
  EXPECT_OK(verify(v, signature));
  EXPECT_RESULT(ANONATTEST_CHALLENGE_MISMATCH, verify(v, forgery));
}

TEST(a_verifier_takes_only_lists_that_belong_to_it) {
  scene s = set_named_scene();
  anonattest_epid_verifier *v = &s.verifier;
  const anonattest_epid_list **const slots[] = {&v->priv_rl, &v->sig_rl, &v->group_rl,
                                                &v->verifier_rl};
  for (unsigned kind = 0; kind < 4; kind++) {
    *slots[kind] = make_list(v, (kind + 1) % 4, 0, 0, NULL);
    EXPECT_RESULT(ANONATTEST_ARGUMENT, anonattest_epid_verifier_check(v));
    if (kind != ANONATTEST_EPID_GROUP_RL) {
      anonattest_epid_list *foreign = make_list(v, kind, 0, 0, NULL);
      foreign->gid = random_bytes(GID);
      *slots[kind] = foreign;
      EXPECT_RESULT(ANONATTEST_LIST_OTHER_GROUP, anonattest_epid_verifier_check(v));
    }
    *slots[kind] = make_list(v, kind, 0, 0, NULL);
    EXPECT_OK(anonattest_epid_verifier_check(v));
  }
  v->base = base_of(s.group, basename_of("bank"));
  EXPECT_RESULT(ANONATTEST_LIST_OTHER_BASENAME, anonattest_epid_verifier_check(v));
  v->base = NULL;
  EXPECT_RESULT(ANONATTEST_LIST_NEEDS_BASENAME, anonattest_epid_verifier_check(v));
}
