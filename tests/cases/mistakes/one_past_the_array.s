        .data
list:   .word   3, 1, 4                 # cause
        .text
main:   la      t0, list
        li      t1, 3
again:  lw      t2, 0(t0)               # unset-memory
        addi    t0, t0, 4
        addi    t1, t1, -1
        bgez    t1, again
        li      a7, 10
        ecall
