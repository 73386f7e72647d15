# Hello: print a line of text, and exit.
#
# A program asks the system for a service with `ecall`. The service's number
# goes in a7, and its argument in a0.

        .eqv    PRINT_STRING, 4
        .eqv    EXIT, 10

        .data
greeting:
        .asciz  "Hello, world!\n"

        .text
main:   la      a0, greeting            # the address of the first character
        li      a7, PRINT_STRING
        ecall

        li      a7, EXIT
        ecall
