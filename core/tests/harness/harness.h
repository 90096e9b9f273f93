/* A small test runner. A program runs the tests that its arguments name, or else all of them.
 * With --list it prints their names. The first failure ends it. */
#ifndef HARNESS_H
#define HARNESS_H

#include <string.h>

#include "anonattest/common.h"

/* TEST(name) { ... } in any file of a suite's folder adds a test. */
#define TEST(name)                                                                                 \
  static void name(void);                                                                          \
  __attribute__((constructor)) static void add_##name(void) {                                      \
    add_test(#name, name);                                                                         \
  }                                                                                                \
  static void name(void)

#define EXPECT(condition) ((condition) ? (void)0 : fail(__FILE__, __LINE__, #condition))
#define EXPECT_RESULT(expected, call) expect_result(__FILE__, __LINE__, #expected, expected, call)
#define EXPECT_OK(call) EXPECT_RESULT(ANONATTEST_OK, call)

/* The same tests are compiled for each curve. */
#define ON_FP256BN ANONATTEST_PER_CURVE(true, false)
enum { HEADER = ANONATTEST_FILE_HEADER_BYTES };
/* What an empty file gives, where a reader without headers would give `result`. */
#define IF_EMPTY(result) ANONATTEST_PER_CURVE(result, ANONATTEST_FILE_SIZE)
/* Likewise for a file of another kind. */
#define IF_OTHER_KIND(result) ANONATTEST_PER_CURVE(result, ANONATTEST_FILE_HEADER)

void add_test(const char *name, void (*run)(void));
_Noreturn void fail(const char *file, int line, const char *what);
void expect_result(const char *file, int line, const char *name, anonattest_result expected,
                   anonattest_result actual);

/* Aligned memory that is not zero, and lasts until the test ends. It has exactly this size, so that
 * a sanitizer sees any access beyond it. */
void *allocate(size_t size);
void *copy_of(const void *memory, size_t size);
/* A copy that lasts as long as the process, for what is dear to make. Tests take copies of it. */
const void *kept(const void *memory, size_t size);
/* Makes all that has been allocated so far last as long. */
void keep_everything(void);
/* What happens between tests: their memory is freed, and the random sequence begins again. */
void start_afresh(void);

/* The same sequence in every run of a test. */
uint8_t *random_bytes(size_t size);
const uint8_t *entropy(void);
const uint8_t *random_scalar(void); /* below the order of either curve */

/* A file of the scheme's folder in tests/vectors. */
anonattest_bytes vector(const char *name);
/* From a JSON file there: the hex of the first field `name` that follows the string `section`. */
anonattest_bytes json_field(const char *file, const char *section, const char *name);
anonattest_bytes text(const char *string);
anonattest_bytes slice(anonattest_bytes bytes, size_t offset, size_t size);
/* Copies with a change: one bit of a byte inverted, a range set to one value, or to other bytes. */
anonattest_bytes flipped(anonattest_bytes bytes, size_t offset);
anonattest_bytes filled(anonattest_bytes bytes, size_t offset, size_t size, uint8_t value);
anonattest_bytes patched(anonattest_bytes bytes, size_t offset, anonattest_bytes piece);

anonattest_bytes joined(anonattest_bytes first, anonattest_bytes second);
bool same(anonattest_bytes first, anonattest_bytes second);
bool is_zero(const void *memory, size_t size);

#endif
