#include "script.h"

#include "crc32.h"

script script_read(anonattest_bytes input) {
  script s = {input.size > 0 ? input.data[0] % stage_count : 0};
  for (size_t at = 1; at + STEP_HEADER_BYTES <= input.size && s.count < MAX_STEPS;) {
    const uint8_t *header = input.data + at;
    at += STEP_HEADER_BYTES;
    const size_t size = smaller(load_u16(header + 1), input.size - at);
    s.steps[s.count++] = (step){header[0] % STEP_KINDS, slice(input, at, size)};
    at += size;
  }
  return s;
}

size_t script_write(uint8_t *data, size_t room, const script *s) {
  size_t size = 1;
  data[0] = (uint8_t)s->stage;
  for (const step *next = s->steps; next < s->steps + s->count; next++) {
    if (STEP_HEADER_BYTES + next->bytes.size <= room - size) {
      data[size] = next->kind;
      store_u16(data + size + 1, (uint16_t)next->bytes.size);
      memcpy(data + size + STEP_HEADER_BYTES, next->bytes.data, next->bytes.size);
      size += STEP_HEADER_BYTES + next->bytes.size;
    }
  }
  return size;
}

anonattest_bytes field_of(uint8_t tag, anonattest_bytes value) {
  uint8_t header[FIELD_HEADER_BYTES] = {tag};
  store_u32(header + 1, (uint32_t)value.size);
  return joined(BYTES_OF(header), value);
}

anonattest_bytes part_of(anonattest_bytes request, size_t offset) {
  const size_t body_size = request.size - 1;
  uint8_t header[FRAME_HEADER_BYTES + PART_HEADER_BYTES] = {PROTOCOL_VERSION, request.data[0]};
  store_u16(header + 2, (uint16_t)(1 + offset));
  store_u32(header + FRAME_HEADER_BYTES, (uint32_t)body_size);
  store_u32(header + FRAME_HEADER_BYTES + 4, (uint32_t)offset);
  return joined(BYTES_OF(header),
                BYTES(request.data + 1 + offset, smaller(PART_BYTES, body_size - offset)));
}

anonattest_bytes framed(anonattest_bytes contents) {
  uint8_t checksum[FRAME_CHECKSUM_BYTES];
  store_u32(checksum, crc32_extend(0, contents));
  const anonattest_bytes whole = joined(contents, BYTES_OF(checksum));
  uint8_t *line = allocate(2 * whole.size + 2);
  size_t size = 0;
  line[size++] = LINE_START;
  for (const uint8_t *at = whole.data; at < whole.data + whole.size; at++) {
    const bool is_reserved = *at == LINE_START || *at == LINE_END || *at == LINE_ESCAPE;
    if (is_reserved) {
      line[size++] = LINE_ESCAPE;
    }
    line[size++] = is_reserved ? *at ^ LINE_ESCAPE_FLIP : *at;
  }
  line[size++] = LINE_END;
  return BYTES(line, size);
}
