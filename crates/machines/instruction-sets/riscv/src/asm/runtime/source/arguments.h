/* An assembled program finds its arguments in a0 and a1, as RARS has them: each pointer has four bytes. */
#if __riscv_xlen == 64
        andi    sp, sp, -8
        addi    sp, sp, -8
        sd      zero, 0(sp)
        slli    t0, a0, 2
        add     t0, a1, t0
        j       2f
1:      addi    t0, t0, -4
        lwu     t1, 0(t0)
        addi    sp, sp, -8
        sd      t1, 0(sp)
2:      bne     t0, a1, 1b
        mv      a1, sp
#endif
        andi    sp, sp, -16
