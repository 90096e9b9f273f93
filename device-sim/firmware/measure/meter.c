#include "meter.h"

#include "anonattest/common.h"
#include "board.h"
#include "qemu/semihosting.h"
#include "runtime.h"

#define PAINT 0xC5A3967EU
#define NOT_INLINED __attribute__((noinline))

static host_file answers;
static uint32_t *stack_floor = stack_limit;
static uintptr_t callers_frame;
static uint32_t started, overhead;
static uint32_t instructions, stack_bytes;

/* trace_plugin.c knows these two by name. The comments keep the compiler from merging them. */
NOT_INLINED static void trace_start(void) {
  __asm__ volatile("/* start */");
}

NOT_INLINED static void trace_stop(void) {
  __asm__ volatile("/* stop */");
}

NOT_INLINED void meter_start(uintptr_t frame) {
  for (volatile uint32_t *word = stack_floor; (uintptr_t)word < stack_pointer(); word++) {
    *word = PAINT;
  }
  callers_frame = frame;
  started = (uint32_t)board_ticks();
  trace_start();
}

NOT_INLINED void meter_stop(void) {
  trace_stop();
  instructions = (uint32_t)board_ticks() - started - overhead;
  const volatile uint32_t *word = stack_floor;
  while (*word == PAINT) {
    word++;
  }
  if (word == stack_floor) {
    meter_fail("error: the call used all of the board's stack\n");
  }
  stack_bytes = callers_frame - (uintptr_t)word;
}

void meter_open(void) {
  answers = host_open("answers", HOST_READ_WRITE);
  METER((void)0);
  overhead = instructions;
}

void *meter_reserve(size_t size) {
  uint32_t *memory = stack_floor;
  const size_t blocks = (size + ANONATTEST_ALIGNMENT - 1) / ANONATTEST_ALIGNMENT;
  stack_floor += blocks * (ANONATTEST_ALIGNMENT / 4);
  return memory;
}

void meter_send(uint32_t result, const void *output, size_t size) {
  const uint32_t head[] = {result, instructions, stack_bytes, size};
  if (!host_write(answers, head, sizeof head) || !host_write(answers, output, size)) {
    meter_fail("error: cannot write the answers\n");
  }
}

void meter_fail(const char *reason) {
  host_complain(reason);
  runtime_stop(1);
}
