# Lets GNU as build a benchmark for a Linux emulator: `ecall` becomes a call of the few RARS
# services that the benchmarks use. It overwrites tp, t5, t6, a1, a2 and a7, which they allow.
        .option norelax
        .data
        .align  3                       # or it starts where compressed code happens to end
        .bss
        .align  4
heap:   .space  4 << 20
input:   .space  32
input_end:

        .text
        .globl  _start
_start: j       main

service:
        li      t6, 5
        beq     a7, t6, read_integer
        li      t6, 9
        beq     a7, t6, allocate
        li      t6, 11
        beq     a7, t6, print_character
        li      t6, 36
        beq     a7, t6, print_unsigned
        li      a0, 0
        li      a7, 93
        ecall

allocate:
        la      a0, heap
        jr      tp

read_integer:
        li      a0, 0
        la      a1, input
        li      a2, 31
        li      a7, 63
        ecall
        li      a0, 0
        li      t6, 10
1:      lbu     t5, 0(a1)
        addi    t5, t5, -'0'
        bgeu    t5, t6, 2f
        mul     a0, a0, t6
        add     a0, a0, t5
        addi    a1, a1, 1
        j       1b
2:      jr      tp

print_character:
        la      a1, input_end - 1
        sb      a0, 0(a1)
        j       write
print_unsigned:
        la      a1, input_end
        li      t6, 10
1:      remu    t5, a0, t6
        divu    a0, a0, t6
        addi    t5, t5, '0'
        addi    a1, a1, -1
        sb      t5, 0(a1)
        bnez    a0, 1b
write:  la      a2, input_end
        sub     a2, a2, a1
        li      a0, 1
        li      a7, 64
        ecall
        jr      tp

        .macro  ecall
        jal     tp, service
        .endm
