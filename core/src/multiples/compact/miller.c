/* The Miller loop, computing each line as it goes. */
#include "multiples/multiples.h"

INTERNAL void g2_prepare(g2_prepared *r, const g2 *q) {
  *r = *q;
}

OUTLINED void multiply_by_next_line(fq12 *f, miller_walk *walk, size_t step, const g1 *p) {
  miller_line line;
  fq2_wide scaled[2];
  miller_next_line(&line, walk, step);
  fq2_mul_fq_pair(scaled, (const fq2[]){line.l0, line.l1}, (const fq[]){p->y, p->x});
  fq2_reduce_pair(&line.l0, &line.l1, &scaled[0], &scaled[1]);
  /* At the identity (0, 0) that leaves l3 z^3. Make it z^3, which the final exponentiation kills.
   */
  fq2_select(&line.l3, &FQ2_ONE, g1_is_identity(p));
  fq12_mul_line(f, &line.l0, (const fq2[]){line.l1, line.l3});
}

OUTLINED void miller_loop(fq12 *f, const g1 *p, const g2_prepared *const *q, size_t count) {
  miller_walk walks[MAX_PAIRINGS];
  for (size_t i = 0; i < count; i++) {
    miller_start(&walks[i], q[i]);
  }
  fq12_set_one(f);
  for (size_t step = 0; step < MILLER_STEP_COUNT; step++) {
    if (miller_step_squares(step)) {
      fq12_sqr(f, f);
    }
    for (size_t i = 0; i < count; i++) {
      multiply_by_next_line(f, &walks[i], step, &p[i]);
    }
  }
}
