/* Finding the parts of DAA's files. Nothing here authenticates or validates them. */
#ifndef FIRMWARE_DAA_FILES_H
#define FIRMWARE_DAA_FILES_H

#include "fields.h"

/* Points at X and Y in a group file of any form. */
device_result daa_group_key_in(const uint8_t **group_key, anonattest_bytes file);

typedef struct {
  const uint8_t *key;
  anonattest_bytes credential;
} daa_factory_key;

/* From the field `key`: a member's key file, or a bare key with the field `credential`. */
device_result daa_factory_key_in(daa_factory_key *parts, const fields *given);

#endif
