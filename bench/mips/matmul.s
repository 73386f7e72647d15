# C = A * B for N x N matrices of words, wrapping modulo 2^32. A and B come
# from a linear congruential generator. Prints a hash of C (h = h * 31 + c).
# N must be 1 to 570, so that three matrices fit in the heap.
        .text
main:   li      $v0, 5
        syscall
        move    $s0, $v0                # N
        sll     $s1, $s0, 2             # bytes in a row
        mul     $s2, $s1, $s0           # bytes in a matrix
        sll     $a0, $s2, 1
        addu    $a0, $a0, $s2
        li      $v0, 9
        syscall
        move    $s3, $v0                # A
        addu    $s4, $s3, $s2           # B
        addu    $s5, $s4, $s2           # C
        move    $t0, $s3
        li      $t1, 1
        li      $t2, 1664525
        li      $t3, 1013904223
fill:   mul     $t1, $t1, $t2
        addu    $t1, $t1, $t3
        srl     $t4, $t1, 16
        sw      $t4, 0($t0)
        addiu   $t0, $t0, 4
        bltu    $t0, $s5, fill
        move    $s6, $s3                # current row of A
        move    $s7, $s5                # next element of C
row:    move    $t7, $s4                # current column of B
        addu    $t8, $s6, $s1           # end of the row of A
        addu    $t9, $s4, $s1           # end of the first row of B
column: move    $t0, $s6
        move    $t1, $t7
        li      $t2, 0
dot:    lw      $t3, 0($t0)
        lw      $t4, 0($t1)
        mul     $t3, $t3, $t4
        addu    $t2, $t2, $t3
        addiu   $t0, $t0, 4
        addu    $t1, $t1, $s1
        bltu    $t0, $t8, dot
        sw      $t2, 0($s7)
        addiu   $s7, $s7, 4
        addiu   $t7, $t7, 4
        bltu    $t7, $t9, column
        move    $s6, $t8
        bltu    $s6, $s4, row
        li      $a0, 0
        li      $t2, 31
hash:   lw      $t1, 0($s5)
        mul     $a0, $a0, $t2
        addu    $a0, $a0, $t1
        addiu   $s5, $s5, 4
        bltu    $s5, $s7, hash
        li      $v0, 36                 # print unsigned
        syscall
        li      $a0, 10
        li      $v0, 11
        syscall
        li      $v0, 10
        syscall
