/* The probe's operations on fields and groups. Where it may, an output aliases an input. */

/* clang-format off */
#define UNARY_OPERATIONS(X)                                                                        \
  X(fp, fp_neg) X(fp, fp_invert) X(fqv, fqv_neg) X(fqv, fqv_sqr) X(fqv, fqv_invert)                \
  X(fq2, fq2_neg) X(fq2, fq2_conj) X(fq2, fq2_mul_xi) X(fq2, fq2_normalize) X(fq2, fq2_sqr)        \
  X(fq2, fq2_invert) X(fq6, fq6_neg) X(fq6, fq6_invert) X(fq12, fq12_sqr) X(fq12, fq12_invert)     \
  X(fq12, fq12_frobenius) X(g1v, g1v_double) X(g2_projective, g2_projective_double) X(g2, g2_psi)
#define BINARY_OPERATIONS(X)                                                                       \
  X(fp, fp_add) X(fp, fp_sub) X(fp, fp_mul) X(fqv, fqv_add) X(fqv, fqv_sub) X(fqv, fqv_mul)        \
  X(fq2, fq2_add) X(fq2, fq2_sub) X(fq2, fq2_mul) X(fq6, fq6_add) X(fq6, fq6_sub) X(fq6, fq6_mul)  \
  X(fq12, fq12_mul) X(g1v, g1v_add) X(g2_projective, g2_projective_add)
#define ARITHMETIC_OPERATIONS(X)                                                                   \
  X(scalar_split) X(fqv_scale) X(fqv_zero_lanes) X(fqv_sqrt) X(fqv_products) X(fq2_is_zero)        \
  X(fq2_products) X(fq2_sqr_pair) X(fq2_mul_fq_pair) X(fq12_mul_monic) X(fq12_mul_monic_line)      \
  X(fq12_cyclotomic_sqr) X(final_exponentiation) X(g1v_add_affine) X(g2_projective_add_affine)     \
  X(g2_mul) X(g2_is_in_subgroup) X(g1_sums) X(gt_powers) X(pairing_product) X(g1_bulk)
/* clang-format on */

/* Declares the next operand. */
#define OPERAND(type, name)                                                                        \
  type name;                                                                                       \
  take_##type(&(name))

/* Takes a, makes the call, and gives a. */
#define IN_PLACE(type, name, call)                                                                 \
  static void run_##name(void) {                                                                   \
    OPERAND(type, a);                                                                              \
    call;                                                                                          \
    give_##type(&a);                                                                               \
  }
#define UNARY(type, name)                                                                          \
  static void run_##name(void) {                                                                   \
    OPERAND(type, a);                                                                              \
    name(&a, &a);                                                                                  \
    give_##type(&a);                                                                               \
  }
#define BINARY(type, name)                                                                         \
  static void run_##name(void) {                                                                   \
    OPERAND(type, a);                                                                              \
    OPERAND(type, b);                                                                              \
    name(&a, &a, &b);                                                                              \
    give_##type(&a);                                                                               \
  }

UNARY_OPERATIONS(UNARY)
BINARY_OPERATIONS(BINARY)
IN_PLACE(fqv, fqv_scale, fqv_scale(&a, &a, take_byte()))
IN_PLACE(fq12, fq12_cyclotomic_sqr, fq12_cyclotomic_sqr(&a))
IN_PLACE(fq12, final_exponentiation, final_exponentiation(&a))
IN_PLACE(fq12, fq12_mul_monic, OPERAND(fq6, g); fq12_mul_monic(&a, &g))
IN_PLACE(fq12, fq12_mul_monic_line, OPERAND(fq6, l); fq12_mul_monic_line(&a, &l.b[1]))
IN_PLACE(g1v, g1v_add_affine, OPERAND(fqv, x); OPERAND(fqv, y); g1v_add_affine(&a, &a, &x, &y))
IN_PLACE(g2_projective, g2_projective_add_affine, OPERAND(g2, b);
         g2_projective_add_affine(&a, &a, &b.x, &b.y))
IN_PLACE(g2, g2_mul, OPERAND(fp, k); g2_mul(&a, &a, &k))

/* Gives GLV_BITS, and the halves. */
static void run_scalar_split(void) {
  OPERAND(fp, k);
  split_scalar split;
  scalar_split(&split, &k);
  give_byte(GLV_BITS);
  give_words(split.half[0], GLV_WORDS);
  give_words(split.half[1], GLV_WORDS);
}

static void run_fqv_zero_lanes(void) {
  OPERAND(fqv, a);
  give_lane_set(fqv_zero_lanes(&a));
}

/* The root, or 0 where there is none. */
static void run_fqv_sqrt(void) {
  OPERAND(fqv, a);
  fqv root = {0};
  fqv candidate;
  const lane_set found = fqv_sqrt(&candidate, &a);
  fqv_select(&root, &candidate, found);
  give_fqv(&root);
}

static void run_fq2_is_zero(void) {
  OPERAND(fq2, a);
  give_byte(fq2_is_zero(&a));
}

/* One reduction of a sum of products. Each is a byte of these flags, and its factors. */
enum { SUBTRACTED = 1, SQUARED = 2 };
#define PRODUCTS(type)                                                                             \
  static void run_##type##_products(void) {                                                        \
    type##_wide sum = {0};                                                                         \
    type##_wide product;                                                                           \
    while (has_operands()) {                                                                       \
      const uint8_t flags = take_byte();                                                           \
      OPERAND(type, a);                                                                            \
      if (flags & SQUARED) {                                                                       \
        type##_sqr_wide(&product, &a);                                                             \
      } else {                                                                                     \
        OPERAND(type, b);                                                                          \
        type##_mul_wide(&product, &a, &b);                                                         \
      }                                                                                            \
      (flags & SUBTRACTED ? type##_wide_sub : type##_wide_add)(&sum, &sum, &product);              \
    }                                                                                              \
    type r;                                                                                        \
    type##_reduce(&r, &sum);                                                                       \
    give_##type(&r);                                                                               \
  }
