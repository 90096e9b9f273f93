/* Sums of multiples, one after another in the first lane. */
#include "multiples/multiples.h"

OUTLINED void evaluate_sums(g1 *r, const g1_sum *sums, size_t count, secrecy scalars) {
  g1v total;
  g1v part;
  for (size_t sum = 0; sum < count; sum++) {
    term_row rows[MAX_TERMS] = {0};
    size_t depth = 0;
    g1v_set_identity(&total);
    for (size_t i = 0; i < MAX_TERMS && sums[sum].term[i].point != NULL; i++) {
      rows[depth].term[0] = &sums[sum].term[i];
      if (sums[sum].term[i].scalar != NULL) {
        depth++;
      } else {
        term_row_points(&part, &rows[depth]);
        g1v_add(&total, &total, &part);
      }
    }
    if (depth > 0) {
      windowed_sums(&part, rows, depth, scalars);
      g1v_add(&total, &total, &part);
    }
    g1v_store(&r[sum], 1, &total);
  }
  WIPE(total);
  WIPE(part);
}
