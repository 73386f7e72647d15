# Parameters with a dollar, redefinition, labels as arguments, and .eqv of whole operands.
        .macro  show(%service)
        li      a7, %service
        ecall
        li      a0, ' '
        li      a7, 11
        ecall
        .end_macro

        .eqv    SLOT 4(sp)
        .eqv    SLOT 4(sp)
        .eqv    LOAD li a0,
        .eqv    EARLY LATE
        .eqv    LATE 0x10

        .macro  put $value
        li      a0, $value
        show(1)
        .end_macro

        .macro  place(%name, %1)
        .data
%name:  .word   %1
        .text
        .end_macro

        .macro  never_used()
        .eqv    INSIDE 77
        .end_macro

        .macro  pause
        b       over
        put(-1)
over:
        .end_macro

        put(-5)
        put(EARLY)
        put     ('\n')
        put     INSIDE
        place(cell, 9)
        lw      a0, cell
        sw      a0, SLOT
        lw      a0 SLOT
        show    1
        LOAD    3
        show(1)
        pause()
        pause

        .macro  put(%value)
        li      a0, %value
        show(34)
        .end_macro
        put(-5)
        addi    sp,sp-16
        lw      a0, 20, (sp)
        show(1)
