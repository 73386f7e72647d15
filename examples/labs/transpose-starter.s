# `transpose` gives the right answer, but every one of its stores misses the cache. Work through the matrix in blocks,
# so that each line of the cache is used up before it is put out.
#
#   asmlab run transpose-starter.s --dcache 'size=2048 ways=4 line=32'
#   asmlab test transpose.test.toml --program transpose-starter.s

        .eqv    SIZE, 32        # words in a row, and rows in a matrix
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
        li      t0, 0           # i
row:    li      t1, 0           # j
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
        blt     t1, a2, word
        addi    t0, t0, 1
        blt     t0, a2, row
        ret