PRODUCTS(fqv)
PRODUCTS(fq2)

static void give_reduced_pair(const fq2_wide wide[2]) {
  g2 pair;
  fq2_reduce_pair(&pair.x, &pair.y, &wide[0], &wide[1]);
  give_g2(&pair);
}

static void run_fq2_sqr_pair(void) {
  OPERAND(fq2, a);
  OPERAND(fq2, b);
  fq2_wide squares[2];
  fq2_sqr_pair(squares, &a, &b);
  give_reduced_pair(squares);
}

static void run_fq2_mul_fq_pair(void) {
  fq2 a[2];
  fq k[2];
  for (size_t i = 0; i < 2; i++) {
    take_fq2(&a[i]);
    take_fq(&k[i]);
  }
  fq2_wide products[2];
  fq2_mul_fq_pair(products, a, k);
  give_reduced_pair(products);
}

static void run_g2_is_in_subgroup(void) {
  OPERAND(g2, point);
  give_byte(g2_is_in_subgroup(&point));
}

#define MAX_POINTS 8
#define MAX_SUMS 12
enum { HAS_SCALAR = 1, HAS_COMB = 2 };

/* A count of sums. Each is a count of terms: a point's index, flags, and the scalar if any. */
static void answer_sums(const g1 *points, const g1_comb *combs, secrecy scalars) {
  g1_sum sums[MAX_SUMS] = {0};
  fp factors[MAX_SUMS][MAX_TERMS];
  g1 results[MAX_SUMS];
  const size_t count = take_byte();
  require(count <= MAX_SUMS);
  for (size_t sum = 0; sum < count; sum++) {
    const size_t terms = take_byte();
    require(terms <= MAX_TERMS);
    for (size_t i = 0; i < terms; i++) {
      const size_t index = take_byte();
      const uint8_t flags = take_byte();
      g1_term *term = &sums[sum].term[i];
      term->point = &points[index];
      term->comb = flags & HAS_COMB ? &combs[index] : NULL;
      if (flags & HAS_SCALAR) {
        take_fp(&factors[sum][i]);
        term->scalar = &factors[sum][i];
      }
    }
  }
  (scalars == SCALARS_SECRET ? g1_sums : g1_sums_vartime)(results, sums, count);
  for (size_t sum = 0; sum < count; sum++) {
    give_g1(&results[sum]);
  }
}

/* Whether scalars are public, a count of points, and the points, which get combs. The index after
 * the last stands for the identity. Then the operands of any number of calls. */
static void run_g1_sums(void) {
  static g1_comb combs[MAX_POINTS];
  g1 points[MAX_POINTS + 1] = {0};
  const g1 *bases[MAX_POINTS];
  const secrecy scalars = take_byte() ? SCALARS_PUBLIC : SCALARS_SECRET;
  const size_t count = take_byte();
  require(count <= MAX_POINTS);
  for (size_t i = 0; i < count; i++) {
    take_g1(&points[i]);
    bases[i] = &points[i];
  }
  g1_combs_build(combs, bases, count, scalars);
  while (has_operands()) {
    answer_sums(points, combs, scalars);
  }
}

/* A point, the number of uses to plan for, and any number of scalars. */
static void run_g1_bulk(void) {
  static g1_bulk bulk;
  static fp scalars[BULK_BATCH];
  static g1 multiples[BULK_BATCH];
  OPERAND(g1, point);
  g1_bulk_start(&bulk, &point, load_u32(take(4)));
  while (has_operands()) {
    size_t count = 0;
    while (count < BULK_BATCH && has_operands()) {
      take_fp(&scalars[count++]);
    }
    g1_bulk_multiples_vartime(multiples, &bulk, scalars, count);
    for (size_t i = 0; i < count; i++) {
      give_g1(&multiples[i]);
    }
  }
}

/* Whether to use combs, the bases, and the exponents of any number of calls. */
static void run_gt_powers(void) {
  static gt_combs combs;
  const bool with_combs = take_byte();
  fq12 bases[GT_BASES];
  for (size_t i = 0; i < GT_BASES; i++) {
    take_fq12(&bases[i]);
  }
  if (with_combs) {
    gt_combs_build(&combs, bases);
  }
  while (has_operands()) {
    fp exponents[GT_BASES];
    fq12 r;
    for (size_t i = 0; i < GT_BASES; i++) {
      take_fp(&exponents[i]);
    }
    gt_powers(&r, bases, with_combs ? &combs : NULL, exponents);
    give_fq12(&r);
  }
}

static void run_pairing_product(void) {
  static g2_prepared prepared[MAX_PAIRINGS];
  const g2_prepared *q[MAX_PAIRINGS];
  g1 p[MAX_PAIRINGS];
  size_t count = 0;
  do {
    require(count < MAX_PAIRINGS);
    take_g1(&p[count]);
    OPERAND(g2, point);
    g2_prepare(&prepared[count], &point);
    q[count] = &prepared[count];
    count++;
  } while (has_operands());
  fq12 r;
  pairing_product(&r, p, q, count);
  give_fq12(&r);
}
