/* The join, and each way to refuse one. */
#include "daa_fixtures.h"

static anonattest_result try_hello(anonattest_bytes hello) {
  anonattest_bytes endorsement_key;
  return anonattest_daa_hello_read(&endorsement_key, hello);
}

/* A refusal leaves no response. */
static anonattest_result try_to_respond(const scene *s, anonattest_bytes sent) {
  uint8_t *response = allocate(RESPONSE);
  const anonattest_result result = anonattest_daa_signer_respond(
      response, s->key, s->endorsement_key, s->file.data, sent, entropy());
  EXPECT(is_zero(response, RESPONSE) == (result != ANONATTEST_OK));
  return result;
}

static anonattest_result issue(const scene *s, uint8_t *pending, anonattest_bytes response) {
  return anonattest_daa_issue_credential(allocate(ISSUED), pending, s->issuer, response,
                                         s->verifier.rogue_list, entropy());
}

static anonattest_result issue_for(const scene *s, anonattest_bytes request) {
  return anonattest_daa_issue_for_request(allocate(ISSUED), s->issuer, request, text("join"),
                                          s->verifier.rogue_list, entropy());
}

/* A refusal leaves no membership. */
static anonattest_result try_to_accept(const uint8_t *key, anonattest_bytes credential) {
  uint8_t *membership = allocate(MEMBERSHIP);
  const anonattest_result result =
      anonattest_daa_signer_accept(membership, key, allocate(GROUP_KEY), credential);
  EXPECT(is_zero(membership, MEMBERSHIP) == (result != ANONATTEST_OK));
  return result;
}

