main:   addi    sp, sp, -8              # cause
        li      t0, 5
        sw      t0, 0(sp)
        lw      a0, 4(sp)               # unset-memory
        addi    sp, sp, 8
        li      a7, 10
        ecall
