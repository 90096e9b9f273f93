#include "epid/wire.h"

/* There is an hb for each kind of key. */
enum { COMB_HB = 0, COMB_H2 = KINDS, COMB_G1 = KINDS + 1, VERIFIER_COMBS = KINDS + 2 };

struct anonattest_epid_verifier_tables {
  object_tag tag;
  uint8_t group_fingerprint[SEED_BYTES];
  g1_comb combs[VERIFIER_COMBS];
};

size_t anonattest_epid_verifier_tables_size(void) {
  return sizeof(anonattest_epid_verifier_tables);
}

anonattest_result anonattest_epid_verifier_tables_build(anonattest_epid_verifier_tables *tables,
                                                        size_t size,
                                                        const anonattest_epid_group *group) {
  TRY(claim_memory(tables, size, sizeof *tables));
  TRY(group_check(group));
  const group_key *key = &group->key;
  const g1 *points[VERIFIER_COMBS] = {[COMB_H2] = &key->h2, [COMB_G1] = &key->g1};
  for (size_t kind = 0; kind < KINDS; kind++) {
    points[COMB_HB + kind] = &key->hb[kind];
  }
  g1_combs_build(tables->combs, points, VERIFIER_COMBS, SCALARS_PUBLIC);
  memcpy(tables->group_fingerprint, key->fingerprint, SEED_BYTES);
  tables->tag = TAG_VERIFIER_TABLES;
  return ANONATTEST_OK;
}

anonattest_result anonattest_epid_verifier_check(const anonattest_epid_verifier *verifier) {
  TRY(group_check(verifier->group));
  const group_key *group = &verifier->group->key;
  const anonattest_epid_verifier_tables *tables = verifier->tables;
  if (tables != NULL && (tables->tag != TAG_VERIFIER_TABLES ||
                         !bytes_equal(tables->group_fingerprint, group->fingerprint, SEED_BYTES))) {
    return ANONATTEST_ARGUMENT;
  }
  TRY(scratch_check(verifier->scratch, verifier->scratch_size, sizeof(scratch_space)));
  const anonattest_epid_list *const lists[] = {
      [ANONATTEST_EPID_PRIV_RL] = verifier->priv_rl,
      [ANONATTEST_EPID_SIG_RL] = verifier->sig_rl,
      [ANONATTEST_EPID_GROUP_RL] = verifier->group_rl,
      [ANONATTEST_EPID_VERIFIER_RL] = verifier->verifier_rl,
  };
  for (anonattest_epid_list_kind kind = 0; kind < COUNT_OF(lists); kind++) {
    TRY(list_check_owner(lists[kind], kind, group->gid));
    const list_view view = view_of(lists[kind]);
    TRY(index_check(&view, verifier->base));
  }
  if (verifier->verifier_rl == NULL) {
    return ANONATTEST_OK;
  }
  if (verifier->base == NULL) {
    return ANONATTEST_LIST_NEEDS_BASENAME;
  }
  return bytes_equal(verifier->verifier_rl->base, verifier->base, G1_BYTES)
             ? ANONATTEST_OK
             : ANONATTEST_LIST_OTHER_BASENAME;
}

/* One signature on its way through the checks. */
typedef struct {
  const anonattest_epid_verifier *verifier;
  anonattest_bytes bytes;
  anonattest_bytes message;
  anonattest_epid_signature_info info;
  basic_signature signature;
  anonattest_epid_report *report;
} verification;

INTERNAL const g1_comb *verifier_comb(const anonattest_epid_verifier *verifier, size_t which) {
  return HAS_COMBS && verifier->tables != NULL ? &verifier->tables->combs[which] : NULL;
}

/* The challenge must be the hash of
 *   R1 = sf B - ch K
 *   R2 = e(-sx T + sf hb + sb h2 + ch g1, g2) e(sa h2 - ch T, w) */
