        li      a7, 5
        ecall
        add     a0, a0, a0
        li      a7, 1
        ecall
