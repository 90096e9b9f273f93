; Two facts about the point P. Step through, and watch bank G.
; At the start, F[0..3] holds x1, y1, x2 and y2.

; 1. P is on the curve: y1^2 + y1 + x1^3 + x1 + B = 0.
    Squaring(G[0], F[0])        ; x1^2
    LoadMult(F[0], G[0])        ; x1 * x1^2 takes nine cycles,
    Squaring(G[1], F[1])        ; and other work goes on: y1^2
    Addition(G[2], F[0,1])      ; reading two registers adds them
    Wait(5)                     ; its own cycle, and five more
    StoreMult(G[0])             ; x1^3
.if B
    Inc(G[0], G[0,1,2])
.else
    Addition(G[0], G[0,1,2])    ; G[0] is now 0
.endif

; 2. Squaring x1 M times gives x1 again.
    Addition(G[1], F[0])
square:
    Squaring(G[1], G[1])
    For(M)                      ; the last round skips the jump
    Jmp(square)                 ; G[1] ends equal to F[0]

done:
    Jmp(done)                   ; a jump to itself halts
