/* NIST's secp256r1, on the field and the complete group law with which the core checks a CA. */
#include "yardsticks.h"

#include "ca/p256.c"

/* A complete formula of its own would save one product of fourteen. */
static void point_double(point *r, const point *a) {
  point_add(r, a, a);
}

#define SCALAR_BITS 256
#include "windows_impl.h"

void measured_secp256r1_mul(uint32_t *xy, const uint32_t *k) {
  integer *affine = (integer *)xy;
  point p;
  to_montgomery(&p.x, &affine[0], &PRIME);
  to_montgomery(&p.y, &affine[1], &PRIME);
  to_montgomery(&p.z, &ONE, &PRIME);
  point_multiply(&p, &(const point){.y = p.z}, k);
  mod_invert(&p.z, &p.z, &PRIME);
  mul(&p.z, &p.z, &ONE); /* out of Montgomery form, and the products with it */
  mul(&affine[0], &p.x, &p.z);
  mul(&affine[1], &p.y, &p.z);
}
