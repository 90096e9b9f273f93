/* Serial NOR flash, through the SSI. It cannot be read between leave_xip() and enter_xip(). That
 * is safe because memory.ld puts all code and constants in RAM, and no interrupt is taken. */
#include "flash.h"

#include "drivers/storage.h"
#include "registers.h"
#include "ssi.h"

#define XIP_START 0x10000000U
#define XIP_FLUSH 0x14000004U

/* Left to itself, the SSI ends a command whenever its FIFO runs empty. */
#define CHIP_SELECT_CTRL 0x4001800CU
enum { SELECT_FROM_SSI = 0 << 8, SELECT_LOW = 2 << 8, SELECT_HIGH = 3 << 8, SELECT_MASK = 3 << 8 };

enum { PAGE_PROGRAM = 0x02, READ_STATUS = 0x05, WRITE_ENABLE = 0x06, SECTOR_ERASE = 0x20 };
enum { STATUS_BUSY = BIT(0), STATUS_WRITE_ENABLED = BIT(1) };

enum { MOST_READS = 10000, MOST_MICROSECONDS = 2000000 };

static void drive_chip_select(uint32_t level) {
  register_update(CHIP_SELECT_CTRL, SELECT_MASK, level);
}

static void configure_ssi(uint32_t ctrlr0) {
  register_barrier();
  register_write(SSI + SSI_SSIENR, 0);
  register_write(SSI + SSI_CTRLR0, ctrlr0);
  register_write(SSI + SSI_SER, 1);
  register_write(SSI + SSI_SSIENR, 1);
}

static void leave_xip(void) {
  configure_ssi(CTRLR0_FOR_COMMANDS);
}

static void enter_xip(void) {
  drive_chip_select(SELECT_FROM_SSI);
  configure_ssi(CTRLR0_FOR_XIP);
  register_write(XIP_FLUSH, 1);
  (void)register_read(XIP_FLUSH); /* stalls until the cache is empty */
  register_barrier();
}

/* Sends the bytes one at a time, so neither FIFO fills. `answer` gets the last one received. */
static bool exchange(const uint8_t *bytes, size_t size, uint8_t *answer) {
  for (size_t i = 0; i < size; i++) {
    register_write(SSI + SSI_DR0, bytes[i]);
    if (!register_await(SSI + SSI_SR, SSI_SR_HAS_RECEIVED | SSI_SR_BUSY, SSI_SR_HAS_RECEIVED,
                        MOST_READS)) {
      return false;
    }
    *answer = (uint8_t)register_read(SSI + SSI_DR0);
  }
  return true;
}

static bool command(const uint8_t *header, size_t header_size, const uint8_t *data,
                    size_t data_size, uint8_t *answer) {
  drive_chip_select(SELECT_LOW);
  const bool is_sent = exchange(header, header_size, answer) && exchange(data, data_size, answer);
  drive_chip_select(SELECT_HIGH);
  return is_sent;
}

/* Whether the bits of `mask` in the chip's status came to equal `value` in time. */
static bool await_status(uint32_t mask, uint32_t value) {
  const uint8_t header[] = {READ_STATUS, 0};
  const uint64_t deadline = board_ticks() + MOST_MICROSECONDS;
  uint8_t status;
  while (command(header, sizeof header, NULL, 0, &status) && board_ticks() < deadline) {
    if ((status & mask) == value) {
      return true;
    }
  }
  return false;
}

/* One erase, or one program within a page. */
static bool change(uint8_t instruction, uint32_t offset, const uint8_t *data, size_t size) {
  const uint32_t address = (uint32_t)storage_address(offset) - XIP_START;
  const uint8_t enable[] = {WRITE_ENABLE};
  const uint8_t header[] = {instruction, (uint8_t)(address >> 16), (uint8_t)(address >> 8),
                            (uint8_t)address};
  uint8_t ignored;
  leave_xip();
  const bool is_done =
      await_status(STATUS_BUSY, 0) && command(enable, sizeof enable, NULL, 0, &ignored) &&
      await_status(STATUS_WRITE_ENABLED, STATUS_WRITE_ENABLED) &&
      command(header, sizeof header, data, size, &ignored) && await_status(STATUS_BUSY, 0);
  enter_xip();
  return is_done;
}

/* The chip reports no failures, so both functions read back what they wrote. */

bool board_flash_erase(uint32_t offset) {
  if (!storage_holds_sector(offset, FLASH_SECTOR_SIZE) || !change(SECTOR_ERASE, offset, NULL, 0)) {
    return false;
  }
  uint32_t still_clear = 0;
  for (uint32_t at = 0; at < FLASH_SECTOR_SIZE; at += 4) {
    still_clear |= ~register_read(storage_address(offset + at));
  }
  return still_clear == 0;
}

bool board_flash_program(uint32_t offset, const uint32_t *words, size_t count) {
  if (!storage_holds_words(offset, count)) {
    return false;
  }
  for (size_t done = 0; done < 4 * count;) {
    const size_t left_in_page = FLASH_PAGE_SIZE - (offset + done) % FLASH_PAGE_SIZE;
    const size_t size = 4 * count - done < left_in_page ? 4 * count - done : left_in_page;
    if (!change(PAGE_PROGRAM, offset + done, (const uint8_t *)words + done, size)) {
      return false;
    }
    done += size;
  }
  uint32_t still_set = 0;
  for (size_t i = 0; i < count; i++) {
    still_set |= register_read(storage_address(offset + 4 * i)) & ~words[i];
  }
  return still_set == 0;
}
