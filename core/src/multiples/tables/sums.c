/* Shares the terms of up to LANES sums out among the lanes, and adds up what the lanes return.
 * The plan depends on which terms there are, never on their values. */
#include "multiples/multiples.h"

/* The ways to evaluate a term. */
typedef enum { BY_COPY, BY_COMB, BY_WINDOWS } method;

INTERNAL method method_of(const g1_term *term) {
  if (term->scalar == NULL) {
    return BY_COPY;
  }
  return term->comb != NULL ? BY_COMB : BY_WINDOWS;
}

/* The terms of one method, by sum. */
typedef struct {
  const g1_term *term[LANES][MAX_TERMS];
  size_t count[LANES];
} term_queue;

INTERNAL void queue_terms(term_queue *queue, const g1_sum *sums, size_t count, method wanted) {
  memset(queue, 0, sizeof *queue);
  for (size_t sum = 0; sum < count; sum++) {
    for (size_t i = 0; i < MAX_TERMS && sums[sum].term[i].point != NULL; i++) {
      if (method_of(&sums[sum].term[i]) == wanted) {
        queue->term[sum][queue->count[sum]++] = &sums[sum].term[i];
      }
    }
  }
}

/* The lanes needed if each takes up to `depth` terms of one sum. */
INTERNAL size_t lanes_needed(const term_queue *queue, size_t depth) {
  size_t lanes = 0;
  for (size_t sum = 0; sum < LANES; sum++) {
    for (size_t taken = 0; taken < queue->count[sum]; taken += depth) {
      lanes++;
    }
  }
  return lanes;
}

/* Moves up to `depth` terms of one sum to each lane, and notes that sum as the lane's owner.
 * Returns the number of lanes filled. */
INTERNAL size_t fill_lanes(term_row *rows, size_t owner[LANES], term_queue *queue, size_t depth) {
  size_t lane = 0;
  memset(rows, 0, depth * sizeof *rows);
  for (size_t sum = 0; sum < LANES; sum++) {
    for (; queue->count[sum] > 0 && lane < LANES; lane++) {
      owner[lane] = sum;
      for (size_t row = 0; row < depth && queue->count[sum] > 0; row++) {
        rows[row].term[lane] = queue->term[sum][--queue->count[sum]];
      }
    }
  }
  return lane;
}

INTERNAL void fqv_move_lane(fqv *r, size_t to, const fqv *a, size_t from) {
  fq element;
  fqv everywhere;
  fqv_extract(&element, a, from);
  fqv_splat(&everywhere, &element);
  fqv_select(r, &everywhere, 1U << to);
}

/* Adds each of the first `lanes` lanes of `parts` to its owner's lane of `totals`. */
OUTLINED void add_to_owners(g1v *totals, const g1v *parts, const size_t owner[LANES],
                            size_t lanes) {
  g1v addend;
  for (lane_set waiting = (1U << lanes) - 1; waiting != 0;) {
    lane_set served = 0;
    g1v_set_identity(&addend);
    for (size_t lane = 0; lane < lanes; lane++) {
      if ((waiting >> lane & 1) && !(served >> owner[lane] & 1)) {
        fqv_move_lane(&addend.x, owner[lane], &parts->x, lane);
        fqv_move_lane(&addend.y, owner[lane], &parts->y, lane);
        fqv_move_lane(&addend.z, owner[lane], &parts->z, lane);
        served |= 1U << owner[lane];
        waiting &= ~(1U << lane);
      }
    }
    g1v_add(totals, totals, &addend);
  }
  WIPE(addend);
}

/* Adds the queued terms to `totals`. */
INTERNAL void add_terms(g1v *totals, term_queue *queue, method how, secrecy scalars) {
  /* Doublings cost more than a row of additions: go as deep as it takes to need them only once. */
  size_t depth = 1;
  while (how == BY_WINDOWS && lanes_needed(queue, depth) > LANES) {
    depth++;
  }
  term_row rows[MAX_TERMS];
  size_t owner[LANES];
  g1v parts;
  for (size_t lanes; (lanes = fill_lanes(rows, owner, queue, depth)) > 0;) {
    if (how == BY_WINDOWS) {
      windowed_sums(&parts, rows, depth, scalars);
    } else if (how == BY_COMB) {
      comb_multiples(&parts, &rows[0], scalars);
    } else {
      term_row_points(&parts, &rows[0]);
    }
    add_to_owners(totals, &parts, owner, lanes);
  }
  WIPE(parts);
}

OUTLINED void evaluate_sums(g1 *r, const g1_sum *sums, size_t count, secrecy scalars) {
  for (size_t first = 0; first < count; first += LANES) {
    const size_t lanes = smaller(count - first, LANES);
    g1v totals;
    g1v_set_identity(&totals);
    for (method how = BY_COPY; how <= BY_WINDOWS; how++) {
      term_queue queue;
      queue_terms(&queue, sums + first, lanes, how);
      add_terms(&totals, &queue, how, scalars);
    }
    g1v_store(r + first, lanes, &totals);
    WIPE(totals);
  }
}
