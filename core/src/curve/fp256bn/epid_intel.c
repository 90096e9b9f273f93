/* The two public functions that exist only to match Intel's SDK. */
#include "epid/wire.h"

anonattest_result
anonattest_epid_issue_compressed_key(uint8_t key[ANONATTEST_EPID_COMPRESSED_KEY_BYTES],
                                     const anonattest_epid_issuer *issuer,
                                     const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]) {
  issuance work;
  TRY(issuance_start(&work, issuer, PURPOSE_COMPRESSED_KEY, (anonattest_bytes){NULL, 0}, entropy));
  do {
    stream_next(work.seed, &work.stream);
    member_key_from_seed(&work.key, work.seed);
  } while (!certify(&work.key, issuer, &issuer->group.hb[PLAIN], &work.key.f));
  compressed_key_encode(key, &issuer->group, &work.key, work.seed);
  WIPE(work);
  return conclude_output(key, ANONATTEST_EPID_COMPRESSED_KEY_BYTES, ANONATTEST_OK);
}

anonattest_result anonattest_epid_verifier_precomputation(
    uint8_t precomputation[ANONATTEST_EPID_VERIFIER_PRECOMPUTATION_BYTES],
    const anonattest_epid_group *group) {
  TRY(group_check(group));
  fq12 values[GT_BASES];
  precompute_pairings(values, group, PLAIN, &group->key.g1);
  memcpy(precomputation, group->key.gid, GID_BYTES);
  pairings_encode(precomputation + GID_BYTES, values);
  return conclude(ANONATTEST_OK);
}
