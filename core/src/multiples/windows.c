/* Multiples of points that have no table yet.
 *
 * A split scalar x + y lambda is an Eisenstein integer, since lambda^2 + lambda + 1 = 0, and is
 * written in base 8 with one digit for each pair (x mod 8, y mod 8). Multiplying a point by one of
 * the six units +-lambda^i is nearly free, so eleven multiples serve for the 63 digits other than
 * 0. That makes 43 additions for a scalar, and all the terms of a lane share the doublings. */
#include "multiples/generated/windows.h"
#include "multiples/multiples.h"

/* Why these windows are enough. Measure (x, y) by the largest of |2x - y|, |2y - x| and |x + y|.
 * Every digit measures at most 8, and a number that measures less than 8 is its own digit. Shifted
 * down to the top window, each half is below 2 * 9/8, so the scalar measures below 3 * 2 * 9/8. The
 * lower digits, taken away from it, add at most 8/8 + 8/64 + ... < 8/7. Together that is below 8.
 */
#define WINDOW_BITS 3
#define WINDOWS ((GLV_BITS + WINDOW_BITS - 1) / WINDOW_BITS)

/* A digit is +-lambda^turns times an entry, or 0 for entry 0. Where its x or y is negative, that
 * half of the scalar carries 1. */
#define DIGIT_ENTRY(digit) ((digit) & 15U)
#define DIGIT_TURNS_ONCE(digit) ((digit) >> 4 & 1U)
#define DIGIT_TURNS_TWICE(digit) ((digit) >> 5 & 1U)
#define DIGIT_NEGATIVE(digit) ((digit) >> 6 & 1U)
#define DIGIT_CARRY(digit, half) ((digit) >> (7 + (half)) & 1U)

/* At most one term for each lane, and one at least. */
typedef struct {
  const g1_term *term[LANES];
} term_row;

typedef struct {
  uint16_t digit[WINDOWS][LANES];
  g1v entry[WINDOW_ENTRIES]; /* entry n is at n - 1 */
} window_table;

INTERNAL uint32_t digit_for(uint32_t residues, secrecy scalars) {
  if (scalars == SCALARS_PUBLIC) {
    return WINDOW_DIGITS[residues];
  }
  uint32_t found = 0;
  for (uint32_t i = 0; i < COUNT_OF(WINDOW_DIGITS); i++) {
    found |= WINDOW_DIGITS[i] & mask_of(word_is_zero(i ^ residues));
  }
  return found;
}

OUTLINED void recode(window_table *r, size_t lane, const fp *scalar, secrecy scalars) {
  split_scalar k;
  uint32_t carry[2] = {0};
  scalar_split(&k, scalar);
  for (size_t window = 0; window < WINDOWS; window++) {
    uint32_t value[2];
    for (size_t half = 0; half < 2; half++) {
      value[half] = words_bits(k.half[half], window * WINDOW_BITS, WINDOW_BITS) + carry[half];
    }
    const uint32_t found = digit_for(value[0] % 8 + value[1] % 8 * 8, scalars);
    for (size_t half = 0; half < 2; half++) {
      carry[half] = value[half] / 8 + DIGIT_CARRY(found, half);
    }
    r->digit[window][lane] = (uint16_t)found;
  }
  WIPE(k);
}

/* Both of these put each lane's entry in r, and leave a lane alone whose digit is 0. */
INTERNAL void scan_entries(g1v *r, const window_table *table, const uint16_t digits[LANES]) {
  for (uint32_t n = 1; n <= WINDOW_ENTRIES; n++) {
    lane_set wanted = 0;
    for (size_t lane = 0; lane < LANES; lane++) {
      wanted |= word_is_zero(DIGIT_ENTRY(digits[lane]) ^ n) << lane;
    }
    g1v_select(r, &table->entry[n - 1], wanted);
  }
}

INTERNAL void fetch_entries_vartime(g1v *r, const window_table *table,
                                    const uint16_t digits[LANES]) {
  for (size_t lane = 0; lane < LANES; lane++) {
    if (DIGIT_ENTRY(digits[lane]) != 0) {
      g1v_select(r, &table->entry[DIGIT_ENTRY(digits[lane]) - 1], 1U << lane);
    }
  }
}

