/* The host's script: a file of fields, each a size in one little-endian word and then its bytes,
 * padded to whole words. A size of all ones is a field that is absent. */
#ifndef MEASURE_SCRIPT_H
#define MEASURE_SCRIPT_H

#include "anonattest/common.h"

/* Maps the file "script" of QEMU's working folder into flash. */
void script_open(void);
bool script_has_ended(void);

anonattest_bytes take(void);
/* Returns `field`, or NULL for an absent one. */
const anonattest_bytes *take_optional(anonattest_bytes *field);

#endif
