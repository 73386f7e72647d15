# Counting and swapping the bits of a 32-bit number.
        .ident  "asmlab"
        .weak   __clzsi2, __ctzsi2, __popcountsi2, __bswapsi2

__clzsi2:
        li      t0, 32
1:      beqz    a0, 2f
        srli    a0, a0, 1
        addi    t0, t0, -1
        j       1b
2:      mv      a0, t0
        ret

__ctzsi2:
        addi    t0, a0, -1              # ones in place of the trailing zeros
        not     a0, a0
        and     a0, a0, t0
__popcountsi2:
        li      t0, 0
1:      beqz    a0, 2f
        addi    t1, a0, -1
        and     a0, a0, t1
        addi    t0, t0, 1
        j       1b
2:      mv      a0, t0
        ret

__bswapsi2:
        addi    sp, sp, -16
        .irp    index, 3, 2, 1, 0
        sb      a0, \index(sp)
        srli    a0, a0, 8
        .endr
        lw      a0, 0(sp)
        addi    sp, sp, 16
        ret