/* The multiples that these digits stand for. */
OUTLINED void window_lookup(g1v *r, const window_table *table, const uint16_t digits[LANES],
                            secrecy scalars) {
  g1v_set_identity(r);
  if (scalars == SCALARS_SECRET) {
    scan_entries(r, table, digits);
  } else {
    fetch_entries_vartime(r, table, digits);
  }

  lane_set negative = 0;
  lane_set once = 0;
  lane_set twice = 0;
  for (size_t lane = 0; lane < LANES; lane++) {
    negative |= DIGIT_NEGATIVE(digits[lane]) << lane;
    once |= DIGIT_TURNS_ONCE(digits[lane]) << lane;
    twice |= DIGIT_TURNS_TWICE(digits[lane]) << lane;
  }
  fqv unit;
  fqv root;
  fqv other_root;
  fqv_splat(&unit, &FQ_ONE);
  fqv_splat(&root, &G1_BETA);
  fqv_add(&other_root, &unit, &root);
  fqv_neg(&other_root, &other_root); /* beta^2 = -1 - beta */
  fqv_select(&unit, &root, once);
  fqv_select(&unit, &other_root, twice);
  fqv_mul(&r->x, &r->x, &unit);
  fqv_negate_lanes(&r->y, negative);
}

INTERNAL void term_row_points(g1v *r, const term_row *row) {
  const g1 *points[LANES];
  for (size_t lane = 0; lane < LANES; lane++) {
    points[lane] = LANES == 1 || row->term[lane] ? row->term[lane]->point : &G1_IDENTITY;
  }
  g1v_gather(r, points);
}

INTERNAL void window_table_build(window_table *r, const term_row *row, secrecy scalars) {
  term_row_points(&r->entry[0], row);
  for (size_t i = 1; i < WINDOW_ENTRIES; i++) {
    const uint8_t first = WINDOW_STEPS[i - 1][0];
    const uint8_t second = WINDOW_STEPS[i - 1][1];
    if (first == second) {
      g1v_double(&r->entry[i], &r->entry[first - 1]);
      continue;
    }
    uint16_t digits[LANES];
    for (size_t lane = 0; lane < LANES; lane++) {
      digits[lane] = second;
    }
    window_lookup(&r->entry[i], r, digits, SCALARS_PUBLIC);
    g1v_add(&r->entry[i], &r->entry[i], &r->entry[first - 1]);
  }
  for (size_t lane = 0; lane < LANES; lane++) {
    const fp zero = {{0}};
    recode(r, lane, LANES == 1 || row->term[lane] ? row->term[lane]->scalar : &zero, scalars);
  }
}

INTERNAL void sum_rows(g1v *r, window_table *tables, const term_row *rows, size_t depth,
                       secrecy scalars) {
  g1v addend;
  for (size_t row = 0; row < depth; row++) {
    window_table_build(&tables[row], &rows[row], scalars);
  }
  g1v_set_identity(r);
  for (size_t window = WINDOWS; window-- > 0;) {
    for (size_t row = 0; row < depth; row++) {
      window_lookup(&addend, &tables[row], tables[row].digit[window], scalars);
      g1v_add(r, r, &addend);
    }
    for (size_t i = 0; i < WINDOW_BITS && window > 0; i++) {
      g1v_double(r, r);
    }
  }
  anonattest_wipe(tables, depth * sizeof tables[0]);
  WIPE(addend);
}

/* Signing never has more than two rows, and so does not pay for the stack of more. */
#define FEW_ROWS 2

OUTLINED void sum_few_rows(g1v *r, const term_row *rows, size_t depth, secrecy scalars) {
  window_table tables[FEW_ROWS];
  sum_rows(r, tables, rows, depth, scalars);
}

OUTLINED void sum_many_rows(g1v *r, const term_row *rows, size_t depth, secrecy scalars) {
  window_table tables[MAX_TERMS];
  sum_rows(r, tables, rows, depth, scalars);
}

/* Each lane of r is the sum of its terms in 1 to MAX_TERMS rows. Every term has a scalar. */
INTERNAL void windowed_sums(g1v *r, const term_row *rows, size_t depth, secrecy scalars) {
  if (depth <= FEW_ROWS) {
    sum_few_rows(r, rows, depth, scalars);
  } else {
    sum_many_rows(r, rows, depth, scalars);
  }
}
