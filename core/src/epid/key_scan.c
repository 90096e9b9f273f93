/* The pseudonyms that a PrivRL's keys have under one base, in the order of the list. */
#include "epid/wire.h"

typedef struct {
  const anonattest_epid_list *priv_rl;
  const g1 *base;
  scratch_space *scratch; /* NULL to go LANES keys at a time */
  uint32_t next;          /* the first entry that is not yet decoded */
  fp f[LANES];
  g1 multiples[LANES];
} key_scan;

/* Starts at entry `first`. `scratch` is optional. */
INTERNAL void key_scan_start(key_scan *scan, const anonattest_epid_list *priv_rl, uint32_t first,
                             const g1 *base, scratch_space *scratch) {
  *scan = (key_scan){priv_rl, base, scratch_for(scratch, priv_rl->count - first), first};
  if (scan->scratch != NULL) {
    g1_bulk_start(&scratch->b.bulk, base, priv_rl->count - first);
  }
}

/* Points `multiples` at f B for the next entries, and returns how many they are. That is 0 at the
 * end of the list, and at an entry that does not decode. */
OUTLINED size_t key_scan_next(const g1 **multiples, key_scan *scan) {
  scratch_space *scratch = scan->scratch;
  fp *f = scan->f;
  g1 *results = scan->multiples;
  size_t room = LANES;
  if (scratch != NULL) {
    f = scratch->b.scalars;
    results = scratch->b.multiples;
    room = BULK_BATCH;
  }
  const size_t most = smaller(scan->priv_rl->count - scan->next, room);
  size_t count = 0;
  while (count < most && fp_decode(&f[count], list_entry(scan->priv_rl, scan->next))) {
    count++;
    scan->next++;
  }
  if (scratch != NULL && count > 0) {
    g1_bulk_multiples_vartime(results, &scratch->b.bulk, f, count);
  } else {
    g1_multiples_vartime(results, scan->base, f, count);
  }
  *multiples = results;
  return count;
}
