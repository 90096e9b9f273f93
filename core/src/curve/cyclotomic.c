/* The steps that the final exponentiations of both curves share. */
#include "curve/tower.h"

SHARED_FOR_SIZE void fq12_mul_by(fq12 *r, const fq12 *a) {
  fq12_mul(r, r, a);
}

/* r = r / a = 1 / (a / r), for cyclotomic elements: their inverse is their conjugate. */
OUTLINED void cyclotomic_divide(fq12 *r, const fq12 *a) {
  fq12_conjugate(r);
  fq12_mul_by(r, a);
  fq12_conjugate(r);
}

/* f = f^((q^6 - 1)(q^2 + 1)), which is cyclotomic. */
OUTLINED void final_exponentiation_easy(fq12 *f) {
  fq12 other;
  fq12_invert(&other, f);
  fq12_conjugate(f);
  fq12_mul_by(f, &other);
  fq12_frobenius(&other, f);
  fq12_frobenius(&other, &other);
  fq12_mul_by(f, &other);
}
