/* An element is FQ_WORDS words, always below q: in Montgomery form, or with
 * ANONATTEST_SPECIAL_REDUCTION the value itself. Since q may fill its words there is no room to be
 * lazy in: every operation reduces, a "wide" value too, and so meets any bound. */
#ifndef ANONATTEST_FIELD_WORD32_TYPES_H
#define ANONATTEST_FIELD_WORD32_TYPES_H

#include <stdint.h>

#define LANES 1

typedef struct {
  uint32_t word[FQ_WORDS];
} fq;

typedef struct {
  fq lane;
  MAGNITUDE_FIELD
} fqv;

typedef struct {
  fq real, imaginary;
  MAGNITUDE_FIELD
} fq2;

typedef fqv fqv_wide;
typedef fq2 fq2_wide;

#endif
