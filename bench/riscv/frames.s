# Draws N frames of 16 bouncing balls on a screen of 128 by 128, as a game does, and prints a hash of each frame's diagonal.
        .data
screen: .space  65536
balls:  .space  256                     # x, y and the two speeds of each

        .text
main:   li      a7, 5
        ecall
        mv      s0, a0
        li      s1, 0
        la      t0, balls
        li      t1, 16
serve:  slli    t2, t1, 2
        sw      t2, 0(t0)
        xori    t2, t2, 45
        sw      t2, 4(t0)
        andi    t2, t1, 3
        addi    t2, t2, 1
        sw      t2, 8(t0)
        srli    t2, t1, 2
        addi    t2, t2, 1
        sw      t2, 12(t0)
        addi    t0, t0, 16
        addi    t1, t1, -1
        bnez    t1, serve

frame:  la      t0, screen
        la      t1, balls
        li      t2, 0x102030
clear:  sw      t2, 0(t0)
        addi    t0, t0, 4
        bltu    t0, t1, clear
        la      s2, balls
        li      s3, 16
ball:   mv      a0, s2
        jal     move
        addi    a0, s2, 4
        jal     move
        jal     draw
        addi    s2, s2, 16
        addi    s3, s3, -1
        bnez    s3, ball
        la      t0, screen
        la      t1, balls
look:   lw      t2, 0(t0)
        slli    t3, s1, 5
        add     s1, s1, t3
        xor     s1, s1, t2
        addi    t0, t0, 516
        bltu    t0, t1, look
        addi    s0, s0, -1
        bnez    s0, frame

        mv      a0, s1
        li      a7, 36                  # print unsigned
        ecall
        li      a0, 10
        li      a7, 11
        ecall
        li      a7, 10
        ecall

# Moves the coordinate at a0, or turns it round at a wall.
move:   lw      t0, 0(a0)
        lw      t1, 8(a0)
        add     t0, t0, t1
        li      t2, 112
        bgeu    t0, t2, bounce
        sw      t0, 0(a0)
        ret
bounce: neg     t1, t1
        sw      t1, 8(a0)
        ret

# Draws the ball at s2 as a disc, in a colour made of s3.
draw:   addi    sp, sp, -16
        sw      ra, 12(sp)
        sw      s4, 8(sp)
        sw      s5, 4(sp)
        li      s5, 0
line:   li      s4, 0
dot:    addi    t0, s4, -8
        mul     t0, t0, t0
        addi    t1, s5, -8
        mul     t1, t1, t1
        add     t0, t0, t1
        li      t1, 56
        bgt     t0, t1, outside
        lw      a0, 0(s2)
        add     a0, a0, s4
        lw      a1, 4(s2)
        add     a1, a1, s5
        slli    a2, s3, 11
        jal     plot
outside:
        addi    s4, s4, 1
        li      t0, 16
        blt     s4, t0, dot
        addi    s5, s5, 1
        blt     s5, t0, line
        lw      s5, 4(sp)
        lw      s4, 8(sp)
        lw      ra, 12(sp)
        addi    sp, sp, 16
        ret

plot:   slli    t0, a1, 7
        add     t0, t0, a0
        slli    t0, t0, 2
        la      t1, screen
        add     t0, t0, t1
        sw      a2, 0(t0)
        ret
