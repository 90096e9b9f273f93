/* The two checks on a credential: that the issuer made it, and for whose key. */
#include "daa/wire.h"

/* An issuer's credential satisfies e(A, Y) = e(B, P2) and e(A + D, X) = e(C, P2), and so does any
 * multiple of it. With two weights that its maker could not foresee, both are one equation:
 *   e(a A, Y) e(b (A + D), X) e(a B + b C, -P2) = 1.
 * A false one passes once in 2^128. Several such products multiply by adding their arguments. */
typedef struct {
  fp a, b;
} weights;

/* Of 128 bits each, and not zero. */
INTERNAL void weights_random(weights *r, random_stream *stream) {
  uint8_t block[SHA256_BYTES];
  stream_next(block, stream);
  words_from_bytes(r->a.word, FP_WORDS, block, sizeof block / 2);
  words_from_bytes(r->b.word, FP_WORDS, block + sizeof block / 2, sizeof block / 2);
  r->a.word[0] |= fp_is_zero(&r->a);
  r->b.word[0] |= fp_is_zero(&r->b);
}

INTERNAL void argument_sums(g1_sum sums[PAIRS], const credential_points *given, const weights *by) {
  const g1 *part = given->point;
  sums[WITH_Y] = (g1_sum){{{&part[PART_A], &by->a}}};
  sums[WITH_X] = (g1_sum){{{&part[PART_A], &by->b}, {&part[PART_D], &by->b}}};
  sums[WITH_MINUS_P2] = (g1_sum){{{&part[PART_B], &by->a}, {&part[PART_C], &by->b}}};
}

OUTLINED choice pairings_cancel(const anonattest_daa_group *group, const g1 arguments[PAIRS]) {
  const g2_prepared *const second[PAIRS] = {&group->prepared[0], &group->prepared[1],
                                            &group->prepared[2]};
  fq12 product;
  pairing_product(&product, arguments, second, PAIRS);
  return fq12_is_one(&product);
}

/* A credential, and if the size says so the issuer's proof that B and D have one logarithm to the
 * bases P1 and Q. */
typedef struct {
  credential_points value;
  bool has_proof;
  fp c, s;
} issued_credential;

INTERNAL anonattest_result issued_decode(issued_credential *r, anonattest_bytes bytes) {
  r->has_proof = bytes.size == ANONATTEST_DAA_ISSUED_BYTES;
  TRY(file_header_check(bytes, DAA_FILE_CREDENTIAL));
  if (!r->has_proof && bytes.size != ANONATTEST_DAA_CREDENTIAL_BYTES) {
    return ANONATTEST_KEY_SIZE;
  }
  reader in = {bytes.data + FILE_HEADER_BYTES, 1};
  read_credential(&r->value, &in);
  if (r->has_proof) {
    read_fp(&r->c, &in);
    read_fp(&r->s, &in);
  }
  /* Public: whether the credential is well formed. */
  return declassify(in.sound) ? ANONATTEST_OK : ANONATTEST_KEY_ENCODING;
}

INTERNAL void issued_encode(uint8_t *bytes, const issued_credential *issued) {
  fp_encode(write_fp(write_credential_file(bytes, &issued->value), &issued->c), &issued->s);
}

/* r = s first - c second. One multiple at a time, to fit the secure signer's stack. */
OUTLINED void implied_commitment(g1 *r, const issued_credential *issued, const g1 *first,
                                 const g1 *second) {
  g1 multiples[2];
  g1_terms(multiples, (const g1_term[]){{first, &issued->s}, {second, &issued->c}}, 2);
  g1_negate_if(&multiples[1], 1);
  g1_sums(r, &(const g1_sum){{{&multiples[0]}, {&multiples[1]}}}, 1);
}

/* c must be the hash of  s P1 - c B  and  s Q - c D. */
INTERNAL choice issued_proof_holds(const issued_credential *issued, const g1 *q) {
  g1 commitments[2];
  fp c;
  g1_set_generator(&commitments[0]);
  implied_commitment(&commitments[0], issued, &commitments[0], &issued->value.point[PART_B]);
  implied_commitment(&commitments[1], issued, q, &issued->value.point[PART_D]);
  credential_challenge(&c, commitments, q, &issued->value);
  return fp_equal(&c, &issued->c);
}
