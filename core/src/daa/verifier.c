/* Verification. One signature is a batch of one: first each proof, then the pairings of all at
 * once, then each signature against the lists. */
#include "daa/wire.h"

/* The first arguments of one signature's pairings. All are the identity once it has failed. */
typedef g1 pairing_arguments[PAIRS];

/* What the lists ask of a signature: (J, K) under a basename, and otherwise (S, W). A rogue key f
 * has W = f S. The proof shows that K = f J is the same test, and that one can be indexed. */
typedef struct {
  g1 base, multiple;
} key_image;

typedef struct {
  const anonattest_daa_verifier *verifier;
  const anonattest_daa_claim *claims;
  anonattest_daa_report *reports;
  pairing_arguments *arguments;
  key_image *images;
  size_t count;
} batch;

/* A signature, decoded. */
typedef struct {
  size_t index; /* in the batch */
  credential_points randomized;
  key_proof proof;
  statement about;
} opened_claim;

/* `r` holds the claim that was opened last, if any: its J serves again under the same basename. */
INTERNAL anonattest_result claim_open(opened_claim *r, const anonattest_daa_claim *claim,
                                      const uint8_t *group_id) {
  const anonattest_daa_message *message = &claim->message;
  TRY(message_check(message));
  TRY(file_header_check(claim->signature, DAA_FILE_SIGNATURE));
  if (claim->signature.size != anonattest_daa_signature_size(message)) {
    return ANONATTEST_SIGNATURE_SIZE;
  }
  const anonattest_daa_message *last = r->about.message;
  if (last != NULL && last->basename.size == message->basename.size &&
      bytes_equal(last->basename.data, message->basename.data, message->basename.size)) {
    r->about.message = message;
  } else {
    statement_start(&r->about, group_id, message);
  }
  if (!signature_decode(&r->proof, &r->randomized, pseudonym_in(&r->about),
                        claim->signature.data)) {
    return ANONATTEST_SIGNATURE_FIELD;
  }
  r->about.point[AT_G] = r->randomized.point[PART_B];
  r->about.point[AT_V] = r->randomized.point[PART_D];
  return ANONATTEST_OK;
}

/* A container of pseudonyms says nothing of signatures under another basename. */
INTERNAL anonattest_result basename_check(const anonattest_daa_list *pseudonyms,
                                          const statement *about) {
  if (pseudonyms == NULL || pseudonyms->base == NULL) {
    return ANONATTEST_OK;
  }
  if (!has_basename(about->message)) {
    return ANONATTEST_LIST_NEEDS_BASENAME;
  }
  uint8_t base[POINT_BYTES];
  (void)write_point(base, &about->point[AT_J]);
  return bytes_equal(base, pseudonyms->base, sizeof base) ? ANONATTEST_OK
                                                          : ANONATTEST_LIST_OTHER_BASENAME;
}

/* Checks up to LANES proofs, and in the same passes over the lanes weighs their credentials. */
OUTLINED void check_opened(const batch *job, opened_claim *claims, size_t count,
                           random_stream *stream) {
  enum { FOR_E = PAIRS, FOR_L, KINDS };
  weights by[LANES];
  fp minus_c[LANES];
  g1_sum sums[KINDS * LANES] = {0}; /* alike sums lie side by side */
  g1 points[KINDS * LANES];
  size_t kinds = FOR_L;
  for (size_t i = 0; i < count; i++) {
    g1_sum own[KINDS];
    weights_random(&by[i], stream);
    argument_sums(own, &claims[i].randomized, &by[i]);
    commitment_sums(own + FOR_E, &minus_c[i], &claims[i].about, &claims[i].proof);
    if (has_basename(claims[i].about.message)) {
      kinds = KINDS;
    } else {
      own[FOR_L] = (g1_sum){0};
    }
    for (size_t kind = 0; kind < KINDS; kind++) {
      sums[kind * count + i] = own[kind];
    }
  }
  g1_sums_vartime(points, sums, kinds * count);

  for (size_t i = 0; i < count; i++) {
    opened_claim *claim = &claims[i];
    for (size_t kind = FOR_E; kind < kinds; kind++) {
      claim->about.point[AT_E + kind - FOR_E] = points[kind * count + i];
    }
    if (!challenge_matches(&claim->about, &claim->proof)) {
      job->reports[claim->index].result = ANONATTEST_CHALLENGE_MISMATCH;
      continue;
    }
    for (size_t pair = 0; pair < PAIRS; pair++) {
      job->arguments[claim->index][pair] = points[pair * count + i];
    }
    const bool named = has_basename(claim->about.message);
    COPY(job->images[claim->index].base, claim->about.point[named ? AT_J : AT_G]);
    COPY(job->images[claim->index].multiple, claim->about.point[named ? AT_K : AT_V]);
  }
}

/* The weights depend on every signature too, as a hedge against a weak generator. A large batch
 * still needs secret `entropy`: through the messages, a forger chooses which terms are added. */
INTERNAL void weights_stream(random_stream *r, const batch *job, const uint8_t *entropy) {
  stream_start(
      r, PURPOSE_DAA_WEIGHTS,
      INPUTS({entropy, ANONATTEST_ENTROPY_BYTES}, {job->verifier->group->id, GROUP_ID_BYTES}));
  for (size_t i = 0; i < job->count; i++) {
    const anonattest_bytes signature = job->claims[i].signature;
    const size_t size = smaller(signature.size, ANONATTEST_DAA_SIGNATURE_BYTES);
    stream_start(r, PURPOSE_DAA_WEIGHTS, INPUTS({r->seed, SEED_BYTES}, {signature.data, size}));
  }
}

