/* What a fuzz target provides, and what driver.c does for it. A broken EXPECT is a finding. */
#ifndef TARGET_H
#define TARGET_H

#include "harness.h"

/* What it allocates lasts for good. */
void target_start(void);
/* Each input finds the same state. */
void target_run(anonattest_bytes input);

/* Counts an outcome, for the table that shows how deep a run went. `step` is a literal. */
void tally(const char *step, unsigned outcome);

/* A number below `limit`, from a sequence that libFuzzer's seed starts. For mutators. */
static inline size_t pick(uint64_t *state, size_t limit) {
  EXPECT(limit > 0);
  *state = *state * 6364136223846793005U + 1442695040888963407U;
  return (size_t)(*state >> 33) % limit;
}

/* libFuzzer's own mutator, and the hook for one that knows the format. Both return the new size. */
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);

#endif
