; The eta-T pairing t(P, Q), after Ronan et al.
; For study and hardware modelling only: it has about 59 bits of security.
;
; In:   F[0..3] = x1, y1, x2, y2, the coordinates of P and Q
; Out:  G[0..3] = t, as coefficients of 1, w, w^2, w^3, with w^4 = w + 1
;
; t is the reduced Tate pairing. Barreto and Beuchat's program gives e = t^(EPSILON q),
; in another basis of the same field: its v is w, and its u is w^2 + w.
;
; In formulas + is XOR, q = 2^M and h = 2^((M+1)/2). An element f of GF(q^4) is
; (f0, f1, f2, f3). The subfield GF(q^2) has the basis 1, u.
;
; Sums are read from F, G, H or I, and written to V, W, G, Fs or Gs. So a value
; reaches F or H by way of V, and I by way of W.

ROUNDS = (M + 1) / 2

; ---- Small pieces ------------------------------------------------------------

; to = from + bit, for a bit that the curve fixes
.macro add_bit(to, from, bit)
  .if bit
    Inc(to, from)
  .else
    Addition(to, from)
  .endif
.endmacro

; to = left right, in 10 cycles. Only the Miller loop is worth overlapping.
.macro multiply(to, left, right)
    LoadMult(left, right)
    Wait(7)
    StoreMult(to)
.endmacro

; (c0, c1) = (a0 + a1 u)(I[0] + I[1] u), by Karatsuba. a01 is a0 + a1. Uses G[2,3].
.macro multiply_pair(c0, c1, a0, a1, a01)
    multiply(G[2], a0, I[0])
    multiply(G[3], a1, I[1])
    Addition(c0, G[2,3])
    multiply(G[3], a01, I[0,1])
    Addition(c1, G[2,3])
.endmacro

; ---- The Miller loop ---------------------------------------------------------
;
; Each round multiplies f by a line k + (n + 1) w + n w^2, and moves the points:
;
;   s = x1 + GAMMA     n = s + x2     x1 = sqrt(x1)     y1 = sqrt(y1)
;   k = s (x1 + x2 + GAMMA) + y1 + y2 + (1 + GAMMA) x1 + DELTA
;   x2 = x2^2          y2 = y2^2
;
;   F  x1, y1, x2, y2      I  k's product, the rest of k, n: so k is I[0,1]
;   H  f                   W  the next line
;   V  the next F, then H  G  products, and the terms that need none
;   Fs, Gs  the factors of the next k's product

.macro begin_line()                     ; 5 cycles
    add_bit(Fs, F[0], GAMMA)            ; s
    add_bit(W[2], F[0,2], GAMMA)        ; n
    SquareRoot(V[0], F[0])
    SquareRoot(V[1], F[1])
    MoveBank(F[0,1], V[0,1])
.endmacro

.macro end_line()                       ; 5 cycles
    add_bit(Gs, F[0,2], GAMMA)          ; x1 + x2 + GAMMA
  .if GAMMA
    add_bit(W[1], F[1,3], DELTA)        ; the rest of k
  .else
    add_bit(W[1], F[0,1,3], DELTA)
  .endif
    Squaring(V[2], F[2])
    Squaring(V[3], F[3])
    MoveBank(F[2,3], V[2,3])
.endmacro

; f starts as a line of its own, with s = x1 + GAMMA + 1. H[3] is zero already.
first_line:
    add_bit(Fs, F[0], 1 - GAMMA)        ; s
    Inc(Gs, F[0,2])
    multiply(G[0], Fs, Gs)              ; s (x1 + x2 + 1)
    add_bit(G[1], F[1,3], EPSILON < 0)
    Addition(V[0], G[0,1])              ; f0 = that + y1 + y2, + 1 if EPSILON is -1
    add_bit(V[1], F[0,2], GAMMA)        ; f1 = s + x2 + 1
    add_bit(V[2], F[0,2], 1 - GAMMA)    ; f2 = s + x2
    MoveBank(H[0,1,2], V[0,1,2])

    begin_line()                        ; what a round does for the one after it
    end_line()
    MoveBank(I[1,2], W[1,2])
    LoadMult(Fs, Gs)
    Wait(7)

