/* Searching DAA's lists, with an index or without. */
#include "daa/wire.h"

size_t anonattest_daa_scratch_size(void) {
  return sizeof(bulk_space);
}

size_t anonattest_daa_index_size(uint32_t count) {
  return index_size(count);
}

anonattest_result anonattest_daa_index_build(anonattest_daa_index *index, size_t size,
                                             const anonattest_daa_list *list,
                                             const anonattest_daa_list *previous,
                                             const uint8_t *base, void *scratch,
                                             size_t scratch_size) {
  TRY(claim_memory(index, size, sizeof(list_index))); /* a failure leaves no usable index */
  TRY(scratch_check(scratch, scratch_size, sizeof(bulk_space)));
  const uint8_t *coordinates = base != NULL ? base + POINT_BYTES - G1_BYTES : NULL;
  return list_build_index((list_index *)index, size, list, previous, coordinates, scratch);
}

/* Whether an optional list is of this kind and group, and any index that it has is its own. */
INTERNAL anonattest_result list_check(const anonattest_daa_list *list,
                                      anonattest_daa_list_kind kind, const uint8_t *group_id) {
  TRY(list_check_owner(list, kind, group_id));
  const list_view view = view_of(list);
  return index_check(&view, view.index != NULL ? view.index->base : NULL);
}

/* The first key f with multiple = f base, or the list's count. An index serves its own base. */
INTERNAL uint32_t find_rogue_key(const anonattest_daa_list *list, const g1 *base,
                                 const g1 *multiple, bulk_space *scratch) {
  list_view view = view_of(list);
  uint8_t encoded[G1_BYTES];
  g1_encode(encoded, base);
  if (view.index != NULL && !bytes_equal(view.index->base, encoded, sizeof encoded)) {
    view.index = NULL;
  }
  return find_key(&view, base, multiple, scratch);
}
