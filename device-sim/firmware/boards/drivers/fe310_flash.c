/* The serial flash chip behind QSPI0, in the commands that all such chips share. The program lies
 * in the same chip, which cannot be read while it takes commands: that part runs from RAM. */
#include "cpu.h"
#include "drivers/fe310.h"
#include "drivers/storage.h"

#define QSPI_CSMODE (QSPI0 + 0x18)
#define QSPI_FMT (QSPI0 + 0x40)
#define QSPI_TXDATA (QSPI0 + 0x48)
#define QSPI_RXDATA (QSPI0 + 0x4C)
#define QSPI_FCTRL (QSPI0 + 0x60)
#define RXDATA_EMPTY BIT(31)
#define MAPPED_FLASH 0x20000000U

enum { CSMODE_AUTO = 0, CSMODE_HOLD = 2, FMT_BYTES_BOTH_WAYS = 8 << 16, FCTRL_MAPPED = BIT(0) };
enum { PAGE_PROGRAM = 0x02, READ_STATUS = 0x05, WRITE_ENABLE = 0x06, SECTOR_ERASE = 0x20 };
enum { STATUS_BUSY = BIT(0), STATUS_WRITABLE = BIT(1), PAGE_SIZE = 256, FIFO_DEPTH = 8 };

/* A byte takes 64 cycles. Erasing takes up to 0.3 s, and these polls take over 1 s at 256 MHz. */
enum { READS_PER_BYTE = 10000, POLLS_UNTIL_IDLE = 2000000 };

/* One selection of the chip: the top `header_size` bytes of `header`, then the data. Returns the
 * last byte that came back, with RXDATA_EMPTY if the controller fell silent. */
IN_RAM static uint32_t transfer(uint32_t header, size_t header_size, const uint8_t *data,
                                size_t data_size) {
  uint32_t reply = 0;
  register_write(QSPI_CSMODE, CSMODE_HOLD);
  for (size_t i = 0; i < header_size + data_size && !(reply & RXDATA_EMPTY); i++, header <<= 8) {
    register_write(QSPI_TXDATA, i < header_size ? header >> 24 : data[i - header_size]);
    reply = RXDATA_EMPTY;
    for (uint32_t reads = 0; reads < READS_PER_BYTE && (reply & RXDATA_EMPTY); reads++) {
      reply = register_read(QSPI_RXDATA);
    }
  }
  register_write(QSPI_CSMODE, CSMODE_AUTO);
  return reply;
}

/* The status once the chip is idle. It keeps STATUS_BUSY or has RXDATA_EMPTY if it never is. */
IN_RAM static uint32_t idle_status(void) {
  uint32_t status = STATUS_BUSY;
  for (uint32_t polls = 0;
       polls < POLLS_UNTIL_IDLE && (status & (STATUS_BUSY | RXDATA_EMPTY)) == STATUS_BUSY;
       polls++) {
    status = transfer((uint32_t)READ_STATUS << 24, 2, NULL, 0);
  }
  return status & (STATUS_BUSY | STATUS_WRITABLE | RXDATA_EMPTY);
}

/* A chip that has carried out a command is no longer writable. */
IN_RAM static bool modify(uint32_t command_and_address, const uint8_t *data, size_t size) {
  register_barrier();
  register_write(QSPI_FCTRL, 0);
  register_write(QSPI_FMT, FMT_BYTES_BOTH_WAYS);
  for (size_t stale = 0; stale < FIFO_DEPTH; stale++) {
    (void)register_read(QSPI_RXDATA);
  }
  (void)transfer((uint32_t)WRITE_ENABLE << 24, 1, NULL, 0);
  bool ok = idle_status() == STATUS_WRITABLE;
  if (ok) {
    const uint32_t reply = transfer(command_and_address, 4, data, size);
    ok = idle_status() == 0 && !(reply & RXDATA_EMPTY);
  }
  register_write(QSPI_FCTRL, FCTRL_MAPPED);
  /* Whatever the processor fetched ahead from flash meanwhile is void. */
  synchronize_instructions();
  return ok;
}

static uint32_t addressed(uint32_t command, uint32_t offset) {
  return command << 24 | (uint32_t)(storage_address(offset) - MAPPED_FLASH);
}

bool board_flash_erase(uint32_t offset) {
  return storage_holds_sector(offset, FE310_SECTOR_SIZE) &&
         modify(addressed(SECTOR_ERASE, offset), NULL, 0);
}

/* One command cannot cross the end of a page. */
bool board_flash_program(uint32_t offset, const uint32_t *words, size_t count) {
  bool ok = storage_holds_words(offset, count);
  while (ok && count != 0) {
    const size_t room = (PAGE_SIZE - offset % PAGE_SIZE) / 4;
    const size_t part = count < room ? count : room;
    ok = modify(addressed(PAGE_PROGRAM, offset), (const uint8_t *)words, 4 * part);
    offset += 4 * part;
    words += part;
    count -= part;
  }
  return ok;
}
