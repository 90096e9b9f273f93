/* Checking a member's key against its group. */
#include "epid/wire.h"

INLINED anonattest_result kind_check(bool split) {
  return HAS_SPLIT_KEYS || !split ? ANONATTEST_OK : ANONATTEST_KEY_KIND;
}

/* e(A, w + x g2) = e(g1 + f hb, g2), as  e(g1 + f hb + x (-A), g2) e(-A, w) = 1. */
OUTLINED choice key_is_valid(const anonattest_epid_group *group, const member_key *key,
                             key_kind kind) {
  struct {
    g1 points[2];
    fq12 product;
  } v;
  g1 *minus_a = &v.points[1];
  COPY(*minus_a, key->a);
  g1_negate_if(minus_a, 1);
  const g1_sum sum = {{{&group->key.g1}, {&group->key.hb[kind], &key->f}, {minus_a, &key->x}}};
  g1_sums(&v.points[0], &sum, 1);
  group_pairing(&v.product, group, v.points);
  const choice valid = fq12_is_one(&v.product);
  WIPE(v);
  return valid;
}

/* Nothing in a key says which kind it is, so each is tried. */
INTERNAL anonattest_result key_load(member_key *key, key_kind *kind,
                                    const anonattest_epid_group *group,
                                    const anonattest_bytes *bytes) {
  TRY(group_check(group));
  TRY(member_key_decode(key, &group->key, *bytes));
  const bool compressed = is_compressed_key(*bytes);
  if (compressed) { /* plain, with A or -A */
    g1_negate_if(&key->a, key_is_valid(group, key, PLAIN) ^ 1);
  }
  for (*kind = PLAIN; *kind < (compressed ? SPLIT : KINDS); ++*kind) {
    /* Public: whether the key is valid, and its kind, which every signature shows. */
    if (declassify(key_is_valid(group, key, *kind))) {
      return ANONATTEST_OK;
    }
  }
  return ANONATTEST_KEY_INVALID;
}

anonattest_result anonattest_epid_key_expand(uint8_t full[ANONATTEST_EPID_KEY_BYTES], bool *split,
                                             const anonattest_epid_group *group,
                                             anonattest_bytes key) {
  member_key decoded;
  key_kind kind = PLAIN;
  const anonattest_result result = key_load(&decoded, &kind, group, &key);
  if (result == ANONATTEST_OK) {
    member_key_encode(full, &group->key, &decoded);
    *split = kind == SPLIT;
  }
  WIPE(decoded);
  return conclude_output(full, ANONATTEST_EPID_KEY_BYTES, result);
}
