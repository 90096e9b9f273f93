/* The kernels for Cortex-M4 on twelve words, which pass through the registers four at a time. */

/* r4 to r7 += factor times the next four words at `source`, with the carry in lr. */
  .macro add_multiple source, factor
  ldm \source!, {r8-r11}
  umaal r4, lr, \factor, r8
  umaal r5, lr, \factor, r9
  umaal r6, lr, \factor, r10
  umaal r7, lr, \factor, r11
  .endm

/* These four take r in r0, a in r1, b in r2 and m in r3. */

  kernel sub_wide_12
  push {r4-r11, lr}
  cmp r0, r0                /* no borrow */
  combine sbcs, 12
  b .Lsubtract_12

  kernel sub_mod_12
  push {r4-r11, lr}
  cmp r0, r0
.Lsubtract_12:
  combine sbcs, 12
  sbcs r2, r2               /* -borrow */
  b .Lcorrect_12

  kernel add_wide_12
  push {r4-r11, lr}
  mov lr, #0
  adds r0, #0               /* no carry */
  combine adcs, 12
  adc lr, lr
  b .Ladd_12

  kernel add_mod_12
  push {r4-r11, lr}
  mov lr, #0
.Ladd_12:                   /* r = a + b - m in one pass: the sum carries in lr, not in the flag */
  mov r12, #1
  cmp r0, r0
  .rept 3
  ldm r1!, {r4-r7}
  add_multiple r2, r12
  ldm r3!, {r8-r11}
  sbcs r4, r8
  sbcs r5, r9
  sbcs r6, r10
  sbcs r7, r11
  stm r0!, {r4-r7}
  .endr
  sbc r2, lr, #0            /* carry - borrow: -1 if a + b < m */
  subs r3, #48
.Lcorrect_12:               /* r += m if r2 is -1 */
  negs r2, r2
  subs r0, #48
  mov lr, #0
  .rept 3
  ldm r0, {r4-r7}
  add_multiple r3, r2
  stm r0!, {r4-r7}
  .endr
  pop {r4-r11, pc}

/* r in r0, a in r1, b in r2. Each of three passes adds a times four words of b. */
  kernel mul_12
  add r3, r2, #48           /* the end of b */
  push {r2-r11, lr}
  clear 12
  subs r0, #48
1:
  ldm r2!, {r4-r7}
  str r2, [sp]
  add_product 12
  subs r0, #32
  subs r1, #48
  ldrd r2, r3, [sp]
  cmp r2, r3
  bne 1b
  pop {r2-r11, pc}

/* The frame of the reduction: the twelve words of T, and then these. */
#define PASSES 48
#define RESULT 52
#define WIDE 56
#define FACTOR 60

/* r in r0, wide in r1, m in r2, factor in r3. T begins as the lower half. Three times,
 * T = (T + B m) / 2^128 with the four words B that make it exact. r1 points to T. */
  kernel reduce_12
  push {r0, r1, r3-r11, lr}
  sub sp, #RESULT
  movs r0, #3
1:
  subs r0, #1               /* nothing below changes the flags */
  str r0, [sp, #PASSES]
  ldm r1, {r8-r11}
  .irp k, r4, r5, r6, r7    /* the lowest four words of T and m give B, and leave the carry C */
  mul \k, r8, r3
  ldrd r12, lr, [r2]
  umaal r3, r8, \k, r12     /* the lowest word of C + k m is 0, so r3 keeps its value */
  umaal r8, r9, \k, lr
  ldrd r12, lr, [r2, #8]
  umaal r9, r10, \k, r12
  umaal r10, r11, \k, lr
  .endr
  .irp at, 16, 24, 32, 40   /* the other eight move down by four, which is the division */
  ldrd r0, r3, [r2, #\at]
  ldrd r12, lr, [r1, #\at]
  column r12, r0
  column lr, r3
  strd r12, lr, [sp, #\at - 16]
  .endr
  strd r8, r9, [sp, #32]
  strd r10, r11, [sp, #40]
  mov r1, sp
  ldr r0, [sp, #PASSES]
  ldr r3, [sp, #FACTOR]
  bne 1b
  mov r3, r2
  ldrd r0, r2, [sp, #RESULT]
  adds r2, #48
  bl anonattest_kernel_add_mod_12 /* T is at most m: add the upper half */
  add sp, #FACTOR + 4
  pop {r4-r11, pc}
