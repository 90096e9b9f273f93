/* Whatever arrives, the firmware answers each end of a frame once and in sound frames, takes
 * exactly the frames that are sound, stores nothing for a request that it refuses, sends no key,
 * and goes on serving. */
#include "bench.h"
#include "crc32.h"
#include "script.h"
#include "store.h"

#define MAX_CONTENTS (FRAME_HEADER_BYTES + PART_HEADER_BYTES + PART_BYTES)

static uint8_t line[MAX_LINE_BYTES];
static size_t line_size;

static struct {
  uint8_t frame[4096];
  size_t size;
  size_t answers;
  record stored; /* when the last request ended */
  device_result result;
  anonattest_bytes reply;
} heard;

/* The contents of the frame that ends these bytes, or none unless it is sound. A sender may escape
 * any byte. */
static anonattest_bytes last_frame(anonattest_bytes bytes) {
  size_t start = bytes.size - 1;
  while (start > 0 && bytes.data[start - 1] != LINE_START && bytes.data[start - 1] != LINE_END) {
    start--;
  }
  uint8_t *contents = allocate(bytes.size - start);
  size_t size = 0;
  size_t at = start;
  for (; at < bytes.size - 1; at++) {
    const bool is_escape = bytes.data[at] == LINE_ESCAPE;
    at += is_escape;
    contents[size++] = bytes.data[at] ^ (is_escape ? LINE_ESCAPE_FLIP : 0);
  }
  const bool is_whole = start > 0 && bytes.data[start - 1] == LINE_START && at < bytes.size &&
                        size >= FRAME_HEADER_BYTES + FRAME_CHECKSUM_BYTES;
  if (!is_whole) {
    return BYTES(NULL, 0);
  }
  const anonattest_bytes checked = {contents, size - FRAME_CHECKSUM_BYTES};
  return crc32_extend(0, checked) == load_u32(contents + checked.size) ? checked : BYTES(NULL, 0);
}

static bool contains(anonattest_bytes bytes, anonattest_bytes piece) {
  bool found = false;
  for (size_t at = 0; !found && at + piece.size <= bytes.size; at++) {
    found = bytes.data[at] == piece.data[0] && same(BYTES(bytes.data + at, piece.size), piece);
  }
  return found;
}

static record stored_now(void) {
  return store_record() != NULL ? *store_record() : (record){0};
}

static const char *name_of(uint8_t command) {
  static const char *const NAMES[] = {"other commands", "identify",      "provision",
                                      "join request",   "join finish",   "load SigRL",
                                      "presign",        "sign",          "verify",
                                      "benchmark",      "DAA provision", "DAA provision signer",
                                      "DAA hello",      "DAA respond",   "DAA accept",
                                      "DAA sign",       "DAA prove",     "DAA benchmark"};
  return NAMES[command < COUNT_OF(NAMES) ? command : 0];
}

static void take_result(uint8_t command, anonattest_bytes payload) {
  const record stored = stored_now();
  heard.result = load_u16(payload.data);
  heard.reply = slice(payload, 2, payload.size - 2);
  EXPECT(heard.result == ANONATTEST_OK || same(BYTES_OF(stored), BYTES_OF(heard.stored)));
  EXPECT(store_status() == ANONATTEST_OK);
  heard.stored = stored;
  tally(name_of(command), heard.result);
}

static void take_answer(anonattest_bytes answer, anonattest_bytes asked) {
  const uint8_t type = answer.data[1];
  const anonattest_bytes payload =
      slice(answer, FRAME_HEADER_BYTES, answer.size - FRAME_HEADER_BYTES);
  const bool is_sound = asked.size > 0 && asked.size <= MAX_CONTENTS;
  if (type == FRAME_LINE_ERROR) {
    EXPECT(load_u16(payload.data) == (is_sound ? DEVICE_STRAY_BYTES : DEVICE_DAMAGED_FRAME));
    heard.answers += !is_sound;
    tally("line errors", load_u16(payload.data));
    return;
  }
  EXPECT(is_sound && load_u16(answer.data + 2) == load_u16(asked.data + 2));
  EXPECT(type == FRAME_OUTPUT || type == FRAME_RESULT || (type == FRAME_MORE && payload.size == 0));
  heard.answers += type != FRAME_OUTPUT;
  for (size_t i = 0; i < COUNT_OF(secrets); i++) {
    /* A join's nonce comes back, whatever it is. */
    EXPECT(asked.data[1] == COMMAND_JOIN_REQUEST || !contains(payload, secrets[i]));
  }
  if (type == FRAME_RESULT) {
    take_result(asked.data[1], payload);
  }
}

static void hear(uint8_t byte, size_t bytes_read) {
  EXPECT(line[bytes_read - 1] == LINE_END && heard.size < sizeof heard.frame);
  heard.frame[heard.size++] = byte;
  if (byte == LINE_END) {
    const anonattest_bytes answer = last_frame(BYTES(heard.frame, heard.size));
    EXPECT(answer.size > 0 && answer.data[0] == PROTOCOL_VERSION);
    EXPECT(same(framed(answer), BYTES(heard.frame, heard.size)));
    take_answer(answer, last_frame(BYTES(line, bytes_read)));
    heard.size = 0;
  }
}

static void send(anonattest_bytes bytes) {
  EXPECT(bytes.size <= sizeof line - line_size);
  memcpy(line + line_size, bytes.data, bytes.size);
  line_size += bytes.size;
}

static void send_request(anonattest_bytes request) {
  for (size_t offset = 0; offset == 0 || offset < request.size - 1; offset += PART_BYTES) {
    send(framed(part_of(request, offset)));
  }
}

static void serve_line(void) {
  size_t ends = 0;
  for (size_t i = 0; i < line_size; i++) {
    ends += line[i] == LINE_END;
  }
  store_open();
  heard.stored = stored_now();
  heard.answers = 0;
  bench_run(line, line_size, hear);
  EXPECT(heard.answers == ends && heard.size == 0);
  line_size = 0;
}

device_result play(anonattest_bytes *reply, const script *s) {
  for (const step *next = s->steps; next < s->steps + s->count; next++) {
    if (next->kind == STEP_RESET) {
      serve_line();
    } else if (next->kind != STEP_REQUEST) {
      send(next->kind == STEP_FRAME ? framed(next->bytes) : next->bytes);
    } else if (next->bytes.size > 0) {
      send_request(next->bytes);
    }
  }
  serve_line();
  *reply = heard.reply;
  return heard.result;
}

void target_start(void) {
  bench_start();
  record_conversation();
}

void target_run(anonattest_bytes input) {
  static const uint8_t IDENTIFY = COMMAND_IDENTIFY;
  script s = script_read(input);
  s.count = smaller(s.count + 1, MAX_STEPS);
  s.steps[s.count - 1] = (step){STEP_REQUEST, BYTES_OF(IDENTIFY)};
  bench_restore_flash(stages[s.stage].flash);
  anonattest_bytes reply;
  EXPECT(play(&reply, &s) == ANONATTEST_OK);
}
