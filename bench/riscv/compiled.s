	.file	"compiled.c"
	.option nopic
	.text
	.align	2
	.type	by_value, @function
by_value:
	sltu	a0,a0,a1
	ret
	.size	by_value, .-by_value
	.align	2
	.type	by_last_digits, @function
by_last_digits:
	li	a5,1000
	remu	a0,a0,a5
	remu	a1,a1,a5
	sltu	a0,a0,a1
	ret
	.size	by_last_digits, .-by_last_digits
	.align	2
	.type	sort.constprop.0, @function
sort.constprop.0:
	addi	sp,sp,-64
	sw	s10,16(sp)
	lui	s10,%hi(.LANCHOR0)
	sw	s3,44(sp)
	sw	s5,36(sp)
	sw	s8,24(sp)
	sw	s9,20(sp)
	sw	ra,60(sp)
	sw	s0,56(sp)
	sw	s1,52(sp)
	sw	s2,48(sp)
	sw	s4,40(sp)
	sw	s6,32(sp)
	sw	s7,28(sp)
	sw	s11,12(sp)
	mv	s5,a0
	li	s9,5
	li	s3,121
	addi	s10,s10,%lo(.LANCHOR0)
	li	s8,500
.L5:
	slli	s11,s3,2
	add	s6,s10,s11
	mv	s7,s3
.L12:
	lw	s4,0(s6)
	sub	s0,s6,s11
	mv	s2,s6
	mv	s1,s7
	bge	s7,s3,.L8
	j	.L16
.L10:
	lw	a3,0(s0)
	sub	s0,s0,s11
	sw	a3,0(s2)
	sub	s2,a5,s11
	blt	s1,s3,.L13
.L8:
	lw	a1,0(s0)
	mv	a0,s4
	sub	s1,s1,s3
	jalr	s5
	mv	a2,s0
	mv	a5,s2
	bne	a0,zero,.L10
	sw	s4,0(a5)
	addi	s7,s7,1
	addi	s6,s6,4
	bne	s7,s8,.L12
.L17:
	li	a5,3
	addi	s9,s9,-1
	div	s3,s3,a5
	bne	s9,zero,.L5
	lw	ra,60(sp)
	lw	s0,56(sp)
	lw	s1,52(sp)
	lw	s2,48(sp)
	lw	s3,44(sp)
	lw	s4,40(sp)
	lw	s5,36(sp)
	lw	s6,32(sp)
	lw	s7,28(sp)
	lw	s8,24(sp)
	lw	s9,20(sp)
	lw	s10,16(sp)
	lw	s11,12(sp)
	addi	sp,sp,64
	jr	ra
.L13:
	mv	a5,a2
	sw	s4,0(a5)
	addi	s7,s7,1
	addi	s6,s6,4
	bne	s7,s8,.L12
	j	.L17
.L16:
	addi	s7,s7,1
	addi	s6,s6,4
	j	.L12
	.size	sort.constprop.0, .-sort.constprop.0
	.align	2
	.type	weigh, @function
weigh:
	addi	sp,sp,-160
	sw	s10,112(sp)
	sw	ra,156(sp)
	sw	s0,152(sp)
	sw	s1,148(sp)
	sw	s2,144(sp)
	sw	s3,140(sp)
	sw	s4,136(sp)
	sw	s5,132(sp)
	sw	s6,128(sp)
	sw	s7,124(sp)
	sw	s8,120(sp)
	sw	s9,116(sp)
	sw	s11,108(sp)
	li	s10,0
	beq	a0,zero,.L18
	mv	s8,a0
	mv	s9,a1
	li	s10,0
.L36:
	lw	s1,4(s8)
	mv	s2,s9
	li	s7,0
	addi	s9,s9,1
	beq	s1,zero,.L20
	mv	s6,s9
	mv	s4,s10
.L35:
	lw	s3,4(s1)
	mv	s0,s6
	li	s11,0
	addi	s6,s6,1
	beq	s3,zero,.L21
	mv	a5,s7
	mv	s10,s2
	mv	s5,s6
	mv	a2,s6
	mv	a3,s1
	mv	s7,s0
	mv	s2,s8
