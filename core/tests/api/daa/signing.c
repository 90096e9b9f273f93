/* Signing, whole and in steps, and where its random values come from. */
#include "daa_fixtures.h"

static anonattest_result assemble(anonattest_daa_claim *r, const scene *s, const shares *made) {
  const size_t size = anonattest_daa_signature_size(&r->message);
  uint8_t *signature = allocate(size);
  r->signature = BYTES(signature, size);
  return anonattest_daa_assemble(signature, made->randomized, made->proof,
                                 anonattest_daa_group_id(s->group), &r->message);
}

/* Whole, and by the signer alone: both must end alike, and a refusal leaves no output. */
static anonattest_result try_to_sign(const scene *s, const anonattest_daa_message *message,
                                     const uint8_t *randomness) {
  uint8_t *signature = allocate(SIGNATURE);
  uint8_t *proof = allocate(PROOF);
  const anonattest_result result =
      anonattest_daa_sign(signature, s->membership, s->issued.data, message, randomness);
  EXPECT_RESULT(result, anonattest_daa_signer_prove(proof, s->membership, random_scalar(), message,
                                                    randomness));
  EXPECT(result == ANONATTEST_OK || (is_zero(signature, SIGNATURE) && is_zero(proof, PROOF)));
  return result;
}

TEST(the_host_releases_only_a_sound_proof) {
  const scene s = set_scene();
  anonattest_daa_claim claim = {.message = message_under("shop")};
  shares made = prove(&s, &claim.message, entropy());
  const anonattest_bytes proof = made.proof;
  EXPECT_OK(assemble(&claim, &s, &made));
  EXPECT_OK(verify(&s.verifier, claim));
  for (size_t at = 9; at < proof.size; at += SCALAR) {
    made.proof = flipped(proof, at);
    EXPECT_RESULT(ANONATTEST_SIGNER_PROOF, assemble(&claim, &s, &made));
  }
  made.proof = slice(proof, 0, PROOF);
  EXPECT_RESULT(ANONATTEST_SIGNER_PROOF, assemble(&claim, &s, &made));
  made.proof = prove(&s, &claim.message, entropy()).proof;
  EXPECT_RESULT(ANONATTEST_SIGNER_PROOF, assemble(&claim, &s, &made));
  EXPECT(is_zero(claim.signature.data, claim.signature.size));
  made.randomized[HEADER + 9] ^= 1;
  EXPECT_RESULT(ANONATTEST_KEY_ENCODING, assemble(&claim, &s, &made));
}

TEST(a_nonce_fits_two_bytes_and_needs_the_envelope) {
  const scene s = set_scene();
  const size_t most = ANONATTEST_DAA_MAX_NONCE_BYTES;
  anonattest_daa_claim claim = sign(&s, "", entropy());
  claim.message.nonce = BYTES(allocate(most + 1), most);
  EXPECT_OK(try_to_sign(&s, &claim.message, entropy()));
  EXPECT_RESULT(ANONATTEST_CHALLENGE_MISMATCH, verify(&s.verifier, claim));
  for (int raw = 0; raw < 2; raw++) {
    claim.message.raw = raw;
    claim.message.nonce.size = raw ? 1 : most + 1;
    EXPECT_RESULT(ANONATTEST_MESSAGE_NONCE, try_to_sign(&s, &claim.message, entropy()));
    EXPECT_RESULT(ANONATTEST_MESSAGE_NONCE, verify(&s.verifier, claim));
  }
}

TEST(a_damaged_membership_or_blinding_signs_nothing) {
  scene s = set_scene();
  const anonattest_daa_message message = message_under("");
  uint8_t *out = allocate(SIGNATURE);
  for (int value = 0; value <= 0xFF; value += 0xFF) {
    const uint8_t *blinding = memset(allocate(SCALAR), value, SCALAR);
    EXPECT_RESULT(ANONATTEST_KEY_ENCODING,
                  anonattest_daa_signer_prove(out, s.membership, blinding, &message, entropy()));
  }
  const uint8_t *other_b = flipped(BYTES(s.membership, MEMBERSHIP), HEAD + SCALAR + 9).data;
  EXPECT_RESULT(ANONATTEST_KEY_ENCODING,
                anonattest_daa_signer_prove(out, other_b, random_scalar(), &message, entropy()));
  EXPECT_RESULT(ANONATTEST_KEY_INVALID,
                anonattest_daa_sign(out, other_b, s.issued.data, &message, entropy()));
  EXPECT_RESULT(ANONATTEST_ENTROPY, try_to_sign(&s, &message, NULL));
  memset(s.membership + HEAD, 0, SCALAR);
  EXPECT_RESULT(ANONATTEST_KEY_ENCODING, try_to_sign(&s, &message, entropy()));
  s.membership[HEAD_VERSION] = 2;
  EXPECT_RESULT(ANONATTEST_FORMAT_VERSION, try_to_sign(&s, &message, entropy()));
}

