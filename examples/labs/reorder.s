# Reorder: a lab in which a loop is rearranged until it no longer stalls the pipeline. This is its solution.
# Students begin with reorder-starter.s.

        .eqv    PRINT_INT, 1
        .eqv    EXIT, 10

        .data
prices: .word   3, 5, 2, 8
counts: .word   10, 4, 6, 1

        .text
main:   la      a0, prices
        la      a1, counts
        li      a2, 4
        jal     dot
        li      a7, PRINT_INT
        ecall
        li      a7, EXIT
        ecall

# Returns in a0 the sum of the products of the a2 words at a0 and those at a1. There is at least one of each.
dot:    li      t2, 0
next:   lw      t0, 0(a0)
        lw      t1, 0(a1)
        addi    a2, a2, -1      # needs neither load, and is now done long before the branch
        mul     t0, t0, t1
        add     t2, t2, t0
        addi    a0, a0, 4
        addi    a1, a1, 4
        bnez    a2, next
        mv      a0, t2
        ret
