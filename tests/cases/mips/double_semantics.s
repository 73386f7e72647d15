# Every instruction on doubles, on values at the edges, NaN among them.
        .data
values: .double 0, -0.0, 1, 2.5, -3.5, 0.1, -0.6, 2147483648.0, -2147483648.0, -2147483648.5, -3e9, 3e38
        .word   1, 0, 0, 0x7ff00000, 0, 0xfff00000, 1, 0xfff40000
        .text
        .macro  show(%name)
        .data
name:   .asciiz %name
        .text
        la      $a0, name
        li      $v0, 4
        syscall
        li      $a0, ' '
        li      $v0, 11
        syscall
        move    $a0, $s7
        li      $v0, 34
        syscall
        li      $a0, '\n'
        li      $v0, 11
        syscall
        .end_macro

        .macro  fold(%register)
        mul     $s7, $s7, 33
        rol     $s7, $s7, 5
        addu    $s7, $s7, %register
        .end_macro

# Runs the subroutine on every pair of values, and prints a hash of all that it changed.
        .macro  try(%name, %subroutine)
        la      $s2, %subroutine
        jal     on_all_pairs
        show(%name)
        .end_macro

        try("add.d $f0, $f2, $f4", case0)
        try("sub.d $f0, $f2, $f4", case1)
        try("mul.d $f0, $f2, $f4", case2)
        try("div.d $f0, $f2, $f4", case3)
        try("sqrt.d $f0, $f2", case4)
        try("abs.d $f0, $f2", case5)
        try("neg.d $f0, $f2", case6)
        try("mov.d $f0, $f2", case7)
        try("round.w.d $f0, $f2", case8)
        try("trunc.w.d $f0, $f2", case9)
        try("ceil.w.d $f0, $f2", case10)
        try("floor.w.d $f0, $f2", case11)
        try("cvt.w.d $f0, $f2", case12)
        try("cvt.s.d $f0, $f2", case13)
        try("cvt.d.w $f0, $f2", case14)
        try("c.eq.d $f2, $f4", case15)
        try("c.lt.d $f2, $f4", case16)
        try("c.le.d $f2, $f4", case17)
        try("c.lt.d 5, $f2, $f4", case18)
        try("movf.d $f0, $f2, 3", case19)
        try("movt.d $f0, $f2, 3", case20)
        try("movf $t0, $s1, 6", case21)
        try("movt $t0, $s1, 6", case22)
        try("movz.d $f0, $f2, $s1", case23)
        try("movn.d $f0, $f2, $s1", case24)
        li      $v0, 10
        syscall

on_all_pairs:
        move    $s3, $ra
        li      $s7, 0
        li      $s0, 0
outer:  li      $s1, 0
inner:
        l.d     $f2, values($s0)
        l.d     $f4, values($s1)
        mtc1.d  $s0, $f0
        la      $t9, back
        jalr    $s2
back:
        mfc1.d  $t4, $f0
        fold($t4)
        fold($t5)
        addiu   $s1, $s1, 8
        blt     $s1, 128, inner
        addiu   $s0, $s0, 8
        blt     $s0, 128, outer
        jr      $s3

taken:  addiu   $s7, $s7, 1
        jr      $ra
linked: addu    $s7, $s7, $ra
        jr      $t9
case0: add.d $f0, $f2, $f4
        jr $t9
case1: sub.d $f0, $f2, $f4
        jr $t9
case2: mul.d $f0, $f2, $f4
        jr $t9
case3: div.d $f0, $f2, $f4
        jr $t9
case4: sqrt.d $f0, $f2
        jr $t9
case5: abs.d $f0, $f2
        jr $t9
case6: neg.d $f0, $f2
        jr $t9
case7: mov.d $f0, $f2
        jr $t9
case8: round.w.d $f0, $f2
        jr $t9
case9: trunc.w.d $f0, $f2
        jr $t9
case10: ceil.w.d $f0, $f2
        jr $t9
case11: floor.w.d $f0, $f2
        jr $t9
case12: cvt.w.d $f0, $f2
        jr $t9
case13: cvt.s.d $f0, $f2
        jr $t9
case14: cvt.d.w $f0, $f2
        jr $t9
case15: c.eq.d $f2, $f4
        bc1t taken
        jr $t9
case16: c.lt.d $f2, $f4
        bc1t taken
        jr $t9
case17: c.le.d $f2, $f4
        bc1t taken
        jr $t9
case18: c.lt.d 5, $f2, $f4
        bc1f 5, taken
        jr $t9
case19: movf.d $f0, $f2, 3
        c.le.d 3, $f2, $f4
        jr $t9
case20: movt.d $f0, $f2, 3
        c.le.d 3, $f2, $f4
        jr $t9
case21: movf $t0, $s1, 6
        c.lt.d 6, $f2, $f4
        addu $s7, $s7, $t0
        jr $t9
case22: movt $t0, $s1, 6
        c.lt.d 6, $f2, $f4
        addu $s7, $s7, $t0
        jr $t9
case23: movz.d $f0, $f2, $s1
        jr $t9
case24: movn.d $f0, $f2, $s1
        jr $t9

        .ktext  0x80000180
        mfc0    $k0, $13
        addu    $s7, $s7, $k0
        mfc0    $k0, $14
        addiu   $k0, $k0, 4
        mtc0    $k0, $14
        eret
