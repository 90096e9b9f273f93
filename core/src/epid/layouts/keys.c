/* Groups and keys, after the header that the curve may give them.
 *
 *   group        gid, h1, h2, w
 *   issuer key   gid, gamma
 *   credential   gid, A, x
 *   private key  gid, A, x, f */
#include "epid/wire.h"

/* Of the first four hex digits, the first is the schema and the last names the hash. */
INTERNAL anonattest_result gid_decode(anonattest_hash_algorithm *hash, const uint8_t *gid) {
  if (gid[0] >> 4 != 0) {
    return ANONATTEST_GROUP_SCHEMA;
  }
  if ((gid[1] & 0x0F) > LAST_GROUP_HASH) {
    return ANONATTEST_GROUP_HASH;
  }
  *hash = (anonattest_hash_algorithm)(gid[1] & 0x0F);
  return ANONATTEST_OK;
}

INLINED uint8_t *write_owner(uint8_t *out, unsigned kind, const uint8_t *gid) {
  return write_bytes(write_file_header(out, kind), gid, GID_BYTES);
}

INTERNAL void group_key_encode(uint8_t *bytes, const group_key *group) {
  uint8_t *out = write_owner(bytes, EPID_FILE_GROUP, group->gid);
  out = write_g1(out, &group->hb[PLAIN]);
  out = write_g1(out, &group->h2);
  g2_encode(out, &group->w);
}

INTERNAL anonattest_result secret_verdict(const group_key *group, const uint8_t *gid,
                                          choice sound) {
  /* Public: a key's group. */
  if (!declassify(bytes_equal(gid, group->gid, GID_BYTES))) {
    return ANONATTEST_KEY_OTHER_GROUP;
  }
  /* Public: whether the key is well formed, and not which field is at fault. */
  return declassify(sound) ? ANONATTEST_OK : ANONATTEST_KEY_ENCODING;
}

INTERNAL anonattest_result issuer_key_decode(fp *gamma, const group_key *group,
                                             anonattest_bytes bytes) {
  TRY(file_header_check(bytes, EPID_FILE_ISSUER_KEY));
  if (bytes.size != ANONATTEST_EPID_ISSUER_KEY_BYTES) {
    return ANONATTEST_KEY_SIZE;
  }
  const uint8_t *gid = bytes.data + FILE_HEADER_BYTES;
  return secret_verdict(group, gid, fp_decode(gamma, gid + GID_BYTES));
}

INTERNAL void issuer_key_encode(uint8_t *bytes, const uint8_t *gid, const fp *gamma) {
  fp_encode(write_owner(bytes, EPID_FILE_ISSUER_KEY, gid), gamma);
}

INTERNAL void credential_encode(uint8_t *bytes, const group_key *group, const member_key *key) {
  uint8_t *out = write_owner(bytes, EPID_FILE_CREDENTIAL, group->gid);
  fp_encode(write_g1(out, &key->a), &key->x);
}

/* Makes a key of the credential with which `bytes` begins. Returns where f goes. */
INLINED uint8_t *credential_to_key(uint8_t *bytes) {
  (void)write_file_header(bytes, EPID_FILE_KEY);
  return bytes + ANONATTEST_EPID_CREDENTIAL_BYTES;
}

INTERNAL void member_key_encode(uint8_t *bytes, const group_key *group, const member_key *key) {
  credential_encode(bytes, group, key);
  fp_encode(credential_to_key(bytes), &key->f);
}
