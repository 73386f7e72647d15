        .data
word:   .ascii  "four"                  # cause
        .text
main:   la      a0, word
        li      a7, 4
        ecall                           # unset-memory
        li      a7, 10
        ecall