/* k and n come from one stream, so two proofs with different n have unrelated k. */
TEST(with_a_dead_generator_different_statements_share_no_nonce) {
  const scene s = set_scene();
  const uint8_t dead[ANONATTEST_ENTROPY_BYTES] = {0};
  const uint8_t *blinding = random_scalar();
  const anonattest_bytes a = text("a");
  const anonattest_bytes membership = {s.membership, MEMBERSHIP};
  const struct {
    const uint8_t *membership, *blinding;
    anonattest_daa_message message;
  } statements[] = {
      {s.membership, blinding, {.payload = a}},
      {s.membership, blinding, {.payload = a, .raw = true}},
      {s.membership, blinding, {.nonce = a}},
      {s.membership, blinding, {.basename = a}},
      {s.membership, blinding, {.raw = false}},
      {s.membership, random_scalar(), {.payload = a}},
      {flipped(membership, MEMBERSHIP - 1).data, blinding, {.payload = a}}, /* the group id */
  };
  enum { COUNT = sizeof statements / sizeof *statements };
  uint8_t proofs[COUNT][PROOF + POINT];
  for (size_t i = 0; i < COUNT; i++) {
    EXPECT_OK(anonattest_daa_signer_prove(proofs[i], statements[i].membership,
                                          statements[i].blinding, &statements[i].message, dead));
    for (size_t j = 0; j < i; j++) {
      EXPECT(memcmp(proofs[i] + PROOF - SCALAR, proofs[j] + PROOF - SCALAR, SCALAR) != 0);
    }
  }
  EXPECT(!same(slice(sign(&s, "", dead).signature, SIGNATURE_R, POINT),
               slice(sign(&s, "shop", dead).signature, SIGNATURE_R, POINT)));
}

TEST(what_rests_on_entropy_alone_refuses_a_dead_generator) {
  const scene s = set_scene();
  const anonattest_daa_claim claim = sign(&s, "", entropy());
  const anonattest_bytes request = request_on(&s, s.file);
  const uint8_t *const generators[] = {NULL, allocate(ANONATTEST_ENTROPY_BYTES)};
  uint8_t *out = allocate(GROUP);
  uint8_t *more = allocate(GROUP);
  for (size_t i = 0; i < 2; i++) {
    const uint8_t *dead = generators[i];
    const anonattest_result results[] = {
        anonattest_daa_group_create(out, more, dead),
        anonattest_daa_secret_create(out, dead),
        anonattest_daa_issuer_challenge(out, more, s.issuer, s.hello, dead),
        anonattest_daa_issue_for_request(out, s.issuer, request, s.file, NULL, dead),
        anonattest_daa_issue_key(out, more, s.issuer, dead),
        anonattest_daa_credential_check(s.group, s.issued, NULL, dead),
        anonattest_daa_randomize(out, more, s.issued.data, dead),
        anonattest_daa_verify(NULL, &s.verifier, &claim, dead),
    };
    for (size_t j = 0; j < sizeof results / sizeof *results; j++) {
      EXPECT_RESULT(ANONATTEST_ENTROPY, results[j]);
    }
  }
}

TEST(each_random_value_depends_on_its_entropy) {
  const scene s = set_scene();
  const anonattest_daa_message message = message_under("");
  const uint8_t *blinding = random_scalar();
  enum { ISSUER, MEMBER, BLINDING, PROVING, REQUESTING, KINDS };
  uint8_t made[2][KINDS][REQUEST] = {0};
  for (size_t i = 0; i < 2; i++) {
    uint8_t *unused = allocate(GROUP);
    EXPECT_OK(anonattest_daa_group_create(unused, made[i][ISSUER], entropy()));
    EXPECT_OK(anonattest_daa_issue_key(made[i][MEMBER], unused, s.issuer, entropy()));
    EXPECT_OK(anonattest_daa_randomize(unused, made[i][BLINDING], s.issued.data, entropy()));
    EXPECT_OK(
        anonattest_daa_signer_prove(made[i][PROVING], s.membership, blinding, &message, entropy()));
    EXPECT_OK(anonattest_daa_signer_request(made[i][REQUESTING], s.key, text("join"), entropy()));
  }
  for (size_t kind = 0; kind < KINDS; kind++) {
    EXPECT(memcmp(made[0][kind], made[1][kind], REQUEST) != 0);
  }
}

/* The n of a request, which comes from the same stream as k. */
static anonattest_bytes n_of(const uint8_t *key, const char *join_text, const uint8_t *randomness) {
  uint8_t *request = allocate(REQUEST);
  EXPECT_OK(anonattest_daa_signer_request(request, key, text(join_text), randomness));
  return BYTES(request + REQUEST - SCALAR, SCALAR);
}

TEST(joins_share_no_nonce_when_the_entropy_repeats) {
  const scene s = set_scene();
  const uint8_t *repeated = entropy();
  const scene applicants[] = {s, {.key = copy_of(random_scalar(), SCALAR)}};
  EXPECT(!same(n_of(s.key, "one", repeated), n_of(s.key, "two", repeated)));
  EXPECT(!same(n_of(s.key, "one", repeated), n_of(applicants[1].key, "one", repeated)));

  uint8_t issued[2][ISSUED];
  for (size_t i = 0; i < 2; i++) {
    EXPECT_OK(anonattest_daa_issue_for_request(issued[i], s.issuer,
                                               request_on(&applicants[i], text("join")),
                                               text("join"), NULL, repeated));
  }
  EXPECT(memcmp(issued[0] + HEADER, issued[1] + HEADER, POINT) != 0); /* A = r P1 */
}
