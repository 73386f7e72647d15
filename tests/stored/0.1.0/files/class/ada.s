# Largest: a RISC-V subroutine, with the spec and the scripts that grade a class's versions of it.

        .eqv    PRINT_INT, 1
        .eqv    EXIT, 10

        .data
numbers:
        .word   3, -8, 41, 7

        .text
main:   la      a0, numbers
        li      a1, 4
        jal     largest
        li      a7, PRINT_INT
        ecall
        li      a7, EXIT
        ecall

# Returns in a0 the largest of the a1 words at address a0. There is at least one.
largest:
        lw      t0, 0(a0)
next:   lw      t1, 0(a0)
        bge     t0, t1, keep
        mv      t0, t1
keep:   addi    a0, a0, 4
        addi    a1, a1, -1
        bnez    a1, next
        mv      a0, t0
        ret
