/* Any bytes as a signature get a verdict. */
#include "fixtures.h"

TEST(each_part_of_a_signature_is_checked) {
  const scene s = set_scene();
  const anonattest_epid_verifier *v = &s.verifier;
  const anonattest_bytes signature = sign(&s.signer);
  EXPECT_OK(verify(v, signature));
  EXPECT_RESULT(ANONATTEST_CHALLENGE_MISMATCH,
                anonattest_epid_verify(NULL, v, signature, text("another")));
  for (size_t at = SIGNATURE_B; at < SIGNATURE_C; at += POINT) {
    EXPECT_RESULT(ANONATTEST_SIGNATURE_IDENTITY, verify(v, with_identity(signature, at, POINT)));
    EXPECT_RESULT(ANONATTEST_SIGNATURE_ENCODING, verify(v, flipped(signature, at + 9)));
  }
  for (size_t at = SIGNATURE_C; at + SCALAR < PLAIN_HEAD; at += SCALAR) {
    EXPECT_RESULT(ANONATTEST_SIGNATURE_ENCODING, verify(v, filled(signature, at, SCALAR, 0xFF)));
    EXPECT_RESULT(ANONATTEST_CHALLENGE_MISMATCH, verify(v, flipped(signature, at + 9)));
  }
}

TEST(a_verifier_with_a_basename_takes_no_other_base) {
  scene s = set_scene();
  s.verifier.base = base_of(s.group, basename_of("shop"));
  EXPECT_RESULT(ANONATTEST_BASENAME_MISMATCH, verify(&s.verifier, sign(&s.signer)));
  s.signer.basename = basename_of("bank");
  const anonattest_bytes signature = sign(&s.signer);
  EXPECT_RESULT(ANONATTEST_BASENAME_MISMATCH, verify(&s.verifier, signature));
  s.verifier.base = NULL;
  EXPECT_OK(verify(&s.verifier, signature));
}

TEST(arbitrary_bytes_of_every_size_are_refused) {
  const scene s = set_scene();
  const anonattest_bytes header = slice(sign(&s.signer), 0, HEADER);
  const anonattest_result zeros =
      ANONATTEST_PER_CURVE(ANONATTEST_SIGNATURE_IDENTITY, ANONATTEST_SIGNATURE_ENCODING);
  EXPECT_RESULT(IF_EMPTY(ANONATTEST_SIGNATURE_SIZE),
                verify(&s.verifier, (anonattest_bytes){NULL, 0}));
  for (size_t size = HEADER; size <= 1200; size++) {
    const anonattest_bytes noise = patched((anonattest_bytes){random_bytes(size), size}, 0, header);
    const bool fits = size == PLAIN_HEAD || (ON_FP256BN && size == PLAIN_HEAD + SCALAR);
    EXPECT_RESULT(ANONATTEST_SIGNATURE_SIZE, verify(&s.verifier, noise));
    EXPECT_RESULT(ANONATTEST_SIGNATURE_SIZE,
                  verify(&s.verifier, filled(noise, HEADER, size - HEADER, 0xFF)));
    EXPECT_RESULT(fits ? zeros : ANONATTEST_SIGNATURE_SIZE,
                  verify(&s.verifier, filled(noise, HEADER, size - HEADER, 0)));
  }
}

TEST(a_proof_count_cannot_wrap_around) {
  const scene s = set_scene();
  /* 2^28 proofs take no room, modulo 2^32. */
  EXPECT_RESULT(ANONATTEST_SIGNATURE_SIZE,
                verify(&s.verifier, filled(sign(&s.signer), PLAIN_HEAD - 4, 1, 0x10)));
}

/* Junk that decodes reaches the arithmetic. With repeated points and scalars of 0 and 1, its sums
 * meet equal, opposite and identity terms. */
static void write_junk(uint8_t *out, size_t points, size_t scalars, const uint8_t *h1_and_h2) {
  const uint8_t *choices = random_bytes(points + scalars);
  for (size_t i = 0; i < points; i++, out += POINT) {
    memcpy(out, h1_and_h2 + (size_t)(*choices++ % 2) * POINT, POINT);
  }
  for (size_t i = 0; i < scalars; i++, out += SCALAR) {
    const uint8_t choice = *choices++ % 4;
    memset(out, choice == 3 ? 0x6F : 0, SCALAR);
    out[SCALAR - 1] = choice % 2;
  }
}

TEST(junk_that_decodes_is_refused) {
  scene s = set_scene();
  const uint8_t *points = sample(BARE_GROUP).data + GROUP_H1;
  const anonattest_epid_verifier_tables *tables = verifier_tables(s.group);
  s.signer.sig_rl = s.verifier.sig_rl =
      make_list(&s.verifier, ANONATTEST_EPID_SIG_RL, 1, 0, points);
  const anonattest_bytes honest = sign(&s.signer);
  for (int round = 0; round < 24; round++) {
    uint8_t *junk = copy_of(honest.data, honest.size);
    write_junk(junk + SIGNATURE_B, 3, 5, points);
    write_junk(junk + PLAIN_HEAD, 1, 3, points);
    s.verifier.tables = round % 2 ? tables : NULL;
    s.verifier.lists_first = round % 3 == 0;
    EXPECT_RESULT(s.verifier.lists_first ? ANONATTEST_PROOF_FAILED : ANONATTEST_CHALLENGE_MISMATCH,
                  verify(&s.verifier, (anonattest_bytes){junk, honest.size}));
  }
}
