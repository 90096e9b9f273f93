/* The byte formats and hash transcripts of ECC-DAA. Both curves put the same fields in the same
 * order, which is written once in layouts.c. This is what a curve's folder provides beside that.
 * A decoder accepts only canonical values, and never the identity. */
#ifndef ANONATTEST_DAA_WIRE_H
#define ANONATTEST_DAA_WIRE_H

#include "daa/types.h"

INTERNAL void read_point(g1 *r, reader *in);
INTERNAL uint8_t *write_point(uint8_t *out, const g1 *point);
INTERNAL void read_credential(credential_points *r, reader *in);
/* Whether `count` public points, end to end, all decode. */
INTERNAL bool points_decode(const uint8_t *bytes, size_t count);

INTERNAL void second_generator(g2 *r);
/* The point is on the twist, but may be outside G2. */
INTERNAL void read_twist_point(g2 *r, reader *in);
INTERNAL uint8_t *write_twist_point(uint8_t *out, const g2 *point);

/* What is ours on both curves begins with a head: its version alone, or else a file's header. */
#define HEAD_BYTES (FILE_HEADER_BYTES > 0 ? FILE_HEADER_BYTES : 1)
INLINED uint8_t *write_head(uint8_t *out, unsigned kind);
INLINED anonattest_result head_check(const uint8_t *bytes, unsigned kind);

/* A hello is a head, the signing key and the endorsement key. The curve's `greeting` holds them,
 * the first as `q`. */
#define HELLO_KEY_AREA HEAD_BYTES
#define HELLO_ENDORSEMENT_AREA (HELLO_KEY_AREA + ANONATTEST_DAA_KEY_AREA_BYTES)
typedef struct greeting greeting;
INTERNAL anonattest_result hello_decode(greeting *r, anonattest_bytes hello);
/* A software signer's, from its two public keys. */
INTERNAL void hello_encode(uint8_t bytes[ANONATTEST_DAA_HELLO_BYTES], const g1 *q,
                           const g1 *endorsement);

/* Draws a seed, and writes the `secret` of a challenge, which carries it to an endorsement key. */
INTERNAL void send_seed(uint8_t *out, uint8_t seed[SEED_BYTES], const greeting *to,
                        random_stream *stream);
INTERNAL size_t sent_seed_size(const greeting *to);
/* The software signer's side. Fails before any multiplication unless the point is in G1. */
OUTLINED bool receive_seed(uint8_t seed[SEED_BYTES], const uint8_t *secret,
                           const fp *endorsement_key, const uint8_t *hello);

/* Challenges. */
INTERNAL void issuer_key_challenge(fp *c, const g2 commitments[KEY_PARTS], const g2 key[KEY_PARTS]);
INTERNAL void credential_challenge(fp *c, const g1 commitments[2], const g1 *q,
                                   const credential_points *issued);
INTERNAL void statement_digest(fp *digest, const statement *of);
INTERNAL void proof_challenge(fp *c, const uint8_t n[FP_BYTES], const fp *digest);

#endif
