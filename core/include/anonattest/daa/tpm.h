/* What a host computes around TPM2_Commit and TPM2_Sign, when its signer is a TPM 2.0.
 *
 *   join  Commit on the generator, join_digest, Sign, proof, join_response
 *   sign  anonattest_daa_randomize, Commit on S, sign_digest, Sign, proof, anonattest_daa_assemble
 *
 * FP256BN only, but for join_response: with that, the host of any signer can check a response. */
#ifndef ANONATTEST_DAA_TPM_H
#define ANONATTEST_DAA_TPM_H

#include "anonattest/daa/host.h"

#ifdef __cplusplus
extern "C" {
#endif

#define ANONATTEST_DAA_MAC_KEY_BYTES 32

/* `commitment` is E. The group must be proven. */
anonattest_result
anonattest_daa_tpm_join_digest(uint8_t digest[ANONATTEST_DAA_SCALAR_BYTES],
                               const anonattest_daa_group *group, anonattest_bytes hello,
                               anonattest_bytes challenge,
                               const uint8_t commitment[ANONATTEST_DAA_POINT_BYTES]);

/* `commitment` is E, and with a basename then L and K. */
anonattest_result anonattest_daa_tpm_sign_digest(
    uint8_t digest[ANONATTEST_DAA_SCALAR_BYTES],
    const uint8_t randomized[ANONATTEST_DAA_CREDENTIAL_BYTES], anonattest_bytes commitment,
    const uint8_t group_id[ANONATTEST_DAA_GROUP_ID_BYTES], const anonattest_daa_message *message);

/* The proof, without K, from the two numbers of the TPM's signature. A TPM hashes its nonce without
 * leading zeros, so one that comes back short cannot be padded: commit again. */
void anonattest_daa_tpm_proof(uint8_t proof[ANONATTEST_DAA_PROOF_BYTES],
                              const uint8_t digest[ANONATTEST_DAA_SCALAR_BYTES],
                              const uint8_t nonce[ANONATTEST_DAA_SCALAR_BYTES],
                              const uint8_t s[ANONATTEST_DAA_SCALAR_BYTES]);

/* Answers the challenge, if the proof holds. TPM2_ActivateCredential gives `mac_key`. */
anonattest_result
anonattest_daa_tpm_join_response(uint8_t response[ANONATTEST_DAA_RESPONSE_BYTES],
                                 const anonattest_daa_group *group, anonattest_bytes hello,
                                 anonattest_bytes challenge,
                                 const uint8_t proof[ANONATTEST_DAA_PROOF_BYTES],
                                 const uint8_t mac_key[ANONATTEST_DAA_MAC_KEY_BYTES]);

#ifdef __cplusplus
}
#endif

#endif
