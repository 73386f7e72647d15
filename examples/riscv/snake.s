# Snake: steer with the arrows or w, a, s and d, eat the food, and avoid the walls and yourself.
#
# The board is 32 by 32 cells. A cell is packed into one word as 0xCCRR, its
# column and its row, so that comparing two cells takes one branch. A frame
# repaints only the cells that changed.
# @screen unit=16 width=512 height=512 base=display
# @arrows wasd
        .eqv    SIDE, 32
        .eqv    LAST, 31                # the last column or row, and a mask for either
        .eqv    CELLS, 1024
        .eqv    FRAME_MS, 120

        .eqv    GROUND, 0x00101820
        .eqv    SNAKE, 0x0030D050
        .eqv    FOOD, 0x00FFC830
        .eqv    DEFEAT, 0x00600000

        .eqv    KEYBOARD, 0xFFFF0000
        .eqv    PRINT_INT, 1
        .eqv    PRINT_STRING, 4
        .eqv    EXIT, 10
        .eqv    PRINT_CHAR, 11
        .eqv    SLEEP, 32

# The registers that last from frame to frame.
        .eqv    across, s0              # the head's step in columns: 1, 0 or -1
        .eqv    down, s1                # and in rows
        .eqv    length, s2
        .eqv    score, s3
# And two that last through a frame.
        .eqv    new_head, s4
        .eqv    old_tail, s5
# And two for values that must outlive a call.
        .eqv    segment, s6
        .eqv    kept, s7

        .macro  system(%service)
        li      a7, %service
        ecall
        .end_macro

# If the key in t1 is %key, goes on to turn that way.
        .macro  turn_on(%key, %across, %down)
        li      t0, %key
        li      t2, %across
        li      t3, %down
        beq     t1, t0, turn
        .end_macro

        .data
display:
        .space  4096                    # CELLS words
seed:   .word   0x1F123BB5              # any number but 0; it decides where food appears
food:   .word   0x140C
body:   .word   0x050C, 0x040C, 0x030C  # the head comes first
        .space  4084                    # room to fill the board
score_text:
        .asciz  "Score: "
defeat_text:
        .asciz  "Game over. "

        .text
main:   li      across, 1
        li      down, 0
        li      length, 3
        li      score, 0

        li      a1, GROUND
        jal     fill_board
        lw      a0, food
        li      a1, FOOD
        jal     paint
        la      segment, body
        mv      kept, length
paint_body:
        lw      a0, 0(segment)
        li      a1, SNAKE
        jal     paint
        addi    segment, segment, 4
        addi    kept, kept, -1
        bnez    kept, paint_body

frame:  li      a0, FRAME_MS
        system(SLEEP)
        jal     steer
        mv      across, a0
        mv      down, a1

# The walls are tested before the cell is packed, while -1 is still -1.
# Compared without sign it is then as far outside as 32 is.
        lw      t0, body
        srli    t1, t0, 8
        andi    t2, t0, 0xFF
        add     t1, t1, across
        add     t2, t2, down
        li      t0, SIDE
        bgeu    t1, t0, game_over
        bgeu    t2, t0, game_over
        slli    t1, t1, 8
        or      new_head, t1, t2

# Each segment moves to where the one before it was, starting at the tail.
# The cell that the tail leaves is free, so the head may follow it closely.
        la      t0, body
        slli    t1, length, 2
        add     t1, t0, t1
        addi    t1, t1, -4
        lw      old_tail, 0(t1)
shift:  lw      t2, -4(t1)
        beq     t2, new_head, game_over
        sw      t2, 0(t1)
        addi    t1, t1, -4
        bne     t1, t0, shift
        sw      new_head, 0(t0)

        lw      t0, food
        beq     t0, new_head, eat
        mv      a0, old_tail
        li      a1, GROUND
        jal     paint
paint_head:
        mv      a0, new_head
        li      a1, SNAKE
        jal     paint
        j       frame

# Growing is putting the tail back where it was.
eat:    la      t0, body
        slli    t1, length, 2
        add     t0, t0, t1
        sw      old_tail, 0(t0)
        addi    length, length, 1
        addi    score, score, 1
        jal     print_score
        li      t0, CELLS
        beq     length, t0, game_over   # no cell is left for food

place_food:
        jal     random
        andi    kept, a0, LAST          # the column
        jal     random
        andi    a0, a0, LAST            # the row
        slli    t2, kept, 8
        or      a0, a0, t2
        la      t0, body
        mv      t1, length
avoid_body:
        lw      t2, 0(t0)
        beq     t2, a0, place_food
        addi    t0, t0, 4
        addi    t1, t1, -1
        bnez    t1, avoid_body
        sw      a0, food, t0
        li      a1, FOOD
        jal     paint
        j       paint_head

game_over:
        li      a1, DEFEAT
        jal     fill_board
        la      a0, defeat_text
        system(PRINT_STRING)
        jal     print_score
        system(EXIT)

# Takes a key, if one is waiting, and returns the head's next step in a0 and a1.
steer:  mv      a0, across
        mv      a1, down
        li      t0, KEYBOARD
        lw      t1, 0(t0)
        andi    t1, t1, 1
        beqz    t1, steered
        lw      t1, 4(t0)
        ori     t1, t1, 0x20            # a capital letter counts as a small one
        turn_on('w', 0, -1)
        turn_on('a', -1, 0)
        turn_on('s', 0, 1)
        turn_on('d', 1, 0)
        ret
turn:   add     t0, t2, across          # only opposite steps add up to nothing,
        add     t1, t3, down            # and reversing would bite the neck
        or      t0, t0, t1
        beqz    t0, steered
        mv      a0, t2
        mv      a1, t3
steered:
        ret

# Paints the cell a0 in the colour a1.
paint:  andi    t0, a0, 0xFF
        slli    t0, t0, 5               # row * SIDE
        srli    t1, a0, 8
        add     t0, t0, t1
        slli    t0, t0, 2
        la      t1, display
        add     t0, t0, t1
        sw      a1, 0(t0)
        ret

# Paints every cell in the colour a1.
fill_board:
        la      t0, display
        li      t1, CELLS
fill_cell:
        sw      a1, 0(t0)
        addi    t0, t0, 4
        addi    t1, t1, -1
        bnez    t1, fill_cell
        ret

# Returns the next number of Marsaglia's xorshift32 in a0.
random: lw      a0, seed
        slli    t0, a0, 13
        xor     a0, a0, t0
        srli    t0, a0, 17
        xor     a0, a0, t0
        slli    t0, a0, 5
        xor     a0, a0, t0
        sw      a0, seed, t0
        ret

# Prints the score on a line.
print_score:
        la      a0, score_text
        system(PRINT_STRING)
        mv      a0, score
        system(PRINT_INT)
        li      a0, '\n'
        system(PRINT_CHAR)
        ret
