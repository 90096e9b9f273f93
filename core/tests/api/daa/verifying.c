/* Verdicts, reports, revocation and linking. */
#include "daa_fixtures.h"

/* Enough entries for scratch memory to be used. */
#define LONG_LIST 13

static void expect_report(const scene *s, anonattest_daa_claim claim,
                          anonattest_daa_report expected) {
  anonattest_daa_report report;
  EXPECT_RESULT(expected.result, anonattest_daa_verify(&report, &s->verifier, &claim, entropy()));
  EXPECT(memcmp(&report, &expected, sizeof report) == 0);
}

TEST(each_field_of_a_signature_is_validated) {
  const scene s = set_scene();
  const anonattest_daa_claim good = sign(&s, "shop", entropy());
  const anonattest_bytes bytes = good.signature;
  const size_t points[] = {SIGNATURE_R, SIGNATURE_R + POINT, SIGNATURE_R + 2 * POINT,
                           SIGNATURE_R + 3 * POINT, SIGNATURE};
  anonattest_daa_claim claim = good;
  for (size_t i = 0; i < 5; i++) {
    claim.signature = flipped(bytes, points[i]);
    EXPECT_RESULT(ANONATTEST_SIGNATURE_FIELD, verify(&s.verifier, claim));
    claim.signature = with_identity(bytes, points[i], POINT);
    EXPECT_RESULT(ANONATTEST_SIGNATURE_FIELD, verify(&s.verifier, claim));
    uint8_t *changed = copy_of(bytes.data, bytes.size);
    memcpy(changed + points[i], base_of("another point"), POINT);
    claim.signature.data = changed;
    const bool is_hashed = i != 0 && i != 2; /* all but R and T */
    EXPECT_RESULT(is_hashed ? ANONATTEST_CHALLENGE_MISMATCH : ANONATTEST_CREDENTIAL_MISMATCH,
                  verify(&s.verifier, claim));
  }
  for (size_t at = HEADER; at < SIGNATURE_R; at += SCALAR) {
    claim.signature = filled(bytes, at, SCALAR, 0xFF);
    EXPECT_RESULT(ANONATTEST_SIGNATURE_FIELD, verify(&s.verifier, claim));
  }
  claim.signature = filled(bytes, HEADER, SIGNATURE_R - HEADER, 0);
  EXPECT_RESULT(ANONATTEST_CHALLENGE_MISMATCH, verify(&s.verifier, claim));
  claim.signature = slice(bytes, 0, SIGNATURE);
  EXPECT_RESULT(ANONATTEST_SIGNATURE_SIZE, verify(&s.verifier, claim));
  claim.signature = BYTES(NULL, 0);
  EXPECT_RESULT(IF_EMPTY(ANONATTEST_SIGNATURE_SIZE), verify(&s.verifier, claim));
}

TEST(a_rogue_key_is_found_by_scan_with_scratch_and_by_index) {
  scene s = set_scene();
  const anonattest_daa_claim claims[] = {sign(&s, "", entropy()), sign(&s, "shop", entropy()),
                                         sign(&s, "bank", entropy())};
  anonattest_daa_list *listing = make_list(&s, ROGUES, LONG_LIST, s.key);
  anonattest_daa_list earlier = *listing;
  earlier.count--;
  for (int way = 0; way < 3; way++) {
    if (way == 1) {
      s.verifier.scratch_size = anonattest_daa_scratch_size();
      s.verifier.scratch = allocate(s.verifier.scratch_size);
    } else if (way == 2) {
      add_index(&earlier, NULL, base_of("shop"));
      add_index(listing, &earlier, base_of("shop"));
    }
    for (size_t i = 0; i < (way == 2 ? 3 : 1); i++) {
      s.verifier.rogue_list = &earlier;
      expect_report(&s, claims[i], (anonattest_daa_report){ANONATTEST_OK, 1 << ROGUES});
      s.verifier.rogue_list = listing;
      expect_report(&s, claims[i],
                    (anonattest_daa_report){ANONATTEST_KEY_LISTED, 1 << ROGUES, LONG_LIST - 1});
    }
  }
}

TEST(pseudonyms_link_and_can_be_listed) {
  scene s = set_scene();
  const anonattest_daa_claim shop = sign(&s, "shop", entropy());
  const anonattest_daa_claim again = sign(&s, "shop", entropy());
  const anonattest_daa_claim bank = sign(&s, "bank", entropy());
  const anonattest_daa_claim unnamed = sign(&s, "", entropy());
  EXPECT(anonattest_daa_signatures_linked(shop.signature, again.signature));
  EXPECT(!anonattest_daa_signatures_linked(shop.signature, bank.signature));
  EXPECT(!anonattest_daa_signatures_linked(shop.signature, unnamed.signature));
  EXPECT(!anonattest_daa_signatures_linked(unnamed.signature, unnamed.signature));

  anonattest_daa_list *list = make_list(&s, PSEUDONYMS, 3, shop.signature.data + SIGNATURE);
  const anonattest_daa_report listed = {ANONATTEST_PSEUDONYM_LISTED, 1 << PSEUDONYMS, 2};
  s.verifier.pseudonym_list = list;
  expect_report(&s, again, listed);
  expect_report(&s, bank, (anonattest_daa_report){ANONATTEST_LIST_OTHER_BASENAME});
  expect_report(&s, unnamed, (anonattest_daa_report){ANONATTEST_LIST_NEEDS_BASENAME});
  list->base = list->group_id = NULL; /* as if bare */
  add_index(list, NULL, NULL);
  expect_report(&s, again, listed);
  expect_report(&s, bank, (anonattest_daa_report){ANONATTEST_OK, 1 << PSEUDONYMS});
  expect_report(&s, unnamed, (anonattest_daa_report){ANONATTEST_OK});
}

