/* The hello of a TPM, and the steps of its host. */
#include "daa_fixtures.h"

TEST(a_hello_is_validated) {
  const scene s = set_scene();
  const anonattest_bytes hellos[] = {s.hello, p256_hello(&s), rsa_hello(&s)};
  for (size_t kind = 0; kind < 3; kind++) {
    const anonattest_bytes hello = hellos[kind];
    anonattest_bytes key;
    EXPECT_OK(anonattest_daa_hello_read(&key, hello));
    EXPECT(same(key, slice(hello, HELLO_ENDORSEMENT, hello.size - HELLO_ENDORSEMENT)));
    EXPECT_RESULT(ANONATTEST_FORMAT_VERSION, try_hello(filled(hello, 0, 1, 2)));
    EXPECT_RESULT(ANONATTEST_ENDORSEMENT_KEY, try_hello(flipped(hello, hello.size - 1)));
    const size_t fixed = hello.size == HELLO ? HELLO : hello.size - 256; /* all but a modulus */
    for (size_t at = 1; at < fixed; at++) {
      EXPECT_RESULT(at < HELLO_ENDORSEMENT ? ANONATTEST_SIGNING_KEY : ANONATTEST_ENDORSEMENT_KEY,
                    try_hello(flipped(hello, at)));
    }
    for (size_t size = 0; size < hello.size; size++) {
      EXPECT_RESULT(size <= HELLO_ENDORSEMENT ? ANONATTEST_JOIN_SIZE : ANONATTEST_ENDORSEMENT_KEY,
                    try_hello(slice(hello, 0, size)));
    }
    EXPECT(challenge(&s, hello, entropy()).challenge.data[0] == 1);
  }
  const anonattest_bytes short_modulus = filled(hellos[2], hellos[2].size - 256, 1, 0x7F);
  EXPECT_RESULT(ANONATTEST_ENDORSEMENT_KEY, try_hello(short_modulus));
}

TEST(the_host_of_a_tpm_joins_only_a_proven_group_with_a_sound_proof) {
  const scene s = set_scene();
  const anonattest_daa_group *unproven = load_group(slice(s.file, 0, GROUP_KEY));
  const anonattest_bytes hello = rsa_hello(&s);
  const anonattest_bytes sent = challenge(&s, hello, entropy()).challenge;
  const uint8_t *point = base_of("a commitment");
  uint8_t *out = allocate(RESPONSE);
  EXPECT_OK(anonattest_daa_tpm_join_digest(out, s.group, hello, sent, point));
  EXPECT_RESULT(ANONATTEST_GROUP_UNPROVEN,
                anonattest_daa_tpm_join_digest(out, unproven, hello, sent, point));
  EXPECT_RESULT(ANONATTEST_JOIN_SIZE,
                anonattest_daa_tpm_join_digest(out, s.group, s.hello, sent, point));
  EXPECT_RESULT(ANONATTEST_SIGNER_PROOF,
                anonattest_daa_tpm_join_digest(out, s.group, hello, sent, allocate(POINT)));
  const uint8_t *proof = request_on(&s, text("another text")).data + POINT;
  EXPECT_RESULT(ANONATTEST_SIGNER_PROOF,
                anonattest_daa_tpm_join_response(out, s.group, hello, sent, proof, entropy()));
  EXPECT(is_zero(out, RESPONSE));
}

TEST(the_digest_for_a_tpm_covers_each_point) {
  const scene s = set_scene();
  const anonattest_daa_message message = message_under("shop");
  const uint8_t *id = anonattest_daa_group_id(s.group);
  const uint8_t *points = s.issued.data;
  const anonattest_bytes commitment = slice(s.issued, 0, (size_t)3 * POINT);
  uint8_t first[SCALAR];
  uint8_t digest[SCALAR];
  EXPECT_OK(anonattest_daa_tpm_sign_digest(first, points, commitment, id, &message));
  for (size_t at = 0; at < commitment.size; at += POINT) {
    uint8_t *changed = copy_of(commitment.data, commitment.size);
    memcpy(changed + at, base_of("another point"), POINT);
    const anonattest_bytes other = {changed, commitment.size};
    EXPECT_OK(anonattest_daa_tpm_sign_digest(digest, points, other, id, &message));
    EXPECT(memcmp(first, digest, SCALAR) != 0);
    changed[at + 9] ^= 1;
    EXPECT_RESULT(ANONATTEST_SIGNER_PROOF,
                  anonattest_daa_tpm_sign_digest(digest, points, other, id, &message));
  }
  EXPECT_RESULT(ANONATTEST_SIGNER_PROOF,
                anonattest_daa_tpm_sign_digest(digest, points, BYTES(points, POINT), id, &message));
}
