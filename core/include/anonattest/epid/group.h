/* An EPID 2.0 group public key, which every role starts from. */
#ifndef ANONATTEST_EPID_GROUP_H
#define ANONATTEST_EPID_GROUP_H

#include "anonattest/common.h"

#ifdef __cplusplus
extern "C" {
#endif

#define ANONATTEST_EPID_GID_BYTES 16
#define ANONATTEST_EPID_POINT_BYTES ANONATTEST_PER_CURVE(64, 48)
#define ANONATTEST_EPID_GROUP_BYTES ANONATTEST_PER_CURVE(272, 220) /* bare */

typedef struct anonattest_epid_group anonattest_epid_group;
size_t anonattest_epid_group_size(void);

/* Validates a group file and prepares it for use. `ca` is optional: see anonattest_file_open. */
anonattest_result anonattest_epid_group_load(anonattest_epid_group *group, size_t size,
                                             anonattest_bytes file, const anonattest_bytes *ca);

/* The ANONATTEST_EPID_GID_BYTES of the group's id, inside `group`. */
const uint8_t *anonattest_epid_group_id(const anonattest_epid_group *group);

/* The point B that signatures under this basename carry. */
anonattest_result anonattest_epid_hash_basename(uint8_t base[ANONATTEST_EPID_POINT_BYTES],
                                                const anonattest_epid_group *group,
                                                anonattest_bytes basename);

#ifdef __cplusplus
}
#endif

#endif
