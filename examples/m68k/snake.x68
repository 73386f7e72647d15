* Snake: steer with the arrows or with w, a, s and d.
*
* Each frame is drawn off screen and shown at once, so nothing flickers.
* A cell of the board is a word: its column in the high byte, its row in the low one.

COLUMNS     EQU     32
ROWS        EQU     24
SIDE        EQU     20                  of a cell, in pixels
FRAME_TIME  EQU     12                  in hundredths of a second

* Adding one of these to a cell gives its neighbour.
LEFT        EQU     -$100
UP          EQU     -1
RIGHT       EQU     $100
DOWN        EQU     1

* Colours are $BBGGRR.
BOARD       EQU     $281810
LOST        EQU     $000060
SKIN        EQU     $50D030
HEAD        EQU     $A0FFA0
FRUIT       EQU     $30C8FF
WHITE       EQU     $FFFFFF
LARGE       EQU     $01120000           Fixedsys at 18 points

* The tasks of TRAP #15.
EXIT        EQU     9
PRINT_LINE  EQU     13
READ_KEYS   EQU     19
SET_FONT    EQU     21
DELAY       EQU     23
SET_PEN     EQU     80
SET_FILL    EQU     81
RECTANGLE   EQU     87
ELLIPSE     EQU     88
SET_MODE    EQU     92
SHOW        EQU     94
DRAW_TEXT   EQU     95
OFF_SCREEN  EQU     17                  a mode

TASK        MACRO
            moveq   #\1,d0
            trap    #15
            ENDM

            ORG     $1000
start       moveq   #OFF_SCREEN,d1
            TASK    SET_MODE
            move.l  #WHITE,d1
            move.l  #LARGE,d2
            TASK    SET_FONT

frame       move.l  #BOARD,d7
            lea     score_text,a1
            bsr     draw
            moveq   #FRAME_TIME,d1
            TASK    DELAY
            bsr     steer
            move.w  body,d0
            add.w   heading,d0
            bsr     is_free
            bne     game_over
            bsr     advance
            bra     frame

game_over   move.l  #LOST,d7
            lea     last_text,a1
            bsr     draw
            TASK    PRINT_LINE
            TASK    EXIT

* Turns towards the key that was pressed last, unless that is straight back.
steer       moveq   #0,d1
            TASK    READ_KEYS
            lea     turns,a0
.next       movem.w (a0)+,d2-d3
            tst.w   d2
            beq     .done
            cmp.w   d2,d1
            bne     .next
            move.w  heading,d2
            add.w   d3,d2
            beq     .done
            move.w  d3,heading
.done       rts

* Sets Z if the cell in D0.W is on the board and the snake is not in it. Changes D1 and A0.
is_free     cmp.w   #COLUMNS<<8,d0
            bhs     .taken
            cmp.b   #ROWS,d0
            bhs     .taken
            lea     body,a0
            move.w  length,d1
            subq.w  #1,d1
.next       cmp.w   (a0)+,d0
            dbeq    d1,.next
            beq     .taken
            moveq   #0,d1
            rts
.taken      moveq   #1,d1
            rts

* Moves the head to the cell in D0.W. The old tail stays just past the end, in case the snake grows.
advance     lea     body,a0
            move.w  length,d1
            move.w  d0,d2
.next       move.w  (a0),d3
            move.w  d2,(a0)+
            move.w  d3,d2
            dbra    d1,.next
            IF.W d0 <EQ> food THEN.S
                addq.w  #1,length
                addq.w  #1,score
                bsr     place_food
            ENDI
            rts

* Puts the food in a free cell, chosen by a xorshift generator. A full board ends the game.
place_food  move.l  seed,d0
            move.l  d0,d1
            moveq   #13,d2
            lsl.l   d2,d1
            eor.l   d1,d0
            move.l  d0,d1
            moveq   #17,d2
            lsr.l   d2,d1
            eor.l   d1,d0
            move.l  d0,d1
            lsl.l   #5,d1
            eor.l   d1,d0
            move.l  d0,seed
            and.w   #$1F1F,d0
            cmp.w   #COLUMNS*ROWS,length
            beq     game_over
            bsr     is_free
            bne     place_food
            move.w  d0,food
            rts

* Draws and shows a frame, on a board of the colour in D7.L, with the text at A1 and the score.
draw        move.l  d7,d1
            TASK    SET_PEN
            TASK    SET_FILL
            moveq   #0,d1
            moveq   #0,d2
            move.w  #COLUMNS*SIDE-1,d3
            move.w  #ROWS*SIDE-1,d4
            TASK    RECTANGLE

            bsr     write_score
            moveq   #8,d1
            moveq   #4,d2
            TASK    DRAW_TEXT

            lea     body,a2
            move.w  length,d6
            move.l  #HEAD,d1
.next       move.w  (a2)+,d5
            bsr     prepare_cell
            TASK    RECTANGLE
            move.l  #SKIN,d1
            subq.w  #1,d6
            bne     .next

            move.l  #FRUIT,d1
            move.w  food,d5
            bsr     prepare_cell
            TASK    ELLIPSE
            TASK    SHOW
            rts

* Sets the fill colour to D1.L, and puts the corners of the cell D5.W in D1 to D4.
prepare_cell
            TASK    SET_FILL
            move.w  d5,d1
            lsr.w   #8,d1
            mulu    #SIDE,d1
            moveq   #0,d2
            move.b  d5,d2
            mulu    #SIDE,d2
            moveq   #SIDE-1,d3
            add.w   d1,d3
            moveq   #SIDE-1,d4
            add.w   d2,d4
            rts

* Writes the score in decimal at `digits`. They come out last first, so they wait on the stack.
write_score moveq   #0,d1
            move.w  score,d1
            clr.w   -(sp)
            REPEAT
                divu    #10,d1
                swap    d1
                add.w   #'0',d1
                move.w  d1,-(sp)
                clr.w   d1
                swap    d1
            UNTIL <EQ>
            lea     digits,a0
.next       move.w  (sp)+,d1
            move.b  d1,(a0)+
            bne     .next
            rts

* Windows' codes for the arrows are $25 to $28, and a letter has the ASCII code of its capital.
turns       DC.W    $25,LEFT,$26,UP,$27,RIGHT,$28,DOWN
            DC.W    $41,LEFT,$57,UP,$44,RIGHT,$53,DOWN
            DC.W    0,0
last_text   DC.B    'Game over. '
score_text  DC.B    'Score: '
digits      DS.B    4

seed        DC.L    $2545F491
heading     DC.W    RIGHT
score       DC.W    0
food        DC.W    $140C
length      DC.W    3
body        DC.W    $050C,$040C,$030C   the head comes first
            DCB.W   COLUMNS*ROWS,0

            END     start
