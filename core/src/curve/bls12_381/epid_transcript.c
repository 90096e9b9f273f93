/* What EPID hashes on this curve. Hp(use, data) is SHA-256(the bare group file || use || data) as
 * an integer, modulo p. Every field but a last message has a fixed size. */
#include "curve/bls12_381/transcript.h"
#include "epid/wire.h"

typedef enum { HASH_JOIN = 1, HASH_COMMITMENT, HASH_SIGNATURE, HASH_PROOF } hash_use;

INTERNAL void start_transcript(anonattest_sha2 *hash, const group_key *group, hash_use use) {
  *hash = group->prefix[PLAIN];
  absorb_byte(hash, use);
}

/* Hp(1, F || R || nonce) */
INTERNAL void join_challenge(fp *c, const group_key *group, const join_request *request,
                             const g1 *r, const uint8_t *issuer_nonce) {
  anonattest_sha2 hash;
  start_transcript(&hash, group, HASH_JOIN);
  absorb_points(&hash, POINTS(&request->f_point, r));
  anonattest_sha2_absorb(&hash, issuer_nonce, ANONATTEST_EPID_JOIN_NONCE_BYTES);
  finish_scalar(c, &hash);
}

/* Hp(2, B || K || T || R1 || R2) */
OUTLINED void signature_commitment(fp *r, const group_key *group, const basic_signature *signature,
                                   const g1 *r1, const fq12 *r2) {
  uint8_t bytes[GT_BYTES];
  anonattest_sha2 hash;
  start_transcript(&hash, group, HASH_COMMITMENT);
  absorb_points(&hash, POINTS(&signature->name.b, &signature->name.k, &signature->t, r1));
  gt_encode(bytes, r2);
  anonattest_sha2_absorb(&hash, bytes, sizeof bytes);
  finish_scalar(r, &hash);
}

/* Hp(3, commitment || SigRL version || proof count || m) */
INTERNAL void signature_challenge(fp *c, const group_key *group, const fp *commitment,
                                  sig_rl_claim sig_rl, anonattest_bytes message) {
  anonattest_sha2 hash;
  start_transcript(&hash, group, HASH_SIGNATURE);
  absorb_integer(&hash, commitment->word);
  absorb_u32(&hash, sig_rl.version);
  absorb_u32(&hash, sig_rl.count);
  anonattest_sha2_absorb(&hash, message.data, message.size);
  finish_scalar(c, &hash);
}

/* Hp(4, the signature's c || B || K || B' || K' || T || R1 || R2). That c stands for the message,
 * and ties the proof to one signature. */
INTERNAL void proof_challenge(fp *c, const group_key *group, const basic_signature *signature,
                              const uint8_t *entry, const g1 *const points[3],
                              anonattest_bytes message) {
  (void)message;
  anonattest_sha2 hash;
  start_transcript(&hash, group, HASH_PROOF);
  absorb_integer(&hash, signature->challenge.c.word);
  absorb_points(&hash, POINTS(&signature->name.b, &signature->name.k));
  anonattest_sha2_absorb(&hash, entry, 2 * G1_BYTES);
  absorb_points(&hash, points, 3);
  finish_scalar(c, &hash);
}

INTERNAL void challenge_multiplier(fp *ch, const group_key *group, key_kind kind,
                                   const challenge *of) {
  (void)group;
  (void)kind;
  *ch = of->c;
}
