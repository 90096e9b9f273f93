/* The issuer: creating a group and admitting members. Time and memory addresses do not depend on
 * secrets. */
#ifndef ANONATTEST_EPID_ISSUER_H
#define ANONATTEST_EPID_ISSUER_H

#include "anonattest/epid/join.h"

#ifdef __cplusplus
extern "C" {
#endif

#define ANONATTEST_EPID_ISSUER_KEY_BYTES ANONATTEST_PER_CURVE(48, 60)

/* Makes a bare group file and its issuer key. `gid` names the hash. h1 and h2 are the hashes of
 * ANONATTEST_EPID_RESERVED_LABEL, "h1" or "h2", and `gid`, so nobody knows their logarithms. */
anonattest_result anonattest_epid_group_create(uint8_t file[ANONATTEST_EPID_GROUP_BYTES],
                                               uint8_t issuer_key[ANONATTEST_EPID_ISSUER_KEY_BYTES],
                                               const uint8_t gid[ANONATTEST_EPID_GID_BYTES],
                                               const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]);

/* An issuer key that is ready for use; the group is no longer needed. Secret: wipe it after use. */
typedef struct anonattest_epid_issuer anonattest_epid_issuer;
size_t anonattest_epid_issuer_size(void);

/* Checks that the key is the group's. */
anonattest_result anonattest_epid_issuer_load(anonattest_epid_issuer *issuer, size_t size,
                                              const anonattest_epid_group *group,
                                              anonattest_bytes issuer_key);

/* Checks a plain or split join request and certifies it. The caller draws `nonce` afresh for each
 * join, and accepts it once. */
anonattest_result
anonattest_epid_issue_credential(uint8_t credential[ANONATTEST_EPID_CREDENTIAL_BYTES],
                                 const anonattest_epid_issuer *issuer, anonattest_bytes request,
                                 const uint8_t nonce[ANONATTEST_EPID_JOIN_NONCE_BYTES],
                                 const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]);

/* Bulk keys need no join, but whoever keeps a copy can recognise each of their signatures. */
anonattest_result anonattest_epid_issue_key(uint8_t key[ANONATTEST_EPID_KEY_BYTES],
                                            const anonattest_epid_issuer *issuer, bool split,
                                            const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]);

/* A plain bulk key in its short form. FP256BN only, as are split keys. */
anonattest_result
anonattest_epid_issue_compressed_key(uint8_t key[ANONATTEST_EPID_COMPRESSED_KEY_BYTES],
                                     const anonattest_epid_issuer *issuer,
                                     const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]);

#ifdef __cplusplus
}
#endif

#endif
