# Prints the sum of the escape times, at most 200 each, on an N by N grid over the Mandelbrot set. Double precision.
        .text
main:   li      a7, 5
        ecall
        mv      s0, a0
        li      t0, 3
        fcvt.d.w fs0, t0
        fcvt.d.w ft0, s0
        fdiv.d  fs0, fs0, ft0           # the grid's pitch
        li      t0, 4
        fcvt.d.w fs1, t0
        li      t0, 2
        fcvt.d.w fs2, t0
        li      s3, 0
        li      s4, 200
        li      s1, 0
row:    srli    t0, s0, 1
        sub     t0, s1, t0
        fcvt.d.w fa1, t0
        fmul.d  fa1, fa1, fs0
        li      s2, 0
point:  fcvt.d.w fa0, s2
        fmul.d  fa0, fa0, fs0
        fsub.d  fa0, fa0, fs2
        fmv.d   ft0, fa0
        fmv.d   ft1, fa1
        li      t0, 0
square: fmul.d  ft2, ft0, ft0
        fmul.d  ft3, ft1, ft1
        fadd.d  ft4, ft2, ft3
        flt.d   t1, fs1, ft4
        bnez    t1, escaped
        fmul.d  ft1, ft0, ft1
        fadd.d  ft1, ft1, ft1
        fadd.d  ft1, ft1, fa1
        fsub.d  ft0, ft2, ft3
        fadd.d  ft0, ft0, fa0
        addi    t0, t0, 1
        blt     t0, s4, square
escaped:
        add     s3, s3, t0
        addi    s2, s2, 1
        blt     s2, s0, point
        addi    s1, s1, 1
        blt     s1, s0, row

        mv      a0, s3
        li      a7, 36                  # print unsigned
        ecall
        li      a0, 10
        li      a7, 11
        ecall
        li      a7, 10
        ecall
