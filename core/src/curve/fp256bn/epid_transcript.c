/* What EPID 2.0 hashes. Hp(data) is the whole digest as an integer, modulo p. */
#include "epid/wire.h"
#include "protocol/transcript.h"

INTERNAL void absorb_g1(anonattest_sha2 *hash, const g1 *point) {
  uint8_t bytes[G1_BYTES];
  g1_encode(bytes, point);
  anonattest_sha2_absorb(hash, bytes, sizeof bytes);
}

INTERNAL void absorb_g2(anonattest_sha2 *hash, const g2 *point) {
  uint8_t bytes[G2_BYTES];
  g2_encode(bytes, point);
  anonattest_sha2_absorb(hash, bytes, sizeof bytes);
}

/* p || g1 */
INTERNAL void start_with_curve(anonattest_sha2 *hash, const group_key *group) {
  anonattest_sha2_start(hash, group->hash);
  absorb_integer(hash, P_WORDS);
  absorb_g1(hash, &group->g1);
}

/* PREFIX = p || g1 || g2 || hb || h2 || w */
INTERNAL void hash_prefix(anonattest_sha2 *hash, const group_key *group, key_kind kind) {
  start_with_curve(hash, group);
  absorb_g2(hash, &G2_GENERATOR);
  absorb_g1(hash, &group->hb[kind]);
  absorb_g1(hash, &group->h2);
  absorb_g2(hash, &group->w);
}

/* Hp(PREFIX || F || R || nonce) */
INTERNAL void join_challenge(fp *c, const group_key *group, const join_request *request,
                             const g1 *r, const uint8_t *issuer_nonce) {
  anonattest_sha2 hash = group->prefix[request->kind];
  absorb_g1(&hash, &request->f_point);
  absorb_g1(&hash, r);
  anonattest_sha2_absorb(&hash, issuer_nonce, ANONATTEST_EPID_JOIN_NONCE_BYTES);
  finish_scalar(c, &hash);
}

/* Hp(PREFIX || B || K || T || R1 || R2) */
OUTLINED void signature_commitment(fp *r, const group_key *group, const basic_signature *signature,
                                   const g1 *r1, const fq12 *r2) {
  uint8_t bytes[GT_BYTES];
  anonattest_sha2 hash = group->prefix[signature->kind];
  absorb_g1(&hash, &signature->name.b);
  absorb_g1(&hash, &signature->name.k);
  absorb_g1(&hash, &signature->t);
  absorb_g1(&hash, r1);
  gt_encode(bytes, r2);
  anonattest_sha2_absorb(&hash, bytes, sizeof bytes);
  finish_scalar(r, &hash);
}

/* Hp(commitment || m), which leaves the SigRL out. */
INTERNAL void signature_challenge(fp *c, const group_key *group, const fp *commitment,
                                  sig_rl_claim sig_rl, anonattest_bytes message) {
  (void)sig_rl;
  anonattest_sha2 hash;
  anonattest_sha2_start(&hash, group->hash);
  absorb_integer(&hash, commitment->word);
  anonattest_sha2_absorb(&hash, message.data, message.size);
  finish_scalar(c, &hash);
}

/* Hp(p || g1 || B || K || B' || K' || T || R1 || R2 || m) */
INTERNAL void proof_challenge(fp *c, const group_key *group, const basic_signature *signature,
                              const uint8_t *entry, const g1 *const points[3],
                              anonattest_bytes message) {
  anonattest_sha2 hash;
  start_with_curve(&hash, group);
  absorb_g1(&hash, &signature->name.b);
  absorb_g1(&hash, &signature->name.k);
  anonattest_sha2_absorb(&hash, entry, 2 * G1_BYTES);
  for (size_t i = 0; i < 3; i++) {
    absorb_g1(&hash, points[i]);
  }
  anonattest_sha2_absorb(&hash, message.data, message.size);
  finish_scalar(c, &hash);
}

/* Plain: c. Split: Hp(nonce || c), with c padded on the left to the size of a digest. */
INTERNAL void challenge_multiplier(fp *ch, const group_key *group, key_kind kind,
                                   const challenge *of) {
  if (kind == PLAIN) {
    COPY(*ch, of->c);
    return;
  }
  anonattest_sha2 hash;
  anonattest_sha2_start(&hash, group->hash);
  anonattest_sha2_absorb(&hash, of->tpm_nonce, sizeof of->tpm_nonce);
  for (size_t size = FP_BYTES; size < sha2_digest_size(group->hash); size += 16) {
    anonattest_sha2_absorb(&hash, (const uint8_t[16]){0}, 16);
  }
  absorb_integer(&hash, of->c.word);
  finish_scalar(ch, &hash);
}
