/* Whether a GroupRL, PrivRL or VerifierRL revokes a signature. Each function returns the index of
 * the first entry that does, or the list's count. */
#include "epid/wire.h"

/* An entry of a GroupRL or VerifierRL matches as bytes. */
INTERNAL uint32_t find_bytes(const anonattest_epid_list *list, const uint8_t *wanted) {
  const size_t size = anonattest_epid_list_entry_size(list->kind);
  if (list->index != NULL) {
    return index_find(list->index, wanted, size);
  }
  uint32_t index = 0;
  while (index < list->count && !bytes_equal(list_entry(list, index), wanted, size)) {
    index++;
  }
  return index;
}

/* An entry f of a PrivRL matches if K = f B. One that does not decode matches all. */
OUTLINED uint32_t find_key(const anonattest_epid_list *priv_rl, const pseudonym *name,
                           scratch_space *scratch) {
  if (priv_rl->index != NULL) {
    uint8_t encoded[G1_BYTES];
    g1_encode(encoded, &name->k);
    return index_find(priv_rl->index, encoded, sizeof encoded);
  }
  key_scan scan;
  const g1 *multiples;
  uint32_t entry = 0;
  key_scan_start(&scan, priv_rl, 0, &name->b, scratch);
  for (size_t count; (count = key_scan_next(&multiples, &scan)) > 0;) {
    for (size_t i = 0; i < count; i++, entry++) {
      /* x alone turns nearly all away, at half the cost. */
      if (fq_equal(&multiples[i].x, &name->k.x) && g1_equal(&multiples[i], &name->k)) {
        return entry;
      }
    }
  }
  return entry;
}
