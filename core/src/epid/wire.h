/* The byte formats and hash transcripts of EPID, which a curve's folder provides.
 * A decoder accepts only canonical values, and no identity point. */
#ifndef ANONATTEST_EPID_WIRE_H
#define ANONATTEST_EPID_WIRE_H

#include "epid/types.h"

/* Groups. Decoding fills the whole key. */
INTERNAL anonattest_result gid_decode(anonattest_hash_algorithm *hash, const uint8_t *gid);
INTERNAL anonattest_result group_key_decode(group_key *r, const uint8_t *bytes);
INTERNAL void group_key_encode(uint8_t *bytes, const group_key *group);

/* Secrets. Each begins with the group id. A credential is a key without f. */
INTERNAL anonattest_result issuer_key_decode(fp *gamma, const group_key *group,
                                             anonattest_bytes bytes);
INTERNAL void issuer_key_encode(uint8_t *bytes, const uint8_t *gid, const fp *gamma);
INTERNAL void credential_encode(uint8_t *bytes, const group_key *group, const member_key *key);
INTERNAL void member_key_encode(uint8_t *bytes, const group_key *group, const member_key *key);
/* Takes a full or a compressed key. Of a compressed one, A is known only up to its sign. */
INTERNAL anonattest_result member_key_decode(member_key *r, const group_key *group,
                                             anonattest_bytes bytes);
/* x and f of the compressed key with this seed. */
INTERNAL void member_key_from_seed(member_key *r, const uint8_t seed[SEED_BYTES]);
INTERNAL void compressed_key_encode(uint8_t *bytes, const group_key *group, const member_key *key,
                                    const uint8_t seed[SEED_BYTES]);

INTERNAL anonattest_result join_request_decode(join_request *r, const group_key *group,
                                               anonattest_bytes bytes);
INTERNAL void join_request_encode(uint8_t *bytes, const group_key *group, const join_request *r);

/* Signatures: a head of the basic signature and the SigRL's version and count, then the proofs. */
#define MAX_HEAD_BYTES (3 * G1_BYTES + 5 * sizeof(fp) + TPM_NONCE_BYTES + 2 * sizeof(uint32_t))
#define MAX_PROOF_BYTES (G1_BYTES + 3 * sizeof(fp) + TPM_NONCE_BYTES)
INTERNAL size_t signature_head_size(key_kind kind);
INTERNAL size_t proof_size(key_kind kind);
/* Whether a signature of `size` bytes that has this first proof would be read as the other kind. */
INTERNAL bool is_misread(key_kind kind, size_t size, const uint8_t *first_proof);
INTERNAL anonattest_result basic_signature_decode(basic_signature *r, key_kind kind,
                                                  const uint8_t *bytes);
INTERNAL void signature_head_encode(uint8_t *bytes, const basic_signature *signature,
                                    uint32_t sig_rl_version, uint32_t proof_count);
INTERNAL bool proof_decode(nonrevoked_proof *r, key_kind kind, const uint8_t *bytes);
INTERNAL void proof_encode(uint8_t *bytes, key_kind kind, const nonrevoked_proof *proof);
INTERNAL bool pseudonym_decode(pseudonym *r, const uint8_t *bytes);

/* Challenges. */
INTERNAL void join_challenge(fp *c, const group_key *group, const join_request *request,
                             const g1 *r, const uint8_t *issuer_nonce);
/* The part of a signature's challenge that does not depend on the message. */
INTERNAL void signature_commitment(fp *r, const group_key *group, const basic_signature *signature,
                                   const g1 *r1, const fq12 *r2);
INTERNAL void signature_challenge(fp *c, const group_key *group, const fp *commitment,
                                  anonattest_bytes message);
/* `points` is the proof's T, R1 and R2. */
INTERNAL void proof_challenge(fp *c, const group_key *group, const pseudonym *signer,
                              const uint8_t *entry, const g1 *const points[3],
                              anonattest_bytes message);
/* What the responses multiply their secrets by. */
INTERNAL void challenge_multiplier(fp *ch, const group_key *group, key_kind kind,
                                   const challenge *of);

#endif
