# Fetch faults, illegal CSR use and a software interrupt, plain and vectored.
        .macro  show(%service)
        li      a7, %service
        ecall
        li      a0, ' '
        li      a7, 11
        ecall
        .end_macro

        .data
data:   .word   0
        .text
        la      t0, handler
        csrw    t0, utvec
        csrsi   ustatus, 1
        la      s1, one
        la      t0, data
        jr      t0
one:    la      s1, two
        jr      s1, 2
two:    la      s1, three
        csrr    t0, 0x300
three:  la      s1, five
        csrwi   cycle, 1
five:   la      s1, six
        sh      t0, 1(sp)
six:    la      s1, seven
        lw      t0, (s1)
seven:  la      s1, eight
        csrsi   uie, 0x101
        csrsi   uip, 1
        nop
eight:  la      s1, end
        la      t0, handler
        addi    t0, t0, 2
        csrw    t0, utvec
        csrsi   uip, 1
end:    csrr    a0, uie
        show(34)
        rdinstret a0
        show(1)
        li      a7, 10
        ecall
handler:
        csrr    a0, ucause
        show(34)
        csrr    a0, uepc
        show(34)
        csrr    a0, utval
        show(34)
        csrr    a0, ustatus
        show(34)
        csrr    a0, uip
        show(34)
        csrw    s1, uepc
        uret
