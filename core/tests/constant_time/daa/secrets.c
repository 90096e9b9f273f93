/* The secret paths of ECC-DAA. */
#include "daa_fixtures.h"
#include "taint.h"

/* One test, because under valgrind a scene takes longer than most of the steps. */
TEST(issuing_joining_and_signing) {
  const scene s = set_scene(secret_entropy);
  EXPECT(is_secret(s.issuer_key.data + HEADER, ISSUER_KEY - HEADER));
  EXPECT(is_secret(s.membership + HEAD, SCALAR));
  EXPECT(is_secret(s.endorsement_key, SCALAR));
  EXPECT(is_public(s.file.data, GROUP) && is_public(s.hello.data, HELLO));

  const anonattest_bytes hellos[] = {
#ifndef ANONATTEST_BLS12_381
      p256_hello(&s), rsa_hello(&s),
#endif
      s.hello};
  open_join join;
  for (size_t kind = 0; kind < sizeof hellos / sizeof *hellos; kind++) {
    join = challenge(&s, hellos[kind], secret_entropy());
    EXPECT(is_public(join.challenge.data, join.challenge.size));
    EXPECT(is_secret(join.pending + AFTER_NONCE, ANONATTEST_DAA_MAC_KEY_BYTES));
  }
  const anonattest_bytes response = respond(&s, &join, secret_entropy());
  uint8_t issued[ISSUED];
  EXPECT_RESULT(ANONATTEST_JOIN_TAG,
                anonattest_daa_issue_credential(issued, copy_of(join.pending, PENDING), s.issuer,
                                                flipped(response, RESPONSE - 1), NULL, entropy()));
  EXPECT_OK(anonattest_daa_issue_credential(issued, join.pending, s.issuer, response, NULL,
                                            secret_entropy()));
  EXPECT(is_public(response.data, RESPONSE) && is_public(issued, ISSUED));
  EXPECT(is_public(request_on(&s, s.file).data, REQUEST));

  /* From here on the credential is secret too: it would tell the issuer who is signing. */
  EXPECT_OK(anonattest_daa_credential_check(s.group, secret(s.issued), &s.hello, secret_entropy()));
  EXPECT_OK(anonattest_daa_signer_accept(s.membership, s.key, s.file.data, s.issued));
  EXPECT_OK(anonattest_daa_signer_accept(s.membership, s.key, s.file.data,
                                         BYTES(s.issued.data, CREDENTIAL)));
  for (int named = 0; named < 2; named++) {
    const anonattest_daa_claim claim = sign(&s, named ? "shop" : "", secret_entropy());
    const shares made = prove(&s, &claim.message, secret_entropy());
    EXPECT(is_public(claim.signature.data, claim.signature.size));
    EXPECT(is_public(made.randomized, CREDENTIAL) && is_public(made.proof.data, made.proof.size));
    EXPECT(is_secret(made.blinding, SCALAR));
  }
}

static const uint8_t *derived_key(void) {
  uint8_t *key = allocate(SCALAR);
  EXPECT_OK(anonattest_daa_derive_key(key, secret_entropy(), text("issuer"), 0));
  return key;
}

TEST(deriving_a_key) {
  EXPECT(is_secret(derived_key(), SCALAR));
}

/* These two must be reported. */

/* The keys on a list are public, and validating one branches. */
TEST(planted_branch) {
  EXPECT_OK(try_list(
      ROGUES, bare_list(&(anonattest_daa_list){ROGUES, .count = 1, .entries = derived_key()}),
      NULL));
}

TEST(planted_lookup) {
  const volatile uint8_t *table = allocate(256);
  EXPECT(table[*derived_key()] != 0);
}