.L34:
	lw	s6,4(s3)
	mv	a4,s5
	li	s1,0
	addi	s5,s5,1
	beq	s6,zero,.L22
	mv	a7,a2
	mv	a0,a3
	mv	a2,a5
	mv	a3,s3
	mv	s0,s5
	mv	a1,s5
	mv	a5,s11
	mv	s3,s10
	mv	s8,s7
.L33:
	lw	s5,4(s6)
	mv	a6,s0
	li	s11,0
	addi	s0,s0,1
	beq	s5,zero,.L23
	mv	t0,a7
	mv	t5,a2
	mv	t3,a5
	mv	a7,a6
	mv	s10,s0
	mv	t6,a0
	mv	t4,a1
	mv	a2,s0
	mv	a5,s1
	mv	t1,a4
	mv	a6,s6
.L32:
	lw	s7,4(s5)
	mv	s0,s10
	li	s6,0
	addi	s10,s10,1
	beq	s7,zero,.L24
	mv	s1,s10
	mv	a4,a2
.L31:
	lw	t2,4(s7)
	sw	s1,24(sp)
	sw	zero,0(sp)
	addi	s1,s1,1
	beq	t2,zero,.L25
	sw	t6,8(sp)
	sw	t0,4(sp)
	mv	t6,a6
	sw	t5,12(sp)
	sw	a3,16(sp)
	sw	t3,20(sp)
	mv	a6,s1
.L30:
	lw	a3,4(t2)
	sw	a6,36(sp)
	li	t3,0
	addi	a6,a6,1
	beq	a3,zero,.L26
	sw	t4,28(sp)
	mv	t0,s9
	mv	t4,s4
	mv	s9,s8
	mv	a2,a6
	mv	s8,s3
	sw	a5,32(sp)
	mv	s3,a4
	mv	s4,s1
	mv	t5,s2
	mv	a4,s0
.L29:
	lw	s1,4(a3)
	mv	s0,a2
	li	s2,0
	addi	a2,a2,1
	beq	s1,zero,.L27
	mv	a5,s0
	mv	a1,a2
	mv	s0,s1
.L28:
	lw	a0,4(s0)
	mv	s1,a1
	addi	a1,a1,1
	sw	t0,92(sp)
	sw	t5,88(sp)
	sw	t4,84(sp)
	sw	a5,80(sp)
	sw	a4,76(sp)
	sw	a7,72(sp)
	sw	t1,68(sp)
	sw	t3,64(sp)
	sw	a3,60(sp)
	sw	a2,56(sp)
	sw	a6,52(sp)
	sw	t2,48(sp)
	sw	t6,44(sp)
	sw	a1,40(sp)
	call	weigh
	lw	a5,0(s0)
	lw	s0,8(s0)
	lw	a1,40(sp)
	mul	s1,s1,a5
	lw	t6,44(sp)
	lw	t2,48(sp)
	lw	a6,52(sp)
	lw	a2,56(sp)
	lw	a3,60(sp)
	lw	t3,64(sp)
	lw	t1,68(sp)
	lw	a7,72(sp)
	lw	a4,76(sp)
	add	s1,s1,a0
	lw	a5,80(sp)
	lw	t4,84(sp)
	lw	t5,88(sp)
	lw	t0,92(sp)
	add	s2,s2,s1
	bne	s0,zero,.L28
	mv	s0,a5
.L27:
	lw	a1,0(a3)
	lw	a3,8(a3)
	mul	s0,s0,a1
	add	s0,s0,s2
	add	t3,t3,s0
	bne	a3,zero,.L29
	mv	s1,s4
	lw	a5,32(sp)
	mv	s4,t4
	lw	t4,28(sp)
	mv	s0,a4
	mv	s2,t5
	mv	a4,s3
	mv	s3,s8
	mv	s8,s9
	mv	s9,t0
.L26:
	lw	a3,0(t2)
	lw	a2,36(sp)
	lw	t2,8(t2)
	mul	a3,a2,a3
	lw	a2,0(sp)
	add	a3,a3,t3
	add	a3,a2,a3
	sw	a3,0(sp)
	bne	t2,zero,.L30
	mv	a6,t6
	lw	t0,4(sp)
	lw	t5,12(sp)
	lw	a3,16(sp)
	lw	t3,20(sp)
	lw	t6,8(sp)
