/* The host: the part of a member that holds the credential. It is trusted with the member's
 * privacy, but cannot sign without the signer. */
#ifndef ANONATTEST_DAA_HOST_H
#define ANONATTEST_DAA_HOST_H

#include "anonattest/daa/group.h"
#include "anonattest/daa/signer.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Checks that the group's issuer made a credential, with its proof or without. With the `hello`
 * (optional) of a signer that checks nothing itself, the proof must be there and be for that key.
 */
anonattest_result anonattest_daa_credential_check(const anonattest_daa_group *group,
                                                  anonattest_bytes credential,
                                                  const anonattest_bytes *hello,
                                                  const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]);

/* Begins a signature: (R, S, T, W) = blinding (A, B, C, D). Use each result once, and keep
 * `blinding` from all but the signer. */
anonattest_result
anonattest_daa_randomize(uint8_t randomized[ANONATTEST_DAA_CREDENTIAL_BYTES],
                         uint8_t blinding[ANONATTEST_DAA_SCALAR_BYTES],
                         const uint8_t credential[ANONATTEST_DAA_CREDENTIAL_BYTES],
                         const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]);

/* Ends it, if the signer's proof holds. `signature` receives anonattest_daa_signature_size bytes.
 */
anonattest_result anonattest_daa_assemble(uint8_t *signature,
                                          const uint8_t randomized[ANONATTEST_DAA_CREDENTIAL_BYTES],
                                          anonattest_bytes proof,
                                          const uint8_t group_id[ANONATTEST_DAA_GROUP_ID_BYTES],
                                          const anonattest_daa_message *message);

/* Host and signer in one: five multiplications in G1, and with a basename seven. `credential` is
 * the one that the signer accepted. */
anonattest_result anonattest_daa_sign(uint8_t *signature,
                                      const uint8_t membership[ANONATTEST_DAA_MEMBERSHIP_BYTES],
                                      const uint8_t credential[ANONATTEST_DAA_CREDENTIAL_BYTES],
                                      const anonattest_daa_message *message,
                                      const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]);

#ifdef __cplusplus
}
#endif

#endif
