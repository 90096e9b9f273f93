/* The multiples of one base by a list's keys, in the order of the list. */
#include "lists/list.h"

typedef struct {
  const list_view *keys;
  const g1 *base;
  bulk_space *scratch; /* NULL to go LANES keys at a time */
  uint32_t next;       /* the first entry that is not yet decoded */
  fp f[LANES];
  g1 multiples[LANES];
} key_scan;

/* Starts at entry `first`. `scratch` is optional. */
INTERNAL void key_scan_start(key_scan *scan, const list_view *keys, uint32_t first, const g1 *base,
                             bulk_space *scratch) {
  *scan = (key_scan){keys, base, repays_scratch(keys->count - first) ? scratch : NULL, first};
  if (scan->scratch != NULL) {
    g1_bulk_start(&scratch->bulk, base, keys->count - first);
  }
}

/* Points `multiples` at f B for the next entries, and returns how many they are. That is 0 at the
 * end of the list, and at an entry that does not decode. */
OUTLINED size_t key_scan_next(const g1 **multiples, key_scan *scan) {
  bulk_space *scratch = HAS_COMBS ? scan->scratch : NULL;
  fp *f = scan->f;
  g1 *results = scan->multiples;
  size_t room = LANES;
  if (scratch != NULL) {
    f = scratch->scalars;
    results = scratch->multiples;
    room = BULK_BATCH;
  }
  const size_t most = smaller(scan->keys->count - scan->next, room);
  size_t count = 0;
  while (count < most && fp_decode(&f[count], entry_at(scan->keys, scan->next))) {
    count++;
    scan->next++;
  }
  if (scratch != NULL && count > 0) {
    g1_bulk_multiples_vartime(results, &scratch->bulk, f, count);
  } else {
    g1_multiples_vartime(results, scan->base, f, count);
  }
  *multiples = results;
  return count;
}
