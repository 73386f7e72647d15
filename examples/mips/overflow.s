# A handler in the kernel's text catches an arithmetic overflow, and the program goes on.
        .data
done:   .asciiz " is the last power of 3 that fits.\n"

        .text
main:   li      $s0, 1
        li      $s7, 0                  # the handler sets this
triple: move    $a0, $s0
        add     $t0, $s0, $s0           # `add` traps where `addu` would wrap around
        add     $s0, $t0, $s0
        beqz    $s7, triple

        li      $v0, 1
        syscall
        la      $a0, done
        li      $v0, 4
        syscall
        li      $v0, 10
        syscall

# Only $k0 and $k1 are the handler's to change. Pseudo-instructions would change $at too.
        .ktext  0x80000180
        mfc0    $s7, $13                # the cause
        mfc0    $k0, $14                # the address of the instruction that trapped
        addiu   $k0, $k0, 4
        mtc0    $k0, $14
        eret
