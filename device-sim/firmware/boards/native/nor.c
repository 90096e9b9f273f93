/* Strict NOR flash: whatever board.h forbids aborts the program.
 *
 * Its file holds the flash, then for each word a byte that counts its programs since the last whole
 * erase, then for each sector a word that counts its erases. A torn erase leaves a sector that may
 * not be programmed at all, however blank it looks. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "native.h"
#include "settings.h"

#define WORD_BYTES 4
#define MIN_SECTOR_BYTES 1024
#define MAX_PROGRAMS 2

static uint32_t size, sector_size;
static uint32_t *cells;
static uint8_t *programs;
static uint32_t *erases;

static uint32_t operations, faulty_operation;
static enum { POWER_CUT, REPORTED, UNREPORTED } fault;
static enum { TEAR_SOME, TEAR_NONE, TEAR_ALL, TEAR_PREFIX, TEAR_ANY } tear;
static uint64_t random_state;

static void *map(int file, size_t bytes, int protection) {
  void *memory = mmap(NULL, bytes, protection, MAP_SHARED, file, 0);
  if (memory == MAP_FAILED) {
    refuse_setting("BOARD_FLASH", "the file cannot be mapped into memory");
  }
  return memory;
}

static int open_file(void) {
  const char *path = getenv("BOARD_FLASH");
  if (path != NULL) {
    return open(path, O_RDWR | O_CREAT, 0600);
  }
  FILE *nameless = tmpfile();
  if (nameless == NULL) {
    return -1;
  }
  const int file = dup(fileno(nameless));
  (void)fclose(nameless);
  return file;
}

/* Returns a view through which the application cannot write. */
static const uint8_t *attach_file(void) {
  const size_t total = size + size / WORD_BYTES + size / sector_size * sizeof *erases;
  const int file = open_file();
  const off_t found = file >= 0 ? lseek(file, 0, SEEK_END) : -1;
  if ((found != 0 && found != (off_t)total) || ftruncate(file, (off_t)total) != 0) {
    refuse_setting("BOARD_FLASH", "give a writable file that is new, or has this geometry");
  }
  cells = map(file, total, PROT_READ | PROT_WRITE);
  programs = (uint8_t *)cells + size;
  erases = cells + (size + size / WORD_BYTES) / WORD_BYTES;
  if (found == 0) {
    memset(cells, 0xFF, size);
  }
  return map(file, size, PROT_READ);
}

flash_region nor_start(void) {
  size = setting_number("BOARD_FLASH_BYTES", 256 * 1024);
  sector_size = setting_number("BOARD_SECTOR_BYTES", 4096);
  if (sector_size < MIN_SECTOR_BYTES || (sector_size & (sector_size - 1)) != 0 ||
      size % sector_size != 0) {
    refuse_setting("BOARD_SECTOR_BYTES", "give a power of two from 1024 that divides the flash");
  }
  faulty_operation = setting_number("BOARD_FAULT_AT", 0);
  fault = setting_choice("BOARD_FAULT", (const char *[]){"cut", "error", "silent", NULL});
  tear =
      setting_choice("BOARD_TEAR", (const char *[]){"some", "none", "all", "prefix", "any", NULL});
  random_state = (uint64_t)setting_number("BOARD_SEED", 0) << 32 | faulty_operation;
  return (flash_region){size > 0 ? attach_file() : NULL, size, sector_size};
}

static void require(bool holds, const char *rule, size_t offset) {
  if (!holds) {
    (void)fprintf(stderr, "flash at offset %zu: %s\n", offset, rule);
    abort();
  }
}

/* The bits of an operation's word that take their new value before it is torn. */
static uint32_t bits_reached(size_t word, size_t prefix) {
  if (tear == TEAR_ALL || (tear == TEAR_PREFIX && word < prefix)) {
    return UINT32_MAX;
  }
  if (tear == TEAR_NONE || (tear == TEAR_PREFIX && word > prefix)) {
    return 0;
  }
  return (uint32_t)seeded_random(&random_state);
}

static bool conclude(bool torn) {
  if (torn && fault == POWER_CUT) {
    exit(EXIT_POWER_CUT);
  }
  return !torn || fault == UNREPORTED;
}

bool board_flash_erase(uint32_t offset) {
  require(offset < size && offset % sector_size == 0, "no sector begins here", offset);
  const bool torn = ++operations == faulty_operation;
  const size_t count = sector_size / WORD_BYTES;
  const size_t prefix = seeded_random(&random_state) % count;
  uint32_t *sector = cells + offset / WORD_BYTES;
  for (size_t i = 0; i < count; i++) {
    const uint32_t kept = torn && tear == TEAR_ANY ? 0 : sector[i];
    sector[i] = kept | (torn ? bits_reached(i, prefix) : UINT32_MAX);
  }
  memset(programs + offset / WORD_BYTES, torn ? MAX_PROGRAMS : 0, count);
  erases[offset / sector_size]++;
  return conclude(torn);
}

bool board_flash_program(uint32_t offset, const uint32_t *words, size_t count) {
  require(offset < size && offset % WORD_BYTES == 0 && count > 0 &&
              count <= (size - offset) / WORD_BYTES,
          "these are not words of the region", offset);
  const bool torn = ++operations == faulty_operation;
  const size_t prefix = seeded_random(&random_state) % count;
  for (size_t i = 0; i < count; i++) {
    const size_t at = offset / WORD_BYTES + i;
    const uint32_t before = cells[at];
    require(programs[at] < MAX_PROGRAMS, "the word must be erased first", at * WORD_BYTES);
    require((words[i] & ~before) == 0, "programming cannot set a bit", at * WORD_BYTES);
    cells[at] &= words[i] | (torn ? ~bits_reached(i, prefix) : 0);
    programs[at] += !torn || cells[at] != before;
  }
  return conclude(torn);
}
