/* EPID's lists in an index. */
#include "epid/wire.h"

size_t anonattest_epid_index_size(uint32_t count) {
  return index_size(count);
}

anonattest_result anonattest_epid_index_build(anonattest_epid_index *index, size_t size,
                                              const anonattest_epid_list *list,
                                              const anonattest_epid_list *previous,
                                              const uint8_t *base, void *scratch,
                                              size_t scratch_size) {
  TRY(claim_memory(index, size, sizeof(list_index))); /* a failure leaves no usable index */
  TRY(scratch_check(scratch, scratch_size, sizeof(scratch_space)));
  TRY(list_check_owner(previous, list->kind, NULL));
  if (list->kind == ANONATTEST_EPID_SIG_RL) {
    return ANONATTEST_ARGUMENT;
  }
  const list_view views[] = {view_of(list), view_of(previous)};
  return index_build((list_index *)index, size, &views[0], &views[1], base, scratch);
}
