# A Latin-1 file's string has a byte for each character, and alignment in .kdata skips a boundary.
        .data
word:   .asciiz "déjà"
after:  .byte   0
        .kdata
        .byte   1
second: .word   2
        .half   3
third:  .double 4
        .text
        li      $v0, 34
        la      $a0, after
        syscall
        lbu     $a0, word + 1
        syscall
        la      $a0, second
        syscall
        la      $a0, third
        syscall
        lw      $a0, second
        syscall
