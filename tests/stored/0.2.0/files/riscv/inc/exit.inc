        .eqv    EXIT, 10
        .macro  finish
        li      a7, EXIT
        ecall
        .end_macro
