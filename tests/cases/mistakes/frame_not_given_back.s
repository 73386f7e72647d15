main:   jal     work
        li      a7, 10
        ecall
work:   addi    sp, sp, -12             # cause
        sw      zero, 0(sp)
        addi    sp, sp, 8               # cause
        ret                             # stack-pointer
