/* The verifier. Its running time may vary: the random weights of its pairing check are drawn after
 * the signatures are fixed, and all else is public. */
#ifndef ANONATTEST_DAA_VERIFIER_H
#define ANONATTEST_DAA_VERIFIER_H

#include "anonattest/daa/lists.h"

#ifdef __cplusplus
extern "C" {
#endif

size_t anonattest_daa_scratch_size(void);

/* An index makes the time of consulting a list independent of its length. Once built, put it in the
 * list's `index`. That of a rogue list is for one `base`, from anonattest_daa_hash_basename, and
 * costs as much as one scan; for other signatures the list is scanned. Build a new one for each
 * new list: a bare list has no version, so a stale index of the same length would go unnoticed.
 *
 * `previous` (optional) is an earlier version of the list with its index. The entries with which
 * both begin are not computed again. `scratch` is optional. */
size_t anonattest_daa_index_size(uint32_t count); /* 0 if it is too large */
anonattest_result anonattest_daa_index_build(anonattest_daa_index *index, size_t size,
                                             const anonattest_daa_list *list,
                                             const anonattest_daa_list *previous,
                                             const uint8_t *base, void *scratch,
                                             size_t scratch_size);

/* What to check. Use a designated initialiser: all but `group` is optional, and fields may be
 * added. */
typedef struct {
  const anonattest_daa_group *group;
  const anonattest_daa_list *rogue_list;
  /* A container needs signatures under its basename. A bare list lets those without one pass. */
  const anonattest_daa_list *pseudonym_list;
  /* Memory that makes a long rogue list several times faster. One thread at a time may use it. */
  void *scratch;
  size_t scratch_size;
} anonattest_daa_verifier;

/* A signature, and what it is said to sign. */
typedef struct {
  anonattest_bytes signature;
  anonattest_daa_message message;
} anonattest_daa_claim;

/* How the verification of one claim ended. */
typedef struct {
  anonattest_result result;
  uint32_t lists_checked; /* bit 1 << kind for each list that was consulted */
  uint32_t entry;         /* index of the entry that revoked the signature, if one did */
} anonattest_daa_report;

/* ANONATTEST_OK if an unrevoked member signed the message. `report` is optional. */
anonattest_result anonattest_daa_verify(anonattest_daa_report *report,
                                        const anonattest_daa_verifier *verifier,
                                        const anonattest_daa_claim *claim,
                                        const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]);

/* The same for `count` claims, in three pairings if all hold, and a few more for each that does
 * not. ANONATTEST_OK means only that each report is filled in: the verdicts are there. */
size_t anonattest_daa_batch_size(uint32_t count); /* of `memory`; 0 if it is too large */
anonattest_result anonattest_daa_verify_batch(anonattest_daa_report *reports, void *memory,
                                              size_t size, const anonattest_daa_verifier *verifier,
                                              const anonattest_daa_claim *claims, uint32_t count,
                                              const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]);

/* Whether two signatures carry the same pseudonym. Anyone can copy one: verify both first, under
 * one group and basename. */
bool anonattest_daa_signatures_linked(anonattest_bytes first, anonattest_bytes second);

#ifdef __cplusplus
}
#endif

#endif
