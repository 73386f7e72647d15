# Every form of every instruction and pseudo-instruction, with numbers on both sides of each change of length.
.data
.space 8
near: .word 0
.space 32754
far: .byte 0
.text
back:
abs $6, $k0
abs.d $f16, $f6
abs.s $f28, $f21
add $k1, $2, $t7
add $s1, $6, -32768
add $k0, $8, -1
add $s7, $t4, 0
add $s3, $25, 32767
add $k1, $0, -32769
add $22, $zero, 65536
add $16, $23, 0x7fffffff
add $17, $s1, 0x12348000
add $s1, $29, 0xffff7ffe
add $s2, $t1, 40000
add $s2, $t8, -5
add $zero, $23, 12
add.d $f26, $f4, $f22
add.s $f18, $f1, $f26
addi $12, $t8, -32768
addi $t0, $a3, -1
addi $0, $s4, 0
addi $12, $t5, 32767
addi $12, $v0, -32769
addi $fp, $s7, 65536
addi $a0, $fp, 0x7fffffff
addi $s7, $zero, 0x12348000
addi $fp, $17, 0xffff7ffe
addi $t3, $s4, 40000
addi $s5, $s5, -5
addi $21, $t7, 12
addiu $sp, $s4, -32768
addiu $s7, $3, -1
addiu $22, $fp, 0
addiu $sp, $t1, 32767
addiu $s5, $k1, -32769
addiu $t6, $s0, 65536
addiu $3, $t7, 0x7fffffff
addiu $s3, $6, 0x12348000
addiu $t5, $sp, 0xffff7ffe
addiu $20, $17, 40000
addiu $s3, $t7, -5
addiu $s7, $sp, 12
addu $s0, $t6, $17
addu $t4, $s5, -32769
addu $29, $zero, 65536
addu $t0, $t3, 0x7fffffff
addu $t4, $v1, 0x12348000
addu $t5, $a1, 0xffff7ffe
addu $a0, $t1, 40000
addu $s0, $t5, -5
addu $t8, $6, 12
and $t6, $21, $fp
and $s2, $a2, 32768
and $at, $23, 65535
and $s6, $s1, 7
and $s6, 32768
and $t9, 65535
and $t0, 7
andi $s1, $fp, 32768
andi $t3, $a2, 65535
andi $t3, $zero, 7
andi $26, $a0, -32769
andi $t9, $29, 65536
andi $26, $sp, 0x7fffffff
andi $fp, $a1, 0x12348000
andi $sp, $t5, 0xffff7ffe
andi $s4, $24, 40000
andi $t5, $t1, -5
andi $s6, $s3, 12
andi $7, 32768
andi $s2, 65535
andi $s6, 7
andi $s1, -32769
andi $27, 65536
andi $a2, 0x7fffffff
andi $k0, 0x12348000
andi $s6, 0xffff7ffe
andi $s1, 40000
andi $k0, -5
andi $t6, 12
b back
b on
bc1f back
bc1f on
bc1f 0, on
bc1f 7, on
bc1t back
bc1t on
bc1t 0, back
bc1t 7, on
beq $t7, $4, back
beq $t8, $v0, on
beq $t1, -32768, back
beq $14, -1, on
beq $k1, 0, on
beq $t9, 32767, on
beq $a3, -32769, back
beq $a2, 65536, back
beq $t3, 0x7fffffff, back
beq $t3, 0x12348000, back
beq $s5, 0xffff7ffe, back
beq $s4, 40000, back
beq $a1, -5, back
beq $gp, 12, back
beqz $zero, back
beqz $a0, on
bge $t5, $s3, back
bge $t3, $s7, on
bge $s3, -32768, on
bge $t2, -1, on
bge $t4, 0, back
bge $s2, 32767, on
bge $t6, -32769, back
bge $22, 65536, back
bge $s4, 0x7fffffff, back
bge $v0, 0x12348000, back
bge $t7, 0xffff7ffe, back
bge $sp, 40000, on
bge $t7, -5, back
bge $s1, 12, on
bgeu $k0, $a1, back
bgeu $t3, $s7, on
bgeu $14, -32768, on
bgeu $s5, -1, back
bgeu $14, 0, on
bgeu $a0, 32767, on
bgeu $1, -32769, on
bgeu $t9, 65536, on
bgeu $t7, 0x7fffffff, back
bgeu $gp, 0x12348000, back
bgeu $a1, 0xffff7ffe, back
bgeu $14, 40000, back
bgeu $a0, -5, back
bgeu $a1, 12, back
bgez $s6, back
bgez $sp, on
bgezal $a0, back
bgezal $4, on
bgt $23, $t1, back
bgt $s6, $t6, on
bgt $s3, -32768, on
bgt $t9, -1, on
bgt $a0, 0, back
bgt $10, 32767, back
bgt $s6, -32769, back
bgt $t6, 65536, back
bgt $14, 0x7fffffff, on
bgt $1, 0x12348000, on
bgt $v1, 0xffff7ffe, back
bgt $t4, 40000, on
bgt $s0, -5, back
bgt $fp, 12, back
bgtu $14, $t1, back
bgtu $24, $k0, on
bgtu $t8, -32768, on
bgtu $t9, -1, back
bgtu $17, 0, back
bgtu $t2, 32767, back
bgtu $s7, -32769, on
bgtu $s7, 65536, back
bgtu $t5, 0x7fffffff, on
bgtu $v1, 0x12348000, on
bgtu $k1, 0xffff7ffe, back
bgtu $19, 40000, on
bgtu $t2, -5, on
bgtu $a0, 12, back
bgtz $s7, back
bgtz $t2, on
ble $a3, $a2, back
ble $20, $3, on
ble $t6, -32768, back
ble $17, -1, back
ble $12, 0, on
ble $s6, 32767, back
ble $s6, -32769, on
ble $t4, 65536, on
ble $9, 0x7fffffff, on
ble $a1, 0x12348000, back
ble $v1, 0xffff7ffe, on
ble $t2, 40000, back
ble $17, -5, on
ble $t2, 12, on
bleu $t9, $t7, back
bleu $k0, $a2, on
bleu $a2, -32768, back
bleu $t2, -1, back
bleu $fp, 0, back
bleu $t3, 32767, back
bleu $gp, -32769, on
bleu $10, 65536, on
bleu $12, 0x7fffffff, on
bleu $s4, 0x12348000, back
bleu $t8, 0xffff7ffe, on
bleu $k0, 40000, back
bleu $s6, -5, on
bleu $zero, 12, on
blez $19, back
blez $29, on
blt $2, $30, back
blt $s1, $k0, on
blt $a0, -32768, back
blt $s1, -1, on
blt $6, 0, on
blt $s1, 32767, back
blt $4, -32769, back
blt $s0, 65536, back
blt $k1, 0x7fffffff, back
blt $s7, 0x12348000, on
blt $zero, 0xffff7ffe, on
blt $a3, 40000, on
blt $s2, -5, back
blt $s4, 12, on
bltu $s1, $a0, back
bltu $s6, $gp, on
bltu $12, -32768, on
bltu $t6, -1, on
bltu $a2, 0, back
bltu $t1, 32767, back
bltu $s0, -32769, back
bltu $v1, 65536, back
bltu $10, 0x7fffffff, back
bltu $sp, 0x12348000, back
bltu $a0, 0xffff7ffe, on
bltu $t3, 40000, on
bltu $t3, -5, on
bltu $a0, 12, back
bltz $fp, back
bltz $s6, on
bltzal $t1, back
bltzal $a1, on
bne $s5, $t8, back
bne $a0, $10, on
bne $gp, -32768, on
bne $15, -1, back
bne $v0, 0, on
bne $sp, 32767, on
bne $gp, -32769, on
bne $t5, 65536, back
bne $s5, 0x7fffffff, back
bne $a1, 0x12348000, on
bne $t0, 0xffff7ffe, on
bne $30, 40000, on
bne $zero, -5, on
bne $t1, 12, on
bnez $s0, back
bnez $4, on
break 32768
break 65535
break 7
break
c.eq.d $f8, $f8
c.eq.d 0, $f22, $f18
c.eq.d 7, $f14, $f6
c.eq.s $f14, $f25
c.eq.s 0, $f11, $f30
c.eq.s 7, $f21, $f14
c.le.d $f12, $f18
c.le.d 0, $f6, $f14
c.le.d 7, $f20, $f30
c.le.s $f16, $f15
c.le.s 0, $f25, $f20
c.le.s 7, $f15, $f17
c.lt.d $f6, $f10
c.lt.d 0, $f2, $f0
c.lt.d 7, $f2, $f30
c.lt.s $f12, $f4
c.lt.s 0, $f28, $f9
c.lt.s 7, $f29, $f10
ceil.w.d $f16, $f4
ceil.w.s $f31, $f10
clo $s3, $s7
clz $fp, $t7
cvt.d.s $f10, $f6
cvt.d.w $f14, $f24
cvt.s.d $f14, $f30
cvt.s.w $f28, $f24
cvt.w.d $f10, $f14
cvt.w.s $f15, $f18
div $19, $t4
div $t9, $s6, $0
div $a0, $s1, -32768
div $k0, $s0, -1
div $at, $v0, 0
div $gp, $t1, 32767
div $at, $k0, -32769
div $t3, $s1, 65536
div $k1, $t8, 0x7fffffff
div $11, $7, 0x12348000
div $a3, $s6, 0xffff7ffe
div $t1, $10, 40000
div $s5, $k1, -5
div $a3, $2, 12
div.d $f24, $f16, $f18
div.s $f22, $f16, $f26
divu $a1, $zero
divu $a2, $k0, $sp
divu $sp, $a1, -32768
divu $t4, $s6, -1
divu $s7, $s0, 0
divu $v0, $a3, 32767
divu $s6, $14, -32769
divu $a1, $s1, 65536
divu $a3, $s0, 0x7fffffff
divu $8, $8, 0x12348000
divu $k1, $t8, 0xffff7ffe
divu $v0, $s5, 40000
divu $s5, $6, -5
divu $gp, $s3, 12
eret
floor.w.d $f14, $f20
floor.w.s $f29, $f16
j back
j on
jal back
jal on
jalr $20, $s7
jalr $30
jr $v0
l.d $f20, ($sp)
l.d $f28, -32768
l.d $f18, -1
l.d $f20, 0
l.d $f14, 32767
l.d $f24, -32769
l.d $f2, 65536
l.d $f6, 0x7fffffff
l.d $f14, 0x12348000
l.d $f8, 0xffff7ffe
l.d $f24, 40000
l.d $f0, -5
l.d $f20, 12
l.d $f24, -32769($a2)
l.d $f4, 65536($s0)
l.d $f8, 0x7fffffff($3)
l.d $f14, 0x12348000($12)
l.d $f4, 0xffff7ffe($s1)
l.d $f22, 40000($sp)
l.d $f8, -5($14)
l.d $f12, 12($k1)
l.d $f2, near
l.d $f20, far
l.d $f10, near($t0)
l.d $f26, far($s0)
l.d $f8, near+4
l.d $f0, near+-4
l.d $f26, far+32766
l.d $f24, near+4($zero)
l.d $f18, far+-4($a0)
l.d $f14, near+32766($t1)
l.s $f27, ($t3)
l.s $f5, -32768
l.s $f14, -1
l.s $f15, 0
l.s $f10, 32767
l.s $f10, -32769
l.s $f19, 65536
l.s $f21, 0x7fffffff
l.s $f27, 0x12348000
l.s $f13, 0xffff7ffe
l.s $f31, 40000
l.s $f11, -5
l.s $f0, 12
l.s $f13, -32769($t3)
l.s $f15, 65536($t9)
l.s $f12, 0x7fffffff($18)
l.s $f10, 0x12348000($at)
l.s $f6, 0xffff7ffe($6)
l.s $f25, 40000($s1)
l.s $f10, -5($s2)
l.s $f9, 12($30)
l.s $f31, near
l.s $f5, far
l.s $f18, near($5)
l.s $f15, far($t6)
l.s $f14, near+4
l.s $f17, near+-4
l.s $f27, near+32766
l.s $f23, far+4($a3)
l.s $f12, far+-4($25)
l.s $f20, far+32766($s0)
la $a1, ($s3)
la $k1, -32768
la $fp, -1
la $k1, 0
la $s0, 32767
la $a1, 32768
la $at, 65535
la $t6, 7
la $t5, -32769
la $8, 65536
la $at, 0x7fffffff
la $s0, 0x12348000
la $t2, 0xffff7ffe
la $k0, 40000
la $t5, -5
la $16, 12
la $t5, 32768($t1)
la $14, 65535($17)
la $t3, 7($t9)
la $k1, -32769($t0)
la $t8, 65536($8)
la $k0, 0x7fffffff($a3)
la $at, 0x12348000($v1)
la $s4, 0xffff7ffe($zero)
la $s0, 40000($s7)
la $t6, -5($gp)
la $29, 12($t1)
la $k0, near
la $s1, far
la $t5, near($gp)
la $t5, far($a1)
la $10, near+4
la $2, far+-4
la $a1, far+32766
la $sp, near+4($3)
la $s6, near+-4($s3)
la $t1, near+32766($s7)
lb $19, -32768($21)
lb $sp, -1($k1)
lb $28, 0($a1)
lb $s3, 32767($30)
lb $t0, ($a0)
lb $s1, -32768
lb $t1, -1
lb $t2, 0
lb $s3, 32767
lb $t8, 32768
lb $s7, 65535
lb $t4, 7
lb $s0, 0x12348000
lb $t9, 40000
lb $sp, 32768($s4)
lb $a3, 65535($t6)
lb $21, 7($s0)
lb $7, 0x12348000($s3)
lb $22, 40000($s4)
lb $s2, near
lb $s0, far
lb $t8, near($17)
lb $v1, far($a1)
lb $s4, far+4
lb $t4, near+-4
lb $s4, far+32766
lb $t8, far+4($a0)
lb $9, far+-4($11)
lb $t3, far+32766($t1)
lbu $0, -32768($s7)
lbu $fp, -1($s7)
lbu $t3, 0($t1)
lbu $t3, 32767($t2)
lbu $t7, ($k1)
lbu $s4, -32768
lbu $a3, -1
lbu $at, 0
lbu $t2, 32767
lbu $29, 32768
lbu $s6, 65535
lbu $a0, 7
lbu $12, 0x12348000
lbu $v0, 40000
lbu $11, 32768($s0)
lbu $t7, 65535($5)
lbu $s5, 7($s6)
lbu $26, 0x12348000($24)
lbu $sp, 40000($v1)
lbu $18, near
lbu $24, far
lbu $t2, near($s0)
lbu $t6, far($t5)
lbu $1, near+4
lbu $s5, near+-4
lbu $s7, far+32766
lbu $14, near+4($2)
lbu $t1, far+-4($t3)
lbu $20, far+32766($t6)
ld $28, -32768($gp)
ld $t9, -1($9)
ld $t6, 0($t1)
ld $zero, 32767($zero)
ld $t7, -32769
ld $gp, 65536
ld $28, 0x7fffffff
ld $29, 0x12348000
ld $a0, 0xffff7ffe
ld $t7, 40000
ld $11, -5
ld $s6, 12
ld $a2, near
ld $at, far
ld $s5, far+4
ld $t3, far+-4
ld $fp, far+32766
ld $fp, ($v1)
ld $s6, -32769($t2)
ld $2, 65536($t7)
ld $t6, 0x7fffffff($t7)
ld $k0, 0x12348000($s6)
ld $2, 0xffff7ffe($sp)
ld $sp, 40000($a2)
ld $s5, -5($sp)
ld $t2, 12($s2)
ld $t3, near($t4)
ld $k1, far($27)
ld $t8, far+4($t6)
ld $s3, far+-4($s3)
ld $v1, far+32766($s4)
ldc1 $f30, -32768($v0)
ldc1 $f2, -1($t2)
ldc1 $f8, 0($t6)
ldc1 $f28, 32767($gp)
ldc1 $f16, ($a0)
ldc1 $f22, -32768
ldc1 $f14, -1
ldc1 $f28, 0
ldc1 $f28, 32767
ldc1 $f8, 0x12348000
ldc1 $f6, 40000
ldc1 $f10, 0x12348000($a3)
ldc1 $f2, 40000($k0)
ldc1 $f10, near
ldc1 $f24, far
ldc1 $f26, near($t3)
ldc1 $f28, far($t0)
ldc1 $f2, near+4
ldc1 $f16, near+-4
ldc1 $f12, far+32766
ldc1 $f12, far+4($t9)
ldc1 $f24, near+-4($t5)
ldc1 $f30, far+32766($s3)
lh $s3, -32768($sp)
lh $t0, -1($s7)
lh $16, 0($zero)
lh $s3, 32767($t0)
lh $a2, ($sp)
lh $s6, -32768
lh $t3, -1
lh $zero, 0
lh $t2, 32767
lh $s2, 32768
lh $24, 65535
lh $s3, 7
lh $29, 0x12348000
lh $t7, 40000
lh $s6, 32768($s3)
lh $t8, 65535($gp)
lh $13, 7($zero)
lh $s7, 0x12348000($k0)
lh $t4, 40000($t5)
lh $20, near
lh $28, far
lh $t7, near($t1)
lh $24, far($t1)
lh $t0, far+4
lh $t5, far+-4
lh $a2, far+32766
lh $s0, far+4($18)
lh $t0, far+-4($t0)
lh $8, far+32766($s5)
lhu $a0, -32768($t0)
lhu $t0, -1($14)
lhu $t7, 0($v1)
lhu $t4, 32767($t9)
lhu $a2, ($s1)
lhu $v0, -32768
lhu $v0, -1
lhu $a2, 0
lhu $fp, 32767
lhu $24, 32768
lhu $11, 65535
lhu $s2, 7
lhu $s1, 0x12348000
lhu $17, 40000
lhu $t5, 32768($t3)
lhu $s1, 65535($10)
lhu $sp, 7($t3)
lhu $s7, 0x12348000($t3)
lhu $a2, 40000($s1)
lhu $a2, near
lhu $a3, far
lhu $k0, near($s4)
lhu $t5, far($s5)
lhu $at, far+4
lhu $s6, far+-4
lhu $t1, near+32766
lhu $t8, near+4($t5)
lhu $a1, near+-4($s7)
lhu $29, far+32766($16)
li $s2, -32768
li $a1, -1
li $s6, 0
li $t7, 32767
li $s0, 32768
li $t0, 65535
li $t2, 7
li $s7, -32769
li $t3, 65536
li $t8, 0x7fffffff
li $21, 0x12348000
li $k1, 0xffff7ffe
li $s2, 40000
li $1, -5
li $at, 12
ll $s5, -32768($t4)
ll $26, -1($t7)
ll $at, 0($a1)
ll $6, 32767($t2)
ll $s5, ($t1)
ll $sp, -32768
ll $a1, -1
ll $k0, 0
ll $zero, 32767
ll $a0, 32768
ll $t6, 65535
ll $sp, 7
ll $t4, 0x12348000
ll $a0, 40000
ll $t1, 32768($t1)
ll $s5, 65535($a0)
ll $5, 7($k0)
ll $at, 0x12348000($t2)
ll $t1, 40000($1)
ll $s1, near
ll $t0, far
ll $8, near($t1)
ll $10, far($v0)
ll $a0, near+4
ll $k0, far+-4
ll $zero, far+32766
ll $s4, far+4($zero)
ll $t6, far+-4($0)
ll $k1, far+32766($zero)
lui $k1, 32768
lui $zero, 65535
lui $t9, 7
lw $t7, -32768($s5)
lw $t7, -1($s3)
lw $0, 0($k1)
lw $18, 32767($t2)
lw $t4, ($t3)
lw $zero, -32768
lw $a2, -1
lw $s2, 0
lw $k1, 32767
lw $28, 32768
lw $s3, 65535
lw $sp, 7
lw $2, -32769
lw $a1, 65536
lw $t6, 0x7fffffff
lw $s0, 0x12348000
lw $k1, 0xffff7ffe
lw $k1, 40000
lw $t6, -5
lw $s7, 12
lw $s3, 32768($s6)
lw $t1, 65535($s5)
lw $t6, 7($zero)
lw $23, -32769($s6)
lw $s5, 65536($s5)
lw $s7, 0x7fffffff($s2)
lw $sp, 0x12348000($s3)
lw $t3, 0xffff7ffe($s7)
lw $fp, 40000($16)
lw $5, -5($t7)
lw $s3, 12($s5)
lw $gp, near
lw $fp, far
lw $sp, near($a1)
lw $s2, far($29)
lw $s4, near+4
lw $fp, near+-4
lw $t7, far+32766
lw $23, near+4($k0)
lw $v1, far+-4($zero)
lw $29, near+32766($v1)
lwc1 $f27, -32768($s6)
lwc1 $f4, -1($s7)
lwc1 $f9, 0($v1)
lwc1 $f27, 32767($27)
lwc1 $f24, ($gp)
lwc1 $f24, -32768
lwc1 $f25, -1
lwc1 $f25, 0
lwc1 $f5, 32767
lwc1 $f12, -32769
lwc1 $f30, 65536
lwc1 $f20, 0x7fffffff
lwc1 $f0, 0x12348000
lwc1 $f1, 0xffff7ffe
lwc1 $f25, 40000
lwc1 $f10, -5
lwc1 $f6, 12
lwc1 $f25, -32769($t7)
lwc1 $f5, 65536($fp)
lwc1 $f24, 0x7fffffff($29)
lwc1 $f16, 0x12348000($22)
lwc1 $f14, 0xffff7ffe($4)
lwc1 $f2, 40000($s7)
lwc1 $f21, -5($a0)
lwc1 $f13, 12($28)
lwc1 $f26, near
lwc1 $f3, far
lwc1 $f23, near($10)
lwc1 $f27, far($s6)
lwc1 $f22, near+4
lwc1 $f4, far+-4
lwc1 $f29, near+32766
lwc1 $f23, near+4($fp)
lwc1 $f26, near+-4($t9)
lwc1 $f29, far+32766($v0)
lwl $t2, -32768($a3)
lwl $s1, -1($t2)
lwl $t4, 0($25)
lwl $10, 32767($s2)
lwl $t8, ($s6)
lwl $fp, -32768
lwl $sp, -1
lwl $at, 0
lwl $22, 32767
lwl $t2, 32768
lwl $s2, 65535
lwl $22, 7
lwl $27, 0x12348000
lwl $t8, 40000
lwl $t9, 32768($15)
lwl $t1, 65535($t8)
lwl $s2, 7($t0)
lwl $a0, 0x12348000($15)
lwl $28, 40000($2)
lwl $29, near
lwl $17, far
lwl $s1, near($a0)
lwl $s3, far($fp)
lwl $a0, far+4
lwl $at, near+-4
lwl $11, far+32766
lwl $22, near+4($2)
lwl $13, far+-4($t1)
lwl $t8, near+32766($t6)
lwr $s1, -32768($v0)
lwr $t1, -1($sp)
lwr $t0, 0($at)
lwr $s5, 32767($t5)
lwr $fp, ($s4)
lwr $a3, -32768
lwr $a0, -1
lwr $11, 0
lwr $gp, 32767
lwr $a0, 32768
lwr $v0, 65535
lwr $a1, 7
lwr $a2, 0x12348000
lwr $a3, 40000
lwr $a1, 32768($zero)
lwr $17, 65535($20)
lwr $2, 7($a0)
lwr $t2, 0x12348000($4)
lwr $t5, 40000($k1)
lwr $at, near
lwr $14, far
lwr $s4, near($sp)
lwr $fp, far($t4)
lwr $t7, far+4
lwr $s2, far+-4
lwr $t5, near+32766
lwr $s4, near+4($t7)
lwr $30, near+-4($sp)
lwr $t6, far+32766($s1)
madd $24, $t3
maddu $s5, $t8
mfc0 $7, $8
mfc1 $a3, $f15
mfc1.d $t1, $f0
mfhi $s1
mflo $17
mov.d $f28, $f24
mov.s $f16, $f8
move $t0, $22
movf $5, $t9
movf $s6, $s1, 0
movf $s6, $s3, 7
movf.d $f12, $f28
movf.d $f20, $f30, 0
movf.d $f12, $f4, 7
movf.s $f5, $f29
movf.s $f0, $f2, 0
movf.s $f8, $f2, 7
movn $s1, $s7, $8
movn.d $f8, $f0, $gp
movn.s $f12, $f28, $s5
movt $v1, $30
movt $t0, $fp, 0
movt $t4, $t3, 7
movt.d $f2, $f0
movt.d $f30, $f20, 0
movt.d $f18, $f12, 7
movt.s $f17, $f7
movt.s $f5, $f12, 0
movt.s $f31, $f8, 7
movz $7, $v0, $s4
movz.d $f2, $f24, $a0
movz.s $f17, $f16, $s4
msub $k0, $t7
msubu $t7, $s6
mtc0 $s4, $8
mtc1 $sp, $f11
mtc1.d $zero, $f30
mthi $s0
mtlo $k1
mul $t9, $s5, $s1
mul $s2, $t7, -32768
mul $k1, $fp, -1
mul $s1, $7, 0
mul $s7, $v1, 32767
mul $s3, $11, -32769
mul $v1, $6, 65536
mul $s2, $s0, 0x7fffffff
mul $7, $t7, 0x12348000
mul $s1, $s4, 0xffff7ffe
mul $zero, $s3, 40000
mul $t0, $27, -5
mul $fp, $s1, 12
mul.d $f10, $f10, $f4
mul.s $f11, $f4, $f0
mulo $s1, $t8, $a1
mulo $a2, $t3, -32768
mulo $a0, $t9, -1
mulo $s3, $sp, 0
mulo $fp, $t7, 32767
mulo $t9, $a2, -32769
mulo $26, $fp, 65536
mulo $t3, $a0, 0x7fffffff
mulo $a3, $1, 0x12348000
mulo $t6, $a2, 0xffff7ffe
mulo $s6, $22, 40000
mulo $s5, $sp, -5
mulo $t0, $s6, 12
mulou $gp, $a0, $t4
mulou $t4, $k1, -32768
mulou $k1, $v1, -1
mulou $t5, $t2, 0
mulou $t7, $a1, 32767
mulou $s4, $20, -32769
mulou $t5, $0, 65536
mulou $4, $at, 0x7fffffff
mulou $t5, $a2, 0x12348000
mulou $t5, $k0, 0xffff7ffe
mulou $fp, $s6, 40000
mulou $28, $s1, -5
mulou $t6, $v1, 12
mult $gp, $fp
multu $s2, $15
mulu $s0, $s6, $t1
mulu $s5, $fp, -32768
mulu $17, $t7, -1
mulu $v0, $15, 0
mulu $8, $9, 32767
mulu $s0, $14, -32769
mulu $s7, $t2, 65536
mulu $zero, $t8, 0x7fffffff
mulu $v0, $t1, 0x12348000
mulu $s7, $22, 0xffff7ffe
mulu $v1, $t2, 40000
mulu $t7, $s2, -5
mulu $at, $t9, 12
neg $10, $a3
neg.d $f22, $f26
neg.s $f3, $f22
negu $at, $t1
nop
nor $14, $t8, $t0
not $gp, $13
or $t4, $k0, $30
or $t8, $s2, 32768
or $s1, $k0, 65535
or $s0, $zero, 7
or $8, 32768
or $24, 65535
or $t2, 7
ori $zero, $20, 32768
ori $a1, $25, 65535
ori $fp, $v0, 7
ori $s5, $s0, -32769
ori $s4, $t2, 65536
ori $0, $a2, 0x7fffffff
ori $fp, $s6, 0x12348000
ori $t2, $10, 0xffff7ffe
ori $t6, $t3, 40000
ori $s5, $a2, -5
ori $s1, $t7, 12
ori $s1, 32768
ori $a2, 65535
ori $v0, 7
ori $t9, -32769
ori $t8, 65536
ori $at, 0x7fffffff
ori $10, 0x12348000
ori $30, 0xffff7ffe
ori $t5, 40000
ori $s0, -5
ori $gp, 12
rem $s5, $14, $0
rem $5, $30, -32768
rem $v0, $a0, -1
rem $2, $t0, 0
rem $s1, $t0, 32767
rem $16, $t6, -32769
rem $t8, $t4, 65536
rem $6, $s0, 0x7fffffff
rem $4, $t4, 0x12348000
rem $23, $15, 0xffff7ffe
rem $at, $t5, 40000
rem $s2, $a2, -5
rem $fp, $s0, 12
remu $s2, $s1, $s1
remu $a2, $at, -32768
remu $0, $v1, -1
remu $t5, $a1, 0
remu $t9, $v1, 32767
remu $2, $s0, -32769
remu $s5, $k0, 65536
remu $14, $t4, 0x7fffffff
remu $t9, $t4, 0x12348000
remu $k1, $t9, 0xffff7ffe
remu $t5, $15, 40000
remu $14, $20, -5
remu $s0, $t2, 12
rol $zero, $t4, $s3
rol $at, $k0, 0
rol $k1, $t5, 1
rol $22, $t3, 31
ror $24, $s7, $t6
ror $s0, $at, 0
ror $k1, $s4, 1
ror $a0, $11, 31
round.w.d $f4, $f22
round.w.s $f29, $f2
s.d $f18, ($s5)
s.d $f12, -32768
s.d $f2, -1
s.d $f24, 0
s.d $f22, 32767
s.d $f2, 0x12348000
s.d $f4, 40000
s.d $f18, 0x12348000($t3)
s.d $f28, 40000($t7)
s.d $f22, near
s.d $f22, far
s.d $f12, near($s3)
s.d $f14, far($a0)
s.d $f4, far+4
s.d $f16, near+-4
s.d $f28, far+32766
s.d $f0, far+4($t6)
s.d $f8, far+-4($fp)
s.d $f18, near+32766($a1)
s.s $f9, ($a3)
s.s $f7, -32768
s.s $f26, -1
s.s $f24, 0
s.s $f6, 32767
s.s $f3, 0x12348000
s.s $f13, 40000
s.s $f30, 0x12348000($k0)
s.s $f24, 40000($v1)
s.s $f18, near
s.s $f23, far
s.s $f26, near($a1)
s.s $f15, far($s1)
s.s $f4, near+4
s.s $f5, near+-4
s.s $f26, far+32766
s.s $f2, near+4($t0)
s.s $f29, far+-4($sp)
s.s $f14, far+32766($t1)
sb $s6, -32768($t1)
sb $s7, -1($t7)
sb $t4, 0($s1)
sb $20, 32767($gp)
sb $25, ($15)
sb $t3, -32768
sb $v0, -1
sb $t7, 0
sb $t1, 32767
sb $k0, 32768
sb $21, 65535
sb $k0, 7
sb $t3, 0x12348000
sb $s7, 40000
sb $9, 32768($2)
sb $sp, 65535($t5)
sb $k1, 7($t5)
sb $a3, 0x12348000($15)
sb $a0, 40000($v1)
sb $t2, near
sb $t9, far
sb $a1, near($fp)
sb $fp, far($s0)
sb $t8, near+4
sb $fp, near+-4
sb $t1, near+32766
sb $t1, near+4($a0)
sb $a1, near+-4($t0)
sb $a2, near+32766($5)
sc $t2, -32768($s4)
sc $zero, -1($sp)
sc $t2, 0($t2)
sc $sp, 32767($s3)
sc $v0, ($a2)
sc $k0, -32768
sc $s1, -1
sc $zero, 0
sc $t0, 32767
sc $v1, 32768
sc $s0, 65535
sc $at, 7
sc $sp, 0x12348000
sc $28, 40000
sc $t3, 32768($s3)
sc $v1, 65535($6)
sc $a1, 7($v0)
sc $t1, 0x12348000($fp)
sc $t6, 40000($14)
sc $s0, near
sc $s0, far
sc $25, near($s5)
sc $4, far($t1)
sc $a0, near+4
sc $4, near+-4
sc $25, near+32766
sc $t7, near+4($t4)
sc $s7, far+-4($fp)
sc $t7, far+32766($s5)
sd $v1, -32768($a2)
sd $t8, -1($fp)
sd $s4, 0($t1)
sd $a1, 32767($k1)
sd $v0, -32769
sd $s6, 65536
sd $a0, 0x7fffffff
sd $t6, 0x12348000
sd $s3, 0xffff7ffe
sd $v1, 40000
sd $t1, -5
sd $s2, 12
sd $11, near
sd $17, far
sd $sp, far+4
sd $3, far+-4
sd $a2, near+32766
sd $a0, ($k0)
sd $t4, -32769($a3)
sd $s0, 65536($18)
sd $3, 0x7fffffff($s5)
sd $s5, 0x12348000($28)
sd $a0, 0xffff7ffe($t2)
sd $1, 40000($12)
sd $v1, -5($a2)
sd $t2, 12($at)
sd $a0, near($s0)
sd $t9, far($8)
sd $t1, far+4($t2)
sd $a2, near+-4($k1)
sd $t8, far+32766($k0)
sdc1 $f6, -32768($9)
sdc1 $f12, -1($16)
sdc1 $f24, 0($16)
sdc1 $f28, 32767($s4)
sdc1 $f30, ($t5)
sdc1 $f24, -32768
sdc1 $f0, -1
sdc1 $f18, 0
sdc1 $f24, 32767
sdc1 $f24, 0x12348000
sdc1 $f4, 40000
sdc1 $f28, 0x12348000($k1)
sdc1 $f8, 40000($at)
sdc1 $f30, near
sdc1 $f30, far
sdc1 $f6, near($a0)
sdc1 $f0, far($s1)
sdc1 $f28, far+4
sdc1 $f8, near+-4
sdc1 $f24, far+32766
sdc1 $f28, far+4($s3)
sdc1 $f4, far+-4($t4)
sdc1 $f14, near+32766($a3)
seq $s5, $t0, $s5
seq $zero, $at, -32768
seq $k0, $k0, -1
seq $3, $s7, 0
seq $26, $fp, 32767
seq $a2, $12, -32769
seq $t3, $s2, 65536
seq $at, $k0, 0x7fffffff
seq $27, $9, 0x12348000
seq $s0, $k1, 0xffff7ffe
seq $t4, $k0, 40000
seq $gp, $fp, -5
seq $sp, $0, 12
sge $v0, $s1, $t0
sge $t0, $at, -32768
sge $t9, $26, -1
sge $t2, $27, 0
sge $k0, $s7, 32767
sge $t2, $a1, -32769
sge $s6, $k1, 65536
sge $gp, $v1, 0x7fffffff
sge $16, $t0, 0x12348000
sge $at, $t6, 0xffff7ffe
sge $19, $a3, 40000
sge $t7, $t0, -5
sge $t8, $16, 12
sgeu $1, $6, $t1
sgeu $t3, $fp, -32768
sgeu $a1, $s3, -1
sgeu $18, $t7, 0
sgeu $zero, $21, 32767
sgeu $18, $v0, -32769
sgeu $s0, $30, 65536
sgeu $s7, $k1, 0x7fffffff
sgeu $a1, $21, 0x12348000
sgeu $t9, $s1, 0xffff7ffe
sgeu $zero, $at, 40000
sgeu $t3, $t6, -5
sgeu $sp, $s4, 12
sgt $k1, $s4, $k1
sgt $s1, $t1, -32768
sgt $t2, $gp, -1
sgt $v0, $s5, 0
sgt $s6, $t5, 32767
sgt $fp, $s6, -32769
sgt $t8, $s2, 65536
sgt $t4, $s0, 0x7fffffff
sgt $27, $a2, 0x12348000
sgt $19, $a3, 0xffff7ffe
sgt $t4, $s3, 40000
sgt $t1, $gp, -5
sgt $s6, $t6, 12
sgtu $s5, $t3, $t2
sgtu $s3, $s4, -32768
sgtu $21, $zero, -1
sgtu $s4, $s0, 0
sgtu $23, $sp, 32767
sgtu $t9, $v1, -32769
sgtu $sp, $gp, 65536
sgtu $s5, $s7, 0x7fffffff
sgtu $zero, $t2, 0x12348000
sgtu $s3, $a2, 0xffff7ffe
sgtu $t1, $s0, 40000
sgtu $5, $gp, -5
sgtu $s1, $at, 12
sh $14, -32768($s0)
sh $22, -1($9)
sh $s5, 0($t3)
sh $s2, 32767($t4)
sh $s5, ($15)
sh $12, -32768
sh $a2, -1
sh $s7, 0
sh $t9, 32767
sh $20, 32768
sh $zero, 65535
sh $t3, 7
sh $7, 0x12348000
sh $zero, 40000
sh $gp, 32768($23)
sh $19, 65535($27)
sh $a1, 7($t7)
sh $17, 0x12348000($s5)
sh $t5, 40000($1)
sh $10, near
sh $s2, far
sh $a2, near($s5)
sh $t9, far($k1)
sh $a3, near+4
sh $25, far+-4
sh $a2, far+32766
sh $t1, far+4($t8)
sh $t0, near+-4($s6)
sh $t1, far+32766($t7)
sle $t5, $s2, $s4
sle $a2, $t1, -32768
sle $t2, $4, -1
sle $4, $s7, 0
sle $1, $t6, 32767
sle $s5, $at, -32769
sle $s7, $fp, 65536
sle $22, $t5, 0x7fffffff
sle $s7, $a2, 0x12348000
sle $t6, $sp, 0xffff7ffe
sle $12, $sp, 40000
sle $15, $29, -5
sle $v1, $t8, 12
sleu $gp, $t1, $29
sleu $t3, $t3, -32768
sleu $fp, $zero, -1
sleu $a1, $a0, 0
sleu $s4, $a0, 32767
sleu $s3, $t3, -32769
sleu $k1, $v0, 65536
sleu $t3, $29, 0x7fffffff
sleu $21, $s5, 0x12348000
sleu $at, $23, 0xffff7ffe
sleu $s7, $16, 40000
sleu $25, $t9, -5
sleu $v1, $t4, 12
sll $gp, $a2, 0
sll $0, $t4, 1
sll $fp, $s6, 31
sllv $t5, $a3, $20
slt $k1, $t0, $s5
slti $k0, $t0, -32768
slti $s4, $18, -1
slti $t3, $s2, 0
slti $k0, $s2, 32767
sltiu $v0, $zero, -32768
sltiu $s0, $29, -1
sltiu $20, $a3, 0
sltiu $t7, $22, 32767
sltu $25, $t0, $k1
sne $s2, $t9, $s2
sne $s3, $t8, -32768
sne $s0, $s2, -1
sne $s0, $gp, 0
sne $t3, $at, 32767
sne $t7, $2, -32769
sne $sp, $0, 65536
sne $11, $gp, 0x7fffffff
sne $t4, $s0, 0x12348000
sne $10, $19, 0xffff7ffe
sne $v0, $a3, 40000
sne $t4, $s2, -5
sne $a1, $30, 12
sqrt.d $f12, $f12
sqrt.s $f19, $f9
sra $fp, $a1, 0
sra $a0, $gp, 1
sra $a2, $18, 31
srav $k0, $24, $s0
srl $s4, $s5, 0
srl $t5, $t1, 1
srl $28, $v0, 31
srlv $a2, $a2, $gp
sub $t7, $t9, $t7
sub $s4, $t8, -32768
sub $t0, $a3, -1
sub $t0, $s1, 0
sub $s3, $fp, 32767
sub $t7, $t0, -32769
sub $t3, $a3, 65536
sub $t8, $gp, 0x7fffffff
sub $at, $s0, 0x12348000
sub $t9, $6, 0xffff7ffe
sub $t7, $a0, 40000
sub $a3, $s1, -5
sub $s5, $s2, 12
sub.d $f4, $f28, $f0
sub.s $f9, $f25, $f17
subi $t2, $s0, -32768
subi $3, $t9, -1
subi $k1, $v0, 0
subi $s1, $9, 32767
subi $s1, $s3, -32769
subi $a2, $8, 65536
subi $t0, $8, 0x7fffffff
subi $s6, $t3, 0x12348000
subi $s1, $s1, 0xffff7ffe
subi $t6, $a0, 40000
subi $4, $k0, -5
subi $t9, $10, 12
subiu $5, $t9, -32769
subiu $12, $s3, 65536
subiu $s5, $s4, 0x7fffffff
subiu $zero, $20, 0x12348000
subiu $s1, $3, 0xffff7ffe
subiu $t5, $t5, 40000
subiu $13, $t6, -5
subiu $t8, $s6, 12
subu $a3, $t8, $t1
subu $s5, $13, -32769
subu $zero, $26, 65536
subu $a3, $s4, 0x7fffffff
subu $s7, $zero, 0x12348000
subu $a0, $gp, 0xffff7ffe
subu $at, $v0, 40000
subu $a3, $at, -5
subu $a0, $11, 12
sw $25, -32768($a3)
sw $t6, -1($a3)
sw $v1, 0($fp)
sw $17, 32767($9)
sw $a0, ($t9)
sw $v0, -32768
sw $3, -1
sw $v1, 0
sw $a0, 32767
sw $k0, 32768
sw $19, 65535
sw $s2, 7
sw $27, -32769
sw $s3, 65536
sw $25, 0x7fffffff
sw $k1, 0x12348000
sw $25, 0xffff7ffe
sw $25, 40000
sw $v0, -5
sw $1, 12
sw $s2, 32768($30)
sw $v1, 65535($20)
sw $s5, 7($s0)
sw $s6, -32769($t5)
sw $t3, 65536($k0)
sw $s3, 0x7fffffff($a3)
sw $k0, 0x12348000($s4)
sw $t2, 0xffff7ffe($s3)
sw $at, 40000($s6)
sw $a2, -5($s7)
sw $t0, 12($15)
sw $a0, near
sw $t7, far
sw $t9, near($3)
sw $t5, far($v1)
sw $21, far+4
sw $t0, near+-4
sw $10, far+32766
sw $s2, far+4($zero)
sw $t7, near+-4($19)
sw $sp, near+32766($25)
swc1 $f5, -32768($t0)
swc1 $f19, -1($2)
swc1 $f16, 0($1)
swc1 $f24, 32767($t0)
swc1 $f5, ($30)
swc1 $f14, -32768
swc1 $f30, -1
swc1 $f22, 0
swc1 $f2, 32767
swc1 $f20, 0x12348000
swc1 $f28, 40000
swc1 $f28, 0x12348000($at)
swc1 $f4, 40000($t7)
swc1 $f3, near
swc1 $f9, far
swc1 $f31, near($s6)
swc1 $f0, far($t1)
swc1 $f7, far+4
swc1 $f23, near+-4
swc1 $f14, near+32766
swc1 $f24, near+4($24)
swc1 $f24, near+-4($s5)
swc1 $f19, near+32766($t6)
swl $a2, -32768($t8)
swl $t0, -1($a2)
swl $t3, 0($t0)
swl $14, 32767($s2)
swl $gp, ($t0)
swl $s6, -32768
swl $t9, -1
swl $t6, 0
swl $20, 32767
swl $t4, 32768
swl $k1, 65535
swl $a2, 7
swl $gp, 0x12348000
swl $2, 40000
swl $28, 32768($a2)
swl $s1, 65535($t8)
swl $t3, 7($5)
swl $t3, 0x12348000($21)
swl $t6, 40000($v0)
swl $s4, near
swl $t4, far
swl $18, near($s0)
swl $s4, far($gp)
swl $s7, far+4
swl $v1, far+-4
swl $a3, far+32766
swl $fp, far+4($a2)
swl $s3, far+-4($k0)
swl $s5, far+32766($s4)
swr $12, -32768($1)
swr $t9, -1($28)
swr $v1, 0($s2)
swr $zero, 32767($12)
swr $s0, ($t6)
swr $zero, -32768
swr $23, -1
swr $t1, 0
swr $20, 32767
swr $k1, 7
swr $sp, 0x12348000
swr $t0, 32768($gp)
swr $s2, 65535($s5)
swr $t6, 7($t5)
swr $26, 0x12348000($t8)
swr $s0, 40000($v0)
swr $22, near
swr $s2, far
swr $t8, near($gp)
swr $s4, far($9)
swr $s6, far+4
swr $s5, far+-4
swr $t3, far+32766
swr $t0, near+4($t6)
swr $21, far+-4($t1)
swr $2, far+32766($t2)
syscall
teq $s1, $k0
teqi $26, -32768
teqi $a2, -1
teqi $t2, 0
teqi $a0, 32767
tge $s2, $t0
tgei $29, -32768
tgei $25, -1
tgei $s0, 0
tgei $t0, 32767
tgeiu $s7, -32768
tgeiu $fp, -1
tgeiu $t6, 0
tgeiu $a1, 32767
tgeu $sp, $s7
tlt $t0, $s2
tlti $17, -32768
tlti $a2, -1
tlti $s2, 0
tlti $25, 32767
tltiu $a1, -32768
tltiu $t3, -1
tltiu $t1, 0
tltiu $19, 32767
tltu $v1, $t5
tne $at, $t9
tnei $t2, -32768
tnei $s7, -1
tnei $a0, 0
tnei $10, 32767
trunc.w.d $f28, $f2
trunc.w.s $f17, $f6
ulh $s3, -32768($s5)
ulh $k1, -1($v0)
ulh $4, 0($at)
ulh $13, 32767($t0)
ulh $t7, -32769
ulh $13, 65536
ulh $s1, 0x7fffffff
ulh $at, 0x12348000
ulh $t2, 0xffff7ffe
ulh $s3, 40000
ulh $s2, -5
ulh $a0, 12
ulh $a3, near
ulh $t0, far
ulh $t5, near+4
ulh $s0, near+-4
ulh $at, near+32766
ulh $sp, ($k1)
ulh $s6, -32769($9)
ulh $s4, 65536($t9)
ulh $t0, 0x7fffffff($t1)
ulh $s0, 0x12348000($s1)
ulh $s7, 0xffff7ffe($t1)
ulh $fp, 40000($s0)
ulh $16, -5($t3)
ulh $t4, 12($s5)
ulh $s1, near($a0)
ulh $v0, far($6)
ulh $a0, far+4($a1)
ulh $at, near+-4($s4)
ulh $s7, far+32766($sp)
ulhu $s5, -32768($13)
ulhu $t5, -1($t2)
ulhu $28, 0($a0)
ulhu $s3, 32767($a2)
ulhu $t7, -32769
ulhu $gp, 65536
ulhu $a0, 0x7fffffff
ulhu $gp, 0x12348000
ulhu $s2, 0xffff7ffe
ulhu $t1, 40000
ulhu $a0, -5
ulhu $s4, 12
ulhu $fp, near
ulhu $28, far
ulhu $v0, near+4
ulhu $t5, far+-4
ulhu $a3, far+32766
ulhu $k1, ($t3)
ulhu $15, -32769($t6)
ulhu $t7, 65536($t2)
ulhu $t4, 0x7fffffff($t9)
ulhu $s4, 0x12348000($t6)
ulhu $26, 0xffff7ffe($at)
ulhu $t2, 40000($t0)
ulhu $t5, -5($zero)
ulhu $t1, 12($k0)
ulhu $k1, near($t2)
ulhu $23, far($s5)
ulhu $t1, far+4($s7)
ulhu $s7, near+-4($t0)
ulhu $gp, far+32766($s1)
ulw $fp, -32768($19)
ulw $a0, -1($14)
ulw $a3, 0($t1)
ulw $4, 32767($s4)
ulw $t9, -32769
ulw $s6, 65536
ulw $t7, 0x7fffffff
ulw $k0, 0x12348000
ulw $2, 0xffff7ffe
ulw $t2, 40000
ulw $k0, -5
ulw $19, 12
ulw $s4, near
ulw $t3, far
ulw $sp, near+4
ulw $sp, far+-4
ulw $gp, near+32766
ulw $a2, ($k0)
ulw $20, -32769($fp)
ulw $k0, 65536($t8)
ulw $7, 0x7fffffff($21)
ulw $t1, 0x12348000($s5)
ulw $11, 0xffff7ffe($a0)
ulw $14, 40000($s5)
ulw $19, -5($v0)
ulw $t5, 12($t4)
ulw $t3, near($2)
ulw $k1, far($t9)
ulw $t3, far+4($t2)
ulw $0, far+-4($3)
ulw $t0, far+32766($k0)
ush $6, -32768($s4)
ush $v1, -1($a3)
ush $9, 0($sp)
ush $k0, 32767($17)
ush $at, -32769
ush $s1, 65536
ush $k0, 0x7fffffff
ush $t7, 0x12348000
ush $a1, 0xffff7ffe
ush $fp, 40000
ush $t9, -5
ush $a1, 12
ush $sp, near
ush $v0, far
ush $a3, far+4
ush $s1, near+-4
ush $a0, near+32766
ush $29, ($a0)
ush $k0, -32769($a0)
ush $s4, 65536($1)
ush $9, 0x7fffffff($t8)
ush $s3, 0x12348000($a2)
ush $13, 0xffff7ffe($t6)
ush $s3, 40000($s6)
ush $s1, -5($28)
ush $t6, 12($7)
ush $fp, near($t1)
ush $4, far($t5)
ush $fp, far+4($t3)
ush $a1, near+-4($zero)
ush $s7, far+32766($s7)
usw $a3, -32768($s4)
usw $sp, -1($t1)
usw $a3, 0($s5)
usw $s3, 32767($v1)
usw $s5, -32769
usw $fp, 65536
usw $at, 0x7fffffff
usw $10, 0x12348000
usw $t6, 0xffff7ffe
usw $s2, 40000
usw $s5, -5
usw $a0, 12
usw $k1, near
usw $s4, far
usw $4, far+4
usw $s2, far+-4
usw $t8, near+32766
usw $a3, ($k1)
usw $26, -32769($15)
usw $t7, 65536($s0)
usw $28, 0x7fffffff($t4)
usw $fp, 0x12348000($s0)
usw $s0, 0xffff7ffe($26)
usw $a0, 40000($14)
usw $v1, -5($23)
usw $t4, 12($t5)
usw $16, near($t4)
usw $k0, far($t7)
usw $v1, far+4($v0)
usw $v1, near+-4($t6)
usw $t0, near+32766($gp)
xor $s3, $t1, $a1
xor $9, $s7, 32768
xor $a0, $22, 65535
xor $s4, $s0, 7
xor $t0, 32768
xor $s2, 65535
xor $fp, 7
xori $a1, $s4, 32768
xori $t2, $v1, 65535
xori $t2, $a2, 7
xori $4, $t5, -32769
xori $s4, $a1, 65536
xori $s5, $k0, 0x7fffffff
xori $4, $26, 0x12348000
xori $0, $t9, 0xffff7ffe
xori $t4, $17, 40000
xori $29, $a1, -5
xori $v0, $sp, 12
xori $at, 32768
xori $t4, 65535
xori $s2, 7
xori $12, -32769
xori $18, 65536
xori $s6, 0x7fffffff
xori $24, 0x12348000
xori $s1, 0xffff7ffe
xori $s4, 40000
xori $sp, -5
xori $30, 12
on: nop
