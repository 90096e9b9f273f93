#include "staging.h"

#include "flash.h"
#include "store.h"

/* Erased since the last reset, and not yet written. It ends at a boundary between sectors. */
static extent fresh;

static unsigned free_slot(void) {
  const record *stored = store_record();
  return stored != NULL && has_sig_rl(stored) &&
                 load_u32(stored->sig_rl.offset) >= flash_slot(1).start
             ? 0
             : 1;
}

static extent free_area(void) {
  return free_slot() == 0 ? (extent){flash_slot(0).start, flash_slot(1).start}
                          : (extent){flash_slot(0).end, flash_slot(1).end};
}

static uint32_t restart_at(uint32_t offset) {
  fresh = (extent){offset, offset};
  return offset;
}

uint32_t staging_capacity(void) {
  if (store_status() != ANONATTEST_OK) {
    return 0;
  }
  const extent area = free_area();
  return area.end - area.start;
}

uint32_t staging_begin(uint32_t size) {
  const extent area = free_area();
  const bool follows = fresh.start >= area.start && fresh.start <= area.end - size;
  return follows ? fresh.start : restart_at(area.start);
}

uint32_t staging_begin_in_slot(void) {
  return restart_at(flash_slot(free_slot()).start);
}

device_result staging_append(anonattest_bytes piece) {
  const extent before = fresh;
  const uint32_t words = ((uint32_t)piece.size + FLASH_WORD_BYTES - 1) / FLASH_WORD_BYTES;
  const uint32_t end = before.start + words * FLASH_WORD_BYTES;
  (void)restart_at(0); /* after a failure, nothing is known to be fresh */
  TRY(flash_erase((extent){before.end, flash_round_up(end)}));
  TRY(flash_write(before.start, piece));
  fresh = (extent){end, flash_round_up(end)};
  return ANONATTEST_OK;
}