.L25:
	lw	a2,0(s7)
	lw	a1,24(sp)
	lw	s7,8(s7)
	mul	a2,a1,a2
	lw	a1,0(sp)
	add	a2,a2,a1
	add	s6,s6,a2
	bne	s7,zero,.L31
	mv	a2,a4
.L24:
	lw	a4,0(s5)
	lw	s5,8(s5)
	mul	a4,s0,a4
	add	a4,a4,s6
	add	s11,s11,a4
	bne	s5,zero,.L32
	mv	s0,a2
	mv	s6,a6
	mv	s1,a5
	mv	a6,a7
	mv	a0,t6
	mv	a1,t4
	mv	a2,t5
	mv	a5,t3
	mv	a4,t1
	mv	a7,t0
.L23:
	lw	t1,0(s6)
	lw	s6,8(s6)
	mul	a6,a6,t1
	add	a6,a6,s11
	add	s1,s1,a6
	bne	s6,zero,.L33
	mv	s11,a5
	mv	s10,s3
	mv	a5,a2
	mv	s3,a3
	mv	s5,a1
	mv	a2,a7
	mv	a3,a0
	mv	s7,s8
.L22:
	lw	a1,0(s3)
	lw	s3,8(s3)
	mul	a4,a4,a1
	add	a4,a4,s1
	add	s11,s11,a4
	bne	s3,zero,.L34
	mv	s0,s7
	mv	s8,s2
	mv	s6,a2
	mv	s1,a3
	mv	s7,a5
	mv	s2,s10
.L21:
	lw	a5,0(s1)
	lw	s1,8(s1)
	mul	a5,s0,a5
	add	a5,a5,s11
	add	s7,s7,a5
	bne	s1,zero,.L35
	mv	s10,s4
.L20:
	lw	a5,0(s8)
	lw	s8,8(s8)
	mul	a5,s2,a5
	add	a5,a5,s7
	add	s10,s10,a5
	bne	s8,zero,.L36
.L18:
	lw	ra,156(sp)
	lw	s0,152(sp)
	lw	s1,148(sp)
	lw	s2,144(sp)
	lw	s3,140(sp)
	lw	s4,136(sp)
	lw	s5,132(sp)
	lw	s6,128(sp)
	lw	s7,124(sp)
	lw	s8,120(sp)
	lw	s9,116(sp)
	lw	s11,108(sp)
	mv	a0,s10
	lw	s10,112(sp)
	addi	sp,sp,160
	jr	ra
	.size	weigh, .-weigh
	.section	.text.startup,"ax",@progbits
	.align	2
	.globl	main
	.type	main, @function
main:
	addi	sp,sp,-144
	sw	ra,140(sp)
	sw	s0,136(sp)
	sw	s1,132(sp)
	sw	s2,128(sp)
	sw	s3,124(sp)
	sw	s4,120(sp)
	sw	s5,116(sp)
	sw	s6,112(sp)
	sw	s7,108(sp)
	sw	s8,104(sp)
	sw	s9,100(sp)
	sw	s10,96(sp)
	sw	s11,92(sp)
	li	a0,0
	li	a7,5
 #APP
# 16 "compiled.c" 1
	ecall
# 0 "" 2
 #NO_APP
	mv	s0,a0
	beq	a0,zero,.L65
	lui	s2,%hi(.LANCHOR0)
	addi	a5,s2,%lo(.LANCHOR0)
	lui	s6,%hi(pool)
	sw	a5,8(sp)
	lui	s1,%hi(pool+4096)
	addi	a5,s6,%lo(pool)
	lui	s5,%hi(pool+5988)
	sw	a5,20(sp)
	addi	a5,s1,%lo(pool+4096)
	sw	a5,16(sp)
	lui	s4,%hi(by_value)
	addi	a5,s5,%lo(pool+5988)
	lui	s3,%hi(by_last_digits)
	sw	a5,12(sp)
	addi	a5,s4,%lo(by_value)
	lui	s9,%hi(pool+6000)
	lui	t4,%hi(.LANCHOR1)
	lui	t3,%hi(.LANCHOR0+2000)
	li	s8,1662976
	sw	a5,24(sp)
	lui	t1,%hi(.L77)
	addi	a5,s3,%lo(by_last_digits)
	li	s11,0
	addi	s9,s9,%lo(pool+6000)
	addi	s6,t4,%lo(.LANCHOR1)
	addi	s5,t3,%lo(.LANCHOR0+2000)
	addi	s8,s8,1549
	sw	a5,28(sp)
	addi	s3,t1,%lo(.L77)
