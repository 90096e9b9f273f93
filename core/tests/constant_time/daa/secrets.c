/* The secret paths of ECC-DAA, as the steps of one group's life. */
#include "daa_fixtures.h"
#include "taint.h"

static void create_group(scene *s) {
  uint8_t *file = allocate(GROUP);
  uint8_t *key = allocate(ISSUER_KEY);
  EXPECT_OK(WATCHED(anonattest_daa_group_create)(file, key, secret_entropy()));
  EXPECT(is_public(file, GROUP) && is_secret(key + HEADER, ISSUER_KEY - HEADER));
  s->file = BYTES(file, GROUP);
  s->group = load_group(s->file);
  s->issuer = allocate(anonattest_daa_issuer_size());
  EXPECT_OK(WATCHED(anonattest_daa_issuer_load)(s->issuer, anonattest_daa_issuer_size(), s->group,
                                                secret(BYTES(key, ISSUER_KEY))));
}

static void sign_as_ca(const scene *s) {
  const uint8_t *key = secret(BYTES(random_scalar(), SCALAR)).data;
  uint8_t group[GROUP + ANONATTEST_DAA_CONTAINER_OVERHEAD];
  EXPECT_OK(WATCHED(anonattest_daa_group_sign)(group, s->group, key, secret_entropy()));
  EXPECT(is_public(group, sizeof group));

  const anonattest_daa_list *list = make_list(s, ROGUES, 1, NULL);
  const size_t size = anonattest_daa_list_size(ROGUES, 1);
  uint8_t *file = allocate(size);
  EXPECT_OK(WATCHED(anonattest_daa_list_sign)(file, size, list, key, secret_entropy()));
  EXPECT(is_public(file, size));
  EXPECT_OK(WATCHED(anonattest_daa_list_sign_unchecked)(file, size, list, key, secret_entropy()));
  EXPECT(is_public(file, size) && is_secret(key, SCALAR));
}

static void issue_bulk_key(const scene *s) {
  uint8_t key[SCALAR];
  uint8_t issued[ISSUED];
  EXPECT_OK(WATCHED(anonattest_daa_issue_key)(key, issued, s->issuer, secret_entropy()));
  EXPECT(is_secret(key, SCALAR) && is_public(issued, ISSUED));
}

static void create_signer(scene *s) {
  uint8_t *hello = allocate(HELLO);
  s->hello = BYTES(hello, HELLO);
  s->key = allocate(SCALAR);
  s->endorsement_key = allocate(SCALAR);
  EXPECT_OK(WATCHED(anonattest_daa_secret_create)(s->endorsement_key, secret_entropy()));
  EXPECT_OK(WATCHED(anonattest_daa_derive_key)(s->key, secret_entropy(), text("issuer"), 0));
  EXPECT_OK(WATCHED(anonattest_daa_signer_hello)(hello, s->key, s->endorsement_key));
  EXPECT(is_public(hello, HELLO));
  EXPECT(is_secret(s->key, SCALAR) && is_secret(s->endorsement_key, SCALAR));
}

static void join_by_request(const scene *s) {
  uint8_t request[REQUEST];
  uint8_t issued[ISSUED];
  EXPECT_OK(WATCHED(anonattest_daa_signer_request)(request, s->key, s->file, secret_entropy()));
  EXPECT_OK(WATCHED(anonattest_daa_issue_for_request)(issued, s->issuer, BYTES(request, REQUEST),
                                                      s->file, NULL, secret_entropy()));
  EXPECT(is_public(request, REQUEST) && is_public(issued, ISSUED));
}

static open_join challenge_in_secret(const scene *s, anonattest_bytes hello) {
  const size_t size =
      hello.size == HELLO ? ANONATTEST_DAA_CHALLENGE_BYTES : ANONATTEST_DAA_RSA_CHALLENGE_BYTES;
  uint8_t *sent = allocate(size);
  uint8_t *pending = allocate(PENDING);
  EXPECT_OK(
      WATCHED(anonattest_daa_issuer_challenge)(sent, pending, s->issuer, hello, secret_entropy()));
  EXPECT(is_public(sent, size) && is_secret(pending + AFTER_NONCE, ANONATTEST_DAA_MAC_KEY_BYTES));
  return (open_join){pending, {sent, size}};
}

