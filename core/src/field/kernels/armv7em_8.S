/* The kernels for Cortex-M4 on eight words, which fit in registers: T is the number in r4 to r11. */

/* T = T op the number at `source`, with the carry flag in and out. Advances `source` by 24. */
  .macro update_t op, source
  ldm \source!, {r1, r12, lr}
  \op r4, r1
  \op r5, r12
  \op r6, lr
  ldm \source!, {r1, r12, lr}
  \op r7, r1
  \op r8, r12
  \op r9, lr
  ldm \source, {r1, r12}
  \op r10, r1
  \op r11, r12
  .endm

/* These four take r in r0, a in r1, b in r2 and m in r3. */

  kernel sub_wide_8
  push {r4-r11, lr}
  cmp r0, r0                /* no borrow */
  combine sbcs, 8
  b .Lsubtract

  kernel sub_mod_8
  push {r4-r11, lr}
  cmp r0, r0
.Lsubtract:
  ldm r1, {r4-r11}
  update_t sbcs, r2
  sbcs r2, r2
  negs r2, r2               /* the borrow */
  b .Lcorrect

  kernel add_wide_8
  push {r4-r11, lr}
  adds r0, #0               /* no carry */
  combine adcs, 8
  b .Ladd

  kernel add_mod_8
  push {r4-r11, lr}
  adds r0, #0
.Ladd:
  ldm r1, {r4-r11}
.Ladd_to_t:
  update_t adcs, r2
  sbcs r2, r2               /* carry - 1 */
  cmp r0, r0
  update_t sbcs, r3
  sbc r2, r2, #0
  mvns r2, r2               /* borrow - carry: 1 if a + b < m */
  subs r3, #24
.Lcorrect:                  /* r = T + r2 m, where r2 is 0 or 1 */
  ldm r3!, {r1, r12}
  mov lr, #0
  umaal r4, lr, r2, r1
  umaal r5, lr, r2, r12
  ldm r3!, {r1, r12}
  umaal r6, lr, r2, r1
  umaal r7, lr, r2, r12
  stm r0!, {r4-r7}
  ldm r3!, {r4-r7}
  umaal r8, lr, r2, r4
  umaal r9, lr, r2, r5
  umaal r10, lr, r2, r6
  umaal r11, lr, r2, r7
  stm r0, {r8-r11}
  pop {r4-r11, pc}

/* r in r0, wide in r1, m in r2, factor in r3. Eight times, T = (T + k m) / 2^32 with the k that
 * makes it exact. Each umaal leaves its word in the register below, which is the division. */
  kernel reduce_8
  push {r4-r11, lr}
  ldm r1!, {r4-r11}
  push {r0, r1}
  movs r0, #8
1:
  mul r1, r4, r3            /* k */
  ldrd r12, lr, [r2]
  umaal r3, r4, r1, r12     /* the lowest word of T + k m is 0, so r3 keeps its value */
  umaal r4, r5, r1, lr
  ldrd r12, lr, [r2, #8]
  umaal r5, r6, r1, r12
  umaal r6, r7, r1, lr
  ldrd r12, lr, [r2, #16]
  umaal r7, r8, r1, r12
  umaal r8, r9, r1, lr
  ldrd r12, lr, [r2, #24]
  umaal r9, r10, r1, r12
  umaal r10, r11, r1, lr
  subs r0, #1
  bne 1b
  adds r3, r2, #0           /* no carry */
  pop {r0, r2}
  b .Ladd_to_t              /* T is at most m: add the upper half */

/* r in r0, a in r1, b in r2. Each of two passes adds a times one half of b. */
  kernel mul_8
  push {r2, r4-r11, lr}
  clear 8
  subs r0, #32              /* sets the carry flag, which marks the first pass */
1:
  ldm r2!, {r4-r7}
  add_product 8
  it cc
  popcc {r2, r4-r11, pc}
  subs r0, #16
  subs r1, #32
  ldr r2, [sp]
  adds r2, #16              /* clears the carry flag */
  b 1b

/* r in r0, a in r1, the condition in r2, n in r3. */
  kernel select
  push {r4-r9, lr}
  negs r2, r2
  uadd8 r2, r2, r2          /* the condition, in the four flags that sel reads */
1:
  ldm r0, {r4-r7}
  ldm r1!, {r2, r8, r9, r12}
  sel r4, r2, r4
  sel r5, r8, r5
  sel r6, r9, r6
  sel r7, r12, r7
  stm r0!, {r4-r7}
  subs r3, #4
  bne 1b
  pop {r4-r9, pc}
