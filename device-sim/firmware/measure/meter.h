/* What one call costs, and telling the host. */
#ifndef MEASURE_METER_H
#define MEASURE_METER_H

#include <stddef.h>
#include <stdint.h>

/* Counts the instructions of a statement, and the stack that it writes below this frame. */
#define METER(statement)                                                                           \
  do {                                                                                             \
    meter_start(stack_pointer());                                                                  \
    statement;                                                                                     \
    meter_stop();                                                                                  \
  } while (0)

static inline __attribute__((always_inline)) uintptr_t stack_pointer(void) {
  uintptr_t address = 0;
#ifdef __riscv
  __asm__ volatile("mv %0, sp" : "=r"(address));
#else
  __asm__ volatile("mov %0, sp" : "=r"(address));
#endif
  return address;
}

void meter_start(uintptr_t frame);
void meter_stop(void);

/* Call it first: it finds what the meter itself costs, which later counts leave out. */
void meter_open(void);

/* Takes aligned memory from the far end of the stack. Not within METER. */
void *meter_reserve(size_t size);

/* Appends to the file "answers" four words: the result, the last METER's instructions and bytes of
 * stack, and `size`. Then comes the output. */
void meter_send(uint32_t result, const void *output, size_t size);

_Noreturn void meter_fail(const char *reason);

#endif