OUTLINED anonattest_result check_basic_signature(const verification *v) {
  const basic_signature *s = &v->signature;
  const group_key *group = &v->verifier->group->key;
  const g1_comb *hb_comb = verifier_comb(v->verifier, COMB_HB + s->kind);
  const g1_comb *h2_comb = verifier_comb(v->verifier, COMB_H2);
  const g1_comb *generator_comb = verifier_comb(v->verifier, COMB_G1);

  fp ch;
  fp minus_ch;
  fp minus_sx;
  challenge_multiplier(&ch, group, s->kind, &s->challenge);
  fp_neg(&minus_ch, &ch);
  fp_neg(&minus_sx, &s->sx);
  const g1_sum sums[] = {
      {{{&s->name.b, &s->sf}, {&s->name.k, &minus_ch}}},
      {{{&s->t, &minus_sx},
        {&group->hb[s->kind], &s->sf, hb_comb},
        {&group->h2, &s->sb, h2_comb},
        {&group->g1, &ch, generator_comb}}},
      {{{&group->h2, &s->sa, h2_comb}, {&s->t, &minus_ch}}},
  };
  g1 points[COUNT_OF(sums)];
  g1_sums_vartime(points, sums, COUNT_OF(sums));
  const g1 *r1 = &points[0];
  fq12 r2;
  group_pairing(&r2, v->verifier->group, &points[1]);

  fp commitment;
  fp c;
  signature_commitment(&commitment, group, s, r1, &r2);
  signature_challenge(&c, group, &commitment,
                      (sig_rl_claim){v->info.sig_rl_version, v->info.proof_count}, v->message);
  return fp_equal(&c, &s->challenge.c) ? ANONATTEST_OK : ANONATTEST_CHALLENGE_MISMATCH;
}

INTERNAL anonattest_result check_sig_rl(const verification *v, const anonattest_epid_list *sig_rl) {
  v->report->lists_checked |= 1U << ANONATTEST_EPID_SIG_RL;
  if (v->info.sig_rl_version != sig_rl->version) {
    return ANONATTEST_SIG_RL_VERSION;
  }
  if (v->info.proof_count != sig_rl->count) {
    return ANONATTEST_SIG_RL_COUNT;
  }
  const proof_checker job = {&v->verifier->group->key, &v->signature, sig_rl,
                             v->bytes.data + signature_head_size(v->signature.kind), v->message};
  const uint32_t entry = find_failed_proof(&job, v->verifier->scratch);
  return consulted(v->report, sig_rl, entry, ANONATTEST_PROOF_FAILED);
}

INTERNAL anonattest_result check_lists(const verification *v) {
  const anonattest_epid_list *group_rl = v->verifier->group_rl;
  const anonattest_epid_list *priv_rl = v->verifier->priv_rl;
  const anonattest_epid_list *verifier_rl = v->verifier->verifier_rl;
  if (group_rl != NULL) {
    const list_view view = view_of(group_rl);
    const uint32_t entry = find_bytes(&view, v->verifier->group->key.gid);
    TRY(consulted(v->report, group_rl, entry, ANONATTEST_GROUP_LISTED));
  }
  if (priv_rl != NULL) {
    const list_view view = view_of(priv_rl);
    const uint32_t entry =
        find_key(&view, &v->signature.name.b, &v->signature.name.k, v->verifier->scratch);
    TRY(consulted(v->report, priv_rl, entry, ANONATTEST_KEY_LISTED));
  }
  if (v->verifier->sig_rl != NULL) {
    TRY(check_sig_rl(v, v->verifier->sig_rl));
  }
  if (verifier_rl != NULL) {
    const list_view view = view_of(verifier_rl);
    const uint32_t entry = find_bytes(&view, v->info.pseudonym);
    TRY(consulted(v->report, verifier_rl, entry, ANONATTEST_PSEUDONYM_LISTED));
  }
  return ANONATTEST_OK;
}

INTERNAL anonattest_result check_everything(verification *v) {
  const anonattest_epid_verifier *verifier = v->verifier;
  TRY(anonattest_epid_verifier_check(verifier));
  TRY(anonattest_epid_signature_read(&v->info, v->bytes));
  TRY(basic_signature_decode(&v->signature, v->info.split ? SPLIT : PLAIN, v->info.base));
  if (verifier->base != NULL && !bytes_equal(v->info.base, verifier->base, G1_BYTES)) {
    return ANONATTEST_BASENAME_MISMATCH;
  }
  if (verifier->lists_first) {
    TRY(check_lists(v));
    return check_basic_signature(v);
  }
  TRY(check_basic_signature(v));
  return check_lists(v);
}

anonattest_result anonattest_epid_verify(anonattest_epid_report *report,
                                         const anonattest_epid_verifier *verifier,
                                         anonattest_bytes signature, anonattest_bytes message) {
  anonattest_epid_report unwanted;
  verification v = {verifier, signature, message, .report = report ? report : &unwanted};
  *v.report = (anonattest_epid_report){0};
  return conclude(check_everything(&v));
}
