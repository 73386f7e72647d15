# What the GNU assembler accepts beyond basic instructions. It is assembled by both, and never run.
        .equ    COUNT, 3
        .set    MASK, (1 << COUNT) - 1
LIMIT = end - table

        .macro  pair name, first=1, second
\name\()_low:   .byte \first
\name\()_high:  .byte \second + 0
        .ascii  "\name"
        .endm

        .macro  countdown n
        .if     \n == 0
        .exitm
        .endif
        .byte   \n
        countdown (\n-1)
        .endm

        .macro  words values:vararg
unique\@:       .word \values
        .endm

        .data
table:  .word   1 + 2 * 3, 1 << 2 + 1, 6 + 3 & 2, 7 / -2, -7 % 3, ~5, !0, 0b101, 017, 'a' - 1
        .word   3 > 2, 3 <= 2, 1 != 2, 2 && 3, 0 || 0, 5 ^ 1 | 8, 1 -2, -(-4)
        .word   MASK, LIMIT, end, table + 4, . - table, later
        .byte   1
        .half   2; .word 3; .dword -2       /* no automatic alignment */
        .2byte  4; .4byte 5; .8byte 0x8000000000000000; .short 6; .long 7; .int 8; .quad 0xffffffff
        .string "a\101\x42\0\n\\\"", "b"
        .zero   3
        .space  2, 0x55
        .fill   2, 3, 0x112233
        .balign 8, 0xaa
        .float  1.5, -2e-3
        .double 0.1, 1e300
        .p2align 4
        pair    one, 4, 5
        pair    two,, 6
        .word   one_high - two_low
        countdown 4
        words   1, 2, 3
        words   4
        .rept   COUNT
        .irp    value, 7, 8
        .byte   \value
        .endr
        .endr
        .ifdef  table
        .byte   1
        .else
        .byte   2
        .endif
        .if     COUNT < 2
        .byte   3
        .elseif COUNT < 4
        .ifndef missing
        .byte   4
        .endif
        .else
        .byte   5
        .endif
        .set    MASK, MASK + 1
end:    .byte   MASK
        .equ    later, 99

        .text
start:  mv      a0, a1
1:      add     a0, a0, -1; bnez a0, 1b
        beqz    a1, 1f
        sll     a0, a0, COUNT
        and     a0, a0, MASK
        sltu    a0, a0, 9
1:      li      a0, 0x12345000
        li      a0, MASK
        li      a0, 0x12345fff
        lla     a0, table + 8
        lw      a1, table + 4
        sh      a1, end - 1, t0
        fld     fa0, table, t0
        lui     a0, %hi(end + 0x800)
        sb      a1, %lo(end + 0x800)(a0)
        lbu     a1, COUNT * 4(sp)
        lw      a1, (COUNT + 1) * 4(sp)
2:      auipc   a0, %pcrel_hi(end)
        sw      a1, %pcrel_lo(2b)(a0)
        call    start
        call    t0, start
        tail    far
        jump    far, t2
        jalr    a0, a1
        jalr    8(a1)
        jr      -4(a1)
        csrw    fcsr, a0
        csrs    fflags, 3
        csrrw   a0, frm, 2
        fsrmi   a0, 1
        unimp
        .insn   0x12345637
        blt     a0, a1, far
        .balign 32
        .rept   1100
        nop
        .endr
far:    bgeu    a0, a1, start
        .word   0xdeadbeef
        .balign 32
