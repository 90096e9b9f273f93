#include "reply.h"

static uint8_t contents[REPLY_BYTES];
static size_t size;

void reply_clear(void) {
  size = 0;
}

anonattest_bytes reply_contents(void) {
  return (anonattest_bytes){contents, size};
}

void reply_bytes(anonattest_bytes bytes) {
  const size_t taken = smaller(bytes.size, sizeof contents - size);
  memcpy(contents + size, bytes.data, taken);
  size += taken;
}

void reply_u8(uint8_t value) {
  reply_bytes(BYTES_OF(value));
}

void reply_u16(uint16_t value) {
  reply_u8((uint8_t)(value >> 8));
  reply_u8((uint8_t)value);
}

void reply_u32(uint32_t value) {
  reply_u16((uint16_t)(value >> 16));
  reply_u16((uint16_t)value);
}

void reply_u64(uint64_t value) {
  reply_u32((uint32_t)(value >> 32));
  reply_u32((uint32_t)value);
}
