# Functions on bytes. The compiler calls the first five on its own, for copies and for loops that it recognises.
        .ident  "asmlab"
        .weak   memset, memcpy, memmove, memcmp, strlen, strcmp, strcpy

memset: mv      t0, a0
        add     t1, a0, a2
        j       2f
1:      sb      a1, 0(t0)
        addi    t0, t0, 1
2:      bne     t0, t1, 1b
        ret

memcpy:
memmove:
        bltu    a1, a0, 3f              # copy backwards, in case the two overlap
        mv      t0, a0
        add     t1, a0, a2
        j       2f
1:      lbu     t2, 0(a1)
        sb      t2, 0(t0)
        addi    a1, a1, 1
        addi    t0, t0, 1
2:      bne     t0, t1, 1b
        ret
3:      add     t0, a0, a2
        add     a1, a1, a2
        j       5f
4:      addi    a1, a1, -1
        addi    t0, t0, -1
        lbu     t2, 0(a1)
        sb      t2, 0(t0)
5:      bne     t0, a0, 4b
        ret

memcmp: mv      t0, a0
        add     t1, a0, a2
        li      a0, 0
1:      beq     t0, t1, 2f
        lbu     a0, 0(t0)
        lbu     t2, 0(a1)
        sub     a0, a0, t2
        addi    t0, t0, 1
        addi    a1, a1, 1
        beqz    a0, 1b
2:      ret

strlen: addi    t0, a0, -1
1:      addi    t0, t0, 1
        lbu     t1, 0(t0)
        bnez    t1, 1b
        sub     a0, t0, a0
        ret

strcmp: lbu     t0, 0(a0)
        lbu     t1, 0(a1)
        addi    a0, a0, 1
        addi    a1, a1, 1
        bne     t0, t1, 1f
        bnez    t0, strcmp
1:      sub     a0, t0, t1
        ret

strcpy: mv      t0, a0
1:      lbu     t1, 0(a1)
        sb      t1, 0(t0)
        addi    a1, a1, 1
        addi    t0, t0, 1
        bnez    t1, 1b
        ret
