#include "frames.h"

#include "crc32.h"

enum { AT_VERSION, AT_TYPE, AT_SEQUENCE };

static uint8_t contents[FRAME_HEADER_BYTES + PART_HEADER_BYTES + PART_BYTES + FRAME_CHECKSUM_BYTES];
static uint16_t latest_sequence;

static void send_escaped(anonattest_bytes bytes) {
  for (size_t i = 0; i < bytes.size; i++) {
    uint8_t byte = bytes.data[i];
    if (byte == LINE_START || byte == LINE_END || byte == LINE_ESCAPE) {
      board_send(LINE_ESCAPE);
      byte ^= LINE_ESCAPE_FLIP;
    }
    board_send(byte);
  }
}

static void send_numbered(answer_type type, uint16_t sequence, const anonattest_bytes *pieces,
                          size_t count) {
  uint8_t header[FRAME_HEADER_BYTES] = {[AT_VERSION] = PROTOCOL_VERSION, [AT_TYPE] = type};
  store_u16(&header[AT_SEQUENCE], sequence);
  board_send(LINE_START);
  send_escaped(BYTES_OF(header));
  uint32_t crc = crc32_extend(0, BYTES_OF(header));
  for (size_t i = 0; i < count; i++) {
    send_escaped(pieces[i]);
    crc = crc32_extend(crc, pieces[i]);
  }
  uint8_t checksum[FRAME_CHECKSUM_BYTES];
  store_u32(checksum, crc);
  send_escaped(BYTES_OF(checksum));
  board_send(LINE_END);
}

void frame_send(answer_type type, const anonattest_bytes *pieces, size_t count) {
  send_numbered(type, latest_sequence, pieces, count);
}

static void send_line_error(device_result error) {
  uint8_t code[2];
  store_u16(code, error);
  send_numbered(FRAME_LINE_ERROR, 0, INPUTS(BYTES_OF(code)));
}

/* Reads up to a LINE_END. Returns the size of the contents since the last LINE_START, or 0 if they
 * are malformed. It sends nothing meanwhile, which would lose bytes of a frame that follows
 * garbage.
 */
static size_t read_contents(bool *dropped_bytes) {
  size_t size = 0;
  bool well_formed = false;
  bool escaped = false;
  *dropped_bytes = false;
  for (bool first = true;; first = false) {
    const uint8_t byte = board_receive();
    if (byte == LINE_END) {
      return well_formed && !escaped ? size : 0;
    }
    if (byte == LINE_START) {
      *dropped_bytes = !first;
      size = 0;
      well_formed = true;
      escaped = false;
    } else if (byte == LINE_ESCAPE && !escaped) {
      escaped = true;
    } else if (size < sizeof contents) {
      contents[size++] = escaped ? byte ^ LINE_ESCAPE_FLIP : byte;
      escaped = false;
    } else {
      well_formed = false;
    }
  }
}

static bool is_sound(size_t size) {
  if (size < FRAME_HEADER_BYTES + FRAME_CHECKSUM_BYTES) {
    return false;
  }
  const anonattest_bytes checked = {contents, size - FRAME_CHECKSUM_BYTES};
  return crc32_extend(0, checked) == load_u32(contents + checked.size);
}

frame frame_receive(void) {
  bool dropped_bytes = false;
  size_t size = read_contents(&dropped_bytes);
  while (!is_sound(size)) {
    frame_wipe();
    send_line_error(DEVICE_DAMAGED_FRAME);
    size = read_contents(&dropped_bytes);
  }
  if (dropped_bytes) {
    send_line_error(DEVICE_STRAY_BYTES);
  }
  latest_sequence = load_u16(&contents[AT_SEQUENCE]);
  return (frame){contents[AT_VERSION],
                 contents[AT_TYPE],
                 {contents + FRAME_HEADER_BYTES, size - FRAME_HEADER_BYTES - FRAME_CHECKSUM_BYTES}};
}

void frame_wipe(void) {
  WIPE(contents);
}
