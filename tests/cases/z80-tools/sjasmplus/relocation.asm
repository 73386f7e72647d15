; The table of the words that move with the program.
    output "relocation.bin"
fixed: equ $4000
    org $100
    relocate_start
    dw relocate_count
here: jp there
    ld hl,there-here
    ld de,fixed
    ld bc,norel here
alias: equ here+1
there: dw alias, 5, $
    relocate_table $100
    relocate_end
