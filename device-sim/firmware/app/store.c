/* A bank is:  record | seal | marks.
 *
 * A change writes the record to the other bank, then its seal, and then erases the first bank. So a
 * seal that has even begun proves that its record is wholly programmed, and until then the old one
 * is untouched. No older record stays behind for damage to fall back on.
 *
 * A mark reserves a block of counters, also if it is torn. A counter is the record's generation,
 * the mark's offset in its bank, and a position in the block. */
#include "store.h"

#include "flash.h"

#define BANKS 2U
#define NO_BANK BANKS
#define SEAL_OFFSET ((uint32_t)sizeof(record))
#define MARKS_OFFSET (SEAL_OFFSET + FLASH_WORD_BYTES)
#define COUNTERS_PER_MARK 256

_Static_assert(MARKS_OFFSET % FLASH_WORD_BYTES == 0 && MARKS_OFFSET < MIN_BANK_BYTES, "marks fit");

static const uint8_t MAGIC[4] = {'a', 'n', 'a', 't'};
static const uint8_t CLEARED_WORD[FLASH_WORD_BYTES] = {0};

static device_result status;
static unsigned bank_in_force;
static struct {
  uint32_t mark;
  uint32_t counters_left;
} block;

static const record *record_in(unsigned bank) {
  return (const record *)flash_at(flash_bank(bank).start);
}

static uint32_t generation_in(unsigned bank) {
  return load_u32(record_in(bank)->header.generation);
}

/* In any format. */
static bool holds_record(unsigned bank) {
  const extent whole = flash_bank(bank);
  const record_header *header = &record_in(bank)->header;
  const uint32_t size = load_u16(header->size);
  if (!same_bytes(BYTES_OF(header->magic), BYTES_OF(MAGIC)) ||
      size < sizeof *header + SHA256_BYTES || size > whole.end - whole.start) {
    return false;
  }
  const anonattest_bytes covered = {flash_at(whole.start), size - SHA256_BYTES};
  return has_digest(covered, covered.data + covered.size);
}

static bool has_known_format(unsigned bank) {
  const record *found = record_in(bank);
  return load_u16(found->header.format) == RECORD_FORMAT &&
         load_u16(found->header.size) == sizeof *found && SCHEME_IS(found->scheme, IMAGE_SCHEMES);
}

static bool is_sealed(unsigned bank) {
  return !flash_is_blank(flash_bank(bank).start + SEAL_OFFSET, FLASH_WORD_BYTES);
}

static device_result choose_bank(unsigned *chosen) {
  *chosen = NO_BANK;
  for (unsigned bank = 0; bank < BANKS; bank++) {
    if (!holds_record(bank)) {
      continue;
    }
    if (!has_known_format(bank)) {
      return DEVICE_STORAGE_FORMAT;
    }
    if (*chosen == NO_BANK) {
      *chosen = bank;
    } else {
      const unsigned newer = generation_in(1) > generation_in(0) ? 1 : 0;
      *chosen = is_sealed(newer) ? newer : newer ^ 1;
    }
  }
  return ANONATTEST_OK;
}

/* A finished record with no successor is spared even if it fails its check: the fault may be in
 * the reading. Provisioning erases it. */
static bool is_leftover(unsigned bank, unsigned chosen) {
  const uint32_t start = flash_bank(bank).start;
  const bool finished = bytes_equal(flash_at(start + SEAL_OFFSET), CLEARED_WORD, FLASH_WORD_BYTES);
  return bank != chosen && !(finished && chosen == NO_BANK) && !flash_is_blank(start, MARKS_OFFSET);
}

static device_result recover(void) {
  if (!flash_is_usable()) {
    return DEVICE_NO_STORAGE;
  }
  unsigned chosen = NO_BANK;
  TRY(choose_bank(&chosen));
  for (unsigned bank = 0; bank < BANKS; bank++) {
    if (is_leftover(bank, chosen)) {
      TRY(flash_erase(flash_bank(bank)));
    }
  }
  bank_in_force = chosen;
  return ANONATTEST_OK;
}

void store_open(void) {
  bank_in_force = NO_BANK;
  status = recover();
}

device_result store_status(void) {
  return status;
}

const record *store_record(void) {
  return bank_in_force != NO_BANK ? record_in(bank_in_force) : NULL;
}

device_state store_state(void) {
  return bank_in_force != NO_BANK ? (device_state)store_record()->state : STATE_BLANK;
}

static device_result write_record(unsigned bank, record *draft) {
  record_header *header = &draft->header;
  memcpy(header->magic, MAGIC, sizeof MAGIC);
  store_u16(header->format, RECORD_FORMAT);
  store_u16(header->size, sizeof *draft);
  store_u32(header->generation, load_u32(header->generation) + 1);
  digest_of(draft->digest, INPUTS({(const uint8_t *)draft, offsetof(record, digest)}));

  const extent target = flash_bank(bank);
  if (bank_in_force == NO_BANK) {
    TRY(flash_erase(flash_bank(bank ^ 1)));
  }
  TRY(flash_erase(target));
  TRY(flash_write(target.start, BYTES_OF(*draft)));
  return flash_write(target.start + SEAL_OFFSET, BYTES_OF(CLEARED_WORD));
}

/* Never inlined: the draft must not share the stack with the core's arithmetic. */
__attribute__((noinline)) device_result store_change(record_editor *edit, const void *context) {
  const unsigned target = bank_in_force == 0 ? 1 : 0;
  record draft = {0};
  if (bank_in_force != NO_BANK) {
    draft = *store_record();
  }
  device_result result = edit != NULL ? edit(&draft, context) : ANONATTEST_OK;
  if (result == ANONATTEST_OK) {
    result = write_record(target, &draft);
  }
  WIPE(draft);
  block.counters_left = 0;
  store_open();
  TRY(status);
  TRY(result);
  return bank_in_force == target ? ANONATTEST_OK : DEVICE_STORAGE_FAILED;
}

/* The offset in the region that follows the last mark. */
static uint32_t end_of_marks(extent bank) {
  uint32_t end = bank.end;
  while (end > bank.start + MARKS_OFFSET &&
         flash_is_blank(end - FLASH_WORD_BYTES, FLASH_WORD_BYTES)) {
    end -= FLASH_WORD_BYTES;
  }
  return end;
}

static device_result reserve_block(void) {
  extent bank = flash_bank(bank_in_force);
  uint32_t mark = end_of_marks(bank);
  if (mark == bank.end) {
    TRY(store_change(NULL, NULL));
    bank = flash_bank(bank_in_force);
    mark = bank.start + MARKS_OFFSET;
  }
  TRY(flash_write(mark, BYTES_OF(CLEARED_WORD)));
  block.mark = mark - bank.start;
  block.counters_left = COUNTERS_PER_MARK;
  return ANONATTEST_OK;
}

device_result store_next_counter(uint8_t counter[COUNTER_BYTES]) {
  if (block.counters_left == 0) {
    TRY(reserve_block());
  }
  store_u32(counter, generation_in(bank_in_force));
  store_u32(counter + 4, block.mark);
  store_u32(counter + 8, COUNTERS_PER_MARK - block.counters_left--);
  return ANONATTEST_OK;
}
