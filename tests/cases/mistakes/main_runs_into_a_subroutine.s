main:   li      a0, 1
        jal     double                  # cause
double: add     a0, a0, a0
        ret                             # return-address
