/* Arithmetic on one element: all that the processor or an accelerator provides to word32.
 * Each function is constant-time, and its output may alias an input of the same type. */
#ifndef ANONATTEST_FIELD_WORD32_ELEMENT_H
#define ANONATTEST_FIELD_WORD32_ELEMENT_H

#include "field/field.h"
#include "field/words.h"

INTERNAL void fq_add(fq *r, const fq *a, const fq *b);
INTERNAL void fq_sub(fq *r, const fq *a, const fq *b);

/* Reducing a sum of products gives that sum, divided by the radix of the representation. */
INTERNAL void fq_mul_wide(fq_wide *r, const fq *a, const fq *b);
INTERNAL void fq_wide_add(fq_wide *r, const fq_wide *a, const fq_wide *b);
INTERNAL void fq_wide_sub(fq_wide *r, const fq_wide *a, const fq_wide *b);
INTERNAL void fq_reduce(fq *r, const fq_wide *a);

#endif
