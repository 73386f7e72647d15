# Counting and swapping the bits of a 64-bit number on RV64.
        .ident  "asmlab"
        .weak   __clzdi2, __ctzdi2, __popcountdi2, __bswapdi2

__ctzdi2:
        tail    __ctzsi2                # which works on a whole register
__popcountdi2:
        tail    __popcountsi2

__clzdi2:
        mv      t2, ra
        call    __clzsi2                # which counts down from 32
        addi    a0, a0, 32
        jr      t2

__bswapdi2:
        li      t0, 0
        .rept   8
        andi    t1, a0, 255
        slli    t0, t0, 8
        or      t0, t0, t1
        srli    a0, a0, 8
        .endr
        mv      a0, t0
        ret
