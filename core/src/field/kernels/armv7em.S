/* What the kernels for Cortex-M4 share. `umaal lo, hi, x, y` sets hi:lo = x y + lo + hi, which
 * cannot overflow, and leaves the flags alone. */

/* So many words of [r0] = [r1] op [r2], with the carry flag in and out. Advances all three. */
  .macro combine op, words
  .rept \words / 4
  ldm r1!, {r4-r7}
  ldm r2!, {r8-r11}
  \op r4, r8
  \op r5, r9
  \op r6, r10
  \op r7, r11
  stm r0!, {r4-r7}
  .endr
  .endm

/* So many words of [r0] = 0. Advances r0. */
  .macro clear words
  .irp register, r4, r5, r6, r7
  movs \register, #0
  .endr
  .rept \words / 4
  stm r0!, {r4-r7}
  .endr
  .endm

/* word + 2^32 C = word + C + factor B, where B is r4 to r7 and the carry C is r8 to r11. */
  .macro column word, factor
  umaal \word, r8, \factor, r4
  umaal r8, r9, \factor, r5
  umaal r9, r10, \factor, r6
  umaal r10, r11, \factor, r7
  .endm

/* [r0] += [r1] B, for numbers of so many words: the sum has four more. Advances both by that
 * length, and keeps the carry flag. */
  .macro add_product words
  movs r2, #0
  .irp register, r8, r9, r10, r11
  mov \register, r2
  .endr
  .rept \words / 2
  ldm r1!, {r2, r3}
  ldrd r12, lr, [r0]
  column r12, r2
  column lr, r3
  stm r0!, {r12, lr}
  .endr
  stm r0, {r8-r11}
  .endm
