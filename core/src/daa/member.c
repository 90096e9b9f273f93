/* A whole member: the host and the software signer as one. */
#include "daa/wire.h"

/* What a whole member holds while it signs. */
typedef struct {
  random_stream stream;
  fp l;
  uint8_t blinding[FP_BYTES];
  credential_points given;
} signing;

/* The signer's statement has S and W, so the host adds only R and T. */
INTERNAL anonattest_result sign_whole(uint8_t *signature, signing *secret,
                                      const uint8_t *membership, const uint8_t *credential,
                                      const anonattest_daa_message *message,
                                      const uint8_t *entropy) {
  if (entropy == NULL) {
    return ANONATTEST_ENTROPY;
  }
  TRY(head_check(membership, DAA_FILE_MEMBERSHIP));
  TRY(credential_decode(&secret->given, credential));
  /* Public: whether the caller gave the credential that the signer accepted. */
  if (!declassify(bytes_equal(credential + CREDENTIAL_B, membership + MEMBERSHIP_B, POINT_BYTES))) {
    return ANONATTEST_KEY_INVALID;
  }
  signing_stream(&secret->stream, PURPOSE_DAA_BLINDING, membership,
                 (anonattest_bytes){credential, ANONATTEST_DAA_CREDENTIAL_BYTES}, message, entropy);
  fp_random(&secret->l, &secret->stream);
  fp_encode(secret->blinding, &secret->l);

  statement about;
  key_proof made;
  TRY(prove_membership(signature, &about, membership, secret->blinding, message, entropy));
  read_proof(&made, &(reader){signature, 1}); /* it lay there for the moment */
  g1 own[2];
  const g1 *part = secret->given.point;
  g1_terms(own, (const g1_term[]){{&part[PART_A], &secret->l}, {&part[PART_C], &secret->l}}, 2);
  const credential_points blinded = {{own[0], about.point[AT_G], own[1], about.point[AT_V]}};
  signature_encode(signature, &made, &blinded, pseudonym_in(&about));
  /* Public: the signature. */
  declassify_memory(signature, anonattest_daa_signature_size(message));
  return ANONATTEST_OK;
}

anonattest_result anonattest_daa_sign(uint8_t *signature,
                                      const uint8_t membership[ANONATTEST_DAA_MEMBERSHIP_BYTES],
                                      const uint8_t credential[ANONATTEST_DAA_CREDENTIAL_BYTES],
                                      const anonattest_daa_message *message,
                                      const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]) {
  signing secret;
  const anonattest_result result =
      sign_whole(signature, &secret, membership, credential, message, entropy);
  WIPE(secret);
  return conclude_output(signature, anonattest_daa_signature_size(message), result);
}
