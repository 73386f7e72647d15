# Prints the Nth Fibonacci number, computed by plain double recursion.
        .text
main:   li      $v0, 5
        syscall
        move    $a0, $v0
        jal     fib
        li      $v0, 36                 # print unsigned
        syscall
        li      $a0, 10
        li      $v0, 11
        syscall
        li      $v0, 10
        syscall

fib:    li      $t0, 2
        blt     $a0, $t0, leaf
        addiu   $sp, $sp, -16
        sw      $ra, 12($sp)
        sw      $s0, 8($sp)
        sw      $s1, 4($sp)
        move    $s0, $a0
        addiu   $a0, $s0, -1
        jal     fib
        move    $s1, $a0
        addiu   $a0, $s0, -2
        jal     fib
        addu    $a0, $a0, $s1
        lw      $s1, 4($sp)
        lw      $s0, 8($sp)
        lw      $ra, 12($sp)
        addiu   $sp, $sp, 16
leaf:   jr      $ra
