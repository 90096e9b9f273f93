/* All that the core takes from a C library. A bare-metal compiler may have no <string.h>. */
#ifndef ANONATTEST_UTIL_MEMORY_H
#define ANONATTEST_UTIL_MEMORY_H

#if __has_include(<string.h>)
#include <string.h>
#else
#include <stddef.h>
void *memcpy(void *restrict to, const void *restrict from, size_t size);
void *memset(void *to, int byte, size_t size);
#endif

#endif
