# Written by `cargo xtask library`, from sources with the digest ee6e2045eaca627b.

# abs.s needs
	.weak	abs, labs, llabs, div, ldiv
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
abs:
.LFB0:
	.cfi_startproc
	srai	a5,a0,31
	xor	a0,a5,a0
	sub	a0,a0,a5
	ret
	.cfi_endproc
.LFE0:
labs:
.LFB1:
	.cfi_startproc
	srai	a5,a0,31
	xor	a0,a5,a0
	sub	a0,a0,a5
	ret
	.cfi_endproc
.LFE1:
llabs:
.LFB2:
	.cfi_startproc
	srai	a4,a1,31
	xor	a5,a4,a0
	xor	a1,a4,a1
	sub	a0,a5,a4
	sgtu	a5,a0,a5
	sub	a1,a1,a4
	sub	a1,a1,a5
	ret
	.cfi_endproc
.LFE2:
div:
.LFB3:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	mv	a5,a0
	div	a0,a0,a1
	rem	a1,a5,a1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE3:
ldiv:
.LFB4:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	mv	a5,a0
	div	a0,a0,a1
	rem	a1,a5,a1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE4:

# angles.s needs __factorial_series __odd_series __pair_add __pair_divide __pair_multiply __pair_root memcpy rint
	.weak	sin, cos, tan, atan2, atan, asin, acos
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
__angles_sine:
.LFB6:
	.cfi_startproc
	addi	sp,sp,-208
	.cfi_def_cfa_offset	208
	sw	ra,204(sp)
	sw	s0,200(sp)
	sw	s1,196(sp)
	sw	s2,192(sp)
	fsd	fs0,184(sp)
	fsd	fs1,176(sp)
	fsd	fs2,168(sp)
	fsd	fs3,160(sp)
	fsd	fs4,152(sp)
	fsd	fs5,144(sp)
	fsd	fs6,136(sp)
	fsd	fs7,128(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	.cfi_offset	18, -16
	.cfi_offset	40, -24
	.cfi_offset	41, -32
	.cfi_offset	50, -40
	.cfi_offset	51, -48
	.cfi_offset	52, -56
	.cfi_offset	53, -64
	.cfi_offset	54, -72
	.cfi_offset	55, -80
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fs0,8(sp)
	sw	zero,40(sp)
	sw	zero,44(sp)
	fabs.d	fa5,fs0
	fld	fa4,.LC0,a5
	frflags	a4
	flt.d	a5,fa5,fa4
	fsflags	a4
	beq	a5,zero,.L8
	mv	s0,a0
	fld	fs4,.LC4,a5
	fld	fs5,.LC1,a5
	fld	fs6,.LC2,a5
	fld	fs7,.LC3,a5
	lla	s2,__angles_RIGHT_ANGLE+24
.L2:
	fabs.d	fa5,fs0
	fgt.d	a5,fa5,fs4
	bne	a5,zero,.L6
	fsd	fs0,32(sp)
	fmv.d	fa2,fs0
	fld	fa3,40(sp)
	fmv.d	fa0,fs0
	fmv.d	fa1,fa3
	call	__pair_multiply
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa0,8(sp)
	fsd	fa1,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa1,8(sp)
	fsd	fa0,96(sp)
	fsd	fa1,104(sp)
	fneg.d	fa1,fa1
	fneg.d	fa0,fa0
	fsd	fa0,112(sp)
	fsd	fa1,120(sp)
	andi	s1,s0,1
	li	a1,2
	xori	a0,s1,1
	call	__factorial_series
	fsd	fa0,8(sp)
	lw	a0,8(sp)
	lw	a1,12(sp)
	fsd	fa1,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a0,8(sp)
	sw	a1,12(sp)
	fld	fs0,8(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa5,8(sp)
	bne	s1,zero,.L7
	fld	fa2,32(sp)
	fld	fa3,40(sp)
	call	__pair_multiply
	fsd	fa0,8(sp)
	lw	a0,8(sp)
	lw	a1,12(sp)
	fsd	fa1,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a0,8(sp)
	sw	a1,12(sp)
	fld	fs0,8(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa5,8(sp)
.L7:
	andi	s0,s0,2
	beq	s0,zero,.L4
	fneg.d	fs0,fs0
	fneg.d	fa5,fa5
	j	.L4
.L8:
	fsub.d	fs0,fs0,fs0
	fcvt.d.w	fa5,x0
.L4:
	fmv.d	fa0,fs0
	fmv.d	fa1,fa5
	lw	ra,204(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,200(sp)
	.cfi_restore	8
	lw	s1,196(sp)
	.cfi_restore	9
	lw	s2,192(sp)
	.cfi_restore	18
	fld	fs0,184(sp)
	.cfi_restore	40
	fld	fs1,176(sp)
	.cfi_restore	41
	fld	fs2,168(sp)
	.cfi_restore	50
	fld	fs3,160(sp)
	.cfi_restore	51
	fld	fs4,152(sp)
	.cfi_restore	52
	fld	fs5,144(sp)
	.cfi_restore	53
	fld	fs6,136(sp)
	.cfi_restore	54
	fld	fs7,128(sp)
	.cfi_restore	55
	addi	sp,sp,208
	.cfi_def_cfa_offset	0
	jr	ra
.L6:
	.cfi_restore_state
	fdiv.d	fa0,fs0,fs5
	call	rint
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fs2,8(sp)
	fmul.d	fa0,fs2,fs6
	call	rint
	fmul.d	fa0,fa0,fs7
	fsub.d	fa0,fs2,fa0
	fcvt.w.d	a5,fa0,rtz
	add	s0,s0,a5
	lla	s1,__angles_RIGHT_ANGLE
.L5:
	fld	fs1,0(s1)
	fmul.d	fs3,fs1,fs2
	fneg.d	fa2,fs3
	fsd	fa2,96(sp)
	sw	zero,104(sp)
	sw	zero,108(sp)
	fcvt.d.w	fa3,x0
	fmv.d	fa0,fs0
	fld	fa1,40(sp)
	call	__pair_add
	fnmsub.d	fa2,fs1,fs2,fs3
	fsd	fa2,112(sp)
	sw	zero,120(sp)
	sw	zero,124(sp)
	fcvt.d.w	fa3,x0
	call	__pair_add
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	fsd	fa1,40(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fs0,8(sp)
	addi	s1,s1,8
	bne	s1,s2,.L5
	j	.L2
	.cfi_endproc
.LFE6:
__angles_other_side:
.LFB11:
	.cfi_startproc
	addi	sp,sp,-176
	.cfi_def_cfa_offset	176
	sw	ra,172(sp)
	fsd	fs0,152(sp)
	fsd	fs1,144(sp)
	.cfi_offset	1, -4
	.cfi_offset	40, -24
	.cfi_offset	41, -32
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fs0,8(sp)
	fld	fs1,.LC5,a5
	fmv.d	fa2,fs0
	fcvt.d.w	fa3,x0
	fmv.d	fa0,fs1
	fmv.d	fa1,fa3
	call	__pair_add
	fsd	fa0,96(sp)
	fsd	fa1,104(sp)
	fneg.d	fa2,fs0
	fcvt.d.w	fa3,x0
	fmv.d	fa0,fs1
	fmv.d	fa1,fa3
	call	__pair_add
	fmv.d	fa2,fa0
	fmv.d	fa3,fa1
	fld	fa0,96(sp)
	fld	fa1,104(sp)
	call	__pair_multiply
	lw	ra,172(sp)
	.cfi_restore	1
	fld	fs0,152(sp)
	.cfi_restore	40
	fld	fs1,144(sp)
	.cfi_restore	41
	addi	sp,sp,176
	.cfi_def_cfa_offset	0
	tail	__pair_root
	.cfi_endproc
.LFE11:
__angles_angle_of:
.LFB10:
	.cfi_startproc
	addi	sp,sp,-368
	.cfi_def_cfa_offset	368
	sw	ra,364(sp)
	sw	s0,360(sp)
	sw	s1,356(sp)
	fsd	fs0,344(sp)
	fsd	fs1,336(sp)
	fsd	fs2,328(sp)
	fsd	fs3,320(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	.cfi_offset	40, -24
	.cfi_offset	41, -32
	.cfi_offset	50, -40
	.cfi_offset	51, -48
	fsd	fa0,0(sp)
	lw	a2,0(sp)
	lw	a3,4(sp)
	sw	a2,0(sp)
	sw	a3,4(sp)
	fld	fs0,0(sp)
	fsd	fa2,0(sp)
	lw	a0,0(sp)
	lw	a1,4(sp)
	fsd	fa3,0(sp)
	lw	a2,0(sp)
	lw	a3,4(sp)
	fsd	fa4,0(sp)
	lw	a7,0(sp)
	lw	a6,4(sp)
	sw	a7,0(sp)
	sw	a6,4(sp)
	fld	fs2,0(sp)
	fsd	fs0,32(sp)
	fsd	fa1,40(sp)
	sw	a0,0(sp)
	sw	a1,4(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fs1,8(sp)
	li	s0,-2147483648
	lw	a5,4(sp)
	and	s0,s0,a5
	beq	s0,zero,.L17
	fld	fa5,0(sp)
	fneg.d	fa5,fa5
	fsd	fa5,0(sp)
	fneg.d	fs1,fs1
.L17:
	fld	fa5,0(sp)
	flt.d	s1,fa5,fs0
	beq	s1,zero,.L45
	fsd	fa5,48(sp)
	fsd	fs1,56(sp)
	li	a2,16
	addi	a1,sp,32
	addi	a0,sp,64
	call	memcpy
	fld	fa0,0(sp)
	fmv.d	fa2,fs0
.L20:
	fld	fa5,.LC1,a5
	fsd	fa5,80(sp)
	fld	fa5,.LC7,a5
	fsd	fa5,88(sp)
	fld	fa5,0(sp)
	feq.d	a5,fa5,fa5
	beq	a5,zero,.L34
	feq.d	a5,fs0,fs0
	beq	a5,zero,.L34
	fcvt.d.w	fa5,x0
	feq.d	a5,fa2,fa5
	fld	fa5,.LC8,a4
	fld	fs1,.LC5,a4
	bne	a5,zero,.L22
	fgt.d	a5,fa2,fa5
	beq	a5,zero,.L46
.L22:
	fgt.d	a5,fa0,fa5
	fmv.d	fa0,fs1
	bne	a5,zero,.L25
	fcvt.d.w	fa0,x0
.L25:
	sw	zero,104(sp)
	sw	zero,108(sp)
.L28:
	fmv.d	fs0,fs1
	fld	fs3,.LC9,a5
.L27:
	fgt.d	a5,fa0,fs3
	fld	fa1,104(sp)
	bne	a5,zero,.L29
	fsd	fa0,96(sp)
	fmv.d	fa2,fs0
	fcvt.d.w	fa3,x0
	call	__pair_multiply
	fsd	fa0,208(sp)
	fsd	fa1,216(sp)
	fld	fa2,96(sp)
	fld	fa3,104(sp)
	fmv.d	fa0,fa2
	fmv.d	fa1,fa3
	call	__pair_multiply
	fneg.d	fa0,fa0
	fneg.d	fa1,fa1
	call	__odd_series
	fmv.d	fa2,fa0
	fmv.d	fa3,fa1
	fld	fa0,208(sp)
	fld	fa1,216(sp)
	call	__pair_multiply
	fsd	fa0,0(sp)
	lw	a0,0(sp)
	lw	a1,4(sp)
	fsd	fa1,0(sp)
	lw	a2,0(sp)
	lw	a3,4(sp)
	sw	a0,0(sp)
	sw	a1,4(sp)
	fld	fs0,0(sp)
	sw	a2,0(sp)
	sw	a3,4(sp)
	fld	fs1,0(sp)
	beq	s1,zero,.L30
	fneg.d	fa2,fs0
	fneg.d	fa3,fs1
	fld	fa0,80(sp)
	fld	fa1,88(sp)
	call	__pair_add
	fsd	fa0,0(sp)
	lw	a0,0(sp)
	lw	a1,4(sp)
	fsd	fa1,0(sp)
	lw	a2,0(sp)
	lw	a3,4(sp)
	sw	a0,0(sp)
	sw	a1,4(sp)
	fld	fs0,0(sp)
	sw	a2,0(sp)
	sw	a3,4(sp)
	fld	fs1,0(sp)
.L30:
	beq	s0,zero,.L32
	fld	fa2,80(sp)
	fld	fa3,88(sp)
	fmv.d	fa0,fa2
	fmv.d	fa1,fa3
	call	__pair_add
	fsd	fa0,288(sp)
	fsd	fa1,296(sp)
	fneg.d	fa2,fs0
	fsd	fa2,304(sp)
	fneg.d	fa3,fs1
	fsd	fa3,312(sp)
	call	__pair_add
	fsd	fa0,0(sp)
	lw	a2,0(sp)
	lw	a3,4(sp)
	sw	a2,0(sp)
	sw	a3,4(sp)
	fld	fs0,0(sp)
.L32:
	fsgnj.d	fa0,fs0,fs2
.L16:
	lw	ra,364(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,360(sp)
	.cfi_restore	8
	lw	s1,356(sp)
	.cfi_restore	9
	fld	fs0,344(sp)
	.cfi_restore	40
	fld	fs1,336(sp)
	.cfi_restore	41
	fld	fs2,328(sp)
	.cfi_restore	50
	fld	fs3,320(sp)
	.cfi_restore	51
	addi	sp,sp,368
	.cfi_def_cfa_offset	0
	jr	ra
.L45:
	.cfi_restore_state
	li	a2,16
	addi	a1,sp,32
	addi	a0,sp,48
	call	memcpy
	fld	fa5,0(sp)
	fsd	fa5,64(sp)
	fsd	fs1,72(sp)
	fmv.d	fa0,fs0
	fmv.d	fa2,fa5
	j	.L20
.L46:
	fsd	fa0,48(sp)
	fsd	fa2,64(sp)
	fld	fa3,72(sp)
	fld	fa1,56(sp)
	call	__pair_divide
	fsd	fa0,0(sp)
	lw	a2,0(sp)
	lw	a3,4(sp)
	fsd	fa1,104(sp)
	sw	a2,0(sp)
	sw	a3,4(sp)
	fld	fa0,0(sp)
	j	.L28
.L29:
	fsd	fs1,288(sp)
	sw	zero,296(sp)
	sw	zero,300(sp)
	fsd	fs1,304(sp)
	sw	zero,312(sp)
	sw	zero,316(sp)
	fsd	fa0,96(sp)
	fmv.d	fa2,fa0
	fmv.d	fa3,fa1
	call	__pair_multiply
	fmv.d	fa2,fa0
	fmv.d	fa3,fa1
	fld	fa0,304(sp)
	fld	fa1,312(sp)
	call	__pair_add
	call	__pair_root
	fmv.d	fa2,fa0
	fmv.d	fa3,fa1
	fld	fa0,288(sp)
	fld	fa1,296(sp)
	call	__pair_add
	fmv.d	fa2,fa0
	fmv.d	fa3,fa1
	fld	fa0,96(sp)
	fld	fa1,104(sp)
	call	__pair_divide
	fsd	fa0,0(sp)
	lw	a2,0(sp)
	lw	a3,4(sp)
	fsd	fa1,104(sp)
	sw	a2,0(sp)
	sw	a3,4(sp)
	fld	fa0,0(sp)
	fadd.d	fs0,fs0,fs0
	j	.L27
.L34:
	fld	fa0,.LC6,a5
	j	.L16
	.cfi_endproc
.LFE10:
sin:
.LFB7:
	.cfi_startproc
	addi	sp,sp,-48
	.cfi_def_cfa_offset	48
	sw	ra,44(sp)
	.cfi_offset	1, -4
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa5,8(sp)
	fcvt.d.w	fa4,x0
	feq.d	a5,fa5,fa4
	bne	a5,zero,.L49
	li	a0,0
	call	__angles_sine
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa5,8(sp)
.L49:
	fmv.d	fa0,fa5
	lw	ra,44(sp)
	.cfi_restore	1
	addi	sp,sp,48
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE7:
cos:
.LFB8:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sw	ra,28(sp)
	.cfi_offset	1, -4
	li	a0,1
	call	__angles_sine
	lw	ra,28(sp)
	.cfi_restore	1
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE8:
tan:
.LFB9:
	.cfi_startproc
	addi	sp,sp,-96
	.cfi_def_cfa_offset	96
	sw	ra,92(sp)
	fsd	fs0,72(sp)
	.cfi_offset	1, -4
	.cfi_offset	40, -24
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fs0,8(sp)
	fcvt.d.w	fa5,x0
	feq.d	a5,fs0,fa5
	bne	a5,zero,.L54
	li	a0,0
	call	__angles_sine
	fsd	fa0,16(sp)
	fsd	fa1,24(sp)
	li	a0,1
	fmv.d	fa0,fs0
	call	__angles_sine
	fmv.d	fa2,fa0
	fmv.d	fa3,fa1
	fld	fa0,16(sp)
	fld	fa1,24(sp)
	call	__pair_divide
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fs0,8(sp)
.L54:
	fmv.d	fa0,fs0
	lw	ra,92(sp)
	.cfi_restore	1
	fld	fs0,72(sp)
	.cfi_restore	40
	addi	sp,sp,96
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE9:
atan2:
.LFB12:
	.cfi_startproc
	addi	sp,sp,-48
	.cfi_def_cfa_offset	48
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa4,8(sp)
	fmv.d	fa2,fa1
	fcvt.d.w	fa3,x0
	fabs.d	fa0,fa4
	fmv.d	fa1,fa3
	addi	sp,sp,48
	.cfi_def_cfa_offset	0
	tail	__angles_angle_of
	.cfi_endproc
.LFE12:
atan:
.LFB13:
	.cfi_startproc
	addi	sp,sp,-48
	.cfi_def_cfa_offset	48
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa4,8(sp)
	fld	fa2,.LC5,a5
	fcvt.d.w	fa3,x0
	fabs.d	fa0,fa4
	fmv.d	fa1,fa3
	addi	sp,sp,48
	.cfi_def_cfa_offset	0
	tail	__angles_angle_of
	.cfi_endproc
.LFE13:
asin:
.LFB14:
	.cfi_startproc
	addi	sp,sp,-64
	.cfi_def_cfa_offset	64
	sw	ra,60(sp)
	.cfi_offset	1, -4
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa4,8(sp)
	fabs.d	fa5,fa4
	fsd	fa5,16(sp)
	sw	zero,24(sp)
	sw	zero,28(sp)
	call	__angles_other_side
	fmv.d	fa2,fa0
	fmv.d	fa3,fa1
	fld	fa4,8(sp)
	fld	fa0,16(sp)
	fld	fa1,24(sp)
	lw	ra,60(sp)
	.cfi_restore	1
	addi	sp,sp,64
	.cfi_def_cfa_offset	0
	tail	__angles_angle_of
	.cfi_endproc
.LFE14:
acos:
.LFB15:
	.cfi_startproc
	addi	sp,sp,-64
	.cfi_def_cfa_offset	64
	sw	ra,60(sp)
	sw	s0,56(sp)
	sw	s1,52(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	fsd	fa0,8(sp)
	lw	s1,8(sp)
	lw	s0,12(sp)
	call	__angles_other_side
	fld	fa4,.LC5,a5
	sw	s1,8(sp)
	sw	s0,12(sp)
	fld	fa2,8(sp)
	fcvt.d.w	fa3,x0
	lw	ra,60(sp)
	.cfi_restore	1
	lw	s0,56(sp)
	.cfi_restore	8
	lw	s1,52(sp)
	.cfi_restore	9
	addi	sp,sp,64
	.cfi_def_cfa_offset	0
	tail	__angles_angle_of
	.cfi_endproc
.LFE15:
	.section .rodata
	.align	3
__angles_RIGHT_ANGLE:
	.word	1413754136
	.word	1073291771
	.word	856972295
	.word	1016178214
	.word	-1209167940
	.word	-1189144202
	.align	3
.LC0:
	.word	0
	.word	2146435072
	.align	3
.LC1:
	.word	1413754136
	.word	1073291771
	.align	3
.LC2:
	.word	0
	.word	1070596096
	.align	3
.LC3:
	.word	0
	.word	1074790400
	.align	3
.LC4:
	.word	343597384
	.word	1072252846
	.align	3
.LC5:
	.word	0
	.word	1072693248
	.align	3
.LC6:
	.word	0
	.word	2146959360
	.align	3
.LC7:
	.word	856972295
	.word	1016178214
	.align	3
.LC8:
	.word	-1
	.word	2146435071
	.align	3
.LC9:
	.word	-1717986918
	.word	1070176665

# bits.s needs
	.weak	__popcountdi2, __clzdi2, __ctzdi2, __ffsdi2, __paritydi2, __bswapdi2, __popcountsi2, __clzsi2, __ctzsi2, __ffssi2, ffs, __paritysi2, __bswapsi2
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
__popcountdi2:
.LFB5:
	.cfi_startproc
	mv	a5,a0
	li	a0,0
.L2:
	or	a4,a5,a1
	bne	a4,zero,.L3
	ret
.L3:
	addi	a0,a0,1
	addi	a3,a5,-1
	seqz	a4,a5
	sub	a4,a1,a4
	and	a5,a5,a3
	and	a1,a1,a4
	j	.L2
	.cfi_endproc
.LFE5:
__clzdi2:
.LFB6:
	.cfi_startproc
	mv	a5,a0
	li	a0,64
.L5:
	or	a4,a5,a1
	bne	a4,zero,.L6
	ret
.L6:
	addi	a0,a0,-1
	slli	a4,a1,31
	srli	a5,a5,1
	or	a5,a4,a5
	srli	a1,a1,1
	j	.L5
	.cfi_endproc
.LFE6:
__ctzdi2:
.LFB7:
	.cfi_startproc
	not	a2,a0
	not	a4,a1
	addi	a3,a0,-1
	seqz	a5,a0
	sub	a1,a1,a5
	and	a0,a2,a3
	and	a1,a4,a1
	tail	__popcountdi2
	.cfi_endproc
.LFE7:
__ffsdi2:
.LFB8:
	.cfi_startproc
	or	a5,a0,a1
	beq	a5,zero,.L11
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	call	__ctzdi2
	addi	a0,a0,1
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
.L11:
	li	a0,0
	ret
	.cfi_endproc
.LFE8:
__paritydi2:
.LFB9:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	call	__popcountdi2
	andi	a0,a0,1
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE9:
__bswapdi2:
.LFB10:
	.cfi_startproc
	mv	a5,a0
	mv	a3,a1
	li	a2,8
	li	a0,0
	li	a1,0
.L19:
	srli	a6,a0,24
	slli	a4,a1,8
	slli	a0,a0,8
	andi	a1,a5,255
	or	a0,a1,a0
	or	a1,a6,a4
	slli	a4,a3,24
	srli	a5,a5,8
	or	a5,a4,a5
	srli	a3,a3,8
	addi	a2,a2,-1
	bne	a2,zero,.L19
	ret
	.cfi_endproc
.LFE10:
__popcountsi2:
.LFB11:
	.cfi_startproc
	li	a1,0
	tail	__popcountdi2
	.cfi_endproc
.LFE11:
__clzsi2:
.LFB12:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	li	a1,0
	call	__clzdi2
	addi	a0,a0,-32
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE12:
__ctzsi2:
.LFB13:
	.cfi_startproc
	li	a1,0
	tail	__ctzdi2
	.cfi_endproc
.LFE13:
__ffssi2:
ffs:
.LFB14:
	.cfi_startproc
	li	a1,0
	tail	__ffsdi2
	.cfi_endproc
.LFE14:
__paritysi2:
.LFB15:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	li	a1,0
	call	__popcountdi2
	andi	a0,a0,1
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE15:
__bswapsi2:
.LFB16:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	li	a1,0
	call	__bswapdi2
	mv	a0,a1
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE16:

# convert64.s needs
	.weak	__floatundidf, __floatdidf, __floatundisf, __floatdisf, __fixunsdfdi, __fixdfdi, __fixunssfdi, __fixsfdi
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
__floatundidf:
.LFB5:
	.cfi_startproc
	fcvt.d.wu	fa5,a1
	fld	fa4,.LC0,a5
	fmul.d	fa5,fa5,fa4
	fcvt.d.wu	fa0,a0
	fadd.d	fa0,fa5,fa0
	ret
	.cfi_endproc
.LFE5:
__floatdidf:
.LFB6:
	.cfi_startproc
	fcvt.d.w	fa5,a1
	fld	fa4,.LC0,a5
	fmul.d	fa5,fa5,fa4
	fcvt.d.wu	fa0,a0
	fadd.d	fa0,fa5,fa0
	ret
	.cfi_endproc
.LFE6:
__floatundisf:
.LFB7:
	.cfi_startproc
	srli	a5,a1,21
	beq	a5,zero,.L4
	andi	a5,a0,2047
	addi	a5,a5,2047
	or	a0,a5,a0
	andi	a0,a0,-2048
.L4:
	fcvt.d.wu	fa0,a1
	fld	fa5,.LC0,a5
	fmul.d	fa0,fa0,fa5
	fcvt.d.wu	fa5,a0
	fadd.d	fa0,fa0,fa5
	fcvt.s.d	fa0,fa0
	ret
	.cfi_endproc
.LFE7:
__floatdisf:
.LFB8:
	.cfi_startproc
	blt	a1,zero,.L14
	tail	__floatundisf
.L14:
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	mv	a5,a1
	snez	a1,a0
	neg	a5,a5
	neg	a0,a0
	sub	a1,a5,a1
	call	__floatundisf
	fneg.s	fa0,fa0
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE8:
__fixunsdfdi:
__fixdfdi:
.LFB9:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa5,8(sp)
	fabs.d	fa4,fa5
	fld	fa3,.LC1,a5
	fmul.d	fa3,fa4,fa3
	fcvt.wu.d	a1,fa3,rtz
	fcvt.d.wu	fa3,a1
	fld	fa2,.LC0,a5
	fmul.d	fa3,fa3,fa2
	fsub.d	fa4,fa4,fa3
	fcvt.wu.d	a0,fa4,rtz
	fcvt.d.w	fa4,x0
	flt.d	a5,fa5,fa4
	beq	a5,zero,.L17
	snez	a5,a0
	neg	a1,a1
	sub	a1,a1,a5
	neg	a0,a0
.L17:
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE9:
__fixunssfdi:
__fixsfdi:
.LFB10:
	.cfi_startproc
	fcvt.d.s	fa0,fa0
	tail	__fixunsdfdi
	.cfi_endproc
.LFE10:
	.section .rodata
	.align	3
.LC0:
	.word	0
	.word	1106247680
	.align	3
.LC1:
	.word	0
	.word	1039138816

# ctype.s needs
	.weak	isalnum, isalpha, isascii, isblank, iscntrl, isdigit, isgraph, islower, isprint, ispunct, isspace, isupper, isxdigit, tolower, toupper
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
isalnum:
.LFB5:
	.cfi_startproc
	ori	a5,a0,32
	addi	a5,a5,-97
	li	a4,25
	bleu	a5,a4,.L3
	addi	a0,a0,-48
	sltiu	a0,a0,10
	ret
.L3:
	li	a0,1
	ret
	.cfi_endproc
.LFE5:
isalpha:
.LFB6:
	.cfi_startproc
	ori	a0,a0,32
	addi	a0,a0,-97
	sltiu	a0,a0,26
	ret
	.cfi_endproc
.LFE6:
isascii:
.LFB7:
	.cfi_startproc
	sltiu	a0,a0,128
	ret
	.cfi_endproc
.LFE7:
isblank:
.LFB8:
	.cfi_startproc
	li	a5,32
	beq	a0,a5,.L8
	addi	a0,a0,-9
	seqz	a0,a0
	ret
.L8:
	li	a0,1
	ret
	.cfi_endproc
.LFE8:
iscntrl:
.LFB9:
	.cfi_startproc
	li	a5,31
	bleu	a0,a5,.L11
	addi	a0,a0,-127
	seqz	a0,a0
	ret
.L11:
	li	a0,1
	ret
	.cfi_endproc
.LFE9:
isdigit:
.LFB10:
	.cfi_startproc
	addi	a0,a0,-48
	sltiu	a0,a0,10
	ret
	.cfi_endproc
.LFE10:
isgraph:
.LFB11:
	.cfi_startproc
	addi	a0,a0,-33
	sltiu	a0,a0,94
	ret
	.cfi_endproc
.LFE11:
islower:
.LFB12:
	.cfi_startproc
	addi	a0,a0,-97
	sltiu	a0,a0,26
	ret
	.cfi_endproc
.LFE12:
isprint:
.LFB13:
	.cfi_startproc
	addi	a0,a0,-32
	sltiu	a0,a0,95
	ret
	.cfi_endproc
.LFE13:
ispunct:
.LFB14:
	.cfi_startproc
	mv	a5,a0
	addi	a3,a0,-33
	li	a4,93
	bgtu	a3,a4,.L18
	ori	a4,a0,32
	addi	a4,a4,-97
	li	a3,25
	li	a0,0
	bleu	a4,a3,.L16
	addi	a5,a5,-48
	sltiu	a5,a5,10
	xori	a0,a5,1
	ret
.L18:
	li	a0,0
.L16:
	ret
	.cfi_endproc
.LFE14:
isspace:
.LFB15:
	.cfi_startproc
	li	a5,32
	beq	a0,a5,.L22
	addi	a0,a0,-9
	sltiu	a0,a0,5
	ret
.L22:
	li	a0,1
	ret
	.cfi_endproc
.LFE15:
isupper:
.LFB16:
	.cfi_startproc
	addi	a0,a0,-65
	sltiu	a0,a0,26
	ret
	.cfi_endproc
.LFE16:
isxdigit:
.LFB17:
	.cfi_startproc
	addi	a4,a0,-48
	li	a5,9
	bleu	a4,a5,.L26
	ori	a0,a0,32
	addi	a0,a0,-97
	sltiu	a0,a0,6
	ret
.L26:
	li	a0,1
	ret
	.cfi_endproc
.LFE17:
tolower:
.LFB18:
	.cfi_startproc
	addi	a4,a0,-65
	li	a5,25
	bgtu	a4,a5,.L28
	ori	a0,a0,32
.L28:
	ret
	.cfi_endproc
.LFE18:
toupper:
.LFB19:
	.cfi_startproc
	addi	a4,a0,-97
	li	a5,25
	bgtu	a4,a5,.L30
	andi	a0,a0,-33
.L30:
	ret
	.cfi_endproc
.LFE19:

# decimal.s needs
	.weak	__digit_at, __multiply_add, __scale, __round
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
__decimal_settle:
.LFB6:
	.cfi_startproc
.L2:
	bgeu	a1,a2,.L3
	lbu	a5,0(a1)
	beq	a5,zero,.L4
.L5:
	bgeu	a1,a2,.L3
	lbu	a5,-1(a2)
	beq	a5,zero,.L6
.L3:
	sub	a5,a2,a1
	li	a4,800
	ble	a5,a4,.L7
	li	a5,1
	sw	a5,8(a0)
	addi	a2,a1,800
.L7:
	sub	a5,a2,a1
	sw	a5,0(a0)
	bne	a1,a2,.L8
	sw	zero,4(a0)
.L8:
	addi	a0,a0,12
	bne	a0,a1,.L9
	ret
.L4:
	lw	a5,4(a0)
	addi	a5,a5,-1
	sw	a5,4(a0)
	addi	a1,a1,1
	j	.L2
.L6:
	addi	a2,a2,-1
	j	.L5
.L10:
	addi	a1,a1,1
	addi	a0,a0,1
	lbu	a5,-1(a1)
	sb	a5,-1(a0)
.L9:
	bltu	a1,a2,.L10
	ret
	.cfi_endproc
.LFE6:
__digit_at:
.LFB5:
	.cfi_startproc
	lw	a5,0(a0)
	bleu	a5,a1,.L15
	add	a0,a0,a1
	lbu	a0,12(a0)
	ret
.L15:
	li	a0,0
	ret
	.cfi_endproc
.LFE5:
__multiply_add:
.LFB7:
	.cfi_startproc
	mv	a6,a1
	mv	a4,a2
	addi	a7,a0,12
	lw	a5,0(a0)
	addi	a3,a5,12
	add	a3,a0,a3
	mv	a2,a3
	li	a1,799
	bne	a4,zero,.L17
.L18:
	addi	a5,a5,9
	add	a2,a7,a5
	mv	a1,a2
	li	t1,10
.L20:
	bgtu	a3,a7,.L21
	bne	a4,zero,.L22
	addi	a4,a0,21
	sub	a4,a4,a1
	lw	a5,4(a0)
	add	a5,a5,a4
	sw	a5,4(a0)
	tail	__decimal_settle
.L19:
	addi	a5,a5,1
	sb	zero,0(a3)
	addi	a2,a2,1
	mv	a3,a2
.L17:
	lw	t1,4(a0)
	ble	t1,a5,.L18
	ble	a5,a1,.L19
	j	.L18
.L21:
	lbu	a5,-1(a3)
	sll	a5,a5,a6
	add	a4,a4,a5
	addi	a3,a3,-1
.L22:
	addi	a1,a1,-1
	remu	a5,a4,t1
	sb	a5,0(a1)
	divu	a4,a4,t1
	j	.L20
	.cfi_endproc
.LFE7:
__scale:
.LFB9:
	.cfi_startproc
	addi	sp,sp,-48
	.cfi_def_cfa_offset	48
	sw	ra,44(sp)
	sw	s0,40(sp)
	sw	s1,36(sp)
	sw	s2,32(sp)
	sw	s3,28(sp)
	sw	s4,24(sp)
	sw	s5,20(sp)
	sw	s6,16(sp)
	sw	s7,12(sp)
	sw	s8,8(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	.cfi_offset	18, -16
	.cfi_offset	19, -20
	.cfi_offset	20, -24
	.cfi_offset	21, -28
	.cfi_offset	22, -32
	.cfi_offset	23, -36
	.cfi_offset	24, -40
	mv	s1,a0
	mv	s0,a1
	li	s5,27
	li	s6,-27
	addi	s2,a0,12
	addi	s3,a0,821
	li	s7,1
	li	s4,10
.L25:
	bne	s0,zero,.L35
	lw	ra,44(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,40(sp)
	.cfi_restore	8
	lw	s1,36(sp)
	.cfi_restore	9
	lw	s2,32(sp)
	.cfi_restore	18
	lw	s3,28(sp)
	.cfi_restore	19
	lw	s4,24(sp)
	.cfi_restore	20
	lw	s5,20(sp)
	.cfi_restore	21
	lw	s6,16(sp)
	.cfi_restore	22
	lw	s7,12(sp)
	.cfi_restore	23
	lw	s8,8(sp)
	.cfi_restore	24
	addi	sp,sp,48
	.cfi_def_cfa_offset	0
	jr	ra
.L35:
	.cfi_restore_state
	bgt	s0,s5,.L36
	mv	s8,s0
	bge	s0,s6,.L27
	li	s8,-27
.L27:
	bgt	s0,zero,.L26
	neg	a0,s8
	lw	a4,0(s1)
	add	a4,s2,a4
	sll	a3,s7,a0
	addi	a3,a3,-1
	mv	a2,s2
	li	a5,0
.L30:
	bgtu	a4,a2,.L34
	beq	a5,zero,.L33
	beq	s3,a2,.L31
	mul	a5,a5,s4
	li	a1,0
	j	.L32
.L36:
	li	s8,27
.L26:
	li	a2,0
	mv	a1,s8
	mv	a0,s1
	call	__multiply_add
.L29:
	sub	s0,s0,s8
	j	.L25
.L34:
	beq	s3,a2,.L31
	mul	a5,a5,s4
	lbu	a1,0(a2)
.L32:
	add	a5,a5,a1
	addi	a2,a2,1
	srl	a1,a5,a0
	sb	a1,-1(a2)
	and	a5,a5,a3
	j	.L30
.L31:
	li	a5,1
	sw	a5,8(s1)
.L33:
	mv	a1,s2
	mv	a0,s1
	call	__decimal_settle
	j	.L29
	.cfi_endproc
.LFE9:
__round:
.LFB10:
	.cfi_startproc
	lw	a4,0(a0)
	ble	a4,a1,.L41
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	sw	s0,8(sp)
	sw	s1,4(sp)
	sw	s2,0(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	.cfi_offset	18, -16
	mv	s1,a0
	mv	s0,a1
	addi	a5,a1,1
	li	s2,1
	bgt	a4,a5,.L43
	lw	a5,8(a0)
	bne	a5,zero,.L43
	addi	a1,a1,-1
	call	__digit_at
	andi	s2,a0,1
.L43:
	mv	a1,s0
	mv	a0,s1
	call	__digit_at
	add	a0,a0,s2
	li	a5,5
	li	a4,9
	bgt	a0,a5,.L46
.L44:
	addi	a1,s1,12
	bge	s0,zero,.L47
	li	s0,0
.L47:
	add	a2,a1,s0
	mv	a0,s1
	lw	ra,12(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	lw	s1,4(sp)
	.cfi_restore	9
	lw	s2,0(sp)
	.cfi_restore	18
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	tail	__decimal_settle
.L51:
	.cfi_restore_state
	mv	s0,a5
.L46:
	beq	s0,zero,.L45
	addi	a5,s0,-1
	add	a3,s1,a5
	lbu	a3,12(a3)
	beq	a3,a4,.L51
.L48:
	addi	a5,s0,-1
	add	a5,s1,a5
	lbu	a4,12(a5)
	addi	a4,a4,1
	sb	a4,12(a5)
	j	.L44
.L45:
	sb	zero,12(s1)
	lw	a5,4(s1)
	addi	a5,a5,1
	sw	a5,4(s1)
	li	s0,1
	j	.L48
.L41:
	.cfi_def_cfa_offset	0
	.cfi_restore	1
	.cfi_restore	8
	.cfi_restore	9
	.cfi_restore	18
	ret
	.cfi_endproc
.LFE10:

# divide64.s needs
	.weak	__udivdi3, __umoddi3, __divdi3, __moddi3
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
__divide64_divided:
.LFB5:
	.cfi_startproc
	mv	a6,a0
	mv	t3,a1
	beq	a3,zero,.L36
	li	a5,1
	j	.L2
.L6:
	srli	a7,a2,31
	slli	a3,a3,1
	or	a3,a7,a3
	slli	a2,a2,1
	slli	a5,a5,1
.L2:
	bgtu	t3,a3,.L25
	bne	t3,a3,.L23
	bleu	a6,a2,.L23
.L25:
	bgt	a3,zero,.L6
	bne	a3,zero,.L23
	bne	a2,zero,.L6
.L23:
	li	a0,0
	li	a1,0
.L8:
	bne	a5,zero,.L11
	beq	a4,zero,.L1
	mv	a0,a6
	mv	a1,t3
	ret
.L11:
	bgtu	a3,t3,.L9
	bne	a3,t3,.L27
	bgtu	a2,a6,.L9
.L27:
	sub	a7,a6,a2
	sgtu	t1,a7,a6
	sub	t3,t3,a3
	mv	a6,a7
	sub	t3,t3,t1
	or	a0,a0,a5
.L9:
	srli	a5,a5,1
	slli	a7,a3,31
	srli	a2,a2,1
	or	a2,a7,a2
	srli	a3,a3,1
	j	.L8
.L36:
	beq	a1,zero,.L13
	bne	a2,zero,.L14
.L13:
	beq	a4,zero,.L15
	remu	a0,a6,a2
.L16:
	li	a1,0
	ret
.L15:
	divu	a0,a6,a2
	j	.L16
.L14:
	remu	a5,a1,a2
	fcvt.d.wu	fa5,a5
	fld	fa4,.LC0,a1
	fmul.d	fa5,fa5,fa4
	fcvt.d.wu	fa4,a0
	fadd.d	fa5,fa5,fa4
	fcvt.d.wu	fa4,a2
	fdiv.d	fa5,fa5,fa4
	fld	fa4,.LC1,a1
	frflags	a1
	flt.d	a7,fa5,fa4
	fsflags	a1
	bne	a7,zero,.L37
	fsub.d	fa5,fa5,fa4
	fcvt.wu.d	a7,fa5,rtz
.L17:
	mul	a0,a7,a2
	mulhu	t1,a7,a2
	sub	a0,a6,a0
	sgtu	a6,a0,a6
	sub	a5,a5,t1
	sub	a1,a5,a6
.L19:
	bne	a3,a1,.L20
	bleu	a2,a0,.L20
	bne	a4,zero,.L1
	mv	a0,a7
	divu	a1,t3,a2
.L1:
	ret
.L37:
	li	a7,0
	j	.L17
.L20:
	addi	a7,a7,1
	sub	a5,a0,a2
	sgtu	a6,a5,a0
	mv	a0,a5
	sub	a1,a1,a6
	j	.L19
	.cfi_endproc
.LFE5:
__udivdi3:
.LFB7:
	.cfi_startproc
	li	a4,0
	tail	__divide64_divided
	.cfi_endproc
.LFE7:
__umoddi3:
.LFB8:
	.cfi_startproc
	li	a4,1
	tail	__divide64_divided
	.cfi_endproc
.LFE8:
__divdi3:
.LFB9:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	sw	s0,8(sp)
	sw	s1,4(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	mv	s0,a1
	mv	s1,a3
	bge	a1,zero,.L41
	snez	a5,a0
	neg	a1,a1
	sub	a1,a1,a5
	neg	a0,a0
.L41:
	mv	a3,s1
	bge	s1,zero,.L43
	snez	a5,a2
	neg	a3,s1
	sub	a3,a3,a5
	neg	a2,a2
.L43:
	li	a4,0
	call	__divide64_divided
	xor	s0,s0,s1
	bge	s0,zero,.L45
	snez	a5,a0
	neg	a1,a1
	sub	a1,a1,a5
	neg	a0,a0
.L45:
	lw	ra,12(sp)
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	lw	s1,4(sp)
	.cfi_restore	9
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE9:
__moddi3:
.LFB10:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	sw	s0,8(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	mv	s0,a1
	bge	a1,zero,.L49
	snez	a5,a0
	neg	a1,a1
	sub	a1,a1,a5
	neg	a0,a0
.L49:
	bge	a3,zero,.L51
	snez	a5,a2
	neg	a3,a3
	sub	a3,a3,a5
	neg	a2,a2
.L51:
	li	a4,1
	call	__divide64_divided
	bge	s0,zero,.L53
	snez	a5,a0
	neg	a1,a1
	sub	a1,a1,a5
	neg	a0,a0
.L53:
	lw	ra,12(sp)
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE10:
	.section .rodata
	.align	3
.LC0:
	.word	0
	.word	1106247680
	.align	3
.LC1:
	.word	0
	.word	1072693248

# errors.s needs __abort __error_number fprintf stderr
	.weak	strerror, perror, __assert_fail, __assert_func
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
strerror:
.LFB5:
	.cfi_startproc
	mv	a5,a0
	lla	a0,__errors_messages
	li	a3,127
.L2:
	lbu	a4,0(a0)
	addi	a0,a0,1
	beq	a4,a5,.L1
	bne	a4,a3,.L3
.L1:
	ret
.L3:
	addi	a0,a0,1
	lbu	a4,-1(a0)
	bne	a4,zero,.L3
	j	.L2
	.cfi_endproc
.LFE5:
	.section .rodata
	.align	2
.LC0:
	.string	": "
	.align	2
.LC1:
	.string	""
	.align	2
.LC2:
	.string	"%s%s%s\n"
	.text
perror:
.LFB6:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sw	ra,28(sp)
	sw	s0,24(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	lw	s0,stderr
	beq	a0,zero,.L10
	mv	a2,a0
	lbu	a5,0(a0)
	lla	a3,.LC0
	bne	a5,zero,.L8
.L10:
	lla	a2,.LC1
	mv	a3,a2
.L8:
	sw	a2,12(sp)
	sw	a3,8(sp)
	lw	a0,__error_number
	call	strerror
	mv	a4,a0
	lw	a3,8(sp)
	lw	a2,12(sp)
	lla	a1,.LC2
	mv	a0,s0
	lw	ra,28(sp)
	.cfi_restore	1
	lw	s0,24(sp)
	.cfi_restore	8
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	tail	fprintf
	.cfi_endproc
.LFE6:
	.section .rodata
	.align	2
.LC3:
	.string	"%s:%u: %s: Assertion `%s' failed.\n"
	.text
__assert_fail:
.LFB7:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	mv	a5,a0
	mv	a4,a3
	mv	a3,a2
	mv	a2,a1
	lla	a1,.LC3
	lw	a0,stderr
	call	fprintf
	call	__abort
	.cfi_endproc
.LFE7:
__assert_func:
.LFB8:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	mv	a5,a3
	mv	a3,a2
	mv	a2,a1
	mv	a1,a0
	mv	a0,a5
	call	__assert_fail
	.cfi_endproc
.LFE8:
	.section .rodata
	.align	2
__errors_messages:
	.string	""
	.string	"Success"
	.string	"\001Operation not permitted"
	.string	"\002No such file or directory"
	.string	"\005Input/output error"
	.string	"\tBad file descriptor"
	.string	"\fCannot allocate memory"
	.string	"\rPermission denied"
	.string	"\021File exists"
	.string	"\024Not a directory"
	.string	"\025Is a directory"
	.string	"\026Invalid argument"
	.string	"\030Too many open files"
	.string	"\034No space left on device"
	.string	"\035Illegal seek"
	.string	"!Numerical argument out of domain"
	.string	"\"Numerical result out of range"
	.string	"&Function not implemented"
	.string	"\177Unknown error"

# exit.s needs __call
	.weak	__at_exit, atexit, _exit, _Exit, __exit, exit, __abort, abort
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
__at_exit:
atexit:
.LFB5:
	.cfi_startproc
	lla	a4,__exit_handler_count
	lw	a5,0(a4)
	li	a3,33
	beq	a5,a3,.L3
	addi	a3,a5,1
	sw	a3,0(a4)
	slli	a5,a5,2
	lla	a4,__exit_handlers
	add	a5,a4,a5
	sw	a0,0(a5)
	li	a0,0
	ret
.L3:
	li	a0,-1
	ret
	.cfi_endproc
.LFE5:
.Lleave:
_exit:
_Exit:
.LFB6:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	sw	s0,8(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	mv	s0,a0
.L5:
	li	a3,93
	li	a2,0
	li	a1,0
	mv	a0,s0
	call	__call
	j	.L5
	.cfi_endproc
.LFE6:
__exit:
exit:
.LFB7:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sw	ra,28(sp)
	sw	s0,24(sp)
	sw	s1,20(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	lla	s0,__exit_handler_count
	lla	s1,__exit_handlers
.L8:
	lw	a5,0(s0)
	bne	a5,zero,.L9
	call	.Lleave
.L9:
	sw	a0,12(sp)
	addi	a5,a5,-1
	sw	a5,0(s0)
	slli	a5,a5,2
	add	a5,s1,a5
	lw	a5,0(a5)
	jalr	a5
	lw	a0,12(sp)
	j	.L8
	.cfi_endproc
.LFE7:
__abort:
abort:
.LFB8:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	li	a0,134
	call	.Lleave
	.cfi_endproc
.LFE8:
	.local	__exit_handler_count
	.comm	__exit_handler_count,4,4
	.local	__exit_handlers
	.comm	__exit_handlers,132,4

# files.s needs __call __error_number __open __seek
	.weak	fclose, freopen, fopen, fseek, ftell, rewind, fgetpos, fsetpos, fileno
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
fclose:
.LFB5:
	.cfi_startproc
	lbu	a5,20(a0)
	sb	zero,20(a0)
	lw	a4,4(a0)
	sw	a4,0(a0)
	beq	a5,zero,.L2
	li	a3,57
	li	a2,0
	li	a1,0
	lw	a0,16(a0)
	tail	__call
.L2:
	li	a0,-1
	ret
	.cfi_endproc
.LFE5:
freopen:
.LFB6:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sw	ra,28(sp)
	sw	s0,24(sp)
	sw	s1,20(sp)
	sw	s2,16(sp)
	sw	s3,12(sp)
	sw	s4,8(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	.cfi_offset	18, -16
	.cfi_offset	19, -20
	.cfi_offset	20, -24
	mv	s4,a0
	mv	s2,a1
	mv	s0,a2
	lbu	a4,0(a1)
	lbu	a5,20(a2)
	li	a3,119
	bne	a4,a3,.L4
	beq	a5,zero,.L5
	mv	a0,a2
	call	fclose
.L5:
	li	s3,2
	li	s1,576
	j	.L8
.L4:
	li	a3,97
	bne	a4,a3,.L6
	bne	a5,zero,.L7
.L9:
	li	s3,2
	li	s1,1088
.L8:
	li	a4,43
	li	a3,120
.L11:
	lbu	a5,0(s2)
	bne	a5,zero,.L14
	addi	a1,s3,-1
	or	a1,a1,s1
	mv	a0,s4
	call	__open
	sw	a0,16(s0)
	blt	a0,zero,.L12
	andi	s1,s1,1024
	beq	s1,zero,.L17
	li	a5,2
	bne	s3,a5,.L17
	li	a2,2
	li	a1,0
	call	__seek
.L17:
	sb	s3,20(s0)
	sb	zero,22(s0)
	sb	zero,21(s0)
	j	.L16
.L7:
	mv	a0,a2
	call	fclose
	j	.L9
.L6:
	beq	a5,zero,.L10
	mv	a0,a2
	call	fclose
.L10:
	lbu	a4,0(s2)
	li	a5,114
	beq	a4,a5,.L18
	li	a5,22
	sw	a5,__error_number,a4
.L12:
	li	s0,0
.L16:
	mv	a0,s0
	lw	ra,28(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,24(sp)
	.cfi_restore	8
	lw	s1,20(sp)
	.cfi_restore	9
	lw	s2,16(sp)
	.cfi_restore	18
	lw	s3,12(sp)
	.cfi_restore	19
	lw	s4,8(sp)
	.cfi_restore	20
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	jr	ra
.L18:
	.cfi_restore_state
	li	s3,1
	li	s1,0
	j	.L8
.L14:
	beq	a5,a4,.L19
	bne	a5,a3,.L13
	ori	s1,s1,128
.L13:
	addi	s2,s2,1
	j	.L11
.L19:
	li	s3,3
	j	.L13
	.cfi_endproc
.LFE6:
fopen:
.LFB7:
	.cfi_startproc
	lla	a3,__files_buffers
	lla	a4,__files_files
	li	a5,0
	mv	a2,a4
	li	a6,16
.L32:
	sw	a3,8(a4)
	lbu	a7,20(a4)
	bne	a7,zero,.L31
	li	a4,24
	mul	a5,a5,a4
	add	a2,a2,a5
	tail	freopen
.L31:
	addi	a5,a5,1
	addi	a3,a3,256
	addi	a4,a4,24
	bne	a5,a6,.L32
	li	a5,24
	sw	a5,__error_number,a4
	li	a0,0
	ret
	.cfi_endproc
.LFE7:
fseek:
.LFB8:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	sw	s0,8(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	mv	s0,a0
	li	a5,1
	bne	a2,a5,.L35
	lw	a5,4(a0)
	lw	a4,0(a0)
	sub	a5,a5,a4
	sub	a1,a1,a5
.L35:
	lw	a0,16(s0)
	call	__seek
	li	a5,-1
	blt	a0,zero,.L34
	lw	a5,4(s0)
	sw	a5,0(s0)
	sb	zero,21(s0)
	li	a5,0
.L34:
	mv	a0,a5
	lw	ra,12(sp)
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE8:
ftell:
.LFB9:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	sw	s0,8(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	mv	s0,a0
	li	a2,1
	li	a1,0
	lw	a0,16(a0)
	call	__seek
	blt	a0,zero,.L39
	lw	a5,4(s0)
	lw	a4,0(s0)
	sub	a5,a5,a4
	sub	a0,a0,a5
.L39:
	lw	ra,12(sp)
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE9:
rewind:
.LFB10:
	.cfi_startproc
	sb	zero,22(a0)
	li	a2,0
	li	a1,0
	tail	fseek
	.cfi_endproc
.LFE10:
fgetpos:
.LFB11:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	sw	s0,8(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	mv	s0,a1
	call	ftell
	sw	a0,0(s0)
	srai	a0,a0,31
	lw	ra,12(sp)
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE11:
fsetpos:
.LFB12:
	.cfi_startproc
	li	a2,0
	lw	a1,0(a1)
	tail	fseek
	.cfi_endproc
.LFE12:
fileno:
.LFB13:
	.cfi_startproc
	lw	a0,16(a0)
	ret
	.cfi_endproc
.LFE13:
	.local	__files_buffers
	.comm	__files_buffers,4096,4
	.local	__files_files
	.comm	__files_files,384,4

# floats.s needs acos asin atan atan2 cbrt ceil copysign cos cosh exp exp2 fabs floor fmax fmin fmod hypot log log10 log2 pow rint round sin sinh sqrt tan tanh trunc
	.weak	fabsf, sqrtf, cbrtf, floorf, ceilf, truncf, roundf, rintf, expf, exp2f, logf, log2f, log10f, sinhf, coshf, tanhf, sinf, cosf, tanf, asinf, acosf, atanf, powf, fmodf, fminf, fmaxf, hypotf, atan2f, copysignf, sincos, sincosf
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
fabsf:
.LFB0:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	fcvt.d.s	fa0,fa0
	call	fabs
	fcvt.s.d	fa0,fa0
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE0:
sqrtf:
.LFB1:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	fcvt.d.s	fa0,fa0
	call	sqrt
	fcvt.s.d	fa0,fa0
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE1:
cbrtf:
.LFB2:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	fcvt.d.s	fa0,fa0
	call	cbrt
	fcvt.s.d	fa0,fa0
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE2:
floorf:
.LFB3:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	fcvt.d.s	fa0,fa0
	call	floor
	fcvt.s.d	fa0,fa0
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE3:
ceilf:
.LFB4:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	fcvt.d.s	fa0,fa0
	call	ceil
	fcvt.s.d	fa0,fa0
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE4:
truncf:
.LFB5:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	fcvt.d.s	fa0,fa0
	call	trunc
	fcvt.s.d	fa0,fa0
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE5:
roundf:
.LFB6:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	fcvt.d.s	fa0,fa0
	call	round
	fcvt.s.d	fa0,fa0
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE6:
rintf:
.LFB7:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	fcvt.d.s	fa0,fa0
	call	rint
	fcvt.s.d	fa0,fa0
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE7:
expf:
.LFB8:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	fcvt.d.s	fa0,fa0
	call	exp
	fcvt.s.d	fa0,fa0
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE8:
exp2f:
.LFB9:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	fcvt.d.s	fa0,fa0
	call	exp2
	fcvt.s.d	fa0,fa0
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE9:
logf:
.LFB10:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	fcvt.d.s	fa0,fa0
	call	log
	fcvt.s.d	fa0,fa0
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE10:
log2f:
.LFB11:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	fcvt.d.s	fa0,fa0
	call	log2
	fcvt.s.d	fa0,fa0
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE11:
log10f:
.LFB12:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	fcvt.d.s	fa0,fa0
	call	log10
	fcvt.s.d	fa0,fa0
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE12:
sinhf:
.LFB13:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	fcvt.d.s	fa0,fa0
	call	sinh
	fcvt.s.d	fa0,fa0
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE13:
coshf:
.LFB14:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	fcvt.d.s	fa0,fa0
	call	cosh
	fcvt.s.d	fa0,fa0
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE14:
tanhf:
.LFB15:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	fcvt.d.s	fa0,fa0
	call	tanh
	fcvt.s.d	fa0,fa0
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE15:
sinf:
.LFB16:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	fcvt.d.s	fa0,fa0
	call	sin
	fcvt.s.d	fa0,fa0
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE16:
cosf:
.LFB17:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	fcvt.d.s	fa0,fa0
	call	cos
	fcvt.s.d	fa0,fa0
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE17:
tanf:
.LFB18:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	fcvt.d.s	fa0,fa0
	call	tan
	fcvt.s.d	fa0,fa0
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE18:
asinf:
.LFB19:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	fcvt.d.s	fa0,fa0
	call	asin
	fcvt.s.d	fa0,fa0
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE19:
acosf:
.LFB20:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	fcvt.d.s	fa0,fa0
	call	acos
	fcvt.s.d	fa0,fa0
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE20:
atanf:
.LFB21:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	fcvt.d.s	fa0,fa0
	call	atan
	fcvt.s.d	fa0,fa0
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE21:
powf:
.LFB22:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	fcvt.d.s	fa1,fa1
	fcvt.d.s	fa0,fa0
	call	pow
	fcvt.s.d	fa0,fa0
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE22:
fmodf:
.LFB23:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	fcvt.d.s	fa1,fa1
	fcvt.d.s	fa0,fa0
	call	fmod
	fcvt.s.d	fa0,fa0
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE23:
fminf:
.LFB24:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	fcvt.d.s	fa1,fa1
	fcvt.d.s	fa0,fa0
	call	fmin
	fcvt.s.d	fa0,fa0
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE24:
fmaxf:
.LFB25:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	fcvt.d.s	fa1,fa1
	fcvt.d.s	fa0,fa0
	call	fmax
	fcvt.s.d	fa0,fa0
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE25:
hypotf:
.LFB26:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	fcvt.d.s	fa1,fa1
	fcvt.d.s	fa0,fa0
	call	hypot
	fcvt.s.d	fa0,fa0
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE26:
atan2f:
.LFB27:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	fcvt.d.s	fa1,fa1
	fcvt.d.s	fa0,fa0
	call	atan2
	fcvt.s.d	fa0,fa0
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE27:
copysignf:
.LFB28:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	fcvt.d.s	fa1,fa1
	fcvt.d.s	fa0,fa0
	call	copysign
	fcvt.s.d	fa0,fa0
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE28:
sincos:
.LFB29:
	.cfi_startproc
	addi	sp,sp,-48
	.cfi_def_cfa_offset	48
	sw	ra,44(sp)
	sw	s0,40(sp)
	sw	s1,36(sp)
	sw	s2,32(sp)
	sw	s3,28(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	.cfi_offset	18, -16
	.cfi_offset	19, -20
	fsd	fa0,8(sp)
	lw	s2,8(sp)
	lw	s1,12(sp)
	mv	s3,a0
	mv	s0,a1
	call	sin
	fsd	fa0,0(s3)
	sw	s2,8(sp)
	sw	s1,12(sp)
	fld	fa0,8(sp)
	call	cos
	fsd	fa0,0(s0)
	lw	ra,44(sp)
	.cfi_restore	1
	lw	s0,40(sp)
	.cfi_restore	8
	lw	s1,36(sp)
	.cfi_restore	9
	lw	s2,32(sp)
	.cfi_restore	18
	lw	s3,28(sp)
	.cfi_restore	19
	addi	sp,sp,48
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE29:
sincosf:
.LFB30:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sw	ra,28(sp)
	sw	s0,24(sp)
	sw	s1,20(sp)
	fsd	fs0,8(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	.cfi_offset	40, -24
	mv	s1,a0
	mv	s0,a1
	fcvt.d.s	fs0,fa0
	fmv.d	fa0,fs0
	call	sin
	fcvt.s.d	fa0,fa0
	fsw	fa0,0(s1)
	fmv.d	fa0,fs0
	call	cos
	fcvt.s.d	fa0,fa0
	fsw	fa0,0(s0)
	lw	ra,28(sp)
	.cfi_restore	1
	lw	s0,24(sp)
	.cfi_restore	8
	lw	s1,20(sp)
	.cfi_restore	9
	fld	fs0,8(sp)
	.cfi_restore	40
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE30:

# getline.s needs __get realloc
	.weak	getdelim, getline
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
getdelim:
.LFB5:
	.cfi_startproc
	addi	sp,sp,-48
	.cfi_def_cfa_offset	48
	sw	ra,44(sp)
	sw	s0,40(sp)
	sw	s1,36(sp)
	sw	s2,32(sp)
	sw	s3,28(sp)
	sw	s4,24(sp)
	sw	s5,20(sp)
	sw	s6,16(sp)
	sw	s7,12(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	.cfi_offset	18, -16
	.cfi_offset	19, -20
	.cfi_offset	20, -24
	.cfi_offset	21, -28
	.cfi_offset	22, -32
	.cfi_offset	23, -36
	mv	s2,a0
	mv	s3,a1
	mv	s6,a2
	mv	s5,a3
	li	s1,-1
	li	s0,0
	li	s7,-1
.L2:
	bne	s1,s6,.L7
.L11:
	mv	a0,s0
	bne	s0,zero,.L1
	j	.L9
.L5:
	sw	a0,0(s2)
	sw	s4,0(s3)
.L4:
	addi	a4,s0,1
	lw	a5,0(s2)
	add	a5,a5,s0
	sb	s1,0(a5)
	lw	a5,0(s2)
	add	a5,a5,a4
	sb	zero,0(a5)
	mv	s0,a4
	j	.L2
.L7:
	mv	a0,s5
	call	__get
	mv	s1,a0
	beq	a0,s7,.L11
	lw	a0,0(s2)
	beq	a0,zero,.L3
	addi	a5,s0,2
	lw	a4,0(s3)
	bgeu	a4,a5,.L4
.L3:
	slli	s4,s0,1
	addi	s4,s4,120
	mv	a1,s4
	call	realloc
	bne	a0,zero,.L5
.L9:
	li	a0,-1
.L1:
	lw	ra,44(sp)
	.cfi_restore	1
	lw	s0,40(sp)
	.cfi_restore	8
	lw	s1,36(sp)
	.cfi_restore	9
	lw	s2,32(sp)
	.cfi_restore	18
	lw	s3,28(sp)
	.cfi_restore	19
	lw	s4,24(sp)
	.cfi_restore	20
	lw	s5,20(sp)
	.cfi_restore	21
	lw	s6,16(sp)
	.cfi_restore	22
	lw	s7,12(sp)
	.cfi_restore	23
	addi	sp,sp,48
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE5:
getline:
.LFB6:
	.cfi_startproc
	mv	a3,a2
	li	a2,10
	tail	getdelim
	.cfi_endproc
.LFE6:

# input.s needs __call stdin
	.weak	__get, getc, fgetc, getchar, ungetc, fgets, gets, fread, feof, ferror, clearerr
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
__get:
getc:
fgetc:
.LFB5:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	sw	s0,8(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	mv	s0,a0
	lw	a1,8(a0)
	bne	a1,zero,.L2
	lbu	a4,20(a0)
	li	a5,1
	bne	a4,a5,.L3
	lw	a5,0(a0)
	lbu	a4,0(a5)
	bne	a4,zero,.L12
.L3:
	li	a0,-1
.L1:
	lw	ra,12(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
.L2:
	.cfi_restore_state
	lw	a4,0(a0)
	lw	a5,4(a0)
	bne	a4,a5,.L6
	lbu	a5,21(a0)
	bne	a5,zero,.L3
	lbu	a5,20(a0)
	andi	a5,a5,1
	bne	a5,zero,.L7
.L10:
	addi	s0,s0,22
.L8:
	li	a5,1
	sb	a5,0(s0)
	j	.L3
.L7:
	li	a3,63
	li	a2,255
	addi	a1,a1,1
	lw	a0,16(a0)
	call	__call
	bgt	a0,zero,.L9
	bne	a0,zero,.L10
	addi	s0,s0,21
	j	.L8
.L9:
	lw	a5,8(s0)
	lw	a3,12(s0)
	addi	a3,a3,-1
	lw	a4,0(s0)
	add	a4,a4,a3
	sub	a4,a4,a5
	sw	a4,12(s0)
	addi	a5,a5,1
	sw	a5,0(s0)
	add	a5,a5,a0
	sw	a5,4(s0)
.L6:
	lw	a5,0(s0)
.L12:
	addi	a4,a5,1
	sw	a4,0(s0)
	lbu	a0,0(a5)
	j	.L1
	.cfi_endproc
.LFE5:
getchar:
.LFB6:
	.cfi_startproc
	lw	a0,stdin
	tail	__get
	.cfi_endproc
.LFE6:
ungetc:
.LFB7:
	.cfi_startproc
	lw	a4,0(a1)
	lw	a5,4(a1)
	bne	a4,a5,.L15
	lw	a5,8(a1)
	beq	a5,zero,.L15
	addi	a5,a5,256
	sw	a5,4(a1)
	sw	a5,0(a1)
.L15:
	li	a5,-1
	beq	a0,a5,.L16
	lw	a5,0(a1)
	lw	a4,8(a1)
	beq	a5,a4,.L17
	sb	zero,21(a1)
	addi	a4,a5,-1
	sw	a4,0(a1)
	sb	a0,-1(a5)
	andi	a0,a0,255
	ret
.L17:
	li	a0,-1
.L16:
	ret
	.cfi_endproc
.LFE7:
fgets:
.LFB8:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sw	ra,28(sp)
	sw	s0,24(sp)
	sw	s1,20(sp)
	sw	s2,16(sp)
	sw	s3,12(sp)
	sw	s4,8(sp)
	sw	s5,4(sp)
	sw	s6,0(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	.cfi_offset	18, -16
	.cfi_offset	19, -20
	.cfi_offset	20, -24
	.cfi_offset	21, -28
	.cfi_offset	22, -32
	mv	s0,a0
	mv	s2,a1
	mv	s3,a2
	li	a0,0
	li	s1,0
	li	s6,10
	li	s5,-1
.L22:
	addi	s4,s1,1
	bge	s4,s2,.L23
	beq	a0,s6,.L24
	mv	a0,s3
	call	__get
	bne	a0,s5,.L25
	bne	s1,zero,.L24
.L28:
	li	s0,0
	j	.L30
.L25:
	add	a5,s0,s4
	sb	a0,-1(a5)
	mv	s1,s4
	j	.L22
.L23:
	ble	s2,zero,.L28
.L24:
	add	s1,s0,s1
	sb	zero,0(s1)
.L30:
	mv	a0,s0
	lw	ra,28(sp)
	.cfi_restore	1
	lw	s0,24(sp)
	.cfi_restore	8
	lw	s1,20(sp)
	.cfi_restore	9
	lw	s2,16(sp)
	.cfi_restore	18
	lw	s3,12(sp)
	.cfi_restore	19
	lw	s4,8(sp)
	.cfi_restore	20
	lw	s5,4(sp)
	.cfi_restore	21
	lw	s6,0(sp)
	.cfi_restore	22
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE8:
gets:
.LFB9:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sw	ra,28(sp)
	sw	s0,24(sp)
	sw	s1,20(sp)
	sw	s2,16(sp)
	sw	s3,12(sp)
	sw	s4,8(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	.cfi_offset	18, -16
	.cfi_offset	19, -20
	.cfi_offset	20, -24
	mv	s1,a0
	li	s0,0
	lla	s3,stdin
	li	s4,-1
	li	s2,10
.L33:
	lw	a0,0(s3)
	call	__get
	beq	a0,s4,.L34
	bne	a0,s2,.L35
.L37:
	add	s0,s1,s0
	sb	zero,0(s0)
.L39:
	mv	a0,s1
	lw	ra,28(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,24(sp)
	.cfi_restore	8
	lw	s1,20(sp)
	.cfi_restore	9
	lw	s2,16(sp)
	.cfi_restore	18
	lw	s3,12(sp)
	.cfi_restore	19
	lw	s4,8(sp)
	.cfi_restore	20
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	jr	ra
.L35:
	.cfi_restore_state
	add	a5,s1,s0
	sb	a0,0(a5)
	addi	s0,s0,1
	j	.L33
.L34:
	bne	s0,zero,.L37
	li	s1,0
	j	.L39
	.cfi_endproc
.LFE9:
fread:
.LFB10:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sw	ra,28(sp)
	sw	s0,24(sp)
	sw	s1,20(sp)
	sw	s2,16(sp)
	sw	s3,12(sp)
	sw	s4,8(sp)
	sw	s5,4(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	.cfi_offset	18, -16
	.cfi_offset	19, -20
	.cfi_offset	20, -24
	.cfi_offset	21, -28
	mv	s4,a0
	mv	s0,a1
	mv	s2,a3
	mul	s3,a1,a2
	li	s1,0
	li	s5,-1
.L42:
	bne	s3,s1,.L43
.L47:
	bne	s0,zero,.L44
.L45:
	mv	a0,s0
	lw	ra,28(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,24(sp)
	.cfi_restore	8
	lw	s1,20(sp)
	.cfi_restore	9
	lw	s2,16(sp)
	.cfi_restore	18
	lw	s3,12(sp)
	.cfi_restore	19
	lw	s4,8(sp)
	.cfi_restore	20
	lw	s5,4(sp)
	.cfi_restore	21
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	jr	ra
.L43:
	.cfi_restore_state
	mv	a0,s2
	call	__get
	beq	a0,s5,.L47
	add	a5,s4,s1
	sb	a0,0(a5)
	addi	s1,s1,1
	j	.L42
.L44:
	divu	s0,s1,s0
	j	.L45
	.cfi_endproc
.LFE10:
feof:
.LFB11:
	.cfi_startproc
	lbu	a0,21(a0)
	ret
	.cfi_endproc
.LFE11:
ferror:
.LFB12:
	.cfi_startproc
	lbu	a0,22(a0)
	ret
	.cfi_endproc
.LFE12:
clearerr:
.LFB13:
	.cfi_startproc
	sb	zero,22(a0)
	sb	zero,21(a0)
	ret
	.cfi_endproc
.LFE13:

# integers.s needs __error_number
	.weak	__digit_value, __read_integer, strtol, __isoc23_strtol, strtoul, __isoc23_strtoul, strtoll, __isoc23_strtoll, strtoull, __isoc23_strtoull, atoi, atol, atoll
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
__digit_value:
.LFB5:
	.cfi_startproc
	mv	a5,a0
	addi	a0,a0,-48
	li	a4,9
	bleu	a0,a4,.L1
	ori	a5,a5,32
	addi	a3,a5,-97
	li	a4,25
	li	a0,36
	bgtu	a3,a4,.L1
	addi	a0,a5,-87
.L1:
	ret
	.cfi_endproc
.LFE5:
__read_integer:
.LFB6:
	.cfi_startproc
	addi	sp,sp,-64
	.cfi_def_cfa_offset	64
	sw	ra,60(sp)
	sw	s0,56(sp)
	sw	s1,52(sp)
	sw	s2,48(sp)
	sw	s3,44(sp)
	sw	s4,40(sp)
	sw	s5,36(sp)
	sw	s6,32(sp)
	sw	s7,28(sp)
	sw	s8,24(sp)
	sw	s9,20(sp)
	sw	s10,16(sp)
	sw	s11,12(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	.cfi_offset	18, -16
	.cfi_offset	19, -20
	.cfi_offset	20, -24
	.cfi_offset	21, -28
	.cfi_offset	22, -32
	.cfi_offset	23, -36
	.cfi_offset	24, -40
	.cfi_offset	25, -44
	.cfi_offset	26, -48
	.cfi_offset	27, -52
	mv	s9,a0
	mv	s7,a1
	mv	s2,a2
	mv	s5,a3
	mv	s4,a4
	li	a5,-2147483648
	xori	a5,a5,-1
	bne	a3,a5,.L33
	li	s6,1
	beq	a4,zero,.L6
.L33:
	not	s6,s5
	xor	a5,s4,a5
	or	s6,s6,a5
	seqz	s6,s6
.L6:
	mv	s3,s9
	li	a5,32
	li	a4,4
.L11:
	lbu	s10,0(s3)
	beq	s10,a5,.L8
	addi	a3,s10,-9
	bleu	a3,a4,.L8
	addi	a5,s10,-43
	andi	a5,a5,253
	seqz	a5,a5
	add	s3,s3,a5
	andi	a5,s2,15
	beq	a5,zero,.L9
.L10:
	addi	a5,s2,-2
	li	a4,34
	bleu	a5,a4,.L15
	li	a5,22
	sw	a5,__error_number,a4
	li	s1,0
	li	s0,0
.L5:
	mv	a0,s1
	mv	a1,s0
	lw	ra,60(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,56(sp)
	.cfi_restore	8
	lw	s1,52(sp)
	.cfi_restore	9
	lw	s2,48(sp)
	.cfi_restore	18
	lw	s3,44(sp)
	.cfi_restore	19
	lw	s4,40(sp)
	.cfi_restore	20
	lw	s5,36(sp)
	.cfi_restore	21
	lw	s6,32(sp)
	.cfi_restore	22
	lw	s7,28(sp)
	.cfi_restore	23
	lw	s8,24(sp)
	.cfi_restore	24
	lw	s9,20(sp)
	.cfi_restore	25
	lw	s10,16(sp)
	.cfi_restore	26
	lw	s11,12(sp)
	.cfi_restore	27
	addi	sp,sp,64
	.cfi_def_cfa_offset	0
	jr	ra
.L8:
	.cfi_restore_state
	addi	s3,s3,1
	j	.L11
.L9:
	lbu	a4,0(s3)
	li	a5,48
	bne	a4,a5,.L12
	lbu	a5,1(s3)
	ori	a5,a5,32
	li	a4,120
	bne	a5,a4,.L14
	lbu	a0,2(s3)
	call	__digit_value
	li	a5,15
	bgt	a0,a5,.L14
	li	a5,31
	bgt	s2,a5,.L10
	addi	s3,s3,2
	li	s2,16
.L15:
	li	s8,0
	li	s1,0
	li	s0,0
	srai	s11,s2,31
.L17:
	lbu	a0,0(s3)
	call	__digit_value
	blt	a0,s2,.L19
	beq	s7,zero,.L20
	sw	s9,0(s7)
.L20:
	beq	s6,zero,.L21
	li	a5,45
	bne	s10,a5,.L22
	bne	s8,zero,.L23
	addi	a4,s5,1
	sltu	a5,a4,s5
	add	a5,a5,s4
	bgtu	s0,a5,.L23
	bne	s0,a5,.L24
	bleu	s1,a4,.L24
.L23:
	li	a5,34
	sw	a5,__error_number,a4
	not	s1,s5
	not	s0,s4
	j	.L5
.L12:
	bne	s2,zero,.L10
	li	s2,10
	j	.L15
.L14:
	bne	s2,zero,.L10
	li	s2,8
	j	.L15
.L19:
	mul	a4,s11,s1
	mul	a5,s1,s2
	mulhu	s1,s1,s2
	add	a4,a4,s1
	add	s1,a5,a0
	sltu	a5,s1,a5
	add	a5,a5,a4
	mul	a3,s11,s0
	mul	a4,s0,s2
	mulhu	s0,s0,s2
	add	a3,a3,s0
	add	a5,a4,a5
	sltu	a4,a5,a4
	add	a4,a4,a3
	or	s8,s8,a4
	mv	s0,a5
	addi	s3,s3,1
	mv	s9,s3
	j	.L17
.L22:
	bne	s8,zero,.L26
	bgtu	s0,s4,.L26
	bne	s0,s4,.L5
	bleu	s1,s5,.L5
.L26:
	li	a5,34
	sw	a5,__error_number,a4
	mv	s1,s5
	mv	s0,s4
	j	.L5
.L21:
	bne	s8,zero,.L26
	bgtu	s0,s4,.L26
	bne	s0,s4,.L34
	bgtu	s1,s5,.L26
.L34:
	li	a5,45
	bne	s10,a5,.L5
.L24:
	snez	a5,s1
	neg	s0,s0
	sub	s0,s0,a5
	neg	s1,s1
	j	.L5
	.cfi_endproc
.LFE6:
strtol:
__isoc23_strtol:
.LFB7:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	li	a3,-2147483648
	xori	a3,a3,-1
	li	a4,0
	call	__read_integer
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE7:
strtoul:
__isoc23_strtoul:
.LFB8:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	li	a3,-1
	li	a4,0
	call	__read_integer
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE8:
strtoll:
__isoc23_strtoll:
.LFB9:
	.cfi_startproc
	li	a3,-1
	li	a4,-2147483648
	xori	a4,a4,-1
	tail	__read_integer
	.cfi_endproc
.LFE9:
strtoull:
__isoc23_strtoull:
.LFB10:
	.cfi_startproc
	li	a3,-1
	li	a4,-1
	tail	__read_integer
	.cfi_endproc
.LFE10:
atoi:
.LFB11:
	.cfi_startproc
	li	a2,10
	li	a1,0
	tail	strtol
	.cfi_endproc
.LFE11:
atol:
.LFB12:
	.cfi_startproc
	li	a2,10
	li	a1,0
	tail	strtol
	.cfi_endproc
.LFE12:
atoll:
.LFB13:
	.cfi_startproc
	li	a2,10
	li	a1,0
	tail	strtoll
	.cfi_endproc
.LFE13:

# malloc.s needs __abort __call __error_number memcpy memset
	.weak	__grow, sbrk, malloc, free, calloc, realloc
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
__malloc_list_for:
.LFB7:
	.cfi_startproc
	li	a5,255
	bgtu	a0,a5,.L2
	srli	a0,a0,4
	ret
.L2:
	srli	a5,a0,9
	li	a0,16
	li	a4,31
.L4:
	beq	a5,zero,.L1
	bne	a0,a4,.L5
.L1:
	ret
.L5:
	addi	a0,a0,1
	srli	a5,a5,1
	j	.L4
	.cfi_endproc
.LFE7:
__malloc_take_out:
.LFB8:
	.cfi_startproc
	lw	a4,8(a0)
	lw	a5,4(a0)
	sw	a5,0(a4)
	beq	a5,zero,.L10
	sw	a4,8(a5)
.L10:
	lw	a0,0(a0)
	andi	a0,a0,-16
	ret
	.cfi_endproc
.LFE8:
__malloc_release:
.LFB9:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	sw	s0,8(sp)
	sw	s1,4(sp)
	sw	s2,0(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	.cfi_offset	18, -16
	mv	s0,a0
	lw	s2,0(a0)
	andi	s1,s2,-16
	add	a0,a0,s1
	lw	a5,0(a0)
	andi	a5,a5,1
	bne	a5,zero,.L15
	call	__malloc_take_out
	add	s1,s1,a0
.L15:
	andi	s2,s2,2
	beq	s2,zero,.L16
	sw	zero,0(s0)
	lw	a5,-4(s0)
	sub	s0,s0,a5
	mv	a0,s0
	call	__malloc_take_out
	add	s1,s1,a0
.L16:
	add	a5,s0,s1
	lw	a4,0(a5)
	ori	a4,a4,2
	sw	a4,0(a5)
	sw	s1,-4(a5)
	sw	s1,0(s0)
	mv	a0,s1
	call	__malloc_list_for
	lla	a5,__malloc_lists
	slli	a3,a0,2
	add	a4,a5,a3
	lw	a4,0(a4)
	sw	a4,4(s0)
	beq	a4,zero,.L17
	addi	a2,s0,4
	sw	a2,8(a4)
.L17:
	add	a5,a5,a3
	sw	a5,8(s0)
	sw	s0,0(a5)
	lla	a4,__malloc_filled
	li	a5,1
	sll	a0,a5,a0
	lw	a5,0(a4)
	or	a0,a0,a5
	sw	a0,0(a4)
	mv	a0,s0
	lw	ra,12(sp)
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	lw	s1,4(sp)
	.cfi_restore	9
	lw	s2,0(sp)
	.cfi_restore	18
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE9:
__malloc_keep:
.LFB10:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	sw	s0,8(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	mv	s0,a0
	sub	a4,a1,a2
	li	a5,15
	bgtu	a4,a5,.L26
	mv	a2,a1
.L26:
	lw	a5,0(s0)
	andi	a5,a5,2
	or	a5,a5,a2
	ori	a5,a5,1
	sw	a5,0(s0)
	add	a4,s0,a1
	lw	a5,0(a4)
	andi	a5,a5,-3
	sw	a5,0(a4)
	bgeu	a2,a1,.L27
	add	a0,s0,a2
	sub	a1,a1,a2
	sw	a1,0(a0)
	call	__malloc_release
.L27:
	addi	a0,s0,4
	lw	ra,12(sp)
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE10:
__malloc_block_size:
.LFB13:
	.cfi_startproc
	mv	a5,a0
	li	a4,-2147483648
	xori	a4,a4,-33
	bleu	a0,a4,.L31
	li	a5,12
	sw	a5,__error_number,a4
	li	a0,0
	ret
.L31:
	li	a4,11
	li	a0,16
	bleu	a5,a4,.L30
	addi	a5,a5,19
	andi	a0,a5,-16
.L30:
	ret
	.cfi_endproc
.LFE13:
__malloc_block_of:
.LFB15:
	.cfi_startproc
	mv	a5,a0
	andi	a4,a0,15
	bne	a4,zero,.L35
	addi	a0,a0,-4
	lw	a4,__malloc_last_header
	bleu	a4,a0,.L35
	lw	a5,-4(a5)
	andi	a5,a5,13
	li	a4,1
	beq	a5,a4,.L34
.L35:
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	li	a3,64
	li	a2,96
	lla	a1,__malloc_message.0
	li	a0,2
	call	__call
	call	__abort
.L34:
	.cfi_def_cfa_offset	0
	.cfi_restore	1
	ret
	.cfi_endproc
.LFE15:
__grow:
sbrk:
.LFB11:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	sw	s0,8(sp)
	sw	s1,4(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	mv	s1,a0
	li	a3,214
	li	a2,0
	li	a1,0
	li	a0,0
	call	__call
	mv	s0,a0
	add	s1,a0,s1
	li	a3,214
	li	a2,0
	li	a1,0
	mv	a0,s1
	call	__call
	beq	a0,s1,.L40
	li	a5,12
	sw	a5,__error_number,a4
	li	a0,-1
.L39:
	lw	ra,12(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	lw	s1,4(sp)
	.cfi_restore	9
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
.L40:
	.cfi_restore_state
	mv	a0,s0
	j	.L39
	.cfi_endproc
.LFE11:
__malloc_extend:
.LFB12:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sw	ra,28(sp)
	sw	s0,24(sp)
	sw	s1,20(sp)
	sw	s2,16(sp)
	sw	s3,12(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	.cfi_offset	18, -16
	.cfi_offset	19, -20
	mv	s1,a0
	li	a0,0
	call	__grow
	lla	s2,__malloc_last_header
	lw	s0,0(s2)
	beq	s0,zero,.L44
	addi	a5,s0,4
	li	s3,1
	beq	a0,a5,.L45
.L44:
	li	s0,-4
	sub	s0,s0,a0
	andi	s0,s0,15
	add	s0,a0,s0
	li	s3,0
.L45:
	addi	a5,s1,4
	add	a5,s0,a5
	sub	a0,a5,a0
	call	__grow
	li	a5,-1
	beq	a0,a5,.L46
	li	a5,0
	beq	s3,zero,.L47
	lw	a5,0(s0)
	andi	a5,a5,2
.L47:
	or	a5,a5,s1
	sw	a5,0(s0)
	add	s1,s0,s1
	sw	s1,0(s2)
	li	a5,1
	sw	a5,0(s1)
	mv	a0,s0
	lw	ra,28(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,24(sp)
	.cfi_restore	8
	lw	s1,20(sp)
	.cfi_restore	9
	lw	s2,16(sp)
	.cfi_restore	18
	lw	s3,12(sp)
	.cfi_restore	19
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	tail	__malloc_release
.L46:
	.cfi_restore_state
	li	a0,0
	lw	ra,28(sp)
	.cfi_restore	1
	lw	s0,24(sp)
	.cfi_restore	8
	lw	s1,20(sp)
	.cfi_restore	9
	lw	s2,16(sp)
	.cfi_restore	18
	lw	s3,12(sp)
	.cfi_restore	19
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE12:
malloc:
.LFB14:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	sw	s0,8(sp)
	sw	s1,4(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	call	__malloc_block_size
	beq	a0,zero,.L57
	mv	s0,a0
	call	__malloc_list_for
	lla	a3,__malloc_filled
	lw	a5,0(a3)
	li	a4,0
	li	a1,31
	lla	a6,__malloc_lists
.L58:
	ble	a0,a1,.L65
.L86:
	beq	a4,zero,.L66
	sw	a5,0(a3)
.L66:
	mv	a0,s0
	call	__malloc_extend
	mv	s1,a0
	bne	a0,zero,.L87
.L57:
	li	a0,0
	lw	ra,12(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	lw	s1,4(sp)
	.cfi_restore	9
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
.L64:
	.cfi_restore_state
	lw	a7,0(s1)
	bltu	a7,s0,.L61
	beq	a4,zero,.L62
	sw	a5,0(a3)
.L62:
	mv	a0,s1
.L87:
	call	__malloc_take_out
	mv	a1,a0
	mv	a2,s0
	mv	a0,s1
	lw	ra,12(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	lw	s1,4(sp)
	.cfi_restore	9
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	tail	__malloc_keep
.L61:
	.cfi_restore_state
	lw	s1,4(s1)
	j	.L60
.L65:
	srl	a2,a5,a0
	beq	a2,zero,.L86
	slli	a2,a0,2
	add	a2,a2,a6
	lw	s1,0(a2)
	bne	s1,zero,.L59
	li	a4,1
	sll	a4,a4,a0
	not	a4,a4
	and	a5,a5,a4
	li	a4,1
.L59:
	li	a2,17
.L60:
	beq	s1,zero,.L63
	addi	a2,a2,-1
	bne	a2,zero,.L64
.L63:
	addi	a0,a0,1
	j	.L58
	.cfi_endproc
.LFE14:
free:
.LFB16:
	.cfi_startproc
	beq	a0,zero,.L88
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	call	__malloc_block_of
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	tail	__malloc_release
.L88:
	ret
	.cfi_endproc
.LFE16:
calloc:
.LFB17:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	sw	s0,8(sp)
	sw	s1,4(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	mv	s1,a0
	mv	s0,a1
	beq	a1,zero,.L94
	mulhu	a5,a1,a0
	li	a0,-1
	bne	a5,zero,.L97
.L94:
	mul	a0,s0,s1
.L97:
	call	malloc
	beq	a0,zero,.L93
	mul	a2,s0,s1
	li	a1,0
	lw	ra,12(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	lw	s1,4(sp)
	.cfi_restore	9
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	tail	memset
.L93:
	.cfi_restore_state
	lw	ra,12(sp)
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	lw	s1,4(sp)
	.cfi_restore	9
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE17:
realloc:
.LFB18:
	.cfi_startproc
	addi	sp,sp,-48
	.cfi_def_cfa_offset	48
	sw	ra,44(sp)
	sw	s0,40(sp)
	sw	s1,36(sp)
	sw	s2,32(sp)
	sw	s3,28(sp)
	sw	s4,24(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	.cfi_offset	18, -16
	.cfi_offset	19, -20
	.cfi_offset	20, -24
	mv	s2,a1
	bne	a0,zero,.L105
	mv	a0,a1
	lw	ra,44(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,40(sp)
	.cfi_restore	8
	lw	s1,36(sp)
	.cfi_restore	9
	lw	s2,32(sp)
	.cfi_restore	18
	lw	s3,28(sp)
	.cfi_restore	19
	lw	s4,24(sp)
	.cfi_restore	20
	addi	sp,sp,48
	.cfi_def_cfa_offset	0
	tail	malloc
.L105:
	.cfi_restore_state
	bne	a1,zero,.L106
	call	free
.L107:
	li	s2,0
.L104:
	mv	a0,s2
	lw	ra,44(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,40(sp)
	.cfi_restore	8
	lw	s1,36(sp)
	.cfi_restore	9
	lw	s2,32(sp)
	.cfi_restore	18
	lw	s3,28(sp)
	.cfi_restore	19
	lw	s4,24(sp)
	.cfi_restore	20
	addi	sp,sp,48
	.cfi_def_cfa_offset	0
	jr	ra
.L106:
	.cfi_restore_state
	mv	s3,a0
	call	__malloc_block_of
	mv	s1,a0
	mv	a0,s2
	call	__malloc_block_size
	mv	a2,a0
	lw	s0,0(s1)
	andi	s0,s0,-16
	beq	a0,zero,.L107
	mv	a1,s0
	bleu	a0,s0,.L117
	add	s4,s1,s0
	lw	a5,__malloc_last_header
	bne	a5,s4,.L111
	addi	a0,a0,-4
	sw	a2,12(sp)
	sub	a0,a0,s0
	call	__malloc_block_size
	call	__malloc_extend
	lw	a2,12(sp)
.L111:
	lw	a5,0(s4)
	andi	a4,a5,1
	bne	a4,zero,.L112
	andi	a5,a5,-16
	add	a5,a5,s0
	bltu	a5,a2,.L112
	sw	a2,12(sp)
	mv	a0,s4
	call	__malloc_take_out
	lw	a2,12(sp)
	add	a1,a0,s0
.L117:
	mv	a0,s1
	lw	ra,44(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,40(sp)
	.cfi_restore	8
	lw	s1,36(sp)
	.cfi_restore	9
	lw	s2,32(sp)
	.cfi_restore	18
	lw	s3,28(sp)
	.cfi_restore	19
	lw	s4,24(sp)
	.cfi_restore	20
	addi	sp,sp,48
	.cfi_def_cfa_offset	0
	tail	__malloc_keep
.L112:
	.cfi_restore_state
	mv	a0,s2
	call	malloc
	mv	s2,a0
	beq	a0,zero,.L107
	addi	a2,s0,-4
	mv	a1,s3
	call	memcpy
	mv	a0,s1
	call	__malloc_release
	j	.L104
	.cfi_endproc
.LFE18:
	.section .rodata
	.align	2
__malloc_message.0:
	.string	"free: this memory is free already, or is not from malloc, or the block before it has overflowed\n"
	.local	__malloc_last_header
	.comm	__malloc_last_header,4,4
	.local	__malloc_filled
	.comm	__malloc_filled,4,4
	.local	__malloc_lists
	.comm	__malloc_lists,128,4

# memory.s needs
	.weak	memset, memcpy, memmove, memcmp, bcmp, strlen
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
memset:
.LFB6:
	.cfi_startproc
	add	a3,a0,a2
	andi	a5,a0,3
	beq	a5,zero,.L2
	mv	a2,a0
.L3:
	bne	a2,a3,.L7
	ret
.L2:
	andi	a2,a2,-4
	add	a2,a0,a2
	andi	a5,a1,255
	li	a4,16842752
	addi	a4,a4,257
	mul	a5,a5,a4
	mv	a4,a0
.L4:
	beq	a4,a2,.L3
	sw	a5,0(a4)
	addi	a4,a4,4
	j	.L4
.L7:
	addi	a2,a2,1
	sb	a1,-1(a2)
	j	.L3
	.cfi_endproc
.LFE6:
.Lmove:
memcpy:
memmove:
.LFB7:
	.cfi_startproc
	add	a4,a0,a2
	sub	a5,a0,a1
	bgeu	a5,a2,.L9
	add	a1,a1,a2
.L10:
	bne	a4,a0,.L11
	ret
.L11:
	addi	a1,a1,-1
	addi	a4,a4,-1
	lbu	a5,0(a1)
	sb	a5,0(a4)
	j	.L10
.L9:
	or	a5,a0,a1
	andi	a5,a5,3
	beq	a5,zero,.L12
	mv	a5,a0
.L13:
	bne	a5,a4,.L17
	ret
.L12:
	andi	a2,a2,-4
	add	a5,a0,a2
	mv	a6,a1
	mv	a3,a0
.L14:
	bne	a3,a5,.L15
	add	a1,a1,a2
	j	.L13
.L15:
	lw	a7,0(a6)
	sw	a7,0(a3)
	addi	a3,a3,4
	addi	a6,a6,4
	j	.L14
.L17:
	addi	a1,a1,1
	addi	a5,a5,1
	lbu	a3,-1(a1)
	sb	a3,-1(a5)
	j	.L13
	.cfi_endproc
.LFE7:
memcmp:
bcmp:
.LFB8:
	.cfi_startproc
	li	a4,0
.L21:
	bne	a2,a4,.L23
	li	a0,0
	ret
.L23:
	add	a5,a0,a4
	lbu	a5,0(a5)
	addi	a4,a4,1
	add	a3,a1,a4
	lbu	a3,-1(a3)
	beq	a5,a3,.L21
	sub	a0,a5,a3
	ret
	.cfi_endproc
.LFE8:
strlen:
.LFB9:
	.cfi_startproc
	mv	a5,a0
.L26:
	lbu	a4,0(a5)
	bne	a4,zero,.L27
	sub	a0,a5,a0
	ret
.L27:
	addi	a5,a5,1
	j	.L26
	.cfi_endproc
.LFE9:

# multiply.s needs
	.weak	__mulsi3, __divsi3, __modsi3, __udivsi3, __umodsi3, __muldi3
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
__mulsi3:
.LFB5:
	.cfi_startproc
	mul	a0,a0,a1
	ret
	.cfi_endproc
.LFE5:
__divsi3:
.LFB6:
	.cfi_startproc
	div	a0,a0,a1
	ret
	.cfi_endproc
.LFE6:
__modsi3:
.LFB7:
	.cfi_startproc
	rem	a0,a0,a1
	ret
	.cfi_endproc
.LFE7:
__udivsi3:
.LFB8:
	.cfi_startproc
	divu	a0,a0,a1
	ret
	.cfi_endproc
.LFE8:
__umodsi3:
.LFB9:
	.cfi_startproc
	remu	a0,a0,a1
	ret
	.cfi_endproc
.LFE9:
__muldi3:
.LFB10:
	.cfi_startproc
	mul	a1,a1,a2
	mul	a3,a3,a0
	add	a1,a1,a3
	mulhu	a5,a0,a2
	mul	a0,a0,a2
	add	a1,a1,a5
	ret
	.cfi_endproc
.LFE10:

# other_headers.s needs __error_number __standard_files isalnum isalpha isblank iscntrl isdigit isgraph islower isprint ispunct isspace isupper isxdigit tolower toupper
	.weak	__errno_location, __errno, __ctype_b_loc, __ctype_tolower_loc, __ctype_toupper_loc, _impure_ptr
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
__other_headers_filled_table:
.LFB6:
	.cfi_startproc
	addi	sp,sp,-48
	.cfi_def_cfa_offset	48
	sw	ra,44(sp)
	sw	s0,40(sp)
	sw	s1,36(sp)
	sw	s2,32(sp)
	sw	s3,28(sp)
	sw	s4,24(sp)
	sw	s5,20(sp)
	sw	s6,16(sp)
	sw	s7,12(sp)
	sw	s8,8(sp)
	sw	s9,4(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	.cfi_offset	18, -16
	.cfi_offset	19, -20
	.cfi_offset	20, -24
	.cfi_offset	21, -28
	.cfi_offset	22, -32
	.cfi_offset	23, -36
	.cfi_offset	24, -40
	.cfi_offset	25, -44
	mv	s2,a0
	lla	s1,__other_headers_lower_case
	lw	a5,0(s1)
	bne	a5,zero,.L2
	lla	s8,__other_headers_upper_case
	lla	s3,__other_headers_classes
	li	s0,-128
	li	s6,127
	li	s7,12
	li	s5,256
.L3:
	lla	s9,__other_headers_TESTS
	li	s4,0
	bgtu	s0,s6,.L6
.L4:
	lw	a5,0(s9)
	mv	a0,s0
	jalr	a5
	snez	a5,a0
	xori	a4,s4,8
	sll	a5,a5,a4
	lhu	a4,0(s3)
	or	a5,a5,a4
	sh	a5,0(s3)
	addi	s4,s4,1
	addi	s9,s9,4
	bne	s4,s7,.L4
.L6:
	mv	a0,s0
	call	tolower
	sw	a0,0(s1)
	mv	a0,s0
	call	toupper
	sw	a0,0(s8)
	addi	s0,s0,1
	addi	s1,s1,4
	addi	s8,s8,4
	addi	s3,s3,2
	bne	s0,s5,.L3
.L2:
	slli	s2,s2,2
	lla	a0,__other_headers_tables
	add	a0,a0,s2
	lw	ra,44(sp)
	.cfi_restore	1
	lw	s0,40(sp)
	.cfi_restore	8
	lw	s1,36(sp)
	.cfi_restore	9
	lw	s2,32(sp)
	.cfi_restore	18
	lw	s3,28(sp)
	.cfi_restore	19
	lw	s4,24(sp)
	.cfi_restore	20
	lw	s5,20(sp)
	.cfi_restore	21
	lw	s6,16(sp)
	.cfi_restore	22
	lw	s7,12(sp)
	.cfi_restore	23
	lw	s8,8(sp)
	.cfi_restore	24
	lw	s9,4(sp)
	.cfi_restore	25
	addi	sp,sp,48
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE6:
__errno_location:
__errno:
.LFB5:
	.cfi_startproc
	lla	a0,__error_number
	ret
	.cfi_endproc
.LFE5:
__ctype_b_loc:
.LFB7:
	.cfi_startproc
	li	a0,0
	tail	__other_headers_filled_table
	.cfi_endproc
.LFE7:
__ctype_tolower_loc:
.LFB8:
	.cfi_startproc
	li	a0,1
	tail	__other_headers_filled_table
	.cfi_endproc
.LFE8:
__ctype_toupper_loc:
.LFB9:
	.cfi_startproc
	li	a0,2
	tail	__other_headers_filled_table
	.cfi_endproc
.LFE9:
	.section .rodata
	.align	2
__other_headers_TESTS:
	.word	isupper
	.word	islower
	.word	isalpha
	.word	isdigit
	.word	isxdigit
	.word	isspace
	.word	isprint
	.word	isgraph
	.word	isblank
	.word	iscntrl
	.word	ispunct
	.word	isalnum
	.data
	.align	2
__other_headers_tables:
	.word	__other_headers_classes+256
	.word	__other_headers_lower_case+512
	.word	__other_headers_upper_case+512
	.local	__other_headers_upper_case
	.comm	__other_headers_upper_case,1536,4
	.local	__other_headers_lower_case
	.comm	__other_headers_lower_case,1536,4
	.local	__other_headers_classes
	.comm	__other_headers_classes,768,4
	.align	2
_impure_ptr:
	.word	__other_headers_newlib_state
	.align	2
__other_headers_newlib_state:
	.word	0
	.word	__standard_files
	.word	__standard_files+24
	.word	__standard_files+48

# output.s needs __call __seek
	.weak	__put, __put_text, fputs, putc, fputc, putchar, puts, fwrite, fflush, setbuf, setvbuf, stderr, stdout, stdin, __standard_files
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
__put:
.LFB5:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sw	ra,28(sp)
	sw	s0,24(sp)
	sw	s1,20(sp)
	sw	s2,16(sp)
	sw	s3,12(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	.cfi_offset	18, -16
	.cfi_offset	19, -20
	mv	s0,a0
	mv	s3,a1
	mv	s2,a2
	lw	a1,0(a0)
	lw	a5,4(a0)
	beq	a1,a5,.L2
	li	a2,1
	sub	a1,a1,a5
	lw	a0,16(a0)
	call	__seek
.L2:
	lw	a5,4(s0)
	sw	a5,0(s0)
	li	s1,0
.L3:
	bgeu	s1,s2,.L1
	lbu	a5,20(s0)
	andi	a5,a5,2
	bne	a5,zero,.L4
.L6:
	li	a5,1
	sb	a5,22(s0)
.L1:
	mv	a0,s1
	lw	ra,28(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,24(sp)
	.cfi_restore	8
	lw	s1,20(sp)
	.cfi_restore	9
	lw	s2,16(sp)
	.cfi_restore	18
	lw	s3,12(sp)
	.cfi_restore	19
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	jr	ra
.L4:
	.cfi_restore_state
	li	a3,64
	sub	a2,s2,s1
	add	a1,s3,s1
	lw	a0,16(s0)
	call	__call
	ble	a0,zero,.L6
	add	s1,s1,a0
	j	.L3
	.cfi_endproc
.LFE5:
__put_text:
fputs:
.LFB6:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	sw	s0,8(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	mv	a5,a0
	mv	a0,a1
	li	s0,0
.L10:
	add	a4,a5,s0
	lbu	a4,0(a4)
	bne	a4,zero,.L11
	mv	a2,s0
	mv	a1,a5
	call	__put
	li	a5,-1
	bne	a0,s0,.L9
	li	a5,1
.L9:
	mv	a0,a5
	lw	ra,12(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
.L11:
	.cfi_restore_state
	addi	s0,s0,1
	j	.L10
	.cfi_endproc
.LFE6:
.Lput_byte:
putc:
fputc:
.LFB7:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sw	ra,28(sp)
	.cfi_offset	1, -4
	mv	a5,a1
	sb	a0,15(sp)
	li	a2,1
	addi	a1,sp,15
	mv	a0,a5
	call	__put
	beq	a0,zero,.L17
	lbu	a0,15(sp)
.L15:
	lw	ra,28(sp)
	.cfi_remember_state
	.cfi_restore	1
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	jr	ra
.L17:
	.cfi_restore_state
	li	a0,-1
	j	.L15
	.cfi_endproc
.LFE7:
putchar:
.LFB8:
	.cfi_startproc
	lw	a1,stdout
	tail	.Lput_byte
	.cfi_endproc
.LFE8:
puts:
.LFB9:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	sw	s0,8(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	lla	s0,stdout
	lw	a1,0(s0)
	call	__put_text
	blt	a0,zero,.L21
	lw	a1,0(s0)
	li	a0,10
	lw	ra,12(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	tail	.Lput_byte
.L21:
	.cfi_restore_state
	li	a0,-1
	lw	ra,12(sp)
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE9:
fwrite:
.LFB10:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	sw	s0,8(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	mv	s0,a1
	beq	a1,zero,.L24
	mv	a5,a0
	mv	a0,a3
	mul	a2,a1,a2
	mv	a1,a5
	call	__put
	divu	s0,a0,s0
.L24:
	mv	a0,s0
	lw	ra,12(sp)
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE10:
fflush:
.LFB11:
	.cfi_startproc
	li	a0,0
	ret
	.cfi_endproc
.LFE11:
setbuf:
.LFB12:
	.cfi_startproc
	ret
	.cfi_endproc
.LFE12:
setvbuf:
.LFB13:
	.cfi_startproc
	li	a0,0
	ret
	.cfi_endproc
.LFE13:
	.data
	.align	2
stderr:
	.word	__standard_files+48
	.align	2
stdout:
	.word	__standard_files+24
	.align	2
stdin:
	.word	__standard_files
	.align	2
__standard_files:
	.zero	8
	.word	__output_input_buffer
	.zero	8
	.byte	1
	.zero	3
	.zero	16
	.word	1
	.byte	2
	.zero	3
	.zero	16
	.word	2
	.byte	2
	.zero	3
	.local	__output_input_buffer
	.comm	__output_input_buffer,256,4

# pairs.s needs
	.weak	__pair_add, __pair_multiply, __pair_divide, __pair_root, __factorial_series, __odd_series
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
__pair_add:
.LFB7:
	.cfi_startproc
	addi	sp,sp,-80
	.cfi_def_cfa_offset	80
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa5,8(sp)
	fsd	fa2,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa4,8(sp)
	fadd.d	fa2,fa5,fa4
	fsub.d	fa0,fa2,fa5
	fadd.d	fa3,fa1,fa3
	fsub.d	fa1,fa2,fa0
	fsub.d	fa5,fa5,fa1
	fsub.d	fa4,fa4,fa0
	fadd.d	fa5,fa5,fa4
	fadd.d	fa3,fa3,fa5
	fadd.d	fa0,fa3,fa2
	fsub.d	fa1,fa2,fa0
	fadd.d	fa1,fa1,fa3
	addi	sp,sp,80
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE7:
__pair_multiply:
.LFB8:
	.cfi_startproc
	addi	sp,sp,-80
	.cfi_def_cfa_offset	80
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa5,8(sp)
	fsd	fa2,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa4,8(sp)
	fmul.d	fa2,fa5,fa4
	fmsub.d	fa0,fa5,fa4,fa2
	fmul.d	fa5,fa5,fa3
	fmul.d	fa4,fa4,fa1
	fadd.d	fa5,fa5,fa4
	fadd.d	fa5,fa5,fa0
	fadd.d	fa0,fa5,fa2
	fsub.d	fa1,fa2,fa0
	fadd.d	fa1,fa1,fa5
	addi	sp,sp,80
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE8:
__pair_divide:
.LFB9:
	.cfi_startproc
	addi	sp,sp,-80
	.cfi_def_cfa_offset	80
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa5,8(sp)
	fsd	fa2,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa2,8(sp)
	fdiv.d	ft0,fa5,fa2
	fnmsub.d	fa4,ft0,fa2,fa5
	fmul.d	fa3,ft0,fa3
	fsub.d	fa5,fa1,fa3
	fadd.d	fa5,fa5,fa4
	fdiv.d	fa5,fa5,fa2
	fadd.d	fa0,fa5,ft0
	fsub.d	fa1,ft0,fa0
	fadd.d	fa1,fa1,fa5
	addi	sp,sp,80
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE9:
__pair_root:
.LFB10:
	.cfi_startproc
	addi	sp,sp,-64
	.cfi_def_cfa_offset	64
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa5,8(sp)
	fsd	fa1,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa4,8(sp)
	fsqrt.d	fa1,fa5
	fcvt.d.w	fa3,x0
	feq.d	a5,fa1,fa3
	bne	a5,zero,.L9
	fnmsub.d	fa5,fa1,fa1,fa5
	fadd.d	fa5,fa5,fa4
	fadd.d	fa4,fa1,fa1
	fdiv.d	fa5,fa5,fa4
.L8:
	fadd.d	fa0,fa5,fa1
	fsub.d	fa1,fa1,fa0
	fadd.d	fa1,fa1,fa5
	addi	sp,sp,64
	.cfi_remember_state
	.cfi_def_cfa_offset	0
	jr	ra
.L9:
	.cfi_restore_state
	fcvt.d.w	fa5,x0
	j	.L8
	.cfi_endproc
.LFE10:
__factorial_series:
.LFB11:
	.cfi_startproc
	addi	sp,sp,-176
	.cfi_def_cfa_offset	176
	sw	ra,172(sp)
	sw	s0,168(sp)
	sw	s1,164(sp)
	sw	s2,160(sp)
	sw	s3,156(sp)
	sw	s4,152(sp)
	fsd	fs0,136(sp)
	fsd	fs1,128(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	.cfi_offset	18, -16
	.cfi_offset	19, -20
	.cfi_offset	20, -24
	.cfi_offset	40, -40
	.cfi_offset	41, -48
	mv	s1,a1
	fsd	fa0,32(sp)
	fsd	fa1,40(sp)
	li	a4,1
	li	a5,17
	beq	a1,a4,.L12
	li	a5,11
.L12:
	mul	s0,s1,a5
	add	s0,s0,a0
	li	a4,0
	li	a3,0
	fld	fa5,.LC0,a2
	fmv.d	fs1,fa5
	li	s3,1
	li	s4,4
.L18:
	fcvt.d.w	fs0,s0
	beq	s1,s3,.L14
	addi	a2,s0,-1
	mul	a2,a2,s0
	fcvt.d.w	fs0,a2
.L14:
	addi	s2,a5,-1
	ble	a5,s4,.L15
	fld	fa4,32(sp)
	fmul.d	fa5,fa5,fa4
	fdiv.d	fa5,fa5,fs0
	fadd.d	fa5,fa5,fs1
	mv	a5,s2
	sub	s0,s0,s1
	li	a4,0
	li	a3,0
	j	.L18
.L15:
	fld	fa2,32(sp)
	fld	fa3,40(sp)
	fmv.d	fa0,fa5
	sw	a4,8(sp)
	sw	a3,12(sp)
	fld	fa1,8(sp)
	call	__pair_multiply
	fmv.d	fa2,fs0
	fcvt.d.w	fa3,x0
	call	__pair_divide
	fmv.d	fa2,fa0
	fmv.d	fa3,fa1
	fmv.d	fa0,fs1
	fcvt.d.w	fa1,x0
	call	__pair_add
	fsd	fa0,8(sp)
	lw	a0,8(sp)
	lw	a1,12(sp)
	fsd	fa1,8(sp)
	lw	a3,8(sp)
	lw	a2,12(sp)
	sw	a0,8(sp)
	sw	a1,12(sp)
	fld	fa5,8(sp)
	mv	a4,a3
	mv	a3,a2
	mv	a5,s2
	beq	s2,zero,.L17
	sub	s0,s0,s1
	j	.L18
.L17:
	lw	ra,172(sp)
	.cfi_restore	1
	lw	s0,168(sp)
	.cfi_restore	8
	lw	s1,164(sp)
	.cfi_restore	9
	lw	s2,160(sp)
	.cfi_restore	18
	lw	s3,156(sp)
	.cfi_restore	19
	lw	s4,152(sp)
	.cfi_restore	20
	fld	fs0,136(sp)
	.cfi_restore	40
	fld	fs1,128(sp)
	.cfi_restore	41
	addi	sp,sp,176
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE11:
__odd_series:
.LFB12:
	.cfi_startproc
	addi	sp,sp,-192
	.cfi_def_cfa_offset	192
	sw	ra,188(sp)
	sw	s0,184(sp)
	sw	s1,180(sp)
	sw	s2,176(sp)
	sw	s3,172(sp)
	sw	s4,168(sp)
	sw	s5,164(sp)
	sw	s6,160(sp)
	sw	s7,156(sp)
	sw	s8,152(sp)
	fsd	fs0,136(sp)
	fsd	fs1,128(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	.cfi_offset	18, -16
	.cfi_offset	19, -20
	.cfi_offset	20, -24
	.cfi_offset	21, -28
	.cfi_offset	22, -32
	.cfi_offset	23, -36
	.cfi_offset	24, -40
	.cfi_offset	40, -56
	.cfi_offset	41, -64
	fsd	fa0,32(sp)
	fsd	fa1,40(sp)
	li	s1,0
	li	s0,0
	fcvt.d.w	fs0,x0
	li	a5,15
	li	s8,4
	fld	fs1,.LC0,a4
	li	s7,-1
.L26:
	slli	a4,a5,1
	addi	a4,a4,1
	fcvt.d.w	fa2,a4
	addi	s6,a5,-1
	ble	a5,s8,.L23
	fld	fa5,32(sp)
	fmul.d	fs0,fs0,fa5
	fdiv.d	fa2,fs1,fa2
	fadd.d	fs0,fs0,fa2
	mv	a5,s6
	li	s1,0
	li	s0,0
	j	.L26
.L23:
	fcvt.d.w	fa3,x0
	fmv.d	fa0,fs1
	fmv.d	fa1,fa3
	call	__pair_divide
	fsd	fa0,8(sp)
	lw	s5,8(sp)
	lw	s4,12(sp)
	fsd	fa1,8(sp)
	lw	s3,8(sp)
	lw	s2,12(sp)
	fld	fa2,32(sp)
	fld	fa3,40(sp)
	fmv.d	fa0,fs0
	sw	s1,8(sp)
	sw	s0,12(sp)
	fld	fa1,8(sp)
	call	__pair_multiply
	fmv.d	fa2,fa0
	fmv.d	fa3,fa1
	sw	s5,8(sp)
	sw	s4,12(sp)
	fld	fa0,8(sp)
	sw	s3,8(sp)
	sw	s2,12(sp)
	fld	fa1,8(sp)
	call	__pair_add
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	fsd	fa1,8(sp)
	lw	s1,8(sp)
	lw	s0,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fs0,8(sp)
	mv	a5,s6
	bne	s6,s7,.L26
	lw	ra,188(sp)
	.cfi_restore	1
	lw	s0,184(sp)
	.cfi_restore	8
	lw	s1,180(sp)
	.cfi_restore	9
	lw	s2,176(sp)
	.cfi_restore	18
	lw	s3,172(sp)
	.cfi_restore	19
	lw	s4,168(sp)
	.cfi_restore	20
	lw	s5,164(sp)
	.cfi_restore	21
	lw	s6,160(sp)
	.cfi_restore	22
	lw	s7,156(sp)
	.cfi_restore	23
	lw	s8,152(sp)
	.cfi_restore	24
	fld	fs0,136(sp)
	.cfi_restore	40
	fld	fs1,128(sp)
	.cfi_restore	41
	addi	sp,sp,192
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE12:
	.section .rodata
	.align	3
.LC0:
	.word	0
	.word	1072693248

# powers.s needs __error_number __factorial_series __odd_series __pair_add __pair_divide __pair_multiply __pair_root fmax frexp ldexp rint
	.weak	exp, exp2, log, log2, log10, pow, cbrt, hypot, cosh, sinh, tanh
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
__powers_exponential:
.LFB6:
	.cfi_startproc
	addi	sp,sp,-112
	.cfi_def_cfa_offset	112
	sw	ra,108(sp)
	sw	s0,104(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa5,8(sp)
	mv	s0,a0
	fsd	fa5,16(sp)
	fsd	fa1,24(sp)
	fld	fa0,.LC0,a5
	fmul.d	fa0,fa5,fa0
	call	rint
	fcvt.w.d	a5,fa0,rtz
	sw	a5,0(s0)
	neg	a5,a5
	lla	a4,__powers_LOG_OF_2
	fld	fa2,0(a4)
	fld	fa3,8(a4)
	fcvt.d.w	fa0,a5
	fcvt.d.w	fa1,x0
	call	__pair_multiply
	fmv.d	fa2,fa0
	fmv.d	fa3,fa1
	fld	fa0,16(sp)
	fld	fa1,24(sp)
	call	__pair_add
	li	a1,1
	li	a0,0
	lw	ra,108(sp)
	.cfi_restore	1
	lw	s0,104(sp)
	.cfi_restore	8
	addi	sp,sp,112
	.cfi_def_cfa_offset	0
	tail	__factorial_series
	.cfi_endproc
.LFE6:
__powers_raised:
.LFB7:
	.cfi_startproc
	fmul.d	fa5,fa2,fa0
	fabs.d	fa4,fa5
	fld	fa3,.LC1,a5
	frflags	a4
	flt.d	a5,fa4,fa3
	fsflags	a4
	bne	a5,zero,.L11
	fcvt.d.w	fa4,x0
	frflags	a4
	flt.d	a5,fa5,fa4
	fsflags	a4
	bne	a5,zero,.L12
	fld	fa4,.LC2,a5
	fmul.d	fa0,fa5,fa4
	ret
.L11:
	addi	sp,sp,-96
	.cfi_def_cfa_offset	96
	sw	ra,92(sp)
	.cfi_offset	1, -4
	fcvt.d.w	fa3,x0
	call	__pair_multiply
	addi	a0,sp,28
	call	__powers_exponential
	lw	a0,28(sp)
	lw	ra,92(sp)
	.cfi_restore	1
	addi	sp,sp,96
	.cfi_def_cfa_offset	0
	tail	ldexp
.L12:
	fcvt.d.w	fa0,x0
	ret
	.cfi_endproc
.LFE7:
__powers_hyperbolic:
.LFB18:
	.cfi_startproc
	addi	sp,sp,-112
	.cfi_def_cfa_offset	112
	sw	ra,108(sp)
	sw	s0,104(sp)
	sw	s1,100(sp)
	sw	s2,96(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	.cfi_offset	18, -16
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa0,8(sp)
	fsd	fa1,8(sp)
	lw	s2,8(sp)
	lw	s1,12(sp)
	mv	s0,a0
	fld	fa5,.LC1,a5
	frflags	a4
	flt.d	a5,fa5,fa0
	fsflags	a4
	beq	a5,zero,.L16
	fmv.d	fa0,fa5
.L16:
	mv	a0,s0
	fcvt.d.w	fa1,x0
	call	__powers_exponential
	fsd	fa0,16(sp)
	fsd	fa1,24(sp)
	lw	a5,0(s0)
	li	a0,-2
	mul	a0,a0,a5
	sw	s2,8(sp)
	sw	s1,12(sp)
	fld	fa0,8(sp)
	call	ldexp
	fld	fa2,16(sp)
	fld	fa3,24(sp)
	fcvt.d.w	fa1,x0
	call	__pair_divide
	fmv.d	fa2,fa0
	fmv.d	fa3,fa1
	fld	fa0,16(sp)
	fld	fa1,24(sp)
	lw	ra,108(sp)
	.cfi_restore	1
	lw	s0,104(sp)
	.cfi_restore	8
	lw	s1,100(sp)
	.cfi_restore	9
	lw	s2,96(sp)
	.cfi_restore	18
	addi	sp,sp,112
	.cfi_def_cfa_offset	0
	tail	__pair_add
	.cfi_endproc
.LFE18:
__powers_half_of_hyperbolic:
.LFB19:
	.cfi_startproc
	addi	sp,sp,-80
	.cfi_def_cfa_offset	80
	sw	ra,76(sp)
	fsd	fs0,56(sp)
	.cfi_offset	1, -4
	.cfi_offset	40, -24
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fs0,8(sp)
	addi	a0,sp,28
	fabs.d	fa0,fs0
	call	__powers_hyperbolic
	feq.d	a5,fs0,fs0
	beq	a5,zero,.L24
	lw	a0,28(sp)
	addi	a0,a0,-1
	lw	ra,76(sp)
	.cfi_remember_state
	.cfi_restore	1
	fld	fs0,56(sp)
	.cfi_restore	40
	addi	sp,sp,80
	.cfi_def_cfa_offset	0
	tail	ldexp
.L24:
	.cfi_restore_state
	fmv.d	fa0,fs0
	lw	ra,76(sp)
	.cfi_restore	1
	fld	fs0,56(sp)
	.cfi_restore	40
	addi	sp,sp,80
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE19:
__powers_logarithm:
.LFB8:
	.cfi_startproc
	addi	sp,sp,-256
	.cfi_def_cfa_offset	256
	sw	ra,252(sp)
	.cfi_offset	1, -4
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa5,8(sp)
	fcvt.d.w	fa4,x0
	frflags	a4
	flt.d	a5,fa4,fa5
	fsflags	a4
	beq	a5,zero,.L27
	fld	fa4,.LC2,a5
	frflags	a4
	flt.d	a5,fa5,fa4
	fsflags	a4
	beq	a5,zero,.L28
	addi	a0,sp,44
	call	frexp
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa0,8(sp)
	fld	fa5,.LC5,a5
	flt.d	a5,fa0,fa5
	beq	a5,zero,.L33
	fadd.d	fa0,fa0,fa0
	lw	a5,44(sp)
	addi	a5,a5,-1
	sw	a5,44(sp)
.L33:
	fld	fa2,.LC6,a5
	fsub.d	fa5,fa0,fa2
	fsd	fa5,64(sp)
	sw	zero,72(sp)
	sw	zero,76(sp)
	fcvt.d.w	fa3,x0
	fmv.d	fa1,fa3
	call	__pair_add
	fmv.d	fa2,fa0
	fmv.d	fa3,fa1
	fld	fa0,64(sp)
	fld	fa1,72(sp)
	call	__pair_divide
	fsd	fa0,48(sp)
	fsd	fa1,56(sp)
	fld	fa2,__powers_LOG_OF_2,a5
	fld	fa3,__powers_LOG_OF_2+8,a5
	lw	a5,44(sp)
	fcvt.d.w	fa0,a5
	fcvt.d.w	fa1,x0
	call	__pair_multiply
	fsd	fa0,160(sp)
	fsd	fa1,168(sp)
	fld	fa2,48(sp)
	fld	fa3,56(sp)
	fmv.d	fa0,fa2
	fmv.d	fa1,fa3
	call	__pair_add
	fsd	fa0,176(sp)
	fsd	fa1,184(sp)
	fld	fa2,48(sp)
	fld	fa3,56(sp)
	fmv.d	fa0,fa2
	fmv.d	fa1,fa3
	call	__pair_multiply
	call	__odd_series
	fmv.d	fa2,fa0
	fmv.d	fa3,fa1
	fld	fa0,176(sp)
	fld	fa1,184(sp)
	call	__pair_multiply
	fmv.d	fa2,fa0
	fmv.d	fa3,fa1
	fld	fa0,160(sp)
	fld	fa1,168(sp)
	call	__pair_add
	fsd	fa0,128(sp)
	fsd	fa1,136(sp)
	j	.L32
.L27:
	feq.d	a5,fa5,fa4
	bne	a5,zero,.L35
.L28:
	fcvt.d.w	fa4,x0
	flt.d	a5,fa5,fa4
	beq	a5,zero,.L30
	li	a5,33
	sw	a5,__error_number,a4
	fld	fa5,.LC4,a5
.L30:
	fsd	fa5,128(sp)
	sw	zero,136(sp)
	sw	zero,140(sp)
.L32:
	fld	fa0,128(sp)
	fld	fa1,136(sp)
	lw	ra,252(sp)
	.cfi_remember_state
	.cfi_restore	1
	addi	sp,sp,256
	.cfi_def_cfa_offset	0
	jr	ra
.L35:
	.cfi_restore_state
	fld	fa5,.LC3,a5
	j	.L30
	.cfi_endproc
.LFE8:
__powers_logarithm_to:
.LFB9:
	.cfi_startproc
	addi	sp,sp,-80
	.cfi_def_cfa_offset	80
	sw	ra,76(sp)
	.cfi_offset	1, -4
	fsd	fa1,16(sp)
	fsd	fa2,24(sp)
	call	__powers_logarithm
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa5,8(sp)
	fabs.d	fa3,fa5
	fld	fa4,.LC7,a5
	fle.d	a5,fa3,fa4
	beq	a5,zero,.L43
	fld	fa2,16(sp)
	fld	fa3,24(sp)
	call	__pair_divide
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa5,8(sp)
.L43:
	fmv.d	fa0,fa5
	lw	ra,76(sp)
	.cfi_restore	1
	addi	sp,sp,80
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE9:
exp:
.LFB10:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	fmv.d	fa2,fa0
	fld	fa0,.LC6,a5
	fcvt.d.w	fa1,x0
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	tail	__powers_raised
	.cfi_endproc
.LFE10:
exp2:
.LFB11:
	.cfi_startproc
	fmv.d	fa2,fa0
	lla	a5,__powers_LOG_OF_2
	fld	fa0,0(a5)
	fld	fa1,8(a5)
	tail	__powers_raised
	.cfi_endproc
.LFE11:
log:
.LFB12:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sw	ra,28(sp)
	.cfi_offset	1, -4
	call	__powers_logarithm
	lw	ra,28(sp)
	.cfi_restore	1
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE12:
log2:
.LFB13:
	.cfi_startproc
	lla	a5,__powers_LOG_OF_2
	fld	fa1,0(a5)
	fld	fa2,8(a5)
	tail	__powers_logarithm_to
	.cfi_endproc
.LFE13:
log10:
.LFB14:
	.cfi_startproc
	lla	a5,__powers_LOG_OF_10
	fld	fa1,0(a5)
	fld	fa2,8(a5)
	tail	__powers_logarithm_to
	.cfi_endproc
.LFE14:
pow:
.LFB15:
	.cfi_startproc
	addi	sp,sp,-80
	.cfi_def_cfa_offset	80
	sw	ra,76(sp)
	sw	s0,72(sp)
	sw	s1,68(sp)
	fsd	fs0,56(sp)
	fsd	fs1,48(sp)
	fsd	fs2,40(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	.cfi_offset	40, -24
	.cfi_offset	41, -32
	.cfi_offset	50, -40
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fs0,8(sp)
	fsd	fa1,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fs1,8(sp)
	fmv.d	fa0,fs1
	call	rint
	feq.d	s1,fa0,fs1
	li	s0,0
	beq	s1,zero,.L56
	fld	fs2,.LC9,a5
	fmul.d	fs2,fs1,fs2
	fmv.d	fa0,fs2
	call	rint
	feq.d	s0,fs2,fa0
	seqz	s0,s0
.L56:
	fcvt.d.w	fa4,x0
	feq.d	a5,fs1,fa4
	fld	fa5,.LC6,a4
	fmv.d	fa0,fa5
	bne	a5,zero,.L55
	feq.d	a5,fs0,fa5
	fmv.d	fa0,fs0
	bne	a5,zero,.L55
	fld	fa3,.LC10,a5
	feq.d	a5,fs1,fa3
	fmul.d	fa0,fs0,fs0
	bne	a5,zero,.L55
	flt.d	a5,fs0,fa4
	beq	a5,zero,.L59
	fld	fa4,.LC11,a5
	fge.d	a5,fs0,fa4
	beq	a5,zero,.L59
	bne	s1,zero,.L59
	li	a5,33
	sw	a5,__error_number,a4
	fld	fa0,.LC8,a5
.L55:
	lw	ra,76(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,72(sp)
	.cfi_restore	8
	lw	s1,68(sp)
	.cfi_restore	9
	fld	fs0,56(sp)
	.cfi_restore	40
	fld	fs1,48(sp)
	.cfi_restore	41
	fld	fs2,40(sp)
	.cfi_restore	50
	addi	sp,sp,80
	.cfi_def_cfa_offset	0
	jr	ra
.L59:
	.cfi_restore_state
	fld	fa4,.LC12,a5
	feq.d	a5,fs0,fa4
	fmv.d	fa0,fa5
	bne	a5,zero,.L62
	fabs.d	fa0,fs0
	call	__powers_logarithm
	fmv.d	fa2,fs1
	call	__powers_raised
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa0,8(sp)
.L62:
	beq	s0,zero,.L55
	fsgnj.d	fa0,fa0,fs0
	j	.L55
	.cfi_endproc
.LFE15:
cbrt:
.LFB16:
	.cfi_startproc
	addi	sp,sp,-96
	.cfi_def_cfa_offset	96
	sw	ra,92(sp)
	fsd	fs0,72(sp)
	.cfi_offset	1, -4
	.cfi_offset	40, -24
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fs0,8(sp)
	fcvt.d.w	fa5,x0
	feq.d	a5,fs0,fa5
	bne	a5,zero,.L75
	fabs.d	fa0,fs0
	fld	fa5,.LC2,a5
	frflags	a4
	flt.d	a5,fa0,fa5
	fsflags	a4
	beq	a5,zero,.L75
	call	__powers_logarithm
	fld	fa2,.LC13,a5
	fcvt.d.w	fa3,x0
	call	__pair_divide
	fld	fa2,.LC6,a5
	call	__powers_raised
	fsgnj.d	fs0,fa0,fs0
.L75:
	fmv.d	fa0,fs0
	lw	ra,92(sp)
	.cfi_restore	1
	fld	fs0,72(sp)
	.cfi_restore	40
	addi	sp,sp,96
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE16:
hypot:
.LFB17:
	.cfi_startproc
	addi	sp,sp,-160
	.cfi_def_cfa_offset	160
	sw	ra,156(sp)
	fsd	fs0,136(sp)
	fsd	fs1,128(sp)
	.cfi_offset	1, -4
	.cfi_offset	40, -24
	.cfi_offset	41, -32
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fs1,8(sp)
	fsd	fa1,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fs0,8(sp)
	fabs.d	fa1,fs0
	fabs.d	fa0,fs1
	call	fmax
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa5,8(sp)
	fld	fa4,.LC7,a5
	fgt.d	a5,fa5,fa4
	bne	a5,zero,.L80
	addi	a0,sp,28
	call	frexp
	lw	a0,28(sp)
	neg	a0,a0
	fmv.d	fa0,fs1
	call	ldexp
	fsd	fa0,32(sp)
	sw	zero,40(sp)
	sw	zero,44(sp)
	lw	a0,28(sp)
	neg	a0,a0
	fmv.d	fa0,fs0
	call	ldexp
	fsd	fa0,48(sp)
	sw	zero,56(sp)
	sw	zero,60(sp)
	fld	fa2,32(sp)
	fld	fa3,40(sp)
	fmv.d	fa0,fa2
	fmv.d	fa1,fa3
	call	__pair_multiply
	fsd	fa0,64(sp)
	fsd	fa1,72(sp)
	fld	fa2,48(sp)
	fld	fa3,56(sp)
	fmv.d	fa0,fa2
	fmv.d	fa1,fa3
	call	__pair_multiply
	fmv.d	fa2,fa0
	fmv.d	fa3,fa1
	fld	fa0,64(sp)
	fld	fa1,72(sp)
	call	__pair_add
	call	__pair_root
	lw	a0,28(sp)
	call	ldexp
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa5,8(sp)
.L80:
	fmv.d	fa0,fa5
	lw	ra,156(sp)
	.cfi_restore	1
	fld	fs0,136(sp)
	.cfi_restore	40
	fld	fs1,128(sp)
	.cfi_restore	41
	addi	sp,sp,160
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE17:
cosh:
.LFB20:
	.cfi_startproc
	fld	fa1,.LC6,a5
	tail	__powers_half_of_hyperbolic
	.cfi_endproc
.LFE20:
sinh:
.LFB21:
	.cfi_startproc
	addi	sp,sp,-48
	.cfi_def_cfa_offset	48
	sw	ra,44(sp)
	fsd	fs0,24(sp)
	.cfi_offset	1, -4
	.cfi_offset	40, -24
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fs0,8(sp)
	fabs.d	fa5,fs0
	fld	fa4,.LC14,a5
	frflags	a4
	flt.d	a5,fa5,fa4
	fsflags	a4
	bne	a5,zero,.L85
	fld	fa1,.LC12,a5
	call	__powers_half_of_hyperbolic
	fsgnj.d	fs0,fa0,fs0
.L85:
	fmv.d	fa0,fs0
	lw	ra,44(sp)
	.cfi_restore	1
	fld	fs0,24(sp)
	.cfi_restore	40
	addi	sp,sp,48
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE21:
tanh:
.LFB22:
	.cfi_startproc
	addi	sp,sp,-112
	.cfi_def_cfa_offset	112
	sw	ra,108(sp)
	fsd	fs0,88(sp)
	fsd	fs1,80(sp)
	.cfi_offset	1, -4
	.cfi_offset	40, -24
	.cfi_offset	41, -32
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fs0,8(sp)
	fabs.d	fs1,fs0
	fld	fa5,.LC14,a5
	frflags	a4
	fle.d	a5,fa5,fs1
	fsflags	a4
	beq	a5,zero,.L90
	addi	a0,sp,28
	fld	fa1,.LC12,a5
	fmv.d	fa0,fs1
	call	__powers_hyperbolic
	fsd	fa0,32(sp)
	fsd	fa1,40(sp)
	addi	a0,sp,28
	fld	fa1,.LC6,a5
	fmv.d	fa0,fs1
	call	__powers_hyperbolic
	fmv.d	fa2,fa0
	fmv.d	fa3,fa1
	fld	fa0,32(sp)
	fld	fa1,40(sp)
	call	__pair_divide
	fsgnj.d	fs0,fa0,fs0
.L90:
	fmv.d	fa0,fs0
	lw	ra,108(sp)
	.cfi_restore	1
	fld	fs0,88(sp)
	.cfi_restore	40
	fld	fs1,80(sp)
	.cfi_restore	41
	addi	sp,sp,112
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE22:
	.section .rodata
	.align	3
__powers_LOG_OF_10:
	.word	-1145744106
	.word	1073900465
	.word	1229890537
	.word	-1129363283
	.align	3
__powers_LOG_OF_2:
	.word	-17155601
	.word	1072049730
	.word	993624127
	.word	1014676638
	.align	3
.LC0:
	.word	1697350398
	.word	1073157447
	.align	3
.LC1:
	.word	0
	.word	1082720256
	.align	3
.LC2:
	.word	0
	.word	2146435072
	.align	3
.LC3:
	.word	0
	.word	-1048576
	.align	3
.LC4:
	.word	0
	.word	2146959360
	.align	3
.LC5:
	.word	1719614413
	.word	1072079006
	.align	3
.LC6:
	.word	0
	.word	1072693248
	.align	3
.LC7:
	.word	-1
	.word	2146435071
	.align	3
.LC8:
	.word	0
	.word	-524288
	.align	3
.LC9:
	.word	0
	.word	1071644672
	.align	3
.LC10:
	.word	0
	.word	1073741824
	.align	3
.LC11:
	.word	-1
	.word	-1048577
	.align	3
.LC12:
	.word	0
	.word	-1074790400
	.align	3
.LC13:
	.word	0
	.word	1074266112
	.align	3
.LC14:
	.word	0
	.word	1044381696

# printf.s needs __digit_at __multiply_add __put __round __scale stdout
	.weak	vfprintf, vsnprintf, vprintf, vsprintf, printf, fprintf, sprintf, snprintf
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
__printf_sign_of:
.LFB10:
	.cfi_startproc
	bne	a1,zero,.L3
	lw	a5,24(a0)
	andi	a4,a5,2
	li	a0,43
	bne	a4,zero,.L1
	slli	a5,a5,3
	andi	a0,a5,32
	ret
.L3:
	li	a0,45
.L1:
	ret
	.cfi_endproc
.LFE10:
__printf_spell:
.LFB13:
	.cfi_startproc
	sb	zero,0(a0)
	li	a6,65536
	addi	a6,a6,-1
	li	t1,9
.L6:
	or	a5,a1,a2
	bne	a5,zero,.L8
	ret
.L8:
	remu	a5,a2,a3
	slli	a5,a5,16
	srli	a4,a1,16
	or	a5,a5,a4
	and	a1,a1,a6
	remu	a4,a5,a3
	slli	a4,a4,16
	or	a1,a4,a1
	remu	a4,a1,a3
	li	a7,48
	bleu	a4,t1,.L7
	li	a7,87
.L7:
	addi	a0,a0,-1
	add	a4,a4,a7
	sb	a4,0(a0)
	divu	a5,a5,a3
	slli	a5,a5,16
	divu	a1,a1,a3
	or	a1,a5,a1
	divu	a2,a2,a3
	j	.L6
	.cfi_endproc
.LFE13:
__printf_flush:
.LFB5:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	sw	s0,8(sp)
	sw	s1,4(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	mv	s0,a0
	lw	a1,8(a0)
	lw	s1,0(a0)
	sub	s1,s1,a1
	sw	a1,0(a0)
	mv	a2,s1
	lw	a0,12(a0)
	call	__put
	sub	a0,a0,s1
	snez	a0,a0
	lw	a5,20(s0)
	or	a5,a5,a0
	sw	a5,20(s0)
	lw	ra,12(sp)
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	lw	s1,4(sp)
	.cfi_restore	9
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE5:
__printf_emit:
.LFB6:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	sw	s0,8(sp)
	sw	s1,4(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	mv	s0,a0
	lw	a5,40(a0)
	beq	a5,zero,.L13
	lw	a5,28(a0)
	addi	a5,a5,-1
	sw	a5,28(a0)
.L12:
	lw	ra,12(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	lw	s1,4(sp)
	.cfi_restore	9
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
.L13:
	.cfi_restore_state
	mv	s1,a1
	lw	a5,16(a0)
	addi	a5,a5,1
	sw	a5,16(a0)
	lw	a4,0(a0)
	lw	a5,4(a0)
	bne	a4,a5,.L15
	lw	a5,12(a0)
	beq	a5,zero,.L12
	call	__printf_flush
.L15:
	andi	a5,s1,0xff
	lw	a4,36(s0)
	beq	a4,zero,.L16
	li	a4,96
	ble	s1,a4,.L16
	addi	a5,a5,-32
	andi	a5,a5,0xff
.L16:
	lw	a4,0(s0)
	addi	a3,a4,1
	sw	a3,0(s0)
	sb	a5,0(a4)
	j	.L12
	.cfi_endproc
.LFE6:
__printf_emit_text:
.LFB8:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	sw	s0,8(sp)
	sw	s1,4(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	mv	s1,a0
	mv	s0,a1
.L25:
	lbu	a1,0(s0)
	bne	a1,zero,.L26
	lw	ra,12(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	lw	s1,4(sp)
	.cfi_restore	9
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
.L26:
	.cfi_restore_state
	addi	s0,s0,1
	mv	a0,s1
	call	__printf_emit
	j	.L25
	.cfi_endproc
.LFE8:
__printf_repeat:
.LFB7:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	sw	s0,8(sp)
	sw	s1,4(sp)
	sw	s2,0(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	.cfi_offset	18, -16
	mv	s1,a0
	mv	s2,a1
	mv	s0,a2
.L29:
	bgt	s0,zero,.L30
	lw	ra,12(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	lw	s1,4(sp)
	.cfi_restore	9
	lw	s2,0(sp)
	.cfi_restore	18
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
.L30:
	.cfi_restore_state
	mv	a1,s2
	mv	a0,s1
	call	__printf_emit
	addi	s0,s0,-1
	j	.L29
	.cfi_endproc
.LFE7:
__printf_open_field:
.LFB9:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	sw	s0,8(sp)
	sw	s1,4(sp)
	sw	s2,0(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	.cfi_offset	18, -16
	mv	s0,a0
	mv	s1,a1
	mv	s2,a2
	sw	zero,40(a0)
	lbu	a5,0(a2)
	snez	a5,a5
	slli	a5,a5,1
	snez	a4,a1
	add	a5,a5,a4
	lw	a2,28(a0)
	sub	a2,a2,a5
	sw	a2,28(a0)
	lw	a5,24(a0)
	andi	a5,a5,17
	bne	a5,zero,.L33
	li	a1,32
	call	__printf_repeat
.L33:
	beq	s1,zero,.L34
	mv	a1,s1
	mv	a0,s0
	call	__printf_emit
.L34:
	mv	a1,s2
	mv	a0,s0
	call	__printf_emit_text
	lw	a5,24(s0)
	andi	a5,a5,17
	li	a4,16
	bne	a5,a4,.L32
	lw	a2,28(s0)
	li	a1,48
	mv	a0,s0
	lw	ra,12(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	lw	s1,4(sp)
	.cfi_restore	9
	lw	s2,0(sp)
	.cfi_restore	18
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	tail	__printf_repeat
.L32:
	.cfi_restore_state
	lw	ra,12(sp)
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	lw	s1,4(sp)
	.cfi_restore	9
	lw	s2,0(sp)
	.cfi_restore	18
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE9:
	.section .rodata
	.align	2
.LC0:
	.string	"0x"
	.align	2
.LC1:
	.string	""
	.text
__printf_print_integer:
.LFB14:
	.cfi_startproc
	addi	sp,sp,-80
	.cfi_def_cfa_offset	80
	sw	ra,76(sp)
	sw	s0,72(sp)
	sw	s1,68(sp)
	sw	s2,64(sp)
	sw	s3,60(sp)
	sw	s4,56(sp)
	sw	s5,52(sp)
	sw	s6,48(sp)
	sw	s7,44(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	.cfi_offset	18, -16
	.cfi_offset	19, -20
	.cfi_offset	20, -24
	.cfi_offset	21, -28
	.cfi_offset	22, -32
	.cfi_offset	23, -36
	mv	s1,a0
	mv	s3,a1
	mv	s4,a2
	mv	s7,a3
	mv	s5,a4
	addi	s2,sp,31
	mv	a3,a4
	mv	a1,a2
	mv	a2,s7
	mv	a0,s2
	call	__printf_spell
	mv	s6,a0
	lw	s0,32(s1)
	sub	a5,s2,a0
	blt	s0,zero,.L41
	sub	s0,s0,a5
	lw	a4,24(s1)
	andi	a4,a4,-17
	sw	a4,24(s1)
.L42:
	lw	a6,28(s1)
	bgt	s0,zero,.L43
	li	a4,8
	li	s0,0
	bne	s5,a4,.L43
	lw	s0,24(s1)
	andi	s0,s0,8
	beq	s0,zero,.L44
	addi	a5,a5,1
	sub	a6,a6,a5
	sw	a6,28(s1)
	li	s0,1
.L54:
	lla	a2,.LC1
.L45:
	mv	a1,s3
	mv	a0,s1
	call	__printf_open_field
	mv	a2,s0
	li	a1,48
	mv	a0,s1
	call	__printf_repeat
	mv	a1,s6
	mv	a0,s1
	call	__printf_emit_text
	lw	ra,76(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,72(sp)
	.cfi_restore	8
	lw	s1,68(sp)
	.cfi_restore	9
	lw	s2,64(sp)
	.cfi_restore	18
	lw	s3,60(sp)
	.cfi_restore	19
	lw	s4,56(sp)
	.cfi_restore	20
	lw	s5,52(sp)
	.cfi_restore	21
	lw	s6,48(sp)
	.cfi_restore	22
	lw	s7,44(sp)
	.cfi_restore	23
	addi	sp,sp,80
	.cfi_def_cfa_offset	0
	jr	ra
.L41:
	.cfi_restore_state
	li	s0,1
	sub	s0,s0,a5
	j	.L42
.L44:
	sub	a6,a6,a5
	sw	a6,28(s1)
	j	.L54
.L43:
	add	a5,s0,a5
	sub	a6,a6,a5
	sw	a6,28(s1)
	li	a5,16
	lla	a2,.LC1
	bne	s5,a5,.L45
	lw	a5,24(s1)
	andi	a5,a5,8
	beq	a5,zero,.L45
	or	s4,s4,s7
	beq	s4,zero,.L45
	lla	a2,.LC0
	j	.L45
	.cfi_endproc
.LFE14:
__printf_print_bytes:
.LFB11:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	sw	s0,8(sp)
	sw	s1,4(sp)
	sw	s2,0(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	.cfi_offset	18, -16
	mv	s1,a0
	mv	s0,a2
	mv	s2,a3
	lw	a5,24(a0)
	andi	a5,a5,-17
	sw	a5,24(a0)
	lw	a5,28(a0)
	sub	a5,a5,a3
	sw	a5,28(a0)
	lla	a2,.LC1
	call	__printf_open_field
	add	s2,s0,s2
.L56:
	bne	s0,s2,.L57
	lw	ra,12(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	lw	s1,4(sp)
	.cfi_restore	9
	lw	s2,0(sp)
	.cfi_restore	18
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
.L57:
	.cfi_restore_state
	addi	s0,s0,1
	lbu	a1,-1(s0)
	mv	a0,s1
	call	__printf_emit
	j	.L56
	.cfi_endproc
.LFE11:
	.section .rodata
	.align	2
.LC2:
	.string	"nan"
	.align	2
.LC3:
	.string	"inf"
	.text
__printf_print_real:
.LFB16:
	.cfi_startproc
	addi	sp,sp,-880
	.cfi_def_cfa_offset	880
	sw	ra,876(sp)
	sw	s0,872(sp)
	sw	s1,868(sp)
	sw	s2,864(sp)
	sw	s3,860(sp)
	sw	s4,856(sp)
	sw	s5,852(sp)
	sw	s6,848(sp)
	sw	s7,844(sp)
	sw	s8,840(sp)
	sw	s9,836(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	.cfi_offset	18, -16
	.cfi_offset	19, -20
	.cfi_offset	20, -24
	.cfi_offset	21, -28
	.cfi_offset	22, -32
	.cfi_offset	23, -36
	.cfi_offset	24, -40
	.cfi_offset	25, -44
	mv	s0,a0
	mv	s3,a1
	mv	s5,a2
	mv	s6,a3
	mv	s2,a1
	li	s7,1048576
	addi	s1,s7,-1
	and	s1,a2,s1
	srli	a1,a2,31
	call	__printf_sign_of
	mv	s4,a0
	srli	s5,s5,20
	andi	s5,s5,2047
	li	a5,2047
	bne	s5,a5,.L60
	or	s3,s3,s1
	lla	a2,.LC3
	beq	s3,zero,.L61
	lla	a2,.LC2
.L61:
	li	a3,3
	mv	a1,s4
	mv	a0,s0
	lw	ra,876(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,872(sp)
	.cfi_restore	8
	lw	s1,868(sp)
	.cfi_restore	9
	lw	s2,864(sp)
	.cfi_restore	18
	lw	s3,860(sp)
	.cfi_restore	19
	lw	s4,856(sp)
	.cfi_restore	20
	lw	s5,852(sp)
	.cfi_restore	21
	lw	s6,848(sp)
	.cfi_restore	22
	lw	s7,844(sp)
	.cfi_restore	23
	lw	s8,840(sp)
	.cfi_restore	24
	lw	s9,836(sp)
	.cfi_restore	25
	addi	sp,sp,880
	.cfi_def_cfa_offset	0
	tail	__printf_print_bytes
.L60:
	.cfi_restore_state
	beq	s5,zero,.L63
	or	s1,s7,s1
	addi	s5,s5,-1023
.L64:
	sw	zero,16(sp)
	sw	zero,12(sp)
	sw	zero,8(sp)
	li	a5,97
	li	s7,3
	bne	s6,a5,.L65
	lw	a2,32(s0)
	li	a5,12
	bleu	a2,a5,.L103
.L67:
	addi	a4,sp,8
	li	a5,0
	li	a3,0
.L69:
	addi	a0,a5,1
	addi	a4,a4,1
	or	a1,s2,s1
	bne	a1,zero,.L70
	beq	a3,zero,.L71
	sw	a5,8(sp)
.L71:
	bge	a2,zero,.L72
	lw	a5,8(sp)
	beq	a5,zero,.L73
	addi	a5,a5,-1
.L73:
	sw	a5,32(s0)
.L72:
	li	s2,1
	li	s6,112
.L74:
	srai	a5,s5,31
	xor	a1,a5,s5
	sub	a1,a1,a5
	addi	s1,sp,7
	li	a3,10
	srai	a2,a1,31
	mv	a0,s1
	call	__printf_spell
	mv	s3,a0
	li	a5,1
	sw	a5,40(s0)
	li	s7,43
	bge	s5,zero,.L85
	li	s7,45
.L85:
	li	a5,101
	li	s5,1
	bne	s6,a5,.L87
	li	s5,2
.L87:
	sub	s1,s1,s3
	sub	s5,s5,s1
	li	s8,9
	addi	s9,s2,-1
.L99:
	mv	s1,s2
	ble	s2,zero,.L88
	li	s1,1
.L88:
	addi	s1,s1,-1
.L89:
	lw	a5,32(s0)
	add	a5,s2,a5
	blt	s1,a5,.L93
	bne	s6,zero,.L94
	lw	a5,40(s0)
	beq	a5,zero,.L59
.L98:
	lla	a2,.LC1
.L96:
	mv	a1,s4
	mv	a0,s0
	call	__printf_open_field
	j	.L99
.L63:
	or	a5,s3,s1
	beq	a5,zero,.L64
	li	s5,-1022
	j	.L64
.L68:
	slli	a1,a4,28
	srli	a5,a5,4
	or	a5,a1,a5
	srli	a4,a4,4
	addi	a3,a3,1
.L66:
	bne	a2,a3,.L68
	and	s2,a5,s3
	and	a3,a4,s1
	or	s2,s2,a3
	seqz	s2,s2
	slli	a3,a4,31
	srli	a5,a5,1
	or	a5,a3,a5
	srli	a4,a4,1
	add	s3,a5,s3
	sltu	a5,s3,a5
	add	a4,a4,s1
	add	a5,a5,a4
	sub	s2,s3,s2
	sgtu	s3,s2,s3
	sub	s1,a5,s3
	j	.L67
.L103:
	li	a3,0
	li	a5,0
	li	a4,1048576
	j	.L66
.L70:
	srli	a5,s1,20
	sb	a5,11(a4)
	srli	a5,s2,20
	slli	s1,s1,12
	or	s1,a5,s1
	slli	s2,s2,12
	slli	a5,s1,24
	srli	s2,s2,8
	or	s2,a5,s2
	srli	s1,s1,8
	mv	a5,a0
	li	a3,1
	j	.L69
.L65:
	srli	a2,s1,4
	li	a1,18
	addi	a0,sp,8
	call	__multiply_add
	srli	a5,s2,4
	slli	s1,s1,28
	or	s1,a5,s1
	slli	s2,s2,28
	slli	a5,s1,22
	srli	s2,s2,10
	or	s2,a5,s2
	srli	s1,s1,10
	addi	s7,s7,-1
	bne	s7,zero,.L65
	addi	a1,s5,-52
	addi	a0,sp,8
	call	__scale
	lw	a5,32(s0)
	bge	a5,zero,.L75
	li	a5,6
	sw	a5,32(s0)
.L75:
	lw	a5,32(s0)
	li	a4,103
	bne	s6,a4,.L76
	li	a1,1
	beq	a5,zero,.L77
	addi	a5,a5,-1
	sw	a5,32(s0)
.L77:
	add	a1,a1,a5
	addi	a0,sp,8
	call	__round
	lw	a5,8(sp)
	bne	a5,zero,.L78
	li	a4,103
	bne	s6,a4,.L79
	lw	a4,32(s0)
	li	s5,0
	bge	a4,zero,.L106
.L108:
	li	a4,101
	j	.L136
.L76:
	li	a4,102
	li	a1,1
	bne	s6,a4,.L77
	lw	a1,12(sp)
	j	.L77
.L78:
	lw	s2,12(sp)
	addi	s5,s2,-1
	li	a4,103
	bne	s6,a4,.L81
	li	a4,-4
	blt	s5,a4,.L108
	lw	a4,32(s0)
	bgt	s5,a4,.L108
	li	a4,102
.L80:
	lw	a3,24(s0)
	andi	a3,a3,8
	beq	a3,zero,.L82
	lw	a5,32(s0)
	addi	a5,a5,1
.L82:
	sub	a5,a5,s2
	bge	a5,zero,.L83
	li	a5,0
.L83:
	sw	a5,32(s0)
	li	a5,102
	li	s6,101
	beq	a4,a5,.L137
	j	.L74
.L79:
	li	a5,102
	li	s5,0
	bne	s6,a5,.L110
	li	s6,0
.L110:
	li	s2,1
	j	.L74
.L81:
	li	a5,102
	bne	s6,a5,.L110
.L137:
	li	s6,0
	j	.L74
.L106:
	li	a4,102
.L136:
	li	s2,1
	j	.L80
.L93:
	mv	a1,s1
	addi	a0,sp,8
	call	__digit_at
	li	a1,48
	ble	a0,s8,.L90
	li	a1,87
.L90:
	add	a1,a0,a1
	mv	a0,s0
	call	__printf_emit
	bne	s1,s9,.L91
	lw	a5,32(s0)
	bne	a5,zero,.L92
	lw	a5,24(s0)
	andi	a5,a5,8
	beq	a5,zero,.L91
.L92:
	li	a1,46
	mv	a0,s0
	call	__printf_emit
.L91:
	addi	s1,s1,1
	j	.L89
.L94:
	mv	a1,s6
	mv	a0,s0
	call	__printf_emit
	mv	a1,s7
	mv	a0,s0
	call	__printf_emit
	mv	a2,s5
	li	a1,48
	mv	a0,s0
	call	__printf_repeat
	mv	a1,s3
	mv	a0,s0
	call	__printf_emit_text
	lw	a5,40(s0)
	beq	a5,zero,.L59
	li	a5,112
	bne	s6,a5,.L98
	lla	a2,.LC0
	j	.L96
.L59:
	lw	ra,876(sp)
	.cfi_restore	1
	lw	s0,872(sp)
	.cfi_restore	8
	lw	s1,868(sp)
	.cfi_restore	9
	lw	s2,864(sp)
	.cfi_restore	18
	lw	s3,860(sp)
	.cfi_restore	19
	lw	s4,856(sp)
	.cfi_restore	20
	lw	s5,852(sp)
	.cfi_restore	21
	lw	s6,848(sp)
	.cfi_restore	22
	lw	s7,844(sp)
	.cfi_restore	23
	lw	s8,840(sp)
	.cfi_restore	24
	lw	s9,836(sp)
	.cfi_restore	25
	addi	sp,sp,880
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE16:
	.section .rodata
	.align	2
.LC4:
	.string	"(null)"
	.align	2
.LC5:
	.string	"(nil)"
	.text
__printf_print:
.LFB18:
	.cfi_startproc
	addi	sp,sp,-80
	.cfi_def_cfa_offset	80
	sw	ra,76(sp)
	sw	s0,72(sp)
	sw	s1,68(sp)
	sw	s2,64(sp)
	sw	s3,60(sp)
	sw	s4,56(sp)
	sw	s5,52(sp)
	sw	s6,48(sp)
	sw	s7,44(sp)
	sw	s8,40(sp)
	sw	s9,36(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	.cfi_offset	18, -16
	.cfi_offset	19, -20
	.cfi_offset	20, -24
	.cfi_offset	21, -28
	.cfi_offset	22, -32
	.cfi_offset	23, -36
	.cfi_offset	24, -40
	.cfi_offset	25, -44
	mv	s1,a0
	mv	s9,a1
	mv	s0,a2
	sw	zero,40(a0)
	sw	zero,20(a0)
	sw	zero,16(a0)
	li	s5,37
	lla	s6,__printf_FLAGS
	li	s7,122
	li	s8,106
	li	s4,135168
	addi	s4,s4,-2015
.L139:
	sw	zero,36(s1)
	lbu	a1,0(s9)
	bne	a1,zero,.L202
	lw	a0,16(s1)
.L138:
	lw	ra,76(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,72(sp)
	.cfi_restore	8
	lw	s1,68(sp)
	.cfi_restore	9
	lw	s2,64(sp)
	.cfi_restore	18
	lw	s3,60(sp)
	.cfi_restore	19
	lw	s4,56(sp)
	.cfi_restore	20
	lw	s5,52(sp)
	.cfi_restore	21
	lw	s6,48(sp)
	.cfi_restore	22
	lw	s7,44(sp)
	.cfi_restore	23
	lw	s8,40(sp)
	.cfi_restore	24
	lw	s9,36(sp)
	.cfi_restore	25
	addi	sp,sp,80
	.cfi_def_cfa_offset	0
	jr	ra
.L202:
	.cfi_restore_state
	beq	a1,s5,.L140
	mv	a0,s1
	call	__printf_emit
	mv	s3,s9
.L141:
	addi	s9,s3,1
	j	.L139
.L140:
	sw	zero,24(s1)
	li	a5,-1
	sw	a5,32(s1)
	mv	a4,s9
	li	a2,1
.L145:
	addi	s3,a4,1
	li	a5,0
.L142:
	add	a3,a5,s6
	lbu	a3,0(a3)
	beq	a3,zero,.L143
	lbu	a1,0(s3)
	bne	a1,a3,.L144
	sll	a5,a2,a5
	lw	a4,24(s1)
	or	a5,a4,a5
	sw	a5,24(s1)
	mv	a4,s3
	j	.L145
.L144:
	addi	a5,a5,1
	j	.L142
.L143:
	lbu	a3,0(s3)
	li	a5,42
	bne	a3,a5,.L203
	addi	s3,a4,2
	lw	a5,0(s0)
	addi	s0,s0,4
.L147:
	sw	a5,28(s1)
	bge	a5,zero,.L149
	lw	a4,24(s1)
	ori	a4,a4,1
	sw	a4,24(s1)
	neg	a5,a5
	sw	a5,28(s1)
.L149:
	lbu	a4,0(s3)
	li	a5,46
	bne	a4,a5,.L150
	lbu	a4,1(s3)
	li	a5,42
	beq	a4,a5,.L151
	addi	s3,s3,1
	li	a5,0
	li	a3,9
	li	a1,10
.L152:
	lbu	a4,0(s3)
	addi	a2,a4,-48
	bgtu	a2,a3,.L153
	addi	s3,s3,1
	mul	a5,a5,a1
	add	a5,a5,a4
	addi	a5,a5,-48
	j	.L152
.L148:
	addi	s3,s3,1
	mul	a5,a5,a1
	add	a5,a5,a4
	addi	a5,a5,-48
.L146:
	lbu	a4,0(s3)
	addi	a2,a4,-48
	bleu	a2,a3,.L148
	j	.L147
.L203:
	li	a5,0
	li	a3,9
	li	a1,10
	j	.L146
.L151:
	addi	s3,s3,2
	lw	a5,0(s0)
	addi	s0,s0,4
.L153:
	sw	a5,32(s1)
.L150:
	li	a4,0
	li	a5,4
	li	a2,104
	li	a1,76
	li	a0,2
.L162:
	lbu	s2,0(s3)
	bne	s2,a2,.L155
	div	a5,a5,a0
.L156:
	addi	s3,s3,1
	j	.L162
.L155:
	addi	a3,s2,-108
	andi	a3,a3,247
	beq	a3,zero,.L157
	bne	s2,s7,.L158
.L157:
	bne	a4,zero,.L159
	li	a4,1
	li	a5,4
	j	.L156
.L158:
	beq	s2,s8,.L204
	beq	s2,a1,.L205
	ori	a3,s2,32
	bne	s2,zero,.L215
	li	a0,-1
	j	.L138
.L159:
	addi	a4,a4,1
.L204:
	li	a5,8
	j	.L156
.L205:
	li	a5,16
	j	.L156
.L215:
	addi	a4,s2,-100
	andi	a4,a4,0xff
	li	a2,17
	bgtu	a4,a2,.L163
	srl	a4,s4,a4
	andi	a4,a4,1
	beq	a4,zero,.L165
	li	a4,4
	ble	a5,a4,.L169
	addi	s0,s0,7
	andi	s0,s0,-8
	addi	s9,s0,8
	lw	a2,0(s0)
	lw	s0,4(s0)
	li	a5,100
	beq	s2,a5,.L167
	li	a5,105
	beq	s2,a5,.L167
	addi	a5,s2,-88
	seqz	a5,a5
	sw	a5,36(s1)
	li	a1,0
.L170:
	li	a5,111
	li	a4,10
	bne	s2,a5,.L168
	li	a4,8
	j	.L168
.L163:
	li	a4,120
	bne	a3,a4,.L165
	li	a4,4
	ble	a5,a4,.L166
	addi	s0,s0,7
	andi	s0,s0,-8
	addi	s9,s0,8
	lw	a2,0(s0)
	lw	s0,4(s0)
	li	a5,105
	beq	s2,a5,.L167
	addi	s2,s2,-88
	seqz	s2,s2
	sw	s2,36(s1)
	li	a1,0
	li	a4,16
.L168:
	mv	a3,s0
	mv	a0,s1
	call	__printf_print_integer
	mv	s0,s9
.L176:
	lw	a5,24(s1)
	andi	a5,a5,1
	beq	a5,zero,.L141
	lw	a2,28(s1)
	li	a1,32
	mv	a0,s1
	call	__printf_repeat
	j	.L141
.L166:
	addi	s9,s0,4
	lw	a2,0(s0)
	srai	s0,a2,31
	li	a4,100
.L218:
	bne	s2,a4,.L172
.L171:
	li	a4,3
	bgt	a5,a4,.L167
	li	a4,1
	bne	a5,a4,.L173
	slli	a2,a2,24
	srai	a2,a2,24
.L219:
	srai	s0,a2,31
.L167:
	sw	a2,12(sp)
	sw	a3,8(sp)
	srli	a1,s0,31
	mv	a0,s1
	call	__printf_sign_of
	mv	a1,a0
	lw	a3,8(sp)
	lw	a2,12(sp)
	bge	s0,zero,.L174
	snez	a5,a2
	neg	s0,s0
	sub	s0,s0,a5
	neg	a2,a2
.L174:
	addi	a5,s2,-88
	seqz	a5,a5
	sw	a5,36(s1)
	li	a5,120
	li	a4,16
	bne	a3,a5,.L170
	j	.L168
.L169:
	addi	s9,s0,4
	lw	a2,0(s0)
	srai	s0,a2,31
	li	a4,100
	beq	s2,a4,.L171
	li	a4,105
	j	.L218
.L173:
	slli	a2,a2,16
	srai	a2,a2,16
	j	.L219
.L172:
	li	a4,4
	sub	a5,a4,a5
	slli	a5,a5,3
	li	a4,-1
	srl	a5,a4,a5
	and	a2,a2,a5
	li	s0,0
	li	a1,0
	j	.L174
.L165:
	li	a4,97
	beq	a3,a4,.L177
	addi	a4,a3,-101
	li	a2,2
	bgtu	a4,a2,.L178
.L177:
	sub	s2,a3,s2
	snez	s2,s2
	sw	s2,36(s1)
	li	a4,16
	bne	a5,a4,.L179
	addi	s2,s0,4
	lw	a2,0(s0)
	lw	a6,4(a2)
	lw	a4,12(a2)
	lw	a5,8(a2)
	srli	t1,a4,16
	li	a7,32768
	addi	a7,a7,-1
	and	t1,t1,a7
	li	a0,-16384
	addi	a0,a0,1024
	add	a0,t1,a0
	li	a1,0
	li	a2,-2147483648
	and	a2,a2,a4
	ble	a0,zero,.L180
	srli	a1,a5,16
	slli	a4,a4,16
	or	a4,a1,a4
	slli	a5,a5,16
	slli	a1,a4,20
	srli	a5,a5,12
	or	a5,a1,a5
	srli	a4,a4,12
	srli	a1,a6,28
	or	a5,a5,a1
	li	a1,2046
	ble	a0,a1,.L181
	li	a1,0
	bne	t1,a7,.L182
	or	a5,a5,a4
	snez	a1,a5
.L182:
	li	a5,2146435072
	or	a2,a5,a2
.L180:
	mv	a0,s1
	call	__printf_print_real
.L220:
	mv	s0,s2
	j	.L176
.L181:
	slli	a0,a0,20
	or	a4,a2,a4
	or	a0,a0,a4
	srli	a6,a6,27
	andi	a6,a6,1
	add	a1,a5,a6
	sltu	a5,a1,a5
	add	a2,a5,a0
	j	.L180
.L179:
	addi	s0,s0,7
	andi	s0,s0,-8
	addi	s2,s0,8
	lw	a1,0(s0)
	lw	a2,4(s0)
	j	.L180
.L178:
	li	a4,99
	bne	s2,a4,.L183
	addi	s2,s0,4
	lw	a5,0(s0)
	sb	a5,31(sp)
	li	a3,1
	addi	a2,sp,31
.L221:
	li	a1,0
	mv	a0,s1
	call	__printf_print_bytes
	j	.L220
.L183:
	li	a4,115
	bne	s2,a4,.L184
	addi	s2,s0,4
	lw	a2,0(s0)
	lw	a5,32(s1)
	bne	a2,zero,.L185
	li	a4,5
	lla	a2,.LC4
	bgtu	a5,a4,.L185
	lla	a2,.LC1
.L185:
	li	a3,0
	j	.L186
.L188:
	addi	a3,a3,1
.L186:
	beq	a3,a5,.L221
	add	a4,a2,a3
	lbu	a4,0(a4)
	bne	a4,zero,.L188
	j	.L221
.L184:
	li	a4,112
	bne	s2,a4,.L189
	lw	a2,0(s0)
	lw	a5,24(s1)
	ori	a5,a5,8
	sw	a5,24(s1)
	beq	a2,zero,.L190
	li	a4,16
	li	a3,0
	li	a1,0
	mv	a0,s1
	call	__printf_print_integer
.L191:
	addi	s0,s0,4
	j	.L176
.L190:
	li	a3,5
	lla	a2,.LC5
	li	a1,0
	mv	a0,s1
	call	__printf_print_bytes
	j	.L191
.L189:
	li	a4,110
	bne	s2,a4,.L192
	lw	a4,0(s0)
	lw	a3,16(s1)
	srai	a1,a3,31
	li	a0,1
	bne	a5,a0,.L193
	sb	a3,0(a4)
.L196:
	addi	s0,s0,4
	j	.L141
.L193:
	bne	a5,a2,.L195
	sh	a3,0(a4)
	j	.L196
.L195:
	li	a2,4
	sw	a3,0(a4)
	beq	a5,a2,.L196
	sw	a1,4(a4)
	j	.L196
.L192:
	li	a5,37
	bne	s2,a5,.L198
	li	a1,37
	mv	a0,s1
	call	__printf_emit
	j	.L141
.L199:
	addi	s9,s9,1
	lbu	a1,-1(s9)
	mv	a0,s1
	call	__printf_emit
.L198:
	bleu	s9,s3,.L199
	j	.L141
	.cfi_endproc
.LFE18:
.Lprint_to_file:
vfprintf:
.LFB19:
	.cfi_startproc
	addi	sp,sp,-320
	.cfi_def_cfa_offset	320
	sw	ra,316(sp)
	sw	s0,312(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	addi	a5,sp,48
	sw	a5,12(sp)
	sw	a5,4(sp)
	addi	a5,sp,304
	sw	a5,8(sp)
	sw	a0,16(sp)
	addi	a0,sp,4
	call	__printf_print
	mv	s0,a0
	addi	a0,sp,4
	call	__printf_flush
	lw	a5,24(sp)
	beq	a5,zero,.L222
	li	s0,-1
.L222:
	mv	a0,s0
	lw	ra,316(sp)
	.cfi_restore	1
	lw	s0,312(sp)
	.cfi_restore	8
	addi	sp,sp,320
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE19:
.Lprint_to_text:
vsnprintf:
.LFB20:
	.cfi_startproc
	addi	sp,sp,-64
	.cfi_def_cfa_offset	64
	sw	ra,60(sp)
	sw	s0,56(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	mv	s0,a1
	mv	a1,a2
	sw	a0,4(sp)
	add	a0,a0,s0
	snez	a5,s0
	sub	a0,a0,a5
	sw	a0,8(sp)
	sw	zero,16(sp)
	mv	a2,a3
	addi	a0,sp,4
	call	__printf_print
	beq	s0,zero,.L226
	lw	a5,4(sp)
	sb	zero,0(a5)
.L226:
	lw	ra,60(sp)
	.cfi_restore	1
	lw	s0,56(sp)
	.cfi_restore	8
	addi	sp,sp,64
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE20:
vprintf:
.LFB21:
	.cfi_startproc
	mv	a2,a1
	mv	a1,a0
	lw	a0,stdout
	tail	.Lprint_to_file
	.cfi_endproc
.LFE21:
vsprintf:
.LFB22:
	.cfi_startproc
	mv	a3,a2
	mv	a2,a1
	li	a1,-1
	tail	.Lprint_to_text
	.cfi_endproc
.LFE22:
printf:
.LFB23:
	.cfi_startproc
	addi	sp,sp,-64
	.cfi_def_cfa_offset	64
	sw	ra,28(sp)
	.cfi_offset	1, -36
	sw	a1,36(sp)
	sw	a2,40(sp)
	sw	a3,44(sp)
	sw	a4,48(sp)
	sw	a5,52(sp)
	sw	a6,56(sp)
	sw	a7,60(sp)
	addi	a2,sp,36
	sw	a2,12(sp)
	mv	a1,a0
	lw	a0,stdout
	call	.Lprint_to_file
	lw	ra,28(sp)
	.cfi_restore	1
	addi	sp,sp,64
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE23:
fprintf:
.LFB24:
	.cfi_startproc
	addi	sp,sp,-64
	.cfi_def_cfa_offset	64
	sw	ra,28(sp)
	.cfi_offset	1, -36
	sw	a2,40(sp)
	sw	a3,44(sp)
	sw	a4,48(sp)
	sw	a5,52(sp)
	sw	a6,56(sp)
	sw	a7,60(sp)
	addi	a2,sp,40
	sw	a2,12(sp)
	call	.Lprint_to_file
	lw	ra,28(sp)
	.cfi_restore	1
	addi	sp,sp,64
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE24:
sprintf:
.LFB25:
	.cfi_startproc
	addi	sp,sp,-64
	.cfi_def_cfa_offset	64
	sw	ra,28(sp)
	.cfi_offset	1, -36
	sw	a2,40(sp)
	sw	a3,44(sp)
	sw	a4,48(sp)
	sw	a5,52(sp)
	sw	a6,56(sp)
	sw	a7,60(sp)
	addi	a3,sp,40
	sw	a3,12(sp)
	mv	a2,a1
	li	a1,-1
	call	.Lprint_to_text
	lw	ra,28(sp)
	.cfi_restore	1
	addi	sp,sp,64
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE25:
snprintf:
.LFB26:
	.cfi_startproc
	addi	sp,sp,-64
	.cfi_def_cfa_offset	64
	sw	ra,28(sp)
	.cfi_offset	1, -36
	sw	a3,44(sp)
	sw	a4,48(sp)
	sw	a5,52(sp)
	sw	a6,56(sp)
	sw	a7,60(sp)
	addi	a3,sp,44
	sw	a3,12(sp)
	call	.Lprint_to_text
	lw	ra,28(sp)
	.cfi_restore	1
	addi	sp,sp,64
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE26:
	.section .rodata
	.align	2
__printf_FLAGS:
	.string	"-+ #0'"

# random.s needs
	.weak	srandom, srand, rand, random
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
.Lseed_with:
srandom:
srand:
.LFB7:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	sw	s0,8(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	bne	a0,zero,.L2
	li	a0,1
.L2:
	lla	a5,__random_table
	lla	t1,__random_table+124
	li	a4,126976
	addi	a4,a4,797
	li	a3,16384
	addi	a3,a3,423
	li	a2,-126976
	addi	a2,a2,-797
	li	a1,4096
	addi	a1,a1,-1260
	li	a6,-2147483648
	xori	a6,a6,-1
.L4:
	sw	a0,0(a5)
	rem	a7,a0,a4
	mul	a7,a7,a3
	div	a0,a0,a2
	mul	a0,a0,a1
	add	a0,a7,a0
	bge	a0,zero,.L3
	add	a0,a0,a6
.L3:
	addi	a5,a5,4
	bne	a5,t1,.L4
	sw	zero,__random_position,a5
	li	a5,1
	sw	a5,__random_is_seeded,a4
	li	s0,310
.L5:
	call	.Ldraw
	addi	s0,s0,-1
	bne	s0,zero,.L5
	lw	ra,12(sp)
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE7:
.Ldraw:
rand:
.LFB5:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	lw	a5,__random_is_seeded
	bne	a5,zero,.L10
	li	a0,1
	call	.Lseed_with
.L10:
	lla	a2,__random_position
	lw	a4,0(a2)
	addi	a5,a4,3
	li	a1,31
	remu	a5,a5,a1
	lla	a3,__random_table
	slli	a5,a5,2
	add	a5,a3,a5
	slli	a0,a4,2
	add	a3,a3,a0
	lw	a0,0(a5)
	lw	a3,0(a3)
	add	a0,a0,a3
	sw	a0,0(a5)
	addi	a4,a4,1
	remu	a4,a4,a1
	sw	a4,0(a2)
	srli	a0,a0,1
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE5:
random:
.LFB6:
	.cfi_startproc
	tail	.Ldraw
	.cfi_endproc
.LFE6:
	.local	__random_is_seeded
	.comm	__random_is_seeded,4,4
	.local	__random_position
	.comm	__random_position,4,4
	.local	__random_table
	.comm	__random_table,124,4

# reals.s needs __digit_at __digit_value __error_number __multiply_add __round __scale
	.weak	__read_real
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
__reals_skip_word:
.LFB5:
	.cfi_startproc
	lw	a5,0(a0)
.L2:
	lbu	a3,0(a1)
	bne	a3,zero,.L4
	sw	a5,0(a0)
	li	a0,1
	ret
.L4:
	addi	a5,a5,1
	addi	a1,a1,1
	lbu	a4,-1(a5)
	ori	a4,a4,32
	beq	a4,a3,.L2
	li	a0,0
	ret
	.cfi_endproc
.LFE5:
	.section .rodata
	.align	2
.LC0:
	.string	"inf"
	.align	2
.LC1:
	.string	"inity"
	.align	2
.LC2:
	.string	"nan"
	.text
__read_real:
.LFB7:
	.cfi_startproc
	addi	sp,sp,-912
	.cfi_def_cfa_offset	912
	sw	ra,908(sp)
	sw	s0,904(sp)
	sw	s1,900(sp)
	sw	s2,896(sp)
	sw	s3,892(sp)
	sw	s4,888(sp)
	sw	s5,884(sp)
	sw	s6,880(sp)
	sw	s7,876(sp)
	sw	s8,872(sp)
	sw	s9,868(sp)
	sw	s10,864(sp)
	sw	s11,860(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	.cfi_offset	18, -16
	.cfi_offset	19, -20
	.cfi_offset	20, -24
	.cfi_offset	21, -28
	.cfi_offset	22, -32
	.cfi_offset	23, -36
	.cfi_offset	24, -40
	.cfi_offset	25, -44
	.cfi_offset	26, -48
	.cfi_offset	27, -52
	mv	s6,a0
	mv	s4,a1
	mv	s5,a2
	bne	a2,zero,.L68
	li	s3,2139095040
	li	s1,0
.L7:
	mv	a5,s6
	li	a4,32
	li	a3,4
.L11:
	lbu	s2,0(a5)
	beq	s2,a4,.L8
	addi	a2,s2,-9
	bleu	a2,a3,.L8
	addi	a4,s2,-43
	andi	a4,a4,253
	seqz	a4,a4
	add	a5,a5,a4
	sw	a5,16(sp)
	lla	a1,.LC0
	addi	a0,sp,16
	call	__reals_skip_word
	bne	a0,zero,.L9
	lla	a1,.LC2
	addi	a0,sp,16
	call	__reals_skip_word
	mv	s1,a0
	beq	a0,zero,.L13
	addi	s2,s2,-45
	seqz	s2,s2
	slli	a0,s2,31
	beq	s5,zero,.L14
	beq	s4,zero,.L15
	lw	a5,16(sp)
	sw	a5,0(s4)
.L15:
	mv	a1,a0
	li	a0,0
	li	s3,0
	li	s1,2146959360
.L16:
	or	a0,a0,s3
	or	a1,a1,s1
	j	.L6
.L68:
	li	s3,0
	li	s1,2146435072
	j	.L7
.L8:
	addi	a5,a5,1
	j	.L11
.L9:
	lla	a1,.LC1
	addi	a0,sp,16
	call	__reals_skip_word
.L12:
	beq	s4,zero,.L67
	lw	a5,16(sp)
	sw	a5,0(s4)
.L67:
	li	a5,45
	li	a0,0
	bne	s2,a5,.L108
	beq	s5,zero,.L78
	li	a0,0
	li	a1,-2147483648
	j	.L16
.L14:
	bne	s4,zero,.L17
.L18:
	srli	a1,s2,1
	li	s3,2143289344
	li	s1,0
	j	.L16
.L17:
	lw	a5,16(sp)
	sw	a5,0(s4)
	j	.L18
.L13:
	lw	s0,16(sp)
	lbu	a4,0(s0)
	li	a5,48
	li	s11,0
	bne	a4,a5,.L19
	lbu	a5,1(s0)
	ori	a5,a5,32
	li	a4,120
	bne	a5,a4,.L19
	lbu	a3,2(s0)
	li	a4,46
	li	a5,2
	bne	a3,a4,.L20
	li	a5,3
.L20:
	add	a5,s0,a5
	lbu	a0,0(a5)
	call	__digit_value
	slti	s11,a0,16
.L19:
	sw	zero,20(sp)
	sw	zero,32(sp)
	sw	zero,28(sp)
	sw	zero,24(sp)
	slli	a5,s11,1
	add	s0,s0,a5
	li	s7,0
	li	s3,0
	li	a3,0
	li	s8,15
	li	s9,9
	li	s10,799
.L32:
	sw	a3,12(sp)
	sw	s0,16(sp)
	lbu	a0,0(s0)
	call	__digit_value
	mv	a2,a0
	lbu	a4,0(s0)
	li	a5,46
	lw	a3,12(sp)
	bne	a4,a5,.L21
	beq	s3,zero,.L72
.L21:
	bne	s11,zero,.L23
	ble	a2,s9,.L103
	beq	a3,zero,.L33
	ori	a4,a4,32
	li	a5,101
	j	.L34
.L23:
	bgt	a2,s8,.L26
	li	a1,4
	addi	a0,sp,24
	call	__multiply_add
	slli	a3,s3,2
	lw	a4,20(sp)
	sub	a4,a4,a3
	sw	a4,20(sp)
	mv	a3,s11
.L22:
	addi	s0,s0,1
	j	.L32
.L103:
	lw	a4,28(sp)
	bne	s7,zero,.L27
	beq	a2,zero,.L28
	xori	a5,s3,1
	add	a5,a5,a4
	sw	a5,28(sp)
	sb	a2,36(sp)
	li	s7,1
.L29:
	sw	s7,24(sp)
.L106:
	li	a3,1
	j	.L22
.L27:
	xori	a3,s3,1
	add	a4,a3,a4
	sw	a4,28(sp)
	bgt	s7,s10,.L30
	addi	a5,s7,832
	addi	a4,sp,16
	add	a4,a5,a4
	sb	a2,-812(a4)
	addi	s7,s7,1
.L31:
	li	a3,1
	beq	a2,zero,.L22
	j	.L29
.L30:
	snez	a3,a2
	lw	a4,32(sp)
	or	a4,a4,a3
	sw	a4,32(sp)
	j	.L31
.L28:
	sub	a4,a4,s3
	sw	a4,28(sp)
	j	.L106
.L72:
	li	s3,1
	j	.L22
.L26:
	beq	a3,zero,.L33
	ori	a4,a4,32
	li	a5,112
.L34:
	bne	a4,a5,.L37
	lbu	a3,1(s0)
	addi	a5,a3,-43
	andi	a5,a5,253
	seqz	a5,a5
	addi	a5,a5,1
	add	s0,s0,a5
	li	a4,0
	li	a1,9
	li	a5,999424
	addi	a5,a5,575
	li	a6,10
.L38:
	lbu	a2,0(s0)
	addi	a0,a2,-48
	bleu	a0,a1,.L40
	beq	a4,zero,.L41
	lw	a5,8(sp)
	sw	a5,16(sp)
.L41:
	beq	s11,zero,.L42
	lw	a5,20(sp)
	addi	a4,sp,20
.L43:
	li	a2,45
	bne	a3,a2,.L44
	neg	s1,s1
.L44:
	add	a5,a5,s1
	sw	a5,0(a4)
.L37:
	bne	s5,zero,.L74
	li	s8,23
	li	s6,255
.L45:
	lw	a5,24(sp)
	beq	a5,zero,.L46
	lw	s0,20(sp)
	lw	a5,28(sp)
	li	a4,1000
	ble	a5,a4,.L47
	srai	s0,s6,1
	li	a5,8192
	addi	a5,a5,1806
	add	s0,s0,a5
.L48:
	li	a5,52
	bne	s8,a5,.L54
	slli	a3,s6,20
	li	a1,0
	li	a4,0
	li	a2,1048576
.L55:
	ble	s6,s0,.L65
	li	s3,0
	li	s1,0
	j	.L63
.L33:
	beq	s4,zero,.L35
	sw	s6,0(s4)
.L35:
	li	a0,0
	li	a1,0
.L6:
	lw	ra,908(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,904(sp)
	.cfi_restore	8
	lw	s1,900(sp)
	.cfi_restore	9
	lw	s2,896(sp)
	.cfi_restore	18
	lw	s3,892(sp)
	.cfi_restore	19
	lw	s4,888(sp)
	.cfi_restore	20
	lw	s5,884(sp)
	.cfi_restore	21
	lw	s6,880(sp)
	.cfi_restore	22
	lw	s7,876(sp)
	.cfi_restore	23
	lw	s8,872(sp)
	.cfi_restore	24
	lw	s9,868(sp)
	.cfi_restore	25
	lw	s10,864(sp)
	.cfi_restore	26
	lw	s11,860(sp)
	.cfi_restore	27
	addi	sp,sp,912
	.cfi_def_cfa_offset	0
	jr	ra
.L40:
	.cfi_restore_state
	bgt	s1,a5,.L39
	mul	s1,s1,a6
	add	s1,s1,a2
	addi	s1,s1,-48
.L39:
	addi	s0,s0,1
	sw	s0,8(sp)
	li	a4,1
	j	.L38
.L42:
	lw	a5,28(sp)
	addi	a4,sp,28
	j	.L43
.L74:
	li	s8,52
	li	s6,2047
	j	.L45
.L47:
	li	a4,-400
	li	s3,4
	bge	a5,a4,.L49
	li	a5,34
	sw	a5,__error_number,a4
.L46:
	li	s3,0
	li	s1,0
	j	.L12
.L51:
	slli	s1,s7,2
	sub	s1,s7,s1
.L52:
	mv	a1,s1
	addi	a0,sp,24
	call	__scale
	sub	s0,s0,s1
.L49:
	lw	s7,28(sp)
	bne	s7,zero,.L51
	lbu	a5,36(sp)
	bleu	a5,s3,.L75
	addi	s0,s0,-1
	srai	a5,s6,1
	add	s0,s0,a5
	ble	s6,s0,.L48
	li	a5,-60
	blt	s0,a5,.L56
	add	a1,s8,s0
	ble	s0,zero,.L107
	addi	a1,s8,1
	addi	a0,sp,24
	call	__scale
.L59:
	lw	a1,28(sp)
	addi	a0,sp,24
	call	__round
	li	s3,0
	li	s1,0
	li	s10,10
.L60:
	lw	a5,28(sp)
	blt	s7,a5,.L61
	li	a5,52
	bne	s8,a5,.L76
	li	a4,0
	li	a2,1048576
.L62:
	mul	a5,a2,s6
	mulhu	a3,s6,a4
	mul	a1,s6,a4
	add	a3,a5,a3
	li	a5,1
	ble	s0,a5,.L64
.L63:
	addi	s0,s0,-1
	srai	a5,s0,31
	mul	a5,a5,a4
	mul	a2,a2,s0
	add	a5,a5,a2
	mul	a2,s0,a4
	mulhu	s0,s0,a4
	add	a5,a5,s0
	add	a4,s3,a2
	sltu	a2,a4,s3
	add	a5,s1,a5
	mv	s3,a4
	add	s1,a2,a5
.L64:
	bgtu	a3,s1,.L12
	bne	a3,s1,.L65
	bgtu	a1,s3,.L12
.L65:
	li	a5,34
	sw	a5,__error_number,a4
	mv	s3,a1
	mv	s1,a3
	j	.L12
.L75:
	li	s1,1
	j	.L52
.L54:
	srli	a3,s6,9
	slli	a1,s6,23
	li	a4,8388608
	li	a2,0
	j	.L55
.L56:
	addi	a1,s8,-59
.L107:
	addi	a0,sp,24
	call	__scale
	lw	a4,24(sp)
	lw	a5,28(sp)
	ble	a4,a5,.L59
	li	a5,34
	sw	a5,__error_number,a4
	j	.L59
.L61:
	mul	s1,s10,s1
	mul	s9,s10,s3
	mulhu	s3,s10,s3
	add	s1,s1,s3
	mv	a1,s7
	addi	a0,sp,24
	call	__digit_at
	srai	a4,a0,31
	add	a5,a0,s9
	sltu	a0,a5,a0
	add	a4,a4,s1
	mv	s3,a5
	add	s1,a0,a4
	addi	s7,s7,1
	j	.L60
.L76:
	li	a4,8388608
	li	a2,0
	j	.L62
.L78:
	li	a0,-2147483648
.L108:
	li	a1,0
	j	.L16
	.cfi_endproc
.LFE7:

# rounding.s needs __error_number
	.weak	rint, trunc, floor, ceil, round, lround, __fixdfdi, llround, modf, fabs, sqrt, copysign, fmin, fmax, frexp, ldexp, fmod
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
.Lnearest:
rint:
.LFB5:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa0,8(sp)
	fabs.d	fa5,fa0
	fld	fa4,.LC0,a5
	flt.d	a5,fa5,fa4
	beq	a5,zero,.L2
	fadd.d	fa5,fa5,fa4
	fsub.d	fa5,fa5,fa4
	fsgnj.d	fa0,fa5,fa0
.L2:
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE5:
.Lwhole_part:
trunc:
.LFB6:
	.cfi_startproc
	addi	sp,sp,-48
	.cfi_def_cfa_offset	48
	sw	ra,44(sp)
	fsd	fs0,24(sp)
	.cfi_offset	1, -4
	.cfi_offset	40, -24
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fs0,8(sp)
	call	.Lnearest
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa0,8(sp)
	fabs.d	fa5,fa0
	fabs.d	fa4,fs0
	flt.d	a5,fa4,fa5
	beq	a5,zero,.L7
	fld	fa0,.LC1,a5
	fsub.d	fa0,fa5,fa0
.L7:
	fsgnj.d	fa0,fa0,fs0
	lw	ra,44(sp)
	.cfi_restore	1
	fld	fs0,24(sp)
	.cfi_restore	40
	addi	sp,sp,48
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE6:
floor:
.LFB7:
	.cfi_startproc
	addi	sp,sp,-48
	.cfi_def_cfa_offset	48
	sw	ra,44(sp)
	fsd	fs0,24(sp)
	.cfi_offset	1, -4
	.cfi_offset	40, -24
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fs0,8(sp)
	call	.Lwhole_part
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa0,8(sp)
	fgt.d	a5,fa0,fs0
	beq	a5,zero,.L11
	fld	fa5,.LC1,a5
	fsub.d	fa0,fa0,fa5
.L11:
	lw	ra,44(sp)
	.cfi_restore	1
	fld	fs0,24(sp)
	.cfi_restore	40
	addi	sp,sp,48
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE7:
ceil:
.LFB8:
	.cfi_startproc
	addi	sp,sp,-48
	.cfi_def_cfa_offset	48
	sw	ra,44(sp)
	fsd	fs0,24(sp)
	.cfi_offset	1, -4
	.cfi_offset	40, -24
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fs0,8(sp)
	call	.Lwhole_part
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa0,8(sp)
	flt.d	a5,fa0,fs0
	beq	a5,zero,.L16
	fld	fa5,.LC1,a5
	fadd.d	fa0,fa0,fa5
.L16:
	lw	ra,44(sp)
	.cfi_restore	1
	fld	fs0,24(sp)
	.cfi_restore	40
	addi	sp,sp,48
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE8:
.Lrounded:
round:
.LFB9:
	.cfi_startproc
	addi	sp,sp,-48
	.cfi_def_cfa_offset	48
	sw	ra,44(sp)
	fsd	fs0,24(sp)
	.cfi_offset	1, -4
	.cfi_offset	40, -24
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fs0,8(sp)
	call	.Lwhole_part
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa0,8(sp)
	fsub.d	fa5,fs0,fa0
	fabs.d	fa5,fa5
	fld	fa4,.LC2,a5
	fge.d	a5,fa5,fa4
	beq	a5,zero,.L21
	fld	fa5,.LC1,a5
	fsgnj.d	fa5,fa5,fs0
	fadd.d	fa0,fa0,fa5
.L21:
	lw	ra,44(sp)
	.cfi_restore	1
	fld	fs0,24(sp)
	.cfi_restore	40
	addi	sp,sp,48
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE9:
lround:
.LFB10:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	call	.Lrounded
	fcvt.w.d	a0,fa0,rtz
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE10:
llround:
.LFB11:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	call	.Lrounded
	call	__fixdfdi
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE11:
modf:
.LFB12:
	.cfi_startproc
	addi	sp,sp,-48
	.cfi_def_cfa_offset	48
	sw	ra,44(sp)
	sw	s0,40(sp)
	fsd	fs0,24(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	40, -24
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fs0,8(sp)
	mv	s0,a0
	call	.Lwhole_part
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa0,8(sp)
	fsd	fa0,0(s0)
	feq.d	a5,fa0,fs0
	fsub.d	fa0,fs0,fa0
	beq	a5,zero,.L31
	fcvt.d.w	fa0,x0
.L31:
	fsgnj.d	fa0,fa0,fs0
	lw	ra,44(sp)
	.cfi_restore	1
	lw	s0,40(sp)
	.cfi_restore	8
	fld	fs0,24(sp)
	.cfi_restore	40
	addi	sp,sp,48
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE12:
fabs:
.LFB13:
	.cfi_startproc
	fabs.d	fa0,fa0
	ret
	.cfi_endproc
.LFE13:
sqrt:
.LFB14:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa0,8(sp)
	fcvt.d.w	fa5,x0
	flt.d	a5,fa0,fa5
	fsqrt.d	fa0,fa0
	beq	a5,zero,.L35
	li	a5,33
	sw	a5,__error_number,a4
	fld	fa0,.LC3,a5
.L35:
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE14:
copysign:
.LFB15:
	.cfi_startproc
	fsgnj.d	fa0,fa0,fa1
	ret
	.cfi_endproc
.LFE15:
fmin:
.LFB16:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa0,8(sp)
	fsd	fa1,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa5,8(sp)
	flt.d	a5,fa0,fa5
	bne	a5,zero,.L44
	feq.d	a5,fa5,fa5
	beq	a5,zero,.L44
	fmv.d	fa0,fa5
.L44:
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE16:
fmax:
.LFB17:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa0,8(sp)
	fsd	fa1,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa5,8(sp)
	fgt.d	a5,fa0,fa5
	bne	a5,zero,.L48
	feq.d	a5,fa5,fa5
	beq	a5,zero,.L48
	fmv.d	fa0,fa5
.L48:
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE17:
frexp:
.LFB18:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa0,8(sp)
	fabs.d	fa4,fa0
	fld	fa5,.LC4,a5
	flt.d	a5,fa4,fa5
	beq	a5,zero,.L64
	fld	fa3,.LC5,a5
	fmul.d	fa3,fa0,fa3
	fsd	fa3,8(sp)
.L52:
	lw	t1,8(sp)
	lw	a7,12(sp)
	srli	a5,a7,20
	andi	a5,a5,2047
	beq	a5,zero,.L54
	li	a4,2047
	beq	a5,a4,.L59
	addi	a6,a5,-1022
	flt.d	a4,fa4,fa5
	li	a3,-54
	bne	a4,zero,.L56
	li	a3,0
.L56:
	li	a4,1022
	sub	a5,a4,a5
	slli	a5,a5,20
	add	a2,a5,a7
	sw	t1,8(sp)
	sw	a2,12(sp)
	fld	fa0,8(sp)
	add	a5,a6,a3
.L54:
	sw	a5,0(a0)
	addi	sp,sp,16
	.cfi_remember_state
	.cfi_def_cfa_offset	0
	jr	ra
.L64:
	.cfi_restore_state
	fsd	fa0,8(sp)
	j	.L52
.L59:
	li	a5,0
	j	.L54
	.cfi_endproc
.LFE18:
ldexp:
.LFB20:
	.cfi_startproc
	addi	sp,sp,-48
	.cfi_def_cfa_offset	48
	sw	ra,44(sp)
	sw	s0,40(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	mv	s0,a0
	addi	a0,sp,28
	call	frexp
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa0,8(sp)
	li	a5,-8192
	addi	a5,a5,-1807
	blt	s0,a5,.L70
	li	a0,8192
	addi	a0,a0,1807
	bgt	s0,a0,.L68
	lw	a5,28(sp)
	add	a0,s0,a5
	li	a5,-1100
	blt	a0,a5,.L67
.L68:
	mv	a5,a0
	li	a4,1100
	ble	a0,a4,.L67
	li	a5,1100
.L67:
	li	a4,2
	div	a4,a5,a4
	addi	a3,a4,1023
	slli	a3,a3,20
	sw	a3,12(sp)
	sw	zero,8(sp)
	fld	fa5,8(sp)
	fmul.d	fa0,fa0,fa5
	sub	a5,a5,a4
	addi	a5,a5,1023
	slli	a5,a5,20
	sw	a5,12(sp)
	sw	zero,8(sp)
	fld	fa5,8(sp)
	fmul.d	fa0,fa0,fa5
	lw	ra,44(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,40(sp)
	.cfi_restore	8
	addi	sp,sp,48
	.cfi_def_cfa_offset	0
	jr	ra
.L70:
	.cfi_restore_state
	li	a5,-1100
	j	.L67
	.cfi_endproc
.LFE20:
fmod:
.LFB21:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	fsd	fa0,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa4,8(sp)
	fsd	fa1,8(sp)
	lw	a2,8(sp)
	lw	a3,12(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa5,8(sp)
	fabs.d	fa0,fa4
	fld	fa3,.LC7,a5
	frflags	a4
	flt.d	a5,fa0,fa3
	fsflags	a4
	beq	a5,zero,.L82
	fabs.d	fa5,fa5
	fcvt.d.w	fa3,x0
	frflags	a4
	flt.d	a5,fa3,fa5
	fsflags	a4
	beq	a5,zero,.L82
	fmv.d	fa2,fa5
.L76:
	fmv.d	fa3,fa2
	fadd.d	fa2,fa2,fa2
	fle.d	a5,fa2,fa0
	bne	a5,zero,.L76
	fld	fa2,.LC2,a5
.L77:
	fge.d	a5,fa0,fa5
	bne	a5,zero,.L80
	fsgnj.d	fa0,fa0,fa4
.L74:
	addi	sp,sp,16
	.cfi_remember_state
	.cfi_def_cfa_offset	0
	jr	ra
.L80:
	.cfi_restore_state
	fge.d	a5,fa0,fa3
	beq	a5,zero,.L78
	fsub.d	fa0,fa0,fa3
.L78:
	fmul.d	fa3,fa3,fa2
	j	.L77
.L82:
	fld	fa0,.LC6,a5
	j	.L74
	.cfi_endproc
.LFE21:
	.section .rodata
	.align	3
.LC0:
	.word	0
	.word	1127219200
	.align	3
.LC1:
	.word	0
	.word	1072693248
	.align	3
.LC2:
	.word	0
	.word	1071644672
	.align	3
.LC3:
	.word	0
	.word	-524288
	.align	3
.LC4:
	.word	0
	.word	1048576
	.align	3
.LC5:
	.word	0
	.word	1129316352
	.align	3
.LC6:
	.word	0
	.word	2146959360
	.align	3
.LC7:
	.word	0
	.word	2146435072

# scanf.s needs __digit_value __get __read_integer __read_real stdin
	.weak	vfscanf, vsscanf, vscanf, scanf, __isoc23_scanf, __isoc99_scanf, fscanf, __isoc23_fscanf, __isoc99_fscanf, sscanf, __isoc23_sscanf, __isoc99_sscanf
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
__scanf_take:
.LFB7:
	.cfi_startproc
	lw	a5,4(a0)
	addi	a5,a5,-1
	sw	a5,4(a0)
	lw	a5,0(a0)
	lw	a4,0(a5)
	addi	a3,a4,1
	sw	a3,0(a5)
	lw	a5,8(a0)
	addi	a3,a5,1
	sw	a3,8(a0)
	lbu	a4,0(a4)
	sb	a4,0(a5)
	li	a0,1
	ret
	.cfi_endproc
.LFE7:
__scanf_peek:
.LFB5:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	sw	s0,8(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	mv	s0,a0
	call	__get
	li	a5,-1
	beq	a0,a5,.L2
	lw	a5,0(s0)
	addi	a5,a5,-1
	sw	a5,0(s0)
.L2:
	lw	ra,12(sp)
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE5:
__scanf_skip_space:
.LFB6:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	sw	s0,8(sp)
	sw	s1,4(sp)
	sw	s2,0(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	.cfi_offset	18, -16
	mv	s0,a0
	li	s1,32
	li	s2,4
.L7:
	mv	a0,s0
	call	__scanf_peek
	beq	a0,s1,.L6
	addi	a5,a0,-9
	bgtu	a5,s2,.L8
.L6:
	lw	a5,0(s0)
	addi	a5,a5,1
	sw	a5,0(s0)
	j	.L7
.L8:
	lw	ra,12(sp)
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	lw	s1,4(sp)
	.cfi_restore	9
	lw	s2,0(sp)
	.cfi_restore	18
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE6:
__scanf_take_this:
.LFB8:
	.cfi_startproc
	lw	a5,4(a0)
	bne	a5,zero,.L11
	li	a0,0
	ret
.L11:
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	sw	s0,8(sp)
	sw	s1,4(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	mv	s0,a0
	mv	s1,a1
	lw	a0,0(a0)
	call	__scanf_peek
	slti	a5,s1,97
	xori	a5,a5,1
	slli	a5,a5,5
	or	a5,a5,a0
	li	a0,0
	bne	a5,s1,.L10
	mv	a0,s0
	call	__scanf_take
	snez	a0,a0
.L10:
	lw	ra,12(sp)
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	lw	s1,4(sp)
	.cfi_restore	9
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE8:
__scanf_take_word:
.LFB9:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	sw	s0,8(sp)
	sw	s1,4(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	mv	s1,a0
	mv	s0,a1
.L18:
	lbu	a1,0(s0)
	beq	a1,zero,.L21
	mv	a0,s1
	call	__scanf_take_this
	bne	a0,zero,.L20
.L21:
	lbu	a0,0(s0)
	seqz	a0,a0
	lw	ra,12(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	lw	s1,4(sp)
	.cfi_restore	9
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
.L20:
	.cfi_restore_state
	addi	s0,s0,1
	j	.L18
	.cfi_endproc
.LFE9:
__scanf_take_sign:
.LFB11:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	sw	s0,8(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	mv	s0,a0
	li	a1,45
	call	__scanf_take_this
	bne	a0,zero,.L24
	li	a1,43
	mv	a0,s0
	lw	ra,12(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	tail	__scanf_take_this
.L24:
	.cfi_restore_state
	lw	ra,12(sp)
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE11:
__scanf_take_digits:
.LFB10:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	sw	s0,8(sp)
	sw	s1,4(sp)
	sw	s2,0(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	.cfi_offset	18, -16
	mv	s0,a0
	mv	s2,a1
	li	s1,0
.L28:
	lw	a5,4(s0)
	beq	a5,zero,.L27
	lw	a0,0(s0)
	call	__scanf_peek
	call	__digit_value
	blt	a0,s2,.L30
.L27:
	mv	a0,s1
	lw	ra,12(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	lw	s1,4(sp)
	.cfi_restore	9
	lw	s2,0(sp)
	.cfi_restore	18
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
.L30:
	.cfi_restore_state
	mv	a0,s0
	call	__scanf_take
	mv	s1,a0
	j	.L28
	.cfi_endproc
.LFE10:
	.section .rodata
	.align	2
.LC0:
	.string	"an"
	.align	2
.LC1:
	.string	"inf"
	.align	2
.LC2:
	.string	"nity"
	.text
__scanf_scan_number:
.LFB13:
	.cfi_startproc
	addi	sp,sp,-848
	.cfi_def_cfa_offset	848
	sw	ra,844(sp)
	sw	s0,840(sp)
	sw	s1,836(sp)
	sw	s2,832(sp)
	sw	s3,828(sp)
	sw	s4,824(sp)
	sw	s5,820(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	.cfi_offset	18, -16
	.cfi_offset	19, -20
	.cfi_offset	20, -24
	.cfi_offset	21, -28
	mv	s3,a2
	mv	s4,a3
	mv	s0,a4
	sw	a0,4(sp)
	li	a5,799
	bleu	a1,a5,.L34
	li	a1,799
.L34:
	sw	a1,8(sp)
	addi	s1,sp,16
	sw	s1,12(sp)
	li	a5,120
	li	s2,16
	beq	s3,a5,.L35
	addi	a4,s3,-105
	li	a5,7
	li	s2,10
	bgtu	a4,a5,.L35
	lla	a5,__scanf_CSWTCH.69
	add	a5,a5,a4
	lb	s2,0(a5)
.L35:
	addi	a0,sp,4
	call	__scanf_take_sign
	li	a1,48
	addi	a0,sp,4
	call	__scanf_take_this
	mv	s5,a0
	bne	a0,zero,.L36
	beq	s2,zero,.L68
.L37:
	mv	a1,s2
	addi	a0,sp,4
	call	__scanf_take_digits
	li	a5,102
	bne	s3,a5,.L39
	or	s3,a0,s5
	li	a1,46
	addi	a0,sp,4
	call	__scanf_take_this
	beq	a0,zero,.L41
	mv	a1,s2
	addi	a0,sp,4
	call	__scanf_take_digits
	or	s3,s3,a0
	bne	s3,zero,.L42
.L45:
	lw	a5,12(sp)
	sb	zero,0(a5)
	slti	a2,s4,5
	xori	a2,a2,1
	mv	a1,sp
	mv	a0,s1
	call	__read_real
	lw	a4,0(sp)
	bne	a4,s1,.L52
.L55:
	mv	a4,s1
.L53:
	sub	a0,a4,s1
	snez	a0,a0
	j	.L33
.L36:
	li	a5,102
	beq	s3,a5,.L38
	andi	a5,s2,15
	beq	a5,zero,.L38
	mv	a1,s2
	addi	a0,sp,4
	call	__scanf_take_digits
.L39:
	lw	a5,12(sp)
	sb	zero,0(a5)
	li	a5,4
	li	a3,-1
	li	a4,0
	ble	s4,a5,.L51
	li	a4,-1
.L51:
	addi	s3,s3,-100
	li	a5,33
	srl	a5,a5,s3
	andi	a5,a5,1
	beq	a5,zero,.L54
	slli	a5,a4,31
	srli	a3,a3,1
	or	a3,a5,a3
	srli	a4,a4,1
.L54:
	mv	a2,s2
	mv	a1,sp
	mv	a0,s1
	call	__read_integer
	lw	a4,0(sp)
	beq	a4,s1,.L55
	lla	a5,__scanf_nowhere
	beq	s0,a5,.L53
.L56:
	li	a5,1
	bne	s4,a5,.L62
	sb	a0,0(s0)
	j	.L53
.L38:
	li	a1,120
	addi	a0,sp,4
	call	__scanf_take_this
	bne	a0,zero,.L69
	bne	s2,zero,.L37
	li	s2,8
	j	.L37
.L68:
	li	s2,10
	j	.L37
.L69:
	li	s2,16
	j	.L37
.L41:
	bne	s3,zero,.L42
	li	a1,110
	addi	a0,sp,4
	call	__scanf_take_this
	beq	a0,zero,.L44
	lla	a1,.LC0
	addi	a0,sp,4
	call	__scanf_take_word
	j	.L45
.L44:
	lla	a1,.LC1
	addi	a0,sp,4
	call	__scanf_take_word
	beq	a0,zero,.L45
	li	a1,105
	addi	a0,sp,4
	call	__scanf_take_this
	beq	a0,zero,.L45
	lla	a1,.LC2
	addi	a0,sp,4
	call	__scanf_take_word
	bne	a0,zero,.L45
.L33:
	lw	ra,844(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,840(sp)
	.cfi_restore	8
	lw	s1,836(sp)
	.cfi_restore	9
	lw	s2,832(sp)
	.cfi_restore	18
	lw	s3,828(sp)
	.cfi_restore	19
	lw	s4,824(sp)
	.cfi_restore	20
	lw	s5,820(sp)
	.cfi_restore	21
	addi	sp,sp,848
	.cfi_def_cfa_offset	0
	jr	ra
.L42:
	.cfi_restore_state
	li	a5,16
	li	a1,101
	bne	s2,a5,.L47
	li	a1,112
.L47:
	addi	a0,sp,4
	call	__scanf_take_this
	beq	a0,zero,.L45
	addi	a0,sp,4
	call	__scanf_take_sign
	li	a1,10
	addi	a0,sp,4
	call	__scanf_take_digits
	j	.L45
.L52:
	lla	a5,__scanf_nowhere
	beq	s0,a5,.L53
	li	a5,16
	bne	s4,a5,.L56
	srli	a5,a1,20
	andi	a5,a5,2047
	beq	a5,zero,.L71
	srli	a2,a0,20
	slli	a3,a1,12
	or	a3,a2,a3
	slli	a0,a0,12
	li	a2,2047
	bne	a5,a2,.L73
	li	a5,32768
	addi	a5,a5,-1
.L58:
	slli	a2,a0,16
	sw	a2,4(s0)
	sw	zero,0(s0)
	slli	a5,a5,16
	slli	a2,a3,16
	srli	a0,a0,16
	or	a0,a2,a0
	srli	a3,a3,16
	or	a5,a5,a3
	li	a3,-2147483648
	and	a3,a3,a1
	sw	a0,8(s0)
	or	a1,a5,a3
	sw	a1,12(s0)
	j	.L53
.L73:
	li	a2,16384
	addi	a2,a2,-1024
	add	a5,a5,a2
	j	.L58
.L71:
	li	a0,0
	li	a3,0
	j	.L58
.L62:
	li	a5,2
	bne	s4,a5,.L64
	sh	a0,0(s0)
	j	.L53
.L64:
	li	a5,4
	sw	a0,0(s0)
	beq	s4,a5,.L53
	sw	a1,4(s0)
	j	.L53
	.cfi_endproc
.LFE13:
.Lscan:
vfscanf:
.LFB15:
	.cfi_startproc
	addi	sp,sp,-80
	.cfi_def_cfa_offset	80
	sw	ra,76(sp)
	sw	s0,72(sp)
	sw	s1,68(sp)
	sw	s2,64(sp)
	sw	s3,60(sp)
	sw	s4,56(sp)
	sw	s5,52(sp)
	sw	s6,48(sp)
	sw	s7,44(sp)
	sw	s8,40(sp)
	sw	s9,36(sp)
	sw	s10,32(sp)
	sw	s11,28(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	.cfi_offset	18, -16
	.cfi_offset	19, -20
	.cfi_offset	20, -24
	.cfi_offset	21, -28
	.cfi_offset	22, -32
	.cfi_offset	23, -36
	.cfi_offset	24, -40
	.cfi_offset	25, -44
	.cfi_offset	26, -48
	.cfi_offset	27, -52
	mv	s2,a0
	mv	s0,a1
	mv	s4,a2
	lw	a4,0(a0)
	lw	a5,12(a0)
	add	a5,a4,a5
	sw	a5,8(sp)
	li	s5,0
	li	s10,42
.L91:
	lbu	a5,0(s0)
	beq	a5,zero,.L90
	li	a4,32
	beq	a5,a4,.L92
	addi	a4,a5,-9
	li	a3,4
	bleu	a4,a3,.L92
	li	a4,37
	beq	a5,a4,.L179
.L93:
	mv	a0,s2
	call	__scanf_peek
	lbu	a5,0(s0)
	beq	a5,a0,.L97
	li	a5,-1
	bne	a0,a5,.L90
.L183:
	bne	s5,zero,.L90
	li	s5,-1
.L90:
	mv	a0,s5
	lw	ra,76(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,72(sp)
	.cfi_restore	8
	lw	s1,68(sp)
	.cfi_restore	9
	lw	s2,64(sp)
	.cfi_restore	18
	lw	s3,60(sp)
	.cfi_restore	19
	lw	s4,56(sp)
	.cfi_restore	20
	lw	s5,52(sp)
	.cfi_restore	21
	lw	s6,48(sp)
	.cfi_restore	22
	lw	s7,44(sp)
	.cfi_restore	23
	lw	s8,40(sp)
	.cfi_restore	24
	lw	s9,36(sp)
	.cfi_restore	25
	lw	s10,32(sp)
	.cfi_restore	26
	lw	s11,28(sp)
	.cfi_restore	27
	addi	sp,sp,80
	.cfi_def_cfa_offset	0
	jr	ra
.L92:
	.cfi_restore_state
	mv	a0,s2
	call	__scanf_skip_space
.L95:
	addi	s0,s0,1
	j	.L91
.L179:
	addi	s1,s0,1
	lbu	s9,1(s0)
	bne	s9,a5,.L96
	mv	a0,s2
	call	__scanf_skip_space
	mv	s0,s1
	j	.L93
.L97:
	lw	a5,0(s2)
	addi	a5,a5,1
	sw	a5,0(s2)
	j	.L95
.L96:
	addi	s7,s9,-42
	seqz	s0,s7
	add	s0,s1,s0
	li	s3,0
	li	a3,9
	li	a1,10
.L99:
	lbu	a5,0(s0)
	addi	a2,a5,-48
	bleu	a2,a3,.L100
	mv	s6,s3
	li	a1,0
	li	a3,4
	li	a2,104
	li	a6,122
	li	a7,106
	li	t1,76
	li	t3,2
.L108:
	lbu	a5,0(s0)
	bne	a5,a2,.L101
	div	a3,a3,t3
.L102:
	addi	s0,s0,1
	j	.L108
.L100:
	addi	s0,s0,1
	mul	s3,s3,a1
	add	s3,s3,a5
	addi	s3,s3,-48
	j	.L99
.L101:
	addi	a0,a5,-108
	andi	a0,a0,247
	beq	a0,zero,.L103
	bne	a5,a6,.L104
.L103:
	bne	a1,zero,.L105
	li	a1,1
	li	a3,4
	j	.L102
.L104:
	beq	a5,a7,.L148
	beq	a5,t1,.L149
	addi	s1,a5,-91
	snez	s1,s1
	slli	s1,s1,5
	or	s1,s1,a5
	li	a5,42
	bne	s9,a5,.L106
	li	a5,110
	beq	s1,a5,.L95
	mv	s8,s4
	lla	s11,__scanf_nowhere
.L109:
	sw	a3,12(sp)
	li	a5,99
	beq	s1,a5,.L115
	li	a5,91
	mv	a0,s2
	beq	s1,a5,.L116
	call	__scanf_skip_space
	mv	a0,s2
	call	__scanf_peek
	li	a5,-1
	beq	a0,a5,.L183
	lw	a3,12(sp)
	li	a5,115
	bne	s3,zero,.L118
	li	s6,-1
.L118:
	bne	s1,a5,.L119
	addi	a3,s0,1
	j	.L185
.L105:
	addi	a1,a1,1
.L148:
	li	a3,8
	j	.L102
.L149:
	li	a3,16
	j	.L102
.L106:
	addi	s8,s4,4
	lw	s11,0(s4)
	li	a5,110
	bne	s1,a5,.L109
	lw	a5,0(s2)
	lw	a4,12(s2)
	add	a5,a5,a4
	lw	a4,8(sp)
	sub	a5,a5,a4
	li	a4,1
	bne	a3,a4,.L110
	sb	a5,0(s11)
.L190:
	mv	s4,s8
	j	.L95
.L110:
	li	a4,2
	bne	a3,a4,.L112
	sh	a5,0(s11)
	j	.L190
.L112:
	li	a4,4
	sw	a5,0(s11)
	beq	a3,a4,.L190
	sw	zero,4(s11)
	j	.L190
.L116:
	call	__scanf_peek
	li	a5,-1
	beq	a0,a5,.L183
	beq	s3,zero,.L151
.L121:
	addi	a3,s0,1
	lbu	s3,1(s0)
	addi	s3,s3,-94
	seqz	s3,s3
	add	s3,a3,s3
	li	a2,93
.L130:
	lbu	a5,0(s3)
	beq	a5,zero,.L90
	addi	s3,s3,1
	lbu	a5,0(s3)
	beq	a5,a2,.L120
	bne	a5,zero,.L130
	j	.L90
.L115:
	mv	a0,s2
	call	__scanf_peek
	li	a5,-1
	beq	a0,a5,.L183
	addi	a3,s0,1
	bne	s3,zero,.L185
	li	s6,1
.L185:
	mv	s3,s0
.L120:
	li	s4,0
.L131:
	sw	a3,12(sp)
	mv	a0,s2
	call	__scanf_peek
	lw	a3,12(sp)
	li	a7,-1
	li	t1,115
	li	t3,91
	li	t4,45
	li	t5,94
	li	t6,32
	li	t0,4
	bne	a0,a7,.L145
	bne	s4,zero,.L144
	j	.L90
.L119:
	li	a5,105
	beq	s1,a5,.L124
	bgt	s1,a5,.L125
	li	a5,100
	beq	s1,a5,.L124
	bgt	s1,a5,.L126
	li	a5,97
	bne	s1,a5,.L90
.L127:
	lbu	a4,-1(s0)
	li	a5,108
	li	s1,102
	bne	a4,a5,.L124
	li	a3,8
	j	.L124
.L126:
	li	a5,104
	bne	s1,a5,.L127
	j	.L90
.L125:
	li	a5,117
	beq	s1,a5,.L124
	bgt	s1,a5,.L129
	li	a5,111
	beq	s1,a5,.L124
	li	a5,112
	bne	s1,a5,.L90
	li	a3,4
	j	.L124
.L129:
	li	a5,120
	bne	s1,a5,.L90
.L124:
	mv	a4,s11
	mv	a2,s1
	mv	a1,s6
	mv	a0,s2
	call	__scanf_scan_number
	bne	a0,zero,.L146
	j	.L90
.L151:
	li	s6,-1
	j	.L121
.L145:
	bne	s1,t1,.L134
	bne	a0,t6,.L135
.L193:
	beq	s4,zero,.L90
	li	a5,42
	bne	s9,a5,.L136
.L137:
	mv	s0,s3
.L146:
	snez	s7,s7
	add	s5,s5,s7
	j	.L190
.L135:
	addi	a5,a0,-9
	bleu	a5,t0,.L193
.L138:
	beq	s9,s10,.L143
	add	a5,s11,s4
	sb	a0,0(a5)
.L143:
	addi	s4,s4,1
	lw	a5,0(s2)
	addi	a5,a5,1
	sw	a5,0(s2)
	bne	s4,s6,.L131
.L144:
	li	a5,42
	beq	s9,a5,.L137
	li	a5,99
	beq	s1,a5,.L137
.L136:
	add	s4,s11,s4
	sb	zero,0(s4)
	j	.L137
.L134:
	bne	s1,t3,.L138
	lbu	a2,1(s0)
	addi	a5,a2,-94
	seqz	a5,a5
	add	a5,a3,a5
.L139:
	bltu	a5,s3,.L142
	beq	a2,t5,.L138
	j	.L193
.L142:
	lbu	a1,0(a5)
	lbu	a6,1(a5)
	bne	a6,t4,.L140
	addi	a6,a5,2
	bgeu	a6,s3,.L140
	lbu	t2,2(a5)
	bltu	t2,a1,.L140
	mv	a5,a6
.L140:
	blt	a0,a1,.L141
	lbu	a1,0(a5)
	bgt	a0,a1,.L141
	li	a5,94
	bne	a2,a5,.L138
	j	.L193
.L141:
	addi	a5,a5,1
	j	.L139
	.cfi_endproc
.LFE15:
.Lscan_text:
vsscanf:
.LFB16:
	.cfi_startproc
	addi	sp,sp,-48
	.cfi_def_cfa_offset	48
	sw	ra,44(sp)
	.cfi_offset	1, -4
	sw	a0,8(sp)
	sw	zero,16(sp)
	sw	zero,20(sp)
	li	a5,1
	sb	a5,28(sp)
	addi	a0,sp,8
	call	.Lscan
	lw	ra,44(sp)
	.cfi_restore	1
	addi	sp,sp,48
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE16:
vscanf:
.LFB17:
	.cfi_startproc
	mv	a2,a1
	mv	a1,a0
	lw	a0,stdin
	tail	.Lscan
	.cfi_endproc
.LFE17:
scanf:
__isoc23_scanf:
__isoc99_scanf:
.LFB18:
	.cfi_startproc
	addi	sp,sp,-64
	.cfi_def_cfa_offset	64
	sw	ra,28(sp)
	.cfi_offset	1, -36
	sw	a1,36(sp)
	sw	a2,40(sp)
	sw	a3,44(sp)
	sw	a4,48(sp)
	sw	a5,52(sp)
	sw	a6,56(sp)
	sw	a7,60(sp)
	addi	a2,sp,36
	sw	a2,12(sp)
	mv	a1,a0
	lw	a0,stdin
	call	.Lscan
	lw	ra,28(sp)
	.cfi_restore	1
	addi	sp,sp,64
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE18:
fscanf:
__isoc23_fscanf:
__isoc99_fscanf:
.LFB19:
	.cfi_startproc
	addi	sp,sp,-64
	.cfi_def_cfa_offset	64
	sw	ra,28(sp)
	.cfi_offset	1, -36
	sw	a2,40(sp)
	sw	a3,44(sp)
	sw	a4,48(sp)
	sw	a5,52(sp)
	sw	a6,56(sp)
	sw	a7,60(sp)
	addi	a2,sp,40
	sw	a2,12(sp)
	call	.Lscan
	lw	ra,28(sp)
	.cfi_restore	1
	addi	sp,sp,64
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE19:
sscanf:
__isoc23_sscanf:
__isoc99_sscanf:
.LFB20:
	.cfi_startproc
	addi	sp,sp,-64
	.cfi_def_cfa_offset	64
	sw	ra,28(sp)
	.cfi_offset	1, -36
	sw	a2,40(sp)
	sw	a3,44(sp)
	sw	a4,48(sp)
	sw	a5,52(sp)
	sw	a6,56(sp)
	sw	a7,60(sp)
	addi	a2,sp,40
	sw	a2,12(sp)
	call	.Lscan_text
	lw	ra,28(sp)
	.cfi_restore	1
	addi	sp,sp,64
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE20:
	.section .rodata
	.align	2
__scanf_CSWTCH.69:
	.byte	0
	.byte	10
	.byte	10
	.byte	10
	.byte	10
	.byte	10
	.byte	8
	.byte	16
	.local	__scanf_nowhere
	.comm	__scanf_nowhere,1,1

# search.s needs
	.weak	memchr, strchr, strrchr, strstr, strspn, strcspn, strpbrk, strsep, strtok_r, strtok
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
memchr:
.LFB5:
	.cfi_startproc
	add	a2,a0,a2
	andi	a1,a1,0xff
.L2:
	bne	a0,a2,.L4
	li	a0,0
.L3:
	ret
.L4:
	lbu	a5,0(a0)
	beq	a5,a1,.L3
	addi	a0,a0,1
	j	.L2
	.cfi_endproc
.LFE5:
.Lfind:
strchr:
.LFB6:
	.cfi_startproc
	andi	a1,a1,0xff
.L6:
	lbu	a5,0(a0)
	bne	a5,a1,.L8
	ret
.L8:
	beq	a5,zero,.L9
	addi	a0,a0,1
	j	.L6
.L9:
	li	a0,0
	ret
	.cfi_endproc
.LFE6:
__search_skip:
.LFB9:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	sw	s0,8(sp)
	sw	s1,4(sp)
	sw	s2,0(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	.cfi_offset	18, -16
	mv	s2,a1
	mv	s1,a2
	mv	s0,a0
.L11:
	lbu	a1,0(s0)
	beq	a1,zero,.L10
	mv	a0,s2
	call	.Lfind
	snez	a0,a0
	beq	a0,s1,.L13
.L10:
	mv	a0,s0
	lw	ra,12(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	lw	s1,4(sp)
	.cfi_restore	9
	lw	s2,0(sp)
	.cfi_restore	18
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
.L13:
	.cfi_restore_state
	addi	s0,s0,1
	j	.L11
	.cfi_endproc
.LFE9:
strrchr:
.LFB7:
	.cfi_startproc
	mv	a5,a0
	li	a0,0
	andi	a1,a1,0xff
.L18:
	lbu	a4,0(a5)
	bne	a4,a1,.L17
	mv	a0,a5
.L17:
	addi	a5,a5,1
	bne	a4,zero,.L18
	ret
	.cfi_endproc
.LFE7:
strstr:
.LFB8:
	.cfi_startproc
.L24:
	li	a5,0
.L21:
	add	a4,a1,a5
	lbu	a3,0(a4)
	beq	a3,zero,.L20
	add	a4,a0,a5
	lbu	a4,0(a4)
	beq	a3,a4,.L23
	beq	a4,zero,.L25
	addi	a0,a0,1
	j	.L24
.L23:
	addi	a5,a5,1
	j	.L21
.L25:
	li	a0,0
.L20:
	ret
	.cfi_endproc
.LFE8:
strspn:
.LFB10:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	sw	s0,8(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	mv	s0,a0
	li	a2,1
	call	__search_skip
	sub	a0,a0,s0
	lw	ra,12(sp)
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE10:
strcspn:
.LFB11:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	sw	s0,8(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	mv	s0,a0
	li	a2,0
	call	__search_skip
	sub	a0,a0,s0
	lw	ra,12(sp)
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE11:
strpbrk:
.LFB12:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	li	a2,0
	call	__search_skip
	lbu	a5,0(a0)
	bne	a5,zero,.L33
	li	a0,0
.L33:
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE12:
.Lsplit:
strsep:
.LFB13:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	sw	s0,8(sp)
	sw	s1,4(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	lw	s1,0(a0)
	beq	s1,zero,.L37
	mv	s0,a0
	li	a2,0
	mv	a0,s1
	call	__search_skip
	lbu	a4,0(a0)
	li	a5,0
	beq	a4,zero,.L39
	sb	zero,0(a0)
	addi	a5,a0,1
.L39:
	sw	a5,0(s0)
.L37:
	mv	a0,s1
	lw	ra,12(sp)
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	lw	s1,4(sp)
	.cfi_restore	9
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE13:
.Lnext_token:
strtok_r:
.LFB14:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sw	ra,28(sp)
	sw	s0,24(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	mv	s0,a2
	bne	a0,zero,.L47
	lw	a0,0(a2)
	beq	a0,zero,.L48
.L47:
	li	a2,1
	sw	a1,12(sp)
	call	__search_skip
	sw	a0,0(s0)
	lbu	a5,0(a0)
	beq	a5,zero,.L48
	lw	a1,12(sp)
	mv	a0,s0
	lw	ra,28(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,24(sp)
	.cfi_restore	8
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	tail	.Lsplit
.L48:
	.cfi_restore_state
	li	a0,0
	lw	ra,28(sp)
	.cfi_restore	1
	lw	s0,24(sp)
	.cfi_restore	8
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE14:
strtok:
.LFB15:
	.cfi_startproc
	lla	a2,__search_rest.0
	tail	.Lnext_token
	.cfi_endproc
.LFE15:
	.local	__search_rest.0
	.comm	__search_rest.0,4,4

# seek.s needs __call __error_number __system
	.weak	__seek, lseek
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
__seek:
lseek:
.LFB5:
	.cfi_startproc
	addi	sp,sp,-48
	.cfi_def_cfa_offset	48
	sw	ra,44(sp)
	sw	s0,40(sp)
	sw	s1,36(sp)
	sw	s2,32(sp)
	sw	s3,28(sp)
	sw	s4,24(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	.cfi_offset	18, -16
	.cfi_offset	19, -20
	.cfi_offset	20, -24
	mv	s0,a0
	mv	s1,a1
	mv	s2,a2
	li	a4,-1
	li	a5,-1
	sw	a4,8(sp)
	sw	a5,12(sp)
	lla	s3,__error_number
	lw	s4,0(s3)
	li	a5,62
	li	a4,1
	addi	a3,sp,8
	li	a2,99
	li	a1,0
	call	__system
	sw	s4,0(s3)
	lw	a2,8(sp)
	lw	a5,12(sp)
	blt	a5,zero,.L2
	li	a5,62
	li	a4,0
	addi	a3,sp,8
	addi	a2,a2,-99
	li	a1,0
	mv	a0,s0
	call	__system
	li	a5,62
	mv	a4,s2
	addi	a3,sp,8
	mv	a2,s1
	srai	a1,s1,31
	mv	a0,s0
	call	__system
	mv	a5,a0
	li	a0,-1
	bne	a5,zero,.L1
	lw	a0,8(sp)
.L1:
	lw	ra,44(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,40(sp)
	.cfi_restore	8
	lw	s1,36(sp)
	.cfi_restore	9
	lw	s2,32(sp)
	.cfi_restore	18
	lw	s3,28(sp)
	.cfi_restore	19
	lw	s4,24(sp)
	.cfi_restore	20
	addi	sp,sp,48
	.cfi_def_cfa_offset	0
	jr	ra
.L2:
	.cfi_restore_state
	li	a3,62
	mv	a2,s2
	mv	a1,s1
	mv	a0,s0
	call	__call
	j	.L1
	.cfi_endproc
.LFE5:

# setjmp.s needs
	.weak	setjmp, _setjmp, longjmp
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
	.macro	each_register integer, float
	\integer	ra, 0(a0)
	\integer	sp, 8(a0)
	.irp	number, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11
	\integer	s\number, 16 + 4 * \number(a0)
	\float	fs\number, 112 + 8 * \number(a0)
	.endr
	.endm
setjmp:
_setjmp:
	each_register	sw, fsd
	li	a0, 0
	ret
longjmp:
	each_register	lw, fld
	seqz	a0, a1
	add	a0, a0, a1
	mv	t1, ra
	jr	t1

# shifts64.s needs
	.weak	__ashldi3, __lshrdi3, __ashrdi3
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
__ashldi3:
.LFB6:
	.cfi_startproc
	li	a4,31
	ble	a2,a4,.L2
	addi	a2,a2,-32
	sll	a1,a0,a2
	li	a0,0
	ret
.L2:
	srli	a5,a0,1
	sub	a4,a4,a2
	srl	a5,a5,a4
	sll	a1,a1,a2
	sll	a0,a0,a2
	or	a1,a5,a1
	ret
	.cfi_endproc
.LFE6:
__lshrdi3:
.LFB7:
	.cfi_startproc
	li	a4,31
	ble	a2,a4,.L5
	addi	a2,a2,-32
	srl	a0,a1,a2
	li	a1,0
	ret
.L5:
	slli	a5,a1,1
	sub	a4,a4,a2
	sll	a5,a5,a4
	srl	a0,a0,a2
	or	a0,a5,a0
	srl	a1,a1,a2
	ret
	.cfi_endproc
.LFE7:
__ashrdi3:
.LFB8:
	.cfi_startproc
	blt	a1,zero,.L12
	tail	__lshrdi3
.L12:
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	not	a0,a0
	not	a1,a1
	call	__lshrdi3
	not	a0,a0
	not	a1,a1
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE8:

# soft_float.s needs
	.weak	__addsf3, __subsf3, __mulsf3, __divsf3, __lesf2, __nesf2, __eqsf2, __ltsf2, __gesf2, __gtsf2, __unordsf2, __floatsisf, __fixsfsi, __floatunsisf, __fixunssfsi, __adddf3, __subdf3, __muldf3, __divdf3, __ledf2, __nedf2, __eqdf2, __ltdf2, __gedf2, __gtdf2, __unorddf2, __floatsidf, __fixdfsi, __floatunsidf, __fixunsdfsi, __extendsfdf2, __truncdfsf2
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
__addsf3:
.LFB5:
	.cfi_startproc
	fmv.w.x	fa5,a0
	fmv.w.x	fa4,a1
	fadd.s	fa5,fa5,fa4
	fmv.x.w	a0,fa5
	ret
	.cfi_endproc
.LFE5:
__subsf3:
.LFB6:
	.cfi_startproc
	fmv.w.x	fa5,a0
	fmv.w.x	fa4,a1
	fsub.s	fa5,fa5,fa4
	fmv.x.w	a0,fa5
	ret
	.cfi_endproc
.LFE6:
__mulsf3:
.LFB7:
	.cfi_startproc
	fmv.w.x	fa5,a0
	fmv.w.x	fa4,a1
	fmul.s	fa5,fa5,fa4
	fmv.x.w	a0,fa5
	ret
	.cfi_endproc
.LFE7:
__divsf3:
.LFB8:
	.cfi_startproc
	fmv.w.x	fa5,a0
	fmv.w.x	fa4,a1
	fdiv.s	fa5,fa5,fa4
	fmv.x.w	a0,fa5
	ret
	.cfi_endproc
.LFE8:
__lesf2:
__nesf2:
__eqsf2:
__ltsf2:
.LFB9:
	.cfi_startproc
	fmv.w.x	fa5,a0
	fmv.w.x	fa4,a1
	frflags	a4
	flt.s	a5,fa5,fa4
	fsflags	a4
	bne	a5,zero,.L10
	feq.s	a0,fa5,fa4
	seqz	a0,a0
	ret
.L10:
	li	a0,-1
	ret
	.cfi_endproc
.LFE9:
__gesf2:
__gtsf2:
.LFB10:
	.cfi_startproc
	fmv.w.x	fa5,a0
	fmv.w.x	fa4,a1
	frflags	a4
	flt.s	a5,fa5,fa4
	fsflags	a4
	bne	a5,zero,.L19
	fmv.w.x	fa5,a1
	fmv.w.x	fa4,a0
	frflags	a4
	flt.s	a5,fa5,fa4
	fsflags	a4
	bne	a5,zero,.L20
	fmv.w.x	fa5,a0
	fmv.w.x	fa4,a1
	feq.s	a0,fa5,fa4
	addi	a0,a0,-1
	ret
.L19:
	li	a0,-1
	ret
.L20:
	li	a0,1
	ret
	.cfi_endproc
.LFE10:
__unordsf2:
.LFB11:
	.cfi_startproc
	fmv.w.x	fa5,a0
	feq.s	a0,fa5,fa5
	fmv.w.x	fa5,a1
	feq.s	a5,fa5,fa5
	and	a0,a0,a5
	xori	a0,a0,1
	ret
	.cfi_endproc
.LFE11:
__floatsisf:
.LFB12:
	.cfi_startproc
	fcvt.s.w	fa5,a0
	fmv.x.w	a0,fa5
	ret
	.cfi_endproc
.LFE12:
__fixsfsi:
.LFB13:
	.cfi_startproc
	fmv.w.x	fa5,a0
	fcvt.w.s	a0,fa5,rtz
	ret
	.cfi_endproc
.LFE13:
__floatunsisf:
.LFB14:
	.cfi_startproc
	fcvt.s.wu	fa5,a0
	fmv.x.w	a0,fa5
	ret
	.cfi_endproc
.LFE14:
__fixunssfsi:
.LFB15:
	.cfi_startproc
	fmv.w.x	fa5,a0
	fcvt.wu.s	a0,fa5,rtz
	ret
	.cfi_endproc
.LFE15:
__adddf3:
.LFB16:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	a0,0(sp)
	sw	a1,4(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa5,0(sp)
	fld	fa4,8(sp)
	fadd.d	fa5,fa5,fa4
	fsd	fa5,0(sp)
	lw	a0,0(sp)
	lw	a1,4(sp)
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE16:
__subdf3:
.LFB17:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	a0,0(sp)
	sw	a1,4(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa5,0(sp)
	fld	fa4,8(sp)
	fsub.d	fa5,fa5,fa4
	fsd	fa5,0(sp)
	lw	a0,0(sp)
	lw	a1,4(sp)
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE17:
__muldf3:
.LFB18:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	a0,0(sp)
	sw	a1,4(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa5,0(sp)
	fld	fa4,8(sp)
	fmul.d	fa5,fa5,fa4
	fsd	fa5,0(sp)
	lw	a0,0(sp)
	lw	a1,4(sp)
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE18:
__divdf3:
.LFB19:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	a0,0(sp)
	sw	a1,4(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa5,0(sp)
	fld	fa4,8(sp)
	fdiv.d	fa5,fa5,fa4
	fsd	fa5,0(sp)
	lw	a0,0(sp)
	lw	a1,4(sp)
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE19:
__ledf2:
__nedf2:
__eqdf2:
__ltdf2:
.LFB20:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	a0,0(sp)
	sw	a1,4(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa5,0(sp)
	fld	fa4,8(sp)
	frflags	a4
	flt.d	a5,fa5,fa4
	fsflags	a4
	li	a0,-1
	bne	a5,zero,.L34
	feq.d	a0,fa5,fa4
	seqz	a0,a0
.L34:
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE20:
__gedf2:
__gtdf2:
.LFB21:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	a0,0(sp)
	sw	a1,4(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa5,0(sp)
	fld	fa4,8(sp)
	frflags	a4
	flt.d	a5,fa5,fa4
	fsflags	a4
	li	a0,-1
	bne	a5,zero,.L41
	fmv.d	fa5,fa4
	fld	fa4,0(sp)
	frflags	a4
	flt.d	a5,fa5,fa4
	fsflags	a4
	li	a0,1
	bne	a5,zero,.L41
	fmv.d	fa5,fa4
	fld	fa4,8(sp)
	feq.d	a0,fa5,fa4
	addi	a0,a0,-1
.L41:
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE21:
__unorddf2:
.LFB22:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	a0,0(sp)
	sw	a1,4(sp)
	sw	a2,8(sp)
	sw	a3,12(sp)
	fld	fa5,0(sp)
	feq.d	a0,fa5,fa5
	fld	fa5,8(sp)
	feq.d	a5,fa5,fa5
	and	a0,a0,a5
	xori	a0,a0,1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE22:
__floatsidf:
.LFB23:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	fcvt.d.w	fa5,a0
	fsd	fa5,8(sp)
	lw	a0,8(sp)
	lw	a1,12(sp)
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE23:
__fixdfsi:
.LFB24:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	a0,8(sp)
	sw	a1,12(sp)
	fld	fa5,8(sp)
	fcvt.w.d	a0,fa5,rtz
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE24:
__floatunsidf:
.LFB25:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	fcvt.d.wu	fa5,a0
	fsd	fa5,8(sp)
	lw	a0,8(sp)
	lw	a1,12(sp)
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE25:
__fixunsdfsi:
.LFB26:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	a0,8(sp)
	sw	a1,12(sp)
	fld	fa5,8(sp)
	fcvt.wu.d	a0,fa5,rtz
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE26:
__extendsfdf2:
.LFB27:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	fmv.w.x	fa5,a0
	fcvt.d.s	fa5,fa5
	fsd	fa5,8(sp)
	lw	a0,8(sp)
	lw	a1,12(sp)
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE27:
__truncdfsf2:
.LFB28:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	a0,8(sp)
	sw	a1,12(sp)
	fld	fa5,8(sp)
	fcvt.s.d	fa5,fa5
	fmv.x.w	a0,fa5
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE28:

# sort.s needs free malloc memcpy
	.weak	qsort, bsearch
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
__sort_sort:
.LFB5:
	.cfi_startproc
	li	a5,1
	bleu	a1,a5,.L25
	addi	sp,sp,-64
	.cfi_def_cfa_offset	64
	sw	ra,60(sp)
	sw	s0,56(sp)
	sw	s1,52(sp)
	sw	s2,48(sp)
	sw	s3,44(sp)
	sw	s4,40(sp)
	sw	s5,36(sp)
	sw	s6,32(sp)
	sw	s7,28(sp)
	sw	s8,24(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	.cfi_offset	18, -16
	.cfi_offset	19, -20
	.cfi_offset	20, -24
	.cfi_offset	21, -28
	.cfi_offset	22, -32
	.cfi_offset	23, -36
	.cfi_offset	24, -40
	mv	s2,a0
	mv	s3,a1
	mv	s0,a2
	mv	s5,a3
	mv	s1,a4
	sw	a0,8(sp)
	srli	s7,a1,1
	mul	s4,s7,a2
	add	s4,a0,s4
	sw	s4,12(sp)
	mul	s6,a1,a2
	add	s6,a0,s6
	mv	a1,s7
	call	__sort_sort
	mv	a4,s1
	mv	a3,s5
	mv	a2,s0
	sub	a1,s3,s7
	mv	a0,s4
	call	__sort_sort
	neg	s7,s0
	mv	s3,s1
	bne	s1,zero,.L4
.L3:
	lw	s3,12(sp)
	bltu	s3,s6,.L13
	lw	ra,60(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,56(sp)
	.cfi_restore	8
	lw	s1,52(sp)
	.cfi_restore	9
	lw	s2,48(sp)
	.cfi_restore	18
	lw	s3,44(sp)
	.cfi_restore	19
	lw	s4,40(sp)
	.cfi_restore	20
	lw	s5,36(sp)
	.cfi_restore	21
	lw	s6,32(sp)
	.cfi_restore	22
	lw	s7,28(sp)
	.cfi_restore	23
	lw	s8,24(sp)
	.cfi_restore	24
	addi	sp,sp,64
	.cfi_def_cfa_offset	0
	jr	ra
.L13:
	.cfi_restore_state
	sw	s3,8(sp)
.L5:
	lw	s1,8(sp)
	bgtu	s1,s2,.L10
.L12:
	add	s3,s3,s0
	sw	s3,12(sp)
	j	.L3
.L6:
	addi	a5,a5,-1
	lbu	a3,0(a5)
	add	a4,a5,s0
	lbu	a2,0(a4)
	sb	a2,0(a5)
	sb	a3,0(a4)
	li	a4,1
.L11:
	bltu	s4,a5,.L6
	beq	a4,zero,.L5
	li	a5,0
	bltu	s1,s4,.L9
	mv	a5,s7
.L9:
	add	s1,s1,a5
	sw	s1,8(sp)
	j	.L5
.L10:
	add	s4,s1,s7
	mv	a1,s1
	mv	a0,s4
	jalr	s5
	ble	a0,zero,.L12
	mv	a5,s1
	li	a4,0
	j	.L11
.L17:
	lw	a1,12(sp)
	bne	a1,s6,.L14
.L16:
	addi	s8,sp,8
.L15:
	lw	s7,0(s8)
	mv	a2,s0
	mv	a1,s7
	mv	a0,s3
	call	memcpy
	add	s7,s7,s0
	sw	s7,0(s8)
	add	s3,s3,s0
.L4:
	lw	a0,8(sp)
	bltu	a0,s4,.L17
	sub	a2,s3,s1
	mv	a1,s1
	mv	a0,s2
	lw	ra,60(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,56(sp)
	.cfi_restore	8
	lw	s1,52(sp)
	.cfi_restore	9
	lw	s2,48(sp)
	.cfi_restore	18
	lw	s3,44(sp)
	.cfi_restore	19
	lw	s4,40(sp)
	.cfi_restore	20
	lw	s5,36(sp)
	.cfi_restore	21
	lw	s6,32(sp)
	.cfi_restore	22
	lw	s7,28(sp)
	.cfi_restore	23
	lw	s8,24(sp)
	.cfi_restore	24
	addi	sp,sp,64
	.cfi_def_cfa_offset	0
	tail	memcpy
.L14:
	.cfi_restore_state
	jalr	s5
	ble	a0,zero,.L16
	addi	s8,sp,12
	j	.L15
.L25:
	.cfi_def_cfa_offset	0
	.cfi_restore	1
	.cfi_restore	8
	.cfi_restore	9
	.cfi_restore	18
	.cfi_restore	19
	.cfi_restore	20
	.cfi_restore	21
	.cfi_restore	22
	.cfi_restore	23
	.cfi_restore	24
	ret
	.cfi_endproc
.LFE5:
qsort:
.LFB6:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sw	ra,28(sp)
	sw	s0,24(sp)
	sw	s1,20(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	mv	s1,a0
	sw	a3,12(sp)
	mul	a0,a1,a2
	sw	a2,8(sp)
	sw	a1,4(sp)
	call	malloc
	mv	s0,a0
	mv	a4,a0
	lw	a3,12(sp)
	lw	a2,8(sp)
	lw	a1,4(sp)
	mv	a0,s1
	call	__sort_sort
	mv	a0,s0
	lw	ra,28(sp)
	.cfi_restore	1
	lw	s0,24(sp)
	.cfi_restore	8
	lw	s1,20(sp)
	.cfi_restore	9
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	tail	free
	.cfi_endproc
.LFE6:
bsearch:
.LFB7:
	.cfi_startproc
	addi	sp,sp,-48
	.cfi_def_cfa_offset	48
	sw	ra,44(sp)
	sw	s0,40(sp)
	sw	s1,36(sp)
	sw	s2,32(sp)
	sw	s3,28(sp)
	sw	s4,24(sp)
	sw	s5,20(sp)
	sw	s6,16(sp)
	sw	s7,12(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	.cfi_offset	18, -16
	.cfi_offset	19, -20
	.cfi_offset	20, -24
	.cfi_offset	21, -28
	.cfi_offset	22, -32
	.cfi_offset	23, -36
	mv	s4,a0
	mv	s5,a1
	mv	s0,a2
	mv	s6,a3
	mv	s7,a4
	li	s3,0
.L31:
	bgtu	s0,s3,.L34
	li	s2,0
.L30:
	mv	a0,s2
	lw	ra,44(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,40(sp)
	.cfi_restore	8
	lw	s1,36(sp)
	.cfi_restore	9
	lw	s2,32(sp)
	.cfi_restore	18
	lw	s3,28(sp)
	.cfi_restore	19
	lw	s4,24(sp)
	.cfi_restore	20
	lw	s5,20(sp)
	.cfi_restore	21
	lw	s6,16(sp)
	.cfi_restore	22
	lw	s7,12(sp)
	.cfi_restore	23
	addi	sp,sp,48
	.cfi_def_cfa_offset	0
	jr	ra
.L34:
	.cfi_restore_state
	add	s1,s0,s3
	srli	s1,s1,1
	mul	s2,s1,s6
	add	s2,s5,s2
	mv	a1,s2
	mv	a0,s4
	jalr	s7
	beq	a0,zero,.L30
	blt	a0,zero,.L33
	addi	s3,s1,1
	mv	s1,s0
.L33:
	mv	s0,s1
	j	.L31
	.cfi_endproc
.LFE7:

# start.s needs __exit main
	.globl	_start
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
_start:
	andi	sp, sp, -16
	call	main
	tail	__exit

# start_bare.s needs __construct_and_run
	.globl	_start
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
	.section	.text.init, "ax"
_start:
	li sp, 0x88000000 - 16
	li	t0, 1 << 13
	csrs	mstatus, t0
	sw	zero, 0(sp)
	li	a0, 0
	mv	a1, sp
	tail	__construct_and_run

# start_linux.s needs __construct_and_run
	.globl	_start
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
_start:
	lw a0, 0(sp)
	addi	a1, sp, 4
	tail	__construct_and_run

# start_tables.s needs __construct_and_run
	.globl	_start
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
_start:
	andi	sp, sp, -16
	tail	__construct_and_run

# strdup.s needs malloc memcpy
	.weak	strndup, strdup
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
strndup:
.LFB5:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sw	ra,28(sp)
	sw	s0,24(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	mv	s0,a0
	li	a0,0
.L3:
	mv	a2,a0
	addi	a0,a0,1
	beq	a1,a2,.L2
	add	a5,s0,a0
	lbu	a5,-1(a5)
	bne	a5,zero,.L3
.L2:
	sw	a2,12(sp)
	call	malloc
	beq	a0,zero,.L1
	lw	a2,12(sp)
	add	a5,a0,a2
	sb	zero,0(a5)
	mv	a1,s0
	lw	ra,28(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,24(sp)
	.cfi_restore	8
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	tail	memcpy
.L1:
	.cfi_restore_state
	lw	ra,28(sp)
	.cfi_restore	1
	lw	s0,24(sp)
	.cfi_restore	8
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE5:
strdup:
.LFB6:
	.cfi_startproc
	li	a1,-1
	tail	strndup
	.cfi_endproc
.LFE6:

# string.s needs
	.weak	strnlen, stpcpy, strcpy, strcat, strncat, strncpy, strcmp, strcoll, strncmp, strncasecmp, strcasecmp
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
__string_end_of:
.LFB5:
	.cfi_startproc
	add	a1,a0,a1
.L2:
	beq	a0,a1,.L6
	lbu	a5,0(a0)
	bne	a5,zero,.L4
.L6:
	ret
.L4:
	addi	a0,a0,1
	j	.L2
	.cfi_endproc
.LFE5:
__string_copy:
.LFB6:
	.cfi_startproc
	add	a2,a0,a2
.L8:
	beq	a0,a2,.L11
	lbu	a5,0(a1)
	bne	a5,zero,.L10
.L11:
	sb	zero,0(a0)
	ret
.L10:
	addi	a1,a1,1
	addi	a0,a0,1
	sb	a5,-1(a0)
	j	.L8
	.cfi_endproc
.LFE6:
__string_lowered:
.LFB15:
	.cfi_startproc
	addi	a4,a0,-65
	li	a5,25
	bgtu	a4,a5,.L14
	ori	a0,a0,32
.L14:
	ret
	.cfi_endproc
.LFE15:
strnlen:
.LFB7:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	sw	s0,8(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	mv	s0,a0
	call	__string_end_of
	sub	a0,a0,s0
	lw	ra,12(sp)
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE7:
stpcpy:
.LFB8:
	.cfi_startproc
	li	a2,-1
	tail	__string_copy
	.cfi_endproc
.LFE8:
strcpy:
.LFB9:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	sw	s0,8(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	mv	s0,a0
	li	a2,-1
	call	__string_copy
	mv	a0,s0
	lw	ra,12(sp)
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE9:
strcat:
.LFB10:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	sw	s0,8(sp)
	sw	s1,4(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	mv	s0,a0
	mv	s1,a1
	li	a1,-1
	call	__string_end_of
	li	a2,-1
	mv	a1,s1
	call	__string_copy
	mv	a0,s0
	lw	ra,12(sp)
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	lw	s1,4(sp)
	.cfi_restore	9
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE10:
strncat:
.LFB11:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sw	ra,28(sp)
	sw	s0,24(sp)
	sw	s1,20(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	mv	s0,a0
	mv	s1,a1
	sw	a2,12(sp)
	li	a1,-1
	call	__string_end_of
	lw	a2,12(sp)
	mv	a1,s1
	call	__string_copy
	mv	a0,s0
	lw	ra,28(sp)
	.cfi_restore	1
	lw	s0,24(sp)
	.cfi_restore	8
	lw	s1,20(sp)
	.cfi_restore	9
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE11:
strncpy:
.LFB12:
	.cfi_startproc
	li	a5,0
.L25:
	bne	a5,a2,.L26
	ret
.L26:
	lbu	a4,0(a1)
	add	a3,a0,a5
	sb	a4,0(a3)
	snez	a4,a4
	add	a1,a1,a4
	addi	a5,a5,1
	j	.L25
	.cfi_endproc
.LFE12:
strcmp:
strcoll:
.LFB13:
	.cfi_startproc
.L28:
	lbu	a5,0(a0)
	lbu	a4,0(a1)
	beq	a5,zero,.L29
	beq	a5,a4,.L30
.L29:
	sub	a0,a5,a4
	ret
.L30:
	addi	a0,a0,1
	addi	a1,a1,1
	j	.L28
	.cfi_endproc
.LFE13:
strncmp:
.LFB14:
	.cfi_startproc
.L35:
	beq	a2,zero,.L39
	lbu	a5,0(a0)
	beq	a5,zero,.L37
	lbu	a4,0(a1)
	beq	a4,a5,.L38
.L37:
	lbu	a0,0(a0)
	lbu	a5,0(a1)
	sub	a0,a0,a5
	ret
.L38:
	addi	a0,a0,1
	addi	a1,a1,1
	addi	a2,a2,-1
	j	.L35
.L39:
	li	a0,0
	ret
	.cfi_endproc
.LFE14:
.Lcompare_lowered:
strncasecmp:
.LFB16:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sw	ra,28(sp)
	sw	s0,24(sp)
	sw	s1,20(sp)
	sw	s2,16(sp)
	sw	s3,12(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	.cfi_offset	18, -16
	.cfi_offset	19, -20
	mv	s0,a0
	mv	s1,a1
	mv	s2,a2
.L44:
	beq	s2,zero,.L48
	lbu	a0,0(s0)
	beq	a0,zero,.L46
	call	__string_lowered
	mv	s3,a0
	lbu	a0,0(s1)
	call	__string_lowered
	beq	s3,a0,.L47
.L46:
	lbu	a0,0(s0)
	call	__string_lowered
	mv	s0,a0
	lbu	a0,0(s1)
	call	__string_lowered
	sub	a0,s0,a0
	j	.L43
.L47:
	addi	s0,s0,1
	addi	s1,s1,1
	addi	s2,s2,-1
	j	.L44
.L48:
	li	a0,0
.L43:
	lw	ra,28(sp)
	.cfi_restore	1
	lw	s0,24(sp)
	.cfi_restore	8
	lw	s1,20(sp)
	.cfi_restore	9
	lw	s2,16(sp)
	.cfi_restore	18
	lw	s3,12(sp)
	.cfi_restore	19
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE16:
strcasecmp:
.LFB17:
	.cfi_startproc
	li	a2,-1
	tail	.Lcompare_lowered
	.cfi_endproc
.LFE17:

# strtod.s needs __read_real
	.weak	strtod, strtof, atof
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
strtod:
.LFB5:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sw	ra,28(sp)
	.cfi_offset	1, -4
	li	a2,1
	call	__read_real
	sw	a0,8(sp)
	sw	a1,12(sp)
	fld	fa0,8(sp)
	lw	ra,28(sp)
	.cfi_restore	1
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE5:
strtof:
.LFB6:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	.cfi_offset	1, -4
	li	a2,0
	call	__read_real
	fmv.w.x	fa0,a0
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE6:
atof:
.LFB7:
	.cfi_startproc
	li	a1,0
	tail	strtod
	.cfi_endproc
.LFE7:

# system.s needs
	.weak	__system, __call, __error_number
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
__system:
.LFB5:
	.cfi_startproc
	mv	a7,a5
	ecall
	li	a5,-4096
	bleu	a0,a5,.L1
	neg	a0,a0
	sw	a0,__error_number,a5
	li	a0,-1
.L1:
	ret
	.cfi_endproc
.LFE5:
__call:
.LFB6:
	.cfi_startproc
	mv	a5,a3
	li	a4,0
	li	a3,0
	tail	__system
	.cfi_endproc
.LFE6:
	.bss
	.align	2
__error_number:
	.zero	4

# system_bare.s needs _end
	.weak	__call, __system, __error_number
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
__call:
.LFB5:
	.cfi_startproc
	mv	a5,a0
	mv	a0,a2
	li	a4,64
	bne	a3,a4,.L19
	li	a5,0
	li	a3,268435456
	j	.L2
.L4:
	lbu	a4,5(a3)
	andi	a4,a4,32
	beq	a4,zero,.L4
	add	a4,a5,a1
	lbu	a4,0(a4)
	sb	a4,0(a3)
	addi	a5,a5,1
.L2:
	blt	a5,a0,.L4
	ret
.L19:
	li	a4,63
	bne	a3,a4,.L6
	li	a4,268435456
.L7:
	lbu	a5,5(a4)
	andi	a5,a5,1
	beq	a5,zero,.L7
	lbu	a5,0(a4)
	sb	a5,0(a1)
	li	a0,1
	ret
.L6:
	li	a4,214
	bne	a3,a4,.L8
	lla	a3,_end
	lla	a4,__system_bare_heap_end
	bltu	a5,a3,.L9
	li	a3,-2014314496
	bgtu	a5,a3,.L9
	sw	a5,0(a4)
.L9:
	lw	a0,0(a4)
	ret
.L8:
	li	a4,93
	bne	a3,a4,.L10
	beq	a5,zero,.L13
	slli	a5,a5,16
	li	a4,12288
	addi	a4,a4,819
	or	a5,a5,a4
.L11:
	li	a4,1048576
	sw	a5,0(a4)
.L10:
	li	a5,38
	sw	a5,__error_number,a4
	li	a0,-1
	ret
.L13:
	li	a5,20480
	addi	a5,a5,1365
	j	.L11
	.cfi_endproc
.LFE5:
__system:
.LFB6:
	.cfi_startproc
	mv	a3,a5
	tail	__call
	.cfi_endproc
.LFE6:
	.bss
	.align	2
__error_number:
	.zero	4
	.data
	.align	2
__system_bare_heap_end:
	.word	_end

# tables.s needs __at_exit __exit __fini_array_end __fini_array_start __init_array_end __init_array_start __preinit_array_end __preinit_array_start main
	.weak	__construct_and_run
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
__tables_destruct:
.LFB5:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	sw	s0,8(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	lla	s0,__tables_destructors_left
	lw	a4,0(s0)
	lla	a5,__fini_array_start
	beq	a4,a5,.L1
	lla	a0,__tables_destruct
	call	__at_exit
	lw	a5,0(s0)
	addi	a4,a5,-4
	sw	a4,0(s0)
	lw	a5,-4(a5)
	lw	ra,12(sp)
	.cfi_remember_state
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	a5
.L1:
	.cfi_restore_state
	lw	ra,12(sp)
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE5:
__construct_and_run:
.LFB6:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sw	ra,28(sp)
	sw	s0,24(sp)
	sw	s1,20(sp)
	sw	s2,16(sp)
	sw	s3,12(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	.cfi_offset	9, -12
	.cfi_offset	18, -16
	.cfi_offset	19, -20
	mv	s0,a0
	mv	s1,a1
	lla	a0,__tables_destruct
	call	__at_exit
	lla	s2,__preinit_array_start
	lla	s3,__preinit_array_end
.L5:
	bne	s2,s3,.L6
	lla	s2,__init_array_start
	lla	s3,__init_array_end
.L7:
	bne	s2,s3,.L8
	mv	a1,s1
	mv	a0,s0
	call	main
	call	__exit
.L6:
	lw	a5,0(s2)
	mv	a1,s1
	mv	a0,s0
	jalr	a5
	addi	s2,s2,4
	j	.L5
.L8:
	lw	a5,0(s2)
	mv	a1,s1
	mv	a0,s0
	jalr	a5
	addi	s2,s2,4
	j	.L7
	.cfi_endproc
.LFE6:
	.data
	.align	2
__tables_destructors_left:
	.word	__fini_array_end

# time.s needs __call __system
	.weak	clock_gettime, time, clock, gettimeofday, nanosleep, usleep, sleep
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
__time_wait_for:
.LFB9:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sw	ra,28(sp)
	.cfi_offset	1, -4
	sw	a0,0(sp)
	srai	a0,a0,31
	sw	a0,4(sp)
	sw	a1,8(sp)
	srai	a1,a1,31
	sw	a1,12(sp)
	li	a5,407
	li	a4,0
	li	a3,0
	mv	a2,sp
	li	a1,0
	li	a0,1
	call	__system
	lw	ra,28(sp)
	.cfi_restore	1
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE9:
.Lread_clock:
clock_gettime:
.LFB5:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sw	ra,28(sp)
	sw	s0,24(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	mv	s0,a1
	li	a5,0
	li	a6,0
	sw	a5,0(sp)
	sw	a6,4(sp)
	sw	a5,8(sp)
	sw	a6,12(sp)
	li	a3,403
	li	a2,0
	mv	a1,sp
	call	__call
	lw	a5,0(sp)
	sw	a5,0(s0)
	lw	a5,8(sp)
	sw	a5,4(s0)
	lw	ra,28(sp)
	.cfi_restore	1
	lw	s0,24(sp)
	.cfi_restore	8
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE5:
time:
.LFB6:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sw	ra,28(sp)
	sw	s0,24(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	mv	s0,a0
	addi	a1,sp,8
	li	a0,0
	call	.Lread_clock
	lw	a0,8(sp)
	beq	s0,zero,.L6
	sw	a0,0(s0)
.L6:
	lw	ra,28(sp)
	.cfi_restore	1
	lw	s0,24(sp)
	.cfi_restore	8
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE6:
clock:
.LFB7:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sw	ra,28(sp)
	.cfi_offset	1, -4
	addi	a1,sp,8
	li	a0,2
	call	.Lread_clock
	lw	a0,8(sp)
	li	a5,999424
	addi	a5,a5,576
	mul	a0,a0,a5
	lw	a5,12(sp)
	li	a4,1000
	div	a5,a5,a4
	add	a0,a0,a5
	lw	ra,28(sp)
	.cfi_restore	1
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE7:
gettimeofday:
.LFB8:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sw	ra,28(sp)
	sw	s0,24(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	mv	s0,a0
	addi	a1,sp,8
	li	a0,0
	call	.Lread_clock
	lw	a5,12(sp)
	li	a4,1000
	div	a5,a5,a4
	lw	a4,8(sp)
	sw	a4,0(s0)
	sw	a5,4(s0)
	li	a0,0
	lw	ra,28(sp)
	.cfi_restore	1
	lw	s0,24(sp)
	.cfi_restore	8
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE8:
nanosleep:
.LFB10:
	.cfi_startproc
	lw	a1,4(a0)
	lw	a0,0(a0)
	tail	__time_wait_for
	.cfi_endproc
.LFE10:
usleep:
.LFB11:
	.cfi_startproc
	li	a5,999424
	addi	a5,a5,576
	remu	a1,a0,a5
	li	a4,1000
	mul	a1,a1,a4
	divu	a0,a0,a5
	tail	__time_wait_for
	.cfi_endproc
.LFE11:
sleep:
.LFB12:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sw	ra,12(sp)
	sw	s0,8(sp)
	.cfi_offset	1, -4
	.cfi_offset	8, -8
	mv	s0,a0
	li	a1,0
	call	__time_wait_for
	bne	a0,zero,.L18
	li	s0,0
.L18:
	mv	a0,s0
	lw	ra,12(sp)
	.cfi_restore	1
	lw	s0,8(sp)
	.cfi_restore	8
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE12:

# unistd.s needs __call __system
	.weak	__open, open, close, read, write, unlink, remove, getenv, setlocale, system
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
__open:
open:
.LFB5:
	.cfi_startproc
	addi	sp,sp,-48
	.cfi_def_cfa_offset	48
	sw	ra,12(sp)
	.cfi_offset	1, -36
	sw	a2,24(sp)
	sw	a3,28(sp)
	sw	a4,32(sp)
	sw	a5,36(sp)
	sw	a6,40(sp)
	sw	a7,44(sp)
	li	a5,56
	li	a4,0
	li	a3,438
	mv	a2,a1
	mv	a1,a0
	li	a0,-100
	call	__system
	lw	ra,12(sp)
	.cfi_restore	1
	addi	sp,sp,48
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE5:
close:
.LFB6:
	.cfi_startproc
	li	a3,57
	li	a2,0
	li	a1,0
	tail	__call
	.cfi_endproc
.LFE6:
read:
.LFB7:
	.cfi_startproc
	li	a3,63
	tail	__call
	.cfi_endproc
.LFE7:
write:
.LFB8:
	.cfi_startproc
	li	a3,64
	tail	__call
	.cfi_endproc
.LFE8:
unlink:
remove:
.LFB9:
	.cfi_startproc
	mv	a1,a0
	li	a3,35
	li	a2,0
	li	a0,-100
	tail	__call
	.cfi_endproc
.LFE9:
getenv:
.LFB10:
	.cfi_startproc
	li	a0,0
	ret
	.cfi_endproc
.LFE10:
	.section .rodata
	.align	2
.LC0:
	.string	"C"
	.text
setlocale:
.LFB11:
	.cfi_startproc
	lla	a0,.LC0
	beq	a1,zero,.L8
	lbu	a5,0(a1)
	beq	a5,zero,.L8
	li	a4,67
	li	a0,0
	bne	a5,a4,.L8
	lbu	a5,1(a1)
	bne	a5,zero,.L8
	lla	a0,.LC0
.L8:
	ret
	.cfi_endproc
.LFE11:
system:
.LFB12:
	.cfi_startproc
	snez	a0,a0
	neg	a0,a0
	ret
	.cfi_endproc
.LFE12:
