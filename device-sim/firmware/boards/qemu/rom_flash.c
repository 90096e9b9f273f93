/* Stands in for the flash driver on machines whose flash QEMU models as ROM. */
#include "drivers/storage.h"
#include "qemu/flash_file.h"
#include "registers.h"

bool board_flash_erase(uint32_t offset) {
  const flash_region *flash = &board_describe()->flash;
  return storage_holds_sector(offset, flash->sector_size) &&
         flash_file_erase(offset, flash->sector_size);
}

bool board_flash_program(uint32_t offset, const uint32_t *words, size_t count) {
  enum { WORDS_PER_WRITE = 16 };
  bool ok = storage_holds_words(offset, count);
  while (ok && count != 0) {
    const size_t part = count < WORDS_PER_WRITE ? count : WORDS_PER_WRITE;
    uint32_t cells[WORDS_PER_WRITE];
    for (size_t i = 0; i < part; i++) {
      cells[i] = register_read(storage_address(offset) + 4 * i) & *words++;
    }
    ok = flash_file_write(offset, cells, 4 * part);
    offset += 4 * part;
    count -= part;
  }
  return ok;
}
