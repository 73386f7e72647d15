# Sieve of Eratosthenes, N rounds. Round r (N down to 1) sieves the numbers
# below 20000 + r. Prints the sum of all primes found, modulo 2^32.
# N must be at most 40000.
        .data
flags:  .space  60004

        .text
main:   li      $v0, 5
        syscall
        move    $s0, $v0                # rounds left
        li      $s1, 0                  # checksum
        la      $s2, flags
round:  blez    $s0, done
        li      $s3, 20000
        addu    $s3, $s3, $s0           # limit
        addu    $s4, $s2, $s3           # one past the last flag
        move    $t0, $s2
clear:  sb      $zero, 0($t0)
        addiu   $t0, $t0, 1
        bltu    $t0, $s4, clear
        li      $t0, 2                  # candidate
        li      $t3, 1
scan:   addu    $t1, $s2, $t0
        lbu     $t2, 0($t1)
        bnez    $t2, next
        addu    $s1, $s1, $t0
        addu    $t1, $t1, $t0
        bgeu    $t1, $s4, next
strike: sb      $t3, 0($t1)
        addu    $t1, $t1, $t0
        bltu    $t1, $s4, strike
next:   addiu   $t0, $t0, 1
        blt     $t0, $s3, scan
        addiu   $s0, $s0, -1
        j       round
done:   move    $a0, $s1
        li      $v0, 36                 # print unsigned
        syscall
        li      $a0, 10
        li      $v0, 11
        syscall
        li      $v0, 10
        syscall
