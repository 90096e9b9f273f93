/* The Miller loop, computing each line as it goes. */
#include "multiples/multiples.h"

INTERNAL void g2_prepare(g2_prepared *r, const g2 *q) {
  *r = *q;
}

OUTLINED void fq2_mul_fq(fq2 *r, const fq *k) {
  fq2 factor;
  fq2_join(&factor, k, &FQ_ZERO);
  fq2_mul(r, r, &factor);
}

INTERNAL void multiply_by_next_line(fq12 *f, miller_walk *walk, size_t step, const g1 *p) {
  miller_line line;
  miller_next_line(&line, walk, step);
  fq2_mul_fq(&line.l0, &p->y);
  fq2_mul_fq(&line.l1, &p->x);
  /* The identity (0, 0) leaves l3 z^3. Make it z^3, which the final exponentiation kills. */
  fq2_select(&line.l3, &FQ2_ONE, g1_is_identity(p));
  fq12_mul_line(f, &line.l0, line.sparse);
}

OUTLINED void miller_loop(fq12 *f, const g1 *p, const g2_prepared *const *q, size_t count) {
  miller_walk walks[MAX_PAIRINGS];
  for (size_t i = 0; i < count; i++) {
    miller_start(&walks[i], q[i]);
  }
  fq12_set_one(f);
  for (size_t step = 0; step < MILLER_STEP_COUNT; step++) {
    if (miller_step_squares(step)) {
      fq12_mul(f, f, f); /* a squaring of its own would save 3% of a verification */
    }
    for (size_t i = 0; i < count; i++) {
      multiply_by_next_line(f, &walks[i], step, &p[i]);
    }
  }
}
