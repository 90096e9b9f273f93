/* Sums of multiples, with one multiplication for each term: for the field engine, which can do no
 * more, and for the least stack. */
#include "multiples/multiples.h"

#ifdef ANONATTEST_ACCELERATOR_ENGINE
_Static_assert(FP_WORDS == FQ_WORDS, "the engine's scalars are as long as its modulus");

/* Its time depends on neither the scalar nor the point. After a fault r is the identity. */
INTERNAL void multiply_term(g1 *r, const g1_term *term) {
  engine_wake_and_compute(r, term->point, term->scalar, ENGINE_G1_MULTIPLY);
}
#else
INTERNAL void multiply_term(g1 *r, const g1_term *term) {
  g1v multiple;
  window_table table;
  sum_rows(&multiple, &table, &(const term_row){{term}}, 1, SCALARS_SECRET);
  g1v_store(r, 1, &multiple);
  WIPE(multiple);
}
#endif

OUTLINED void evaluate_term(g1 *r, const g1_term *term) {
  if (term->scalar == NULL) {
    COPY(*r, *term->point);
  } else {
    multiply_term(r, term);
  }
}

OUTLINED void add_up_terms(g1 *r, const g1_sum *sum) {
  struct {
    g1 multiple;
    g1v addend, total;
  } secret;
  g1v_set_identity(&secret.total);
  for (size_t i = 0; i < MAX_TERMS && sum->term[i].point != NULL; i++) {
    evaluate_term(&secret.multiple, &sum->term[i]);
    g1v_splat(&secret.addend, &secret.multiple);
    g1v_add(&secret.total, &secret.total, &secret.addend);
  }
  g1v_store(r, 1, &secret.total);
  WIPE(secret);
}

INTERNAL void evaluate_sums(g1 *r, const g1_sum *sums, size_t count, secrecy scalars) {
  (void)scalars;
  for (size_t i = 0; i < count; i++) {
    const g1_term *terms = sums[i].term;
    if (terms[0].point != NULL && terms[1].point == NULL) {
      evaluate_term(&r[i], &terms[0]); /* already affine, which spares an inversion */
    } else {
      add_up_terms(&r[i], &sums[i]);
    }
  }
}
