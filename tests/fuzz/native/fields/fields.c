/* The two back ends must agree after every instruction of any program that keeps the contract.
 * An input is a pattern for each stored element, and then the program. */
#include "machine.h"
#include "target.h"

#define INSTRUCTION_BYTES 3
#define PROGRAM_START ((size_t)REGISTERS * PATTERN_BYTES)

void target_start(void) {
}

/* Values that are extreme as limbs, as words in Montgomery form, or as integers. */
static void store_element(size_t r, const uint8_t pattern[PATTERN_BYTES]) {
  uint32_t value[ELEMENT_WORDS];
  switch (pattern[PATTERN_BYTES - 2] % 4) {
  case 0:
    word32_pattern(value, pattern);
    SIMD128_MACHINE.store(r, value);
    WORD32_MACHINE.store(r, value);
    break;
  case 1:
    WORD32_MACHINE.shape(value, r, pattern);
    SIMD128_MACHINE.store(r, value);
    break;
  default:
    SIMD128_MACHINE.shape(value, r, pattern);
    WORD32_MACHINE.store(r, value);
  }
}

static int run_on_both(instruction in) {
  observation simd128;
  observation word32;
  SIMD128_MACHINE.step(&simd128, in);
  WORD32_MACHINE.step(&word32, in);
  tally(simd128.name, (unsigned)simd128.magnitude);
  EXPECT(simd128.magnitude == word32.magnitude && simd128.zeros == word32.zeros);
  EXPECT(memcmp(simd128.elements, word32.elements, sizeof word32.elements) == 0);
  return simd128.magnitude;
}

void target_run(anonattest_bytes input) {
  if (input.size < PROGRAM_START) {
    return;
  }
  SIMD128_MACHINE.reset();
  WORD32_MACHINE.reset();
  for (size_t r = 0; r < REGISTERS; r++) {
    store_element(r, input.data + r * PATTERN_BYTES);
  }
  for (size_t at = PROGRAM_START; at + INSTRUCTION_BYTES <= input.size; at += INSTRUCTION_BYTES) {
    const uint8_t *code = input.data + at;
    instruction in = {code[0], code[1] & 3, code[1] >> 2 & 3, code[1] >> 4 & 3, code[2]};
    /* One in four accumulates for as long as the magnitude grows, and so ends at its bound. */
    int before = 1;
    int magnitude = run_on_both(in);
    in.a = in.r;
    while (code[1] >> 6 == 3 && magnitude > before) {
      before = magnitude;
      magnitude = run_on_both(in);
    }
  }
}

/* libFuzzer begins with nothing, and would take long to reach programs that compute much. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
  uint64_t random = seed;
  if (size >= PROGRAM_START && pick(&random, 4) > 0) {
    return LLVMFuzzerMutate(data, size, room);
  }
  for (size_t i = 0; i < room; i++) {
    data[i] = (uint8_t)pick(&random, 256);
  }
  return room;
}
