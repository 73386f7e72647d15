# 64-bit integers on RV32. The first operand and the result are in a1:a0, the second operand in a3:a2.
        .ident  "asmlab"
        .weak   __udivdi3, __umoddi3, __divdi3, __moddi3, __ashldi3, __lshrdi3, __ashrdi3
        .weak   __clzdi2, __ctzdi2, __popcountdi2, __bswapdi2
        .weak   __floatdidf, __floatundidf, __floatdisf, __floatundisf
        .weak   __fixdfdi, __fixunsdfdi, __fixsfdi, __fixunssfdi

        .macro  negate_if sign, low, high
        bgez    \sign, 9f
        snez    t0, \low
        neg     \low, \low
        neg     \high, \high
        sub     \high, \high, t0
9:
        .endm

# a1:a0 = quotient and a5:a4 = remainder, by shifting and subtracting. Returns to t6.
divide: li      a4, 0
        li      a5, 0
        li      t2, 64
1:      srli    t3, a5, 31
        srli    t0, a4, 31
        slli    a5, a5, 1
        or      a5, a5, t0
        srli    t0, a1, 31
        slli    a4, a4, 1
        or      a4, a4, t0
        srli    t0, a0, 31
        slli    a1, a1, 1
        or      a1, a1, t0
        slli    a0, a0, 1
        bnez    t3, 2f
        bltu    a5, a3, 3f
        bne     a5, a3, 2f
        bltu    a4, a2, 3f
2:      sltu    t0, a4, a2
        sub     a4, a4, a2
        sub     a5, a5, a3
        sub     a5, a5, t0
        ori     a0, a0, 1
3:      addi    t2, t2, -1
        bnez    t2, 1b
        jr      t6

__udivdi3:
        jal     t6, divide
        ret

__umoddi3:
        li      t5, 0
        j       1f
__moddi3:
        mv      t5, a1
        negate_if a1, a0, a1
        negate_if a3, a2, a3
1:      jal     t6, divide
        mv      a0, a4
        mv      a1, a5
        negate_if t5, a0, a1
        ret

__divdi3:
        xor     t5, a1, a3
        negate_if a1, a0, a1
        negate_if a3, a2, a3
        jal     t6, divide
        negate_if t5, a0, a1
        ret

__ashldi3:
        beqz    a2, 1f
        srli    t0, a0, 31
        slli    a1, a1, 1
        or      a1, a1, t0
        slli    a0, a0, 1
        addi    a2, a2, -1
        j       __ashldi3
1:      ret

        .macro  shift_right name, instruction
\name:  beqz    a2, 1f
        slli    t0, a1, 31
        srli    a0, a0, 1
        or      a0, a0, t0
        \instruction a1, a1, 1
        addi    a2, a2, -1
        j       \name
1:      ret
        .endm

        shift_right __lshrdi3, srli
        shift_right __ashrdi3, srai

# Counts in the half `first`, or if that is zero in the other, plus 32.
        .macro  count_zeros name, helper, first, other
\name:  mv      t2, ra
        seqz    t3, \first
        bnez    \first, 1f
        mv      \first, \other
1:      mv      a0, \first
        call    \helper
        slli    t3, t3, 5
        add     a0, a0, t3
        jr      t2
        .endm

        count_zeros __clzdi2, __clzsi2, a1, a0
        count_zeros __ctzdi2, __ctzsi2, a0, a1

# Applies a helper to both halves: the low one's result is left in a1, the high one's in a0.
        .macro  on_both_halves helper
        mv      t2, ra
        mv      t3, a1
        call    \helper
        mv      a1, a0
        mv      a0, t3
        call    \helper
        .endm

__popcountdi2:
        on_both_halves __popcountsi2
        add     a0, a0, a1
        jr      t2

__bswapdi2:
        on_both_halves __bswapsi2
        jr      t2

# fa0 = ft0 * 2^32 + a0, rounded once.
        .macro  join_halves
        fld     ft1, two_to_32, t0
        fcvt.d.wu ft2, a0
        fmadd.d fa0, ft0, ft1, ft2
        .endm

__floatundidf:
        fcvt.d.wu ft0, a1
        join_halves
        ret

__floatdidf:
        fcvt.d.w ft0, a1
        join_halves
        ret

# From 2^53 on, the low 11 bits are folded into one, so that the double is exact and only the float is rounded.
__floatundisf:
        fcvt.d.wu ft0, a1
        srli    t0, a1, 21
        j       1f
__floatdisf:
        fcvt.d.w ft0, a1
        srai    t0, a1, 21
        addi    t0, t0, 1
        srli    t0, t0, 1
1:      beqz    t0, 2f
        andi    t0, a0, 0x7ff
        addi    t0, t0, 0x7ff
        or      a0, a0, t0
        andi    a0, a0, -0x800
2:      join_halves
        fcvt.s.d fa0, fa0
        ret

__fixsfdi:
__fixunssfdi:
        fcvt.d.s fa0, fa0
__fixdfdi:
__fixunsdfdi:
        fcvt.d.w ft0, zero
        flt.d   t5, fa0, ft0
        neg     t5, t5
        fabs.d  fa0, fa0
        fld     ft1, two_to_32, t0
        fdiv.d  ft0, fa0, ft1
        fcvt.wu.d a1, ft0, rtz
        fcvt.d.wu ft0, a1
        fnmsub.d ft0, ft0, ft1, fa0
        fcvt.wu.d a0, ft0, rtz
        negate_if t5, a0, a1
        ret

        .section .rodata
        .align  3
two_to_32:
        .double 4294967296
