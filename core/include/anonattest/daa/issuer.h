/* The issuer: making a group, and admitting members. Time and memory addresses do not depend on
 * secrets. */
#ifndef ANONATTEST_DAA_ISSUER_H
#define ANONATTEST_DAA_ISSUER_H

#include "anonattest/daa/lists.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What the issuer keeps between a challenge and its response: 1, the nonce, the MAC key, and what
 * the request must be for. Secret, and fit to store. */
#define ANONATTEST_DAA_PENDING_BYTES ANONATTEST_PER_CURVE(194, 188)

anonattest_result anonattest_daa_group_create(uint8_t file[ANONATTEST_DAA_ISSUER_PUBLIC_BYTES],
                                              uint8_t issuer_key[ANONATTEST_DAA_ISSUER_KEY_BYTES],
                                              const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]);

/* Secret: wipe it after use. */
typedef struct anonattest_daa_issuer anonattest_daa_issuer;
size_t anonattest_daa_issuer_size(void);
anonattest_result anonattest_daa_issuer_load(anonattest_daa_issuer *issuer, size_t size,
                                             const anonattest_daa_group *group,
                                             anonattest_bytes issuer_key);

/* Validates a hello, and points at its endorsement key: in G1, or on FP256BN also NIST P-256 or
 * RSA-2048. Whether to trust that key is for the caller to decide, before it makes a challenge. */
anonattest_result anonattest_daa_hello_read(anonattest_bytes *endorsement_key,
                                            anonattest_bytes hello);

/* `challenge` receives the CHALLENGE_BYTES, or for an RSA hello the RSA_CHALLENGE_BYTES. */
anonattest_result anonattest_daa_issuer_challenge(uint8_t *challenge,
                                                  uint8_t pending[ANONATTEST_DAA_PENDING_BYTES],
                                                  const anonattest_daa_issuer *issuer,
                                                  anonattest_bytes hello,
                                                  const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]);

/* Checks the response, and that its key is not on the optional rogue list. A response that names
 * the nonce of `pending` spends and wipes it, whether or not it holds. To spare a scan,
 * give the list an index for the base P1, the generator of G1. */
anonattest_result anonattest_daa_issue_credential(uint8_t issued[ANONATTEST_DAA_ISSUED_BYTES],
                                                  uint8_t pending[ANONATTEST_DAA_PENDING_BYTES],
                                                  const anonattest_daa_issuer *issuer,
                                                  anonattest_bytes response,
                                                  const anonattest_daa_list *rogue_list,
                                                  const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]);

/* The same for a bare request on `text`. Nothing here tells who made it, or that it is fresh. */
anonattest_result anonattest_daa_issue_for_request(uint8_t issued[ANONATTEST_DAA_ISSUED_BYTES],
                                                   const anonattest_daa_issuer *issuer,
                                                   anonattest_bytes request, anonattest_bytes text,
                                                   const anonattest_daa_list *rogue_list,
                                                   const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]);

/* Makes a member's key without a join. The issuer has then seen it, and could recognise and forge
 * that member's signatures. */
anonattest_result anonattest_daa_issue_key(uint8_t key[ANONATTEST_DAA_SCALAR_BYTES],
                                           uint8_t issued[ANONATTEST_DAA_ISSUED_BYTES],
                                           const anonattest_daa_issuer *issuer,
                                           const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]);

#ifdef __cplusplus
}
#endif

#endif
