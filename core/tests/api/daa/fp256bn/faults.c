/* Each public function that computes in Fq reports an accelerator's fault, and releases it. */
#include "daa_fixtures.h"
#include "pretend_fault.h"

#define EXPECT_FAULT(call)                                                                         \
  (fault_is_pending = true, EXPECT_RESULT(ANONATTEST_ACCELERATOR_FAULT, call),                     \
   EXPECT(!fault_is_pending))

/* `call` writes `size` bytes to `out`, which a fault must clear. */
#define EXPECT_NO_OUTPUT(size, call)                                                               \
  do {                                                                                             \
    void *out = allocate(size);                                                                    \
    EXPECT_FAULT(call);                                                                            \
    EXPECT(is_zero(out, size));                                                                    \
  } while (0)

TEST(a_fault_while_issuing) {
  const scene s = set_scene();
  const open_join join = challenge(&s, s.hello, entropy());
  const anonattest_bytes response = respond(&s, &join, entropy());
  const anonattest_bytes request = request_on(&s, s.file);
  const size_t size = anonattest_daa_issuer_size();
  uint8_t *other = allocate(GROUP);
  /* A faulty proof and a sound one from the same entropy would give the key away. */
  EXPECT_NO_OUTPUT(GROUP, anonattest_daa_group_create(out, other, entropy()));
  EXPECT_NO_OUTPUT(ISSUER_KEY, anonattest_daa_group_create(other, out, entropy()));
  EXPECT_NO_OUTPUT(size, anonattest_daa_issuer_load(out, size, s.group, s.issuer_key));
  EXPECT_FAULT(anonattest_daa_hello_read(&(anonattest_bytes){0}, s.hello));
  EXPECT_FAULT(
      anonattest_daa_issuer_challenge(other, allocate(PENDING), s.issuer, s.hello, entropy()));
  EXPECT_NO_OUTPUT(ISSUED, anonattest_daa_issue_credential(out, join.pending, s.issuer, response,
                                                           NULL, entropy()));
  EXPECT_NO_OUTPUT(
      ISSUED, anonattest_daa_issue_for_request(out, s.issuer, request, s.file, NULL, entropy()));
  EXPECT_NO_OUTPUT(SCALAR, anonattest_daa_issue_key(out, other, s.issuer, entropy()));
  EXPECT_NO_OUTPUT(ISSUED, anonattest_daa_issue_key(other, out, s.issuer, entropy()));
}

TEST(a_fault_while_joining) {
  const scene s = set_scene();
  const anonattest_bytes sent = challenge(&s, s.hello, entropy()).challenge;
  const uint8_t *any = s.issued.data;
  uint8_t *other = allocate(RESPONSE);
  EXPECT_NO_OUTPUT(HELLO, anonattest_daa_signer_hello(out, s.key, s.endorsement_key));
  EXPECT_NO_OUTPUT(REQUEST, anonattest_daa_signer_request(out, s.key, s.file, entropy()));
  EXPECT_NO_OUTPUT(RESPONSE, anonattest_daa_signer_respond(out, s.key, s.endorsement_key,
                                                           s.file.data, sent, entropy()));
  EXPECT_NO_OUTPUT(MEMBERSHIP, anonattest_daa_signer_accept(out, s.key, s.file.data, s.issued));
  EXPECT_FAULT(anonattest_daa_credential_check(s.group, s.issued, NULL, entropy()));
  EXPECT_FAULT(anonattest_daa_tpm_join_digest(other, s.group, s.hello, sent, any));
  EXPECT_FAULT(anonattest_daa_tpm_join_response(other, s.group, s.hello, sent, any, any));
}

TEST(a_fault_while_signing) {
  const scene s = set_scene();
  const anonattest_daa_message message = message_under("");
  const shares made = prove(&s, &message, entropy());
  const uint8_t *id = anonattest_daa_group_id(s.group);
  const uint8_t *credential = s.issued.data;
  uint8_t *other = allocate(CREDENTIAL);
  EXPECT_NO_OUTPUT(CREDENTIAL, anonattest_daa_randomize(out, other, credential, entropy()));
  EXPECT_NO_OUTPUT(SCALAR, anonattest_daa_randomize(other, out, credential, entropy()));
  EXPECT_NO_OUTPUT(
      PROOF, anonattest_daa_signer_prove(out, s.membership, made.blinding, &message, entropy()));
  EXPECT_NO_OUTPUT(SIGNATURE,
                   anonattest_daa_assemble(out, made.randomized, made.proof, id, &message));
  EXPECT_NO_OUTPUT(SIGNATURE,
                   anonattest_daa_sign(out, s.membership, credential, &message, entropy()));
  EXPECT_FAULT(anonattest_daa_tpm_sign_digest(other, made.randomized, BYTES(credential, POINT), id,
                                              &message));
}

TEST(a_fault_while_verifying) {
  const scene s = set_scene();
  const anonattest_daa_claim claim = sign(&s, "", entropy());
  const anonattest_daa_list *list = make_list(&s, ROGUES, 1, NULL);
  const uint8_t *base = base_of("shop");
  const size_t group_size = anonattest_daa_group_size();
  const size_t ample = 1024;
  anonattest_daa_report report;
  EXPECT_NO_OUTPUT(group_size, anonattest_daa_group_load(out, group_size, s.file, NULL));
  EXPECT_FAULT(anonattest_daa_hash_basename(allocate(POINT), NULL, s.file));
  EXPECT_FAULT(anonattest_daa_list_open(&(anonattest_daa_list){0}, PSEUDONYMS, BYTES(base, POINT),
                                        NULL, NULL));
  EXPECT_FAULT(anonattest_daa_list_sign(allocate(ample), ample, list, entropy(), entropy()));
  EXPECT_FAULT(anonattest_daa_index_build(allocate(ample), ample, list, NULL, base, NULL, 0));
  EXPECT_FAULT(verify(&s.verifier, claim));
  EXPECT_FAULT(anonattest_daa_verify_batch(&report, allocate(ample), ample, &s.verifier, &claim, 1,
                                           entropy()));
  EXPECT_RESULT(ANONATTEST_ACCELERATOR_FAULT, report.result);
}
