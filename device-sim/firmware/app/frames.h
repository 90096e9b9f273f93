/* Frames on the UART. */
#ifndef FIRMWARE_FRAMES_H
#define FIRMWARE_FRAMES_H

#include "common.h"

typedef struct {
  uint8_t version;
  uint8_t type;
  anonattest_bytes payload; /* valid until frame_wipe() */
} frame;

/* Waits for a sound frame, and answers all else that arrives with line errors. */
frame frame_receive(void);
void frame_wipe(void);

/* Answers the latest frame. The payload is the pieces, end to end. */
void frame_send(answer_type type, const anonattest_bytes *pieces, size_t count);

#endif
