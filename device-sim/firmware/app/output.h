/* A signature on its way to the host, in `output` frames. */
#ifndef FIRMWARE_OUTPUT_H
#define FIRMWARE_OUTPUT_H

#include "common.h"

typedef struct {
  uint32_t size;
  uint64_t ticks; /* spent on the UART */
} output;

/* `context` is an output, which starts as zeros. */
void send_output(void *context, anonattest_bytes piece);

#endif
