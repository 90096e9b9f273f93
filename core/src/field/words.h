/* Unsigned integers as arrays of `n` 32-bit words, least significant first.
 * An output may be the same array as an input unless the function says otherwise. */
#ifndef ANONATTEST_FIELD_WORDS_H
#define ANONATTEST_FIELD_WORDS_H

#include "field/kernels/kernels.h"
#include "util/bytes.h"
#include "util/memory.h"
#include "util/secret.h"

/* The longest integers of this translation unit. */
#ifdef FQ_WORDS
#define MAX_WORDS FQ_WORDS
#else
#define MAX_WORDS 8
#endif

/* Reads `size` big-endian bytes, a multiple of 4 and at most 4n. */
INTERNAL void words_from_bytes(uint32_t *r, size_t n, const uint8_t *bytes, size_t size) {
  for (size_t i = 0; i < n; i++) {
    r[i] = 4 * i < size ? load_u32(bytes + size - 4 * (i + 1)) : 0;
  }
}

INTERNAL void words_to_bytes(uint8_t *bytes, const uint32_t *a, size_t n) {
  for (size_t i = 0; i < n; i++) {
    store_u32(bytes + 4 * (n - 1 - i), a[i]);
  }
}

/* `index` is public. */
INLINED choice words_bit(const uint32_t *a, size_t index) {
  return a[index / 32] >> (index % 32) & 1;
}

/* Bits `index` to `index + count - 1`, which lie within the array. Both are public; count < 32. */
INLINED uint32_t words_bits(const uint32_t *a, size_t index, size_t count) {
  const size_t shift = index % 32;
  const uint32_t next = a[(index + count - 1) / 32]; /* or the same word, which the mask drops */
  return (a[index / 32] >> shift | next << (31 - shift) << 1) & ((1U << count) - 1);
}

INTERNAL choice words_are_zero(const uint32_t *a, size_t n) {
  uint32_t any = 0;
  for (size_t i = 0; i < n; i++) {
    any |= a[i];
  }
  return word_is_zero(any);
}

INLINED void words_copy(uint32_t *r, const uint32_t *a, size_t n) {
#ifdef __OPTIMIZE_SIZE__
  memcpy(r, a, n * sizeof *r);
#else
  UNROLL /* so that either may live in registers */
  for (size_t i = 0; i < n; i++) {
    r[i] = a[i];
  }
#endif
}

/* r = a if `condition`. */
INLINED_FOR_SPEED void words_select(uint32_t *r, const uint32_t *a, choice condition, size_t n) {
  PREFER_KERNEL(n % 4 == 0, select(r, a, condition, n));
  const uint32_t mask = mask_of(condition);
  UNROLL_FOR_SPEED
  for (size_t i = 0; i < n; i++) {
    r[i] ^= (r[i] ^ a[i]) & mask;
  }
}

/* r = a + (b & mask). Returns the carry.
 * Carries are opaque: against a constant, compilers turn them into selects. */
INLINED_FOR_SPEED choice words_add_masked(uint32_t *r, const uint32_t *a, const uint32_t *b,
                                          uint32_t mask, size_t n) {
  uint32_t carry = 0;
  UNROLL_FOR_SPEED
  for (size_t i = 0; i < n; i++) {
    const uint64_t sum = (uint64_t)a[i] + (b[i] & mask) + carry;
    r[i] = (uint32_t)sum;
    carry = opaque((uint32_t)(sum >> 32));
  }
  return carry;
}

INLINED choice words_add(uint32_t *r, const uint32_t *a, const uint32_t *b, size_t n) {
  return words_add_masked(r, a, b, UINT32_MAX, n);
}

/* Returns the borrow. */
INLINED_FOR_SPEED choice words_sub(uint32_t *r, const uint32_t *a, const uint32_t *b, size_t n) {
  uint32_t borrow = 0;
  UNROLL_FOR_SPEED
  for (size_t i = 0; i < n; i++) {
    const uint64_t difference = (uint64_t)a[i] - b[i] - borrow;
    r[i] = (uint32_t)difference;
    borrow = opaque((uint32_t)(difference >> 32)) & 1;
  }
  return borrow;
}

/* r = (carry * 2^(32n) + r) / 2, rounded down. */
INTERNAL void words_halve(uint32_t *r, choice carry, size_t n) {
  for (size_t i = 0; i < n; i++) {
    r[i] = r[i] >> 1 | (i + 1 < n ? r[i + 1] : carry) << 31;
  }
}

INTERNAL choice words_less(const uint32_t *a, const uint32_t *b, size_t n) {
  uint32_t difference[MAX_WORDS];
  return words_sub(difference, a, b, n);
}

/* Every 64-bit product is made here. Thumb-1 has no instruction for one, nor has every Xtensa,
 * and the compiler's routine branches on a carry. */
INLINED uint64_t word_product(uint32_t a, uint32_t b) {
#if (defined(__thumb__) && !defined(__thumb2__)) || defined(__XTENSA__)
  const uint32_t low = (a & 0xFFFF) * (b & 0xFFFF);
  const uint32_t middle = (a >> 16) * (b & 0xFFFF) + (low >> 16);
  const uint32_t crossed = (a & 0xFFFF) * (b >> 16) + (middle & 0xFFFF);
  const uint32_t high = (a >> 16) * (b >> 16) + (middle >> 16) + (crossed >> 16);
  return (uint64_t)high << 32 | (crossed << 16 | (low & 0xFFFF));
#else
  return (uint64_t)a * b;
#endif
}

