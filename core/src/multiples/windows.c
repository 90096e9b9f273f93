/* Multiples of points that have no table yet: split scalars, signed windows, and doublings that all
 * the terms of a lane share. */
#include "multiples/multiples.h"

#define WINDOW_ENTRIES (1 << (WINDOW_BITS - 1))
#define WINDOWS ((GLV_BITS + WINDOW_BITS - 1) / WINDOW_BITS)

/* At most one term for each lane. */
typedef struct {
  const g1_term *term[LANES];
} term_row;

typedef struct {
  g1v multiple[WINDOW_ENTRIES]; /* 1, 2, 3, ... times the points */
  split_scalar scalar[LANES];
} window_table;

INTERNAL void term_row_points(g1v *r, const term_row *row) {
  const g1 *points[LANES];
  for (size_t lane = 0; lane < LANES; lane++) {
    points[lane] = row->term[lane] ? row->term[lane]->point : &G1_IDENTITY;
  }
  g1v_gather(r, points);
}

INTERNAL void window_table_build(window_table *r, const term_row *row) {
  for (size_t lane = 0; lane < LANES; lane++) {
    const fp zero = {{0}};
    scalar_split(&r->scalar[lane], row->term[lane] ? row->term[lane]->scalar : &zero);
  }
  term_row_points(&r->multiple[0], row);
  for (size_t n = 2; n <= WINDOW_ENTRIES; n++) {
    if (n % 2 == 0) {
      g1v_double(&r->multiple[n - 1], &r->multiple[n / 2 - 1]);
    } else {
      g1v_add(&r->multiple[n - 1], &r->multiple[n - 2], &r->multiple[0]);
    }
  }
}

/* The multiples that one window of one half of the scalars asks for. */
OUTLINED void window_lookup(g1v *r, const window_table *table, size_t half, size_t window,
                            secrecy scalars) {
  uint32_t index[LANES];
  lane_set negative = 0;
  for (size_t lane = 0; lane < LANES; lane++) {
    const digit d = window_digit(table->scalar[lane].half[half], window);
    index[lane] = d.index;
    negative |= d.negative << lane;
  }
  g1v_set_identity(r);
  if (scalars == SCALARS_PUBLIC) {
    for (size_t lane = 0; lane < LANES; lane++) {
      if (index[lane] != 0) {
        g1v_select(r, &table->multiple[index[lane] - 1], 1U << lane);
      }
    }
  } else {
    for (uint32_t n = 1; n <= WINDOW_ENTRIES; n++) {
      lane_set wanted = 0;
      for (size_t lane = 0; lane < LANES; lane++) {
        wanted |= word_is_zero(index[lane] ^ n) << lane;
      }
      g1v_select(r, &table->multiple[n - 1], wanted);
    }
  }
  fqv_negate_lanes(&r->y, negative);
  if (half == 1) {
    fqv beta;
    fqv_splat(&beta, &G1_BETA);
    fqv_mul(&r->x, &r->x, &beta);
  }
}

/* Each lane of r is the sum of its terms in 1 to MAX_TERMS rows. Every term has a scalar. */
OUTLINED void windowed_sums(g1v *r, const term_row *rows, size_t depth, secrecy scalars) {
  window_table tables[MAX_TERMS];
  g1v addend;
  for (size_t row = 0; row < depth; row++) {
    window_table_build(&tables[row], &rows[row]);
  }
  g1v_set_identity(r);
  for (size_t window = WINDOWS; window-- > 0;) {
    for (size_t i = 0; i < 2 * depth; i++) {
      window_lookup(&addend, &tables[i / 2], i % 2, window, scalars);
      g1v_add(r, r, &addend);
    }
    for (size_t i = 0; i < WINDOW_BITS && window > 0; i++) {
      g1v_double(r, r);
    }
  }
  if (scalars == SCALARS_SECRET) {
    anonattest_wipe(tables, depth * sizeof tables[0]);
    WIPE(addend);
  }
}
