/* The Miller loop, computing each line as it goes. Unless the curve has fq12_mul_line, its
 * squarings and its sparse lines take the general product: on FP256BN their own formulas would save
 * 8% of a verification, for 400 bytes of code. */
#include "multiples/multiples.h"

INTERNAL void g2_prepare(g2_prepared *r, const g2 *q) {
  *r = *q;
}

#ifdef HAS_LINE_PRODUCT
#define MILLER_SQUARE(f) fq12_sqr(f, f)

INTERNAL void multiply_by_next_line(fq12 *f, miller_walk *walk, size_t step, const g1 *p) {
  miller_line line;
  miller_next_line(&line, walk, step);
  fq2_wide terms[2];
  fq2_mul_fq_pair(terms, (const fq2[]){line.l0, line.l1}, (const fq[]){p->y, p->x});
  fq2_reduce_pair(&line.l0, &line.l1, &terms[0], &terms[1]);
  fq2_select(&line.l3, &FQ2_ONE, g1_is_identity(p)); /* as below */
  fq12_mul_line(f, &line);
}
#else
#define MILLER_SQUARE(f) fq12_mul(f, f, f)

OUTLINED void fq2_mul_fq(fq2 *r, const fq2 *a, const fq *k) {
  fq2_join(r, k, &FQ_ZERO);
  fq2_mul(r, r, a);
}

INTERNAL void multiply_by_next_line(fq12 *f, miller_walk *walk, size_t step, const g1 *p) {
  miller_line line;
  fq12 value = {0};
  miller_next_line(&line, walk, step);
  fq2_mul_fq(COEFFICIENT(&value, LINE_Y_POWER), &line.l0, &p->y);
  fq2_mul_fq(COEFFICIENT(&value, LINE_X_POWER), &line.l1, &p->x);
  COPY(*COEFFICIENT(&value, LINE_CONSTANT_POWER), line.l3);
  /* The identity (0, 0) leaves l3. Make it 1: the final exponentiation kills z^3. */
  fq2_select(COEFFICIENT(&value, LINE_CONSTANT_POWER), &FQ2_ONE, g1_is_identity(p));
  fq12_mul(f, f, &value);
}
#endif

OUTLINED void miller_loop(fq12 *f, const g1 *p, const g2_prepared *const *q, size_t count) {
  miller_walk walks[MAX_PAIRINGS];
  for (size_t i = 0; i < count; i++) {
    miller_start(&walks[i], q[i]);
  }
  fq12_set_one(f);
  for (size_t step = 0; step < MILLER_STEP_COUNT; step++) {
    if (miller_step_squares(step)) {
      MILLER_SQUARE(f);
    }
    for (size_t i = 0; i < count; i++) {
      multiply_by_next_line(f, &walks[i], step, &p[i]);
    }
  }
}
