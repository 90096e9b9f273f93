/* Each format of docs/bls12-381-formats.md for DAA, by the functions that read it. */
#include "daa_fixtures.h"
#include "headed_formats.h"

enum { ENTRIES = 5 }; /* every lane, and then a batch that is not full */
enum { CREDENTIAL_POINTS = 4, MEMBERSHIP_B = HEADER + SCALAR };

/* What the readers work with. */
static scene s;
static open_join join;
static anonattest_bytes response;
static anonattest_daa_list_kind list_kind;
static anonattest_daa_message message;
static shares made;

static anonattest_result read_group(anonattest_bytes file) {
  return try_group(file, NULL);
}

static anonattest_result read_issuer_key(anonattest_bytes file) {
  return anonattest_daa_issuer_load(ROOM_FOR(issuer), s.group, file);
}

TEST(the_formats_of_a_group) {
  s = set_scene();
  const authority ca = make_ca();
  const anonattest_bytes container = sign_group(s.file, &ca);
  expect_file_checked(read_group, s.file, 6, 1);
  expect_file_checked(read_group, container, 1, 1);
  EXPECT_RESULT(ANONATTEST_FILE_CURVE, read_group(flipped(container, HEADER + AT_CURVE)));
  for (size_t at = HEADER; at < GROUP_KEY; at += G2_BYTES) {
    expect_g2_checked(read_group, s.file, at);
    expect_g2_checked(read_group, container, HEADER + at);
  }
  expect_file_checked(read_issuer_key, s.issuer_key, 7, 0);
}

static anonattest_result read_list(anonattest_bytes file) {
  return try_list(list_kind, file, NULL);
}

TEST(the_formats_of_lists) {
  s = set_scene();
  const authority ca = make_ca();
  anonattest_bytes container;
  const anonattest_daa_list *list = make_list(&s, list_kind = ROGUES, ENTRIES, NULL);
  EXPECT_OK(sign_list(&container, list, &ca));
  expect_file_checked(read_list, container, 2, 0);
  expect_file_checked(read_list, bare_list(list), 11, ENTRIES);

  list = make_list(&s, list_kind = PSEUDONYMS, ENTRIES, NULL);
  EXPECT_OK(sign_list(&container, list, &ca));
  expect_file_checked(read_list, container, 3, 0);
  expect_file_checked(read_list, bare_list(list), 12, ENTRIES);
  const size_t base = HEADER + ANONATTEST_DAA_GROUP_ID_BYTES;
  expect_g1_checked(ANONATTEST_LIST_ENTRY, read_list, container, base, 1);
  expect_g1_checked(ANONATTEST_LIST_ENTRY, read_list, container, base + POINT + 8, ENTRIES);
  expect_g1_checked(ANONATTEST_LIST_ENTRY, read_list, bare_list(list), HEADER, ENTRIES);
}

static anonattest_result read_challenge(anonattest_bytes file) {
  return try_to_respond(&s, file);
}

static anonattest_result read_response(anonattest_bytes file) {
  return issue(&s, copy_of(join.pending, PENDING), file);
}

static anonattest_result read_pending(anonattest_bytes file) {
  return issue(&s, copy_of(file.data, PENDING), response);
}

static anonattest_result read_request(anonattest_bytes file) {
  return issue_for(&s, file);
}

TEST(the_formats_of_a_join) {
  s = set_scene();
  anonattest_bytes key;
  EXPECT_OK(anonattest_daa_hello_read(&key, s.hello));
  EXPECT(same(key, slice(s.hello, HELLO_ENDORSEMENT, HEADER + POINT)) && key.data[AT_KIND] == 13);
  expect_file_checked(try_hello, s.hello, 14, 0);
  expect_g1_checked(ANONATTEST_SIGNING_KEY, try_hello, s.hello, HEADER, 1);
  expect_g1_checked(ANONATTEST_ENDORSEMENT_KEY, try_hello, s.hello, HELLO - POINT, 1);
  for (size_t at = HELLO_ENDORSEMENT; at < HELLO_ENDORSEMENT + HEADER; at++) {
    EXPECT_RESULT(ANONATTEST_ENDORSEMENT_KEY, try_hello(flipped(s.hello, at)));
  }

  join = challenge(&s, s.hello, entropy());
  response = respond(&s, &join, entropy());
  expect_file_checked(read_challenge, join.challenge, 15, 0);
  expect_g1_checked(ANONATTEST_JOIN_SEALED, read_challenge, join.challenge,
                    join.challenge.size - POINT, 1);
  expect_file_checked(read_response, response, 16, 0);
  expect_header_checked(read_pending, BYTES(join.pending, PENDING), 17);

  const anonattest_bytes request = request_on(&s, text("join"));
  expect_file_checked(read_request, request, 8, 0);
  expect_g1_checked(ANONATTEST_JOIN_ENCODING, read_request, request, HEADER, 1);
}

