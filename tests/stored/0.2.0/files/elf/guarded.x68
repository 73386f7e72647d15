        org     $1000
start   clr.b   text
        lea     text,a1
        moveq   #14,d0
        trap    #15
        simhalt
text    dc.b    'Grüße, schöne Bücher',0
last    dc.b    0
        memory  rom text,last
        end     start
