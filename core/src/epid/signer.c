/* Signing: the checks before it, its randomness, and the order in which things are released. */
#include "epid/wire.h"

INTERNAL anonattest_result signer_check(const anonattest_epid_signer *signer) {
  const anonattest_epid_member_tables *tables = signer->tables;
  TRY(member_check(signer->member));
  if (tables != NULL &&
      (tables->tag != TAG_MEMBER_TABLES ||
       !declassify(bytes_equal(tables->member_id, signer->member->id, SEED_BYTES)))) {
    return ANONATTEST_ARGUMENT;
  }
  return list_check_owner(signer->sig_rl, ANONATTEST_EPID_SIG_RL, signer->member->group.gid);
}

INTERNAL uint32_t signer_proof_count(const anonattest_epid_signer *signer) {
  return signer->sig_rl != NULL ? signer->sig_rl->count : 0;
}

size_t anonattest_epid_signature_size(const anonattest_epid_signer *signer) {
  const key_kind kind = signer->member->kind;
  return size_with_entries(signature_head_size(kind), signer_proof_count(signer), proof_size(kind));
}

INTERNAL anonattest_result signing_check(size_t size, const anonattest_epid_signer *signer,
                                         const uint8_t *entropy) {
  TRY(signer_check(signer));
  const size_t needed = anonattest_epid_signature_size(signer);
  if (needed == 0 || size < needed) {
    return ANONATTEST_MEMORY;
  }
  return entropy != NULL ? ANONATTEST_OK : ANONATTEST_ENTROPY;
}

/* The issuer knows F = f hb, so the pseudonym for B = hb would name the member. */
INTERNAL anonattest_result base_from_name(g1 *base, const group_key *group, anonattest_bytes name) {
  static const char LABEL[] = ANONATTEST_EPID_RESERVED_LABEL;
  if (name.size >= sizeof LABEL - 1 &&
      bytes_equal(name.data, (const uint8_t *)LABEL, sizeof LABEL - 1)) {
    return ANONATTEST_BASENAME_RESERVED;
  }
  (void)hash_to_g1_vartime(base, group->hash, name);
  for (size_t kind = 0; kind < KINDS; kind++) {
    if (fq_equal(&base->x, &group->hb[kind].x)) { /* hb or -hb */
      return ANONATTEST_BASENAME_RESERVED;
    }
  }
  return ANONATTEST_OK;
}

/* Stands for the key and the basename. Having none is not the same as an empty one. */
INTERNAL void signer_binding(uint8_t binding[SEED_BYTES], const anonattest_epid_signer *signer) {
  anonattest_bytes inputs[2] = {{signer->member->id, SEED_BYTES}};
  if (signer->basename != NULL) {
    inputs[1] = *signer->basename;
  }
  derive(binding, PURPOSE_PRESIGNATURE_BINDING, inputs, signer->basename != NULL ? 2 : 1);
}

/* `distinction` sets this presignature apart from others, should the entropy repeat. */
INTERNAL anonattest_result make_presignature(anonattest_epid_presignature *r,
                                             const anonattest_epid_signer *signer, purpose use,
                                             anonattest_bytes distinction, const uint8_t *entropy) {
  const anonattest_epid_member *member = signer->member;
  g1 base;
  if (signer->basename != NULL) {
    TRY(base_from_name(&base, &member->group, *signer->basename));
  }
  random_stream stream;
  memset(r, 0, sizeof *r);
  signer_binding(r->binding, signer);
  stream_start(&stream, use,
               INPUTS({entropy, ANONATTEST_ENTROPY_BYTES}, {member->nonce_key, SEED_BYTES},
                      {r->binding, SEED_BYTES}, distinction));
  signing_nonces_random(&r->nonces, member->kind, &stream);
  WIPE(stream);
  commit_with_nonces(r, signer, signer->basename != NULL ? &base : NULL);
  r->tag = TAG_PRESIGNATURE;
  return ANONATTEST_OK;
}

/* At some sizes, one plain signature in 2^32 would be read as split: its first proof spells a count
 * that fits. */
INTERNAL bool is_misread(anonattest_bytes signature, key_kind kind) {
  anonattest_epid_signature_info info;
  return anonattest_epid_signature_read(&info, signature) != ANONATTEST_OK ||
         info.split != (kind == SPLIT);
}

