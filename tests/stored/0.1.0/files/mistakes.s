main:   jal     outer
        add     a0, t3, zero
        li      a7, 93
        ecall
outer:  li      s0, 1
        li      t0, 3
again:  addi    t0, t0, -1
        bnez    t0, again
        ret
