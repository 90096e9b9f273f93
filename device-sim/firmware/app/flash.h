/* The layout of the board's flash region, and checked writes to it:
 *
 *   bank 0 | bank 1 | slot 0 | the rest | slot 1
 *
 * Each is a whole number of sectors. One bank holds the record, and one slot the SigRL in force.
 * The other slot and the rest are for staging. */
#ifndef FIRMWARE_FLASH_H
#define FIRMWARE_FLASH_H

#include "anonattest/ca.h"
#include "anonattest/epid/group.h"
#include "common.h"

#define FLASH_WORD_BYTES 4
/* The same in every image, so that each finds the record of another, and leaves it alone. */
#define MIN_BANK_BYTES 4096

/* A signed SigRL: a group id, a version, a count, and two points for each entry. */
#define SIG_RL_FILE_BYTES(entries)                                                                 \
  (ANONATTEST_SIGNED_FILE_OVERHEAD + ANONATTEST_FILE_HEADER_BYTES + ANONATTEST_EPID_GID_BYTES +    \
   2 * sizeof(uint32_t) + (size_t)(entries) * 2 * ANONATTEST_EPID_POINT_BYTES)
/* A slot takes the whole body of the request that brings a list. DAA has no use for one. */
#define MIN_SLOT_BYTES                                                                             \
  (FIRMWARE_HAS_EPID ? FIELD_HEADER_BYTES + SIG_RL_FILE_BYTES(MAX_SIG_RL_ENTRIES) : 0)

typedef struct {
  uint32_t start, end; /* offsets in the region */
} extent;

/* Whether the layout fits. If not, nothing below may be called. */
bool flash_is_usable(void);
extent flash_bank(unsigned index);
extent flash_slot(unsigned index);

/* The first boundary between sectors that is not below `offset`. */
uint32_t flash_round_up(uint32_t offset);

const uint8_t *flash_at(uint32_t offset);
bool flash_is_blank(uint32_t offset, uint32_t size);

/* Both read back what they did. A sector that merely reads as blank may be half erased: write only
 * where flash_erase() has returned, and to each word once. */
device_result flash_erase(extent sectors);
device_result flash_write(uint32_t word_offset, anonattest_bytes bytes);

#endif
