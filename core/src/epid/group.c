#include "anonattest/ca.h"
#include "epid/wire.h"

INTERNAL anonattest_result group_check(const anonattest_epid_group *group) {
  return group != NULL && group->tag == TAG_GROUP ? ANONATTEST_OK : ANONATTEST_ARGUMENT;
}

size_t anonattest_epid_group_size(void) {
  return sizeof(anonattest_epid_group);
}

anonattest_result anonattest_epid_group_load(anonattest_epid_group *group, size_t size,
                                             anonattest_bytes file, const anonattest_bytes *ca) {
  anonattest_bytes body;
  TRY(claim_memory(group, size, sizeof *group));
  TRY(anonattest_file_open(&body, ANONATTEST_FILE_GROUP, file, ca));
  TRY(conclude(group_key_decode(&group->key, body.data)));
  g2_prepare(&group->g2, &G2_GENERATOR);
  g2_prepare(&group->w, &group->key.w);
  group->tag = TAG_GROUP;
  return ANONATTEST_OK;
}

const uint8_t *anonattest_epid_group_id(const anonattest_epid_group *group) {
  return group->key.gid;
}

anonattest_result anonattest_epid_hash_basename(uint8_t base[ANONATTEST_EPID_POINT_BYTES],
                                                const anonattest_epid_group *group,
                                                anonattest_bytes basename) {
  TRY(group_check(group));
  g1 point;
  (void)hash_to_g1_vartime(&point, group->key.hash, basename);
  g1_encode(base, &point);
  return conclude(ANONATTEST_OK);
}

/* r = e(p[0], g2) e(p[1], w), the form of both of EPID's equations. */
INTERNAL void group_pairing(fq12 *r, const anonattest_epid_group *group, const g1 p[2]) {
  pairing_product(r, p, (const g2_prepared *const[]){&group->g2, &group->w}, 2);
}

/* e(hb, g2), e(h2, g2), e(h2, w) and e(last, g2): the precomputed values of either role. */
INTERNAL void precompute_pairings(fq12 r[GT_BASES], const anonattest_epid_group *group,
                                  key_kind kind, const g1 *last) {
  pairing(&r[0], &group->key.hb[kind], &group->g2);
  pairing(&r[1], &group->key.h2, &group->g2);
  pairing(&r[2], &group->key.h2, &group->w);
  pairing(&r[3], last, &group->g2);
}

INTERNAL void pairings_encode(uint8_t *bytes, const fq12 values[GT_BASES]) {
  for (size_t i = 0; i < GT_BASES; i++) {
    gt_encode(bytes + i * GT_BYTES, &values[i]);
  }
}
