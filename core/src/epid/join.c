/* The member's side of the join: a Schnorr proof that it knows f with F = f hb. */
#include "epid/wire.h"

/* A TPM's nonce is below p, and ours should look no different. A plain key has none. */
INTERNAL void tpm_nonce_random(uint8_t nonce[TPM_NONCE_BYTES], key_kind kind,
                               random_stream *stream) {
  if (kind == SPLIT) {
    scalar_bytes_random(nonce, stream);
  }
}

anonattest_result anonattest_epid_join_secret(uint8_t secret[ANONATTEST_EPID_JOIN_SECRET_BYTES],
                                              const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]) {
  return secret_create(secret, PURPOSE_JOIN_SECRET, entropy);
}

/* F = f hb;  R = r hb;  s = r + ch f */
INTERNAL void prove_join(join_request *request, const group_key *group, const fp *f,
                         const uint8_t *nonce, random_stream *stream) {
  const g1 *hb = &group->hb[request->kind];
  fp r;
  fp ch;
  g1 points[2];
  fp_random(&r, stream);
  tpm_nonce_random(request->challenge.tpm_nonce, request->kind, stream);
  g1_sums(points, (const g1_sum[]){{{{hb, f}}}, {{{hb, &r}}}}, 2);
  COPY(request->f_point, points[0]);
  join_challenge(&request->challenge.c, group, request, &points[1], nonce);
  challenge_multiplier(&ch, group, request->kind, &request->challenge);
  fp_respond(&request->s, &r, &ch, f);
  WIPE(r);
}

anonattest_result
anonattest_epid_join_request(uint8_t *request, const anonattest_epid_group *group, bool split,
                             const uint8_t secret[ANONATTEST_EPID_JOIN_SECRET_BYTES],
                             const uint8_t nonce[ANONATTEST_EPID_JOIN_NONCE_BYTES],
                             const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]) {
  TRY(group_check(group));
  TRY(kind_check(split));
  if (entropy == NULL) {
    return ANONATTEST_ENTROPY;
  }
  fp f;
  const anonattest_result result = secret_decode(&f, secret);
  if (result == ANONATTEST_OK) {
    const uint8_t kind = split ? SPLIT : PLAIN;
    join_request proof;
    proof.kind = (key_kind)kind;
    random_stream stream;
    stream_start(&stream, PURPOSE_JOIN_REQUEST,
                 INPUTS({entropy, ANONATTEST_ENTROPY_BYTES}, {secret, FP_BYTES},
                        {group->key.fingerprint, SEED_BYTES}, {&kind, 1},
                        {nonce, ANONATTEST_EPID_JOIN_NONCE_BYTES}));
    prove_join(&proof, &group->key, &f, nonce, &stream);
    join_request_encode(request, &group->key, &proof);
    WIPE(stream);
  }
  WIPE(f);
  const size_t size =
      split ? ANONATTEST_EPID_SPLIT_REQUEST_BYTES : ANONATTEST_EPID_PLAIN_REQUEST_BYTES;
  /* Public: the request. */
  declassify_memory(request, size);
  return conclude_output(request, size, result);
}

anonattest_result anonattest_epid_join_finish(
    uint8_t key[ANONATTEST_EPID_KEY_BYTES], const anonattest_epid_group *group,
    const uint8_t secret[ANONATTEST_EPID_JOIN_SECRET_BYTES], anonattest_bytes credential) {
  TRY(file_header_check(credential, EPID_FILE_CREDENTIAL));
  if (credential.size != ANONATTEST_EPID_CREDENTIAL_BYTES) {
    return ANONATTEST_KEY_SIZE;
  }
  member_key decoded;
  key_kind kind;
  memcpy(key, credential.data, ANONATTEST_EPID_CREDENTIAL_BYTES);
  memcpy(credential_to_key(key), secret, ANONATTEST_EPID_JOIN_SECRET_BYTES);
  const anonattest_result result =
      key_load(&decoded, &kind, group, &(anonattest_bytes){key, ANONATTEST_EPID_KEY_BYTES});
  WIPE(decoded);
  return conclude_output(key, ANONATTEST_EPID_KEY_BYTES, result);
}
