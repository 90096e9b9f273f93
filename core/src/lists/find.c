/* Whether a list revokes a signature. Each function returns the index of
 * the first entry that does, or the list's count. */
#include "lists/list.h"

INTERNAL uint32_t find_bytes(const list_view *list, const uint8_t *wanted) {
  const size_t size = list->entry_size;
  if (list->index != NULL) {
    return index_find(list->index, wanted, size);
  }
  uint32_t index = 0;
  while (index < list->count && !bytes_equal(entry_at(list, index), wanted, size)) {
    index++;
  }
  return index;
}

/* A key f matches if multiple = f base. One that does not decode matches all.
 * An index must be for this base. */
OUTLINED uint32_t find_key(const list_view *keys, const g1 *base, const g1 *multiple,
                           bulk_space *scratch) {
  if (keys->index != NULL) {
    uint8_t encoded[G1_BYTES];
    g1_encode(encoded, multiple);
    return index_find(keys->index, encoded, sizeof encoded);
  }
  key_scan scan;
  const g1 *multiples;
  uint32_t entry = 0;
  key_scan_start(&scan, keys, 0, base, scratch);
  for (size_t count; (count = key_scan_next(&multiples, &scan)) > 0;) {
    for (size_t i = 0; i < count; i++, entry++) {
      /* x alone turns nearly all away, at half the cost. */
      if (fq_equal(&multiples[i].x, &multiple->x) && g1_equal(&multiples[i], multiple)) {
        return entry;
      }
    }
  }
  return entry;
}
