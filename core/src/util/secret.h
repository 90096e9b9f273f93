/* Computing on secrets.
 *
 * Unless its name ends in _vartime, or its contract calls an argument public, a function runs the
 * same instructions on the same addresses whatever the values. That assumes a multiplier whose
 * time is fixed. A condition on a secret is a `choice`, and it steers control flow only through
 * declassify(). A comment that begins "Public:" comes before each such call, and says why. */
#ifndef ANONATTEST_UTIL_SECRET_H
#define ANONATTEST_UTIL_SECRET_H

#include "anonattest/common.h"
#include "config.h"
#include "util/memory.h"

#ifdef ANONATTEST_VALGRIND
#include <valgrind/memcheck.h>
#endif

typedef uint32_t choice; /* 0 or 1 */

/* Hides from the compiler what it knows of a value. */
INLINED uint32_t opaque(uint32_t value) {
  __asm__("" : "+r"(value));
  return value;
}

/* All ones or all zeros. A compiler that sees the condition may make the mask with a select, and
 * later tools widen that into a branch. One that sees the mask may branch where it is used. */
INLINED uint32_t mask_of(choice condition) {
  return opaque(0U - opaque(condition));
}

INLINED choice word_is_zero(uint32_t word) {
  return opaque(~word & (word - 1U)) >> 31;
}

INTERNAL choice bytes_equal(const uint8_t *a, const uint8_t *b, size_t size) {
  uint32_t difference = 0;
  for (size_t i = 0; i < size; i++) {
    difference |= (uint32_t)(a[i] ^ b[i]);
  }
  return word_is_zero(difference);
}

/* States that memory derived from secrets is now public. */
INLINED void declassify_memory(const void *memory, size_t size) {
#ifdef ANONATTEST_VALGRIND
  (void)VALGRIND_MAKE_MEM_DEFINED(memory, size);
#else
  (void)memory;
  (void)size;
#endif
}

INLINED bool declassify(choice condition) {
  declassify_memory(&condition, sizeof condition);
  return condition != 0;
}

/* to = from, for structures that are apart. GCC unrolls an assignment of up to 64 bytes, in three
 * times the code of a call. */
#ifdef __OPTIMIZE_SIZE__
#define COPY(to, from) memcpy(&(to), &(from), opaque(sizeof((to) = (from))))
#else
#define COPY(to, from) ((to) = (from))
#endif

#define WIPE(object) anonattest_wipe(&(object), sizeof(object))

#endif
