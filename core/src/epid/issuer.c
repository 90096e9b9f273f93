#include "epid/wire.h"

struct anonattest_epid_issuer {
  object_tag tag;
  group_key group;
  fp gamma;
};

/* The hash of the reserved label, "h", the number and the group id. */
INTERNAL void derive_generator(g1 *r, const group_key *group, char number) {
  static const char LABEL[] = ANONATTEST_EPID_RESERVED_LABEL "h";
  uint8_t name[sizeof LABEL + GID_BYTES];
  memcpy(name, LABEL, sizeof LABEL);
  name[sizeof LABEL - 1] = (uint8_t)number;
  memcpy(name + sizeof LABEL, group->gid, GID_BYTES);
  (void)hash_to_g1_vartime(r, group->hash, (anonattest_bytes){name, sizeof name});
}

anonattest_result anonattest_epid_group_create(uint8_t file[ANONATTEST_EPID_GROUP_BYTES],
                                               uint8_t issuer_key[ANONATTEST_EPID_ISSUER_KEY_BYTES],
                                               const uint8_t gid[ANONATTEST_EPID_GID_BYTES],
                                               const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]) {
  if (!entropy_is_alive(entropy)) {
    return ANONATTEST_ENTROPY;
  }
  group_key group;
  TRY(gid_decode(&group.hash, gid));
  memcpy(group.gid, gid, GID_BYTES);
  derive_generator(&group.hb[PLAIN], &group, '1');
  derive_generator(&group.h2, &group, '2');

  random_stream stream;
  fp gamma;
  stream_start(&stream, PURPOSE_ISSUER_KEY,
               INPUTS({entropy, ANONATTEST_ENTROPY_BYTES}, {gid, GID_BYTES}));
  fp_random(&gamma, &stream);
  g2_mul(&group.w, &G2_GENERATOR, &gamma);
  group_key_encode(file, &group);
  /* Public: the group key. */
  declassify_memory(file, ANONATTEST_EPID_GROUP_BYTES);
  issuer_key_encode(issuer_key, gid, &gamma);
  WIPE(stream);
  WIPE(gamma);
  return conclude_output(issuer_key, ANONATTEST_EPID_ISSUER_KEY_BYTES, ANONATTEST_OK);
}

size_t anonattest_epid_issuer_size(void) {
  return sizeof(anonattest_epid_issuer);
}

INTERNAL anonattest_result issuer_fill(anonattest_epid_issuer *issuer, const group_key *group,
                                       anonattest_bytes issuer_key) {
  g2 w;
  TRY(issuer_key_decode(&issuer->gamma, group, issuer_key));
  g2_mul(&w, &G2_GENERATOR, &issuer->gamma);
  /* Public: whether the key is the group's. */
  if (!declassify(g2_equal(&w, &group->w))) {
    return ANONATTEST_KEY_INVALID;
  }
  issuer->group = *group;
  issuer->tag = TAG_ISSUER;
  return ANONATTEST_OK;
}

anonattest_result anonattest_epid_issuer_load(anonattest_epid_issuer *issuer, size_t size,
                                              const anonattest_epid_group *group,
                                              anonattest_bytes issuer_key) {
  TRY(claim_memory(issuer, size, sizeof *issuer));
  TRY(group_check(group));
  return conclude_output(issuer, sizeof *issuer, issuer_fill(issuer, &group->key, issuer_key));
}

/* What the issuer holds while it makes one key. */
typedef struct {
  random_stream stream;
  uint8_t seed[SEED_BYTES];
  member_key key;
} issuance;

