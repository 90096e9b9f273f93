/* The byte formats and hash transcripts of EPID. Both curves put the same fields in the same order,
 * which is written once in epid/layouts. This is what a curve's folder provides beside that.
 * A decoder accepts only canonical values, and no identity point. */
#ifndef ANONATTEST_EPID_WIRE_H
#define ANONATTEST_EPID_WIRE_H

#include "epid/types.h"
#include "protocol/header.h"

/* Takes a bare file of the right size and header, and fills the whole key. */
INTERNAL anonattest_result group_key_decode(group_key *r, const uint8_t *bytes);

/* Takes a full or a compressed key. Of a compressed one, A is known only up to its sign. */
INTERNAL anonattest_result member_key_decode(member_key *r, const group_key *group,
                                             anonattest_bytes bytes);
INLINED bool is_compressed_key(anonattest_bytes bytes);

INTERNAL anonattest_result join_request_decode(join_request *r, const group_key *group,
                                               anonattest_bytes bytes);
INTERNAL void join_request_encode(uint8_t *bytes, const group_key *group, const join_request *r);

/* B, K and T. */
INLINED void read_signature_points(basic_signature *r, reader *in);
/* Whether up to LANES entries of a SigRL all decode. */
INTERNAL bool pseudonyms_decode(pseudonym *r, const uint8_t *bytes, size_t count);

/* Narrows a list's file to the bare one, which has at least its fixed part. */
INLINED anonattest_result list_file_open(anonattest_bytes *file, anonattest_epid_list_kind kind,
                                         const anonattest_bytes *ca);

/* Challenges. */
INTERNAL void join_challenge(fp *c, const group_key *group, const join_request *request,
                             const g1 *r, const uint8_t *issuer_nonce);
/* The part of a signature's challenge that depends on neither the message nor the SigRL. */
INTERNAL void signature_commitment(fp *r, const group_key *group, const basic_signature *signature,
                                   const g1 *r1, const fq12 *r2);
INTERNAL void signature_challenge(fp *c, const group_key *group, const fp *commitment,
                                  sig_rl_claim sig_rl, anonattest_bytes message);
/* `points` is the proof's T, R1 and R2. */
INTERNAL void proof_challenge(fp *c, const group_key *group, const basic_signature *signature,
                              const uint8_t *entry, const g1 *const points[3],
                              anonattest_bytes message);
/* What the responses multiply their secrets by. */
INTERNAL void challenge_multiplier(fp *ch, const group_key *group, key_kind kind,
                                   const challenge *of);

#endif
