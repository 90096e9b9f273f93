/* Scott's C1665, for 80 bits of security:  x^2 + y^2 = 1 + 5766 x^2 y^2  modulo 2^166 - 5. */
#include "yardsticks.h"

#define PRIME_BITS 166
#define PRIME_OFFSET 5
static const uint32_t PRIME[] = {0xFFFFFFFB, 0xFFFFFFFF, 0xFFFFFFFF, 0xFFFFFFFF, 0xFFFFFFFF, 0x3F};
#include "mersenne_impl.h"

#define SCALAR_BITS 164
#define CURVE_A 1
static const element CURVE_D = {{5766}};
#include "edwards_impl.h"

void measured_c1665_mul(uint32_t *xy, const uint32_t *k) {
  edwards_multiply((element *)xy, k);
}
