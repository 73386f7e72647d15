# What coprocessor 0 holds after each kind of exception, failed system calls among them.
        .data
        .word   0
odd:    .word   1, 2
        .text
        lw      $t0, odd + 1
        sh      $t0, odd + 1
        lw      $t0, 0($zero)
        sb      $t0, 0x10400000
        l.d     $f0, odd
        s.d     $f0, odd
        la      $t1, own
own:    lw      $t0, 0($t1)
        sw      $t0, 0($t1)
        lw      $t0, 0x80000180
        li      $v0, 99
        syscall
        li      $v0, 5                  # the input is no number
        syscall
        li      $v0, 4
        li      $a0, 12
        syscall
        li      $v0, 9
        li      $a0, -4
        syscall
        break
        break   7
        div     $t0, $t1, $zero
        teq     $zero, $zero
        li      $t0, 0x80000000
        addi    $t0, $t0, -1
        mtc0    $t0, $9                 # no such register
        mfc0    $a0, $9
        li      $v0, 34
        syscall
        mfc0    $a0, $12
        syscall
        lw      $a0, count
        syscall

        .kdata
count:  .word   0

        .macro  show(%register, %after)
        mfc0    $a0, %register
        li      $v0, 34
        syscall
        li      $a0, %after
        li      $v0, 11
        syscall
        .end_macro

        .ktext  0x80000180
        j       handler
        .ktext  0x80001000
handler:
        show($8, ' ')
        show($12, ' ')
        show($13, ' ')
        show($14, '\n')
        lw      $k0, count
        addiu   $k0, $k0, 1
        sw      $k0, count
        mfc0    $k0, $14
        addiu   $k0, $k0, 4
        mtc0    $k0, $14
        eret
