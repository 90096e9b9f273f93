/* A member's key, with all that can be computed before it signs. */
#include "epid/wire.h"

struct anonattest_epid_member {
  object_tag tag;
  key_kind kind;
  group_key group;
  member_key key;
  fq12 pairings[GT_BASES];       /* e(hb, g2), e(h2, g2), e(h2, w), e(A, g2) */
  uint8_t nonce_key[SEED_BYTES]; /* stands for the key and the group in each derivation */
  uint8_t id[SEED_BYTES];        /* ties tables and presignatures to them */
  uint32_t presignatures;        /* made since loading */
};

enum { MEMBER_COMB_G1, MEMBER_COMB_H2, MEMBER_COMBS };

struct anonattest_epid_member_tables {
  object_tag tag;
  uint8_t member_id[SEED_BYTES];
  g1_comb points[MEMBER_COMBS];
  gt_combs pairings;
};

INTERNAL anonattest_result member_check(const anonattest_epid_member *member) {
  return member != NULL && member->tag == TAG_MEMBER ? ANONATTEST_OK : ANONATTEST_ARGUMENT;
}

INTERNAL anonattest_result pairings_decode(fq12 r[GT_BASES], const uint8_t *bytes) {
  TRY(file_header_check((anonattest_bytes){bytes, FILE_HEADER_BYTES}, EPID_FILE_PRECOMPUTATION));
  choice sound = 1;
  for (size_t i = 0; i < GT_BASES; i++) {
    sound &= gt_decode(&r[i], bytes + FILE_HEADER_BYTES + i * GT_BYTES);
    sound &= fq12_is_unitary(&r[i]);
  }
  /* Public: whether the file is well formed, and not which value is at fault. */
  return declassify(sound) ? ANONATTEST_OK : ANONATTEST_PRECOMPUTATION;
}

/* Covers all that a challenge depends on: were the pairing values left out, a wrong set and a right
 * one could answer two challenges with one nonce. */
OUTLINED void derive_member_secrets(anonattest_epid_member *member) {
  struct {
    random_stream stream; /* its seed takes in one value after another */
    uint8_t encoded[GT_BYTES];
  } secret;
  member_key_encode(secret.encoded, &member->group, &member->key);
  anonattest_bytes inputs[] = {{member->group.fingerprint, SEED_BYTES},
                               {secret.encoded, ANONATTEST_EPID_KEY_BYTES}};
  for (size_t i = 0;; i++) {
    derive(secret.stream.seed, PURPOSE_MEMBER_DIGEST, inputs, 2);
    if (i == GT_BASES) {
      break;
    }
    gt_encode(secret.encoded, &member->pairings[i]);
    inputs[0].data = secret.stream.seed;
    inputs[1].size = GT_BYTES;
  }
  stream_start(&secret.stream, PURPOSE_MEMBER, inputs, 1);
  stream_next(member->nonce_key, &secret.stream);
  stream_next(member->id, &secret.stream);
  WIPE(secret);
}

INTERNAL anonattest_result member_fill(anonattest_epid_member *member,
                                       const anonattest_epid_group *group, anonattest_bytes key,
                                       const uint8_t *precomputation) {
  TRY(key_load(&member->key, &member->kind, group, &key));
  member->group = group->key;
  if (precomputation != NULL) {
    TRY(pairings_decode(member->pairings, precomputation));
  } else {
    precompute_pairings(member->pairings, group, member->kind, &member->key.a);
  }

  derive_member_secrets(member);
  member->tag = TAG_MEMBER;
  return ANONATTEST_OK;
}

size_t anonattest_epid_member_size(void) {
  return sizeof(anonattest_epid_member);
}

anonattest_result anonattest_epid_member_load(anonattest_epid_member *member, size_t size,
                                              const anonattest_epid_group *group,
                                              anonattest_bytes key, const uint8_t *precomputation) {
  TRY(claim_memory(member, size, sizeof *member));
  return conclude_output(member, sizeof *member, member_fill(member, group, key, precomputation));
}

bool anonattest_epid_member_is_split(const anonattest_epid_member *member) {
  return member->kind == SPLIT;
}

anonattest_result anonattest_epid_member_precomputation(
    uint8_t precomputation[ANONATTEST_EPID_MEMBER_PRECOMPUTATION_BYTES],
    const anonattest_epid_member *member) {
  TRY(member_check(member));
  pairings_encode(write_file_header(precomputation, EPID_FILE_PRECOMPUTATION), member->pairings);
  return conclude_output(precomputation, ANONATTEST_EPID_MEMBER_PRECOMPUTATION_BYTES,
                         ANONATTEST_OK);
}

size_t anonattest_epid_member_tables_size(void) {
  return sizeof(anonattest_epid_member_tables);
}

anonattest_result anonattest_epid_member_tables_build(anonattest_epid_member_tables *tables,
                                                      size_t size,
                                                      const anonattest_epid_member *member) {
  TRY(claim_memory(tables, size, sizeof *tables));
  TRY(member_check(member));
  const g1 *const points[MEMBER_COMBS] = {
      [MEMBER_COMB_G1] = &member->group.g1, [MEMBER_COMB_H2] = &member->group.h2};
  g1_combs_build(tables->points, points, MEMBER_COMBS, SCALARS_SECRET);
  gt_combs_build(&tables->pairings, member->pairings);
  memcpy(tables->member_id, member->id, SEED_BYTES);
  tables->tag = TAG_MEMBER_TABLES;
  return ANONATTEST_OK;
}
