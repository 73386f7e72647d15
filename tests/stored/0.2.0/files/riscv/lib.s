        .globl  sum
sum:    lb      t0, 0(a1)
        add     a0, a0, t0
        addi    a1, a1, 1
        addi    a2, a2, -1
        bnez    a2, sum
        ret
