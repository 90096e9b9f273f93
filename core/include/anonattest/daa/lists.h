/* The two revocation lists. A bare file is its entries, after a header on BLS12-381. Our container
 * has the group, a version and the CA's signature too. */
#ifndef ANONATTEST_DAA_LISTS_H
#define ANONATTEST_DAA_LISTS_H

#include "anonattest/daa/group.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The numbers are those of EPID's PrivRL and VerifierRL. */
typedef enum {
  ANONATTEST_DAA_ROGUE_LIST = 0,    /* entry: a leaked secret key */
  ANONATTEST_DAA_PSEUDONYM_LIST = 3 /* entry: a pseudonym K, the point that ends a signature */
} anonattest_daa_list_kind;

typedef struct anonattest_daa_index anonattest_daa_index;

/* A view of a list. It borrows the bytes of its file, which must stay unchanged while in use. */
typedef struct {
  anonattest_daa_list_kind kind;
  uint32_t version; /* 0 in a bare file */
  uint32_t count;
  const uint8_t *group_id;           /* NULL in a bare file */
  const uint8_t *base;               /* J of the basename in a container of pseudonyms, or NULL */
  const uint8_t *entries;            /* `count` entries, end to end */
  const anonattest_daa_index *index; /* optional: see anonattest_daa_index_build */
} anonattest_daa_list;

size_t anonattest_daa_list_entry_size(anonattest_daa_list_kind kind);

/* Validates a list file and each of its entries. With `ca` (optional), a container must be signed
 * by it, and a rogue list must be a container; bare pseudonyms are the verifier's own. With
 * `group_id` (optional), a container of another group is refused. Nearly any 32 bytes are a key, so
 * a bare rogue list that is still in hex loads, and revokes nobody: decode text first. */
anonattest_result anonattest_daa_list_open(anonattest_daa_list *list, anonattest_daa_list_kind kind,
                                           anonattest_bytes file, const anonattest_bytes *ca,
                                           const uint8_t *group_id);

/* The same, but the entries that it keeps from `earlier` (optional), a list that was accepted
 * before, are not validated again. On BLS12-381 each point costs a subgroup check. */
anonattest_result anonattest_daa_list_open_after(anonattest_daa_list *list,
                                                 anonattest_daa_list_kind kind,
                                                 anonattest_bytes file, const anonattest_bytes *ca,
                                                 const uint8_t *group_id,
                                                 const anonattest_daa_list *earlier);

/* Reads the header alone: for a file that anonattest_daa_list_open has accepted before. */
anonattest_result anonattest_daa_list_open_unchecked(anonattest_daa_list *list,
                                                     anonattest_daa_list_kind kind,
                                                     anonattest_bytes file);

/* Whether `next` may replace `current`. Anything may replace a bare list. A container gives way to
 * one for the same subject, with a higher version or the same entries. */
anonattest_result anonattest_daa_list_check_update(const anonattest_daa_list *current,
                                                   const anonattest_daa_list *next);

/* The size of the container, or 0 if it exceeds SIZE_MAX. */
size_t anonattest_daa_list_size(anonattest_daa_list_kind kind, uint32_t count);

/* Writes the signed container, after validating each entry. */
anonattest_result anonattest_daa_list_sign(uint8_t *file, size_t size,
                                           const anonattest_daa_list *list,
                                           const uint8_t ca_secret[ANONATTEST_CA_SECRET_BYTES],
                                           const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]);

/* The same, for entries that have all been validated before. */
anonattest_result
anonattest_daa_list_sign_unchecked(uint8_t *file, size_t size, const anonattest_daa_list *list,
                                   const uint8_t ca_secret[ANONATTEST_CA_SECRET_BYTES],
                                   const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]);

#ifdef __cplusplus
}
#endif

#endif
