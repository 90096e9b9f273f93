/* Files that this build did not make. Both sides share their transcripts, so only such a file shows
 * that nothing is missing from one. */
#include "daa_fixtures.h"
#include "moduli.h"

#define VECTOR(name) vector("../daa-bls12-381/" name ".bin")

enum { MEMBER_FILE_KEY = HEADER + ANONATTEST_DAA_GROUP_ID_BYTES };

static scene known_scene(void) {
  const anonattest_bytes endorsement_key = VECTOR("endorsement-secret");
  scene s = {VECTOR("group-bare"), .key = copy_of(VECTOR("member").data + MEMBER_FILE_KEY, SCALAR),
             .endorsement_key = copy_of(endorsement_key.data + HEADER, SCALAR)};
  s.verifier.group = s.group = load_group(s.file);
  return s;
}

TEST(the_signatures_of_the_vectors_verify) {
  const scene s = known_scene();
  anonattest_daa_message message = {VECTOR("message"), .raw = true};
  EXPECT_OK(verify(&s.verifier, (anonattest_daa_claim){VECTOR("sig-plain"), message}));
  message = (anonattest_daa_message){VECTOR("message"), .nonce = VECTOR("nonce"),
                                     .basename = VECTOR("basename")};
  EXPECT_OK(verify(&s.verifier, (anonattest_daa_claim){VECTOR("sig-nonce"), message}));
}

TEST(the_join_of_the_vectors_holds) {
  scene s = known_scene();
  s.issuer = allocate(anonattest_daa_issuer_size());
  EXPECT_OK(anonattest_daa_issuer_load(s.issuer, anonattest_daa_issuer_size(), s.group,
                                       VECTOR("issuer-key")));
  const open_join join = {copy_of(VECTOR("pending").data, PENDING), VECTOR("challenge")};
  EXPECT_OK(issue(&s, copy_of(join.pending, PENDING), VECTOR("response")));
  EXPECT_OK(issue(&s, join.pending, respond(&s, &join, entropy())));
  EXPECT_OK(try_to_accept(&s, s.key, VECTOR("credential")));
}

/* One of three guesses at the shared point is right, and would tell the endorsement key modulo 3.
 */
TEST(no_challenge_opens_under_a_point_of_order_three) {
  const scene s = known_scene();
  const anonattest_bytes guesses = json_field("../crafted.json", "weakChallenges", "orderThree");
  const size_t each = guesses.size / 3;
  for (size_t at = 0; at < guesses.size; at += each) {
    const anonattest_bytes sent =
        patched(VECTOR("challenge"), AFTER_NONCE, slice(guesses, at, each));
    EXPECT_RESULT(ANONATTEST_JOIN_SEALED, try_to_respond(&s, sent));
  }
}

TEST(a_scalar_of_a_group_plus_the_order_is_refused) {
  for (size_t at = GROUP_KEY; at < GROUP; at += SCALAR) {
    EXPECT_RESULT(ANONATTEST_GROUP_PROOF,
                  try_group(shifted(VECTOR("group-bare"), at, 1, ORDER), NULL));
  }
}
