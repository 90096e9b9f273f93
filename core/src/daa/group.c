#include "daa/wire.h"

INTERNAL anonattest_result group_check(const anonattest_daa_group *group) {
  return group != NULL && group->tag == TAG_DAA_GROUP ? ANONATTEST_OK : ANONATTEST_ARGUMENT;
}

INTERNAL void group_id_of(uint8_t id[GROUP_ID_BYTES], const uint8_t *group_key) {
  sha256(id, INPUTS({group_key, ANONATTEST_DAA_GROUP_KEY_BYTES}));
}

/* c must be the hash of  sx P2 - c X  and  sy P2 - c Y. */
INTERNAL bool issuer_proof_holds(const issuer_public *key) {
  g2 p2;
  g2 commitments[KEY_PARTS];
  fp c;
  second_generator(&p2);
  fp_neg(&c, &key->c);
  for (size_t i = 0; i < KEY_PARTS; i++) {
    g2_sum_vartime(&commitments[i], &p2, &key->s[i], &key->point[i], &c);
    if (!g2_is_on_twist(&commitments[i])) { /* the identity */
      return false;
    }
  }
  issuer_key_challenge(&c, commitments, key->point);
  return fp_equal(&c, &key->c);
}

INTERNAL anonattest_result group_fill(anonattest_daa_group *group, anonattest_bytes file,
                                      const anonattest_bytes *ca) {
  anonattest_bytes body = file;
  if (is_container(file)) {
    TRY(container_open(&body, CONTAINS_GROUP, file, ca));
  }
  TRY(file_header_check(body, DAA_FILE_GROUP));
  if (body.size != ANONATTEST_DAA_GROUP_KEY_BYTES && body.size != sizeof group->file) {
    return ANONATTEST_FILE_SIZE;
  }
  if (ca != NULL && !is_container(file)) {
    return ANONATTEST_FILE_UNSIGNED;
  }
  issuer_public key;
  TRY(issuer_public_decode(&key, body));
  if (body.size == sizeof group->file && !issuer_proof_holds(&key)) {
    return ANONATTEST_GROUP_PROOF;
  }

  g2 minus_p2;
  second_generator(&minus_p2);
  fq2_neg(&minus_p2.y, &minus_p2.y);
  g2_prepare(&group->prepared[WITH_Y], &key.point[KEY_Y]);
  g2_prepare(&group->prepared[WITH_X], &key.point[KEY_X]);
  g2_prepare(&group->prepared[WITH_MINUS_P2], &minus_p2);
  memcpy(group->file, body.data, body.size);
  group->size = (uint32_t)body.size;
  group_id_of(group->id, group->file);
  group->tag = TAG_DAA_GROUP;
  return ANONATTEST_OK;
}

size_t anonattest_daa_group_size(void) {
  return sizeof(anonattest_daa_group);
}

anonattest_result anonattest_daa_group_load(anonattest_daa_group *group, size_t size,
                                            anonattest_bytes file, const anonattest_bytes *ca) {
  TRY(claim_memory(group, size, sizeof *group));
  return conclude_output(group, sizeof *group, group_fill(group, file, ca));
}

const uint8_t *anonattest_daa_group_id(const anonattest_daa_group *group) {
  return group->id;
}

const uint8_t *anonattest_daa_group_key(const anonattest_daa_group *group) {
  return group->file;
}

bool anonattest_daa_group_is_proven(const anonattest_daa_group *group) {
  return group->size == ANONATTEST_DAA_ISSUER_PUBLIC_BYTES;
}

anonattest_result anonattest_daa_group_sign(uint8_t *file, const anonattest_daa_group *group,
                                            const uint8_t ca_secret[ANONATTEST_CA_SECRET_BYTES],
                                            const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]) {
  TRY(group_check(group));
  const uint8_t *end =
      write_bytes(write_own_header(file, CONTAINS_GROUP), group->file, group->size);
  return anonattest_ca_append_signature(file, (size_t)(end - file), ca_secret, entropy);
}
