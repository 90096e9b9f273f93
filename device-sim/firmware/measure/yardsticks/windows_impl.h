/* Scalar multiplication by fixed windows of four bits, for any complete group law.
 *
 * The includer defines SCALAR_BITS and a projective `point`, with point_add, point_double and
 * point_select, whose outputs may alias their inputs. */
#include "field/words.h"

#define WINDOW_BITS 4
#define WINDOWS ((SCALAR_BITS + WINDOW_BITS - 1) / WINDOW_BITS)

static void look_up(point *r, const point *table, const uint32_t *k, size_t window) {
  const uint32_t digit = words_bits(k, window * WINDOW_BITS, WINDOW_BITS);
  *r = table[0];
  for (uint32_t i = 1; i < 1U << WINDOW_BITS; i++) {
    point_select(r, &table[i], word_is_zero(i ^ digit));
  }
}

/* r = k r, for k below 2^SCALAR_BITS. */
static void point_multiply(point *r, const point *identity, const uint32_t *k) {
  point table[1 << WINDOW_BITS]; /* table[i] = i r */
  table[0] = *identity;
  table[1] = *r;
  for (size_t i = 2; i < COUNT_OF(table); i += 2) {
    point_double(&table[i], &table[i / 2]);
    point_add(&table[i + 1], &table[i], r);
  }
  look_up(r, table, k, WINDOWS - 1);
  for (size_t window = WINDOWS - 1; window-- > 0;) {
    point addend;
    for (size_t i = 0; i < WINDOW_BITS; i++) {
      point_double(r, r);
    }
    look_up(&addend, table, k, window);
    point_add(r, r, &addend);
  }
}