/* On success the caller wipes `work`. */
INTERNAL anonattest_result issuance_start(issuance *work, const anonattest_epid_issuer *issuer,
                                          purpose use, anonattest_bytes input,
                                          const uint8_t *entropy) {
  if (issuer == NULL || issuer->tag != TAG_ISSUER) {
    return ANONATTEST_ARGUMENT;
  }
  if (!entropy_is_alive(entropy)) {
    return ANONATTEST_ENTROPY;
  }
  fp_encode(work->seed, &issuer->gamma);
  stream_start(&work->stream, use,
               INPUTS({entropy, ANONATTEST_ENTROPY_BYTES}, {work->seed, FP_BYTES}, input));
  return ANONATTEST_OK;
}

/* A = (g1 + f base) / (x + gamma), where f is optional. Fails if x + gamma = 0: draw another x. */
INTERNAL bool certify(member_key *key, const anonattest_epid_issuer *issuer, const g1 *base,
                      const fp *f) {
  fp scalars[2];
  fp_add(&scalars[0], &key->x, &issuer->gamma);
  const choice degenerate = fp_is_zero(&scalars[0]);
  fp_invert(&scalars[0], &scalars[0]);
  scalars[1] = scalars[0];
  if (f != NULL) {
    fp_mul(&scalars[1], &scalars[0], f);
  }
  const g1_sum sum = {{{&issuer->group.g1, &scalars[0]}, {base, &scalars[1]}}};
  g1_sums(&key->a, &sum, 1);
  WIPE(scalars);
  /* Public: it happens once in p draws, and that x is discarded. */
  return !declassify(degenerate);
}

/* R = s hb - ch F must hash to c. */
INTERNAL anonattest_result join_request_check(join_request *request, const group_key *group,
                                              anonattest_bytes bytes, const uint8_t *nonce) {
  TRY(join_request_decode(request, group, bytes));
  fp minus_ch;
  challenge_multiplier(&minus_ch, group, request->kind, &request->challenge);
  fp_neg(&minus_ch, &minus_ch);
  const g1_sum sum = {{{&group->hb[request->kind], &request->s}, {&request->f_point, &minus_ch}}};
  g1 r;
  fp c;
  g1_sums_vartime(&r, &sum, 1);
  join_challenge(&c, group, request, &r, nonce);
  return fp_equal(&c, &request->challenge.c) ? ANONATTEST_OK : ANONATTEST_JOIN_PROOF;
}

anonattest_result
anonattest_epid_issue_credential(uint8_t credential[ANONATTEST_EPID_CREDENTIAL_BYTES],
                                 const anonattest_epid_issuer *issuer, anonattest_bytes request,
                                 const uint8_t nonce[ANONATTEST_EPID_JOIN_NONCE_BYTES],
                                 const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]) {
  issuance work;
  join_request checked;
  TRY(issuance_start(&work, issuer, PURPOSE_CREDENTIAL, request, entropy));
  const anonattest_result result = join_request_check(&checked, &issuer->group, request, nonce);
  if (result == ANONATTEST_OK) {
    do {
      fp_random(&work.key.x, &work.stream);
    } while (!certify(&work.key, issuer, &checked.f_point, NULL));
    credential_encode(credential, &issuer->group, &work.key);
  }
  WIPE(work);
  return conclude_output(credential, ANONATTEST_EPID_CREDENTIAL_BYTES, result);
}

anonattest_result anonattest_epid_issue_key(uint8_t key[ANONATTEST_EPID_KEY_BYTES],
                                            const anonattest_epid_issuer *issuer, bool split,
                                            const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]) {
  TRY(kind_check(split));
  const uint8_t kind = split ? SPLIT : PLAIN;
  issuance work;
  TRY(issuance_start(&work, issuer, PURPOSE_BULK_KEY, (anonattest_bytes){&kind, 1}, entropy));
  do {
    fp_random(&work.key.x, &work.stream);
    fp_random(&work.key.f, &work.stream);
  } while (!certify(&work.key, issuer, &issuer->group.hb[kind], &work.key.f));
  member_key_encode(key, &issuer->group, &work.key);
  WIPE(work);
  return conclude_output(key, ANONATTEST_EPID_KEY_BYTES, ANONATTEST_OK);
}
