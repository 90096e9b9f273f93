/* The Miller loop, computing each line as it goes. */
#include "multiples/multiples.h"

INTERNAL void g2_prepare(g2_prepared *r, const g2 *q) {
  *r = *q;
}

INTERNAL void multiply_by_next_line(fq12 *f, miller_walk *walk, size_t step, const g1 *p) {
  miller_line line;
  miller_next_line(&line, walk, step);
  fq12_mul_line_at(f, &line, p);
}

OUTLINED void miller_loop(fq12 *f, const g1 *p, const g2_prepared *const *q, size_t count) {
  miller_walk walks[MAX_PAIRINGS];
  for (size_t i = 0; i < count; i++) {
    miller_start(&walks[i], q[i]);
  }
  fq12_set_one(f);
  for (size_t step = 0; step < MILLER_STEP_COUNT; step++) {
    if (miller_step_squares(step)) {
      miller_square(f);
    }
    for (size_t i = 0; i < count; i++) {
      multiply_by_next_line(f, &walks[i], step, &p[i]);
    }
  }
}
