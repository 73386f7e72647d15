        org     $1000
start   clr.l   -(sp)
        bsr     work                    ; cause
        simhalt
work    move.l  #7,(sp)                 ; cause
        rts                             ; return-address
        end     start
