/* Assembly for the innermost operations of words.h, on numbers of KERNEL_WORDS words. Each has the
 * contract of its namesake there, and no branch or address in it depends on a value. */
#ifndef ANONATTEST_FIELD_KERNELS_KERNELS_H
#define ANONATTEST_FIELD_KERNELS_KERNELS_H

#if defined(ANONATTEST_ASSEMBLY) && defined(__ARM_ARCH_7EM__)
#define KERNELS_ARMV7EM /* Cortex-M4 and M7 */
#define KERNEL_WORDS 8
#elif defined(ANONATTEST_ASSEMBLY) && defined(__ARM_ARCH_6M__) && !defined(__ARM_BIG_ENDIAN)
#define KERNELS_ARMV6M /* Cortex-M0 and M0+. They load half words, so byte order matters */
#define KERNEL_WORDS 8
#endif

#ifndef __ASSEMBLER__
#include <stddef.h>
#include <stdint.h>

/* Hands the calling function's work to a kernel, if this build has them and it `suits`. */
#ifdef KERNEL_WORDS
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

void anonattest_kernel_add_mod(uint32_t *r, const uint32_t *a, const uint32_t *b,
                               const uint32_t *m);
void anonattest_kernel_sub_mod(uint32_t *r, const uint32_t *a, const uint32_t *b,
                               const uint32_t *m);
void anonattest_kernel_add_wide(uint32_t *r, const uint32_t *a, const uint32_t *b,
                                const uint32_t *m);
void anonattest_kernel_sub_wide(uint32_t *r, const uint32_t *a, const uint32_t *b,
                                const uint32_t *m);
void anonattest_kernel_mul(uint32_t *r, const uint32_t *a, const uint32_t *b);
void anonattest_kernel_reduce(uint32_t *r, const uint32_t *wide, const uint32_t *m,
                              uint32_t factor);
/* For any positive multiple of four words. */
void anonattest_kernel_select(uint32_t *r, const uint32_t *a, uint32_t condition, size_t n);
#endif

#endif
