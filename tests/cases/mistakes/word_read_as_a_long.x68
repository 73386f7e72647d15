        org     $1000
start   move.w  #5,total
        move.l  total,d0                ; unset-memory
        simhalt
total   ds.l    1                       ; cause
        end     start
