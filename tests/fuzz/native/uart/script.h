/* An input of the UART's fuzzer: a byte that chooses the flash to begin with, and then steps, each
 * a kind, a size of two bytes, and its bytes. */
#ifndef SCRIPT_H
#define SCRIPT_H

#include "common.h"
#include "target.h"

#define STEP_HEADER_BYTES 3
#define MAX_STEPS 12
#define MAX_STAGES 40
#define BYTES(data, size) ((anonattest_bytes){data, size})

typedef enum {
  STEP_REQUEST, /* a command and its body, which go out in sound frames */
  STEP_FRAME,   /* the contents of one frame, which gets its checksum */
  STEP_RAW,     /* bytes for the line */
  STEP_RESET,
  STEP_KINDS
} step_kind;

typedef struct {
  step_kind kind;
  anonattest_bytes bytes;
} step;

typedef struct {
  size_t stage, count;
  step steps[MAX_STEPS];
} script;

/* A request that succeeds, and the flash on which it does. conversation.c records them. */
typedef struct {
  const void *flash;
  anonattest_bytes request;
} stage;
extern stage stages[MAX_STAGES];
extern size_t stage_count;

/* Both leave out what does not fit. */
script script_read(anonattest_bytes input);
size_t script_write(uint8_t *data, size_t room, const script *s);

anonattest_bytes field_of(uint8_t tag, anonattest_bytes value);
/* The contents of the frame that carries a request's body from `offset` on. */
anonattest_bytes part_of(anonattest_bytes request, size_t offset);
/* With the checksum, the escapes and both marks. */
anonattest_bytes framed(anonattest_bytes contents);

/* Plays a script on the flash as it is, and checks all that the device sends. The reply is that to
 * the last request. */
device_result play(anonattest_bytes *reply, const script *s);

void record_conversation(void);
/* Keys that the device is given, and must never send. */
extern anonattest_bytes secrets[2];

#endif
