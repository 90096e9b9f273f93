/* The kernels of the target processor, or nothing. */
#include "field/kernels/kernels.h"

#ifdef KERNEL_WORDS
  .syntax unified
  .thumb
  .section .text.anonattest_kernels, "ax", %progbits

  .macro kernel name
  .global anonattest_kernel_\name
  .type anonattest_kernel_\name, %function
anonattest_kernel_\name:
  .endm
#endif

#if defined(KERNELS_ARMV7EM)
#include "field/kernels/armv7em.S"
#elif defined(KERNELS_ARMV6M)
#include "field/kernels/armv6m.S"
#endif

#if defined(__linux__) && defined(__ELF__)
  .section .note.GNU-stack, "", %progbits
#endif
