/* The byte formats and hash transcripts of ECC-DAA, which a curve's folder provides.
 * A decoder accepts only canonical values, and the identity has no encoding. */
#ifndef ANONATTEST_DAA_WIRE_H
#define ANONATTEST_DAA_WIRE_H

#include "daa/types.h"
#include "protocol/cursor.h"

INTERNAL void read_point(g1 *r, reader *in);
INTERNAL uint8_t *write_point(uint8_t *out, const g1 *point);

INTERNAL void second_generator(g2 *r);
/* Takes the key alone, or with its proof. */
INTERNAL anonattest_result issuer_public_decode(issuer_public *r, anonattest_bytes bytes);
INTERNAL void issuer_public_encode(uint8_t *bytes, const issuer_public *key);

INTERNAL void read_credential(credential_points *r, reader *in);
INTERNAL uint8_t *write_credential(uint8_t *out, const credential_points *value);
INTERNAL void read_proof(key_proof *r, reader *in);
INTERNAL uint8_t *write_proof(uint8_t *out, const key_proof *value);

/* `pseudonym` is NULL without a basename. The caller has checked the size. */
INTERNAL choice signature_decode(key_proof *r, credential_points *randomized, g1 *pseudonym,
                                 const uint8_t *bytes);
INTERNAL void signature_encode(uint8_t *bytes, const key_proof *value,
                               const credential_points *randomized, const g1 *pseudonym);

/* Challenges. */
INTERNAL void issuer_key_challenge(fp *c, const g2 commitments[KEY_PARTS], const g2 key[KEY_PARTS]);
INTERNAL void credential_challenge(fp *c, const g1 commitments[2], const g1 *q,
                                   const credential_points *issued);
INTERNAL void statement_digest(fp *digest, const statement *of);
INTERNAL void proof_challenge(fp *c, const uint8_t n[FP_BYTES], const fp *digest);

#endif