; A round is seven slots of nine cycles, so the multiplier never rests. Each slot
; starts a product and then stores the one before. All else hides in its shadow.
round:
    ; Slot 1, cycles 0 to 8. k is not ready, so begin with a product of n alone.
    LoadMult(H[2,3], I[2])              ; p1 = (f2 + f3) n
    StoreMult(W[0])
    MoveBank(I[0], W[0])                ; k is complete
    begin_line()
    Addition(G[3], H[3])

    ; Slot 2, cycles 9 to 17
    LoadMult(H[0], I[0,1])              ; p2 = f0 k
    StoreMult(G[0])                     ; p1
    end_line()
    Wait(1)

    ; Slot 3, cycles 18 to 26
    LoadMult(H[0,2,3], I[0,1,2])        ; p3 = (f0 + f2 + f3)(k + n)
    StoreMult(G[1])                     ; p2
    Addition(V[0], G[0,1,3])            ; new f0 = p1 + p2 + f3
    Wait(5)

    ; Slot 4, cycles 27 to 35
    LoadMult(H[1,2,3], I[0,1])          ; p4 = (f1 + f2 + f3) k
    StoreMult(G[0])                     ; p3
    Addition(G[1], G[0,1])              ; p2 + p3
    Wait(5)

    ; Slot 5, cycles 36 to 44
    LoadMult(H[3], I[2])                ; p5 = f3 n
    StoreMult(G[2])                     ; p4
    Addition(G[3], H[0,3])
    Wait(5)

    ; Slot 6, cycles 45 to 53
    LoadMult(H[1,2], I[0,1,2])          ; p6 = (f1 + f2)(k + n)
    StoreMult(G[0])                     ; p5
    Addition(V[1], G[0,1,2,3])          ; new f1 = p5 + p2 + p3 + p4 + f0 + f3
    Addition(G[3], H[1])
    Wait(4)

    ; Slot 7, cycles 54 to 62. The last round's product goes unused.
    LoadMult(Fs, Gs)                    ; the next k's product
    StoreMult(G[0])                     ; p6
    Addition(V[2], G[0,1,2,3])          ; new f2 = p6 + p2 + p3 + p4 + f1
    Addition(G[3], H[2])
    Addition(V[3], G[0,2,3])            ; new f3 = p6 + p4 + f2
    MoveBank(H[0,1,2,3], V[0,1,2,3])
    MoveBank(I[1,2], W[1,2])
    For(ROUNDS)
    Jmp(round)

; ---- Arithmetic in GF(q^4) ---------------------------------------------------

; V = H I, by Karatsuba twice. Here pij is (H[i] + H[j])(I[i] + I[j]). Uses G.
;   V[0] = p0 + p13 + p1 + p2 + p3      V[2] = p0 + p23 + p1 + p02
;   V[1] = p0 + p13 + p23 + p01         V[3] = V[1] + p1 + p02 + p2 + p0123
.macro product()
    multiply(G[0], H[0], I[0])
    multiply(G[1], H[1,3], I[1,3])
    multiply(G[2], H[2,3], I[2,3])
    multiply(G[3], H[0,1], I[0,1])
    Addition(G[3], G[0,1,2,3])
    Addition(V[1], G[3])
    Addition(G[1], G[0,1])              ; G[1], G[2], G[3] collect V[0], V[2], V[3]
    Addition(G[2], G[0,2])

    multiply(G[0], H[1], I[1])          ; p1 is a term of all three
    Addition(G[1], G[0,1])
    Addition(G[2], G[0,2])
    Addition(G[3], G[0,3])

    multiply(G[0], H[0,2], I[0,2])
    Addition(V[2], G[0,2])
    Addition(G[3], G[0,3])

    multiply(G[0], H[2], I[2])
    multiply(G[2], H[3], I[3])
    Addition(V[0], G[0,1,2])
    multiply(G[2], H[0,1,2,3], I[0,1,2,3])
    Addition(V[3], G[0,2,3])
