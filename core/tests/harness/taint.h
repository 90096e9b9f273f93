/* For tests that run under valgrind's memcheck. It takes their secrets for undefined memory, and so
 * reports each branch and each address that depends on one. */
#ifndef TAINT_H
#define TAINT_H

#include <stdio.h>
#include <valgrind/memcheck.h>

#include "harness.h"

/* WATCHED(function)(arguments) marks a call whose secrets are undefined, and prints the function's
 * name. The suite holds those names against the public headers. */
#define WATCHED(function) ((void)puts(#function), function)

static inline anonattest_bytes secret(anonattest_bytes bytes) {
  EXPECT(RUNNING_ON_VALGRIND);
  (void)VALGRIND_MAKE_MEM_UNDEFINED(bytes.data, bytes.size);
  return bytes;
}

static inline const uint8_t *secret_entropy(void) {
  return secret((anonattest_bytes){entropy(), ANONATTEST_ENTROPY_BYTES}).data;
}

/* Whether every byte still depends on a secret: the library has not declassified too much. */
static inline bool is_secret(const uint8_t *bytes, size_t size) {
  uint8_t *undefined_bits = allocate(size);
  return VALGRIND_GET_VBITS(bytes, undefined_bits, size) == 1 && !memchr(undefined_bits, 0, size);
}

static inline bool is_public(const uint8_t *bytes, size_t size) {
  return VALGRIND_CHECK_MEM_IS_DEFINED(bytes, size) == 0;
}

#endif
