/* The optimal ate pairing of a Barreto-Naehrig curve with a negative parameter t. */
#include "curve/curve.h"

/* The Frobenius map, carried over to the twist. On G2 it multiplies by q. */
INTERNAL void g2_psi(g2 *r, const g2 *a) {
  frobenius_coefficient(&r->x, &a->x, 2);
  frobenius_coefficient(&r->y, &a->y, 3);
}

/* The walk reaches (6t + 2) Q as |6t + 2| times its addend -Q. Then it twice turns the addend by
 * -psi and adds it: first psi(Q), then -psi^2(Q). */
typedef enum { MILLER_DOUBLE, MILLER_ADD, MILLER_SUBTRACT, MILLER_TURN_AND_ADD } miller_move;

INTERNAL miller_move miller_move_at(size_t step) {
  return (miller_move)(MILLER_STEPS[step / 16] >> 2 * (step % 16) & 3);
}

INTERNAL void miller_start(miller_walk *walk, const g2 *q) {
  walk->addend = *q;
  fq2_neg(&walk->addend.y, &q->y);
  memcpy(&walk->r, &walk->addend, sizeof walk->addend);
  COPY(walk->r.z, FQ2_ONE);
}

/* Before the first step f is 1. */
INTERNAL bool miller_step_squares(size_t step) {
  return step > 0 && miller_move_at(step) == MILLER_DOUBLE;
}

OUTLINED void miller_make_move(miller_line *line, miller_walk *walk, miller_move move) {
  g2 *addend = &walk->addend;
  if (move == MILLER_DOUBLE) {
    line_double(line, &walk->r);
    return;
  }
  if (move == MILLER_TURN_AND_ADD) {
    g2_psi(addend, addend);
  }
  if (move != MILLER_ADD) {
    fq2_neg(&addend->y, &addend->y);
  }
  line_add(line, &walk->r, addend);
  if (move == MILLER_SUBTRACT) {
    fq2_neg(&addend->y, &addend->y);
  }
}

INTERNAL void miller_next_line(miller_line *line, miller_walk *walk, size_t step) {
  miller_make_move(line, walk, miller_move_at(step));
}

/* One more turn gives (6t + 2 + psi - psi^2 + psi^3) a. That is the identity in G2, and for no
 * other point of the twist, as core/scripts/fp256bn.mjs checks. A walk that met one of the
 * exceptions of line_add, which no point of G2 does, has Z = 0 too early. */
INTERNAL choice g2_is_in_subgroup(const g2 *a) {
  miller_walk walk;
  miller_line line;
  miller_start(&walk, a);
  for (size_t step = 0; step < MILLER_STEP_COUNT; step++) {
    miller_next_line(&line, &walk, step);
  }
  if (fq2_is_zero(&walk.r.z)) {
    return 0;
  }
  miller_make_move(&line, &walk, MILLER_TURN_AND_ADD);
  return fq2_is_zero(&walk.r.z) && !fq2_is_zero(&walk.r.y);
}

/* r = a^t, for a cyclotomic a apart from r. Of the small sets of digits, this one needs the fewest
 * products and squarings for t. */
OUTLINED void cyclotomic_pow_t(fq12 *r, const fq12 *a) {
  fq12 third = *a;
  fq12_cyclotomic_sqr(&third);
  fq12_mul_by(&third, a);
  fq12 eleventh = third;
  fq12_cyclotomic_sqr(&eleventh);
  fq12_cyclotomic_sqr(&eleventh);
  cyclotomic_divide(&eleventh, a);
  const fq12 *const power[] = {NULL, a, &third, &eleventh};

  *r = *power[T_DIGITS[0]];
  for (size_t i = 1; i < COUNT_OF(T_DIGITS); i++) {
    fq12_cyclotomic_sqr(r);
    if (T_DIGITS[i] > 0) {
      fq12_mul_by(r, power[T_DIGITS[i]]);
    } else if (T_DIGITS[i] < 0) {
      cyclotomic_divide(r, power[-T_DIGITS[i]]);
    }
  }
  fq12_conjugate(r);
}

/* f = f^((q^4 - q^2 + 1)/p) = y0 y1^2 y2^6 y3^12 y4^18 y5^30 y6^36, by the chain of Scott, Benger,
 * Charlemagne, Dominguez Perez and Kachisa. The value is hashed, so the shorter chains, which give
 * a power of it, will not do.
 *
 *   y0 = f^(q + q^2 + q^3)   y1 = 1/f                y2 = f^(t^2 q^2)   y3 = 1/f^(t q)
 *   y4 = 1/f^(t + t^2 q)     y5 = 1/f^(t^2)          y6 = 1/f^(t^3 + t^3 q) */
OUTLINED void final_exponentiation_hard(fq12 *f) {
  fq12 ft;
  fq12 ft2;
  fq12 low;
  fq12 y;
  cyclotomic_pow_t(&ft, f);
  cyclotomic_pow_t(&ft2, &ft);
  cyclotomic_pow_t(&low, &ft2);

  fq12_frobenius(&y, &low);
  fq12_mul_by(&low, &y);
  fq12_cyclotomic_sqr(&low);
  fq12_frobenius(&y, &ft2);
  fq12_mul_by(&low, &y);
  fq12_mul_by(&low, &ft);
  fq12_mul_by(&low, &ft2); /* 1 / (y4 y5 y6^2) */

  fq12 *high = &ft;
  fq12_frobenius(high, &ft);
  fq12_mul_by(high, &ft2);
  fq12_mul_by(high, &low);
  fq12_conjugate(high); /* y3 y4 y5^2 y6^2 */

  fq12_conjugate(&low);
  fq12_frobenius(&y, &y);
  fq12_mul_by(&low, &y); /* y2 y4 y5 y6^2 */
  fq12_cyclotomic_sqr(high);
  fq12_mul_by(high, &low);
  fq12_cyclotomic_sqr(high); /* y2^2 y3^4 y4^6 y5^10 y6^12 */

  low = *f;
  fq12_conjugate(&low);
  fq12_mul_by(&low, high);
  fq12_cyclotomic_sqr(&low); /* (y1 high)^2 */
  fq12_mul_by(&low, high);
  for (int power = 1; power <= 3; power++) { /* times y0 */
    fq12_frobenius(f, f);
    fq12_mul_by(&low, f);
  }
  *f = low;
}

INTERNAL void final_exponentiation(fq12 *f) {
  final_exponentiation_easy(f);
  final_exponentiation_hard(f);
}
