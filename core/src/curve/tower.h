/* Fq6 = Fq2[v] / (v^3 - xi) and Fq12 = Fq6[z] / (z^2 - v).
 * Unless stated, inputs and outputs have magnitude 1, and an output may alias an input. */
#ifndef ANONATTEST_CURVE_TOWER_H
#define ANONATTEST_CURVE_TOWER_H

#include "field/field.h"

typedef struct {
  fq2 b[3]; /* b0 + b1 v + b2 v^2 */
} fq6;

typedef struct {
  fq2_wide b[3];
} fq6_wide;

typedef struct {
  fq6 c[2]; /* c0 + c1 z */
} fq12;

/* The coefficient of z^i, for i in 0..5. */
#define COEFFICIENT(a, i) (&(a)->c[(i) % 2].b[(i) / 2])

#endif
