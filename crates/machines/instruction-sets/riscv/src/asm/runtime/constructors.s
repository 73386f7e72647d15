# Stands in for start.s where there are constructors or destructors. LOAD reads an address, of SIZE bytes.
        .ident  "asmlab"
        .globl  _start
        .weak   exit

        .macro  call_each first, end
        la      s2, \first
1:      la      t0, \end
        beq     s2, t0, 2f
        LOAD    t1, (s2)
        addi    s2, s2, SIZE
        mv      a0, s0
        mv      a1, s1
        jalr    t1
        j       1b
2:
        .endm

_start: andi    sp, sp, -16
        mv      s0, a0
        mv      s1, a1
        call_each __preinit_array_start, __preinit_array_end
        call_each __init_array_start, __init_array_end
        mv      a0, s0
        mv      a1, s1
        call    main

# The place in the table is kept in memory, since a destructor may call exit itself.
exit:   mv      s0, a0
1:      lw      t0, .Lleft
        la      t1, __fini_array_start
        beq     t0, t1, 2f
        addi    t0, t0, -SIZE
        sw      t0, .Lleft, t1
        LOAD    t1, (t0)
        jalr    t1
        j       1b
2:      mv      a0, s0
        li      a7, 93
        ecall

        .data
.Lleft: .word   __fini_array_end
