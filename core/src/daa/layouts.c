/* The order of fields, after the header that the curve may give them. It is that of Xaptum's ecdaa.
 *
 *   issuer's public key  X, Y, c, sx, sy
 *   credential           A, B, C, D
 *   proof                c, s, n, with no header
 *   signature            c, s, R, S, T, W, n, and with a basename K */
#include "daa/wire.h"

/* Takes the key alone, or with its proof. */
INTERNAL anonattest_result issuer_public_decode(issuer_public *r, anonattest_bytes bytes) {
  reader in = {bytes.data + FILE_HEADER_BYTES, 1};
  read_twist_point(&r->point[KEY_X], &in);
  read_twist_point(&r->point[KEY_Y], &in);
  if (!in.sound) {
    return ANONATTEST_GROUP_POINT;
  }
  if (!g2_is_in_subgroup(&r->point[KEY_X]) || !g2_is_in_subgroup(&r->point[KEY_Y])) {
    return ANONATTEST_GROUP_SUBGROUP;
  }
  if (bytes.size == ANONATTEST_DAA_ISSUER_PUBLIC_BYTES) {
    read_fp(&r->c, &in);
    read_fp(&r->s[KEY_X], &in);
    read_fp(&r->s[KEY_Y], &in);
  }
  return in.sound ? ANONATTEST_OK : ANONATTEST_GROUP_PROOF;
}

INTERNAL void issuer_public_encode(uint8_t *bytes, const issuer_public *key) {
  uint8_t *out = write_twist_point(write_file_header(bytes, DAA_FILE_GROUP), &key->point[KEY_X]);
  out = write_twist_point(out, &key->point[KEY_Y]);
  out = write_fp(out, &key->c);
  fp_encode(write_fp(out, &key->s[KEY_X]), &key->s[KEY_Y]);
}

INTERNAL uint8_t *write_credential(uint8_t *out, const credential_points *value) {
  for (size_t i = 0; i < PARTS; i++) {
    out = write_point(out, &value->point[i]);
  }
  return out;
}

INLINED uint8_t *write_credential_file(uint8_t *out, const credential_points *value) {
  return write_credential(write_file_header(out, DAA_FILE_CREDENTIAL), value);
}

#define CREDENTIAL_B (FILE_HEADER_BYTES + PART_B * POINT_BYTES) /* where that file has B */

/* Any bytes will do for n. */
INTERNAL void read_proof(key_proof *r, reader *in) {
  read_fp(&r->c, in);
  read_fp(&r->s, in);
  memcpy(r->n, read_bytes(in, sizeof r->n), sizeof r->n);
}

INTERNAL uint8_t *write_proof(uint8_t *out, const key_proof *value) {
  out = write_fp(write_fp(out, &value->c), &value->s);
  return write_bytes(out, value->n, sizeof value->n);
}

/* `pseudonym` is NULL without a basename. The caller has checked the header and the size. */
INTERNAL choice signature_decode(key_proof *r, credential_points *randomized, g1 *pseudonym,
                                 const uint8_t *bytes) {
  reader in = {bytes + FILE_HEADER_BYTES, 1};
  read_fp(&r->c, &in);
  read_fp(&r->s, &in);
  read_credential(randomized, &in);
  memcpy(r->n, read_bytes(&in, sizeof r->n), sizeof r->n);
  if (pseudonym != NULL) {
    read_point(pseudonym, &in);
  }
  return in.sound;
}

INTERNAL void signature_encode(uint8_t *bytes, const key_proof *value,
                               const credential_points *randomized, const g1 *pseudonym) {
  uint8_t *out = write_file_header(bytes, DAA_FILE_SIGNATURE);
  out = write_fp(write_fp(out, &value->c), &value->s);
  out = write_bytes(write_credential(out, randomized), value->n, sizeof value->n);
  if (pseudonym != NULL) {
    (void)write_point(out, pseudonym);
  }
}

bool anonattest_daa_signatures_linked(anonattest_bytes first, anonattest_bytes second) {
  const size_t at = ANONATTEST_DAA_SIGNATURE_BYTES;
  return first.size == at + POINT_BYTES && second.size == first.size &&
         bytes_equal(first.data + at, second.data + at, POINT_BYTES);
}
