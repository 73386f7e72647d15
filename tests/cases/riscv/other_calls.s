# Printing in binary and unsigned, the heap, reading floats, and descriptors that are not open.
        .macro  show(%service)
        li      a7, %service
        ecall
        li      a0, ' '
        li      a7, 11
        ecall
        .end_macro

        .data
buffer: .space  16
        .text
        li      a0, -6
        show(35)
        li      a0, -6
        show(36)
        li      a0, 5
        li      a7, 9
        ecall
        show(34)
        li      a0, 0
        li      a7, 9
        ecall
        show(34)
        li      a0, 1
        li      a7, 9
        ecall
        show(34)
        li      a7, 6
        ecall
        show(2)
        li      a7, 6
        ecall
        show(2)
        li      a7, 7
        ecall
        show(3)
        li      a7, 7
        ecall
        show(3)
        fmv.s   fa0, fs5
        show(2)
        li      a0, 7
        la      a1, buffer
        li      a2, 0
        li      a7, 63
        ecall
        show(1)
        li      a0, 0
        la      a1, buffer
        li      a2, 0
        li      a7, 64
        ecall
        show(1)
        li      a0, 1
        la      a1, buffer
        li      a2, 0
        li      a7, 63
        ecall
        show(1)
        li      a0, 9
        la      a1, buffer
        li      a2, 0
        li      a7, 62
        ecall
        show(1)
        li      a0, 1
        la      a1, buffer
        li      a2, 0
        li      a7, 64
        ecall
        show(1)
        la      a0, buffer
        li      a1, 1
        li      a7, 17
        ecall
        show(1)
        li      a0, 1
        li      a1, 12345
        li      a7, 40
        ecall
        li      s0, 6
draw:   li      a0, 1
        li      a1, 0x40000001
        li      a7, 42
        ecall
        show(1)
        addi    s0, s0, -1
        bnez    s0, draw