.L86:
	lui	a5,%hi(seed)
	lw	a0,%lo(seed)(a5)
	li	a7,1013903360
	lw	a1,20(sp)
	mul	a0,a0,s8
	lw	a6,8(sp)
	addi	a7,a7,863
	sw	zero,44(sp)
	li	a5,0
	sw	zero,4(a1)
	sw	zero,8(a1)
	mv	s10,a6
	add	a0,a0,a7
	srli	a2,a0,12
	sw	a2,0(a6)
	sw	a2,0(a1)
	beq	a5,zero,.L87
.L69:
	lw	a3,0(a5)
	addi	a4,a5,8
	bgeu	a2,a3,.L68
	addi	a4,a5,4
.L68:
	lw	a5,0(a4)
	bne	a5,zero,.L69
	sw	a1,0(a4)
	addi	a1,a1,12
	addi	a6,a6,4
	beq	s9,a1,.L70
.L101:
	mul	a0,a0,s8
	lw	a5,44(sp)
	sw	zero,4(a1)
	sw	zero,8(a1)
	add	a0,a0,a7
	srli	a2,a0,12
	sw	a2,0(a6)
	sw	a2,0(a1)
	bne	a5,zero,.L69
.L87:
	sw	a1,44(sp)
	addi	a1,a1,12
	addi	a4,sp,44
	addi	a6,a6,4
	bne	s9,a1,.L101
.L70:
	lw	a5,8(sp)
	sw	a2,1996(a5)
	lw	a5,16(sp)
	sw	a2,1892(a5)
	sw	zero,1896(a5)
	sw	zero,1900(a5)
	lui	a5,%hi(seed)
	sw	a0,%lo(seed)(a5)
	lw	a5,12(sp)
	lw	a0,24(sp)
	sw	a5,0(a4)
	andi	a5,s0,1
	bne	a5,zero,.L72
	lw	a0,28(sp)
.L72:
	call	sort.constprop.0
	lw	s1,44(sp)
	slli	a5,s11,5
	sub	s11,a5,s11
	beq	s1,zero,.L73
	li	s4,0
	li	s7,1
.L74:
	lw	a0,4(s1)
	mv	s2,s7
	addi	s7,s7,1
	mv	a1,s7
	call	weigh
	lw	a2,0(s1)
	lw	s1,8(s1)
	mul	a5,s2,a2
	add	a5,a5,a0
	add	s4,s4,a5
	bne	s1,zero,.L74
	add	s11,s11,s4
.L73:
	lw	a2,16(s6)
	lw	a3,20(s6)
	lw	a7,0(s6)
	lw	a6,4(s6)
	lw	a0,8(s6)
	lw	a1,12(s6)
	lw	a4,24(s6)
	lw	a5,28(s6)
	sw	a2,64(sp)
	sw	a3,68(sp)
	sw	a7,48(sp)
	sw	a6,52(sp)
	sw	a0,56(sp)
	sw	a1,60(sp)
	sw	a4,72(sp)
	sw	a5,76(sp)
	li	a3,0
	li	a2,6
.L85:
	addi	a6,a3,-1
	lw	a7,0(s10)
	andi	a0,a6,7
	slli	a4,a0,2
	addi	a5,a4,48
	addi	a4,sp,32
	add	a4,a5,a4
	andi	a5,a7,7
	lw	a4,-32(a4)
	andi	a1,a3,7
	bgtu	a5,a2,.L75
	slli	a5,a5,2
	add	a5,a5,s3
	lw	a5,0(a5)
	jr	a5
	.section	.rodata
	.align	2
	.align	2
