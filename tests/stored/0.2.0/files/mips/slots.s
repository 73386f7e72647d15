        b       over
        li      $t0, 1
        li      $t1, 1
over:   li      $v0, 10
        syscall
