* Keeps the mouse's buttons, its place and the left arrow's state at `seen`.
        org     $1000
start   moveq   #0,d1
        moveq   #61,d0
        trap    #15
        movem.l d0-d1,seen
        moveq   #$25,d1
        moveq   #19,d0
        trap    #15
        move.l  d1,seen+8
        moveq   #1,d1
        moveq   #23,d0
        trap    #15
        bra     start
seen    ds.l    3
        end     start
