/* One element's arithmetic on the field engine, which fetches its operands by address. */
#include "field/word32/accelerator/driver.h"
#include "field/word32/accelerator/engine_registers.h"

_Static_assert(FQ_WORDS <= ENGINE_MAX_WORDS, "the engine holds an element");

/* With an opaque base the compiler loads one address, not one for each register. */
#define ENGINE(name) (*register_at(opaque(ANONATTEST_ENGINE_BASE) + ENGINE_##name))

/* The engine uses memory unseen by the compiler. The processor must keep its accesses in order. */
INLINED void share_memory(void) {
  __asm__ volatile("" : : : "memory");
}

/* Returns whether the command finished, and without an error. */
INLINED bool engine_run(uint32_t command) {
  const uint32_t steps = command == ENGINE_G1_MULTIPLY ? 32 * FQ_WORDS : 1;
  const uint32_t polls = steps * ANONATTEST_ACCELERATOR_POLLS;
  share_memory();
  ENGINE(COMMAND) = command;
  const uint32_t status = poll_register(&ENGINE(STATUS), ENGINE_STATUS_BUSY, 0, polls);
  share_memory();
  return status == 0;
}

INTERNAL void accelerator_abort(void) {
  ENGINE(CONTROL) = ENGINE_CONTROL_ABORT;
}

INTERNAL void accelerator_wipe(void) {
  ENGINE(CONTROL) = ENGINE_CONTROL_WIPE;
}

INTERNAL bool accelerator_start(void) {
  if (ENGINE(ID) != ENGINE_ID_VERSION_1) {
    return false;
  }
  accelerator_abort();
  ENGINE(STATUS) = ENGINE_STATUS_ERRORS;
  ENGINE(C) = (uintptr_t)&G1_B; /* for every G1 multiplication to come */
  ENGINE(A) = (uintptr_t)Q_WORDS;
  return engine_run(ENGINE_LOAD_MODULUS | FQ_WORDS << ENGINE_LENGTH_SHIFT);
}

INLINED void clear_result(void *r, uint32_t command) {
  memset(r, 0, command == ENGINE_G1_MULTIPLY ? 2 * sizeof(fq) : sizeof(fq));
}

/* On a ready engine: r becomes the command's result, or zero. */
INLINED void engine_compute(void *r, const void *a, const void *b, uint32_t command) {
  ENGINE(RESULT) = (uintptr_t)r;
  ENGINE(A) = (uintptr_t)a;
  ENGINE(B) = (uintptr_t)b;
  if (!engine_run(command)) {
    accelerator_fail();
    clear_result(r, command);
  }
}

/* The same in any state. */
OUTLINED void engine_wake_and_compute(void *r, const void *a, const void *b, uint32_t command) {
  if (accelerator_is_ready()) {
    engine_compute(r, a, b, command);
  } else {
    clear_result(r, command);
  }
}

/* Signing runs this 100,000 times, so the usual case makes no call and saves no arguments. */
INLINED void engine_combine(fq *r, const fq *a, const fq *b, uint32_t command) {
  if (accelerator_state == ACCELERATOR_READY) {
    engine_compute(r, a, b, command);
  } else {
    engine_wake_and_compute(r, a, b, command);
  }
}

OUTLINED void fq_add(fq *r, const fq *a, const fq *b) {
  engine_combine(r, a, b, ENGINE_ADD);
}

OUTLINED void fq_sub(fq *r, const fq *a, const fq *b) {
  engine_combine(r, a, b, ENGINE_SUBTRACT);
}

OUTLINED void fq_mul_wide(fq_wide *r, const fq *a, const fq *b) {
  engine_combine(r, a, b, ENGINE_MULTIPLY);
}

/* The engine's radix is ours, so its products are already reduced. */
INTERNAL void fq_reduce(fq *r, const fq_wide *a) {
  *r = *a;
}
