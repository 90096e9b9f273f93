/* Hashing to G1 by trial. The scheme provides hash_to_fq, which makes each candidate for x, and
 * choose_y, which stores one of a lane's two roots. */
#include "curve/curve.h"

/* Tries one counter in each lane. Half of all x are on the curve, so this ends. */
OUTLINED uint32_t hash_to_g1_vartime(g1 *r, anonattest_hash_algorithm hash, anonattest_bytes data) {
  for (uint32_t first = 0;; first += LANES) {
    fq x[LANES];
    const fq *candidates[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++) {
      hash_to_fq(&x[lane], hash, first + lane, data);
      candidates[lane] = &x[lane];
    }
    fqv y;
    fqv_gather(&y, candidates);
    const lane_set found = g1v_find_y(&y, &y);
    for (uint32_t lane = 0; lane < LANES; lane++) {
      if (found >> lane & 1) {
        COPY(r->x, x[lane]);
        choose_y(&r->y, &y, lane);
        return first + lane;
      }
    }
  }
}
