#ifndef ANONATTEST_MULTIPLES_COMPACT_TYPES_H
#define ANONATTEST_MULTIPLES_COMPACT_TYPES_H

#include "curve/curve.h"

#define HAS_COMBS false

typedef struct {
  char empty;
} g1_comb;

typedef struct {
  char empty;
} gt_combs;

#define BULK_BATCH LANES
typedef struct {
  g1 point;
} g1_bulk;

typedef g2 g2_prepared;

#endif
