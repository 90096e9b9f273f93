/* Opening, replacing and indexing a scheme's lists: the public functions of both are these. */
#include "lists/scheme.h"

/* No list is an empty one. */
INTERNAL list_view view_of(const scheme_list *list) {
  if (list == NULL) {
    return (list_view){0};
  }
  return (list_view){.kind = list->kind,
                     .version = list->version,
                     .count = list->count,
                     .owner = list->LIST_OWNER,
                     .entries = list->entries,
                     .entry_size = list_entry_size(list->kind),
                     .index = (const list_index *)list->index};
}

/* Whether an optional list is of this kind, and of this group if both name one. */
INTERNAL anonattest_result list_check_owner(const scheme_list *list, scheme_list_kind kind,
                                            const uint8_t *owner) {
  if (list == NULL) {
    return ANONATTEST_OK;
  }
  if (list->kind != kind) {
    return ANONATTEST_ARGUMENT;
  }
  const bool same = owner == NULL || list->LIST_OWNER == NULL ||
                    bytes_equal(list->LIST_OWNER, owner, LIST_OWNER_BYTES);
  return same ? ANONATTEST_OK : ANONATTEST_LIST_OTHER_GROUP;
}

INLINED anonattest_result list_open(scheme_list *list, scheme_list_kind kind, anonattest_bytes file,
                                    const anonattest_bytes *ca, const uint8_t *owner) {
  TRY(list_read(list, kind, file, ca));
  TRY(list_check_owner(list, kind, owner));
  return conclude(list_check_entries(list));
}

/* The same, but takes on trust the entries that were in `earlier` (optional). */
INLINED anonattest_result list_open_after(scheme_list *list, scheme_list_kind kind,
                                          anonattest_bytes file, const anonattest_bytes *ca,
                                          const uint8_t *owner, const scheme_list *earlier) {
  TRY(list_read(list, kind, file, ca));
  TRY(list_check_owner(list, kind, owner));
  TRY(list_check_owner(earlier, kind, NULL));
  const list_view views[] = {view_of(list), view_of(earlier)};
  const uint32_t kept = count_kept(&views[0], &views[1]);
  scheme_list added = *list;
  added.count -= kept;
  added.entries = kept > 0 ? entry_at(&views[0], kept) : list->entries;
  return conclude(list_check_entries(&added));
}

/* Whether `next`, a list of the same kind and group, may replace `current`. */
INLINED anonattest_result list_check_successor(const scheme_list *current,
                                               const scheme_list *next) {
  if (current->base != NULL && !bytes_equal(current->base, next->base, LIST_BASE_BYTES)) {
    return ANONATTEST_LIST_OTHER_BASENAME;
  }
  if (next->version != current->version) {
    return next->version > current->version ? ANONATTEST_OK : ANONATTEST_LIST_OLDER;
  }
  const size_t size = current->count * list_entry_size(current->kind);
  return next->count == current->count && bytes_equal(next->entries, current->entries, size)
             ? ANONATTEST_OK
             : ANONATTEST_LIST_CONFLICT;
}

/* `base` is a point as the curve encodes it. `previous` and `scratch` are optional. */
INLINED anonattest_result list_build_index(list_index *index, size_t size, const scheme_list *list,
                                           const scheme_list *previous, const uint8_t *base,
                                           bulk_space *scratch) {
  TRY(list_check_owner(previous, list->kind, NULL));
  const list_view views[] = {view_of(list), view_of(previous)};
  return index_build(index, size, &views[0], &views[1], base, scratch);
}

/* Notes in a report that a list was consulted, and gives `verdict` if `entry` is in it. */
INTERNAL anonattest_result consulted(scheme_report *report, const scheme_list *list, uint32_t entry,
                                     anonattest_result verdict) {
  report->lists_checked |= 1U << list->kind;
  if (entry == list->count) {
    return ANONATTEST_OK;
  }
  report->entry = entry;
  return verdict;
}
