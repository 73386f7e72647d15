# N rounds of: fill 10000 words from a xorshift generator, quicksort them as
# signed numbers, fold them into a hash (h = h * 31 + x). Prints the hash.
        .data
items:  .space  40000

        .text
main:   li      $v0, 5
        syscall
        move    $s2, $v0                # rounds left
        li      $s3, 0                  # hash
        li      $s4, 0x12345678         # generator state
        la      $s5, items
        li      $t0, 40000
        addu    $s6, $s5, $t0           # one past the last item
round:  blez    $s2, done
        move    $t0, $s5
fill:   sll     $t1, $s4, 13
        xor     $s4, $s4, $t1
        srl     $t1, $s4, 17
        xor     $s4, $s4, $t1
        sll     $t1, $s4, 5
        xor     $s4, $s4, $t1
        sw      $s4, 0($t0)
        addiu   $t0, $t0, 4
        bltu    $t0, $s6, fill
        move    $a0, $s5
        addiu   $a1, $s6, -4
        jal     sort
        move    $t0, $s5
        li      $t2, 31
hash:   lw      $t1, 0($t0)
        mul     $s3, $s3, $t2
        addu    $s3, $s3, $t1
        addiu   $t0, $t0, 4
        bltu    $t0, $s6, hash
        addiu   $s2, $s2, -1
        j       round
done:   move    $a0, $s3
        li      $v0, 36                 # print unsigned
        syscall
        li      $a0, 10
        li      $v0, 11
        syscall
        li      $v0, 10
        syscall

# sort($a0 = first item, $a1 = last item); the last item is the pivot.
sort:   bgeu    $a0, $a1, sorted
        addiu   $sp, $sp, -16
        sw      $ra, 12($sp)
        sw      $s0, 8($sp)
        sw      $s1, 4($sp)
        move    $s1, $a1
        lw      $t0, 0($a1)
        move    $s0, $a0                # where the next small item goes
        move    $t1, $a0
split:  lw      $t2, 0($t1)
        bge     $t2, $t0, keep
        lw      $t3, 0($s0)
        sw      $t2, 0($s0)
        sw      $t3, 0($t1)
        addiu   $s0, $s0, 4
keep:   addiu   $t1, $t1, 4
        bltu    $t1, $a1, split
        lw      $t3, 0($s0)
        sw      $t0, 0($s0)
        sw      $t3, 0($a1)
        addiu   $a1, $s0, -4
        jal     sort
        addiu   $a0, $s0, 4
        move    $a1, $s1
        jal     sort
        lw      $s1, 4($sp)
        lw      $s0, 8($sp)
        lw      $ra, 12($sp)
        addiu   $sp, $sp, 16
sorted: jr      $ra
