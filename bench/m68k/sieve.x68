* Counts the primes below 60000, again and again.
SIZE    equ     60000
        org     $1000
start   move.w  #299,d7
        moveq   #0,d1
round   lea     flags,a0
        move.w  #SIZE/4-1,d0
clear   clr.l   (a0)+
        dbra    d0,clear
        lea     flags,a0
        moveq   #2,d2
next    tst.b   0(a0,d2.l)
        bne.s   skip
        addq.l  #1,d1
        move.l  d2,d3
        bra.s   more
mark    move.b  #1,0(a0,d3.l)
more    add.l   d2,d3
        cmp.l   #SIZE,d3
        blo.s   mark
skip    addq.l  #1,d2
        cmp.l   #SIZE,d2
        blo.s   next
        dbra    d7,round
        moveq   #3,d0
        trap    #15
        moveq   #9,d0
        trap    #15
flags   ds.b    SIZE
        end     start
