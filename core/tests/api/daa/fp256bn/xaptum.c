/* The files of the vectors. */
#include "daa_fixtures.h"

TEST(the_groups_of_the_vectors) {
  const anonattest_daa_group *group = load_group(vector("issuer.bin"));
  EXPECT(same(BYTES(anonattest_daa_group_key(group), GROUP_KEY), vector("group.bin")));
  EXPECT_RESULT(ANONATTEST_GROUP_SUBGROUP,
                try_group(vector("group-outside-subgroup-group.bin"), NULL));
}

static anonattest_daa_claim raw_claim(const char *signature, const char *payload, bool is_named) {
  const anonattest_bytes basename = is_named ? vector("basename.bsn") : BYTES(NULL, 0);
  return (anonattest_daa_claim){vector(signature),
                                {vector(payload), .basename = basename, .raw = true}};
}

static anonattest_bytes known(const char *name) {
  return json_field("known-answers.json", "softwareJoin", name);
}

/* The software signer of the known answers. */
static scene known_scene(void) {
  scene s = {vector("issuer.bin"), .key = copy_of(known("sk").data, SCALAR),
             .endorsement_key = copy_of(known("ekSecret").data, SCALAR)};
  s.verifier.group = s.group = load_group(s.file);
  return s;
}

static anonattest_bytes known_challenge(anonattest_bytes blob_and_secret) {
  return joined(joined(text("\1"), known("issuerNonce")), blob_and_secret);
}

TEST(the_signatures_of_the_vectors_verify) {
  const scene s = known_scene();
  EXPECT_OK(verify(&s.verifier, raw_claim("plain.sig", "plain.msg", false)));
  EXPECT_OK(verify(&s.verifier, raw_claim("basename.sig", "plain.msg", true)));
}

TEST(the_join_of_the_vectors_holds) {
  const scene s = known_scene();
  const anonattest_bytes hello = joined(joined(text("\1"), known("daaPublic")), known("ekPublic"));
  const anonattest_bytes sent = known_challenge(joined(known("blob"), known("secret")));
  uint8_t response[RESPONSE];
  EXPECT_OK(try_to_respond(&s, sent));
  EXPECT_OK(anonattest_daa_tpm_join_response(response, s.group, hello, sent,
                                             known("request").data + POINT, known("macKey").data));
  EXPECT(same(BYTES(response + RESPONSE - SCALAR, SCALAR), known("tag")));
  EXPECT_OK(try_to_accept(&s, s.key, joined(known("credential"), known("credentialProof"))));
}

TEST(an_envelope_has_its_label_the_group_and_the_sized_nonce) {
  const scene s = set_scene();
  const anonattest_daa_message message = {text("payload"), .nonce = text("nonce")};
  const anonattest_bytes head =
      joined(text("DAA-MSG"), BYTES(anonattest_daa_group_id(s.group), SCALAR));
  const anonattest_bytes rest = filled(text(".\5noncepayload"), 0, 1, 0);
  uint8_t signature[SIGNATURE];
  EXPECT_OK(anonattest_daa_sign(signature, s.membership, s.issued.data, &message, entropy()));
  EXPECT_OK(verify(&s.verifier, (anonattest_daa_claim){BYTES(signature, SIGNATURE),
                                                       {joined(head, rest), .raw = true}}));
}

/* The first meets only the second equation. In the other, the errors of the two cancel. */
TEST(each_equation_of_a_credential_counts_by_itself) {
  const scene s = known_scene();
  const anonattest_daa_claim forgeries[] = {
      raw_claim("first-equation-fails.sig", "plain.msg", false),
      raw_claim("unweighted-product-forgery.sig", "basename-same-member.msg", false)};
  for (size_t i = 0; i < sizeof forgeries / sizeof *forgeries; i++) {
    const anonattest_bytes credential = slice(forgeries[i].signature, SIGNATURE_R, CREDENTIAL);
    EXPECT_RESULT(ANONATTEST_CREDENTIAL_MISMATCH, verify(&s.verifier, forgeries[i]));
    EXPECT_RESULT(ANONATTEST_CREDENTIAL_MISMATCH,
                  anonattest_daa_credential_check(s.group, credential, NULL, entropy()));
  }
}

TEST(forgeries_whose_errors_cancel_both_fail_in_a_batch) {
  const scene s = known_scene();
  const anonattest_daa_claim claims[] = {raw_claim("batch-cancel-1.sig", "plain.msg", true),
                                         raw_claim("batch-cancel-2.sig", "plain.msg", true)};
  const size_t size = anonattest_daa_batch_size(2);
  anonattest_daa_report reports[2];
  EXPECT_OK(anonattest_daa_verify_batch(reports, allocate(size), size, &s.verifier, claims, 2,
                                        entropy()));
  EXPECT_RESULT(ANONATTEST_CREDENTIAL_MISMATCH, reports[0].result);
  EXPECT_RESULT(ANONATTEST_CREDENTIAL_MISMATCH, reports[1].result);
}

/* Such a proof is sound, and shows its key to everyone. */
TEST(a_proof_whose_nonce_is_zero_is_refused) {
  const scene s = set_scene();
  EXPECT_RESULT(ANONATTEST_JOIN_PROOF,
                issue_for(&s, json_field("../crafted.json", "zeroNonce", "request")));
  EXPECT_RESULT(ANONATTEST_GROUP_PROOF,
                try_group(json_field("../crafted.json", "zeroNonce", "group"), NULL));
}

TEST(a_coordinate_of_a_group_plus_the_prime_is_refused) {
  const char *const forms[] = {"canonical", "real", "imaginary"};
  for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
    const anonattest_bytes point = json_field("../crafted.json", "daaTwist", forms[i]);
    for (size_t at = 1; at < GROUP_KEY; at += TWIST_POINT) {
      EXPECT_RESULT(i == 0 ? ANONATTEST_GROUP_SUBGROUP : ANONATTEST_GROUP_POINT,
                    try_group(patched(vector("group.bin"), at, point), NULL));
    }
  }
}

TEST(no_challenge_opens_under_the_identity) {
  const scene s = known_scene();
  const anonattest_bytes weak = json_field("../crafted.json", "weakChallenges", "identity");
  EXPECT_RESULT(ANONATTEST_JOIN_SEALED, try_to_respond(&s, known_challenge(weak)));
}
