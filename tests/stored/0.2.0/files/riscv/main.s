        .include "exit.inc"
        .globl  main
        .data
letters: .string "ß ÿ"
        .text
main:   la      a1, letters
        li      a2, N
        jal     sum
        finish
