* Sorts random words by insertion, and mixes them into one number.
COUNT   equ     1000
        org     $1000
start   move.w  #149,d7
        moveq   #1,d6
        moveq   #0,d1
round   lea     words,a0
        move.w  #COUNT-1,d0
fill    mulu    #25173,d6
        add.w   #13849,d6
        move.w  d6,(a0)+
        dbra    d0,fill
        lea     words+2,a1
        lea     words,a3
insert  move.w  (a1),d2
        move.l  a1,a2
search  cmp.w   -(a2),d2
        bge.s   found
        move.w  (a2),2(a2)
        cmp.l   a3,a2
        bne.s   search
        subq.l  #2,a2
found   move.w  d2,2(a2)
        addq.l  #2,a1
        cmp.l   a0,a1
        bne.s   insert
mix     move.w  (a3)+,d2
        ext.l   d2
        rol.l   #3,d1
        add.l   d2,d1
        cmp.l   a0,a3
        bne.s   mix
        dbra    d7,round
        moveq   #3,d0
        trap    #15
        moveq   #9,d0
        trap    #15
words   ds.w    COUNT
        end     start
