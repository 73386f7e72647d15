    PUBLIC print, width
    defc width = 21
#define TIMES(a,b) a*b
    SECTION data
    defb TIMES(2,3)
    SECTION code
skip MACRO count
    LOCAL over
    jr over
    defs count
.over
    ENDM
print: ld a,(hl+)
    ld bc,hl
    jp (bc)
    mvi a,1
    jz print
    skip 1
    skip 2
    REPTI pair, bc, de
    push pair
    ENDR
    REPTC letter, "ok"
    defb letter
    ENDR
    ret
    SECTION table
    ALIGN 16
    defb 9
    SECTION ram
    org $c000
    defs 3
