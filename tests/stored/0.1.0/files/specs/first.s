        .include "calls.inc"
        .globl  echo

# Prints a line as it is, and a number twice as large.
echo:   mv      s2, ra
        la      a0, line
        li      a1, 64
        service(8)
        service(4)
        service(5)
        jal     twice
        mv      s1, a0
        service(1)
        jr      s2

greet:  lw      a0, 4(a1)
        service(4)
        service(10)

# Copies the file at `name` to out.txt.
copy:   la      a0, name
        li      a1, 0
        service(1024)
        la      a1, line
        li      a2, 64
        service(63)
        mv      a2, a0
        la      a0, copied
        li      a1, 1
        service(1024)
        la      a1, line
        service(64)
        ret

paint:  li      t0, 0xff8000
        sw      t0, list+20, t1
        ret

patch:  lw      t0, one
        sw      t0, two, t1
two:    li      a0, 2
        ret
one:    li      a0, 1

spin:   addi    a0, a0, 1
        j       spin

doze:   addi    s0, s0, 1
        li      a0, 10
        service(32)
        j       doze

draw:   li      a0, 0
        li      a1, 100
        service(42)
        ret

        .data
copied: .string "out.txt"
