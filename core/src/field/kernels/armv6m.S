/* The kernels for Cortex-M0+, whose multiplier gives only the low 32 bits of a product. This file
 * is included once for each value of WORDS. */

/* WORDS words of [r0] = [r1] op [source], with the carry flag in and out. Advances all three.
 * With a `mask`, each word of the source is masked first. */
  .macro combine op, source, mask
  .rept WORDS / 2
  ldm r1!, {r4, r5}
  ldm \source!, {r6, r7}
  .ifnb \mask
  ands r6, \mask
  ands r7, \mask
  .endif
  \op r4, r6
  \op r5, r7
  stm r0!, {r4, r5}
  .endr
  .endm

/* Makes the number just written both the input and the output. Sets the carry flag. */
  .macro rewind
  subs r0, #4 * WORDS
  movs r1, r0
  .endm

/* These four take r in r0, a in r1, b in r2 and m in r3. */

  kernel SIZED(sub_wide)
  push {r4-r7, lr}
  cmp r0, r0                /* no borrow */
  combine sbcs, r2
  b SIZED(.Lsubtract)

  kernel SIZED(sub_mod)
  push {r4-r7, lr}
  cmp r0, r0
SIZED(.Lsubtract):
  combine sbcs, r2
  sbcs r2, r2               /* -borrow */
  b SIZED(.Lcorrect)

  kernel SIZED(add_wide)
  push {r4-r7, lr}
  adds r0, #0               /* no carry */
  combine adcs, r2
  b SIZED(.Ladd)

  kernel SIZED(add_mod)
  push {r4-r7, lr}
  adds r0, #0
SIZED(.Ladd):
  combine adcs, r2
  movs r2, #0
  adcs r2, r2
  rewind
  combine sbcs, r3
  movs r4, #0
  sbcs r2, r4               /* carry - borrow: -1 if a + b < m */
  subs r3, #4 * WORDS
SIZED(.Lcorrect):           /* r += m & r2 */
  rewind
  adds r0, #0
  combine adcs, r3, r2
  pop {r4-r7, pc}

/* The frame of both functions below: a word that has been shifted out, then those of T. */
#define SHIFTED_OUT 0
#define T 4
#define SAVED (T + 4 * WORDS)

/* SHIFTED_OUT + 2^32 T = T + k a, for a at r1 and k in r2. Of the low registers, keeps only r1.
 * With H = 2^16, a word's product is  al kl + (al kh + ah kl) H + ah kh H^2. */
  .type SIZED(add_row), %function
SIZED(add_row):
  lsrs r3, r2, #16          /* kh */
  uxth r2, r2               /* kl */
  movs r0, #0               /* the carry, and then the upper word of the sum; r4 is the lower */
  .set .Lat, 0
  .rept WORDS
  ldrh r4, [r1, #.Lat]
  movs r5, r4
  muls r4, r2               /* al kl */
  muls r5, r3               /* al kh */
  adds r4, r0
  ldrh r0, [r1, #.Lat + 2]
  movs r6, r0
  muls r6, r2               /* ah kl */
  muls r0, r3               /* ah kh */
  movs r7, #0
  adcs r0, r7
  uxth r7, r6
  adds r5, r7               /* below H^2, as a product of halves has room for two more halves */
  lsrs r6, #16
  lsls r7, r5, #16
  lsrs r5, #16
  adds r4, r7
  adcs r0, r5
  ldr r7, [sp, #T + .Lat]
  adds r4, r7
  adcs r0, r6
  str r4, [sp, #SHIFTED_OUT + .Lat]
  .set .Lat, .Lat + 4
  .endr
  str r0, [sp, #T + 4 * (WORDS - 1)]
  bx lr

/* r in r0, a in r1, b in r2. */
  kernel SIZED(mul)
  push {r0, r2, r4-r7, lr}
  .irp register, r3, r4, r5
  movs \register, #0
  .endr
  .rept (WORDS + 1) / 3
  push {r3-r5}
  .endr
  .rept (WORDS + 1) % 3
  push {r3}
  .endr
  movs r3, r2
  adds r2, #4 * WORDS
  mov r12, r2               /* the end of b */
1:
  ldm r3!, {r2}
  str r3, [sp, #SAVED + 4]
  bl SIZED(add_row)
  ldr r0, [sp, #SAVED]
  ldr r2, [sp, #SHIFTED_OUT]
  stm r0!, {r2}
  str r0, [sp, #SAVED]
  ldr r3, [sp, #SAVED + 4]
  cmp r3, r12
  bne 1b
  add sp, #T
  .rept WORDS / 4
  pop {r4-r7}
  stm r0!, {r4-r7}
  .endr
  pop {r0, r2, r4-r7, pc}

/* r in r0, wide in r1, m in r2, factor in r3. */
  kernel SIZED(reduce)
  push {r0, r1, r3-r7, lr}
  sub sp, #SAVED
  add r0, sp, #T
  .rept WORDS / 4
  ldm r1!, {r4-r7}
  stm r0!, {r4-r7}
  .endr
  str r1, [sp, #SAVED + 4]  /* the upper half */
  movs r1, r2
  movs r0, #WORDS
1:
  mov r12, r0               /* the rows that are left */
  ldr r2, [sp, #T]
  ldr r3, [sp, #SAVED + 8]
  muls r2, r3
  bl SIZED(add_row)
  mov r0, r12
  subs r0, #1
  bne 1b
  movs r3, r1
  ldr r0, [sp, #SAVED]
  add r1, sp, #T            /* at most m */
  ldr r2, [sp, #SAVED + 4]
  bl SIZED(anonattest_kernel_add_mod)
  add sp, #SAVED + 12
  pop {r4-r7, pc}

#if WORDS == 8
/* r in r0, a in r1, the condition in r2, n in r3. */
  kernel select
  push {r4-r7, lr}
  negs r2, r2
1:
  .rept 2
  ldm r1!, {r4, r5}
  ldr r6, [r0]
  ldr r7, [r0, #4]
  eors r4, r6
  eors r5, r7
  ands r4, r2
  ands r5, r2
  eors r4, r6
  eors r5, r7
  stm r0!, {r4, r5}
  .endr
  subs r3, #4
  bne 1b
  pop {r4-r7, pc}
#endif

  .purgem combine
  .purgem rewind
