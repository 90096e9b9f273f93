/* Finishing a signature, and the order in which its parts are released. */
#include "epid/wire.h"

/* One signature in the making. */
typedef struct {
  const anonattest_epid_signer *signer;
  anonattest_bytes message;
  const uint8_t *entropy;
  const anonattest_sink *sink; /* NULL to write to `next` */
  uint8_t *next;
} signing;

INTERNAL uint32_t signer_proof_count(const anonattest_epid_signer *signer) {
  return signer->sig_rl != NULL ? signer->sig_rl->count : 0;
}

INLINED sig_rl_claim claim_of(const anonattest_epid_signer *signer) {
  return (sig_rl_claim){signer->sig_rl ? signer->sig_rl->version : 0, signer_proof_count(signer)};
}

size_t anonattest_epid_signature_size(const anonattest_epid_signer *signer) {
  const key_kind kind = signer->member->kind;
  return size_with_entries(signature_head_size(kind), signer_proof_count(signer), proof_size(kind));
}

/* Nothing leaves that an accelerator computed after its fault. */
INTERNAL void emit(signing *job, const uint8_t *piece, size_t size) {
  if (job->sink == NULL) {
    job->next = write_bytes(job->next, piece, size);
  } else if (!field_has_failed()) {
    /* Public: a part of the signature, of a member that test_entries has cleared. */
    declassify_memory(piece, size);
    job->sink->write(job->sink->context, (anonattest_bytes){piece, size});
  }
}

OUTLINED void emit_head(signing *job, const basic_signature *basic) {
  uint8_t head[MAX_HEAD_BYTES];
  signature_head_encode(head, basic, claim_of(job->signer));
  emit(job, head, signature_head_size(basic->kind));
}

/* The basic challenge ties the proofs' nonces to this signature and message. */
OUTLINED anonattest_result emit_proofs(signing *job, const basic_signature *basic) {
  const anonattest_epid_signer *signer = job->signer;
  const uint32_t count = signer->sig_rl->count;
  prover statement = {signer->member, signer->sig_rl, basic, job->message};
  g1_comb b_comb;
  if (HAS_COMBS && count >= MIN_PROOFS_FOR_COMB) {
    g1_combs_build(&b_comb, (const g1 *const[]){&basic->name.b}, 1, SCALARS_SECRET);
    statement.b_comb = &b_comb;
  }
  struct {
    random_stream seeds;
    uint8_t seed[SEED_BYTES];
    uint8_t proofs[LANES * MAX_PROOF_BYTES];
  } secret;
  fp_encode(secret.seed, &basic->challenge.c);
  stream_start(&secret.seeds, PURPOSE_PROOFS,
               INPUTS({job->entropy, ANONATTEST_ENTROPY_BYTES},
                      {signer->member->nonce_key, SEED_BYTES}, {secret.seed, FP_BYTES}));
  choice listed = 0;
  anonattest_result result = ANONATTEST_OK;
  for (size_t done = 0; done < count && result == ANONATTEST_OK;) {
    const size_t batch = smaller(count - done, LANES);
    if (done == 0) {
      stream_next(secret.seed, &secret.seeds);
    }
    result = prove_batch(secret.proofs, &listed, &statement, done, batch, secret.seed);
    if (result == ANONATTEST_OK &&
        (done > 0 ||
         !is_misread(basic->kind, anonattest_epid_signature_size(signer), secret.proofs))) {
      emit(job, secret.proofs, batch * proof_size(basic->kind));
      done += batch;
    }
  }
  WIPE(secret);
  /* Public: whether any entry matched, and not which. */
  return result == ANONATTEST_OK && declassify(listed) ? ANONATTEST_MEMBER_LISTED : result;
}

/* The presignature is wiped before the first byte is emitted. */
OUTLINED anonattest_result finish_signature(signing *job,
                                            anonattest_epid_presignature *presignature) {
  basic_signature basic;
  respond_and_wipe(&basic, presignature, job->signer->member, claim_of(job->signer), job->message);
  emit_head(job, &basic);
  const anonattest_result result =
      signer_proof_count(job->signer) > 0 ? emit_proofs(job, &basic) : ANONATTEST_OK;
  WIPE(basic);
  return result;
}

INTERNAL anonattest_result sign_afresh(signing *job) {
  anonattest_epid_presignature presignature;
  TRY(make_presignature(&presignature, job->signer, PURPOSE_SIGNATURE, &job->message,
                        job->entropy));
  return finish_signature(job, &presignature);
}

/* `room` is for the signature. */
INTERNAL anonattest_result signing_check(const signing *job, size_t room) {
  TRY(signer_check(job->signer));
  const size_t needed = anonattest_epid_signature_size(job->signer);
  if (needed == 0 || room < needed) {
    return ANONATTEST_MEMORY;
  }
  return job->entropy != NULL ? ANONATTEST_OK : ANONATTEST_ENTROPY;
}

/* In a buffer the proofs themselves find a listed member, as nobody sees them before the end. */
INTERNAL anonattest_result conclude_buffer(uint8_t *signature, const anonattest_epid_signer *signer,
                                           anonattest_result result) {
  const size_t size = anonattest_epid_signature_size(signer);
  result = conclude_output(signature, size, result);
  /* Public: the signature, or zeros. */
  declassify_memory(signature, size);
  return result;
}

anonattest_result anonattest_epid_sign(uint8_t *signature, size_t size,
                                       const anonattest_epid_signer *signer,
                                       anonattest_bytes message,
                                       const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]) {
  signing job = {signer, message, entropy, .next = signature};
  TRY(signing_check(&job, size));
  return conclude_buffer(signature, signer, sign_afresh(&job));
}

anonattest_result anonattest_epid_sign_presigned(uint8_t *signature, size_t size,
                                                 anonattest_epid_presignature *presignature,
                                                 const anonattest_epid_signer *signer,
                                                 anonattest_bytes message,
                                                 const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]) {
  signing job = {signer, message, entropy, .next = signature};
  TRY(signing_check(&job, size));
  TRY(presignature_check(presignature, signer));
  return conclude_buffer(signature, signer, finish_signature(&job, presignature));
}

anonattest_result anonattest_epid_sign_stream(const anonattest_sink *sink,
                                              anonattest_epid_presignature *presignature,
                                              const anonattest_epid_signer *signer,
                                              anonattest_bytes message,
                                              const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]) {
  signing job = {signer, message, entropy, sink};
  TRY(signing_check(&job, SIZE_MAX));
  if (presignature != NULL) {
    TRY(presignature_check(presignature, signer));
  }
  anonattest_result result = ANONATTEST_OK;
  if (signer->sig_rl != NULL) {
    result = test_entries(signer->sig_rl, &signer->member->key.f);
  }
  if (result == ANONATTEST_OK) {
    result = presignature != NULL ? finish_signature(&job, presignature) : sign_afresh(&job);
  } else if (presignature != NULL) {
    WIPE(*presignature);
  }
  return conclude(result);
}
