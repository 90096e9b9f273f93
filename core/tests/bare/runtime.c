/* What the core and the compiler take from a C library. */
#include <stddef.h>

/* NOLINTBEGIN(misc-use-internal-linkage) */
void *memcpy(void *restrict to, const void *restrict from, size_t size) {
  for (size_t i = 0; i < size; i++) {
    ((char *)to)[i] = ((const char *)from)[i];
  }
  return to;
}

void *memset(void *to, int byte, size_t size) {
  for (size_t i = 0; i < size; i++) {
    ((char *)to)[i] = (char)byte;
  }
  return to;
}
/* NOLINTEND(misc-use-internal-linkage) */
