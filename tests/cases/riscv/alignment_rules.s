# Alignment switched off and on, labels that move, .extern, and what is ignored.
        .macro  show(%service)
        li      a7, %service
        ecall
        li      a0, ' '
        li      a7, 11
        ecall
        .end_macro

        .macro  where(%label)
        la      a0, %label
        show(34)
        .end_macro

        .extern shared 6
        .extern next 4
        .extern shared 100
        .data:
a:      .byte   1
        .align  0
b:      .word   2
        .data
c:      .half   3
        .byte   4
d:
        .text
        where(d)
        .align  3
        .data
e:      .byte   5
        .dword  6:1
f:      .asciiz "ignored"
        .byte   7
        .section .rodata
g:      .ascii  "a" "b",, "c"
        "continued"
        .space  0
h:      .float  1 -2 .5e1 -Inf
        addi    t0, t0, 1
        .data   0x10020001
i:      .word   k, 1 -1
        .text
k:
        where(shared)
        where(next)
        where(a)
        where(b)
        where(c)
        where(e)
        where(f)
        where(g)
        where(h)
        where(i)
        where(k)
        la      t0, h
        flw     fa0, 8(t0)
        show(2)
        flw     fa0, 12(t0)
        show(2)
        la      t0, i
        lw      a0, 8(t0)
        show(1)
