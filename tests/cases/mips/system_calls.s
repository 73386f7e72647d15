# Where each system call takes its arguments and leaves its results.
        .data
path:   .asciiz "note.txt"
buffer: .space  16
        .macro  system(%service)
        li      $v0, %service
        syscall
        .end_macro
        .macro  print(%service)
        system(%service)
        li      $a0, '\n'
        system(11)
        .end_macro
        .macro  result
        move    $a0, $v0
        print(1)
        .end_macro

        .text
        system(5)
        result
        system(6)
        mov.s   $f12, $f0
        print(2)
        system(7)
        mov.d   $f12, $f0
        print(3)
        system(12)
        result
        la      $a0, buffer
        li      $a1, 6
        system(8)
        print(4)
        li      $a0, 5
        system(9)
        li      $a0, 1
        system(9)
        move    $a0, $v0
        print(34)
        print(35)
        li      $a0, -1
        print(36)

        li      $a0, 3
        li      $a1, -12345
        system(40)
        system(41)
        print(1)
        li      $a0, 3
        li      $a1, 1000
        system(42)
        print(1)
        li      $a0, 3
        system(43)
        mov.s   $f12, $f0
        print(2)
        li      $a0, 3
        system(44)
        mov.d   $f12, $f0
        print(3)

        .macro  open(%mode)
        la      $a0, path
        li      $a1, %mode
        system(13)
        move    $s0, $v0
        result
        .end_macro
        .macro  transfer(%service, %place, %size)
        move    $a0, $s0
        la      $a1, %place
        li      $a2, %size
        system(%service)
        result
        .end_macro
        .macro  close
        move    $a0, $s0
        system(16)
        .end_macro
        open(1)
        transfer(15, path, 4)
        close
        open(9)
        transfer(15, path, 8)
        transfer(14, buffer, 4)
        close
        open(0)
        transfer(14, buffer, 15)
        transfer(14, buffer, 15)
        close
        sb      $s0, path               # now the name of no file
        open(0)
        li      $s0, 1
        transfer(15, buffer, 12)
        li      $a0, 0
        system(17)
        print(1)
