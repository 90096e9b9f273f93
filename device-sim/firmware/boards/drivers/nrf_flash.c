/* The NVMC. It reports no errors, and stalls a processor that reads flash while it works. */
#include "drivers/nrf.h"
#include "drivers/storage.h"
#include "registers.h"

#define NVMC 0x4001E000U
#define NVMC_READY (NVMC + 0x400)
#define NVMC_CONFIG (NVMC + 0x504)
#define NVMC_ERASEPAGE (NVMC + 0x508)

enum { CONFIG_READ = 0, CONFIG_WRITE = 1, CONFIG_ERASE = 2 };

/* Erasing a page takes up to 85 ms. This is over 150 ms at 64 MHz. */
enum { READS_UNTIL_READY = 10000000 };

static bool await_ready(void) {
  return register_await(NVMC_READY, 1, 1, READS_UNTIL_READY);
}

static bool write_in_mode(uint32_t mode, uintptr_t address, uint32_t value) {
  if (!await_ready()) {
    return false;
  }
  register_write(NVMC_CONFIG, mode);
  register_barrier();
  register_write(address, value);
  register_barrier();
  const bool finished = await_ready();
  register_write(NVMC_CONFIG, CONFIG_READ);
  return finished;
}

bool nrf_flash_erase(uint32_t offset, uint32_t page_size) {
  return storage_holds_sector(offset, page_size) &&
         write_in_mode(CONFIG_ERASE, NVMC_ERASEPAGE, (uint32_t)storage_address(offset));
}

bool nrf_flash_program(uint32_t offset, const uint32_t *words, size_t count) {
  bool ok = storage_holds_words(offset, count);
  for (size_t i = 0; ok && i < count; i++) {
    ok = write_in_mode(CONFIG_WRITE, storage_address(offset) + 4 * i, words[i]);
  }
  return ok;
}
