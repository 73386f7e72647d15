        org     $1000
start   bsr     work
        simhalt
work    move.l  d0,-(sp)                ; cause
        move.w  (sp)+,d0                ; cause
        rts                             ; stack-pointer
        end     start
