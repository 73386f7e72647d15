# A bouncing ball: draw on the bitmap display, and pace the frames.
#
# The display shows memory: one word for each cell, row after row, holding a
# colour as 0x00RRGGBB. The next line sets it up as 32 by 16 cells.
# @screen unit=16 width=512 height=256 base=display

        .eqv    COLUMNS, 32
        .eqv    LAST_COLUMN, 31
        .eqv    LAST_ROW, 15
        .eqv    FRAMES, 200
        .eqv    FRAME_MS, 50
        .eqv    SKY, 0x00102040
        .eqv    BALL, 0x00FFC830

        .eqv    EXIT, 10
        .eqv    SLEEP, 32

        .data
display:
        .word   SKY:512                 # 32 * 16 cells

# s0, s1: the ball's column and row.  s2, s3: its step, 1 or -1 each.
# s4: the frames left.
        .text
main:   li      s0, 3
        li      s1, 5
        li      s2, 1
        li      s3, 1
        li      s4, FRAMES

frame:  li      a0, BALL
        jal     paint
        addi    s4, s4, -1
        beqz    s4, done
        li      a0, FRAME_MS
        li      a7, SLEEP
        ecall

        li      a0, SKY                 # erase one cell, not the whole picture
        jal     paint
        add     s0, s0, s2
        add     s1, s1, s3

        li      t0, LAST_COLUMN         # turn round at the left and right edges
        beqz    s0, turn_across
        bne     s0, t0, check_row
turn_across:
        neg     s2, s2
check_row:
        li      t0, LAST_ROW            # and at the top and bottom
        beqz    s1, turn_down
        bne     s1, t0, frame
turn_down:
        neg     s3, s3
        j       frame

done:   li      a7, EXIT
        ecall

# Paints the ball's cell in the colour a0. Changes t0 and t1.
paint:  li      t0, COLUMNS
        mul     t0, s1, t0
        add     t0, t0, s0              # the cell's number
        slli    t0, t0, 2               # four bytes to a cell
        la      t1, display
        add     t0, t0, t1
        sw      a0, 0(t0)
        ret