.L77:
	.word	.L83
	.word	.L89
	.word	.L81
	.word	.L80
	.word	.L79
	.word	.L78
	.word	.L76
	.section	.text.startup
.L89:
	mv	a3,a6
.L82:
	addi	s10,s10,4
	bne	s5,s10,.L85
	slli	a5,a0,2
	addi	a5,a5,48
	addi	a4,sp,32
	add	a5,a5,a4
	lw	a5,-32(a5)
	addi	s0,s0,-1
	add	s11,a5,s11
	bne	s0,zero,.L86
	mv	s0,s11
.L65:
	mv	a0,s0
	li	a7,36
 #APP
# 16 "compiled.c" 1
	ecall
# 0 "" 2
 #NO_APP
	li	a0,10
	li	a7,11
 #APP
# 16 "compiled.c" 1
	ecall
# 0 "" 2
 #NO_APP
	li	a0,0
	li	a7,10
 #APP
# 16 "compiled.c" 1
	ecall
# 0 "" 2
 #NO_APP
	lw	ra,140(sp)
	lw	s0,136(sp)
	lw	s1,132(sp)
	lw	s2,128(sp)
	lw	s3,124(sp)
	lw	s4,120(sp)
	lw	s5,116(sp)
	lw	s6,112(sp)
	lw	s7,108(sp)
	lw	s8,104(sp)
	lw	s9,100(sp)
	lw	s10,96(sp)
	lw	s11,92(sp)
	addi	sp,sp,144
	jr	ra
.L83:
	addi	a3,a3,1
	andi	a0,a3,7
	slli	a5,a0,2
	addi	a5,a5,48
	addi	a4,sp,32
	add	a5,a5,a4
	sw	a7,-32(a5)
	j	.L82
.L78:
	slli	a5,a1,2
	addi	a0,a5,48
	addi	a6,sp,32
	add	a0,a0,a6
	lw	a0,-32(a0)
	srli	a4,a4,3
	xor	a4,a4,a0
.L84:
	addi	a0,sp,32
	addi	a5,a5,48
	add	a5,a5,a0
	sw	a4,-32(a5)
	mv	a0,a1
	j	.L82
.L79:
	slli	a5,a1,2
	addi	a0,a5,48
	addi	a6,sp,32
	add	a0,a0,a6
	lw	a0,-32(a0)
	ori	a4,a4,1
	mul	a4,a4,a0
	j	.L84
.L80:
	slli	a5,a1,2
	addi	a0,a5,48
	addi	a6,sp,32
	add	a0,a0,a6
	lw	a0,-32(a0)
	sub	a4,a0,a4
	j	.L84
.L81:
	slli	a5,a1,2
	addi	a0,a5,48
	addi	a6,sp,32
	add	a0,a0,a6
	lw	a0,-32(a0)
	add	a4,a4,a0
	j	.L84
.L76:
	slli	a5,a1,2
	addi	a0,sp,32
	addi	a4,a5,48
	add	a4,a4,a0
	lw	a4,-32(a4)
	slli	a0,a4,5
	srli	a4,a4,27
	or	a4,a4,a0
	j	.L84
.L75:
	slli	a5,a1,2
	addi	a4,a5,48
	addi	a0,sp,32
	add	a4,a4,a0
	lw	a4,-32(a4)
	not	a4,a4
	j	.L84
	.size	main, .-main
	.bss
	.align	2
	.set	.LANCHOR0,. + 0
	.type	keys, @object
	.size	keys, 2000
keys:
	.zero	2000
	.type	pool, @object
	.size	pool, 6000
pool:
	.zero	6000
	.section	.rodata
	.align	2
	.set	.LANCHOR1,. + 0
.LC0:
	.word	1
	.word	2
	.word	3
	.word	4
	.word	5
	.word	6
	.word	7
	.word	8
	.section	.sdata,"aw"
	.align	2
	.type	seed, @object
	.size	seed, 4
seed:
	.word	1
	.ident	"GCC: (12.2.0-14+deb12u1+11+b2) 12.2.0"
