main:   li      s0, 2
again:  li      a0, 5
        jal     double
        addi    s0, s0, -10
        bgez    s0, again
        li      a7, 10
        ecall
double: mv      s0, a0                  # cause
        add     a0, a0, s0
        ret                             # saved-register
