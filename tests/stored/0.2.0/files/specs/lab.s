        .include "exit.inc"
        .data
cells:  .word   0xff0000, 0, 0, 0xff
third:  .float  0.333333
tenth:  .double 0.1
name:   .string "out.bin"
        .text
main:   flw     fa0, third, t0
        li      a7, 2
        ecall
        finish

save:   la      a0, name
        li      a1, 1
        li      a7, 1024
        ecall
        la      a1, name
        li      a2, 3
        li      a7, 64
        ecall
        ret

count:  li      t0, N
again:  lw      a0, cells
        addi    t0, t0, -1
        bnez    t0, again
        ret
