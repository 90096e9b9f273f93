/* A register machine whose instructions are the operations of field.h. machine.c is compiled once
 * for each back end. */
#ifndef MACHINE_H
#define MACHINE_H

#include "anonattest/common.h"

#define REGISTERS 4 /* of each type */
#define WIDTH 4     /* elements in a vector, whatever the back end's lanes */
#define ELEMENT_WORDS ANONATTEST_PER_CURVE(8, 12)
#define PATTERN_BYTES 16

/* `r`, `a` and `b` are registers, and may be the same. */
typedef struct {
  uint8_t operation, r, a, b, k;
} instruction;

/* What an instruction has written, as integers below q. */
typedef struct {
  const char *name;
  int magnitude; /* 0 if the instruction was left out, because it would pass a bound */
  uint32_t zeros;
  uint32_t elements[WIDTH][ELEMENT_WORDS];
} observation;

typedef struct {
  void (*reset)(void);
  /* Stores an element whose limbs or words, as the pattern chooses, are 0, extreme or arbitrary. */
  void (*shape)(uint32_t value[ELEMENT_WORDS], size_t r, const uint8_t pattern[PATTERN_BYTES]);
  void (*store)(size_t r, const uint32_t value[ELEMENT_WORDS]);
  void (*step)(observation *seen, instruction in);
} machine;

extern const machine SIMD128_MACHINE, WORD32_MACHINE;

/* Words that are 0, 1, all ones, q's or arbitrary, of a value below q. */
void word32_pattern(uint32_t words[ELEMENT_WORDS], const uint8_t pattern[PATTERN_BYTES]);

#endif
