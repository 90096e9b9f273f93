/* Flash for the bodies that do not fit in RAM. It never overlaps the SigRL in force, and what it
 * holds stays there until it is overwritten: nothing secret may be staged. */
#ifndef FIRMWARE_STAGING_H
#define FIRMWARE_STAGING_H

#include "common.h"

/* 0 if the store is not usable. */
uint32_t staging_capacity(void);

/* Each returns the offset at which the body will lie. A SigRL goes to the free slot, so that it is
 * authenticated where it stays. Anything else follows the last body if it can, to spread the wear.
 */
uint32_t staging_begin(uint32_t size);
uint32_t staging_begin_in_slot(void);

/* The size of a body's pieces is a multiple of FLASH_WORD_BYTES, except that of the last. */
device_result staging_append(anonattest_bytes piece);

#endif
