* Fibonacci by recursion, with frames as a compiler makes them.
        org     $1000
start   move.l  #34,-(sp)
        bsr     fib
        move.l  d0,d1
        moveq   #3,d0
        trap    #15
        moveq   #9,d0
        trap    #15

fib     link    a6,#0
        movem.l d2-d3,-(sp)
        move.l  8(a6),d0
        cmp.l   #2,d0
        blt.s   done
        move.l  d0,d2
        subq.l  #1,d2
        move.l  d2,-(sp)
        bsr     fib
        move.l  d0,d3
        subq.l  #1,(sp)
        bsr     fib
        addq.l  #4,sp
        add.l   d3,d0
done    movem.l (sp)+,d2-d3
        unlk    a6
        rts
        end     start
