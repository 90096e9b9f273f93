/* Whether a list revokes a signature. Each function returns the index of the first entry that does,
 * or the list's count. */
#include "epid/wire.h"

/* An entry of a GroupRL or VerifierRL matches as bytes. */
INTERNAL uint32_t find_bytes(const anonattest_epid_list *list, const uint8_t *wanted) {
  const size_t size = anonattest_epid_list_entry_size(list->kind);
  if (list->index != NULL) {
    return index_find(list->index, wanted, size);
  }
  uint32_t index = 0;
  while (index < list->count && !bytes_equal(list_entry(list, index), wanted, size)) {
    index++;
  }
  return index;
}

/* An entry f of a PrivRL matches if K = f B. One that does not decode matches all. */
OUTLINED uint32_t find_key(const anonattest_epid_list *priv_rl, const pseudonym *name,
                           scratch_space *scratch) {
  if (priv_rl->index != NULL) {
    uint8_t encoded[G1_BYTES];
    g1_encode(encoded, &name->k);
    return index_find(priv_rl->index, encoded, sizeof encoded);
  }
  key_scan scan;
  const g1 *multiples;
  uint32_t entry = 0;
  key_scan_start(&scan, priv_rl, 0, &name->b, scratch);
  for (size_t count; (count = key_scan_next(&multiples, &scan)) > 0;) {
    for (size_t i = 0; i < count; i++, entry++) {
      if (fq_equal(&multiples[i].x, &name->k.x) && g1_equal(&multiples[i], &name->k)) {
        return entry;
      }
    }
  }
  return entry;
}

/* What the proofs of one signature share. */
typedef struct {
  const group_key *group;
  const basic_signature *signature;
  const anonattest_epid_list *sig_rl;
  const uint8_t *proofs; /* one for each entry */
  anonattest_bytes message;
  const g1_comb *b_comb, *k_comb; /* optional */
} proof_checker;

/* Checks up to LANES proofs, and returns how many hold before one fails.
 *   R1 = smu K + snu B;  R2 = smu K' + snu B' - ch T
 * Decoding refuses T = O, which is what the entry's own member would have to send. */
OUTLINED size_t count_sound_proofs(const proof_checker *job, size_t first, size_t count) {
  const pseudonym *name = &job->signature->name;
  const key_kind kind = job->signature->kind;
  pseudonym entries[LANES];
  nonrevoked_proof proofs[LANES];
  size_t decoded = 0;
  while (decoded < count &&
         pseudonym_decode(&entries[decoded], list_entry(job->sig_rl, first + decoded)) &&
         proof_decode(&proofs[decoded], kind, job->proofs + (first + decoded) * proof_size(kind))) {
    decoded++;
  }
  if (decoded == 0) {
    return 0;
  }

  fp minus_ch[LANES];
  g1_sum sums[2 * LANES];
  g1 r[2 * LANES];
  for (size_t i = 0; i < decoded; i++) {
    const nonrevoked_proof *proof = &proofs[i];
    challenge_multiplier(&minus_ch[i], job->group, kind, &proof->challenge);
    fp_neg(&minus_ch[i], &minus_ch[i]);
    sums[i] =
        (g1_sum){{{&name->k, &proof->smu, job->k_comb}, {&name->b, &proof->snu, job->b_comb}}};
    sums[decoded + i] = (g1_sum){
        {{&entries[i].k, &proof->smu}, {&entries[i].b, &proof->snu}, {&proof->t, &minus_ch[i]}}};
  }
  g1_sums_vartime(r, sums, 2 * decoded);

  for (size_t i = 0; i < decoded; i++) {
    fp c;
    proof_challenge(&c, job->group, name, list_entry(job->sig_rl, first + i),
                    (const g1 *const[]){&proofs[i].t, &r[i], &r[decoded + i]}, job->message);
    if (!fp_equal(&c, &proofs[i].challenge.c)) {
      return i;
    }
  }
  return decoded;
}

/* An entry of a SigRL matches unless its proof holds. */
INTERNAL uint32_t find_failed_proof(proof_checker *job, scratch_space *scratch) {
  if (scratch != NULL && job->sig_rl->count >= MIN_PROOFS_FOR_COMBS) {
    const pseudonym *name = &job->signature->name;
    g1_combs_build(scratch->proofs, (const g1 *const[]){&name->b, &name->k}, 2, SCALARS_PUBLIC);
    job->b_comb = &scratch->proofs[0];
    job->k_comb = &scratch->proofs[1];
  }
  for (uint32_t first = 0; first < job->sig_rl->count; first += LANES) {
    const size_t count = smaller(job->sig_rl->count - first, LANES);
    const size_t sound = count_sound_proofs(job, first, count);
    if (sound < count) {
      return first + (uint32_t)sound;
    }
  }
  return job->sig_rl->count;
}
