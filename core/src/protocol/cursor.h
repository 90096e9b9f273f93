/* Reading and writing fields in order. The caller has checked the size of the whole. */
#ifndef ANONATTEST_PROTOCOL_CURSOR_H
#define ANONATTEST_PROTOCOL_CURSOR_H

#include "protocol/common.h"

/* A reader goes on after a bad field, so that it takes the same time on any secret. */
typedef struct {
  const uint8_t *next;
  choice sound; /* start at 1 */
} reader;

INTERNAL const uint8_t *read_bytes(reader *in, size_t size) {
  in->next += size;
  return in->next - size;
}

INTERNAL void read_g1(g1 *r, reader *in) {
  in->sound &= g1_decode(r, read_bytes(in, G1_BYTES));
}

INTERNAL void read_fp(fp *r, reader *in) {
  in->sound &= fp_decode(r, read_bytes(in, FP_BYTES));
}

INTERNAL uint32_t read_u32(reader *in) {
  return load_u32(read_bytes(in, sizeof(uint32_t)));
}

/* Each returns where the next field goes. */

INTERNAL uint8_t *write_bytes(uint8_t *out, const uint8_t *bytes, size_t size) {
  memcpy(out, bytes, size);
  return out + size;
}

INTERNAL uint8_t *write_g1(uint8_t *out, const g1 *point) {
  g1_encode(out, point);
  return out + G1_BYTES;
}

INTERNAL uint8_t *write_fp(uint8_t *out, const fp *scalar) {
  fp_encode(out, scalar);
  return out + FP_BYTES;
}

INTERNAL uint8_t *write_u32(uint8_t *out, uint32_t value) {
  store_u32(out, value);
  return out + sizeof value;
}

#endif