.endmacro

; W = G, with w^(2^k) in the place of w. As w^16 = w, only k mod 4 matters.
; A power 2^k is this, and k squarings of each coefficient. For k = j M those change
; nothing, so substitute(j * M) is the power q^j.
.macro substitute(k)
  .if k % 4 == 0
    Addition(W[0], G[0])
    Addition(W[1], G[1])
    Addition(W[2], G[2])
  .endif
  .if k % 4 == 1
    Addition(W[0], G[0,2])
    Addition(W[1], G[2])
    Addition(W[2], G[1,3])
  .endif
  .if k % 4 == 2
    Addition(W[0], G[0,1,2,3])
    Addition(W[1], G[1,3])
    Addition(W[2], G[2,3])
  .endif
  .if k % 4 == 3
    Addition(W[0], G[0,1])
    Addition(W[1], G[2,3])
    Addition(W[2], G[1])
  .endif
    Addition(W[3], G[3])
.endmacro

.macro square_coefficients()
    Squaring(G[0], G[0])
    Squaring(G[1], G[1])
    Squaring(G[2], G[2])
    Squaring(G[3], G[3])
.endmacro

; The moves that MoveBank lacks.
.macro copy_h_to_g()
    Addition(G[0], H[0])
    Addition(G[1], H[1])
    Addition(G[2], H[2])
    Addition(G[3], H[3])
.endmacro

.macro copy_g_to_v()
    Addition(V[0], G[0])
    Addition(V[1], G[1])
    Addition(V[2], G[2])
    Addition(V[3], G[3])
.endmacro

; F and V change places. G is left equal to the new V.
.macro swap_f_and_v()
    Addition(G[0], F[0])
    Addition(G[1], F[1])
    Addition(G[2], F[2])
    Addition(G[3], F[3])
    MoveBank(F[0,1,2,3], V[0,1,2,3])
    copy_g_to_v()
.endmacro

; ---- The final power: t = X T^(q^3) / (Y T^q), in five products --------------
;
;   T = f^h     X = f^(q^2) f^q     Y = f f^(q^3)     X and Y swap if EPSILON is -1

x_and_y:
    MoveBank(F[0,1,2,3], V[0,1,2,3])    ; F = f
    copy_h_to_g()
    substitute(M)
    MoveBank(I[0,1,2,3], W[0,1,2,3])    ; I = f^q
    substitute(2 * M)
    MoveBank(G[0,1,2,3], W[0,1,2,3])
    copy_g_to_v()
    MoveBank(H[0,1,2,3], V[0,1,2,3])    ; H = f^(q^2)
    product()
    swap_f_and_v()                      ; F = X

    MoveBank(H[0,1,2,3], V[0,1,2,3])    ; H = f
    substitute(3 * M)
    MoveBank(I[0,1,2,3], W[0,1,2,3])    ; I = f^(q^3)
    product()                           ; V = Y
  .if EPSILON < 0
    swap_f_and_v()
  .endif
    copy_h_to_g()                       ; G = f
    MoveBank(H[0,1,2,3], V[0,1,2,3])    ; H = Y

; Each coefficient of f to the power h. T lacks only substitute(ROUNDS).
; For and Jmp cost 2 cycles a pass, so a larger field gets a longer body.
SQUARINGS_A_PASS = 2 + ROUNDS / 38
power_h:
  .repeat SQUARINGS_A_PASS
    square_coefficients()
  .endrepeat
    For(ROUNDS / SQUARINGS_A_PASS)
    Jmp(power_h)
  .repeat ROUNDS % SQUARINGS_A_PASS
    square_coefficients()
  .endrepeat

