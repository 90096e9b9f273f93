/* What the drivers share. An accelerator is started by the first operation after a release, and
 * stopped by its first fault. It is never busy between two operations. */
#ifndef ANONATTEST_FIELD_WORD32_ACCELERATOR_DRIVER_H
#define ANONATTEST_FIELD_WORD32_ACCELERATOR_DRIVER_H

#include "field/word32/element.h"

/* After this many reads of its status, an operation in Fq counts as hung. */
#ifndef ANONATTEST_ACCELERATOR_POLLS
#define ANONATTEST_ACCELERATOR_POLLS 16384U
#endif

/* Each driver provides these three, which work in any state of the hardware. */
INTERNAL bool accelerator_start(void); /* false on a fault */
INTERNAL void accelerator_abort(void); /* afterwards it writes nothing more */
INTERNAL void accelerator_wipe(void);

/* Static, because it describes the one piece of hardware and no object of the caller's. Passing a
 * fault up instead would put a branch after every addition in every formula. */
static enum { ACCELERATOR_RELEASED, ACCELERATOR_READY, ACCELERATOR_FAILED } accelerator_state;

INLINED volatile uint32_t *register_at(uintptr_t address) {
  return (volatile uint32_t *)address; /* NOLINT(performance-no-int-to-ptr) */
}

/* Reads a register until its bits in `mask` are `wanted`, at most `polls` times. Returns the last
 * value. The count is public as long as the hardware takes a fixed time. */
INLINED uint32_t poll_register(const volatile uint32_t *reg, uint32_t mask, uint32_t wanted,
                               uint32_t polls) {
  uint32_t value;
  do {
    value = *reg;
  } while ((value & mask) != wanted && --polls != 0);
  return value;
}

OUTLINED void accelerator_fail(void) {
  accelerator_abort();
  accelerator_state = ACCELERATOR_FAILED;
}

OUTLINED bool accelerator_wake(void) {
  if (accelerator_state == ACCELERATOR_RELEASED) {
    accelerator_state = ACCELERATOR_READY;
    if (!accelerator_start()) {
      accelerator_fail();
    }
  }
  return accelerator_state == ACCELERATOR_READY;
}

/* Comes before any use of the hardware. If it is false, the operation's result must be zero. */
INLINED bool accelerator_is_ready(void) {
  return accelerator_state == ACCELERATOR_READY || accelerator_wake();
}

INTERNAL bool field_has_failed(void) {
  return accelerator_state == ACCELERATOR_FAILED;
}

INTERNAL void field_release(void) {
  if (accelerator_state != ACCELERATOR_RELEASED) {
    accelerator_wipe();
    accelerator_state = ACCELERATOR_RELEASED;
  }
}

INTERNAL void fq_wide_add(fq_wide *r, const fq_wide *a, const fq_wide *b) {
  fq_add(r, a, b);
}

INTERNAL void fq_wide_sub(fq_wide *r, const fq_wide *a, const fq_wide *b) {
  fq_sub(r, a, b);
}

#endif
