# The C functions that are one system call each.
        .ident  "asmlab"
        .weak   puts, putchar, exit, abort

puts:   li      a7, 4
        ecall
        li      a0, '\n'
        li      a7, 11
        ecall
        ret

putchar:
        li      a7, 11
        ecall
        andi    a0, a0, 255
        ret

abort:  li      a0, 134                 # what a shell reports for SIGABRT
exit:   li      a7, 93
        ecall
