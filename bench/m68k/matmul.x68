* Squares a matrix of words, again and again, and adds up the products.
N       equ     40
        org     $1000
start   lea     matrix,a0
        move.w  #N*N-1,d0
fill    move.w  d0,(a0)+
        dbra    d0,fill
        move.w  #499,d7
round   lea     matrix,a3
        moveq   #N-1,d6
row     lea     matrix,a4
        moveq   #N-1,d5
column  move.l  a3,a0
        move.l  a4,a1
        moveq   #0,d2
        moveq   #N-1,d4
term    move.w  (a0)+,d0
        muls    (a1),d0
        add.l   d0,d2
        lea     2*N(a1),a1
        dbra    d4,term
        add.l   d2,total
        addq.l  #2,a4
        dbra    d5,column
        adda.w  #2*N,a3
        dbra    d6,row
        dbra    d7,round
        move.l  total,d1
        moveq   #3,d0
        trap    #15
        moveq   #9,d0
        trap    #15
total   dc.l    0
matrix  ds.w    N*N
        end     start
