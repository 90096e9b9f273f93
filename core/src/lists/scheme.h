/* What a scheme tells the shared code of its own lists. Before including this, it defines:
 *
 *   scheme_list, scheme_list_kind  its public structure, and the type of its `kind`
 *   scheme_report                  its public report of a verification
 *   LIST_OWNER, LIST_OWNER_BYTES   the field that points to the group's id, and the size of that
 *   LIST_BASE_BYTES                the size of the point in the field `base`
 *   list_entry_size                the function that gives the size of a kind's entries */
#ifndef ANONATTEST_LISTS_SCHEME_H
#define ANONATTEST_LISTS_SCHEME_H

#include "lists/list.h"

_Static_assert(LIST_OWNER_BYTES >= INDEX_OWNER_BYTES, "an index keeps the start of the id");

/* Checks the file's form, and with `ca` (optional) its signature, but none of its entries. */
INTERNAL anonattest_result list_read(scheme_list *list, scheme_list_kind kind,
                                     anonattest_bytes file, const anonattest_bytes *ca);
INTERNAL anonattest_result list_check_entries(const scheme_list *list);

#endif
