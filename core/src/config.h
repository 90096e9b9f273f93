/* Build switches. CMakeLists.txt offers each as an option.
 *
 * ANONATTEST_FIELD_SIMD128      Four Fq elements at a time. Default: word32, portable 32-bit C.
 * ANONATTEST_MULTIPLES_TABLES   Spend memory for speed. Default: compact, a few kB of stack.
 * ANONATTEST_SPECIAL_REDUCTION  word32 reduces with the shape of the prime, not by Montgomery.
 * ANONATTEST_GT_TWO_TABLES      Products of powers in GT take the least RAM, and more time.
 * ANONATTEST_SHA256_ONLY        Leaves out SHA-384, SHA-512 and SHA-512/256.
 * ANONATTEST_ASSEMBLY           Uses field/kernels on the processors for which they are written.
 * ANONATTEST_ACCELERATOR_ENGINE Fq arithmetic runs on the memory-mapped engine,
 * ANONATTEST_ACCELERATOR_PKA    or on an STM32 PKA. docs/firmware.md describes both.
 * ANONATTEST_CHECKED            Tracks the bounds of field.h and aborts on a breach. Tests only.
 * ANONATTEST_VALGRIND           Tells valgrind of each declassification. Tests only. */
#ifndef ANONATTEST_CONFIG_H
#define ANONATTEST_CONFIG_H

#include <stdint.h>

#if defined(ANONATTEST_FIELD_SIMD128) && defined(ANONATTEST_SPECIAL_REDUCTION)
#error "ANONATTEST_SPECIAL_REDUCTION is an option of the word32 back end"
#endif

#if defined(ANONATTEST_ACCELERATOR_ENGINE) || defined(ANONATTEST_ACCELERATOR_PKA)
#define HAS_ACCELERATOR
#if defined(ANONATTEST_FIELD_SIMD128) || defined(ANONATTEST_MULTIPLES_TABLES) ||                   \
    defined(ANONATTEST_SPECIAL_REDUCTION)
#error "An accelerator needs word32 and compact, without ANONATTEST_SPECIAL_REDUCTION"
#endif
#endif

/* A function of one translation unit, which some builds do not call. */
#define INTERNAL static __attribute__((unused))
/* One shared copy: for hot kernels that must fit the instruction cache, and for frames that must
 * not add up on a small stack. */
#define OUTLINED static __attribute__((unused, noinline))
#define INLINED static inline __attribute__((always_inline))

#define UNROLL _Pragma("GCC unroll 32")

/* What depends on whether the build is for size (-Os) or for speed. */
#ifdef __OPTIMIZE_SIZE__
#define UNROLL_FOR_SPEED _Pragma("GCC unroll 1")
#define INLINED_FOR_SPEED INTERNAL
#define SHARED_FOR_SIZE OUTLINED
#else
#define UNROLL_FOR_SPEED UNROLL
#define INLINED_FOR_SPEED INLINED
#define SHARED_FOR_SIZE INLINED
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PASTE_TOKENS(a, b) a##b
#define PASTE(a, b) PASTE_TOKENS(a, b)

#ifdef ANONATTEST_CHECKED
#include <stdio.h>
#include <stdlib.h>
#define CHECK(condition)                                                                           \
  ((condition) ? (void)0                                                                           \
               : ((void)fprintf(stderr, "%s: check failed: %s\n", __func__, #condition), abort()))
#else
#define CHECK(condition) ((void)0)
#endif

#endif
