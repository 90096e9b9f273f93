/* An ECC-DAA group, which every role but the secure signer starts from. */
#ifndef ANONATTEST_DAA_GROUP_H
#define ANONATTEST_DAA_GROUP_H

#include "anonattest/ca.h"
#include "anonattest/daa/formats.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What our container adds to a group: a header, and the CA's signature. */
#define ANONATTEST_DAA_CONTAINER_OVERHEAD 76

typedef struct anonattest_daa_group anonattest_daa_group;
size_t anonattest_daa_group_size(void);

/* Validates a group key, an issuer's public key with its proof, or either in a container. With a
 * certificate in `ca` (optional), it must be a container that this CA has signed. */
anonattest_result anonattest_daa_group_load(anonattest_daa_group *group, size_t size,
                                            anonattest_bytes file, const anonattest_bytes *ca);

/* These point into `group`: at ANONATTEST_DAA_GROUP_ID_BYTES, and at GROUP_KEY_BYTES. */
const uint8_t *anonattest_daa_group_id(const anonattest_daa_group *group);
const uint8_t *anonattest_daa_group_key(const anonattest_daa_group *group);

/* Whether the issuer proved that it knows its key. Anonymity rests on that: join no other group. */
bool anonattest_daa_group_is_proven(const anonattest_daa_group *group);

/* Puts the group, with its proof if it has one, in a signed container. `file` receives
 * ANONATTEST_DAA_CONTAINER_OVERHEAD bytes more than that. */
anonattest_result anonattest_daa_group_sign(uint8_t *file, const anonattest_daa_group *group,
                                            const uint8_t ca_secret[ANONATTEST_CA_SECRET_BYTES],
                                            const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]);

#ifdef __cplusplus
}
#endif

#endif