fraction:
    substitute(ROUNDS + M)
    MoveBank(I[0,1,2,3], W[0,1,2,3])    ; I = T^q
    substitute(ROUNDS + 3 * M)          ; W = T^(q^3), which waits its turn
    product()
    swap_f_and_v()                      ; F = Y T^q, the denominator z

    MoveBank(H[0,1,2,3], V[0,1,2,3])    ; H = X
    MoveBank(I[0,1,2,3], W[0,1,2,3])
    product()
    MoveBank(H[0,1,2,3], V[0,1,2,3])    ; H = X T^(q^3), the numerator

; ---- The division ------------------------------------------------------------
;
; z = low + high w, with low = z0 + (z2 + z3) u and high = (z1 + z2 + z3) + z3 u.
; Its conjugate z^(q^2) is z + high. Their product, the norm N, lies in GF(q^2).
; The norm of N lies in GF(q): only it is inverted.

; Gs = Gs^(2^count). For and Jmp cost 2 cycles a pass, so a longer run gets a longer
; body. A first pass that jumps into the body takes care of the remainder.
.macro square_times(count)
  .if count < 10
    .repeat count
      SquareGs(Gs)
    .endrepeat
  .else
    BODY = 5 + count / 20
    PASSES = (count + BODY - 1) / BODY
    .if count % BODY
      Jmp(top + PASSES * BODY - count)
    .endif
top:
    .repeat BODY
      SquareGs(Gs)
    .endrepeat
    For(PASSES)
    Jmp(top)
  .endif
.endmacro

; Fs = Gs = p(ones), where p(j) = I[2]^(2^j - 1). Itoh and Tsujii follow the bits of
; ones, from the top: p(2j) = p(j)^(2^j) p(j), and p(j + 1) = p(j)^2 p(1).
.macro itoh_tsujii(ones)
  .if ones == 1
    Addition([Fs,Gs], I[2])
  .else
    itoh_tsujii(ones / 2)
    square_times(ones / 2)
    multiply([Fs,Gs], Fs, Gs)
    .if ones % 2
      SquareGs(Fs)
      multiply([Fs,Gs], Fs, I[2])
    .endif
  .endif
.endmacro

norm:
    Addition(W[0], F[1,2,3])
    Addition(W[1], F[3])
    MoveBank(I[0,1], W[0,1])
    multiply_pair(G[0], G[1], F[0], F[2,3], F[0,2,3])
    Squaring(G[2], F[0,2])
    Squaring(G[3], F[1])
    Addition(W[0], G[0,2])
    Addition(W[1], G[1,3])
    MoveBank(I[0,1], W[0,1])            ; N = low high + (z0 + z2)^2 + z1^2 u

    Addition(Fs, I[0])
    multiply(G[0], Fs, I[1])
    Squaring(G[1], I[0,1])
    Addition(W[2], G[0,1])
    MoveBank(I[2], W[2])                ; d = N0 N1 + (N0 + N1)^2

invert:
    itoh_tsujii(M - 1)
    SquareGs(Fs)                        ; 1 / d = d^(q - 2) = p(M - 1)^2

divide:
    multiply(W[0], Fs, I[0,1])
    multiply(W[1], Fs, I[1])
    MoveBank(I[0,1], W[0,1])            ; 1 / N = (N0 + N1, N1) / d
    multiply_pair(W[0], G[1], F[0,1,2,3], F[2], F[0,1,3])   ; (low + high) / N
    multiply_pair(G[0], G[3], F[1,2,3], F[3], F[1,2])       ; high / N
    Addition(W[1], G[0,1])              ; back to powers of w: u = w^2 + w
    Addition(W[2], G[1,3])              ; and u w = w^3 + w^2
    Addition(W[3], G[3])
    MoveBank(I[0,1,2,3], W[0,1,2,3])    ; I = 1 / z

    product()
    MoveBank(H[0,1,2,3], V[0,1,2,3])
    copy_h_to_g()
done:
    Jmp(done)                           ; a jump to itself halts
