/* Files that this build did not make. Signer and verifier share their transcripts, so only such a
 * file shows that nothing is missing from one. */
#include "fixtures.h"

#define BLS(name) "../epid-bls12-381/" name ".bin"
#define VECTOR(fp256bn, bls12_381) vector(ANONATTEST_PER_CURVE(fp256bn, BLS(bls12_381)))

TEST(a_signature_of_the_vectors_verifies_with_its_proofs) {
  anonattest_epid_list sig_rl;
  const anonattest_epid_verifier verifier = {load_group(VECTOR("sha256/group.bin", "group")),
                                             .sig_rl = &sig_rl};
  const anonattest_bytes signatures[KEY_KINDS] = {
      VECTOR("sigs/sha256-plain-name-base-sigrl-5.bin", "sig-named"),
#ifndef ANONATTEST_BLS12_381
      vector("sigs/sha256-split-name-base-sigrl-5.bin"),
#endif
  };
  EXPECT_OK(anonattest_epid_list_open(&sig_rl, ANONATTEST_EPID_SIG_RL,
                                      VECTOR("sha256/sigrl-5.bin", "sigrl"), NULL, NULL));
  for (size_t kind = 0; kind < KEY_KINDS; kind++) {
    EXPECT_OK(anonattest_epid_verify(NULL, &verifier, signatures[kind],
                                     VECTOR("msg/text.bin", "message")));
  }
}

TEST(a_join_request_of_the_vectors_holds) {
  join j = {load_group(VECTOR("sha256/group.bin", "group"))};
  j.issuer = load_issuer(j.group, VECTOR("sha256/issuer-key.bin", "issuer-key"));
  j.nonce = ON_FP256BN ? json_field("join.json", "sha256-plain", "issuerNonce").data
                       : vector(BLS("join-nonce")).data;
  EXPECT_OK(issue(&j, ON_FP256BN ? json_field("join.json", "sha256-plain", "request")
                                 : vector(BLS("join-request"))));
}

TEST(a_ca_vouches_only_for_lists_that_it_signed) {
  const anonattest_bytes ca = VECTOR("ca.bin", "ca");
  const anonattest_bytes other_ca = VECTOR("other-ca.bin", "other-ca");
  const anonattest_bytes files[] = {VECTOR("sha256/privrl-3.bin", "privrl"),
                                    VECTOR("sha256/sigrl-1.bin", "sigrl-1"),
                                    VECTOR("grouprl-sha256.bin", "grouprl")};
  for (anonattest_epid_list_kind kind = 0; kind < ANONATTEST_EPID_VERIFIER_RL; kind++) {
    anonattest_epid_list list;
    EXPECT_OK(anonattest_epid_list_open(&list, kind, files[kind], &ca, NULL));
    const anonattest_bytes bare = write_list(&list);
    EXPECT_RESULT(ANONATTEST_FILE_UNSIGNED,
                  anonattest_epid_list_open(&list, kind, bare, &ca, NULL));
    EXPECT_RESULT(ANONATTEST_CA_SIGNATURE,
                  anonattest_epid_list_open(&list, kind, files[kind], &other_ca, NULL));
    EXPECT_RESULT(ANONATTEST_CA_SIGNATURE,
                  anonattest_epid_list_open_after(&list, kind, files[kind], &other_ca, NULL, NULL));
  }
}
