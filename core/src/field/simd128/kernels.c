/* The products and the reduction, where nearly all the time goes.
 *
 * A multiplication costs three instructions for two lanes, and a subtraction one for four. So
 *
 *   a_i b_j + a_j b_i = (a_i - a_j)(b_j - b_i) + a_i b_i + a_j b_j
 *
 * pays: 45 multiplications in place of 81, for nine limbs. Column k needs the diagonal term a_i b_i
 * once for each i that it involves, which is a running sum: term k joins it, or term k - LIMBS
 * leaves. */
#include "field/field.h"

/* The lowest of so many limbs that contributes to column k. */
INLINED int first_limb(int k, int limbs) {
  return k < limbs ? 0 : k - limbs + 1;
}

/* Four 64-bit lanes. */
typedef struct {
  u64x2 low, high;
} u64x4;

INLINED u64x4 add_lanes(u64x4 a, u64x4 b) {
  return (u64x4){a.low + b.low, a.high + b.high};
}

INLINED u64x4 sub_lanes(u64x4 a, u64x4 b) {
  return (u64x4){a.low - b.low, a.high - b.high};
}

INLINED u64x4 mul_lanes(i32x4 a, i32x4 b) {
  return (u64x4){mul_low(a, b), mul_high(a, b)};
}

/* A factor of a product. With fifteen vector registers for two factors, V8 spills at every turn
 * if it is left to choose. So a few middle limbs stay in registers, and the rest are read from
 * memory at each use. */
typedef struct {
  const volatile i32x4 *memory;
  i32x4 held[3]; /* from FIRST_HELD */
} operand;

#define FIRST_HELD ((BLOCK_LIMBS - 3) / 2)

INLINED operand load_operand(const volatile i32x4 limbs[BLOCK_LIMBS]) {
  return (operand){limbs, {limbs[FIRST_HELD], limbs[FIRST_HELD + 1], limbs[FIRST_HELD + 2]}};
}

INLINED i32x4 limb_of(const operand *a, int i) {
  return i >= FIRST_HELD && i < FIRST_HELD + 3 ? a->held[i - FIRST_HELD] : a->memory[i];
}

INLINED u64x4 diagonal_term(const operand *a, const operand *b, int i) {
  return mul_lanes(limb_of(a, i), limb_of(b, i));
}

INLINED u64x4 pair_term(const operand *a, const operand *b, int i, int j) {
  return mul_lanes(limb_of(a, i) - limb_of(a, j), limb_of(b, j) - limb_of(b, i));
}

/* Four products of blocks. */
OUTLINED void block_products(u64x2 *low, u64x2 *high, const i32x4 left[BLOCK_LIMBS],
                             const i32x4 right[BLOCK_LIMBS]) {
  const operand a = load_operand(left);
  const operand b = load_operand(right);
  u64x4 diagonal[BLOCK_LIMBS];
  u64x4 running = {{0}, {0}};
  UNROLL
  for (int k = 0; k < BLOCK_COLUMNS; k++) {
    if (k < BLOCK_LIMBS) {
      diagonal[k] = diagonal_term(&a, &b, k);
      running = add_lanes(running, diagonal[k]);
    } else {
      running = sub_lanes(running, diagonal[k - BLOCK_LIMBS]);
    }
    u64x4 sum = running;
    UNROLL
    for (int i = first_limb(k, BLOCK_LIMBS); 2 * i < k; i++) {
      sum = add_lanes(sum, pair_term(&a, &b, i, k - i));
    }
    low[k] = sum.low;
    high[k] = sum.high;
  }
}

INLINED u64x2 fold_lanes(u64x4 a) {
  return a.low + a.high;
}

/* Two sums of two products of blocks: lane 0 plus lane 2, and lane 1 plus lane 3. */
INLINED void block_dots(u64x2 *r, const i32x4 left[BLOCK_LIMBS], const i32x4 right[BLOCK_LIMBS]) {
  const operand a = load_operand(left);
  const operand b = load_operand(right);
  u64x2 diagonal[BLOCK_LIMBS];
  u64x2 running = {0};
  UNROLL
  for (int k = 0; k < BLOCK_COLUMNS; k++) {
    if (k < BLOCK_LIMBS) {
      diagonal[k] = fold_lanes(diagonal_term(&a, &b, k));
      running += diagonal[k];
    } else {
      running -= diagonal[k - BLOCK_LIMBS];
    }
    u64x2 sum = running;
    UNROLL
    for (int i = first_limb(k, BLOCK_LIMBS); 2 * i < k; i++) {
      sum += fold_lanes(pair_term(&a, &b, i, k - i));
    }
    r[k] = sum;
  }
}

/* Four squares. */
OUTLINED void square_kernel(columns *restrict low, columns *restrict high, const i32x4 a[LIMBS]) {
  UNROLL
  for (int k = 0; k < COLUMNS; k++) {
    u64x4 sum = {{0}, {0}};
    UNROLL
    for (int i = first_limb(k, LIMBS); 2 * i <= k; i++) {
      sum = add_lanes(sum, mul_lanes(2 * i < k ? a[i] + a[i] : a[i], a[k - i]));
    }
    low->column[k] = sum.low;
    high->column[k] = sum.high;
  }
}

