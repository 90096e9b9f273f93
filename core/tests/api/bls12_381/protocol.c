/* Where EPID on this curve differs from Intel's. */
#include "fixtures.h"
#include "headed_formats.h"

enum { SIGNATURE_COUNT = PLAIN_HEAD - 4, SIGNATURE_VERSION = SIGNATURE_COUNT - 4 };

TEST(no_key_is_split) {
  const join j = start_join(false);
  uint8_t out[ANONATTEST_EPID_SPLIT_REQUEST_BYTES];
  EXPECT_RESULT(ANONATTEST_KEY_KIND, anonattest_epid_issue_key(out, j.issuer, true, entropy()));
  EXPECT_RESULT(ANONATTEST_KEY_KIND,
                anonattest_epid_join_request(out, j.group, true, j.secret, j.nonce, entropy()));
}

TEST(a_signature_binds_its_list_version_and_its_proofs) {
  scene s = set_named_scene();
  const anonattest_epid_list *list = make_list(&s.verifier, ANONATTEST_EPID_SIG_RL, 1, 0, NULL);
  s.signer.sig_rl = list;
  const anonattest_bytes signature = sign(&s.signer);
  const anonattest_bytes stripped = filled(slice(signature, 0, PLAIN_HEAD), SIGNATURE_COUNT, 4, 0);
  EXPECT_OK(verify(&s.verifier, signature));
  EXPECT_RESULT(ANONATTEST_CHALLENGE_MISMATCH, verify(&s.verifier, stripped));
  EXPECT_RESULT(ANONATTEST_CHALLENGE_MISMATCH,
                verify(&s.verifier, flipped(signature, SIGNATURE_VERSION)));

  /* The other signature has the same B, K and message. */
  const anonattest_bytes other_proof = slice(sign(&s.signer), PLAIN_HEAD, PLAIN_PROOF);
  s.verifier.sig_rl = list;
  EXPECT_RESULT(ANONATTEST_PROOF_FAILED,
                verify(&s.verifier, patched(signature, PLAIN_HEAD, other_proof)));
}

/* A proof on a point of small order would give away f modulo that order. */
TEST(a_signer_multiplies_no_entry_outside_g1) {
  enum { ENTRIES = 5 };
  scene s = set_scene();
  anonattest_epid_list *list = make_list(&s.verifier, ANONATTEST_EPID_SIG_RL, ENTRIES, 0, NULL);
  const anonattest_bytes entries = {list->entries, (size_t)ENTRIES * SIG_RL_ENTRY};
  anonattest_bytes emitted;
  s.signer.sig_rl = list;
  for (size_t at = 0; at < entries.size; at += POINT) {
    list->entries = patched(entries, at, point_with_x(0, POINT)).data;
    EXPECT_RESULT(ANONATTEST_LIST_ENTRY, try_to_sign(&s.signer));
  }
  EXPECT_RESULT(ANONATTEST_LIST_ENTRY, sign_stream(&emitted, &s.signer, NULL, entropy()));
  EXPECT(emitted.size == 0);
}

TEST(a_verifier_decodes_the_entries_of_an_unchecked_sig_rl) {
  enum { ENTRIES = 3 };
  scene s = set_scene();
  anonattest_epid_list *list = make_list(&s.verifier, ANONATTEST_EPID_SIG_RL, ENTRIES, 0, NULL);
  const anonattest_bytes entries = {list->entries, (size_t)ENTRIES * SIG_RL_ENTRY};
  s.signer.sig_rl = s.verifier.sig_rl = list;
  s.verifier.lists_first = true;
  const anonattest_bytes signature = sign(&s.signer);
  for (size_t at = 0; at < entries.size; at += POINT) {
    anonattest_epid_report report;
    list->entries = patched(entries, at, point_with_x(0, POINT)).data;
    EXPECT_RESULT(ANONATTEST_PROOF_FAILED,
                  anonattest_epid_verify(&report, &s.verifier, signature, MESSAGE));
    EXPECT(report.entry == at / SIG_RL_ENTRY);
  }
}
