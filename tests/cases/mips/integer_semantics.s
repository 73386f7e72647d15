# Every integer instruction on values at the edges, with a handler that adds each cause to the hash.
        .data
values: .word   0, 1, -1, 33, -7, 0x7fffffff, 0x80000000, 0x12345678
cell:   .space  8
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

        try("add $t0, $t1, $t2", case0)
        try("addu $t0, $t1, $t2", case1)
        try("sub $t0, $t1, $t2", case2)
        try("subu $t0, $t1, $t2", case3)
        try("and $t0, $t1, $t2", case4)
        try("or $t0, $t1, $t2", case5)
        try("xor $t0, $t1, $t2", case6)
        try("nor $t0, $t1, $t2", case7)
        try("slt $t0, $t1, $t2", case8)
        try("sltu $t0, $t1, $t2", case9)
        try("movz $t0, $t1, $t2", case10)
        try("movn $t0, $t1, $t2", case11)
        try("sllv $t0, $t1, $t2", case12)
        try("srlv $t0, $t1, $t2", case13)
        try("srav $t0, $t1, $t2", case14)
        try("mul $t0, $t1, $t2", case15)
        try("mulu $t0, $t1, $t2", case16)
        try("mulo $t0, $t1, $t2", case17)
        try("mulou $t0, $t1, $t2", case18)
        try("div $t0, $t1, $t2", case19)
        try("divu $t0, $t1, $t2", case20)
        try("rem $t0, $t1, $t2", case21)
        try("remu $t0, $t1, $t2", case22)
        try("seq $t0, $t1, $t2", case23)
        try("sne $t0, $t1, $t2", case24)
        try("sge $t0, $t1, $t2", case25)
        try("sgeu $t0, $t1, $t2", case26)
        try("sgt $t0, $t1, $t2", case27)
        try("sgtu $t0, $t1, $t2", case28)
        try("sle $t0, $t1, $t2", case29)
        try("sleu $t0, $t1, $t2", case30)
        try("rol $t0, $t1, $t2", case31)
        try("ror $t0, $t1, $t2", case32)
        try("mult $t1, $t2", case33)
        try("multu $t1, $t2", case34)
        try("div $t1, $t2", case35)
        try("divu $t1, $t2", case36)
        try("madd $t1, $t2", case37)
        try("maddu $t1, $t2", case38)
        try("msub $t1, $t2", case39)
        try("msubu $t1, $t2", case40)
        try("tge $t1, $t2", case41)
        try("tgeu $t1, $t2", case42)
        try("tlt $t1, $t2", case43)
        try("tltu $t1, $t2", case44)
        try("teq $t1, $t2", case45)
        try("tne $t1, $t2", case46)
        try("clo $t0, $t1", case47)
        try("clz $t0, $t1", case48)
        try("abs $t0, $t1", case49)
        try("neg $t0, $t1", case50)
        try("negu $t0, $t1", case51)
        try("not $t0, $t1", case52)
        try("addi $t0, $t1, -2", case53)
        try("addiu $t0, $t1, -2", case54)
        try("slti $t0, $t1, -2", case55)
        try("sltiu $t0, $t1, -2", case56)
        try("andi $t0, $t1, -2", case57)
        try("ori $t0, $t1, -2", case58)
        try("xori $t0, $t1, -2", case59)
        try("tgei $t1, -1", case60)
        try("tgeiu $t1, -1", case61)
        try("tlti $t1, -1", case62)
        try("tltiu $t1, -1", case63)
        try("teqi $t1, -1", case64)
        try("tnei $t1, -1", case65)
        try("sll $t0, $t1, 7", case66)
        try("srl $t0, $t1, 7", case67)
        try("sra $t0, $t1, 7", case68)
        try("beq $t1, $t2, taken", case69)
        try("bne $t1, $t2, taken", case70)
        try("blt $t1, $t2, taken", case71)
        try("bltu $t1, $t2, taken", case72)
        try("ble $t1, $t2, taken", case73)
        try("bleu $t1, $t2, taken", case74)
        try("bgt $t1, $t2, taken", case75)
        try("bgtu $t1, $t2, taken", case76)
        try("bge $t1, $t2, taken", case77)
        try("bgeu $t1, $t2, taken", case78)
        try("ble $t1, 1, taken", case79)
        try("bgt $t1, 0x7fffffff, taken", case80)
        try("blez $t1, taken", case81)
        try("bgtz $t1, taken", case82)
        try("bltz $t1, taken", case83)
        try("bgez $t1, taken", case84)
        try("bltzal $t1, linked", case85)
        try("bgezal $t1, linked", case86)
        try("jalr $t9, $t9", case87)
        try("lb $t0, cell($t3)", case88)
        try("lbu $t0, cell($t3)", case89)
        try("lh $t0, cell($t3)", case90)
        try("lhu $t0, cell($t3)", case91)
        try("lw $t0, cell($t3)", case92)
        try("ll $t0, cell($t3)", case93)
        try("lwl $t0, cell($t3)", case94)
        try("lwr $t0, cell($t3)", case95)
        try("ulw $t0, cell($t3)", case96)
        try("ulh $t0, cell($t3)", case97)
        try("ulhu $t0, cell($t3)", case98)
        try("sb $t0, cell($t3)", case99)
        try("sh $t0, cell($t3)", case100)
        try("sw $t0, cell($t3)", case101)
        try("sc $t0, cell($t3)", case102)
        try("swl $t0, cell($t3)", case103)
        try("swr $t0, cell($t3)", case104)
        try("usw $t0, cell($t3)", case105)
        try("ush $t0, cell($t3)", case106)
        li      $v0, 10
        syscall

