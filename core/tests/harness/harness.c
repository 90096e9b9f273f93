#include "harness.h"

#include <stdio.h>
#include <stdlib.h>

#define MAX_TESTS 256
#define MAX_BLOCKS 65536

static struct {
  const char *name;
  void (*run)(void);
} tests[MAX_TESTS];
static size_t test_count;

static void *blocks[MAX_BLOCKS];
static size_t block_count;
static uint64_t random_state = 1;

void add_test(const char *name, void (*run)(void)) {
  EXPECT(test_count < MAX_TESTS);
  tests[test_count].name = name;
  tests[test_count++].run = run;
}

void fail(const char *file, int line, const char *what) {
  (void)fprintf(stderr, "%s:%d: expected %s\n", file, line, what);
  exit(EXIT_FAILURE);
}

void expect_result(const char *file, int line, const char *name, anonattest_result expected,
                   anonattest_result actual) {
  if (actual != expected) {
    (void)fprintf(stderr, "the result is 0x%03X\n", (unsigned)actual);
    fail(file, line, name);
  }
}

void *allocate(size_t size) {
  void *block = NULL;
  EXPECT(block_count < MAX_BLOCKS && posix_memalign(&block, ANONATTEST_ALIGNMENT, size) == 0);
  blocks[block_count++] = block;
  return memset(block, 0xA5, size);
}

void *copy_of(const void *memory, size_t size) {
  return memcpy(allocate(size), memory, size);
}

const void *kept(const void *memory, size_t size) {
  const void *copy = copy_of(memory, size);
  block_count--;
  return copy;
}

uint8_t *random_bytes(size_t size) {
  uint8_t *bytes = allocate(size);
  for (size_t i = 0; i < size; i++) {
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    bytes[i] = (uint8_t)(random_state >> 56);
  }
  return bytes;
}

const uint8_t *entropy(void) {
  return random_bytes(ANONATTEST_ENTROPY_BYTES);
}

const uint8_t *random_scalar(void) {
  uint8_t *bytes = random_bytes(32);
  bytes[0] &= 0x3F;
  return bytes;
}

anonattest_bytes vector(const char *name) {
  char path[4096];
  static uint8_t contents[65536];
  (void)snprintf(path, sizeof path, "%s%s", VECTORS, name);
  FILE *file = fopen(path, "rb");
  EXPECT(file != NULL);
  const size_t size = fread(contents, 1, sizeof contents, file);
  EXPECT(fclose(file) == 0 && size < sizeof contents);
  return (anonattest_bytes){copy_of(contents, size), size};
}

/* What follows the first `format`, with `word` in it. */
static const char *after(const char *json, const char *format, const char *word) {
  char wanted[64];
  const int size = snprintf(wanted, sizeof wanted, format, word);
  const char *found = strstr(json, wanted);
  EXPECT(found != NULL);
  return found + size;
}

anonattest_bytes json_field(const char *file, const char *section, const char *name) {
  const char *json = (const char *)joined(vector(file), (anonattest_bytes){(uint8_t[]){0}, 1}).data;
  const char *digits = after(after(json, "\"%s\"", section), "\"%s\": \"", name);
  const size_t size = strcspn(digits, "\"") / 2;
  uint8_t *bytes = allocate(size);
  for (size_t i = 0; i < size; i++) {
    bytes[i] = (uint8_t)strtoul((const char[]){digits[2 * i], digits[2 * i + 1], 0}, NULL, 16);
  }
  return (anonattest_bytes){bytes, size};
}

anonattest_bytes text(const char *string) {
  return (anonattest_bytes){copy_of(string, strlen(string)), strlen(string)};
}

anonattest_bytes slice(anonattest_bytes bytes, size_t offset, size_t size) {
  EXPECT(offset + size <= bytes.size);
  return (anonattest_bytes){copy_of(bytes.data + offset, size), size};
}

anonattest_bytes filled(anonattest_bytes bytes, size_t offset, size_t size, uint8_t value) {
  EXPECT(offset + size <= bytes.size);
  uint8_t *copy = copy_of(bytes.data, bytes.size);
  memset(copy + offset, value, size);
  return (anonattest_bytes){copy, bytes.size};
}

anonattest_bytes flipped(anonattest_bytes bytes, size_t offset) {
  return filled(bytes, offset, 1, bytes.data[offset] ^ 1);
}

anonattest_bytes patched(anonattest_bytes bytes, size_t offset, anonattest_bytes piece) {
  EXPECT(offset + piece.size <= bytes.size);
  uint8_t *copy = copy_of(bytes.data, bytes.size);
  memcpy(copy + offset, piece.data, piece.size);
  return (anonattest_bytes){copy, bytes.size};
}

anonattest_bytes joined(anonattest_bytes first, anonattest_bytes second) {
  uint8_t *both = allocate(first.size + second.size);
  memcpy(both, first.data, first.size);
  memcpy(both + first.size, second.data, second.size);
  return (anonattest_bytes){both, first.size + second.size};
}

bool same(anonattest_bytes first, anonattest_bytes second) {
  return first.size == second.size && memcmp(first.data, second.data, first.size) == 0;
}

bool is_zero(const void *memory, size_t size) {
  const uint8_t *bytes = memory;
  return size > 0 && bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0;
}

void keep_everything(void) {
  block_count = 0;
}

void start_afresh(void) {
  random_state = 1;
  while (block_count > 0) {
    free(blocks[--block_count]);
  }
}

static void run_test(size_t index) {
  tests[index].run();
  start_afresh();
}

static size_t index_of(const char *name) {
  size_t index = 0;
  while (index < test_count && strcmp(name, tests[index].name) != 0) {
    index++;
  }
  EXPECT(index < test_count);
  return index;
}

/* Weak, because a fuzzer brings its own. */
__attribute__((weak)) int main(int argc, char **argv) {
  if (argc > 1 && strcmp(argv[1], "--list") == 0) {
    for (size_t i = 0; i < test_count; i++) {
      (void)puts(tests[i].name);
    }
    return EXIT_SUCCESS;
  }
  EXPECT(test_count > 0);
  for (size_t i = 0; argc == 1 && i < test_count; i++) {
    run_test(i);
  }
  for (int i = 1; i < argc; i++) {
    run_test(index_of(argv[i]));
  }
  return EXIT_SUCCESS;
}
