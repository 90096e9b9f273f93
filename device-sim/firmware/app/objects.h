/* The core's objects in RAM. A group and a presignature share their memory: loading a group
 * discards the presignature, and the reverse. */
#ifndef FIRMWARE_OBJECTS_H
#define FIRMWARE_OBJECTS_H

#include "anonattest/daa/group.h"
#include "store.h"

/* `ca` is optional. */
device_result group_load(anonattest_bytes file, const anonattest_bytes *ca);
device_result group_load_stored(void);
const anonattest_epid_group *loaded_group(void);

/* The same for DAA, in the same memory. */
device_result daa_group_load(anonattest_bytes file, const anonattest_bytes *ca);
device_result daa_group_load_stored(void);
const anonattest_daa_group *loaded_daa_group(void);

/* The stored EPID key, which is loaded on first use. The state must be STATE_MEMBER. */
device_result member_get(anonattest_epid_member **member);
void member_forget(void);

/* Checks a key against the loaded group, and stores it in place of any key or pending join.
 * `precomputation` is optional, and so is `edit`, which changes the same record first. */
device_result member_install(anonattest_bytes key, const uint8_t *precomputation,
                             record_editor *edit, const void *context);
anonattest_bytes stored_key_file(void);

device_result presignature_make(const anonattest_epid_signer *signer, const uint8_t *entropy);
/* NULL if there is none. */
anonattest_epid_presignature *presignature_held(void);
void presignature_discard(void);

#endif
