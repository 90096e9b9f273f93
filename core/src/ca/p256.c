/* The group NIST P-256. It authenticates a few files, so this is short rather than fast.
 * Constant-time throughout; an output may alias an input. */
#include "field/words.h"

#define WORDS 8
#define INTEGER_BYTES ((size_t)32)

typedef struct {
  uint32_t word[WORDS];
} integer;

typedef struct {
  integer value;
  integer radix_squared; /* 2^512 mod value */
  uint32_t factor;       /* -1/value mod 2^32 */
} modulus;

#include "ca/generated/p256.h"

static const integer ONE = {{1}};

INTERNAL void integer_decode(integer *r, const uint8_t *bytes) {
  words_from_bytes(r->word, WORDS, bytes, INTEGER_BYTES);
}

static choice integer_equal(const integer *a, const integer *b) {
  return bytes_equal((const uint8_t *)a, (const uint8_t *)b, sizeof *a);
}

/* r = a b / 2^256 mod m, where at least one factor is below m. */
OUTLINED void mod_mul(integer *r, const integer *a, const integer *b, const modulus *m) {
  uint32_t product[2 * WORDS];
  words_mul(product, a->word, b->word, WORDS);
  words_reduce_montgomery(r->word, product, m->value.word, m->factor, WORDS);
}

static void to_montgomery(integer *r, const integer *a, const modulus *m) {
  mod_mul(r, a, &m->radix_squared, m);
}

/* r = a^(m - 2), both in Montgomery form. */
static void mod_invert(integer *r, const integer *a, const modulus *m) {
  integer exponent = m->value;
  integer power;
  exponent.word[0] -= 2;
  to_montgomery(&power, &ONE, m);
  for (size_t bit = 8 * INTEGER_BYTES; bit-- > 0;) {
    mod_mul(&power, &power, &power, m);
    if (words_bit(exponent.word, bit)) {
      mod_mul(&power, &power, a, m);
    }
  }
  *r = power;
  WIPE(power);
}

OUTLINED void add(integer *r, const integer *a, const integer *b) {
  words_add_mod(r->word, a->word, b->word, PRIME.value.word, WORDS);
}

OUTLINED void sub(integer *r, const integer *a, const integer *b) {
  words_sub_mod(r->word, a->word, b->word, PRIME.value.word, WORDS);
}

static void mul(integer *r, const integer *a, const integer *b) {
  mod_mul(r, a, b, &PRIME);
}

static void triple(integer *r) {
  integer twice;
  add(&twice, r, r);
  add(r, r, &twice);
}

/* Projective, in Montgomery form. */
typedef struct {
  integer x, y, z;
} point;

/* r = a1 b2 + a2 b1, given aa = a1 a2 and bb = b1 b2. */
static void cross(integer *r, const integer *a1, const integer *b1, const integer *a2,
                  const integer *b2, const integer *aa, const integer *bb) {
  integer second;
  add(r, a1, b1);
  add(&second, a2, b2);
  mul(r, r, &second);
  sub(r, r, aa);
  sub(r, r, bb);
}

/* The complete law of Renes, Costello and Batina for a = -3. It also doubles. With xy standing for
 * X1 Y2 + X2 Y1, and so on, and
 *   s = 3 (xz - b zz),  t = 3 (b xz - 3 zz - xx),  u = 3 (xx - zz),
 * the sum is  (xy (yy + s) - yz t  :  (yy + s)(yy - s) + u t  :  yz (yy - s) + xy u). */
OUTLINED void point_add(point *r, const point *p, const point *q) {
  struct {
    integer xx, yy, zz, xy, yz, xz, s, t, u, plus, minus, term;
  } v;
  mul(&v.xx, &p->x, &q->x);
  mul(&v.yy, &p->y, &q->y);
  mul(&v.zz, &p->z, &q->z);
  cross(&v.xy, &p->x, &p->y, &q->x, &q->y, &v.xx, &v.yy);
  cross(&v.yz, &p->y, &p->z, &q->y, &q->z, &v.yy, &v.zz);
  cross(&v.xz, &p->x, &p->z, &q->x, &q->z, &v.xx, &v.zz);

  mul(&v.s, &CURVE_B, &v.zz);
  sub(&v.s, &v.xz, &v.s);
  triple(&v.s);
  sub(&v.u, &v.xx, &v.zz);
  triple(&v.u);
  triple(&v.zz);
  mul(&v.t, &CURVE_B, &v.xz);
  sub(&v.t, &v.t, &v.zz);
  sub(&v.t, &v.t, &v.xx);
  triple(&v.t);
  add(&v.plus, &v.yy, &v.s);
  sub(&v.minus, &v.yy, &v.s);

  mul(&r->x, &v.xy, &v.plus);
  mul(&v.term, &v.yz, &v.t);
  sub(&r->x, &r->x, &v.term);
  mul(&r->y, &v.plus, &v.minus);
  mul(&v.term, &v.u, &v.t);
  add(&r->y, &r->y, &v.term);
  mul(&r->z, &v.yz, &v.minus);
  mul(&v.term, &v.xy, &v.u);
  add(&r->z, &r->z, &v.term);
}

/* Fails unless (x, y) is canonical and on the curve. */
static choice point_from_affine(point *r, const integer *x, const integer *y) {
  integer left;
  integer right;
  to_montgomery(&r->x, x, &PRIME);
  to_montgomery(&r->y, y, &PRIME);
  to_montgomery(&r->z, &ONE, &PRIME);
  left = r->z;
  triple(&left);
  mul(&right, &r->x, &r->x);
  sub(&right, &right, &left);
  mul(&right, &right, &r->x);
  add(&right, &right, &CURVE_B); /* (x^2 - 3) x + b */
  mul(&left, &r->y, &r->y);
  return words_less(x->word, PRIME.value.word, WORDS) &
         words_less(y->word, PRIME.value.word, WORDS) & integer_equal(&left, &right);
}

static void point_select(point *r, const point *a, choice condition) {
  words_select(r->x.word, a->x.word, condition, WORDS);
  words_select(r->y.word, a->y.word, condition, WORDS);
  words_select(r->z.word, a->z.word, condition, WORDS);
}

/* (x, y) = j G + k Q, or (0, 0) for the identity. Q is optional, and k with it. */
INTERNAL void combine_points(integer *x, integer *y, const integer *j, const integer *k,
                             const point *q) {
  point table[4]; /* O, G, Q, G + Q */
  memset(table, 0, sizeof table);
  to_montgomery(&table[0].y, &ONE, &PRIME);
  (void)point_from_affine(&table[1], &DOMAIN[DOMAIN_X], &DOMAIN[DOMAIN_Y]);
  table[2] = q ? *q : table[0];
  point_add(&table[3], &table[1], &table[2]);

  point sum = table[0];
  point addend = table[0];
  for (size_t bit = 8 * INTEGER_BYTES; bit-- > 0;) {
    const uint32_t index = words_bit(j->word, bit) | (q ? words_bit(k->word, bit) << 1 : 0);
    for (uint32_t i = 0; i < COUNT_OF(table); i++) {
      point_select(&addend, &table[i], word_is_zero(i ^ index));
    }
    point_add(&sum, &sum, &sum);
    point_add(&sum, &sum, &addend);
  }
  mod_invert(&sum.z, &sum.z, &PRIME);
  mul(&sum.z, &sum.z, &ONE); /* out of Montgomery form, and the products with it */
  mul(x, &sum.x, &sum.z);
  mul(y, &sum.y, &sum.z);
  WIPE(sum);
  WIPE(addend);
}
