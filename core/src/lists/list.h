/* A revocation list as both schemes search it. */
#ifndef ANONATTEST_LISTS_LIST_H
#define ANONATTEST_LISTS_LIST_H

#include "protocol/common.h"

#define LIST_OF_KEYS 0 /* the kind whose entries are scalars. All others match as bytes */
#define INDEX_OWNER_BYTES 16

typedef struct list_index list_index;

typedef struct {
  uint32_t kind, version, count;
  const uint8_t *owner; /* optional: the group's id, of INDEX_OWNER_BYTES at least */
  const uint8_t *entries;
  size_t entry_size;
  const list_index *index; /* optional */
} list_view;

INTERNAL const uint8_t *entry_at(const list_view *list, size_t index) {
  return list->entries + index * list->entry_size;
}

/* How many of the first entries of `list` are in `earlier`, in that order. After any removals and
 * additions, those are all but the added ones. */
INTERNAL uint32_t count_kept(const list_view *list, const list_view *earlier) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < earlier->count && kept < list->count; i++) {
    kept += bytes_equal(entry_at(list, kept), entry_at(earlier, i), list->entry_size);
  }
  return kept;
}

/* Fewer multiples of one point do not repay a table. */
#define MIN_BULK_USES 12

/* Scratch memory for one point's multiples, a batch at a time. */
typedef struct {
  g1_bulk bulk;
  fp scalars[BULK_BATCH];
  g1 multiples[BULK_BATCH];
} bulk_space;

/* Whether scratch memory is worth using on so many entries. Without tables it never is. */
INLINED bool repays_scratch(uint32_t entries) {
  return HAS_COMBS && entries >= MIN_BULK_USES;
}

INTERNAL anonattest_result scratch_check(const void *scratch, size_t size, size_t needed) {
  return scratch == NULL || memory_fits(scratch, size, needed) ? ANONATTEST_OK : ANONATTEST_MEMORY;
}

#endif
