main:   addi    sp, sp, -4              # cause
        sw      zero, -4(sp)            # below-stack
        addi    sp, sp, 4
        li      a7, 10
        ecall
