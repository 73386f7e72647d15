; Modules, local labels, `ifused`, and labels within instructions.
    output "names.bin"
    org $8000
    module game
start: call used
.loop: djnz .loop
@outside: jr .here
.here: ld a,(count)
count+*: ld a,7
width+1: ld hl,0
!apart: jr @outside.here
    ifused used
used: jp helper
    endif
    ifused helper
helper: ret
    endif
    ifnused idle
    db $ee
    endif
    endmodule
    dw game.start.loop, game.width, game.apart
end: nop
    >name: db 1
    macro djnz to
    dec c
    @djnz to
    endm
1:  djnz 1b
    push bc,de : ld a,1,b,2 : ret ns : ld a,high hl : inc a,b
