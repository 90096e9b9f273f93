/* 128-bit vectors. These are compiler vector types, so the back end also builds natively, where
 * sanitizers and valgrind can watch it. Only the widening multiplication is specific to wasm. */
#ifndef ANONATTEST_FIELD_SIMD128_VECTOR_H
#define ANONATTEST_FIELD_SIMD128_VECTOR_H

#include <stdint.h>

#include "config.h"

typedef int32_t i32x4 __attribute__((vector_size(16)));
typedef uint32_t u32x4 __attribute__((vector_size(16)));
/* Unsigned, because sums of products may wrap on the way to a result that fits. */
typedef uint64_t u64x2 __attribute__((vector_size(16)));

#define SHUFFLE __builtin_shufflevector

#ifdef __wasm_simd128__

/* LLVM finds extmul by pattern. When it sees through an operand it falls back on i64x2.mul, which
 * x86 has to emulate; so the instruction is spelled out. */
#define EXTMUL(half, product, a, b)                                                                \
  __asm__("local.get %1\n local.get %2\n i64x2.extmul_" half "_i32x4_s\n local.set %0"             \
          : "=r"(product)                                                                          \
          : "r"(a), "r"(b))

/* The signed 64-bit products of lanes 0 and 1. */
INLINED u64x2 mul_low(i32x4 a, i32x4 b) {
  u64x2 product;
  EXTMUL("low", product, a, b);
  return product;
}

/* The signed 64-bit products of lanes 2 and 3. */
INLINED u64x2 mul_high(i32x4 a, i32x4 b) {
  u64x2 product;
  EXTMUL("high", product, a, b);
  return product;
}

#else

INLINED u64x2 mul_low(i32x4 a, i32x4 b) {
  return (u64x2){(uint64_t)((int64_t)a[0] * b[0]), (uint64_t)((int64_t)a[1] * b[1])};
}

INLINED u64x2 mul_high(i32x4 a, i32x4 b) {
  return (u64x2){(uint64_t)((int64_t)a[2] * b[2]), (uint64_t)((int64_t)a[3] * b[3])};
}

#endif

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "the simd128 back end needs a little-endian target"
#endif

/* The low 32 bits of four 64-bit lanes. */
INLINED u32x4 truncate_lanes(u64x2 low, u64x2 high) {
  return SHUFFLE((u32x4)low, (u32x4)high, 0, 2, 4, 6);
}

/* V8 builds a vector constant from scalars at each use. A load is cheaper. */
INLINED i32x4 load_constant(const i32x4 *constant) {
  return *(const volatile i32x4 *)constant;
}

#endif
