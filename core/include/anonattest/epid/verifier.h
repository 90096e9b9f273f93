/* The verifier. Everything that it handles is public, so its running time may vary. */
#ifndef ANONATTEST_EPID_VERIFIER_H
#define ANONATTEST_EPID_VERIFIER_H

#include "anonattest/epid/lists.h"
#include "anonattest/epid/signature.h"

#ifdef __cplusplus
extern "C" {
#endif

#define ANONATTEST_EPID_VERIFIER_PRECOMPUTATION_BYTES 1552

/* Tables of a group's fixed points. Under simd128 they save only about 1% of a verification. */
typedef struct anonattest_epid_verifier_tables anonattest_epid_verifier_tables;
size_t anonattest_epid_verifier_tables_size(void);
anonattest_result anonattest_epid_verifier_tables_build(anonattest_epid_verifier_tables *tables,
                                                        size_t size,
                                                        const anonattest_epid_group *group);

size_t anonattest_epid_scratch_size(void);

/* An index makes the time of consulting a list independent of its length. Once built, put it in
 * the list's `index`. A SigRL cannot have one, and a PrivRL only for a verifier with one `base`:
 * building it then costs as much as one scan. A verifier checks that index and list agree in
 * kind, group, version and count, and then never reads the list's `entries`.
 *
 * `previous` (optional) is an earlier version of the list with its index. The entries with which
 * both begin are not computed again. `scratch` is optional, and so is `base` but for a PrivRL. */
size_t anonattest_epid_index_size(uint32_t count); /* 0 if it is too large */
anonattest_result anonattest_epid_index_build(anonattest_epid_index *index, size_t size,
                                              const anonattest_epid_list *list,
                                              const anonattest_epid_list *previous,
                                              const uint8_t *base, void *scratch,
                                              size_t scratch_size);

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
  /* Memory that makes long lists several times faster. One thread at a time may use it. */
  void *scratch;
  size_t scratch_size;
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
 * it moves every exponent into G1. FP256BN only. */
anonattest_result anonattest_epid_verifier_precomputation(
    uint8_t precomputation[ANONATTEST_EPID_VERIFIER_PRECOMPUTATION_BYTES],
    const anonattest_epid_group *group);

#ifdef __cplusplus
}
#endif

#endif
