/* What Intel's keys and join requests have of their own.
 *
 *   compressed key  gid, A.x, seed
 *   join request    F, c, s; if split, then the TPM nonce and the counter and y of hashing h1 */
#include "epid/wire.h"

INTERNAL anonattest_result group_key_decode(group_key *r, const uint8_t *bytes) {
  reader in = {bytes, 1};
  memcpy(r->gid, read_bytes(&in, GID_BYTES), GID_BYTES);
  const anonattest_bytes h1 = {in.next, G1_BYTES};
  read_g1(&r->hb[PLAIN], &in);
  read_g1(&r->h2, &in);
  if (!in.sound || !g2_decode(&r->w, in.next)) {
    return ANONATTEST_GROUP_POINT;
  }
  TRY(gid_decode(&r->hash, r->gid));
  if (!g2_is_in_subgroup(&r->w)) {
    return ANONATTEST_GROUP_SUBGROUP;
  }
  g1_set_generator(&r->g1);
  r->split_counter = hash_to_g1_vartime(&r->hb[SPLIT], r->hash, h1);
  hash_prefix(&r->prefix[PLAIN], r, PLAIN);
  hash_prefix(&r->prefix[SPLIT], r, SPLIT);
  derive(r->fingerprint, PURPOSE_GROUP_FINGERPRINT, INPUTS({bytes, ANONATTEST_EPID_GROUP_BYTES}));
  return ANONATTEST_OK;
}

/* (D(n) || D(n + 1)) mod p, where D(n) = SHA-256(seed || n || "ECC-SafeID") in any group. */
INTERNAL void scalar_from_seed(fp *r, const uint8_t seed[SEED_BYTES], uint8_t n) {
  static const char LABEL[] = "ECC-SafeID";
  uint8_t digests[2 * SHA256_BYTES];
  for (size_t half = 0; half < 2; half++, n++) {
    anonattest_sha2 hash;
    anonattest_sha2_start(&hash, ANONATTEST_SHA256);
    anonattest_sha2_absorb(&hash, seed, SEED_BYTES);
    anonattest_sha2_absorb(&hash, &n, 1);
    anonattest_sha2_absorb(&hash, LABEL, sizeof LABEL - 1);
    (void)anonattest_sha2_finish(digests + half * SHA256_BYTES, &hash);
  }
  fp_from_digest(r, digests, sizeof digests);
  WIPE(digests);
}

INTERNAL void member_key_from_seed(member_key *r, const uint8_t seed[SEED_BYTES]) {
  scalar_from_seed(&r->x, seed, 6);
  scalar_from_seed(&r->f, seed, 8);
}

INTERNAL void compressed_key_encode(uint8_t *bytes, const group_key *group, const member_key *key,
                                    const uint8_t seed[SEED_BYTES]) {
  uint8_t *out = write_bytes(bytes, group->gid, GID_BYTES);
  fq_encode(out, &key->a.x);
  memcpy(out + FQ_BYTES, seed, SEED_BYTES);
}

INLINED bool is_compressed_key(anonattest_bytes bytes) {
  return bytes.size == ANONATTEST_EPID_COMPRESSED_KEY_BYTES;
}

INTERNAL anonattest_result member_key_decode(member_key *r, const group_key *group,
                                             anonattest_bytes bytes) {
  if (bytes.size != ANONATTEST_EPID_KEY_BYTES && !is_compressed_key(bytes)) {
    return ANONATTEST_KEY_SIZE;
  }
  reader in = {bytes.data + GID_BYTES, 1};
  if (bytes.size == ANONATTEST_EPID_KEY_BYTES) {
    read_g1(&r->a, &in);
    read_fp(&r->x, &in);
    read_fp(&r->f, &in);
  } else {
    in.sound &= fq_decode(&r->a.x, read_bytes(&in, FQ_BYTES));
    in.sound &= g1_lift(&r->a);
    member_key_from_seed(r, in.next);
  }
  /* f = 0 would give K = O, which verifiers refuse. */
  return secret_verdict(group, bytes.data, in.sound & (fp_is_zero(&r->f) ^ 1));
}

#define SPLIT_BASE_BYTES (sizeof(uint32_t) + FQ_BYTES)

INTERNAL void split_base_encode(uint8_t bytes[SPLIT_BASE_BYTES], const group_key *group) {
  fq_encode(write_u32(bytes, group->split_counter), &group->hb[SPLIT].y);
}

INTERNAL anonattest_result join_request_decode(join_request *r, const group_key *group,
                                               anonattest_bytes bytes) {
  if (bytes.size != ANONATTEST_EPID_PLAIN_REQUEST_BYTES &&
      bytes.size != ANONATTEST_EPID_SPLIT_REQUEST_BYTES) {
    return ANONATTEST_JOIN_SIZE;
  }
  reader in = {bytes.data, 1};
  r->kind = bytes.size == ANONATTEST_EPID_SPLIT_REQUEST_BYTES ? SPLIT : PLAIN;
  read_g1(&r->f_point, &in);
  read_fp(&r->challenge.c, &in);
  read_fp(&r->s, &in);
  if (!in.sound) {
    return ANONATTEST_JOIN_ENCODING;
  }
  if (r->kind == SPLIT) {
    uint8_t base[SPLIT_BASE_BYTES];
    memcpy(r->challenge.tpm_nonce, read_bytes(&in, TPM_NONCE_BYTES), TPM_NONCE_BYTES);
    split_base_encode(base, group);
    if (!bytes_equal(in.next, base, sizeof base)) {
      return ANONATTEST_JOIN_BASE;
    }
  }
  return ANONATTEST_OK;
}

INTERNAL void join_request_encode(uint8_t *bytes, const group_key *group, const join_request *r) {
  uint8_t *out = write_g1(bytes, &r->f_point);
  out = write_fp(out, &r->challenge.c);
  out = write_fp(out, &r->s);
  if (r->kind == SPLIT) {
    split_base_encode(write_bytes(out, r->challenge.tpm_nonce, TPM_NONCE_BYTES), group);
  }
}