TEST(an_index_must_fit_its_list) {
  scene s = set_scene();
  const anonattest_daa_claim claim = sign(&s, "shop", entropy());
  const uint8_t *base = base_of("shop");
  const size_t size = anonattest_daa_index_size(2);
  anonattest_daa_index *index = allocate(size);
  anonattest_daa_list *list = make_list(&s, ROGUES, 2, NULL);
  anonattest_daa_list *other = make_list(&s, ROGUES, 1, NULL);
  add_index(other, NULL, base_of("bank"));
  EXPECT(anonattest_daa_index_size(UINT32_MAX) == 0);
  EXPECT_RESULT(ANONATTEST_MEMORY,
                anonattest_daa_index_build(index, size - 1, list, NULL, base, NULL, 0));
  EXPECT_RESULT(ANONATTEST_MEMORY,
                anonattest_daa_index_build(index, size, list, NULL, base, allocate(1), 1));
  EXPECT_RESULT(ANONATTEST_ARGUMENT,
                anonattest_daa_index_build(index, size, list, NULL, NULL, NULL, 0));
  EXPECT_RESULT(ANONATTEST_ARGUMENT,
                anonattest_daa_index_build(index, size, list, other, base, NULL, 0));
  EXPECT_RESULT(ANONATTEST_ARGUMENT,
                anonattest_daa_index_build(index, size, list, NULL, allocate(POINT), NULL, 0));
  s.verifier.rogue_list = list;
  list->index = index;
  EXPECT_RESULT(ANONATTEST_ARGUMENT, verify(&s.verifier, claim));
  list->index = other->index;
  EXPECT_RESULT(ANONATTEST_ARGUMENT, verify(&s.verifier, claim));
}

/* The result of a batch of two, which must also be in each report. */
static anonattest_result verify_twice(const anonattest_daa_verifier *verifier,
                                      anonattest_daa_claim claim, size_t size) {
  const anonattest_daa_claim claims[] = {claim, claim};
  anonattest_daa_report reports[2];
  const anonattest_result result =
      anonattest_daa_verify_batch(reports, allocate(size), size, verifier, claims, 2, entropy());
  EXPECT(reports[0].result == result && reports[1].result == result);
  return result;
}

TEST(a_batch_that_cannot_run_leaves_no_valid_report) {
  const scene s = set_scene();
  const anonattest_daa_claim claim = sign(&s, "", entropy());
  const size_t size = anonattest_daa_batch_size(2);
  anonattest_daa_list *list = make_list(&s, ROGUES, 0, NULL);
  anonattest_daa_verifier verifier = {s.group, list};
  EXPECT_OK(verify_twice(&verifier, claim, size));
  EXPECT_RESULT(ANONATTEST_MEMORY, verify_twice(&verifier, claim, size - 1));
  list->group_id = entropy();
  EXPECT_RESULT(ANONATTEST_LIST_OTHER_GROUP, verify_twice(&verifier, claim, size));
  verifier = (anonattest_daa_verifier){s.group, .pseudonym_list = list};
  EXPECT_RESULT(ANONATTEST_ARGUMENT, verify_twice(&verifier, claim, size));
  verifier = (anonattest_daa_verifier){s.group, .scratch = allocate(1), .scratch_size = 1};
  EXPECT_RESULT(ANONATTEST_MEMORY, verify_twice(&verifier, claim, size));
  verifier = (anonattest_daa_verifier){allocate(anonattest_daa_group_size())};
  EXPECT_RESULT(ANONATTEST_ARGUMENT, verify_twice(&verifier, claim, size));
}

TEST(another_groups_list_is_not_consulted) {
  scene s = set_scene();
  anonattest_daa_list *pseudonyms = make_list(&s, PSEUDONYMS, 0, NULL);
  anonattest_daa_list *rogues = make_list(&s, ROGUES, 0, NULL);
  pseudonyms->group_id = rogues->group_id = entropy();
  s.verifier.pseudonym_list = pseudonyms;
  EXPECT_RESULT(ANONATTEST_LIST_OTHER_GROUP, verify(&s.verifier, sign(&s, "shop", entropy())));
  s.verifier.rogue_list = rogues;
  EXPECT_RESULT(ANONATTEST_LIST_OTHER_GROUP, issue_for(&s, request_on(&s, text("join"))));
}
