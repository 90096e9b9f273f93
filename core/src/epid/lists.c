/* Opening, replacing and indexing EPID's lists. */
#include "epid/wire.h"

anonattest_result anonattest_epid_list_open(anonattest_epid_list *list,
                                            anonattest_epid_list_kind kind, anonattest_bytes file,
                                            const anonattest_bytes *ca, const uint8_t *gid) {
  return list_open(list, kind, file, ca, gid);
}

anonattest_result anonattest_epid_list_open_after(anonattest_epid_list *list,
                                                  anonattest_epid_list_kind kind,
                                                  anonattest_bytes file, const anonattest_bytes *ca,
                                                  const uint8_t *gid,
                                                  const anonattest_epid_list *earlier) {
  return list_open_after(list, kind, file, ca, gid, earlier);
}

anonattest_result anonattest_epid_list_open_unchecked(anonattest_epid_list *list,
                                                      anonattest_epid_list_kind kind,
                                                      anonattest_bytes file) {
  return list_read(list, kind, file, NULL);
}

anonattest_result anonattest_epid_list_check_update(const anonattest_epid_list *current,
                                                    const anonattest_epid_list *next) {
  TRY(list_check_owner(next, current->kind, current->gid));
  return list_check_successor(current, next);
}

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
  if (list->kind == ANONATTEST_EPID_SIG_RL) {
    return ANONATTEST_ARGUMENT;
  }
  return list_build_index((list_index *)index, size, list, previous, base, scratch);
}