TEST(a_hello_is_validated) {
  const scene s = set_scene(entropy);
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

TEST(only_the_named_keys_open_a_challenge) {
  scene s = set_scene(entropy);
  const anonattest_bytes sent = challenge(&s, s.hello, entropy()).challenge;
  EXPECT_OK(try_to_respond(&s, sent));
  EXPECT_RESULT(ANONATTEST_JOIN_SIZE, try_to_respond(&s, BYTES(NULL, 0)));
  EXPECT_RESULT(ANONATTEST_JOIN_SIZE, try_to_respond(&s, slice(sent, 0, sent.size - 1)));
  EXPECT_RESULT(ANONATTEST_FORMAT_VERSION, try_to_respond(&s, filled(sent, 0, 1, 2)));
  for (size_t field = AFTER_NONCE; field < sent.size; field += 2 + SCALAR) {
    EXPECT_RESULT(ANONATTEST_JOIN_SEALED, try_to_respond(&s, flipped(sent, field + 1)));
    EXPECT_RESULT(ANONATTEST_JOIN_SEALED, try_to_respond(&s, flipped(sent, field + 9)));
  }
  s.key[9] ^= 1;
  EXPECT_RESULT(ANONATTEST_JOIN_SEALED, try_to_respond(&s, sent));
  s.key[9] ^= 1;
  s.endorsement_key[9] ^= 1;
  EXPECT_RESULT(ANONATTEST_JOIN_SEALED, try_to_respond(&s, sent));
  memset(s.endorsement_key, 0, SCALAR);
  EXPECT_RESULT(ANONATTEST_KEY_ENCODING, try_to_respond(&s, sent));
}

TEST(a_response_spends_its_challenge_and_no_other) {
  const scene s = set_scene(entropy);
  const scene other = set_scene(entropy);
  const open_join join = challenge(&s, s.hello, entropy());
  const anonattest_bytes response = respond(&s, &join, entropy());
  uint8_t *spare = copy_of(join.pending, PENDING);
  EXPECT_RESULT(ANONATTEST_JOIN_SIZE, issue(&s, join.pending, slice(response, 0, RESPONSE - 1)));
  EXPECT_RESULT(ANONATTEST_FORMAT_VERSION, issue(&s, join.pending, filled(response, 0, 1, 2)));
  EXPECT_RESULT(ANONATTEST_JOIN_NONCE, issue(&s, join.pending, flipped(response, 1)));
  EXPECT_RESULT(ANONATTEST_JOIN_NONCE, issue(&other, join.pending, response));
  EXPECT_OK(issue(&s, join.pending, response));
  EXPECT(is_zero(join.pending, PENDING));
  EXPECT_RESULT(ANONATTEST_JOIN_NONCE, issue(&s, join.pending, response));
  EXPECT_RESULT(ANONATTEST_JOIN_NONCE,
                issue(&s, join.pending, filled(response, 1, AFTER_NONCE - 1, 0)));

  for (size_t at = AFTER_NONCE; at < RESPONSE; at += SCALAR) {
    uint8_t *pending = copy_of(spare, PENDING);
    EXPECT_RESULT(ANONATTEST_JOIN_TAG, issue(&s, pending, flipped(response, at)));
    EXPECT(is_zero(pending, PENDING));
  }
  spare[0] = 2;
  EXPECT_RESULT(ANONATTEST_FORMAT_VERSION, issue(&s, spare, response));
}

/* As a host that has learnt the MAC key would answer: with a sound tag. */
TEST(a_response_must_be_for_the_keys_and_group_of_its_challenge) {
  const scene s = set_scene(entropy);
  const scene other = set_scene(entropy);
  scene variants[] = {s, s, s};
  variants[0].key = other.key;
  variants[1].endorsement_key = other.endorsement_key;
  variants[2].file = other.file;
  for (size_t i = 0; i < 3; i++) {
    uint8_t hello[HELLO];
    EXPECT_OK(anonattest_daa_signer_hello(hello, variants[i].key, variants[i].endorsement_key));
    const open_join real = challenge(&s, s.hello, entropy());
    open_join answered = challenge(&s, BYTES(hello, HELLO), entropy());
    uint8_t *sent = copy_of(answered.challenge.data, answered.challenge.size);
    answered.challenge.data = memcpy(sent, real.challenge.data, AFTER_NONCE);
    memcpy(real.pending + AFTER_NONCE, answered.pending + AFTER_NONCE, SCALAR);
    EXPECT_RESULT(ANONATTEST_JOIN_PROOF,
                  issue(&s, real.pending, respond(&variants[i], &answered, entropy())));
  }
}

TEST(a_bare_request_is_validated) {
  const scene s = set_scene(entropy);
  const anonattest_bytes request = request_on(&s, text("join"));
  EXPECT_OK(issue_for(&s, request));
  EXPECT_RESULT(ANONATTEST_JOIN_SIZE, issue_for(&s, slice(request, 0, REQUEST - 1)));
  EXPECT_RESULT(ANONATTEST_JOIN_ENCODING, issue_for(&s, filled(request, 1, POINT - 1, 0)));
  EXPECT_RESULT(ANONATTEST_JOIN_ENCODING, issue_for(&s, filled(request, POINT, SCALAR, 0xFF)));
  EXPECT_RESULT(ANONATTEST_JOIN_PROOF, issue_for(&s, filled(request, POINT, PROOF, 0)));
  EXPECT_RESULT(ANONATTEST_JOIN_PROOF, issue_for(&s, request_on(&s, BYTES(NULL, 0))));
}

TEST(a_signer_makes_no_request_on_an_envelope) {
  const scene s = set_scene(entropy);
  uint8_t request[REQUEST];
  EXPECT_OK(anonattest_daa_signer_request(request, s.key, text("DAA-MS"), entropy()));
  EXPECT_RESULT(ANONATTEST_TEXT_RESERVED,
                anonattest_daa_signer_request(request, s.key, text("DAA-MSG..."), entropy()));
}

TEST(a_rogue_key_cannot_join) {
  static const uint8_t P1[POINT] = {4, [SCALAR] = 1, [POINT - 1] = 2};
  scene s = set_scene(entropy);
  const anonattest_bytes request = request_on(&s, text("join"));
  const uint8_t *bases[] = {NULL, P1, base_of("shop")};
  for (size_t i = 0; i < 6; i++) {
    const bool listed = i % 2 == 1;
    anonattest_daa_list *list = make_list(&s, ROGUES, 2, listed ? s.key : NULL);
    if (bases[i / 2] != NULL) {
      add_index(list, NULL, bases[i / 2]);
    }
    s.verifier.rogue_list = list;
    EXPECT_RESULT(listed ? ANONATTEST_KEY_LISTED : ANONATTEST_OK, issue_for(&s, request));
  }
  const open_join join = challenge(&s, s.hello, entropy());
  EXPECT_RESULT(ANONATTEST_KEY_LISTED, issue(&s, join.pending, respond(&s, &join, entropy())));
  s.verifier.rogue_list = make_list(&s, PSEUDONYMS, 0, NULL);
  EXPECT_RESULT(ANONATTEST_ARGUMENT, issue_for(&s, request));
}

TEST(a_credential_is_validated) {
  const scene s = set_scene(entropy);
  const anonattest_bytes bare = slice(s.issued, 0, CREDENTIAL);
  EXPECT_OK(try_to_accept(s.key, bare));
  EXPECT_RESULT(ANONATTEST_KEY_INVALID, try_to_accept(s.endorsement_key, bare));
  EXPECT_RESULT(ANONATTEST_KEY_INVALID, try_to_accept(s.endorsement_key, s.issued));
  EXPECT_RESULT(ANONATTEST_KEY_SIZE, try_to_accept(s.key, slice(s.issued, 0, ISSUED - 1)));
  EXPECT_RESULT(ANONATTEST_KEY_ENCODING, try_to_accept(filled(bare, 0, SCALAR, 0xFF).data, bare));
  EXPECT_RESULT(ANONATTEST_KEY_ENCODING,
                try_to_accept(s.key, filled(s.issued, CREDENTIAL, SCALAR, 0xFF)));
  EXPECT_RESULT(ANONATTEST_KEY_INVALID,
                anonattest_daa_credential_check(s.group, bare, &s.hello, entropy()));
  for (size_t point = 0; point < CREDENTIAL; point += POINT) {
    EXPECT_RESULT(ANONATTEST_KEY_ENCODING, try_to_accept(s.key, flipped(s.issued, point + 9)));
    uint8_t *changed = copy_of(bare.data, CREDENTIAL);
    memcpy(changed + point, base_of("another point"), POINT);
    EXPECT_RESULT(
        ANONATTEST_CREDENTIAL_MISMATCH,
        anonattest_daa_credential_check(s.group, BYTES(changed, CREDENTIAL), NULL, entropy()));
  }
}

TEST(the_host_of_a_tpm_joins_only_a_proven_group_with_a_sound_proof) {
  const scene s = set_scene(entropy);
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

TEST(an_issuer_loads_only_with_its_key) {
  const scene s = set_scene(entropy);
  const size_t size = anonattest_daa_issuer_size();
  EXPECT_RESULT(ANONATTEST_KEY_SIZE, anonattest_daa_issuer_load(ROOM_FOR(issuer), s.group, s.file));
  EXPECT_RESULT(ANONATTEST_KEY_ENCODING,
                anonattest_daa_issuer_load(ROOM_FOR(issuer), s.group,
                                           filled(s.issuer_key, SCALAR, SCALAR, 0)));
  EXPECT_RESULT(ANONATTEST_KEY_INVALID,
                anonattest_daa_issuer_load(s.issuer, size, s.group, flipped(s.issuer_key, 9)));
  EXPECT(is_zero(s.issuer, size));
  EXPECT_RESULT(ANONATTEST_ARGUMENT, issue_for(&s, request_on(&s, text("join"))));
}
