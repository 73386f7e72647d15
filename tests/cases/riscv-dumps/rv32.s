# Every pseudo-instruction form of RARS on RV32.
        .data
early:  .space  2044
        .word   0
late:   .word   0
        .text
top:
        nop
        ret
        ecall
        ebreak
        uret
        wfi
        fence.i
        fence     3, 12
        li        a0, 0
        li        a1, 2047
        li        a2, -2048
        li        a3, 2048
        li        a4, -2049
        li        a5, 0x12345000
        li        a6, 0x7FFFF800
        li        a7, 0x80000000
        li        s2, 0xFFFFFFFF
        li        s3, 'z'
        li        s4, -2147483648
        la        s5, early
        la        s6, late
        la        s7, top
        la        s8, bottom
        mv        t3, s9
        not       t3, s9
        neg       t3, s9
        seqz      t3, s9
        snez      t3, s9
        sltz      t3, s9
        sgtz      t3, s9
        sext.b    t3, s9
        sext.h    t3, s9
        zext.b    t3, s9
        zext.h    t3, s9
        sgt       t4, s10, gp
        sgtu      t4, s10, gp
        beqz      t5, top
        beqz      t6, bottom
        bnez      t5, top
        bnez      t6, bottom
        bgez      t5, top
        bgez      t6, bottom
        bltz      t5, top
        bltz      t6, bottom
        bgtz      t5, top
        bgtz      t6, bottom
        blez      t5, top
        blez      t6, bottom
        bgt       s11, tp, top
        bgtu      s11, tp, top
        ble       s11, tp, top
        bleu      s11, tp, top
        b         top
        b         bottom
        j         top
        j         bottom
        jal       top
        jal       bottom
        call      top
        call      bottom
        tail      top
        tail      bottom
        jr        t2
        jr        t2, -100
        jalr      t2
        jalr      t2, -100
        jalr      s1, 12(t2)
        jalr      s1, t2, 12
        lb        a0, (fp)
        lb        a1, -100
        lb        a2, 2048
        lb        a3, 0xFFFF0004
        lb        a4, late
        lbu       a0, (fp)
        lbu       a1, -100
        lbu       a2, 2048
        lbu       a3, 0xFFFF0004
        lbu       a4, late
        lh        a0, (fp)
        lh        a1, -100
        lh        a2, 2048
        lh        a3, 0xFFFF0004
        lh        a4, late
        lhu       a0, (fp)
        lhu       a1, -100
        lhu       a2, 2048
        lhu       a3, 0xFFFF0004
        lhu       a4, late
        lw        a0, (fp)
        lw        a1, -100
        lw        a2, 2048
        lw        a3, 0xFFFF0004
        lw        a4, late
        sb        a5, (x31)
        sb        a6, -100
        sb        a7, 100, t0
        sb        s2, 0x10010FFC, t1
        sb        s3, late, t2
        sh        a5, (x31)
        sh        a6, -100
        sh        a7, 100, t0
        sh        s2, 0x10010FFC, t1
        sh        s3, late, t2
        sw        a5, (x31)
        sw        a6, -100
        sw        a7, 100, t0
        sw        s2, 0x10010FFC, t1
        sw        s3, late, t2
        flw       fa1, (s4)
        flw       ft11, 16
        flw       fs2, 0x10010800, t3
        flw       f7, early, t4
        fld       fa1, (s4)
        fld       ft11, 16
        fld       fs2, 0x10010800, t3
        fld       f7, early, t4
        fsw       fa1, (s4)
        fsw       ft11, 16
        fsw       fs2, 0x10010800, t3
        fsw       f7, early, t4
        fsd       fa1, (s4)
        fsd       ft11, 16
        fsd       fs2, 0x10010800, t3
        fsd       f7, early, t4
        lui       s5, %hi(late)
        lui       s5, -1
        addi      s6, s5, %lo(late)
        lb        s7, %lo(late)(s5)
        lh        s7, %lo(late)(s5)
        lw        s7, %lo(late)(s5)
        flw       fs8, %lo(late)(s5)
        fld       fs8, %lo(late)(s5)
        csrr      t0, utvec
        csrr      t1, 0x41
        csrw      t0, utvec
        csrw      t1, 0x41
        csrs      t0, utvec
        csrs      t1, 0x41
        csrc      t0, utvec
        csrc      t1, 0x41
        csrwi     ustatus, 17
        csrwi     4, 0x100
        csrsi     ustatus, 17
        csrsi     4, 0x100
        csrci     ustatus, 17
        csrci     4, 0x100
        frcsr     a3
        frsr      a3
        frrm      a3
        frflags   a3
        rdcycle   a3
        rdtime    a3
        rdinstret a3
        rdcycleh  a3
        rdtimeh   a3
        rdinstreth a3
        fscsr     a3
        fssr      a3
        fsrm      a3
        fsflags   a3
        fscsr     a4, a5
        fssr      a4, a5
        fsrm      a4, a5
        fsflags   a4, a5
        fmv.s     ft1, fs11
        fabs.s    ft1, fs11
        fneg.s    ft1, fs11
        fsqrt.s   ft1, fs11
        fadd.s    ft2, fa7, f20
        fsub.s    ft2, fa7, f20
        fmul.s    ft2, fa7, f20
        fdiv.s    ft2, fa7, f20
        fmadd.s   f1, f2, f3, f31
        fmsub.s   f1, f2, f3, f31
        fnmadd.s  f1, f2, f3, f31
        fnmsub.s  f1, f2, f3, f31
        fgt.s     t1, f9, f10
        fge.s     t1, f9, f10
        fcvt.s.w  f4, t5
        fcvt.s.w  f4, t5, rtz
        fcvt.s.wu f4, t5
        fcvt.s.wu f4, t5, rtz
        fcvt.w.s  t5, f4
        fcvt.wu.s t5, f4
        fmv.d     ft1, fs11
        fabs.d    ft1, fs11
        fneg.d    ft1, fs11
        fsqrt.d   ft1, fs11
        fadd.d    ft2, fa7, f20
        fsub.d    ft2, fa7, f20
        fmul.d    ft2, fa7, f20
        fdiv.d    ft2, fa7, f20
        fmadd.d   f1, f2, f3, f31
        fmsub.d   f1, f2, f3, f31
        fnmadd.d  f1, f2, f3, f31
        fnmsub.d  f1, f2, f3, f31
        fgt.d     t1, f9, f10
        fge.d     t1, f9, f10
        fcvt.d.w  f4, t5
        fcvt.d.w  f4, t5, rtz
        fcvt.d.wu f4, t5
        fcvt.d.wu f4, t5, rtz
        fcvt.w.d  t5, f4
        fcvt.wu.d t5, f4
        fcvt.s.d  f5, f6
        fcvt.s.d  f5, f6, rup
        fcvt.d.s  f5, f6
        fcvt.d.s  f5, f6, rup
        fmv.x.w   a0, f8
        fmv.x.s   a0, f8
        fmv.w.x   f8, a0
        fmv.s.x   f8, a0
bottom: nop
