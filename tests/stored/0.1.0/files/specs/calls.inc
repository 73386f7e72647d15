        .macro  service(%number)
        li      a7, %number
        ecall
        .end_macro
