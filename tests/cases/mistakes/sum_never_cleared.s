# The sum is never set to 0.
main:   li      t1, 3
again:  add     t0, t0, t1              # unset-register
        addi    t1, t1, -1
        bnez    t1, again
        li      a7, 10
        ecall
