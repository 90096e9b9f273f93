/* The lines of a Miller loop. That of slope m through the point (x, y) of the twist has
 * (l0, l1, l3) = (1, -m, m x - y), times any factor in Fq2. */
#include "curve/curve.h"

/* The tangent at R, and R = 2R.  m = 3 X^2 / (2YZ), and the line is scaled by 2YZ. */
OUTLINED void line_double(miller_line *line, g2_projective *r) {
  g2_projective_squares s;
  g2_projective_start_double(&s, r);
  COPY(line->l0, s.yz2);
  fq2_add(&line->l1, &r->x, &r->x);
  fq2_add(&line->l1, &line->l1, &r->x);
  fq2_neg(&line->l1, &line->l1);
  fq2_mul(&line->l1, &line->l1, &r->x);
  fq2_sub(&line->l3, &s.yy, &s.t);
  fq2_normalize(&line->l3, &line->l3);
  g2_projective_finish_double(r, &s);
}

/* The chord through R and S, and R = R + S.  m = rise / run = (Y - Sy Z) / (X - Sx Z), and with
 * g = X run^2 and h = run^3 + Z rise^2 - 2g, the sum is (run h : rise (g - h) - Y run^3 : Z run^3).
 * R = -S gives (0 : Y' : 0), and R = S all zeros. Once Z is 0, no step changes that. */
OUTLINED void line_add(miller_line *line, g2_projective *r, const g2 *s) {
  fq2 *run = &line->l0;
  fq2 rise;
  fq2 cube;
  fq2 g;
  fq2 h;
  fq2_determinant(run, &r->x, &FQ2_ONE, &s->x, &r->z);
  fq2_determinant(&rise, &r->y, &FQ2_ONE, &s->y, &r->z);
  fq2_neg(&line->l1, &rise);
  fq2_determinant(&line->l3, &rise, &s->x, run, &s->y);

  fq2_sqr(&g, run);
  fq2_mul(&cube, &g, run);
  fq2_mul(&g, &g, &r->x);
  fq2_mul(&h, &rise, &line->l1);
  fq2_determinant(&h, &cube, &FQ2_ONE, &h, &r->z);
  fq2_sub(&h, &h, &g);
  fq2_sub(&h, &h, &g);
  fq2_normalize(&h, &h);
  fq2_mul(&r->x, run, &h);
  fq2_sub(&g, &g, &h);
  fq2_determinant(&r->y, &rise, &g, &r->y, &cube);
  fq2_mul(&r->z, &r->z, &cube);
}
