/* What the calls of both schemes share. */
#ifndef MEASURE_CALLS_H
#define MEASURE_CALLS_H

#include "meter.h"
#include "script.h"

#define OUTPUT_BYTES 1024
extern uint8_t output[OUTPUT_BYTES];

/* Measures the call, and sends the first `size` bytes of the output if it succeeds. */
#define ANSWER(size, call)                                                                         \
  do {                                                                                             \
    anonattest_result result = ANONATTEST_OK;                                                      \
    METER(result = anonattest_##call);                                                             \
    meter_send(result, output, result == ANONATTEST_OK ? (size) : 0);                              \
  } while (0)

typedef struct {
  const char *name;
  size_t name_size;
  void (*make)(void);
} named_call;

#define CALL(name) {#name, sizeof #name - 1, call_##name}

/* It ends in one without a name. */
extern const named_call DAA_CALLS[];

/* Lends DAA's calls aligned memory, in which they replace what was there. */
void daa_calls_open(void *memory, size_t size);

#endif
