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
  bool ok = storage_holds_words(offset, count);
  for (size_t i = 0; ok && i < count; i++, offset += 4) {
    const uint32_t word = register_read(storage_address(offset)) & words[i];
    ok = flash_file_write(offset, &word, sizeof word);
  }
  return ok;
}
