# Spellings that working programs for MARS use.
.data:
b:
c: .word 5 6
add: .asciiz "a;b // c\n"
$L1: .byte 'x'
.globl main
.ent main
.text:
.set noat
main: LI $v0 1
	lw $a0 c+4
	SYSCALL
	la $8,b
	lw $4,($8)
	syscall
	lw $a0, 4 ($t0)
	addi $a0 $a0 -1
	syscall
	lw $a0, c + 0($zero),
	addi $a0, $a0, +010
	syscall
	lb $a0, $L1+-1
	syscall
	li $a0, 4294967295
	syscall
	beq $a0 -1 j
	syscall
j:	la $a0, add
	li $v0, 4
	syscall
.end main
