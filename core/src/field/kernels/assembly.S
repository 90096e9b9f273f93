/* The kernels of the target processor, or nothing. Each length has a section of its own, so that a
 * link without BLS12-381 drops those of 12 words. */
#include "field/kernels/kernels.h"

#ifdef HAS_KERNELS
  .syntax unified
  .thumb

  .macro kernel name
  .global anonattest_kernel_\name
  .type anonattest_kernel_\name, %function
anonattest_kernel_\name:
  .endm

  .macro section_for words
  .section .text.anonattest_kernels_\words, "ax", %progbits
  .endm
#endif

#if defined(KERNELS_ARMV7EM)
#include "field/kernels/armv7em.S"
  section_for 8
#include "field/kernels/armv7em_8.S"
  section_for 12
#include "field/kernels/armv7em_12.S"

#elif defined(KERNELS_ARMV6M)
  section_for 8
#define WORDS 8
#define SIZED(name) name##_8
#include "field/kernels/armv6m.S"
#undef WORDS
#undef SIZED
  section_for 12
#define WORDS 12
#define SIZED(name) name##_12
#include "field/kernels/armv6m.S"
#endif

#if defined(__linux__) && defined(__ELF__)
  .section .note.GNU-stack, "", %progbits
#endif
