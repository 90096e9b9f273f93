/* A curve's primitives, one call each, for `anonattest bench` and the console to time. They are the
 * core's own functions, which the SDK's modules do not export. Each keeps its result. */
#ifdef ANONATTEST_BLS12_381
#define SCHEME_NAME "BENCH" /* for the tag of hashing to G1, which is not called here */
#include "curve/bls12_381/arithmetic.c"
#else
#include "curve/fp256bn/arithmetic.c"
#endif

/* The bases are e(p, q)^(2^i), and k is the sum of exponents[i] 2^i. */
static struct {
  g1 p;
  g2 q;
  g2_prepared q_lines;
  fq12 miller_value;
  fq12 bases[GT_BASES];
  fp exponents[GT_BASES];
  fp k;
} given;

static struct {
  g1 kp;
  g2 kq;
  fq12 power;
  fq12 miller_value;
  fq12 stored_miller_value;
  fq12 exponentiated;
  fq12 paired;
} found;

/* 1/n, which is of full size. No primitive's time depends on the value. */
static void scalar_number(fp *r, uint32_t n) {
  const fp small = {{n}};
  fp_invert(r, &small);
}

static void multiply_in_g1(g1 *r, const g1 *p, const fp *k) {
  g1_sums(r, &(const g1_sum){{{p, k}}}, 1);
}

static void loop_over_lines(fq12 *r, const g1 *p, const g2_prepared *lines) {
  miller_loop(r, p, &lines, 1);
}

static void loop(fq12 *r, const g1 *p, const g2 *q) {
  g2_prepared lines;
  g2_prepare(&lines, q);
  loop_over_lines(r, p, &lines);
}

static void pair(fq12 *r, const g1 *p, const g2 *q) {
  loop(r, p, q);
  final_exponentiation(r);
}

/* Call this first. */
void choose_inputs(void) {
  g1 generator;
  fp scalar;
  g1_set_generator(&generator);
  scalar_number(&scalar, 5);
  multiply_in_g1(&given.p, &generator, &scalar);
  scalar_number(&scalar, 7);
  g2_mul(&given.q, &G2_GENERATOR, &scalar);

  g2_prepare(&given.q_lines, &given.q);
  loop_over_lines(&given.miller_value, &given.p, &given.q_lines);
  pair(&given.bases[0], &given.p, &given.q);
  for (size_t i = 1; i < GT_BASES; i++) {
    fq12_sqr(&given.bases[i], &given.bases[i - 1]);
  }
  given.k = (fp){{0}};
  for (uint32_t i = GT_BASES; i-- > 0;) {
    scalar_number(&given.exponents[i], 11 + i);
    fp_add(&given.k, &given.k, &given.k);
    fp_add(&given.k, &given.k, &given.exponents[i]);
  }
}

void run_g1_multiplication(void) {
  multiply_in_g1(&found.kp, &given.p, &given.k);
}

void run_g2_multiplication(void) {
  g2_mul(&found.kq, &given.q, &given.k);
}

void run_gt_powers(void) {
  gt_powers(&found.power, given.bases, NULL, given.exponents);
}

void run_miller_loop(void) {
  loop(&found.miller_value, &given.p, &given.q);
}

void run_miller_loop_stored(void) {
  loop_over_lines(&found.stored_miller_value, &given.p, &given.q_lines);
}

void run_final_exponentiation(void) {
  found.exponentiated = given.miller_value;
  final_exponentiation(&found.exponentiated);
}

void run_pairing(void) {
  pair(&found.paired, &given.p, &given.q);
}

/* For b in GT, whose inverse is its conjugate. */
static choice is_same_in_gt(const fq12 *a, const fq12 *b) {
  fq12 quotient = *b;
  fq12_conjugate(&quotient);
  fq12_mul(&quotient, &quotient, a);
  return fq12_is_one(&quotient);
}

static choice gives_the_pairing(const fq12 *miller_value) {
  fq12 value = *miller_value;
  final_exponentiation(&value);
  return is_same_in_gt(&value, &given.bases[0]);
}

/* Whether e(kp, q) = e(p, kq) = e(p, q)^k, and every route to e(p, q) gives one value other than 1.
 * It is false until each primitive has run. */
bool results_agree(void) {
  fq12 by_g1;
  fq12 by_g2;
  pair(&by_g1, &found.kp, &given.q);
  pair(&by_g2, &given.p, &found.kq);
  return !fq12_is_one(&found.power) && is_same_in_gt(&by_g1, &found.power) &&
         is_same_in_gt(&by_g2, &found.power) && gives_the_pairing(&found.miller_value) &&
         gives_the_pairing(&found.stored_miller_value) &&
         is_same_in_gt(&found.exponentiated, &given.bases[0]) &&
         is_same_in_gt(&found.paired, &given.bases[0]);
}