/* a b + c + d, which always fits. */
INLINED uint64_t word_multiply_add(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
#ifdef KERNELS_ARMV7EM
  __asm__("umaal %0, %1, %2, %3" : "+r"(c), "+r"(d) : "r"(a), "r"(b));
  return (uint64_t)d << 32 | c;
#else
  return word_product(a, b) + c + d;
#endif
}

/* r += k a. Returns the word that carries out. */
OUTLINED uint32_t words_add_multiple(uint32_t *r, const uint32_t *a, uint32_t k, size_t n) {
  uint32_t carry = 0;
  for (size_t i = 0; i < n; i++) {
    const uint64_t sum = word_multiply_add(k, a[i], r[i], carry);
    r[i] = (uint32_t)sum;
    carry = (uint32_t)(sum >> 32);
  }
  return carry;
}

/* t = (t + k a) / 2^32. Returns the remainder. */
INLINED_FOR_SPEED uint32_t words_add_row(uint32_t *t, const uint32_t *a, uint32_t k, size_t n) {
  uint64_t sum = word_multiply_add(k, a[0], t[0], 0);
  const uint32_t remainder = (uint32_t)sum;
  UNROLL_FOR_SPEED
  for (size_t i = 1; i < n; i++) {
    sum = word_multiply_add(k, a[i], t[i], (uint32_t)(sum >> 32));
    t[i - 1] = (uint32_t)sum;
  }
  t[n - 1] = (uint32_t)(sum >> 32);
  return remainder;
}

/* The 2n-word product. */
INLINED_FOR_SPEED void words_mul(uint32_t *restrict r, const uint32_t *a, const uint32_t *b,
                                 size_t n) {
  PREFER_SIZED_KERNEL(n, mul, r, a, b);
  uint32_t upper[MAX_WORDS] = {0};
  for (size_t i = 0; i < n; i++) {
    r[i] = words_add_row(upper, a, b[i], n);
  }
  words_copy(r + n, upper, n);
}

/* r = (carry * 2^(32n) + a) mod m, for a value below 2m. Returns whether it was below m. */
INLINED_FOR_SPEED choice words_reduce_once(uint32_t *r, const uint32_t *a, choice carry,
                                           const uint32_t *m, size_t n) {
  uint32_t reduced[MAX_WORDS];
  const choice below = words_sub(reduced, a, m, n) & ~carry;
  words_select(reduced, a, below, n);
  words_copy(r, reduced, n);
  return below;
}

/* For a + b < 2m. */
INLINED_FOR_SPEED void words_add_mod(uint32_t *r, const uint32_t *a, const uint32_t *b,
                                     const uint32_t *m, size_t n) {
  PREFER_SIZED_KERNEL(n, add_mod, r, a, b, m);
  uint32_t sum[MAX_WORDS];
  const choice carry = words_add(sum, a, b, n);
  (void)words_reduce_once(r, sum, carry, m, n);
}

/* For a and b below m. */
INLINED_FOR_SPEED void words_sub_mod(uint32_t *r, const uint32_t *a, const uint32_t *b,
                                     const uint32_t *m, size_t n) {
  PREFER_SIZED_KERNEL(n, sub_mod, r, a, b, m);
  const choice borrow = words_sub(r, a, b, n);
  (void)words_add_masked(r, r, m, mask_of(borrow), n);
}

/* The same two for 2n words, modulo m 2^(32n): only the upper half is corrected. */
INLINED_FOR_SPEED void words_add_wide(uint32_t *r, const uint32_t *a, const uint32_t *b,
                                      const uint32_t *m, size_t n) {
  PREFER_SIZED_KERNEL(n, add_wide, r, a, b, m);
  const choice carry = words_add(r, a, b, 2 * n);
  (void)words_reduce_once(r + n, r + n, carry, m, n);
}

INLINED_FOR_SPEED void words_sub_wide(uint32_t *r, const uint32_t *a, const uint32_t *b,
                                      const uint32_t *m, size_t n) {
  PREFER_SIZED_KERNEL(n, sub_wide, r, a, b, m);
  const choice borrow = words_sub(r, a, b, 2 * n);
  (void)words_add_masked(r + n, r + n, m, mask_of(borrow), n);
}

/* Montgomery's reduction: r = wide / 2^(32n) mod m, for wide < m 2^(32n).
 * `factor` is -1/m mod 2^32. */
INLINED_FOR_SPEED void words_reduce_montgomery(uint32_t *r, const uint32_t *wide, const uint32_t *m,
                                               uint32_t factor, size_t n) {
  PREFER_SIZED_KERNEL(n, reduce, r, wide, m, factor);
  uint32_t t[MAX_WORDS];
  words_copy(t, wide, n);
  for (size_t i = 0; i < n; i++) {
    (void)words_add_row(t, m, t[0] * factor, n);
  }
  words_add_mod(r, t, wide + n, m, n); /* t is at most m */
}

#endif
