/* The device's randomness: a secret seed, a counter that never repeats, and the board's noise. */
#ifndef FIRMWARE_GENERATOR_H
#define FIRMWARE_GENERATOR_H

#include "common.h"

/* Needs a record, which it may move: call store_record() again afterwards. */
device_result generator_draw(uint8_t entropy[ANONATTEST_ENTROPY_BYTES]);

/* Whether the noise would pass now. */
device_result generator_check(void);

/* Mixes `given` into a seed. To know the new seed one must know the old, so a host that provisions
 * a device again can neither choose its seed nor bring back an earlier one. */
void generator_reseed(uint8_t seed[SHA256_BYTES], anonattest_bytes given);

#endif
