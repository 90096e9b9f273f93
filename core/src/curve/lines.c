/* The lines of a Miller loop on a twist of D type, in which (x, y) stands for (x z^2, y z^3).
 * The line of slope m through (x, y) is  Py - m Px z + (m x - y) z^3,  times any factor in Fq2. */
#include "curve/curve.h"

/* The tangent at R, and R = 2R.  m = 3 X^2 / (2YZ), and the line is scaled by 2YZ. */
OUTLINED void line_double(miller_line *line, g2_projective *r) {
  fq2 factor;
  fq2_add(&factor, &r->y, &r->y);
  fq2_mul(&line->l0, &factor, &r->z);

  fq2_add(&factor, &r->x, &r->x);
  fq2_add(&factor, &factor, &r->x);
  fq2_neg(&factor, &factor);
  fq2_mul(&line->l1, &factor, &r->x);

  g2_projective_mul_3b(&factor, &r->z);
  fq2_determinant(&line->l3, &r->y, &r->y, &factor, &r->z); /* Y^2 - 3b Z^2 */
  g2_projective_double(r, r);
}

/* The chord through R and S, and R = R + S.  m = (Y - Sy Z) / (X - Sx Z). */
OUTLINED void line_add(miller_line *line, g2_projective *r, const g2 *s) {
  fq2 rise;
  fq2_determinant(&line->l0, &r->x, &FQ2_ONE, &s->x, &r->z);
  fq2_determinant(&rise, &r->y, &FQ2_ONE, &s->y, &r->z);
  fq2_neg(&line->l1, &rise);
  fq2_determinant(&line->l3, &rise, &s->x, &line->l0, &s->y);
  g2_projective_add_affine(r, r, &s->x, &s->y);
}