static void join_by_channel(scene *s) {
#ifndef ANONATTEST_BLS12_381
  (void)challenge_in_secret(s, p256_hello(s));
  (void)challenge_in_secret(s, rsa_hello(s));
#endif
  const open_join join = challenge_in_secret(s, s->hello);
  uint8_t answer[RESPONSE];
  uint8_t rebuilt[RESPONSE];
  const anonattest_bytes response = {answer, RESPONSE};
  EXPECT_RESULT(ANONATTEST_JOIN_SEALED,
                try_to_respond(s, flipped(join.challenge, AFTER_NONCE + 2)));
  EXPECT_OK(WATCHED(anonattest_daa_signer_respond)(answer, s->key, s->endorsement_key, s->file.data,
                                                   join.challenge, secret_entropy()));
  EXPECT_OK(WATCHED(anonattest_daa_tpm_join_response)(rebuilt, s->group, s->hello, join.challenge,
                                                      answer + AFTER_NONCE + REQUEST - PROOF,
                                                      join.pending + AFTER_NONCE));
  EXPECT(is_public(answer, RESPONSE) && is_public(rebuilt, RESPONSE));

  uint8_t *issued = allocate(ISSUED);
  s->issued = BYTES(issued, ISSUED);
  EXPECT_RESULT(ANONATTEST_JOIN_TAG,
                issue(s, copy_of(join.pending, PENDING), flipped(response, RESPONSE - 1)));
  EXPECT_OK(WATCHED(anonattest_daa_issue_credential)(issued, join.pending, s->issuer, response,
                                                     NULL, secret_entropy()));
  EXPECT(is_public(issued, ISSUED));
}

/* From here on the credential is secret too: it would tell the issuer who is signing. */
static void accept_credential(scene *s) {
  s->membership = allocate(MEMBERSHIP);
  EXPECT_OK(WATCHED(anonattest_daa_credential_check)(s->group, secret(s->issued), &s->hello,
                                                     secret_entropy()));
  const size_t sizes[] = {ISSUED, CREDENTIAL};
  for (size_t i = 0; i < 2; i++) {
    EXPECT_OK(WATCHED(anonattest_daa_signer_accept)(s->membership, s->key, s->file.data,
                                                    BYTES(s->issued.data, sizes[i])));
  }
}

static void sign_in_secret(const scene *s, const char *basename) {
  const anonattest_daa_message message = message_under(basename);
  const size_t size = anonattest_daa_signature_size(&message);
  uint8_t signature[SIGNATURE + POINT];
  EXPECT_OK(WATCHED(anonattest_daa_sign)(signature, s->membership, s->issued.data, &message,
                                         secret_entropy()));
  EXPECT(is_public(signature, size));

  uint8_t randomized[CREDENTIAL];
  uint8_t blinding[SCALAR];
  uint8_t proof[PROOF + POINT];
  EXPECT_OK(
      WATCHED(anonattest_daa_randomize)(randomized, blinding, s->issued.data, secret_entropy()));
  EXPECT_OK(WATCHED(anonattest_daa_signer_prove)(proof, s->membership, blinding, &message,
                                                 secret_entropy()));
  EXPECT(is_public(randomized, CREDENTIAL) && is_public(proof, PROOF + size - SIGNATURE));
  EXPECT(is_secret(blinding, SCALAR) && is_secret(s->membership + HEAD, SCALAR + POINT));
}

/* One test, because under valgrind a group takes longer than most of the steps. */
TEST(issuing_joining_and_signing) {
  scene s = {0};
  create_group(&s);
  sign_as_ca(&s);
  issue_bulk_key(&s);
  create_signer(&s);
  join_by_request(&s);
  join_by_channel(&s);
  accept_credential(&s);
  sign_in_secret(&s, "");
  sign_in_secret(&s, "shop");
}
