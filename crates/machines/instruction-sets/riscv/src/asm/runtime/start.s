# Calls main(argc, argv) on an aligned stack, and exits with its result.
        .ident  "asmlab"
        .globl  _start
_start: andi    sp, sp, -16
        call    main
        li      a7, 93
        ecall
