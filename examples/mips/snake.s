# Snake: steer with w, a, s and d, eat the food, and avoid the walls and yourself.
#
# The picture is the game's memory. A cell is named by its offset in the
# display, and its colour says what the head has run into. The body is a ring
# of such offsets, so a frame takes the same time however long the snake is.
# @screen unit=16 width=512 height=512 base=display

        .eqv    CELL, 4                 # the bytes in a cell,
        .eqv    ROW, 128                # in a row of 32 cells,
        .eqv    BOARD, 4096             # and in 32 rows; also the size of the ring
        .eqv    WRAP, 4092              # keeps an offset within either
        .eqv    FRAME_MS, 120

        .eqv    GROUND, 0x00101820
        .eqv    WALL, 0x00506070
        .eqv    SNAKE, 0x0030D050
        .eqv    FOOD, 0x00FFC830
        .eqv    CRASH, 0x00E03030

        .eqv    KEY_READY, 0xFFFF0000
        .eqv    KEY, 0xFFFF0004
        .eqv    PRINT_INT, 1
        .eqv    PRINT_STRING, 4
        .eqv    EXIT, 10
        .eqv    PRINT_CHAR, 11
        .eqv    SLEEP, 32
        .eqv    SEED, 40
        .eqv    RANDOM_BELOW, 42

# The registers that last from frame to frame.
        .eqv    head, $s0               # the head's cell
        .eqv    heading, $s1            # what a step adds to it
        .eqv    front, $s2              # the head's place in the ring
        .eqv    back, $s3               # the tail's
        .eqv    score, $s4

        .macro  system(%service)
        li      $v0, %service
        syscall
        .end_macro

# Changes $t9.
        .macro  paint(%cell, %colour)
        li      $t9, %colour
        sw      $t9, display(%cell)
        .end_macro

# Adds the head's cell to the body.
        .macro  grow
        addiu   front, front, CELL
        andi    front, front, WRAP
        sw      head, ring(front)
        paint(head, SNAKE)
        .end_macro

# If the key in $t0 is %key, goes on to turn that way.
        .macro  turn_on(%key, %heading)
        li      $t1, %heading
        beq     $t0, %key, turn
        .end_macro

        .data
display:
        .space  BOARD
ring:   .space  BOARD
seed:   .word   2024                    # decides where food appears
score_text:
        .asciiz "Score: "
defeat_text:
        .asciiz "Game over. "

        .text
main:   li      $a0, 0
        lw      $a1, seed
        system(SEED)
        jal     paint_board
        li      $t0, 1616               # column 20 of row 12
        paint($t0, FOOD)

        li      head, 1544              # column 2 of that row
        li      heading, CELL
        li      front, WRAP
        li      back, 0
        li      score, 0
hatch:  addu    head, head, heading
        grow
        blt     front, 8, hatch         # until there are three cells

frame:  li      $a0, FRAME_MS
        system(SLEEP)
        jal     steer
        move    heading, $v0
        addu    head, head, heading
        lw      $t0, display(head)
        beq     $t0, FOOD, eat

# The tail moves first, so the head may follow it closely.
        lw      $t0, ring(back)
        paint($t0, GROUND)
        addiu   back, back, CELL
        andi    back, back, WRAP
        lw      $t0, display(head)
        bne     $t0, GROUND, game_over
        grow
        j       frame

eat:    grow
        addiu   score, score, 1
        jal     print_score
        beq     score, 897, game_over   # all 30 by 30 cells are snake
place_food:
        li      $a0, 0
        li      $a1, BOARD
        system(RANDOM_BELOW)
        andi    $a0, $a0, WRAP
        lw      $t0, display($a0)
        bne     $t0, GROUND, place_food
        paint($a0, FOOD)
        j       frame

game_over:
        paint(head, CRASH)
        la      $a0, defeat_text
        system(PRINT_STRING)
        jal     print_score
        system(EXIT)

# Takes a key, if one is waiting, and returns the next heading in $v0.
steer:  move    $v0, heading
        lw      $t0, KEY_READY
        andi    $t0, $t0, 1
        beqz    $t0, steered
        lw      $t0, KEY
        ori     $t0, $t0, 0x20          # a capital letter counts as a small one
        turn_on('w', -ROW)
        turn_on('a', -CELL)
        turn_on('s', ROW)
        turn_on('d', CELL)
        jr      $ra
turn:   addu    $t0, $t1, heading       # only opposite steps add up to nothing,
        movn    $v0, $t1, $t0           # and reversing would bite the neck
steered:
        jr      $ra

# Paints the ground, with a wall around it.
paint_board:
        li      $t0, 0
next_cell:
        paint($t0, WALL)
        srl     $t1, $t0, 7             # the row
        andi    $t2, $t0, 124           # the column, times 4
        beqz    $t1, painted
        beqz    $t2, painted
        beq     $t1, 31, painted
        beq     $t2, 124, painted
        paint($t0, GROUND)
painted:
        addiu   $t0, $t0, CELL
        blt     $t0, BOARD, next_cell
        jr      $ra

# Prints the score on a line.
print_score:
        la      $a0, score_text
        system(PRINT_STRING)
        move    $a0, score
        system(PRINT_INT)
        li      $a0, '\n'
        system(PRINT_CHAR)
        jr      $ra
