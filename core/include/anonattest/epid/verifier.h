/* The verifier. Everything that it handles is public, so its running time may vary. */
#ifndef ANONATTEST_EPID_VERIFIER_H
#define ANONATTEST_EPID_VERIFIER_H

#include "anonattest/epid/lists.h"
#include "anonattest/epid/signature.h"

#ifdef __cplusplus
extern "C" {
#endif

#define ANONATTEST_EPID_VERIFIER_PRECOMPUTATION_BYTES 1552

/* Tables of a group's fixed points. They repay their cost after some ten signatures. */
typedef struct anonattest_epid_verifier_tables anonattest_epid_verifier_tables;
size_t anonattest_epid_verifier_tables_size(void);
anonattest_result anonattest_epid_verifier_tables_build(anonattest_epid_verifier_tables *tables,
                                                        size_t size,
                                                        const anonattest_epid_group *group);

/* What to check. Use a designated initialiser: all but `group` is optional, and fields may be
 * added. */
typedef struct {
  const anonattest_epid_group *group;
  const anonattest_epid_verifier_tables *tables;
  const uint8_t *base; /* from anonattest_epid_hash_basename; NULL accepts any base */
  const anonattest_epid_list *priv_rl;
  const anonattest_epid_list *sig_rl;
  const anonattest_epid_list *group_rl;
  const anonattest_epid_list *verifier_rl;
  /* Consult the lists before the signature. The same signatures pass, and a revoked one costs no
   * pairing; but a forgery may be called revoked, and junk can start a long scan. */
  bool lists_first;
} anonattest_epid_verifier;

/* How far a verification went. */
typedef struct {
  uint32_t lists_checked; /* bit 1 << kind for each list that was consulted */
  uint32_t entry;         /* index of the entry that revoked the signature, if one did */
} anonattest_epid_report;

/* Whether the lists, tables and base belong together. Call it at start-up to find a fault early:
 * anonattest_epid_verify repeats it. */
anonattest_result anonattest_epid_verifier_check(const anonattest_epid_verifier *verifier);

/* ANONATTEST_OK if an unrevoked member signed the message. `report` is optional. */
anonattest_result anonattest_epid_verify(anonattest_epid_report *report,
                                         const anonattest_epid_verifier *verifier,
                                         anonattest_bytes signature, anonattest_bytes message);

/* The group id and four pairing values, as Intel's verifier stores them. Ours has no use for them:
 * it moves every exponent into G1. */
anonattest_result anonattest_epid_verifier_precomputation(
    uint8_t precomputation[ANONATTEST_EPID_VERIFIER_PRECOMPUTATION_BYTES],
    const anonattest_epid_group *group);

#ifdef __cplusplus
}
#endif

#endif
