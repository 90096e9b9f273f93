/* The Miller loop over stored lines. Divided by l0 y, a line has the terms
 *   1,  (l1/l0)(x/y)  and  (l3/l0)(1/y),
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
    r->line[step][MONIC_X] = line.l1;
    r->line[step][MONIC_CONSTANT] = line.l3;
  }
  fq2_invert_all(inverse, leading, MILLER_STEP_COUNT);
  for (size_t step = 0; step < MILLER_STEP_COUNT; step++) {
    fq2_mul(&r->line[step][0], &r->line[step][0], &inverse[step]);
    fq2_mul(&r->line[step][1], &r->line[step][1], &inverse[step]);
  }
}

/* (x/y, 1/y) of each point. The identity gives (0, 0), so that its lines count for nothing. */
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
      fqv_extract(&r[first + lane][MONIC_X], &x, lane);
      fqv_extract(&r[first + lane][MONIC_CONSTANT], &y, lane);
    }
  }
}

/* Lines are evaluated this many steps ahead. Then the code that multiplies by them has the
 * processor's cache of decoded instructions to itself. */
#define LINE_BATCH 8

OUTLINED void evaluate_lines(fq2 values[][2], const fq2 lines[][2], size_t count,
                             const fq arguments[2]) {
  for (size_t i = 0; i < count; i++) {
    fq2_wide scaled[2];
    fq2_mul_fq_pair(scaled, lines[i], arguments);
    fq2_reduce_pair(&values[i][0], &values[i][1], &scaled[0], &scaled[1]);
  }
}

OUTLINED void miller_loop(fq12 *f, const g1 *p, const g2_prepared *const *q, size_t count) {
  fq arguments[MAX_PAIRINGS][2];
  fq2 values[MAX_PAIRINGS][LINE_BATCH][2];
  line_arguments(arguments, p, count);
  fq12_set_one(f);
  for (size_t step = 0; step < MILLER_STEP_COUNT; step++) {
    if (miller_step_squares(step)) {
      fq12_sqr(f, f);
    }
    for (size_t i = 0; i < count; i++) {
      if (step % LINE_BATCH == 0) {
        evaluate_lines(values[i], &q[i]->line[step], smaller(MILLER_STEP_COUNT - step, LINE_BATCH),
                       arguments[i]);
      }
      fq12_mul_monic_line(f, values[i][step % LINE_BATCH]);
    }
  }
  WIPE(arguments);
  WIPE(values);
}
