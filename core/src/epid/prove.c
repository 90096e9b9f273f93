/* Making non-revoked proofs. For an entry (B', K'), the member shows that it knows mu and nu with
 *   mu K + nu B = O  and  mu K' + nu B' = T.
 * The first forces nu = -f mu, so T = mu (K' - f B'), which is O only if the entry is its own. */
#include "epid/wire.h"

typedef struct {
  fp mu, rmu, rnu;
  uint8_t tpm_nonce[TPM_NONCE_BYTES];
} proof_nonces;

/* What the proofs of one signature share. */
typedef struct {
  const anonattest_epid_member *member;
  const anonattest_epid_list *sig_rl;
  const basic_signature *signature;
  anonattest_bytes message;
  const g1_comb *b_comb; /* optional */
} prover;

/* Fewer proofs do not repay a comb of the signature's B. */
#define MIN_PROOFS_FOR_COMB 32

INTERNAL void proof_nonces_random(proof_nonces *r, const prover *job, size_t index,
                                  const uint8_t seed[SEED_BYTES]) {
  uint8_t position[sizeof(uint32_t)];
  random_stream stream;
  store_u32(position, (uint32_t)index);
  stream_start(&stream, PURPOSE_PROOF,
               INPUTS({seed, SEED_BYTES}, {position, sizeof position},
                      {list_entry(job->sig_rl, index), 2 * G1_BYTES}));
  fp_random(&r->mu, &stream);
  fp_random(&r->rmu, &stream);
  fp_random(&r->rnu, &stream);
  tpm_nonce_random(r->tpm_nonce, job->member->kind, &stream);
  WIPE(stream);
}

/* Writes the proofs for `count` entries from `first`, at most LANES. Sets `listed` if one of them
 * is the member's own. Fails before any multiplication if an entry does not decode: outside
 * G1, a proof could give away f. */
OUTLINED anonattest_result prove_with_nonces(uint8_t *out, choice *listed, const prover *job,
                                             size_t first, size_t count,
                                             const proof_nonces *nonces) {
  const anonattest_epid_member *member = job->member;
  pseudonym entries[LANES];
  if (!pseudonyms_decode(entries, list_entry(job->sig_rl, first), count)) {
    return ANONATTEST_LIST_ENTRY;
  }

  enum { T, R1, R2, POINTS };
  struct {
    fp nu[LANES], r1[LANES];
    g1 points[POINTS * LANES];
  } secret;
  g1_sum sums[POINTS * LANES] = {0};
  for (size_t i = 0; i < count; i++) {
    const proof_nonces *n = &nonces[i];
    const pseudonym *entry = &entries[i];
    fp_mul(&secret.nu[i], &member->key.f, &n->mu);
    fp_neg(&secret.nu[i], &secret.nu[i]);
    fp_respond(&secret.r1[i], &n->rnu, &n->rmu, &member->key.f); /* rmu K + rnu B, as K = f B */
    sums[T * count + i].term[0] = (g1_term){&entry->k, &n->mu};
    sums[T * count + i].term[1] = (g1_term){&entry->b, &secret.nu[i]};
    sums[R1 * count + i].term[0] = (g1_term){&job->signature->name.b, &secret.r1[i], job->b_comb};
    sums[R2 * count + i].term[0] = (g1_term){&entry->k, &n->rmu};
    sums[R2 * count + i].term[1] = (g1_term){&entry->b, &n->rnu};
  }
  g1_sums(secret.points, sums, POINTS * count);

  for (size_t i = 0; i < count; i++) {
    const g1 *const points[POINTS] = {&secret.points[T * count + i], &secret.points[R1 * count + i],
                                      &secret.points[R2 * count + i]};
    nonrevoked_proof proof;
    fp ch;
    COPY(proof.t, *points[T]);
    *listed |= g1_is_identity(&proof.t);
    memcpy(proof.challenge.tpm_nonce, nonces[i].tpm_nonce, TPM_NONCE_BYTES);
    proof_challenge(&proof.challenge.c, &member->group, job->signature,
                    list_entry(job->sig_rl, first + i), points, job->message);
    challenge_multiplier(&ch, &member->group, member->kind, &proof.challenge);
    fp_respond(&proof.smu, &nonces[i].rmu, &ch, &nonces[i].mu);
    fp_respond(&proof.snu, &nonces[i].rnu, &ch, &secret.nu[i]);
    proof_encode(out + i * proof_size(member->kind), member->kind, &proof);
  }
  WIPE(secret);
  return ANONATTEST_OK;
}

/* The same with nonces that follow from `seed`. */
INTERNAL anonattest_result prove_batch(uint8_t *out, choice *listed, const prover *job,
                                       size_t first, size_t count, const uint8_t seed[SEED_BYTES]) {
  proof_nonces nonces[LANES];
  for (size_t i = 0; i < count; i++) {
    proof_nonces_random(&nonces[i], job, first + i, seed);
  }
  const anonattest_result result = prove_with_nonces(out, listed, job, first, count, nonces);
  WIPE(nonces);
  return result;
}

/* Whether the proofs can be made, for a quarter of their cost: an own entry has K' = f B'. */
OUTLINED anonattest_result test_entries(const anonattest_epid_list *sig_rl, const fp *f) {
  choice listed = 0;
  for (uint32_t i = 0; i < sig_rl->count; i++) {
    pseudonym entry;
    if (!pseudonyms_decode(&entry, list_entry(sig_rl, i), 1)) {
      return ANONATTEST_LIST_ENTRY;
    }
    g1 own;
    g1_sums(&own, &(const g1_sum){{{&entry.b, f}}}, 1);
    listed |= g1_equal(&own, &entry.k);
    WIPE(own);
  }
  /* Public: whether any entry matched, and not which. */
  return declassify(listed) ? ANONATTEST_MEMBER_LISTED : ANONATTEST_OK;
}
