        org     $1000
start   moveq   #1,d0                   ; cause
table   dc.w    $4E71,$4E71,$4E71       ; into-data
        simhalt
        end     start
