/* Ways to reduce a product modulo q. Each may overwrite `t`, which is below 2^256 q. */
#ifndef MEASURE_REDUCTIONS_H
#define MEASURE_REDUCTIONS_H

#include "config.h"

#include "curve/fp256bn/generated/integers.h"
#include "curve/groups.h"
#include "field/words.h"

#include "curve/fp256bn/generated/word32_montgomery.h"

typedef void reduction(uint32_t r[FQ_WORDS], uint32_t t[2 * FQ_WORDS]);

/* r = t mod q */
reduction reduce_as_in_paper, reduce_as_in_paper_with_table, reduce_by_barrett,
    reduce_by_full_barrett;
/* r = t / 2^256 mod q */
reduction reduce_by_montgomery;

#endif
