        .globl  twice
twice:  add     a0, a0, a0
        ret
