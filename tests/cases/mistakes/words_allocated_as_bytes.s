main:   li      a0, 8
        li      a7, 9
        ecall                           # cause
        li      t1, 8
again:  sw      t1, 0(a0)               # past-heap
        addi    a0, a0, 4
        addi    t1, t1, -1
        bnez    t1, again
        li      a7, 10
        ecall
