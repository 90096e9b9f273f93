/* The member's proof that it knows sk with V = sk G, and under a basename K = sk J. A join request
 * has G = P1, and a signature G = S. */
#include "daa/wire.h"

INTERNAL anonattest_result message_check(const anonattest_daa_message *message) {
  const size_t most = message->raw ? 0 : ANONATTEST_DAA_MAX_NONCE_BYTES;
  return message->nonce.size <= most ? ANONATTEST_OK : ANONATTEST_MESSAGE_NONCE;
}

/* Fills in the message, and its J if it has a basename. */
INTERNAL void statement_start(statement *r, const uint8_t *group_id,
                              const anonattest_daa_message *message) {
  r->group_id = group_id;
  r->message = message;
  if (has_basename(message)) {
    (void)hash_to_g1_vartime(&r->point[AT_J], ANONATTEST_SHA256, message->basename);
  }
}

anonattest_result anonattest_daa_hash_basename(uint8_t base[ANONATTEST_DAA_POINT_BYTES],
                                               uint32_t *counter, anonattest_bytes basename) {
  g1 point;
  const uint32_t passed_over = hash_to_g1_vartime(&point, ANONATTEST_SHA256, basename);
  (void)write_point(base, &point);
  if (counter != NULL) {
    *counter = passed_over;
  }
  return conclude(ANONATTEST_OK);
}

/* What a signer proves with. Wipe it. */
typedef struct {
  fp blinding, key, k;
  random_stream stream; /* of this key, base, blinding and message */
} prover;

/* With G = blinding base, every point is a multiple of `base` or of J: never of a host's choice. */
OUTLINED void commit(statement *about, const g1 *base, const prover *secret) {
  fp blinded[2];
  fp_mul(&blinded[0], &secret->blinding, &secret->key);
  fp_mul(&blinded[1], &secret->blinding, &secret->k);
  const g1 *j = &about->point[AT_J];
  const g1_term terms[] = {[AT_G] = {base, &secret->blinding},
                           [AT_V] = {base, &blinded[0]},
                           [AT_E] = {base, &blinded[1]},
                           [AT_L] = {j, &secret->k},
                           [AT_K] = {j, &secret->key}};
  g1_terms(about->point, terms, has_basename(about->message) ? AT_K + 1 : AT_E + 1);
  WIPE(blinded);
}

/* Writes the proof. It is apart from prove(), so that its frame and the deepest do not add up. */
OUTLINED void respond(uint8_t *out, const statement *about, prover *secret) {
  key_proof made;
  do { /* a TPM's n is below p, and has no leading zero */
    scalar_bytes_random(made.n, &secret->stream);
    /* Public: the proof carries n, and a rejected one says nothing about k. */
    declassify_memory(made.n, 1);
  } while (made.n[0] == 0);
  statement_digest(&made.c, about);
  proof_challenge(&made.c, made.n, &made.c);
  fp_respond(&made.s, &secret->k, &made.c, &secret->key);
  (void)write_proof(out, &made);
}

/* Completes a statement that has been started, and writes its proof. */
INTERNAL void prove(uint8_t *out, statement *about, const g1 *base, prover *secret) {
  fp_random(&secret->k, &secret->stream);
  commit(about, base, secret);
  respond(out, about, secret);
}

/* The commitments that a proof implies: E = s G - c V, then L = s J - c K. The sums borrow
 * `minus_c`. */
INTERNAL void commitment_sums(g1_sum sums[2], fp *minus_c, const statement *about,
                              const key_proof *given) {
  const g1 *at = about->point;
  fp_neg(minus_c, &given->c);
  sums[0] = (g1_sum){{{&at[AT_G], &given->s}, {&at[AT_V], minus_c}}};
  sums[1] = (g1_sum){{{&at[AT_J], &given->s}, {&at[AT_K], minus_c}}};
}

/* Once those are in the statement: whether the challenge is their hash. */
INTERNAL bool challenge_matches(const statement *about, const key_proof *given) {
  if (g1_is_identity(&about->point[AT_E]) ||
      (has_basename(about->message) && g1_is_identity(&about->point[AT_L]))) {
    return false;
  }
  fp c;
  statement_digest(&c, about);
  proof_challenge(&c, given->n, &c);
  return fp_equal(&c, &given->c);
}

/* For a statement that lacks only its commitments. All of it is public. */
INTERNAL bool proof_holds(statement *about, const key_proof *given) {
  g1_sum sums[2];
  fp minus_c;
  commitment_sums(sums, &minus_c, about, given);
  g1_sums_vartime(&about->point[AT_E], sums, has_basename(about->message) ? 2 : 1);
  return challenge_matches(about, given);
}
