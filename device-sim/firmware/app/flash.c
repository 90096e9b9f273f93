#include "flash.h"

#define BLANK_BYTE 0xFF
#define WORDS_AT_ONCE 64

static const flash_region *region(void) {
  return &board_describe()->flash;
}

uint32_t flash_round_up(uint32_t offset) {
  const uint32_t within_sector = region()->sector_size - 1;
  return (offset + within_sector) & ~within_sector;
}

bool flash_is_usable(void) {
  return region()->size > 0 &&
         region()->size >= 2 * (flash_round_up(MIN_BANK_BYTES) + flash_round_up(MIN_SLOT_BYTES));
}

extent flash_bank(unsigned index) {
  const uint32_t size = flash_round_up(MIN_BANK_BYTES);
  return (extent){index * size, (index + 1) * size};
}

extent flash_slot(unsigned index) {
  const uint32_t size = flash_round_up(MIN_SLOT_BYTES);
  const uint32_t start = index == 0 ? flash_bank(1).end : region()->size - size;
  return (extent){start, start + size};
}

const uint8_t *flash_at(uint32_t offset) {
  return region()->start + offset;
}

bool flash_is_blank(uint32_t offset, uint32_t size) {
  const uint8_t *bytes = flash_at(offset);
  uint8_t common_bits = BLANK_BYTE;
  for (uint32_t i = 0; i < size; i++) {
    common_bits &= bytes[i];
  }
  return common_bits == BLANK_BYTE;
}

device_result flash_erase(extent sectors) {
  const uint32_t sector_size = region()->sector_size;
  for (uint32_t offset = sectors.start; offset < sectors.end; offset += sector_size) {
    if (!board_flash_erase(offset) || !flash_is_blank(offset, sector_size)) {
      return DEVICE_STORAGE_FAILED;
    }
  }
  return ANONATTEST_OK;
}

device_result flash_write(uint32_t word_offset, anonattest_bytes bytes) {
  uint32_t words[WORDS_AT_ONCE];
  bool written = true;
  for (uint32_t done = 0; written && done < bytes.size; done += sizeof words) {
    const size_t size = smaller(bytes.size - done, sizeof words);
    const size_t count = (size + FLASH_WORD_BYTES - 1) / FLASH_WORD_BYTES;
    words[count - 1] = UINT32_MAX;
    memcpy(words, bytes.data + done, size);
    written = board_flash_program(word_offset + done, words, count) &&
              declassify(bytes_equal(flash_at(word_offset + done), bytes.data + done, size));
  }
  WIPE(words);
  return written ? ANONATTEST_OK : DEVICE_STORAGE_FAILED;
}
