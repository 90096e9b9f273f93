/* The operations in G1, G2 and GT of the curve that the build chooses. The library does not export
 * them, so this unit holds the same arithmetic under the same switches. It makes each once, on the
 * operands of the host's script, and sends the cost and the result. */
#ifdef ANONATTEST_BLS12_381
#define SCHEME_NAME "none" /* nothing here is hashed */
#include "curve/bls12_381/arithmetic.c"
#else
#include "curve/fp256bn/arithmetic.c"
#endif

#include "meter.h"
#include "script.h"

/* Each is also the entry point of a link, which gives its size. */
#define MEASURED __attribute__((noinline))
MEASURED void measured_g1_mul(g1 *r, const g1 *p, const fp *k);
MEASURED void measured_g2_mul(g2 *r, const g2 *q, const fp *k);
MEASURED void measured_gt_power(fq12 *r, const fq12 bases[GT_BASES], const fp k[GT_BASES]);
MEASURED void measured_miller_loop(fq12 *f, const g1 *p, const g2 *q);
MEASURED void measured_final_exponentiation(fq12 *f);
MEASURED void measured_pairing(fq12 *r, const g1 *p, const g2 *q);

void measured_g1_mul(g1 *r, const g1 *p, const fp *k) {
  g1_sums(r, &(const g1_sum){{{p, k}}}, 1);
}

void measured_g2_mul(g2 *r, const g2 *q, const fp *k) {
  g2_mul(r, q, k);
}

void measured_gt_power(fq12 *r, const fq12 bases[GT_BASES], const fp k[GT_BASES]) {
  gt_powers(r, bases, NULL, k);
}

void measured_miller_loop(fq12 *f, const g1 *p, const g2 *q) {
  g2_prepared prepared;
  g2_prepare(&prepared, q);
  miller_loop(f, p, &(const g2_prepared *){&prepared}, 1);
}

void measured_final_exponentiation(fq12 *f) {
  final_exponentiation(f);
}

void measured_pairing(fq12 *r, const g1 *p, const g2 *q) {
  g2_prepared prepared;
  g2_prepare(&prepared, q);
  pairing(r, p, &prepared);
}

static struct {
  fp k[GT_BASES];
  g1 p;
  g2 q;
  fq12 bases[GT_BASES];
} in;

static union {
  g1 p;
  g2 q;
  fq12 f;
} out;

/* In word32, each of those is an array of elements of Fq. */
#define TAKE(operand) take_elements((fq *)&(operand), sizeof(operand) / FQ_BYTES)
#define SEND(result) send_elements((const fq *)&(result), sizeof(result) / FQ_BYTES)

static void take_elements(fq *elements, size_t count) {
  for (size_t i = 0; i < count; i++) {
    (void)fq_decode(&elements[i], take().data);
  }
}

OUTLINED void send_elements(const fq *elements, size_t count) {
  uint8_t bytes[GT_BYTES];
  for (size_t i = 0; i < count; i++) {
    fq_encode(bytes + i * FQ_BYTES, &elements[i]);
  }
  meter_send(ANONATTEST_OK, bytes, count * FQ_BYTES);
}

/* scripts/report/groups.mjs names them in this order. */
int main(void) {
  meter_open();
  script_open();
  for (size_t i = 0; i < GT_BASES; i++) {
    (void)fp_decode(&in.k[i], take().data);
  }
  TAKE(in.p);
  TAKE(in.q);
  TAKE(in.bases);

  METER(measured_g1_mul(&out.p, &in.p, in.k));
  SEND(out.p);
  METER(measured_g2_mul(&out.q, &in.q, in.k));
  SEND(out.q);
  METER(measured_gt_power(&out.f, in.bases, in.k));
  SEND(out.f);
  METER(measured_miller_loop(&out.f, &in.p, &in.q));
  SEND(out.f);
  METER(measured_final_exponentiation(&out.f));
  SEND(out.f);
  memset(&out, 0, sizeof out);
  METER(measured_pairing(&out.f, &in.p, &in.q));
  SEND(out.f);
  return 0;
}
