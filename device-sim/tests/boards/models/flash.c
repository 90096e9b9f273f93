/* NOR cells, and the tests that every flash driver must pass. */
#include "chip.h"
#include "drivers/storage.h"

flash_condition flash_behaviour;
static uint8_t cells[1024 * 1024];

static uint8_t *cells_at(uintptr_t address, size_t size) {
  EXPECT(address >= storage_address(0) && address + size <= storage_address(storage_size()));
  return cells + (address - storage_address(0));
}

void cells_erase(uintptr_t address) {
  EXPECT(address % chip_sector_size == 0);
  memset(cells_at(address, chip_sector_size), 0xFF, chip_sector_size);
}

void cells_program(uintptr_t address, const void *bytes, size_t size) {
  for (size_t i = 0; i < size; i++) {
    *cells_at(address + i, 1) &= ((const uint8_t *)bytes)[i];
  }
}

static size_t erased_bytes(size_t from, size_t size) {
  size_t count = 0;
  for (size_t i = from; i < from + size; i++) {
    count += cells[i] == 0xFF;
  }
  return count;
}

TEST(erases_each_sector_and_no_other) {
  for (uint32_t offset = 0; offset < storage_size(); offset += chip_sector_size) {
    EXPECT(erased_bytes(offset, chip_sector_size) == 0);
    EXPECT(board_flash_erase(offset) && chip_is_at_rest());
    EXPECT(erased_bytes(offset, chip_sector_size) == chip_sector_size);
  }
}

TEST(programs_words_across_pages_and_sectors) {
  enum { WORDS = 200, SIZE = 4 * WORDS };
  const uint32_t *words = (const uint32_t *)random_bytes(SIZE);
  const uint32_t offset = chip_sector_size - 260;
  EXPECT(board_flash_erase(0) && board_flash_erase(chip_sector_size));
  EXPECT(board_flash_program(offset, words, WORDS) && chip_is_at_rest());
  EXPECT(memcmp(cells + offset, words, SIZE) == 0);
  EXPECT(erased_bytes(0, offset) == offset && erased_bytes(offset + SIZE, 256) == 256);
}

TEST(programs_the_last_word_twice) {
  const uint32_t words[] = {0xFF00FF0F, 0x0F0FFFFF, 0x0F00FF0F};
  const uint32_t last = storage_size() - 4;
  EXPECT(board_flash_erase(storage_size() - chip_sector_size));
  EXPECT(board_flash_program(last, &words[0], 1) && board_flash_program(last, &words[1], 1));
  EXPECT(memcmp(cells + last, &words[2], 4) == 0);
}

TEST(refuses_what_lies_outside_the_storage) {
  const uint32_t words[2] = {0};
  EXPECT(!board_flash_erase(storage_size()) && !board_flash_erase(-chip_sector_size));
  EXPECT(!board_flash_erase(4));
  EXPECT(!board_flash_program(storage_size() - 4, words, 2) && !board_flash_program(-4U, words, 2));
  EXPECT(!board_flash_program(2, words, 1));
  EXPECT(chip_is_at_rest());
}

TEST(gives_up_on_flash_that_stays_busy) {
  const uint32_t word = 0;
  flash_behaviour = FLASH_HANGS;
  EXPECT(!board_flash_erase(0) && !board_flash_program(0, &word, 1));
}

void expect_refusal_and_recovery(void) {
  const uint32_t word = 0;
  flash_behaviour = FLASH_REFUSES;
  EXPECT(!board_flash_erase(0) && chip_is_at_rest());
  EXPECT(!board_flash_program(0, &word, 1) && chip_is_at_rest());
  flash_behaviour = FLASH_WORKS;
  EXPECT(board_flash_erase(0) && board_flash_program(0, &word, 1));
}
