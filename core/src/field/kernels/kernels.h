/* Assembly for the innermost operations of words.h, on numbers of 8 and of 12 words. Each has the
 * contract of its namesake there, and no branch or address in it depends on a value. */
#ifndef ANONATTEST_FIELD_KERNELS_KERNELS_H
#define ANONATTEST_FIELD_KERNELS_KERNELS_H

#if defined(ANONATTEST_ASSEMBLY) && defined(__ARM_ARCH_7EM__)
#define KERNELS_ARMV7EM /* Cortex-M4 and M7 */
#define HAS_KERNELS
#elif defined(ANONATTEST_ASSEMBLY) && defined(__ARM_ARCH_6M__) && !defined(__ARM_BIG_ENDIAN)
#define KERNELS_ARMV6M /* Cortex-M0 and M0+. They load half words, so byte order matters */
#define HAS_KERNELS
#endif

#ifndef __ASSEMBLER__
#include <stddef.h>
#include <stdint.h>

/* Hands the calling function's work to a kernel, if this build has them and it `suits`. */
#ifdef HAS_KERNELS
#define PREFER_KERNEL(suits, call)                                                                 \
  do {                                                                                             \
    if (suits) {                                                                                   \
      anonattest_kernel_##call;                                                                    \
      return;                                                                                      \
    }                                                                                              \
  } while (0)
#else
#define PREFER_KERNEL(suits, call) ((void)0)
#endif

/* The same for the kernel of `n` words. Only a unit with numbers of 12 words refers to those. */
#define PREFER_SIZED_KERNEL(n, name, ...)                                                          \
  PREFER_KERNEL((n) == 8, name##_8(__VA_ARGS__));                                                  \
  PREFER_KERNEL(MAX_WORDS == 12 && (n) == 12, name##_12(__VA_ARGS__))

typedef void sum_routine(uint32_t *r, const uint32_t *a, const uint32_t *b, const uint32_t *m);
typedef void product_routine(uint32_t *r, const uint32_t *a, const uint32_t *b);
typedef void reduction_routine(uint32_t *r, const uint32_t *wide, const uint32_t *m,
                               uint32_t factor);

sum_routine anonattest_kernel_add_mod_8, anonattest_kernel_add_mod_12;
sum_routine anonattest_kernel_sub_mod_8, anonattest_kernel_sub_mod_12;
sum_routine anonattest_kernel_add_wide_8, anonattest_kernel_add_wide_12;
sum_routine anonattest_kernel_sub_wide_8, anonattest_kernel_sub_wide_12;
product_routine anonattest_kernel_mul_8, anonattest_kernel_mul_12;
reduction_routine anonattest_kernel_reduce_8, anonattest_kernel_reduce_12;
/* For any positive multiple of four words. */
void anonattest_kernel_select(uint32_t *r, const uint32_t *a, uint32_t condition, size_t n);
#endif

#endif
