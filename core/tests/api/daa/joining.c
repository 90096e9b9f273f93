/* The join, and each way to refuse one. */
#include "daa_fixtures.h"

TEST(only_the_named_keys_open_a_challenge) {
  scene s = set_scene();
  const anonattest_bytes sent = challenge(&s, s.hello, entropy()).challenge;
  EXPECT_OK(try_to_respond(&s, sent));
  EXPECT_RESULT(ANONATTEST_JOIN_SIZE, try_to_respond(&s, BYTES(NULL, 0)));
  EXPECT_RESULT(ANONATTEST_JOIN_SIZE, try_to_respond(&s, slice(sent, 0, sent.size - 1)));
  EXPECT_RESULT(ANONATTEST_FORMAT_VERSION, try_to_respond(&s, filled(sent, HEAD_VERSION, 1, 2)));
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
  const scene s = set_scene();
  const scene other = set_scene();
  const open_join join = challenge(&s, s.hello, entropy());
  const anonattest_bytes response = respond(&s, &join, entropy());
  uint8_t *spare = copy_of(join.pending, PENDING);
  EXPECT_RESULT(ANONATTEST_JOIN_SIZE, issue(&s, join.pending, slice(response, 0, RESPONSE - 1)));
  EXPECT_RESULT(ANONATTEST_FORMAT_VERSION,
                issue(&s, join.pending, filled(response, HEAD_VERSION, 1, 2)));
  EXPECT_RESULT(ANONATTEST_JOIN_NONCE, issue(&s, join.pending, flipped(response, HEAD)));
  EXPECT_RESULT(ANONATTEST_JOIN_NONCE, issue(&other, join.pending, response));
  EXPECT_OK(issue(&s, join.pending, response));
  EXPECT(is_zero(join.pending, PENDING));
  EXPECT_RESULT(ANONATTEST_JOIN_NONCE, issue(&s, join.pending, response));
  EXPECT_RESULT(ANONATTEST_JOIN_NONCE,
                issue(&s, join.pending, filled(response, HEAD, AFTER_NONCE - HEAD, 0)));

  for (size_t at = AFTER_NONCE; at < RESPONSE; at += SCALAR) {
    uint8_t *pending = copy_of(spare, PENDING);
    EXPECT_RESULT(ANONATTEST_JOIN_TAG, issue(&s, pending, flipped(response, at)));
    EXPECT(is_zero(pending, PENDING));
  }
  spare[HEAD_VERSION] = 2;
  EXPECT_RESULT(ANONATTEST_FORMAT_VERSION, issue(&s, spare, response));
}

