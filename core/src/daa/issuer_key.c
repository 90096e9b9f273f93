/* Making and loading an issuer's key. */
#include "daa/wire.h"

struct anonattest_daa_issuer {
  object_tag tag;
  uint8_t group_id[GROUP_ID_BYTES];
  uint8_t group_key[ANONATTEST_DAA_GROUP_KEY_BYTES];
  fp key[KEY_PARTS];
};

INTERNAL void second_multiples(g2 r[KEY_PARTS], const fp scalars[KEY_PARTS]) {
  g2 p2;
  second_generator(&p2);
  for (size_t i = 0; i < KEY_PARTS; i++) {
    g2_mul(&r[i], &p2, &scalars[i]);
  }
}

anonattest_result anonattest_daa_group_create(uint8_t file[ANONATTEST_DAA_ISSUER_PUBLIC_BYTES],
                                              uint8_t issuer_key[ANONATTEST_DAA_ISSUER_KEY_BYTES],
                                              const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]) {
  if (!entropy_is_alive(entropy)) {
    return ANONATTEST_ENTROPY;
  }
  struct {
    random_stream stream;
    fp key[KEY_PARTS], nonces[KEY_PARTS];
  } secret;
  stream_start(&secret.stream, PURPOSE_DAA_ISSUER_KEY, INPUTS({entropy, ANONATTEST_ENTROPY_BYTES}));
  for (size_t i = 0; i < KEY_PARTS; i++) {
    fp_random(&secret.key[i], &secret.stream);
    fp_random(&secret.nonces[i], &secret.stream);
  }
  issuer_public made;
  g2 commitments[KEY_PARTS];
  second_multiples(made.point, secret.key);
  second_multiples(commitments, secret.nonces);
  issuer_key_challenge(&made.c, commitments, made.point);
  uint8_t *out = write_file_header(issuer_key, DAA_FILE_ISSUER_KEY);
  for (size_t i = 0; i < KEY_PARTS; i++) {
    fp_respond(&made.s[i], &secret.nonces[i], &made.c, &secret.key[i]);
    out = write_fp(out, &secret.key[i]);
  }
  issuer_public_encode(file, &made);
  /* Public: the group key and its proof. */
  declassify_memory(file, ANONATTEST_DAA_ISSUER_PUBLIC_BYTES);
  WIPE(secret);
  const anonattest_result result =
      conclude_output(file, ANONATTEST_DAA_ISSUER_PUBLIC_BYTES, ANONATTEST_OK);
  return conclude_output(issuer_key, ANONATTEST_DAA_ISSUER_KEY_BYTES, result);
}

size_t anonattest_daa_issuer_size(void) {
  return sizeof(anonattest_daa_issuer);
}

INTERNAL anonattest_result issuer_fill(anonattest_daa_issuer *issuer,
                                       const anonattest_daa_group *group, anonattest_bytes key) {
  TRY(group_check(group));
  TRY(file_header_check(key, DAA_FILE_ISSUER_KEY));
  if (key.size != ANONATTEST_DAA_ISSUER_KEY_BYTES) {
    return ANONATTEST_KEY_SIZE;
  }
  TRY(secret_decode(&issuer->key[KEY_X], key.data + FILE_HEADER_BYTES));
  TRY(secret_decode(&issuer->key[KEY_Y], key.data + FILE_HEADER_BYTES + FP_BYTES));
  issuer_public own = {0};
  uint8_t encoded[ANONATTEST_DAA_ISSUER_PUBLIC_BYTES];
  second_multiples(own.point, issuer->key);
  issuer_public_encode(encoded, &own);
  /* Public: whether the key is the group's. */
  if (!declassify(bytes_equal(encoded, group->file, sizeof issuer->group_key))) {
    return ANONATTEST_KEY_INVALID;
  }
  memcpy(issuer->group_id, group->id, sizeof issuer->group_id);
  memcpy(issuer->group_key, group->file, sizeof issuer->group_key);
  issuer->tag = TAG_DAA_ISSUER;
  return ANONATTEST_OK;
}

anonattest_result anonattest_daa_issuer_load(anonattest_daa_issuer *issuer, size_t size,
                                             const anonattest_daa_group *group,
                                             anonattest_bytes issuer_key) {
  TRY(claim_memory(issuer, size, sizeof *issuer));
  return conclude_output(issuer, sizeof *issuer, issuer_fill(issuer, group, issuer_key));
}
