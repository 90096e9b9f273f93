/* The probe's operations on the sums that only DAA uses. */

#define SUM_OPERATIONS(X) X(g1_terms) X(g1_column_sums) X(g2_sum_vartime)

#define MAX_POINTS 32

/* Any number of terms, each a point and its scalar. */
static void run_g1_terms(void) {
  g1 points[MAX_POINTS];
  fp scalars[MAX_POINTS];
  g1_term terms[MAX_POINTS];
  size_t count = 0;
  for (; has_operands(); count++) {
    require(count < MAX_POINTS);
    take_g1(&points[count]);
    take_fp(&scalars[count]);
    terms[count] = (g1_term){&points[count], &scalars[count]};
  }
  g1_terms(points, terms, count);
  for (size_t i = 0; i < count; i++) {
    give_g1(&points[i]);
  }
}

/* The width, the number of rows, and the rows. */
static void run_g1_column_sums(void) {
  g1 rows[MAX_POINTS];
  g1 sums[MAX_POINTS];
  const size_t width = take_byte();
  const size_t count = take_byte();
  require(width <= MAX_POINTS && width * count <= MAX_POINTS);
  for (size_t i = 0; i < width * count; i++) {
    take_g1(&rows[i]);
  }
  g1_column_sums(sums, rows, width, count);
  for (size_t i = 0; i < width; i++) {
    give_g1(&sums[i]);
  }
}

static void run_g2_sum_vartime(void) {
  g2 points[2];
  fp scalars[2];
  for (size_t i = 0; i < 2; i++) {
    take_g2(&points[i]);
    take_fp(&scalars[i]);
  }
  g2_sum_vartime(&points[0], &points[0], &scalars[0], &points[1], &scalars[1]);
  give_g2(&points[0]);
}