/* As a host that has learnt the MAC key would answer: with a sound tag. */
TEST(a_response_must_be_for_the_keys_and_group_of_its_challenge) {
  const scene s = set_scene();
  const scene other = set_scene();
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

TEST(a_host_builds_the_response_from_a_sound_proof_only) {
  const scene s = set_scene();
  const open_join join = challenge(&s, s.hello, entropy());
  const anonattest_bytes response = respond(&s, &join, entropy());
  const anonattest_bytes proof = slice(response, AFTER_NONCE + HEADER + POINT, PROOF);
  const uint8_t *mac_key = join.pending + AFTER_NONCE;
  uint8_t *built = allocate(RESPONSE);
  EXPECT_OK(anonattest_daa_tpm_join_response(built, s.group, s.hello, join.challenge, proof.data,
                                             mac_key));
  EXPECT(same(BYTES(built, RESPONSE), response));
  EXPECT_RESULT(ANONATTEST_SIGNER_PROOF,
                anonattest_daa_tpm_join_response(built, s.group, s.hello, join.challenge,
                                                 flipped(proof, 9).data, mac_key));
}

TEST(a_bare_request_is_validated) {
  const scene s = set_scene();
  const anonattest_bytes request = request_on(&s, text("join"));
  EXPECT_OK(issue_for(&s, request));
  EXPECT_RESULT(ANONATTEST_JOIN_SIZE, issue_for(&s, slice(request, 0, REQUEST - 1)));
  EXPECT_RESULT(ANONATTEST_JOIN_ENCODING, issue_for(&s, with_identity(request, HEADER, POINT)));
  for (size_t at = HEADER + POINT; at < REQUEST - SCALAR; at += SCALAR) {
    EXPECT_RESULT(ANONATTEST_JOIN_ENCODING, issue_for(&s, filled(request, at, SCALAR, 0xFF)));
  }
  EXPECT_RESULT(ANONATTEST_JOIN_PROOF, issue_for(&s, filled(request, HEADER + POINT, PROOF, 0)));
  EXPECT_RESULT(ANONATTEST_JOIN_PROOF, issue_for(&s, request_on(&s, BYTES(NULL, 0))));
}

TEST(a_signer_makes_no_request_on_an_envelope) {
  const scene s = set_scene();
  uint8_t request[REQUEST];
  EXPECT_OK(anonattest_daa_signer_request(request, s.key, text("DAA-MS"), entropy()));
  EXPECT_RESULT(ANONATTEST_TEXT_RESERVED,
                anonattest_daa_signer_request(request, s.key, text("DAA-MSG..."), entropy()));
}

TEST(a_rogue_key_cannot_join) {
  scene s = set_scene();
  const scene key_of_one = {.key = (uint8_t[SCALAR]){[SCALAR - 1] = 1}};
  const uint8_t *p1 = request_on(&key_of_one, text("join")).data + HEADER;
  const anonattest_bytes request = request_on(&s, text("join"));
  const uint8_t *bases[] = {NULL, p1, base_of("shop")};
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
  const scene s = set_scene();
  const anonattest_bytes bare = slice(s.issued, 0, CREDENTIAL);
  EXPECT_OK(try_to_accept(&s, s.key, bare));
  EXPECT_RESULT(ANONATTEST_KEY_INVALID, try_to_accept(&s, s.endorsement_key, bare));
  EXPECT_RESULT(ANONATTEST_KEY_INVALID, try_to_accept(&s, s.endorsement_key, s.issued));
  EXPECT_RESULT(ANONATTEST_KEY_SIZE, try_to_accept(&s, s.key, slice(s.issued, 0, ISSUED - 1)));
  EXPECT_RESULT(ANONATTEST_KEY_ENCODING,
                try_to_accept(&s, filled(bare, 0, SCALAR, 0xFF).data, bare));
  for (size_t at = CREDENTIAL; at < ISSUED; at += SCALAR) {
    EXPECT_RESULT(ANONATTEST_KEY_ENCODING,
                  try_to_accept(&s, s.key, filled(s.issued, at, SCALAR, 0xFF)));
  }
  EXPECT_RESULT(ANONATTEST_KEY_INVALID,
                anonattest_daa_credential_check(s.group, bare, &s.hello, entropy()));
  for (size_t point = HEADER; point < CREDENTIAL; point += POINT) {
    EXPECT_RESULT(ANONATTEST_KEY_ENCODING, try_to_accept(&s, s.key, flipped(s.issued, point + 9)));
    uint8_t *changed = copy_of(bare.data, CREDENTIAL);
    memcpy(changed + point, base_of("another point"), POINT);
    EXPECT_RESULT(
        ANONATTEST_CREDENTIAL_MISMATCH,
        anonattest_daa_credential_check(s.group, BYTES(changed, CREDENTIAL), NULL, entropy()));
  }
}

TEST(an_issuer_loads_only_with_its_key) {
  const scene s = set_scene();
  const size_t size = anonattest_daa_issuer_size();
  EXPECT_RESULT(IF_OTHER_KIND(ANONATTEST_KEY_SIZE),
                anonattest_daa_issuer_load(ROOM_FOR(issuer), s.group, s.file));
  EXPECT_RESULT(ANONATTEST_KEY_ENCODING,
                anonattest_daa_issuer_load(ROOM_FOR(issuer), s.group,
                                           filled(s.issuer_key, HEADER + SCALAR, SCALAR, 0)));
  EXPECT_RESULT(
      ANONATTEST_KEY_INVALID,
      anonattest_daa_issuer_load(s.issuer, size, s.group, flipped(s.issuer_key, HEADER + 9)));
  EXPECT(is_zero(s.issuer, size));
  EXPECT_RESULT(ANONATTEST_ARGUMENT, issue_for(&s, request_on(&s, text("join"))));
}

TEST(a_host_takes_no_credential_for_another_signer) {
  const scene s = set_scene();
  uint8_t hello[HELLO];
  EXPECT_OK(anonattest_daa_signer_hello(hello, random_scalar(), s.endorsement_key));
  EXPECT_OK(anonattest_daa_credential_check(s.group, s.issued, &s.hello, entropy()));
  EXPECT_RESULT(ANONATTEST_KEY_INVALID, anonattest_daa_credential_check(
                                            s.group, s.issued, &BYTES(hello, HELLO), entropy()));
}

static anonattest_bytes derived(const uint8_t *seed, const char *issuer_name, uint32_t counter) {
  uint8_t *key = allocate(SCALAR);
  EXPECT_OK(anonattest_daa_derive_key(key, seed, text(issuer_name), counter));
  return BYTES(key, SCALAR);
}

TEST(each_issuer_and_counter_has_a_key_of_its_own) {
  const uint8_t *seed = entropy();
  EXPECT(!same(derived(seed, "one", 0), derived(seed, "two", 0)));
  EXPECT(!same(derived(seed, "one", 0), derived(seed, "one", 1)));
}
