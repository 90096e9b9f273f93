/* An element is FQ_WORDS words, always below q: in Montgomery form, or with
 * ANONATTEST_SPECIAL_REDUCTION the value itself. A wide value is twice as long, and kept modulo
 * q 2^(32 FQ_WORDS). Since q may fill its words, every addition reduces, and so meets any bound. */
#ifndef ANONATTEST_FIELD_WORD32_TYPES_H
#define ANONATTEST_FIELD_WORD32_TYPES_H

#include <stdint.h>

#define LANES 1

typedef struct {
  uint32_t word[FQ_WORDS];
} fq;

#ifdef HAS_ACCELERATOR
typedef fq fq_wide; /* hardware reduces each product at once */
#else
typedef struct {
  uint32_t word[2 * FQ_WORDS];
} fq_wide;
#endif

typedef struct {
  fq lane;
  MAGNITUDE_FIELD
} fqv;

typedef struct {
  fq_wide lane;
  MAGNITUDE_FIELD
} fqv_wide;

typedef struct {
  fq real, imaginary;
  MAGNITUDE_FIELD
} fq2;

typedef struct {
  fq_wide real, imaginary;
  MAGNITUDE_FIELD
} fq2_wide;

#endif
