* A CRC-32 of a count, a bit at a time.
        org     $1000
start   moveq   #-1,d1
        move.l  #$edb88320,d3
        move.l  #6000000,d7
byte    eor.b   d7,d1
        moveq   #7,d0
bit     lsr.l   #1,d1
        bcc.s   even
        eor.l   d3,d1
even    dbra    d0,bit
        subq.l  #1,d7
        bne.s   byte
        moveq   #3,d0
        trap    #15
        moveq   #9,d0
        trap    #15
        end     start
