main:   jal     outer                   # cause
        li      a7, 10
        ecall
outer:  jal     inner                   # cause
        ret                             # return-address
inner:  ret
