/* G1 on the curve over Fq, and G2 on its twist over Fq2. */
#ifndef ANONATTEST_CURVE_GROUPS_H
#define ANONATTEST_CURVE_GROUPS_H

#include "field/field.h"

/* An affine point, as protocols hold it. The identity is (0, 0), which is on neither curve. */
typedef struct {
  fq x, y;
} g1;

typedef struct {
  fq2 x, y;
} g2;

/* LANES projective points. */
typedef struct {
  fqv x, y, z;
} g1v;

typedef struct {
  fq2 x, y, z;
} g2_projective;

#endif
