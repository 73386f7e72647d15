main:   li      t0, 3
again:  jal     work                    # cause
        addi    t0, t0, -1              # temporary
        bgtz    t0, again
        li      a7, 10
        ecall
work:   li      t0, 1                   # cause
        ret
