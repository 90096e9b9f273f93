/* Intel's encodings of points: x, then y. The identity is all zeros. */
#include "curve/curve.h"

#define G1_BYTES (2 * FQ_BYTES)
#define G2_BYTES (2 * FQ2_BYTES)
#define G1_IDENTITY_FLAGS 0 /* the first byte of the identity, whose others are zero */

INTERNAL void g1_encode(uint8_t *bytes, const g1 *a) {
  fq_encode(bytes, &a->x);
  fq_encode(bytes + FQ_BYTES, &a->y);
}

/* The curve has prime order, so its equation is the whole check. */
OUTLINED choice g1_decode(g1 *r, const uint8_t *bytes) {
  const choice canonical = fq_decode(&r->x, bytes) & fq_decode(&r->y, bytes + FQ_BYTES);
  return canonical & g1_is_on_curve(r);
}

INLINED size_t g1_decode_many(g1 *r, const uint8_t *bytes, size_t stride, size_t count) {
  size_t decoded = 0;
  while (decoded < count && g1_decode(&r[decoded], bytes + decoded * stride)) {
    decoded++;
  }
  return decoded;
}

INTERNAL void g2_encode(uint8_t *bytes, const g2 *a) {
  fq2_encode(bytes, &a->x);
  fq2_encode(bytes + FQ2_BYTES, &a->y);
}

INTERNAL choice g2_decode(g2 *r, const uint8_t *bytes) {
  const choice canonical = fq2_decode(&r->x, bytes) & fq2_decode(&r->y, bytes + FQ2_BYTES);
  return canonical & g2_is_on_twist(r);
}
