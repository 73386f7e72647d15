# The number to print goes in a0.
main:   li      a1, 42
        li      a7, 1
        ecall                           # unset-register
        li      a7, 10
        ecall
