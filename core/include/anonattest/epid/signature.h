/* What a signature shows without being verified. */
#ifndef ANONATTEST_EPID_SIGNATURE_H
#define ANONATTEST_EPID_SIGNATURE_H

#include "anonattest/epid/group.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  bool split;               /* made with a key that a TPM could hold */
  uint32_t sig_rl_version;  /* of the signer's SigRL, 0 without one */
  uint32_t proof_count;     /* one for each entry of that list */
  const uint8_t *base;      /* B, inside the signature */
  const uint8_t *pseudonym; /* K, inside the signature */
} anonattest_epid_signature_info;

/* Tells split from plain by the size and the proof count. */
anonattest_result anonattest_epid_signature_read(anonattest_epid_signature_info *info,
                                                 anonattest_bytes signature);

/* Whether two signatures carry the same B and K. Anyone can copy those: verify both first. */
bool anonattest_epid_signatures_linked(anonattest_bytes first, anonattest_bytes second);

#ifdef __cplusplus
}
#endif

#endif
