/* The formats of Xaptum's ecdaa. A point is the byte 4, then its coordinates.
 *
 *   issuer's public key  X, Y, c, sx, sy
 *   credential           A, B, C, D
 *   proof                c, s, n
 *   signature            c, s, R, S, T, W, n, and with a basename K
 *
 * On the wire, G2 lies on the twist y^2 = x^3 + 3(1 + u) of TPM 2.0. The map (x, y) -> (x z^2, y
 * z^3) with z^6 = 1 / ((1 + u) xi) takes it onto ours, so one pairing serves both schemes. */
#include "daa/wire.h"

#define UNCOMPRESSED 4

INTERNAL void read_prefix(reader *in) {
  in->sound &= word_is_zero(*read_bytes(in, 1) ^ UNCOMPRESSED);
}

INTERNAL void read_point(g1 *r, reader *in) {
  read_prefix(in);
  read_g1(r, in);
}

INTERNAL uint8_t *write_point(uint8_t *out, const g1 *point) {
  *out = UNCOMPRESSED;
  return write_g1(out + 1, point);
}

INTERNAL void second_generator(g2 *r) {
  *r = DAA_G2_GENERATOR;
}

/* The point is on the twist, but may be outside G2. */
INTERNAL void read_twist_point(g2 *r, reader *in) {
  read_prefix(in);
  in->sound &= fq2_decode(&r->x, read_bytes(in, FQ2_BYTES));
  in->sound &= fq2_decode(&r->y, read_bytes(in, FQ2_BYTES));
  fq2_mul(&r->x, &r->x, &FROM_WIRE_TWIST.x);
  fq2_mul(&r->y, &r->y, &FROM_WIRE_TWIST.y);
  in->sound &= g2_is_on_twist(r);
}

INTERNAL uint8_t *write_twist_point(uint8_t *out, const g2 *point) {
  g2 wire;
  fq2_mul(&wire.x, &point->x, &TO_WIRE_TWIST.x);
  fq2_mul(&wire.y, &point->y, &TO_WIRE_TWIST.y);
  *out = UNCOMPRESSED;
  g2_encode(out + 1, &wire);
  return out + 1 + G2_BYTES;
}

INTERNAL anonattest_result issuer_public_decode(issuer_public *r, anonattest_bytes bytes) {
  reader in = {bytes.data, 1};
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
  uint8_t *out = write_twist_point(bytes, &key->point[KEY_X]);
  out = write_twist_point(out, &key->point[KEY_Y]);
  out = write_fp(out, &key->c);
  fp_encode(write_fp(out, &key->s[KEY_X]), &key->s[KEY_Y]);
}

INTERNAL void read_credential(credential_points *r, reader *in) {
  for (size_t i = 0; i < PARTS; i++) {
    read_point(&r->point[i], in);
  }
}

INTERNAL uint8_t *write_credential(uint8_t *out, const credential_points *value) {
  for (size_t i = 0; i < PARTS; i++) {
    out = write_point(out, &value->point[i]);
  }
  return out;
}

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

INTERNAL choice signature_decode(key_proof *r, credential_points *randomized, g1 *pseudonym,
                                 const uint8_t *bytes) {
  reader in = {bytes, 1};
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
  uint8_t *out = write_fp(write_fp(bytes, &value->c), &value->s);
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
