/* Very many public multiples of one point. Hundreds of sums advance together in affine coordinates
 * and share each inversion, which makes an addition six products in place of eleven.
 *
 * The affine law fails on equal and opposite points, so they are ruled out. Each half of a scalar
 * is made odd and read from the bottom in odd digits: then the sum so far is smaller than the next
 * term, and both are far below p. Only the last addition, of the two halves, needs a test. */
#include "multiples/multiples.h"

/* An odd half is 2k + 1 for a half k that fits GLV_BITS. */
INLINED size_t bulk_windows(size_t width) {
  return (GLV_BITS + width - 1) / width;
}

/* The width with the fewest additions, those that make the table included. */
INTERNAL size_t bulk_width(size_t uses) {
  size_t best = BULK_MAX_WIDTH;
  uint64_t least = UINT64_MAX;
  for (size_t width = 4; width <= BULK_MAX_WIDTH; width++) {
    const uint64_t additions = bulk_windows(width) * (2 * (uint64_t)uses + (1U << (width - 1)));
    if (additions < least) {
      least = additions;
      best = width;
    }
  }
  return best;
}

INLINED size_t vectors_for(size_t points) {
  return (points + LANES - 1) / LANES;
}

/* sum[i] += addend[i]. No two that meet have the same x. */
OUTLINED void add_affine_all(g1v_affine *sum, const g1v_affine *addend, fqv *before, size_t count) {
  fqv running; /* the product of the differences so far, and later its inverse */
  fqv run;
  fqv_splat(&running, &FQ_ONE);
  for (size_t i = 0; i < count; i++) {
    before[i] = running;
    fqv_sub(&run, &addend[i].x, &sum[i].x);
    fqv_mul(&running, &running, &run);
  }
  fqv_invert(&running, &running);
  for (size_t i = count; i-- > 0;) {
    fqv *x = &sum[i].x;
    fqv *y = &sum[i].y;
    fqv slope;
    fqv next;
    fqv_sub(&run, &addend[i].x, x);
    fqv_sub(&next, &addend[i].y, y);
    fqv_mul(&slope, &running, &before[i]);
    fqv_mul(&running, &running, &run);
    fqv_mul(&slope, &slope, &next);

    fqv_sqr(&next, &slope); /* x3 = m^2 - x1 - x2 */
    fqv_sub(&next, &next, x);
    fqv_sub(&next, &next, &addend[i].x);
    fqv_normalize(x, &next);
    fqv_sub(&next, &addend[i].x, x); /* y3 = m (x2 - x3) - y2 */
    fqv_mul(&next, &next, &slope);
    fqv_sub(&next, &next, &addend[i].y);
    fqv_normalize(y, &next);
  }
}

INTERNAL void g1v_affine_extract(g1 *r, const g1v_affine *points, size_t index) {
  fqv_extract(&r->x, &points[index / LANES].x, index % LANES);
  fqv_extract(&r->y, &points[index / LANES].y, index % LANES);
}

/* power[i] = 2^i point, for i below `count`. */
OUTLINED void bulk_powers(g1_bulk *bulk, size_t count) {
  g1v chain;
  g1v_splat(&chain, &bulk->point);
  g1v packed = chain;
  for (size_t i = 0; i < count; i++) {
    g1v_select(&packed, &chain, 1U << i % LANES);
    if ((i + 1) % LANES == 0 || i + 1 == count) {
      g1v_store(&bulk->power[i - i % LANES], i % LANES + 1, &packed);
    }
    g1v_double(&chain, &chain);
  }
}

/* Where a window keeps its multiple 2 index + 1. */
INLINED g1 *bulk_entry(g1_bulk *bulk, size_t window, size_t index) {
  return &bulk->entry[(window << (bulk->width - 1)) + index];
}