/* Appends the proofs. The basic challenge ties their nonces to this signature and message. */
OUTLINED anonattest_result append_proofs(uint8_t *signature, const anonattest_epid_signer *signer,
                                         const basic_signature *basic, anonattest_bytes message,
                                         const uint8_t *entropy) {
  prover job = {signer->member, signer->sig_rl, &basic->name, message};
  const anonattest_bytes whole = {signature, anonattest_epid_signature_size(signer)};
  const key_kind kind = signer->member->kind;
  g1_comb b_comb;
  if (signer->sig_rl->count >= MIN_PROOFS_FOR_COMB) {
    g1_combs_build(&b_comb, (const g1 *const[]){&basic->name.b}, 1, SCALARS_SECRET);
    job.b_comb = &b_comb;
  }
  uint8_t seed[SEED_BYTES];
  random_stream seeds;
  fp_encode(seed, &basic->challenge.c);
  stream_start(&seeds, PURPOSE_PROOFS,
               INPUTS({entropy, ANONATTEST_ENTROPY_BYTES}, {signer->member->nonce_key, SEED_BYTES},
                      {seed, FP_BYTES}));
  anonattest_result result;
  do {
    stream_next(seed, &seeds);
    result =
        prove_entries(signature + signature_head_size(kind), &job, signer->sig_rl->count, seed);
    if (result == ANONATTEST_OK) {
      declassify_memory(whole.data, whole.size);
    }
  } while (result == ANONATTEST_OK && is_misread(whole, kind));
  WIPE(seed);
  WIPE(seeds);
  return result;
}

INTERNAL anonattest_result finish_signature(uint8_t *signature,
                                            anonattest_epid_presignature *presignature,
                                            const anonattest_epid_signer *signer,
                                            anonattest_bytes message, const uint8_t *entropy) {
  const size_t size = anonattest_epid_signature_size(signer);
  const uint32_t count = signer_proof_count(signer);
  basic_signature basic;
  respond_and_wipe(&basic, presignature, signer->member, message);
  signature_head_encode(signature, &basic, signer->sig_rl ? signer->sig_rl->version : 0, count);
  const anonattest_result result =
      count > 0 ? append_proofs(signature, signer, &basic, message, entropy) : ANONATTEST_OK;
  if (result != ANONATTEST_OK) {
    anonattest_wipe(signature, size);
  }
  declassify_memory(signature, size);
  WIPE(basic);
  return result;
}

anonattest_result anonattest_epid_sign(uint8_t *signature, size_t size,
                                       const anonattest_epid_signer *signer,
                                       anonattest_bytes message,
                                       const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]) {
  anonattest_epid_presignature presignature;
  TRY(signing_check(size, signer, entropy));
  TRY(make_presignature(&presignature, signer, PURPOSE_SIGNATURE, message, entropy));
  return finish_signature(signature, &presignature, signer, message, entropy);
}

size_t anonattest_epid_presignature_size(void) {
  return sizeof(anonattest_epid_presignature);
}

anonattest_result anonattest_epid_presign(anonattest_epid_presignature *presignature, size_t size,
                                          const anonattest_epid_signer *signer,
                                          const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]) {
  TRY(claim_memory(presignature, size, sizeof *presignature));
  TRY(signer_check(signer));
  if (!entropy_is_alive(entropy)) {
    return ANONATTEST_ENTROPY;
  }
  uint8_t serial[sizeof(uint32_t)];
  store_u32(serial, signer->member->presignatures++);
  return make_presignature(presignature, signer, PURPOSE_PRESIGNATURE,
                           (anonattest_bytes){serial, sizeof serial}, entropy);
}

anonattest_result anonattest_epid_sign_presigned(uint8_t *signature, size_t size,
                                                 anonattest_epid_presignature *presignature,
                                                 const anonattest_epid_signer *signer,
                                                 anonattest_bytes message,
                                                 const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]) {
  TRY(signing_check(size, signer, entropy));
  if (presignature->tag != TAG_PRESIGNATURE) {
    return ANONATTEST_PRESIGNATURE_SPENT;
  }
  uint8_t binding[SEED_BYTES];
  signer_binding(binding, signer);
  if (!declassify(bytes_equal(binding, presignature->binding, SEED_BYTES))) {
    return ANONATTEST_PRESIGNATURE_MISMATCH;
  }
  return finish_signature(signature, presignature, signer, message, entropy);
}
