main:   li      a0, 6
        jal     times                   # cause
        li      a7, 10
        ecall
times:  mul     a0, a0, a1              # unset-register
        ret