on_all_pairs:
        move    $s3, $ra
        li      $s7, 0
        li      $s0, 0
outer:  li      $s1, 0
inner:
        lw      $t1, values($s0)
        lw      $t2, values($s1)
        li      $t0, 0x0badf00d
        srl     $t3, $s1, 2
        andi    $t3, $t3, 3
        sd      $t1, cell
        mthi    $t2
        mtlo    $t0
        la      $t9, back
        jalr    $s2
back:
        mfhi    $t4
        mflo    $t5
        ld      $t6, cell
        fold($t0)
        fold($t4)
        fold($t5)
        fold($t6)
        fold($t7)
        addiu   $s1, $s1, 4
        blt     $s1, 32, inner
        addiu   $s0, $s0, 4
        blt     $s0, 32, outer
        jr      $s3

taken:  addiu   $s7, $s7, 1
        jr      $ra
linked: addu    $s7, $s7, $ra
        jr      $t9
case0: add $t0, $t1, $t2
        jr $t9
case1: addu $t0, $t1, $t2
        jr $t9
case2: sub $t0, $t1, $t2
        jr $t9
case3: subu $t0, $t1, $t2
        jr $t9
case4: and $t0, $t1, $t2
        jr $t9
case5: or $t0, $t1, $t2
        jr $t9
case6: xor $t0, $t1, $t2
        jr $t9
case7: nor $t0, $t1, $t2
        jr $t9
case8: slt $t0, $t1, $t2
        jr $t9
case9: sltu $t0, $t1, $t2
        jr $t9
case10: movz $t0, $t1, $t2
        jr $t9
case11: movn $t0, $t1, $t2
        jr $t9
case12: sllv $t0, $t1, $t2
        jr $t9
case13: srlv $t0, $t1, $t2
        jr $t9
case14: srav $t0, $t1, $t2
        jr $t9
case15: mul $t0, $t1, $t2
        jr $t9
case16: mulu $t0, $t1, $t2
        jr $t9
case17: mulo $t0, $t1, $t2
        jr $t9
case18: mulou $t0, $t1, $t2
        jr $t9
case19: div $t0, $t1, $t2
        jr $t9
case20: divu $t0, $t1, $t2
        jr $t9
case21: rem $t0, $t1, $t2
        jr $t9
case22: remu $t0, $t1, $t2
        jr $t9
case23: seq $t0, $t1, $t2
        jr $t9
case24: sne $t0, $t1, $t2
        jr $t9
case25: sge $t0, $t1, $t2
        jr $t9
case26: sgeu $t0, $t1, $t2
        jr $t9
case27: sgt $t0, $t1, $t2
        jr $t9
case28: sgtu $t0, $t1, $t2
        jr $t9
case29: sle $t0, $t1, $t2
        jr $t9
case30: sleu $t0, $t1, $t2
        jr $t9
case31: rol $t0, $t1, $t2
        jr $t9
case32: ror $t0, $t1, $t2
        jr $t9
case33: mult $t1, $t2
        jr $t9
case34: multu $t1, $t2
        jr $t9
