/* Scalar multiplication on three curves without a pairing, to set the core's operations against.
 * They are for measuring only: no point is validated.
 *
 * Each sets (x, y) = k (x, y) in constant time, with nothing precomputed. A point is its affine x
 * and then its y. Each of those, and k, is as many words as the curve's prime, lowest first. */
#ifndef MEASURE_YARDSTICKS_YARDSTICKS_H
#define MEASURE_YARDSTICKS_YARDSTICKS_H

#include <stdint.h>

typedef void yardstick(uint32_t *xy, const uint32_t *k);

yardstick measured_secp256r1_mul; /* the identity comes out as (0, 0) */
yardstick measured_ed25519_mul;
yardstick measured_c1665_mul;

#endif
