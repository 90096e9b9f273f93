/* The four revocation lists. */
#ifndef ANONATTEST_EPID_LISTS_H
#define ANONATTEST_EPID_LISTS_H

#include "anonattest/epid/group.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
  ANONATTEST_EPID_PRIV_RL = 0,    /* entry: a leaked key's f, the last 32 bytes of the key */
  ANONATTEST_EPID_SIG_RL = 1,     /* entry: B and K, the first two points of a signature */
  ANONATTEST_EPID_GROUP_RL = 2,   /* entry: a group id */
  ANONATTEST_EPID_VERIFIER_RL = 3 /* entry: a pseudonym K, the second point of a signature */
} anonattest_epid_list_kind;

typedef struct anonattest_epid_index anonattest_epid_index;

/* A view of a list. It borrows the bytes of its file, which must stay unchanged while in use. */
typedef struct {
  anonattest_epid_list_kind kind;
  uint32_t version;
  uint32_t count;
  const uint8_t *gid;                 /* NULL in a GroupRL */
  const uint8_t *base;                /* B of the basename in a VerifierRL, otherwise NULL */
  const uint8_t *entries;             /* `count` entries, end to end */
  const anonattest_epid_index *index; /* optional: see anonattest_epid_index_build */
} anonattest_epid_list;

size_t anonattest_epid_list_entry_size(anonattest_epid_list_kind kind);

/* Validates a list file and each of its entries. `ca` is optional: see anonattest_file_open. A
 * VerifierRL is never signed. With `gid` (optional), a list of another group is refused. */
anonattest_result anonattest_epid_list_open(anonattest_epid_list *list,
                                            anonattest_epid_list_kind kind, anonattest_bytes file,
                                            const anonattest_bytes *ca, const uint8_t *gid);

/* The same, but the entries that it keeps from `earlier` (optional), a list that was accepted
 * before, are not validated again. On BLS12-381 each point costs a subgroup check. */
anonattest_result anonattest_epid_list_open_after(anonattest_epid_list *list,
                                                  anonattest_epid_list_kind kind,
                                                  anonattest_bytes file, const anonattest_bytes *ca,
                                                  const uint8_t *gid,
                                                  const anonattest_epid_list *earlier);

/* Reads the header alone: for a file that anonattest_epid_list_open has accepted before. */
anonattest_result anonattest_epid_list_open_unchecked(anonattest_epid_list *list,
                                                      anonattest_epid_list_kind kind,
                                                      anonattest_bytes file);

/* Whether `next` may replace `current`: the same subject, and a higher version or the same list.
 * Entries are read only if the versions are equal. */
anonattest_result anonattest_epid_list_check_update(const anonattest_epid_list *current,
                                                    const anonattest_epid_list *next);

/* The size of the bare file, or 0 if it exceeds SIZE_MAX. */
size_t anonattest_epid_list_size(anonattest_epid_list_kind kind, uint32_t count);

/* Writes the bare file, after validating each entry. */
anonattest_result anonattest_epid_list_write(uint8_t *file, size_t size,
                                             const anonattest_epid_list *list);

#ifdef __cplusplus
}
#endif

#endif
