/* The flash interface, 32 bits at a time. It stalls a processor that reads flash while it works. */
#include "drivers/stm32.h"
#include "drivers/storage.h"

#define FLASH_KEYR (FLASH_INTERFACE + 0x04)
#define FLASH_SR (FLASH_INTERFACE + 0x0C)
#define FLASH_CR (FLASH_INTERFACE + 0x10)
#define FIRST_KEY 0x45670123U
#define SECOND_KEY 0xCDEF89ABU
#define CR_LOCK BIT(31)
#define SECTOR_5 0x08020000U

/* Operation, write protection, alignment, parallelism and sequence. Writing 1 clears each. */
enum { SR_ERRORS = BIT(1) | BIT(4) | BIT(5) | BIT(6) | BIT(7), SR_BSY = BIT(16) };
enum { CR_PG = BIT(0), CR_SER = BIT(1), CR_SNB_SHIFT = 3, CR_PSIZE_32 = 2 << 8, CR_STRT = BIT(16) };

/* Erasing a sector takes up to 2 s. A poll takes at least 4 cycles, so this is 4 s at 168 MHz. */
enum { READS_UNTIL_IDLE = 168000000 };

static bool await_idle(void) {
  return register_await(FLASH_SR, SR_BSY, 0, READS_UNTIL_IDLE);
}

static bool await_success(void) {
  register_barrier();
  return await_idle() && (register_read(FLASH_SR) & SR_ERRORS) == 0;
}

static bool begin(uint32_t operation) {
  if (!await_idle()) {
    return false;
  }
  /* Keys written to an unlocked interface would lock it until reset. */
  if (register_read(FLASH_CR) & CR_LOCK) {
    register_write(FLASH_KEYR, FIRST_KEY);
    register_write(FLASH_KEYR, SECOND_KEY);
  }
  if (register_read(FLASH_CR) & CR_LOCK) {
    return false;
  }
  register_write(FLASH_SR, SR_ERRORS);
  register_write(FLASH_CR, CR_PSIZE_32 | operation);
  register_barrier();
  return true;
}

/* The caches may hold what flash held before, and can be reset only while they are off. */
static void end(void) {
  /* Writing CR would stall the bus for as long as the interface is busy. */
  if (!(register_read(FLASH_SR) & SR_BSY)) {
    register_write(FLASH_CR, CR_LOCK);
  }
  const uint32_t access = register_read(FLASH_ACR);
  const uint32_t uncached = access & ~ACR_CACHES_ENABLE;
  register_write(FLASH_ACR, uncached);
  register_write(FLASH_ACR, uncached | ACR_CACHES_RESET);
  register_write(FLASH_ACR, uncached);
  register_write(FLASH_ACR, access);
}

bool board_flash_erase(uint32_t offset) {
  const uint32_t sector = 5 + (uint32_t)(storage_address(offset) - SECTOR_5) / STM32_SECTOR_SIZE;
  if (!storage_holds_sector(offset, STM32_SECTOR_SIZE) || !begin(CR_SER | sector << CR_SNB_SHIFT)) {
    return false;
  }
  register_set(FLASH_CR, CR_STRT);
  const bool ok = await_success();
  end();
  return ok;
}

bool board_flash_program(uint32_t offset, const uint32_t *words, size_t count) {
  if (!storage_holds_words(offset, count) || !begin(CR_PG)) {
    return false;
  }
  bool ok = true;
  for (size_t i = 0; ok && i < count; i++) {
    register_write(storage_address(offset) + 4 * i, words[i]);
    ok = await_success();
  }
  end();
  return ok;
}
