/* The member's side of the join, in which the issuer certifies a secret f that it never sees. */
#ifndef ANONATTEST_EPID_JOIN_H
#define ANONATTEST_EPID_JOIN_H

#include "anonattest/epid/group.h"

#ifdef __cplusplus
extern "C" {
#endif

#define ANONATTEST_EPID_JOIN_SECRET_BYTES 32
#define ANONATTEST_EPID_JOIN_NONCE_BYTES 32
#define ANONATTEST_EPID_PLAIN_REQUEST_BYTES ANONATTEST_PER_CURVE(128, 124)
#define ANONATTEST_EPID_SPLIT_REQUEST_BYTES 196
#define ANONATTEST_EPID_CREDENTIAL_BYTES ANONATTEST_PER_CURVE(112, 108)
#define ANONATTEST_EPID_KEY_BYTES ANONATTEST_PER_CURVE(144, 140)
#define ANONATTEST_EPID_COMPRESSED_KEY_BYTES 80

/* Draws f. Use a new one for each group: pseudonyms depend on f and the basename alone. */
anonattest_result anonattest_epid_join_secret(uint8_t secret[ANONATTEST_EPID_JOIN_SECRET_BYTES],
                                              const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]);

/* Answers the issuer's nonce. `request` receives the PLAIN_ or SPLIT_REQUEST_BYTES. */
anonattest_result
anonattest_epid_join_request(uint8_t *request, const anonattest_epid_group *group, bool split,
                             const uint8_t secret[ANONATTEST_EPID_JOIN_SECRET_BYTES],
                             const uint8_t nonce[ANONATTEST_EPID_JOIN_NONCE_BYTES],
                             const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]);

/* Checks the issuer's credential, and forms the private key. */
anonattest_result anonattest_epid_join_finish(
    uint8_t key[ANONATTEST_EPID_KEY_BYTES], const anonattest_epid_group *group,
    const uint8_t secret[ANONATTEST_EPID_JOIN_SECRET_BYTES], anonattest_bytes credential);

#ifdef __cplusplus
}
#endif

#endif
