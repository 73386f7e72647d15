# Bit-at-a-time CRC-32 (the zlib one) of N bytes, where byte i is
# (i xor (i >> 8)) and 255. No memory traffic: registers and branches only.
        .text
main:   li      $v0, 5
        syscall
        move    $s0, $v0                # N
        li      $s1, 0xEDB88320
        li      $a0, -1                 # running CRC
        li      $t0, 0                  # i
        blez    $s0, done
byte:   srl     $t1, $t0, 8
        xor     $t1, $t1, $t0
        andi    $t1, $t1, 255
        xor     $a0, $a0, $t1
        li      $t2, 8
bit:    andi    $t3, $a0, 1
        negu    $t3, $t3
        and     $t3, $t3, $s1
        srl     $a0, $a0, 1
        xor     $a0, $a0, $t3
        addiu   $t2, $t2, -1
        bnez    $t2, bit
        addiu   $t0, $t0, 1
        blt     $t0, $s0, byte
done:   not     $a0, $a0
        li      $v0, 36                 # print unsigned
        syscall
        li      $a0, 10
        li      $v0, 11
        syscall
        li      $v0, 10
        syscall
