# A square moved by keys: w, a, s and d move it, and q quits.
#
# The keyboard is two words of memory. Bit 0 of the first says that a key is
# waiting; reading the key from the second clears that bit.
# @screen unit=16 width=512 height=512 base=display

        .eqv    SIDE, 4                 # of the square, in cells
        .eqv    LAST_PLACE, 28          # 32 - SIDE
        .eqv    ROW_BYTES, 128          # 32 cells of 4 bytes
        .eqv    PAUSE_MS, 10
        .eqv    PAPER, 0x00202028
        .eqv    INK, 0x0040A0FF

        .eqv    KEYBOARD, 0xFFFF0000
        .eqv    PRINT_STRING, 4
        .eqv    EXIT, 10
        .eqv    SLEEP, 32

# If the key in t1 is %key, moves the place in s2, s3 by %across, %down.
        .macro  move_on(%key, %across, %down)
        li      t0, %key
        bne     t1, t0, other
        addi    s2, s2, %across
        addi    s3, s3, %down
other:
        .end_macro

        .data
display:
        .word   PAPER:1024              # 32 * 32 cells
help:   .asciz  "Move with w a s d.\nQuit with q.\n"

# s0, s1: the column and row of the square's top left cell.
# s2, s3: the place that the key asks for.
        .text
main:   la      a0, help
        li      a7, PRINT_STRING
        ecall
        li      s0, 14
        li      s1, 14
draw:   li      a0, INK
        jal     paint

wait:   li      a0, PAUSE_MS
        li      a7, SLEEP
        ecall
        li      t0, KEYBOARD
        lw      t1, 0(t0)
        andi    t1, t1, 1
        beqz    t1, wait
        lw      t1, 4(t0)

        li      t0, 'q'
        beq     t1, t0, quit
        mv      s2, s0
        mv      s3, s1
        move_on('w', 0, -1)
        move_on('a', -1, 0)
        move_on('s', 0, 1)
        move_on('d', 1, 0)

        li      t0, LAST_PLACE          # unsigned, -1 is too large as well
        bgtu    s2, t0, wait
        bgtu    s3, t0, wait

        li      a0, PAPER
        jal     paint
        mv      s0, s2
        mv      s1, s3
        j       draw

quit:   li      a7, EXIT
        ecall

# Paints the square in the colour a0. Changes t0 to t3.
paint:  slli    t0, s1, 5               # 32 cells to a row
        add     t0, t0, s0
        slli    t0, t0, 2
        la      t1, display
        add     t0, t0, t1              # the start of the square's first row
        li      t1, SIDE                # rows left
paint_row:
        mv      t2, t0
        li      t3, SIDE                # cells left in this row
paint_cell:
        sw      a0, 0(t2)
        addi    t2, t2, 4
        addi    t3, t3, -1
        bnez    t3, paint_cell
        addi    t0, t0, ROW_BYTES
        addi    t1, t1, -1
        bnez    t1, paint_row
        ret
