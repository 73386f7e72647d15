        org     $1000
start   moveq   #1,d0
        move.w  d0,(a0)                 ; unset-register
        simhalt
        end     start
