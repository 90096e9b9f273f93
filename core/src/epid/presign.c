/* Signing up to the message: the checks on a signer, and its nonces. */
#include "epid/wire.h"

INTERNAL anonattest_result signer_check(const anonattest_epid_signer *signer) {
  const anonattest_epid_member_tables *tables = signer->tables;
  TRY(member_check(signer->member));
  /* Public: whether the caller gave this member's tables. */
  if (tables != NULL &&
      (tables->tag != TAG_MEMBER_TABLES ||
       !declassify(bytes_equal(tables->member_id, signer->member->id, SEED_BYTES)))) {
    return ANONATTEST_ARGUMENT;
  }
  return list_check_owner(signer->sig_rl, ANONATTEST_EPID_SIG_RL, signer->member->group.gid);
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
                                             const anonattest_bytes *distinction,
                                             const uint8_t *entropy) {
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
                      {r->binding, SEED_BYTES}, *distinction));
  signing_nonces_random(&r->nonces, member->kind, &stream);
  WIPE(stream);
  commit_with_nonces(r, signer, signer->basename != NULL ? &base : NULL);
  r->tag = TAG_PRESIGNATURE;
  return ANONATTEST_OK;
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
  return conclude_output(presignature, sizeof *presignature,
                         make_presignature(presignature, signer, PURPOSE_PRESIGNATURE,
                                           &(anonattest_bytes){serial, sizeof serial}, entropy));
}

INTERNAL anonattest_result presignature_check(const anonattest_epid_presignature *presignature,
                                              const anonattest_epid_signer *signer) {
  if (presignature->tag != TAG_PRESIGNATURE) {
    return ANONATTEST_PRESIGNATURE_SPENT;
  }
  uint8_t binding[SEED_BYTES];
  signer_binding(binding, signer);
  /* Public: whether the caller gave a presignature of this key and basename. */
  return declassify(bytes_equal(binding, presignature->binding, SEED_BYTES))
             ? ANONATTEST_OK
             : ANONATTEST_PRESIGNATURE_MISMATCH;
}