case35: div $t1, $t2
        jr $t9
case36: divu $t1, $t2
        jr $t9
case37: madd $t1, $t2
        jr $t9
case38: maddu $t1, $t2
        jr $t9
case39: msub $t1, $t2
        jr $t9
case40: msubu $t1, $t2
        jr $t9
case41: tge $t1, $t2
        jr $t9
case42: tgeu $t1, $t2
        jr $t9
case43: tlt $t1, $t2
        jr $t9
case44: tltu $t1, $t2
        jr $t9
case45: teq $t1, $t2
        jr $t9
case46: tne $t1, $t2
        jr $t9
case47: clo $t0, $t1
        jr $t9
case48: clz $t0, $t1
        jr $t9
case49: abs $t0, $t1
        jr $t9
case50: neg $t0, $t1
        jr $t9
case51: negu $t0, $t1
        jr $t9
case52: not $t0, $t1
        jr $t9
case53: addi $t0, $t1, -2
        jr $t9
case54: addiu $t0, $t1, -2
        jr $t9
case55: slti $t0, $t1, -2
        jr $t9
case56: sltiu $t0, $t1, -2
        jr $t9
case57: andi $t0, $t1, -2
        jr $t9
case58: ori $t0, $t1, -2
        jr $t9
case59: xori $t0, $t1, -2
        jr $t9
case60: tgei $t1, -1
        jr $t9
case61: tgeiu $t1, -1
        jr $t9
case62: tlti $t1, -1
        jr $t9
case63: tltiu $t1, -1
        jr $t9
case64: teqi $t1, -1
        jr $t9
case65: tnei $t1, -1
        jr $t9
case66: sll $t0, $t1, 7
        jr $t9
case67: srl $t0, $t1, 7
        jr $t9
case68: sra $t0, $t1, 7
        jr $t9
case69: beq $t1, $t2, taken
        jr $t9
case70: bne $t1, $t2, taken
        jr $t9
case71: blt $t1, $t2, taken
        jr $t9
case72: bltu $t1, $t2, taken
        jr $t9
case73: ble $t1, $t2, taken
        jr $t9
case74: bleu $t1, $t2, taken
        jr $t9
case75: bgt $t1, $t2, taken
        jr $t9
case76: bgtu $t1, $t2, taken
        jr $t9
case77: bge $t1, $t2, taken
        jr $t9
case78: bgeu $t1, $t2, taken
        jr $t9
case79: ble $t1, 1, taken
        jr $t9
case80: bgt $t1, 0x7fffffff, taken
        jr $t9
case81: blez $t1, taken
        jr $t9
case82: bgtz $t1, taken
        jr $t9
case83: bltz $t1, taken
        jr $t9
case84: bgez $t1, taken
        jr $t9
case85: bltzal $t1, linked
        addu $s7, $s7, $ra
        jr $t9
case86: bgezal $t1, linked
        addu $s7, $s7, $ra
        jr $t9
case87: jalr $t9, $t9
        la $t9, back
        jr $t9
case88: lb $t0, cell($t3)
        jr $t9
case89: lbu $t0, cell($t3)
        jr $t9
case90: lh $t0, cell($t3)
        jr $t9
case91: lhu $t0, cell($t3)
        jr $t9
case92: lw $t0, cell($t3)
        jr $t9
case93: ll $t0, cell($t3)
        jr $t9
case94: lwl $t0, cell($t3)
        jr $t9
case95: lwr $t0, cell($t3)
        jr $t9
case96: ulw $t0, cell($t3)
        jr $t9
case97: ulh $t0, cell($t3)
        jr $t9
case98: ulhu $t0, cell($t3)
        jr $t9
case99: sb $t0, cell($t3)
        jr $t9
case100: sh $t0, cell($t3)
        jr $t9
case101: sw $t0, cell($t3)
        jr $t9
case102: sc $t0, cell($t3)
        jr $t9
case103: swl $t0, cell($t3)
        jr $t9
case104: swr $t0, cell($t3)
        jr $t9
case105: usw $t0, cell($t3)
        jr $t9
case106: ush $t0, cell($t3)
        jr $t9

        .ktext  0x80000180
        mfc0    $k0, $13
        addu    $s7, $s7, $k0
        mfc0    $k0, $14
        addiu   $k0, $k0, 4
        mtc0    $k0, $14
        eret
