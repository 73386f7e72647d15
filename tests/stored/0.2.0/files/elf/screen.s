# @screen unit=8 base=cells width=16 height=16
        .eqv    RED, 0xff0000
        .globl  main
        .data
cells:  .space  16
        .text
main:   li      t0, RED
        sw      t0, cells, t1
        li      a0, 5
        li      a7, 93
        ecall
