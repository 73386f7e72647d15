# Every data directive, with the alignment that MARS gives it, and the ways to write a value.
        .eqv    COUNT 3
        .extern shared 8
        .macro  named(%text)
name:   .asciiz %text
        .word   name
        .end_macro

        .data
first:  .byte   1, -1, 'a', '\n', 0x7f
half:   .half   -2 0x1234 010
        .ascii  "ab" "c"
alone:
        .word   first, half, alone, later, shared, 4294967295, -2147483648, 0xdeadbeef
        .asciiz "tab\t\"quoted\" back\\slash \users\0#"
        .float  1.5, -0.0, 3, 1e-3, .25
        .byte   9
wide:   .double 2.5e100 -7
        .space  3
        .half   5:COUNT
        .byte   1
        2, 3
        .align  3
moved:  .byte   4
        .align  0
packed: .word   wide, moved, packed
        .half   1
        .double 1.0
        .data
        .ascii  "never closed
        .asciiz "nor this\n
        .word   7:2
        named("one")
        named("three")
        .kdata
kernel: .space  1
word:   .align  2
        .space  4
        .data
        .set    noreorder
later:  .word   kernel, word, handler, main
        .float  0.5:2
        .ktext  0x80000180
handler:
        .text
main:   la      $t0, later
        lw      $t1, word
        lw      $t2, shared + 4
        la      $t3, handler
