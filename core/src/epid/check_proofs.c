/* Checking non-revoked proofs. For the entry (B', K'), the challenge must be the hash of
 *   R1 = smu K + snu B  and  R2 = smu K' + snu B' - ch T.
 * Decoding refuses T = O, which is what the entry's own member would have to send. */
#include "epid/wire.h"

/* What the proofs of one signature share. */
typedef struct {
  const group_key *group;
  const basic_signature *signature;
  const anonattest_epid_list *sig_rl;
  const uint8_t *proofs; /* one for each entry */
  anonattest_bytes message;
} proof_checker;

/* The next proofs in order, decoded. */
typedef struct {
  size_t first, count;
  nonrevoked_proof *proofs;
  const scratch_space *multiples; /* optional: smu K and snu B of each */
} proof_batch;

/* Checks up to LANES proofs from `at` in the batch, and returns how many hold before one fails. */
OUTLINED size_t count_sound_proofs(const proof_checker *job, const proof_batch *batch, size_t at) {
  const pseudonym *name = &job->signature->name;
  const nonrevoked_proof *proofs = batch->proofs + at;
  const size_t first = batch->first + at;
  pseudonym entries[LANES];
  size_t count = smaller(batch->count - at, LANES);
  while (count > 0 && !pseudonyms_decode(entries, list_entry(job->sig_rl, first), count)) {
    count--;
  }

  fp minus_ch[LANES];
  g1_sum sums[2 * LANES] = {0};
  g1 r[2 * LANES];
  for (size_t i = 0; i < count; i++) {
    const nonrevoked_proof *proof = &proofs[i];
    const scratch_space *known = HAS_COMBS ? batch->multiples : NULL;
    challenge_multiplier(&minus_ch[i], job->group, job->signature->kind, &proof->challenge);
    fp_neg(&minus_ch[i], &minus_ch[i]);
    sums[i] = known ? (g1_sum){{{&known->k.multiples[at + i]}, {&known->b.multiples[at + i]}}}
                    : (g1_sum){{{&name->k, &proof->smu}, {&name->b, &proof->snu}}};
    sums[count + i] = (g1_sum){
        {{&entries[i].k, &proof->smu}, {&entries[i].b, &proof->snu}, {&proof->t, &minus_ch[i]}}};
  }
  g1_sums_vartime(r, sums, 2 * count);

  for (size_t i = 0; i < count; i++) {
    fp c;
    proof_challenge(&c, job->group, job->signature, list_entry(job->sig_rl, first + i),
                    (const g1 *const[]){&proofs[i].t, &r[i], &r[count + i]}, job->message);
    if (!fp_equal(&c, &proofs[i].challenge.c)) {
      return i;
    }
  }
  return count;
}

/* Decodes up to `most` proofs, and stops before one that does not decode. */
INTERNAL void decode_batch(proof_batch *batch, const proof_checker *job, size_t most) {
  const key_kind kind = job->signature->kind;
  const uint8_t *bytes = job->proofs + batch->first * proof_size(kind);
  batch->count =
      proofs_decode(batch->proofs, kind, bytes, smaller(job->sig_rl->count - batch->first, most));
}

INTERNAL void multiply_batch(scratch_space *scratch, size_t count) {
  for (size_t i = 0; i < count; i++) {
    scratch->k.scalars[i] = scratch->proofs[i].smu;
    scratch->b.scalars[i] = scratch->proofs[i].snu;
  }
  g1_bulk_multiples_vartime(scratch->k.multiples, &scratch->k.bulk, scratch->k.scalars, count);
  g1_bulk_multiples_vartime(scratch->b.multiples, &scratch->b.bulk, scratch->b.scalars, count);
}

/* The index of the first entry whose proof does not hold, or the list's count. */
OUTLINED uint32_t find_failed_proof(const proof_checker *job, scratch_space *offered) {
  scratch_space *scratch = repays_scratch(job->sig_rl->count) ? offered : NULL;
  nonrevoked_proof few[LANES];
  proof_batch batch = {.proofs = few, .multiples = scratch};
  size_t room = LANES;
  if (scratch != NULL) {
    batch.proofs = scratch->proofs;
    room = BULK_BATCH;
    g1_bulk_start(&scratch->k.bulk, &job->signature->name.k, job->sig_rl->count);
    g1_bulk_start(&scratch->b.bulk, &job->signature->name.b, job->sig_rl->count);
  }
  for (;; batch.first += batch.count) {
    decode_batch(&batch, job, room);
    if (batch.count == 0) { /* the end of the list, or a proof that does not decode */
      return (uint32_t)batch.first;
    }
    if (scratch != NULL) {
      multiply_batch(scratch, batch.count);
    }
    for (size_t at = 0; at < batch.count; at += LANES) {
      const size_t sound = count_sound_proofs(job, &batch, at);
      if (sound < smaller(batch.count - at, LANES)) {
        return (uint32_t)(batch.first + at + sound);
      }
    }
  }
}
