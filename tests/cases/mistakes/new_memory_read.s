main:   li      a0, 8
        li      a7, 9
        ecall                           # cause
        lw      t0, 4(a0)               # unset-memory
        li      a7, 10
        ecall
