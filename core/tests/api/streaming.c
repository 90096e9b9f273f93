/* Signatures that leave piece by piece. */
#include "fixtures.h"

enum { ENTRIES = 5 }; /* every lane, and then a batch that is not full */

static anonattest_bytes emitted;

TEST(a_stream_has_the_bytes_of_a_buffer) {
  scene s = set_scene();
  const uint8_t *randomness = entropy();
  for (int round = 0; round < 1 + KEY_KINDS; round++) {
    if (round == 1) {
      s.signer.sig_rl = make_list(&s.verifier, ANONATTEST_EPID_SIG_RL, ENTRIES, 0, NULL);
    } else if (round == 2) {
      s.signer.member = load_member(s.group, sample(OTHER_KEY), NULL);
    }
    s.verifier.sig_rl = s.signer.sig_rl;
    EXPECT_OK(sign_stream(&emitted, &s.signer, NULL, randomness));
    EXPECT(same(emitted, sign_with(&s.signer, randomness)));
    EXPECT_OK(verify(&s.verifier, emitted));
  }
}

TEST(a_stream_spends_its_presignature) {
  const scene s = set_scene();
  anonattest_epid_presignature *presignature = presign(&s.signer);
  EXPECT_RESULT(ANONATTEST_ENTROPY, sign_stream(&emitted, &s.signer, presignature, NULL));
  EXPECT_OK(sign_stream(&emitted, &s.signer, presignature, entropy()));
  EXPECT_OK(verify(&s.verifier, emitted));
  EXPECT_RESULT(ANONATTEST_PRESIGNATURE_SPENT,
                sign_stream(&emitted, &s.signer, presignature, entropy()));
  EXPECT(emitted.size == 0);
}

TEST(a_listed_member_streams_nothing) {
  scene s = set_scene();
  const anonattest_bytes earlier = sign(&s.signer);
  for (uint32_t index = 0; index < ENTRIES; index += 2) {
    anonattest_epid_presignature *presignature = index == 0 ? presign(&s.signer) : NULL;
    s.signer.sig_rl =
        make_list(&s.verifier, ANONATTEST_EPID_SIG_RL, ENTRIES, index, entry_of(earlier).data);
    EXPECT_RESULT(ANONATTEST_MEMBER_LISTED,
                  sign_stream(&emitted, &s.signer, presignature, entropy()));
    EXPECT(emitted.size == 0);
    EXPECT(presignature == NULL || is_zero(presignature, anonattest_epid_presignature_size()));
  }
}

TEST(a_last_entry_off_the_curve_streams_nothing) {
  scene s = set_scene();
  const anonattest_bytes entry = flipped(entry_of(sign(&s.signer)), POINT - 1);
  s.signer.sig_rl =
      make_list(&s.verifier, ANONATTEST_EPID_SIG_RL, ENTRIES, ENTRIES - 1, entry.data);
  EXPECT_RESULT(ANONATTEST_LIST_ENTRY, sign_stream(&emitted, &s.signer, NULL, entropy()));
  EXPECT(emitted.size == 0);
}
