# Transpose: a lab in which a matrix is copied in blocks to spare the cache. This is its solution.
# Students begin with transpose-starter.s. Run either with --dcache 'size=2048 ways=4 line=32' to see its misses.

        .eqv    SIZE, 32        # words in a row, and rows in a matrix
        .eqv    BLOCK, 8        # words in a line of the cache
        .eqv    EXIT, 10

        .data
source: .space  4096
target: .space  4096

        .text
main:   jal     transpose
        li      a7, EXIT
        ecall

# Stores the word in row i and column j of `source` in row j and column i of `target`.
transpose:
        la      a0, source
        la      a1, target
        li      a2, SIZE
        li      a3, 0           # the block's first row
band:   li      a4, 0           # its first column
        addi    a5, a3, BLOCK
block:  addi    a6, a4, BLOCK
        mv      t0, a3          # i
row:    mv      t1, a4          # j
word:
        slli    t2, t0, 5
        add     t2, t2, t1
        slli    t2, t2, 2
        add     t2, t2, a0
        lw      t3, 0(t2)       # source[i][j]
        slli    t2, t1, 5
        add     t2, t2, t0
        slli    t2, t2, 2
        add     t2, t2, a1
        sw      t3, 0(t2)       # target[j][i]
        addi    t1, t1, 1
        blt     t1, a6, word
        addi    t0, t0, 1
        blt     t0, a5, row
        mv      a4, a6
        blt     a4, a2, block
        mv      a3, a5
        blt     a3, a2, band
        ret
