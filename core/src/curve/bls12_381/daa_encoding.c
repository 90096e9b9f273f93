/* DAA's points on this curve are the standard ones, and each of its heads is a file's header. */
#include "daa/wire.h"

INTERNAL void read_point(g1 *r, reader *in) {
  read_g1(r, in);
}

INTERNAL uint8_t *write_point(uint8_t *out, const g1 *point) {
  return write_g1(out, point);
}

INTERNAL void read_credential(credential_points *r, reader *in) {
  in->sound &= g1_decode_all(r->point, read_bytes(in, PARTS * G1_BYTES), PARTS);
}

INTERNAL bool points_decode(const uint8_t *bytes, size_t count) {
  return g1_validate_vartime(bytes, count);
}

INTERNAL void second_generator(g2 *r) {
  *r = G2_GENERATOR;
}

INTERNAL void read_twist_point(g2 *r, reader *in) {
  in->sound &= g2_decode(r, read_bytes(in, G2_BYTES));
}

INTERNAL uint8_t *write_twist_point(uint8_t *out, const g2 *point) {
  g2_encode(out, point);
  return out + G2_BYTES;
}

INLINED uint8_t *write_head(uint8_t *out, unsigned kind) {
  return write_file_header(out, kind);
}

INLINED anonattest_result head_check(const uint8_t *bytes, unsigned kind) {
  return file_header_check((anonattest_bytes){bytes, HEAD_BYTES}, kind);
}
