/* The optimal ate pairing of a BLS12 curve with a negative parameter t. */
#include "curve/curve.h"

/* The walk reaches t Q as |t| times its addend -Q. */
INTERNAL void miller_start(miller_walk *walk, const g2 *q) {
  walk->addend = *q;
  fq2_neg(&walk->addend.y, &q->y);
  walk->r = (g2_projective){walk->addend.x, walk->addend.y, FQ2_ONE};
}

/* Before the first step f is 1. */
INTERNAL bool miller_step_squares(size_t step) {
  return step > 0 && !words_bit(MILLER_ADDITIONS, step);
}

INTERNAL void miller_next_line(miller_line *line, miller_walk *walk, size_t step) {
  if (words_bit(MILLER_ADDITIONS, step)) {
    line_add(line, &walk->r, &walk->addend);
  } else {
    line_double(line, &walk->r);
  }
}

/* The Frobenius map, carried over to the twist. On G2 it multiplies by q, which is t modulo p. */
INTERNAL void g2_psi(g2 *r, const g2 *a) {
  fq2_conj(&r->x, &a->x);
  fq2_conj(&r->y, &a->y);
  fq2_mul(&r->x, &r->x, &PSI_FACTORS.x);
  fq2_mul(&r->y, &r->y, &PSI_FACTORS.y);
}

/* psi(a) = t a holds in G2, and for no other point of the twist, as core/scripts/bls12-381.mjs
 * checks. A walk that met one of the exceptions of line_add, which no point of G2 does, has Z = 0.
 */
OUTLINED choice g2_is_in_subgroup(const g2 *a) {
  miller_walk walk;
  miller_line line;
  miller_start(&walk, a);
  for (size_t step = 0; step < MILLER_STEP_COUNT; step++) {
    miller_next_line(&line, &walk, step);
  }
  g2 image;
  g2_psi(&image, a);
  fq2_mul(&image.x, &image.x, &walk.r.z);
  fq2_mul(&image.y, &image.y, &walk.r.z);
  return !fq2_is_zero(&walk.r.z) && fq2_equal(&image.x, &walk.r.x) &&
         fq2_equal(&image.y, &walk.r.y);
}

/* r = a^t, for a cyclotomic a apart from r. */
OUTLINED void cyclotomic_pow_t(fq12 *r, const fq12 *a) {
  *r = *a;
  for (size_t bit = T_BITS - 1; bit-- > 0;) {
    fq12_cyclotomic_sqr(r);
    if (words_bit(T_WORDS, bit)) {
      fq12_mul_by(r, a);
    }
  }
  fq12_conjugate(r);
}

/* f = f^(3 (q^4 - q^2 + 1)/p). The factor 3 is in the values of the common libraries, since that
 * exponent is the short  (t - 1)^2 (t + q) (t^2 + q^2 - 1) + 3  of Hayashida, Hayasaka and Teruya.
 */
OUTLINED void final_exponentiation_hard(fq12 *f) {
  fq12 a;
  fq12 b;
  cyclotomic_pow_t(&a, f);
  cyclotomic_divide(&a, f);
  cyclotomic_pow_t(&b, &a);
  cyclotomic_divide(&b, &a); /* f^((t - 1)^2) */
  cyclotomic_pow_t(&a, &b);
  fq12_frobenius(&b, &b);
  fq12_mul_by(&a, &b); /* that, to the power t + q */

  b = *f;
  fq12_cyclotomic_sqr(&b);
  fq12_mul_by(f, &b);
  cyclotomic_divide(f, &a);
  fq12_frobenius(&b, &a);
  fq12_frobenius(&b, &b);
  fq12_mul_by(f, &b); /* f^3 a^(q^2 - 1) */
  cyclotomic_pow_t(&b, &a);
  cyclotomic_pow_t(&a, &b);
  fq12_mul_by(f, &a);
}

INTERNAL void final_exponentiation(fq12 *f) {
  final_exponentiation_easy(f);
  final_exponentiation_hard(f);
}
