/* Ed25519:  -x^2 + y^2 = 1 - (121665/121666) x^2 y^2  modulo 2^255 - 19. */
#include "yardsticks.h"

#define PRIME_BITS 255
#define PRIME_OFFSET 19
static const uint32_t PRIME[] = {0xFFFFFFED, 0xFFFFFFFF, 0xFFFFFFFF, 0xFFFFFFFF,
                                 0xFFFFFFFF, 0xFFFFFFFF, 0xFFFFFFFF, 0x7FFFFFFF};
#include "mersenne_impl.h"

#define SCALAR_BITS 253
#define CURVE_A (-1)
static const element CURVE_D = {{0x135978A3, 0x75EB4DCA, 0x4141D8AB, 0x00700A4D, 0x7779E898,
                                 0x8CC74079, 0x2B6FFE73, 0x52036CEE}};
#include "edwards_impl.h"

void measured_ed25519_mul(uint32_t *xy, const uint32_t *k) {
  edwards_multiply((element *)xy, k);
}
