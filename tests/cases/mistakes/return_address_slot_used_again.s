main:   jal     work                    # cause
        li      a7, 10
        ecall
work:   addi    sp, sp, -8
        sw      ra, 4(sp)
        li      t0, 5
        sw      t0, 4(sp)               # cause
        lw      ra, 4(sp)
        addi    sp, sp, 8
        ret                             # return-address