OUTLINED void check_proofs(const batch *job, const uint8_t *entropy) {
  random_stream stream;
  opened_claim waiting[LANES] = {0};
  size_t count = 0;
  weights_stream(&stream, job, entropy);
  for (size_t i = 0; i < job->count; i++) {
    opened_claim *claim = &waiting[count];
    claim->index = i;
    anonattest_result result = claim_open(claim, &job->claims[i], job->verifier->group->id);
    if (result == ANONATTEST_OK) {
      result = basename_check(job->verifier->pseudonym_list, &claim->about);
    }
    job->reports[i] = (anonattest_daa_report){result};
    count += result == ANONATTEST_OK;
    if (count == LANES || i + 1 == job->count) {
      check_opened(job, waiting, count, &stream);
      count = 0;
    }
  }
}

INTERNAL bool credentials_hold(const batch *job, size_t first, size_t count) {
  size_t standing = 0;
  for (size_t i = first; i < first + count; i++) {
    standing += job->reports[i].result == ANONATTEST_OK;
  }
  if (standing == 0) {
    return true;
  }
  pairing_arguments sums;
  if (count > 1) {
    g1_column_sums(sums, (const g1 *)(job->arguments + first), PAIRS, count);
  }
  return pairings_cancel(job->verifier->group, count > 1 ? sums : job->arguments[first]);
}

/* Tries the whole batch. A run that fails is halved, and one that holds is followed by one twice as
 * long: a lone forgery costs about 2 log2(count) checks, and nothing but forgeries one for each. */
INTERNAL void check_credentials(const batch *job) {
  size_t run = job->count;
  for (size_t first = 0; first < job->count;) {
    run = smaller(run, job->count - first);
    if (credentials_hold(job, first, run)) {
      first += run;
      run *= 2;
    } else if (run > 1) {
      run /= 2;
    } else {
      job->reports[first++].result = ANONATTEST_CREDENTIAL_MISMATCH;
    }
  }
}

INTERNAL anonattest_result check_lists(const batch *job, size_t index) {
  const anonattest_daa_verifier *verifier = job->verifier;
  const key_image *image = &job->images[index];
  anonattest_daa_report *report = &job->reports[index];
  if (verifier->rogue_list != NULL) {
    const uint32_t entry =
        find_rogue_key(verifier->rogue_list, &image->base, &image->multiple, verifier->scratch);
    TRY(consulted(report, verifier->rogue_list, entry, ANONATTEST_KEY_LISTED));
  }
  if (verifier->pseudonym_list == NULL || !has_basename(&job->claims[index].message)) {
    return ANONATTEST_OK;
  }
  uint8_t pseudonym[POINT_BYTES];
  const list_view view = view_of(verifier->pseudonym_list);
  (void)write_point(pseudonym, &image->multiple);
  return consulted(report, verifier->pseudonym_list, find_bytes(&view, pseudonym),
                   ANONATTEST_PSEUDONYM_LISTED);
}

OUTLINED void check_revocations(const batch *job) {
  for (size_t i = 0; i < job->count; i++) {
    if (job->reports[i].result == ANONATTEST_OK) {
      job->reports[i].result = check_lists(job, i);
    }
  }
}

INTERNAL anonattest_result check_batch(const batch *job, const uint8_t *entropy) {
  const anonattest_daa_verifier *verifier = job->verifier;
  TRY(group_check(verifier->group));
  TRY(list_check(verifier->rogue_list, ANONATTEST_DAA_ROGUE_LIST, verifier->group->id));
  TRY(list_check(verifier->pseudonym_list, ANONATTEST_DAA_PSEUDONYM_LIST, verifier->group->id));
  TRY(scratch_check(verifier->scratch, verifier->scratch_size, sizeof(bulk_space)));
  if (!entropy_is_alive(entropy)) {
    return ANONATTEST_ENTROPY;
  }
  check_proofs(job, entropy);
  check_credentials(job);
  check_revocations(job);
  return ANONATTEST_OK;
}

/* A failure of the whole is also each report's. */
INTERNAL anonattest_result conclude_batch(const batch *job, anonattest_result result) {
  result = conclude(result);
  for (size_t i = 0; i < job->count && result != ANONATTEST_OK; i++) {
    job->reports[i] = (anonattest_daa_report){result};
  }
  return result;
}

anonattest_result anonattest_daa_verify(anonattest_daa_report *report,
                                        const anonattest_daa_verifier *verifier,
                                        const anonattest_daa_claim *claim,
                                        const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]) {
  anonattest_daa_report unwanted;
  pairing_arguments arguments;
  key_image image;
  const batch job = {verifier, claim, report ? report : &unwanted, &arguments, &image, 1};
  (void)conclude_batch(&job, check_batch(&job, entropy));
  return job.reports->result;
}

/* A byte more, so that only too many claims give 0. */
size_t anonattest_daa_batch_size(uint32_t count) {
  return size_with_entries(1, count, sizeof(pairing_arguments) + sizeof(key_image));
}

anonattest_result anonattest_daa_verify_batch(anonattest_daa_report *reports, void *memory,
                                              size_t size, const anonattest_daa_verifier *verifier,
                                              const anonattest_daa_claim *claims, uint32_t count,
                                              const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]) {
  batch job = {verifier, claims, reports, memory, NULL, count};
  const size_t needed = anonattest_daa_batch_size(count);
  const bool fits = needed != 0 && claim_memory(memory, size, needed) == ANONATTEST_OK;
  job.images = fits ? (key_image *)(job.arguments + count) : NULL;
  return conclude_batch(&job, fits ? check_batch(&job, entropy) : ANONATTEST_MEMORY);
}
