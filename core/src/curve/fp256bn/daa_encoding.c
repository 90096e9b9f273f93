/* The points of Xaptum's ecdaa: the byte 4, then the coordinates.
 *
 * On the wire, G2 lies on the twist y^2 = x^3 + 3(1 + u) of TPM 2.0. With z^6 = 1 / ((1 + u) xi),
 * (x, y) -> (x z^2, y z^3) takes it onto ours, so one pairing serves both schemes. */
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

INTERNAL void read_credential(credential_points *r, reader *in) {
  for (size_t i = 0; i < PARTS; i++) {
    read_point(&r->point[i], in);
  }
}

INTERNAL bool points_decode(const uint8_t *bytes, size_t count) {
  reader in = {bytes, 1};
  for (size_t i = 0; i < count && in.sound; i++) {
    g1 point;
    read_point(&point, &in);
  }
  return in.sound;
}

INLINED uint8_t *write_head(uint8_t *out, unsigned kind) {
  (void)kind;
  *out = FORMAT_VERSION;
  return out + 1;
}

INLINED anonattest_result head_check(const uint8_t *bytes, unsigned kind) {
  (void)kind;
  return version_check(bytes[0]);
}