static anonattest_result respond_for_group(anonattest_bytes file) {
  scene other = s;
  other.file = file;
  return try_to_respond(&other, join.challenge);
}

static anonattest_result accept_for_group(anonattest_bytes file) {
  scene other = s;
  other.file = file;
  return try_to_accept(&other, s.key, s.issued);
}

TEST(a_signer_checks_the_header_of_the_group_key) {
  s = set_scene();
  join = challenge(&s, s.hello, entropy());
  expect_header_checked(respond_for_group, s.file, 6);
  expect_header_checked(accept_for_group, s.file, 6);
}

static anonattest_result accept_credential(anonattest_bytes file) {
  return try_to_accept(&s, s.key, file);
}

static anonattest_result check_credential(anonattest_bytes file) {
  return anonattest_daa_credential_check(s.group, file, NULL, entropy());
}

static anonattest_result randomize_credential(anonattest_bytes file) {
  return anonattest_daa_randomize(allocate(CREDENTIAL), allocate(SCALAR), file.data, entropy());
}

static anonattest_result sign_with_credential(anonattest_bytes file) {
  return anonattest_daa_sign(allocate(SIGNATURE + POINT), s.membership, file.data, &message,
                             entropy());
}

static anonattest_result assemble_with(const uint8_t *randomized, anonattest_bytes proof) {
  return anonattest_daa_assemble(allocate(SIGNATURE + POINT), randomized, proof,
                                 anonattest_daa_group_id(s.group), &message);
}

static anonattest_result assemble_credential(anonattest_bytes file) {
  return assemble_with(file.data, made.proof);
}

static anonattest_result assemble_proof(anonattest_bytes proof) {
  return assemble_with(made.randomized, proof);
}

TEST(the_format_of_a_credential) {
  s = set_scene();
  message = message_under("shop");
  made = prove(&s, &message, entropy());
  const anonattest_bytes randomized = {made.randomized, CREDENTIAL};
  expect_file_checked(accept_credential, s.issued, 9, 1);
  expect_file_checked(check_credential, s.issued, 9, 1);
  expect_header_checked(randomize_credential, s.issued, 9);
  expect_header_checked(sign_with_credential, s.issued, 9);
  expect_header_checked(assemble_credential, randomized, 9);
  const file_reader readers[] = {accept_credential, check_credential, randomize_credential,
                                 sign_with_credential, assemble_credential};
  for (size_t i = 0; i < sizeof readers / sizeof *readers; i++) {
    expect_g1_checked(ANONATTEST_KEY_ENCODING, readers[i], randomized, HEADER, CREDENTIAL_POINTS);
  }
  expect_g1_checked(ANONATTEST_SIGNER_PROOF, assemble_proof, made.proof, PROOF, 1);
}

static anonattest_result read_membership(anonattest_bytes file) {
  return anonattest_daa_signer_prove(allocate(PROOF + POINT), file.data, random_scalar(), &message,
                                     entropy());
}

static anonattest_result read_signature(anonattest_bytes file) {
  return verify(&s.verifier, (anonattest_daa_claim){file, message});
}

TEST(the_formats_of_a_membership_and_a_signature) {
  s = set_scene();
  const anonattest_bytes membership = {s.membership, MEMBERSHIP};
  const anonattest_daa_claim claim = sign(&s, "shop", entropy());
  message = claim.message;
  expect_header_checked(read_membership, membership, 18);
  expect_g1_checked(ANONATTEST_KEY_ENCODING, read_membership, membership, MEMBERSHIP_B, 1);
  expect_file_checked(read_signature, claim.signature, 10, 0);
  expect_g1_checked(ANONATTEST_SIGNATURE_FIELD, read_signature, claim.signature, SIGNATURE_R,
                    CREDENTIAL_POINTS);
  expect_g1_checked(ANONATTEST_SIGNATURE_FIELD, read_signature, claim.signature, SIGNATURE, 1);
}

TEST(a_raw_signature_binds_its_group_and_that_it_is_raw) {
  s = set_scene();
  uint8_t signature[SIGNATURE];
  const anonattest_bytes bytes = {signature, sizeof signature};
  message = (anonattest_daa_message){text("message"), .raw = true};
  EXPECT_OK(anonattest_daa_sign(signature, s.membership, s.issued.data, &message, entropy()));
  EXPECT_OK(read_signature(bytes));
  message.raw = false;
  EXPECT_RESULT(ANONATTEST_CHALLENGE_MISMATCH, read_signature(bytes));
  message.raw = true;
  s.membership[MEMBERSHIP - 1] ^= 1; /* the group id */
  EXPECT_OK(anonattest_daa_sign(signature, s.membership, s.issued.data, &message, entropy()));
  EXPECT_RESULT(ANONATTEST_CHALLENGE_MISMATCH, read_signature(bytes));
}
