/* Reading groups, keys and join requests on this curve. A request is F, c, s. */
#include "epid/wire.h"

INTERNAL anonattest_result group_key_decode(group_key *r, const uint8_t *bytes) {
  const anonattest_bytes file = {bytes, ANONATTEST_EPID_GROUP_BYTES};
  reader in = {bytes + FILE_HEADER_BYTES, 1};
  g1 h[2];
  memcpy(r->gid, read_bytes(&in, GID_BYTES), GID_BYTES);
  if (!g1_decode_all(h, read_bytes(&in, 2 * G1_BYTES), 2) || !g2_decode(&r->w, in.next)) {
    return ANONATTEST_GROUP_POINT;
  }
  TRY(gid_decode(&r->hash, r->gid));
  if (!g2_is_in_subgroup(&r->w)) {
    return ANONATTEST_GROUP_SUBGROUP;
  }
  g1_set_generator(&r->g1);
  r->hb[PLAIN] = h[0];
  r->h2 = h[1];
  anonattest_sha2_start(&r->prefix[PLAIN], ANONATTEST_SHA256);
  anonattest_sha2_absorb(&r->prefix[PLAIN], file.data, file.size);
  derive(r->fingerprint, PURPOSE_GROUP_FINGERPRINT, &file, 1);
  return ANONATTEST_OK;
}

INLINED bool is_compressed_key(anonattest_bytes bytes) {
  (void)bytes;
  return false;
}

INTERNAL anonattest_result member_key_decode(member_key *r, const group_key *group,
                                             anonattest_bytes bytes) {
  TRY(file_header_check(bytes, EPID_FILE_KEY));
  if (bytes.size != ANONATTEST_EPID_KEY_BYTES) {
    return ANONATTEST_KEY_SIZE;
  }
  reader in = {bytes.data + FILE_HEADER_BYTES, 1};
  const uint8_t *gid = read_bytes(&in, GID_BYTES);
  read_g1(&r->a, &in);
  read_fp(&r->x, &in);
  read_fp(&r->f, &in);
  return secret_verdict(group, gid, in.sound & (fp_is_zero(&r->f) ^ 1)); /* or K would be O */
}

INTERNAL anonattest_result join_request_decode(join_request *r, const group_key *group,
                                               anonattest_bytes bytes) {
  (void)group;
  TRY(file_header_check(bytes, EPID_FILE_REQUEST));
  if (bytes.size != ANONATTEST_EPID_PLAIN_REQUEST_BYTES) {
    return ANONATTEST_JOIN_SIZE;
  }
  reader in = {bytes.data + FILE_HEADER_BYTES, 1};
  r->kind = PLAIN;
  read_g1(&r->f_point, &in);
  read_fp(&r->challenge.c, &in);
  read_fp(&r->s, &in);
  return in.sound ? ANONATTEST_OK : ANONATTEST_JOIN_ENCODING;
}

INTERNAL void join_request_encode(uint8_t *bytes, const group_key *group, const join_request *r) {
  (void)group;
  uint8_t *out = write_g1(write_file_header(bytes, EPID_FILE_REQUEST), &r->f_point);
  fp_encode(write_fp(out, &r->challenge.c), &r->s);
}
