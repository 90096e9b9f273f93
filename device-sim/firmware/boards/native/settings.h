/* The native board's settings, from the environment. It is for tests, and protects no secret.
 *
 * BOARD_FLASH         The file of its flash, created if need be. Default: flash that is not kept.
 * BOARD_FLASH_BYTES   0 for a board without flash. Default: 262144.
 * BOARD_SECTOR_BYTES  Default: 4096.
 * BOARD_FAULT_AT      Which erase or program goes wrong, counting from 1. Default: none.
 * BOARD_FAULT         cut (default): it is torn, and the program exits with EXIT_POWER_CUT;
 *                     error: it is torn, and reports failure; silent: it is torn, and reports none.
 * BOARD_TEAR          Which bits a torn operation changes: some (default), none, all, a prefix, or
 *                     any, with which an erase leaves every bit of the sector at random.
 * BOARD_NOISE         true (default), unrated or none.
 * BOARD_NOISE_FAULT   none (default), silent, stuck, biased, or cycle-32 or cycle-64: so many bytes
 *                     repeat.
 * BOARD_SEED          Makes torn bits and noise repeatable. Default: the system's noise. */
#ifndef NATIVE_SETTINGS_H
#define NATIVE_SETTINGS_H

#include <stdint.h>

enum { EXIT_BAD_SETTING = 64, EXIT_POWER_CUT = 75 };

/* Both exit on a value that they cannot read. */
uint32_t setting_number(const char *name, uint32_t fallback);
/* The value's index in `choices`, which end in NULL. The first is the default. */
unsigned setting_choice(const char *name, const char *const *choices);

_Noreturn void refuse_setting(const char *name, const char *reason);

/* The next of a sequence that `state` determines: SplitMix64. */
uint64_t seeded_random(uint64_t *state);

#endif