/* Given the first 2^level entries of each window, makes as many again. */
OUTLINED void bulk_extend(g1_bulk *bulk, size_t level) {
  const size_t known = (size_t)1 << level;
  const size_t total = bulk_windows(bulk->width) * known;
  for (size_t first = 0; first < total; first += 2 * BULK_BATCH) {
    const size_t count = smaller(total - first, 2 * BULK_BATCH);
    for (size_t vector = 0; vector < vectors_for(count); vector++) {
      const g1 *entries[LANES];
      const g1 *steps[LANES];
      for (size_t lane = 0; lane < LANES; lane++) {
        const size_t n = smaller(first + vector * LANES + lane, total - 1);
        entries[lane] = bulk_entry(bulk, n >> level, n % known);
        steps[lane] = &bulk->power[(n >> level) * bulk->width + level + 1];
      }
      g1v_gather_affine(&bulk->sum[vector].x, &bulk->sum[vector].y, entries);
      g1v_gather_affine(&bulk->addend[vector].x, &bulk->addend[vector].y, steps);
    }
    add_affine_all(bulk->sum, bulk->addend, bulk->products, vectors_for(count));
    for (size_t n = first; n < first + count; n++) {
      g1v_affine_extract(bulk_entry(bulk, n >> level, known + n % known), bulk->sum, n - first);
    }
  }
}

INTERNAL void g1_bulk_start(g1_bulk *bulk, const g1 *point, size_t uses) {
  bulk->point = *point;
  bulk->width = bulk_width(uses);
  const size_t windows = bulk_windows(bulk->width);
  CHECK(windows * bulk->width <= COUNT_OF(bulk->power));
  bulk_powers(bulk, windows * bulk->width);
  for (size_t window = 0; window < windows; window++) {
    *bulk_entry(bulk, window, 0) = bulk->power[window * bulk->width];
  }
  for (size_t level = 0; level + 1 < bulk->width; level++) {
    bulk_extend(bulk, level);
  }
}

/* Bit i of k + 2^(length - 1) is the sign of 2^i in 2k + 1, for a half k in two's complement. */
INLINED digit bulk_digit(const uint32_t half[GLV_WORDS], size_t width, size_t window) {
  uint32_t bits = words_bits(half, window * width, width);
  if (window + 1 == bulk_windows(width)) {
    bits ^= 1U << (width - 1);
  }
  return fold_signs(bits, width);
}

/* One window's entries: first for half 0 of `vectors` vectors of scalars, then for half 1. */
OUTLINED void bulk_lookup(g1v_affine *r, g1_bulk *bulk, size_t vectors, size_t window) {
  for (size_t half = 0; half < 2; half++) {
    for (size_t vector = 0; vector < vectors; vector++, r++) {
      const g1 *entries[LANES];
      lane_set negative = 0;
      for (size_t lane = 0; lane < LANES; lane++) {
        const digit d =
            bulk_digit(bulk->scalar[vector * LANES + lane].half[half], bulk->width, window);
        entries[lane] = bulk_entry(bulk, window, d.index);
        negative |= d.negative << lane;
      }
      g1v_gather_affine(&r->x, &r->y, entries);
      fqv_negate_lanes(&r->y, negative);
    }
  }
}

OUTLINED void g1_bulk_multiples_vartime(g1 *r, g1_bulk *bulk, const fp *scalars, size_t count) {
  const size_t vectors = vectors_for(count);
  for (size_t i = 0; i < vectors * LANES; i++) {
    scalar_split_odd(&bulk->scalar[i], &scalars[smaller(i, count - 1)]);
  }
  bulk_lookup(bulk->sum, bulk, vectors, 0);
  for (size_t window = 1; window < bulk_windows(bulk->width); window++) {
    bulk_lookup(bulk->addend, bulk, vectors, window);
    add_affine_all(bulk->sum, bulk->addend, bulk->products, 2 * vectors);
  }

  g1v_affine *second = bulk->sum + vectors;
  lane_set collided = 0;
  fqv beta;
  fqv_splat(&beta, &G1_BETA);
  for (size_t vector = 0; vector < vectors; vector++) {
    fqv_mul(&second[vector].x, &second[vector].x, &beta);
    collided |= fqv_equal_lanes(&second[vector].x, &bulk->sum[vector].x);
  }
  if (collided != 0) { /* a few scalars do this, such as 0 */
    g1_multiples_vartime(r, &bulk->point, scalars, count);
    return;
  }
  add_affine_all(bulk->sum, second, bulk->products, vectors);
  for (size_t i = 0; i < count; i++) {
    g1v_affine_extract(&r[i], bulk->sum, i);
  }
}
