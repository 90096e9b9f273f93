/* The boot ROM copies this to RAM and runs it. It maps flash into memory, and starts the image. */
#include "ssi.h"

#define VECTORS 0x10000100
#define VTOR 0xE000ED08
#define SIZE_WITHOUT_CHECKSUM 252

  .syntax unified
  .thumb
  .text

  .macro ssi_write offset, value
  ldr r1, =\value
  movs r2, #\offset
  str r1, [r0, r2]
  .endm

  ldr r0, =SSI
  ssi_write SSI_SSIENR, 0
  ssi_write SSI_BAUDR, SSI_CLOCK_DIVIDER
  ssi_write SSI_CTRLR0, CTRLR0_FOR_XIP
  ssi_write SSI_SPI_CTRLR0, SPI_CTRLR0_FOR_XIP
  ssi_write SSI_CTRLR1, 0 /* one frame for each read */
  ssi_write SSI_SSIENR, 1

  ldr r0, =VECTORS
  ldr r1, =VTOR
  str r0, [r1]
  ldm r0, {r0, r1}
  msr msp, r0
  bx r1

  .ltorg
  .org SIZE_WITHOUT_CHECKSUM
