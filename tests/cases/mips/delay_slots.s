# With delay slots: what runs, in which order, and where calls return to.
# @delay-slots
        .macro  show(%register)
        move    $a0, %register
        syscall
        .end_macro

        li      $v0, 34
        li      $s0, 0
        b       first
        addiu   $s0, $s0, 1             # runs
        addiu   $s0, $s0, 0x10          # does not
first:  bne     $zero, $zero, first
        addiu   $s0, $s0, 0x100         # runs once
        jal     callee
        move    $s1, $ra                # already linked
        show($s0)
        show($s1)
        la      $t0, callee
        jalr    $t0
        li      $t0, 0                  # too late to matter
        b       second
        li      $s2, 0x12345678         # only the first half is in the slot
second: show($s2)
        b       third
        syscall
third:  beq     $s0, $zero, third       # not taken, so the jump in its slot is
        j       fourth
        addiu   $s0, $s0, 2
        addiu   $s0, $s0, 0x20
fourth: j       fifth                   # taken, so the jump in its slot is lost
        j       first
        addiu   $s0, $s0, 4
        addiu   $s0, $s0, 0x40
fifth:  li      $t1, 1000
loop:   addiu   $t1, $t1, -1
        bgtz    $t1, loop
        addu    $s0, $s0, $t1
        li      $t1, 7
        div     $s3, $s0, $t1
        mulo    $s3, $s3, $t1
        show($s3)
        li      $v0, 10
        syscall
callee: jr      $ra
        addiu   $s0, $s0, 0x1000