/* x86 has no arithmetic shift of 64-bit lanes. So each column is raised by 2^63, to make it
 * positive, and its carry comes out CARRY_OFFSET too high. Neither offset shows in the low 32 bits.
 */
#define CARRY_OFFSET (1ULL << (63 - LIMB_BITS))
static const u64x2 FIRST_CARRY = {CARRY_OFFSET, CARRY_OFFSET};
static const u64x2 COLUMN_OFFSET = {(1ULL << 63) - CARRY_OFFSET, (1ULL << 63) - CARRY_OFFSET};
/* Adding half a limb before a shift rounds to the nearest, and leaves a signed remainder. */
#define HALF_LIMB (1 << (LIMB_BITS - 1))
static const u64x2 COLUMN_ROUNDING = {HALF_LIMB, HALF_LIMB};
static const i32x4 LIMB_ROUNDING = {HALF_LIMB, HALF_LIMB, HALF_LIMB, HALF_LIMB};
static const i32x4 LIMB_MASKS = {LIMB_MASK, LIMB_MASK, LIMB_MASK, LIMB_MASK};

INLINED u64x4 load_offset(const u64x2 *constant) {
  const u64x2 offset = *(const volatile u64x2 *)constant;
  return (u64x4){offset, offset};
}

/* Four Montgomery reductions: r = (t + m q) / R, where each signed digit m_k clears column k.
 * Column k has to be known before m_k, so the terms of m_0 and of q_0 are multiplied directly, and
 * only the others in pairs. */
OUTLINED void reduction_kernel(i32x4 r[restrict LIMBS], const columns *low, const columns *high) {
  i32x4 m[LIMBS];
  u64x4 diagonal[LIMBS];
  u64x4 running = load_offset(&COLUMN_OFFSET);
  u64x4 carry = load_offset(&FIRST_CARRY);
  UNROLL
  for (int k = 0; k < COLUMNS; k++) {
    u64x4 sum = {low->column[k], high->column[k]};
    if (k >= 1 && k < LIMBS) {
      sum = add_lanes(sum, mul_lanes(m[0], load_constant(&Q_LIMB[k])));
    }
    const int lowest = k < LIMBS ? 1 : first_limb(k, LIMBS);
    UNROLL
    for (int i = (k - 1) / 2; i >= lowest; i--) {
      sum = add_lanes(sum, mul_lanes(m[i] - m[k - i], load_constant(&Q_LIMB_GAP[k - i][i])));
    }
    if (k >= 2 && k <= LIMBS) {
      diagonal[k - 1] = mul_lanes(m[k - 1], load_constant(&Q_LIMB[k - 1]));
      running = add_lanes(running, diagonal[k - 1]);
    }
    if (k == LIMBS) {
      running = add_lanes(running, load_offset(&COLUMN_ROUNDING));
    } else if (k > LIMBS) {
      running = sub_lanes(running, diagonal[k - LIMBS]);
    }
    sum = add_lanes(sum, add_lanes(running, carry));

    const u32x4 bottom = truncate_lanes(sum.low, sum.high);
    if (k < LIMBS) {
      /* The factor is scaled so that the digit lands in the top bits, with its sign. */
      m[k] = (i32x4)(bottom * (u32x4)load_constant(&Q_DIGIT_FACTOR)) >> (32 - LIMB_BITS);
      sum = add_lanes(sum, mul_lanes(m[k], load_constant(&Q_LIMB[0])));
    } else {
      r[k - LIMBS] = ((i32x4)bottom & load_constant(&LIMB_MASKS)) - load_constant(&LIMB_ROUNDING);
    }
    carry = (u64x4){sum.low >> LIMB_BITS, sum.high >> LIMB_BITS};
  }
  r[LIMBS - 1] = (i32x4)truncate_lanes(carry.low, carry.high);
}

/* Normalising k a means subtracting n q, with n the nearest quotient, and then carrying. */

/* n, from the top limb, in which q is about 2^(Q_TOP_DROPPED + Q_TOP_SHIFT) / Q_TOP_FACTOR. */
INLINED i32x4 nearest_quotient(i32x4 top_limb, int32_t k) {
  return ((top_limb * k >> Q_TOP_DROPPED) * Q_TOP_FACTOR + (1 << (Q_TOP_SHIFT - 1))) >> Q_TOP_SHIFT;
}

/* Splits one limb of k a - n q into a remainder, which it returns, and a carry.
 *
 * That limb need not fit 32 bits. Its carry is estimated without the low 8 bits of a and q, which
 * errs by less than 2^8 (k + n) < 2^15, and the remainder is then exact modulo 2^32. With the next
 * carry added it is within LIMB_BOUND. */
INLINED i32x4 split_limb(i32x4 *carry, i32x4 a, int32_t k, i32x4 n, i32x4 q) {
  const i32x4 coarse = (a >> 8) * k - (q >> 8) * n;
  *carry = (coarse + (HALF_LIMB >> 8)) >> (LIMB_BITS - 8);
  return (i32x4)((u32x4)a * (uint32_t)k - (u32x4)q * (u32x4)n - ((u32x4)*carry << LIMB_BITS));
}
