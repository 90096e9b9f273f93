/* Which basenames the device signs under. Whoever may choose one can link its signatures. */
#ifndef FIRMWARE_POLICY_H
#define FIRMWARE_POLICY_H

#include "fields.h"
#include "record.h"

/* From the fields of a `provision` request. */
device_result policy_read(basename_policy *policy, const fields *given);
bool policies_agree(const basename_policy *a, const basename_policy *b);

/* `basename` is NULL for a random base. */
device_result policy_check(const basename_policy *policy, const anonattest_bytes *basename);

#endif
