main:   li      s0, 1
        li      s1, 2
        jal     work
        li      a7, 10
        ecall
work:   addi    sp, sp, -8
        sw      s0, 0(sp)
        sw      s1, 4(sp)
        lw      s0, 4(sp)               # cause
        lw      s1, 0(sp)               # cause
        addi    sp, sp, 8
        ret                             # saved-register
