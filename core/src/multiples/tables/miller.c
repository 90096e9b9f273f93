/* The Miller loop over stored lines. Divided by l0 y, a line is
 *   1 + (l1/l0)(x/y) z + (l3/l0)(1/y) z^3,
 * and the final exponentiation kills the divisor. */
#include "multiples/multiples.h"

#define FIELD fq2
#include "curve/invert_all_impl.h"

/* No l0 is zero: the walk of a point of order p meets no vertical line. */
OUTLINED void g2_prepare(g2_prepared *r, const g2 *q) {
  fq2 leading[MILLER_STEP_COUNT];
  fq2 inverse[MILLER_STEP_COUNT];
  miller_walk walk;
  miller_start(&walk, q);
  for (size_t step = 0; step < MILLER_STEP_COUNT; step++) {
    miller_line line;
    miller_next_line(&line, &walk, step);
    leading[step] = line.l0;
    r->line[step][0] = line.l1;
    r->line[step][1] = line.l3;
  }
  fq2_invert_all(inverse, leading, MILLER_STEP_COUNT);
  for (size_t step = 0; step < MILLER_STEP_COUNT; step++) {
    fq2_mul(&r->line[step][0], &r->line[step][0], &inverse[step]);
    fq2_mul(&r->line[step][1], &r->line[step][1], &inverse[step]);
  }
}

/* (x/y, 1/y) of each point. The identity gives (0, 0), so that all its lines are 1. */
INTERNAL void line_arguments(fq r[][2], const g1 *p, size_t count) {
  for (size_t first = 0; first < count; first += LANES) {
    const g1 *points[LANES];
    for (size_t lane = 0; lane < LANES; lane++) {
      points[lane] = first + lane < count ? &p[first + lane] : &G1_IDENTITY;
    }
    fqv x;
    fqv y;
    g1v_gather_affine(&x, &y, points);
    fqv_invert(&y, &y);
    fqv_mul(&x, &x, &y);
    for (size_t lane = 0; lane < smaller(count - first, LANES); lane++) {
      fqv_extract(&r[first + lane][0], &x, lane);
      fqv_extract(&r[first + lane][1], &y, lane);
    }
  }
}

OUTLINED void multiply_by_line(fq12 *f, const fq2 line[2], const fq arguments[2]) {
  fq2_wide scaled[2];
  fq2 value[2];
  fq2_mul_fq_pair(scaled, line, arguments);
  fq2_reduce_pair(&value[0], &value[1], &scaled[0], &scaled[1]);
  fq12_mul_monic_line(f, value);
}

OUTLINED void miller_loop(fq12 *f, const g1 *p, const g2_prepared *const *q, size_t count) {
  fq arguments[MAX_PAIRINGS][2];
  line_arguments(arguments, p, count);
  fq12_set_one(f);
  for (size_t step = 0; step < MILLER_STEP_COUNT; step++) {
    if (miller_step_squares(step)) {
      fq12_sqr(f, f);
    }
    for (size_t i = 0; i < count; i++) {
      multiply_by_line(f, q[i]->line[step], arguments[i]);
    }
  }
  WIPE(arguments);
}
