# Writes each number below N in decimal after a greeting, copies and reverses that, and prints a hash of them all.
        .data
prefix: .asciz  "the quick brown fox counts to "
line:   .space  64
copy:   .space  64

        .text
main:   li      a7, 5
        ecall
        mv      s0, a0
        li      s1, 0
        li      s2, 0
next:   la      a0, line
        la      a1, prefix
        jal     strcpy
        la      a0, line
        jal     strlen
        la      t0, line
        add     a0, a0, t0
        mv      a1, s1
        jal     decimal
        la      a0, copy
        la      a1, line
        jal     strcpy
        la      a0, copy
        jal     reverse
        la      a0, copy
        la      a1, line
        jal     strcmp
        add     s2, s2, a0
        la      t0, copy
        li      t2, 31
hash:   lbu     t1, 0(t0)
        mul     s2, s2, t2
        add     s2, s2, t1
        addi    t0, t0, 1
        bnez    t1, hash
        addi    s1, s1, 1
        blt     s1, s0, next

        mv      a0, s2
        li      a7, 36                  # print unsigned
        ecall
        li      a0, 10
        li      a7, 11
        ecall
        li      a7, 10
        ecall

strcpy: lbu     t0, 0(a1)
        sb      t0, 0(a0)
        addi    a0, a0, 1
        addi    a1, a1, 1
        bnez    t0, strcpy
        ret

strlen: mv      t0, a0
count:  lbu     t1, 0(t0)
        beqz    t1, counted
        addi    t0, t0, 1
        j       count
counted:
        sub     a0, t0, a0
        ret

strcmp: lbu     t0, 0(a0)
        lbu     t1, 0(a1)
        bne     t0, t1, differs
        addi    a0, a0, 1
        addi    a1, a1, 1
        bnez    t0, strcmp
differs:
        sub     a0, t0, t1
        ret

reverse:
        addi    sp, sp, -16
        sw      ra, 12(sp)
        sw      a0, 8(sp)
        jal     strlen
        lw      t0, 8(sp)
        add     t1, t0, a0
swap:   addi    t1, t1, -1
        bgeu    t0, t1, reversed
        lbu     t2, 0(t0)
        lbu     t3, 0(t1)
        sb      t3, 0(t0)
        sb      t2, 0(t1)
        addi    t0, t0, 1
        j       swap
reversed:
        lw      ra, 12(sp)
        addi    sp, sp, 16
        ret

# Writes a1 at a0, lowest digit first.
decimal:
        li      t1, 10
digit:  remu    t0, a1, t1
        divu    a1, a1, t1
        addi    t0, t0, '0'
        sb      t0, 0(a0)
        addi    a0, a0, 1
        bnez    a1, digit
        sb      zero, 0(a0)
        ret
