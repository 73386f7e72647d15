# Written by `cargo xtask library`, from sources with the digest ee6e2045eaca627b.

# abs.s needs
	.weak	abs, labs, llabs, div, ldiv
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
abs:
.LFB0:
	.cfi_startproc
	sraiw	a5,a0,31
	xor	a0,a0,a5
	subw	a0,a0,a5
	ret
	.cfi_endproc
.LFE0:
labs:
.LFB1:
	.cfi_startproc
	srai	a5,a0,63
	xor	a0,a5,a0
	sub	a0,a0,a5
	ret
	.cfi_endproc
.LFE1:
llabs:
.LFB2:
	.cfi_startproc
	srai	a5,a0,63
	xor	a0,a5,a0
	sub	a0,a0,a5
	ret
	.cfi_endproc
.LFE2:
div:
.LFB3:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	divw	a5,a0,a1
	remw	a0,a0,a1
	slli	a1,a0,32
	slli	a0,a5,32
	srli	a0,a0,32
	or	a0,a0,a1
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

# angles.s needs __factorial_series __odd_series __pair_add __pair_divide __pair_multiply __pair_root rint
	.weak	sin, cos, tan, atan2, atan, asin, acos
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
__angles_sine:
.LFB6:
	.cfi_startproc
	addi	sp,sp,-208
	.cfi_def_cfa_offset	208
	sd	ra,200(sp)
	sd	s0,192(sp)
	sd	s1,184(sp)
	sd	s2,176(sp)
	fsd	fs0,168(sp)
	fsd	fs1,160(sp)
	fsd	fs2,152(sp)
	fsd	fs3,144(sp)
	fsd	fs4,136(sp)
	fsd	fs5,128(sp)
	fsd	fs6,120(sp)
	fsd	fs7,112(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	.cfi_offset	18, -32
	.cfi_offset	40, -40
	.cfi_offset	41, -48
	.cfi_offset	50, -56
	.cfi_offset	51, -64
	.cfi_offset	52, -72
	.cfi_offset	53, -80
	.cfi_offset	54, -88
	.cfi_offset	55, -96
	fmv.d	fs0,fa0
	sd	zero,24(sp)
	fabs.d	fa5,fa0
	fld	fa4,.LC0,a5
	frflags	a4
	flt.d	a5,fa5,fa4
	fsflags	a4
	beq	a5,zero,.L8
	mv	s0,a0
	fld	fs3,.LC4,a5
	fld	fs4,.LC1,a5
	fld	fs5,.LC2,a5
	fld	fs6,.LC3,a5
	lla	s2,__angles_RIGHT_ANGLE+24
.L2:
	fabs.d	fa5,fs0
	fgt.d	a5,fa5,fs3
	bne	a5,zero,.L6
	fsd	fs0,16(sp)
	fmv.d	fa2,fs0
	fld	fa3,24(sp)
	fmv.d	fa0,fs0
	fmv.d	fa1,fa3
	call	__pair_multiply
	fsd	fa0,80(sp)
	fsd	fa1,88(sp)
	fneg.d	fa1,fa1
	fneg.d	fa0,fa0
	fsd	fa0,96(sp)
	fsd	fa1,104(sp)
	andi	s1,s0,1
	li	a1,2
	xori	a0,s1,1
	call	__factorial_series
	fmv.d	fs0,fa0
	fmv.d	fa5,fa1
	bne	s1,zero,.L7
	fld	fa2,16(sp)
	fld	fa3,24(sp)
	call	__pair_multiply
	fmv.d	fs0,fa0
	fmv.d	fa5,fa1
.L7:
	andi	s0,s0,2
	beq	s0,zero,.L4
	fneg.d	fs0,fs0
	fneg.d	fa5,fa5
	j	.L4
.L8:
	fsub.d	fs0,fa0,fa0
	fmv.d.x	fa5,zero
.L4:
	fmv.d	fa0,fs0
	fmv.d	fa1,fa5
	ld	ra,200(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,192(sp)
	.cfi_restore	8
	ld	s1,184(sp)
	.cfi_restore	9
	ld	s2,176(sp)
	.cfi_restore	18
	fld	fs0,168(sp)
	.cfi_restore	40
	fld	fs1,160(sp)
	.cfi_restore	41
	fld	fs2,152(sp)
	.cfi_restore	50
	fld	fs3,144(sp)
	.cfi_restore	51
	fld	fs4,136(sp)
	.cfi_restore	52
	fld	fs5,128(sp)
	.cfi_restore	53
	fld	fs6,120(sp)
	.cfi_restore	54
	fld	fs7,112(sp)
	.cfi_restore	55
	addi	sp,sp,208
	.cfi_def_cfa_offset	0
	jr	ra
.L6:
	.cfi_restore_state
	fdiv.d	fa0,fs0,fs4
	call	rint
	fmv.d	fs1,fa0
	fmul.d	fa0,fa0,fs5
	call	rint
	fmul.d	fa0,fa0,fs6
	fsub.d	fa0,fs1,fa0
	fcvt.w.d	a5,fa0,rtz
	addw	s0,a5,s0
	lla	s1,__angles_RIGHT_ANGLE
.L5:
	fld	fs2,0(s1)
	fmul.d	fs7,fs2,fs1
	fneg.d	fa2,fs7
	fsd	fa2,80(sp)
	sd	zero,88(sp)
	fmv.d.x	fa3,zero
	fmv.d	fa0,fs0
	fld	fa1,24(sp)
	call	__pair_add
	fnmsub.d	fa2,fs2,fs1,fs7
	fsd	fa2,96(sp)
	sd	zero,104(sp)
	fmv.d.x	fa3,zero
	call	__pair_add
	fsd	fa1,24(sp)
	fmv.d	fs0,fa0
	addi	s1,s1,8
	bne	s1,s2,.L5
	j	.L2
	.cfi_endproc
.LFE6:
__angles_other_side:
.LFB11:
	.cfi_startproc
	addi	sp,sp,-160
	.cfi_def_cfa_offset	160
	sd	ra,152(sp)
	fsd	fs0,136(sp)
	fsd	fs1,128(sp)
	.cfi_offset	1, -8
	.cfi_offset	40, -24
	.cfi_offset	41, -32
	fmv.d	fs0,fa0
	fld	fs1,.LC5,a5
	fmv.d	fa2,fa0
	fmv.d.x	fa3,zero
	fmv.d	fa0,fs1
	fmv.d	fa1,fa3
	call	__pair_add
	fsd	fa0,80(sp)
	fsd	fa1,88(sp)
	fneg.d	fa2,fs0
	fmv.d.x	fa3,zero
	fmv.d	fa0,fs1
	fmv.d	fa1,fa3
	call	__pair_add
	fmv.d	fa2,fa0
	fmv.d	fa3,fa1
	fld	fa0,80(sp)
	fld	fa1,88(sp)
	call	__pair_multiply
	ld	ra,152(sp)
	.cfi_restore	1
	fld	fs0,136(sp)
	.cfi_restore	40
	fld	fs1,128(sp)
	.cfi_restore	41
	addi	sp,sp,160
	.cfi_def_cfa_offset	0
	tail	__pair_root
	.cfi_endproc
.LFE11:
__angles_angle_of:
.LFB10:
	.cfi_startproc
	addi	sp,sp,-384
	.cfi_def_cfa_offset	384
	sd	ra,376(sp)
	sd	s0,368(sp)
	sd	s1,360(sp)
	sd	s2,352(sp)
	fsd	fs0,344(sp)
	fsd	fs1,336(sp)
	fsd	fs2,328(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	.cfi_offset	18, -32
	.cfi_offset	40, -40
	.cfi_offset	41, -48
	.cfi_offset	50, -56
	fmv.d	fa5,fa0
	fmv.d	fs2,fa4
	fsd	fa0,32(sp)
	fsd	fa1,40(sp)
	fsd	fa2,8(sp)
	ld	a5,8(sp)
	slti	s0,a5,0
	beq	s0,zero,.L17
	fneg.d	fa4,fa2
	fsd	fa4,8(sp)
	fneg.d	fa3,fa3
.L17:
	fld	fa4,8(sp)
	flt.d	s1,fa4,fa5
	ld	a5,40(sp)
	beq	s1,zero,.L45
	fsd	fa3,56(sp)
	sd	a5,72(sp)
	fmv.d	fa0,fa4
	fmv.d	fa2,fa5
.L20:
	fld	fa4,.LC1,a5
	fsd	fa4,80(sp)
	fld	fa4,.LC7,a5
	fsd	fa4,88(sp)
	fld	fa4,8(sp)
	feq.d	a5,fa4,fa4
	beq	a5,zero,.L34
	feq.d	a5,fa5,fa5
	beq	a5,zero,.L34
	fmv.d.x	fa5,zero
	feq.d	a5,fa2,fa5
	fld	fa5,.LC8,a4
	fld	fs0,.LC5,a4
	bne	a5,zero,.L22
	fgt.d	a5,fa2,fa5
	beq	a5,zero,.L46
.L22:
	fgt.d	a5,fa0,fa5
	fmv.d	fa0,fs0
	bne	a5,zero,.L25
	fmv.d.x	fa0,zero
.L25:
	sd	zero,104(sp)
.L28:
	fld	fs1,.LC9,a5
	lla	s2,.LC5
.L27:
	fgt.d	a5,fa0,fs1
	fld	fa1,104(sp)
	bne	a5,zero,.L29
	fsd	fa0,96(sp)
	fmv.d	fa2,fs0
	fmv.d.x	fa3,zero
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
	fmv.d	fs0,fa0
	fmv.d	fs1,fa1
	beq	s1,zero,.L30
	fneg.d	fa2,fa0
	fneg.d	fa3,fa1
	fld	fa0,80(sp)
	fld	fa1,88(sp)
	call	__pair_add
	fmv.d	fs0,fa0
	fmv.d	fs1,fa1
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
	fmv.d	fs0,fa0
.L32:
	fsgnj.d	fa0,fs0,fs2
.L16:
	ld	ra,376(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,368(sp)
	.cfi_restore	8
	ld	s1,360(sp)
	.cfi_restore	9
	ld	s2,352(sp)
	.cfi_restore	18
	fld	fs0,344(sp)
	.cfi_restore	40
	fld	fs1,336(sp)
	.cfi_restore	41
	fld	fs2,328(sp)
	.cfi_restore	50
	addi	sp,sp,384
	.cfi_def_cfa_offset	0
	jr	ra
.L45:
	.cfi_restore_state
	sd	a5,56(sp)
	fsd	fa3,72(sp)
	fmv.d	fa0,fa5
	fld	fa2,8(sp)
	j	.L20
.L46:
	fld	fa3,72(sp)
	fld	fa1,56(sp)
	call	__pair_divide
	fsd	fa1,104(sp)
	j	.L28
.L29:
	fld	fa5,0(s2)
	fsd	fa5,288(sp)
	sd	zero,296(sp)
	fsd	fa5,304(sp)
	sd	zero,312(sp)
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
	fsd	fa1,104(sp)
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
	fmv.d.x	fa4,zero
	feq.d	a5,fa0,fa4
	bne	a5,zero,.L50
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sd	ra,24(sp)
	.cfi_offset	1, -8
	li	a0,0
	call	__angles_sine
	ld	ra,24(sp)
	.cfi_restore	1
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	jr	ra
.L50:
	ret
	.cfi_endproc
.LFE7:
cos:
.LFB8:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sd	ra,24(sp)
	.cfi_offset	1, -8
	li	a0,1
	call	__angles_sine
	ld	ra,24(sp)
	.cfi_restore	1
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE8:
tan:
.LFB9:
	.cfi_startproc
	addi	sp,sp,-80
	.cfi_def_cfa_offset	80
	sd	ra,72(sp)
	fsd	fs0,56(sp)
	.cfi_offset	1, -8
	.cfi_offset	40, -24
	fmv.d	fs0,fa0
	fmv.d.x	fa5,zero
	feq.d	a5,fa0,fa5
	bne	a5,zero,.L58
	li	a0,0
	call	__angles_sine
	fsd	fa0,0(sp)
	fsd	fa1,8(sp)
	li	a0,1
	fmv.d	fa0,fs0
	call	__angles_sine
	fmv.d	fa2,fa0
	fmv.d	fa3,fa1
	fld	fa0,0(sp)
	fld	fa1,8(sp)
	call	__pair_divide
	fmv.d	fs0,fa0
.L58:
	fmv.d	fa0,fs0
	ld	ra,72(sp)
	.cfi_restore	1
	fld	fs0,56(sp)
	.cfi_restore	40
	addi	sp,sp,80
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE9:
atan2:
.LFB12:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	fmv.d	fa4,fa0
	fmv.d	fa2,fa1
	fmv.d.x	fa3,zero
	fabs.d	fa0,fa0
	fmv.d	fa1,fa3
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	tail	__angles_angle_of
	.cfi_endproc
.LFE12:
atan:
.LFB13:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	fmv.d	fa4,fa0
	fld	fa2,.LC5,a5
	fmv.d.x	fa3,zero
	fabs.d	fa0,fa0
	fmv.d	fa1,fa3
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	tail	__angles_angle_of
	.cfi_endproc
.LFE13:
asin:
.LFB14:
	.cfi_startproc
	addi	sp,sp,-64
	.cfi_def_cfa_offset	64
	sd	ra,56(sp)
	.cfi_offset	1, -8
	fabs.d	fa5,fa0
	fsd	fa0,8(sp)
	fsd	fa5,16(sp)
	sd	zero,24(sp)
	call	__angles_other_side
	fmv.d	fa2,fa0
	fmv.d	fa3,fa1
	fld	fa4,8(sp)
	fld	fa0,16(sp)
	fld	fa1,24(sp)
	ld	ra,56(sp)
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
	sd	ra,56(sp)
	.cfi_offset	1, -8
	fsd	fa0,8(sp)
	call	__angles_other_side
	fld	fa4,.LC5,a5
	fld	fa2,8(sp)
	fmv.d.x	fa3,zero
	ld	ra,56(sp)
	.cfi_restore	1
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
	bne	a5,zero,.L3
	ret
.L3:
	addiw	a0,a0,1
	addi	a4,a5,-1
	and	a5,a5,a4
	j	.L2
	.cfi_endproc
.LFE5:
__clzdi2:
.LFB6:
	.cfi_startproc
	mv	a5,a0
	li	a0,64
.L5:
	bne	a5,zero,.L6
	ret
.L6:
	addiw	a0,a0,-1
	srli	a5,a5,1
	j	.L5
	.cfi_endproc
.LFE6:
__ctzdi2:
.LFB7:
	.cfi_startproc
	not	a5,a0
	addi	a0,a0,-1
	and	a0,a5,a0
	tail	__popcountdi2
	.cfi_endproc
.LFE7:
__ffsdi2:
.LFB8:
	.cfi_startproc
	beq	a0,zero,.L10
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sd	ra,8(sp)
	.cfi_offset	1, -8
	call	__ctzdi2
	addiw	a0,a0,1
	ld	ra,8(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
.L10:
	li	a0,0
	ret
	.cfi_endproc
.LFE8:
__paritydi2:
.LFB9:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sd	ra,8(sp)
	.cfi_offset	1, -8
	call	__popcountdi2
	andi	a0,a0,1
	ld	ra,8(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE9:
__bswapdi2:
.LFB10:
	.cfi_startproc
	mv	a4,a0
	li	a3,8
	li	a0,0
.L18:
	slli	a5,a0,8
	andi	a2,a4,255
	or	a0,a2,a5
	srli	a4,a4,8
	addiw	a3,a3,-1
	bne	a3,zero,.L18
	ret
	.cfi_endproc
.LFE10:
__popcountsi2:
.LFB11:
	.cfi_startproc
	slli	a0,a0,32
	srli	a0,a0,32
	tail	__popcountdi2
	.cfi_endproc
.LFE11:
__clzsi2:
.LFB12:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sd	ra,8(sp)
	.cfi_offset	1, -8
	slli	a0,a0,32
	srli	a0,a0,32
	call	__clzdi2
	addiw	a0,a0,-32
	ld	ra,8(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE12:
__ctzsi2:
.LFB13:
	.cfi_startproc
	slli	a0,a0,32
	srli	a0,a0,32
	tail	__ctzdi2
	.cfi_endproc
.LFE13:
__ffssi2:
ffs:
.LFB14:
	.cfi_startproc
	slli	a0,a0,32
	srli	a0,a0,32
	tail	__ffsdi2
	.cfi_endproc
.LFE14:
__paritysi2:
.LFB15:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sd	ra,8(sp)
	.cfi_offset	1, -8
	slli	a0,a0,32
	srli	a0,a0,32
	call	__popcountdi2
	andi	a0,a0,1
	ld	ra,8(sp)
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
	sd	ra,8(sp)
	.cfi_offset	1, -8
	slli	a0,a0,32
	srli	a0,a0,32
	call	__bswapdi2
	srai	a0,a0,32
	ld	ra,8(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE16:

# ctype.s needs
	.weak	isalnum, isalpha, isascii, isblank, iscntrl, isdigit, isgraph, islower, isprint, ispunct, isspace, isupper, isxdigit, tolower, toupper
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
isalnum:
.LFB5:
	.cfi_startproc
	ori	a5,a0,32
	addiw	a5,a5,-97
	li	a4,25
	bleu	a5,a4,.L3
	addiw	a0,a0,-48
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
	addiw	a0,a0,-97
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
	addiw	a0,a0,-48
	sltiu	a0,a0,10
	ret
	.cfi_endproc
.LFE10:
isgraph:
.LFB11:
	.cfi_startproc
	addiw	a0,a0,-33
	sltiu	a0,a0,94
	ret
	.cfi_endproc
.LFE11:
islower:
.LFB12:
	.cfi_startproc
	addiw	a0,a0,-97
	sltiu	a0,a0,26
	ret
	.cfi_endproc
.LFE12:
isprint:
.LFB13:
	.cfi_startproc
	addiw	a0,a0,-32
	sltiu	a0,a0,95
	ret
	.cfi_endproc
.LFE13:
ispunct:
.LFB14:
	.cfi_startproc
	sext.w	a4,a0
	addiw	a3,a0,-33
	li	a5,93
	bgtu	a3,a5,.L18
	ori	a0,a0,32
	addiw	a5,a0,-97
	li	a3,25
	li	a0,0
	bleu	a5,a3,.L17
	addiw	a4,a4,-48
	li	a0,9
	sgtu	a0,a4,a0
	ret
.L18:
	li	a0,0
.L17:
	ret
	.cfi_endproc
.LFE14:
isspace:
.LFB15:
	.cfi_startproc
	li	a5,32
	beq	a0,a5,.L22
	addiw	a0,a0,-9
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
	addiw	a0,a0,-65
	sltiu	a0,a0,26
	ret
	.cfi_endproc
.LFE16:
isxdigit:
.LFB17:
	.cfi_startproc
	addiw	a4,a0,-48
	li	a5,9
	bleu	a4,a5,.L26
	ori	a0,a0,32
	addiw	a0,a0,-97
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
	addiw	a4,a0,-65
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
	addiw	a4,a0,-97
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
	addiw	a5,a5,-1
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
	mv	a7,a1
	mv	a4,a2
	addi	a6,a0,12
	lw	a5,0(a0)
	add	a3,a6,a5
	li	a1,799
	bne	a2,zero,.L17
.L18:
	addi	a5,a5,9
	add	a2,a6,a5
	mv	a1,a2
	li	t1,10
.L20:
	bgtu	a3,a6,.L21
	bne	a4,zero,.L22
	addi	a4,a0,21
	sub	a4,a4,a1
	lw	a5,4(a0)
	addw	a5,a5,a4
	sw	a5,4(a0)
	tail	__decimal_settle
.L19:
	add	a3,a0,a5
	sb	zero,12(a3)
	addi	a5,a5,1
	add	a3,a6,a5
.L17:
	sext.w	a2,a5
	lw	t1,4(a0)
	ble	t1,a2,.L18
	ble	a2,a1,.L19
	j	.L18
.L21:
	lbu	a5,-1(a3)
	sllw	a5,a5,a7
	addw	a4,a5,a4
	addi	a3,a3,-1
.L22:
	addi	a1,a1,-1
	remuw	a5,a4,t1
	sb	a5,0(a1)
	divuw	a4,a4,t1
	j	.L20
	.cfi_endproc
.LFE7:
__scale:
.LFB9:
	.cfi_startproc
	addi	sp,sp,-80
	.cfi_def_cfa_offset	80
	sd	ra,72(sp)
	sd	s0,64(sp)
	sd	s1,56(sp)
	sd	s2,48(sp)
	sd	s3,40(sp)
	sd	s4,32(sp)
	sd	s5,24(sp)
	sd	s6,16(sp)
	sd	s7,8(sp)
	sd	s8,0(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	.cfi_offset	18, -32
	.cfi_offset	19, -40
	.cfi_offset	20, -48
	.cfi_offset	21, -56
	.cfi_offset	22, -64
	.cfi_offset	23, -72
	.cfi_offset	24, -80
	mv	s8,a0
	mv	s0,a1
	li	s5,27
	li	s6,-27
	addi	s1,a0,12
	addi	s3,a0,821
	li	s7,1
	li	s4,10
.L25:
	bne	s0,zero,.L35
	ld	ra,72(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,64(sp)
	.cfi_restore	8
	ld	s1,56(sp)
	.cfi_restore	9
	ld	s2,48(sp)
	.cfi_restore	18
	ld	s3,40(sp)
	.cfi_restore	19
	ld	s4,32(sp)
	.cfi_restore	20
	ld	s5,24(sp)
	.cfi_restore	21
	ld	s6,16(sp)
	.cfi_restore	22
	ld	s7,8(sp)
	.cfi_restore	23
	ld	s8,0(sp)
	.cfi_restore	24
	addi	sp,sp,80
	.cfi_def_cfa_offset	0
	jr	ra
.L35:
	.cfi_restore_state
	bgt	s0,s5,.L36
	mv	a5,s0
	bge	s0,s6,.L27
	li	a5,-27
.L27:
	sext.w	s2,a5
	bgt	s0,zero,.L26
	negw	a4,a5
	lw	a3,0(s8)
	add	a3,s1,a3
	sllw	a1,s7,a4
	addiw	a1,a1,-1
	mv	a2,s1
	li	a5,0
.L30:
	bgtu	a3,a2,.L34
	beq	a5,zero,.L33
	beq	s3,a2,.L31
	mulw	a5,s4,a5
	li	a0,0
	j	.L32
.L36:
	li	s2,27
.L26:
	li	a2,0
	mv	a1,s2
	mv	a0,s8
	call	__multiply_add
.L29:
	subw	s0,s0,s2
	j	.L25
.L34:
	beq	s3,a2,.L31
	mulw	a5,s4,a5
	lbu	a0,0(a2)
.L32:
	addw	a5,a5,a0
	addi	a2,a2,1
	srlw	a0,a5,a4
	sb	a0,-1(a2)
	and	a5,a1,a5
	sext.w	a5,a5
	j	.L30
.L31:
	li	a5,1
	sw	a5,8(s8)
.L33:
	mv	a1,s1
	mv	a0,s8
	call	__decimal_settle
	j	.L29
	.cfi_endproc
.LFE9:
__round:
.LFB10:
	.cfi_startproc
	lw	a4,0(a0)
	ble	a4,a1,.L41
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sd	ra,24(sp)
	sd	s0,16(sp)
	sd	s1,8(sp)
	sd	s2,0(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	.cfi_offset	18, -32
	mv	s1,a0
	mv	s0,a1
	addiw	a5,a1,1
	li	s2,1
	blt	a5,a4,.L43
	lw	a5,8(a0)
	bne	a5,zero,.L43
	addiw	a1,a1,-1
	call	__digit_at
	andi	s2,a0,1
.L43:
	mv	a1,s0
	mv	a0,s1
	call	__digit_at
	addw	a0,a0,s2
	li	a5,5
	ble	a0,a5,.L44
	mv	a5,s0
	li	a4,9
.L46:
	sext.w	s0,a5
	beq	s0,zero,.L45
	addi	a5,a5,-1
	add	a3,s1,a5
	lbu	a3,12(a3)
	beq	a3,a4,.L46
.L47:
	addiw	a5,s0,-1
	add	a5,s1,a5
	lbu	a4,12(a5)
	addiw	a4,a4,1
	sb	a4,12(a5)
.L44:
	addi	a1,s1,12
	sext.w	a2,s0
	bge	s0,zero,.L48
	li	a2,0
.L48:
	add	a2,a1,a2
	mv	a0,s1
	ld	ra,24(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,16(sp)
	.cfi_restore	8
	ld	s1,8(sp)
	.cfi_restore	9
	ld	s2,0(sp)
	.cfi_restore	18
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	tail	__decimal_settle
.L45:
	.cfi_restore_state
	sb	zero,12(s1)
	lw	a5,4(s1)
	addiw	a5,a5,1
	sw	a5,4(s1)
	li	s0,1
	j	.L47
.L41:
	.cfi_def_cfa_offset	0
	.cfi_restore	1
	.cfi_restore	8
	.cfi_restore	9
	.cfi_restore	18
	ret
	.cfi_endproc
.LFE10:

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
	.align	3
.LC0:
	.string	": "
	.align	3
.LC1:
	.string	""
	.align	3
.LC2:
	.string	"%s%s%s\n"
	.text
perror:
.LFB6:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sd	ra,24(sp)
	sd	s0,16(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	ld	s0,stderr
	beq	a0,zero,.L10
	mv	a2,a0
	lbu	a5,0(a0)
	lla	a3,.LC0
	bne	a5,zero,.L8
.L10:
	lla	a2,.LC1
	mv	a3,a2
.L8:
	sd	a2,8(sp)
	sd	a3,0(sp)
	lw	a0,__error_number
	call	strerror
	mv	a4,a0
	ld	a3,0(sp)
	ld	a2,8(sp)
	lla	a1,.LC2
	mv	a0,s0
	ld	ra,24(sp)
	.cfi_restore	1
	ld	s0,16(sp)
	.cfi_restore	8
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	tail	fprintf
	.cfi_endproc
.LFE6:
	.section .rodata
	.align	3
.LC3:
	.string	"%s:%u: %s: Assertion `%s' failed.\n"
	.text
__assert_fail:
.LFB7:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sd	ra,8(sp)
	.cfi_offset	1, -8
	mv	a5,a0
	mv	a4,a3
	mv	a3,a2
	mv	a2,a1
	lla	a1,.LC3
	ld	a0,stderr
	call	fprintf
	call	__abort
	.cfi_endproc
.LFE7:
__assert_func:
.LFB8:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sd	ra,8(sp)
	.cfi_offset	1, -8
	mv	a5,a3
	mv	a3,a2
	mv	a2,a1
	mv	a1,a0
	mv	a0,a5
	call	__assert_fail
	.cfi_endproc
.LFE8:
	.section .rodata
	.align	3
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
	addiw	a3,a5,1
	sw	a3,0(a4)
	slli	a5,a5,3
	lla	a4,__exit_handlers
	add	a5,a4,a5
	sd	a0,0(a5)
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
	sd	ra,8(sp)
	sd	s0,0(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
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
	addi	sp,sp,-48
	.cfi_def_cfa_offset	48
	sd	ra,40(sp)
	sd	s0,32(sp)
	sd	s1,24(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	lla	s0,__exit_handler_count
	lla	s1,__exit_handlers
.L8:
	lw	a5,0(s0)
	bne	a5,zero,.L9
	call	.Lleave
.L9:
	sd	a0,8(sp)
	addiw	a4,a5,-1
	sw	a4,0(s0)
	slli	a5,a4,3
	add	a5,s1,a5
	ld	a5,0(a5)
	jalr	a5
	ld	a0,8(sp)
	j	.L8
	.cfi_endproc
.LFE7:
__abort:
abort:
.LFB8:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sd	ra,8(sp)
	.cfi_offset	1, -8
	li	a0,134
	call	.Lleave
	.cfi_endproc
.LFE8:
	.local	__exit_handler_count
	.comm	__exit_handler_count,4,4
	.local	__exit_handlers
	.comm	__exit_handlers,264,8

# files.s needs __call __error_number __open __seek
	.weak	fclose, freopen, fopen, fseek, ftell, rewind, fgetpos, fsetpos, fileno
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
fclose:
.LFB5:
	.cfi_startproc
	lbu	a5,36(a0)
	sb	zero,36(a0)
	ld	a4,8(a0)
	sd	a4,0(a0)
	beq	a5,zero,.L3
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sd	ra,8(sp)
	.cfi_offset	1, -8
	li	a3,57
	li	a2,0
	li	a1,0
	lw	a0,32(a0)
	call	__call
	sext.w	a0,a0
	ld	ra,8(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
.L3:
	li	a0,-1
	ret
	.cfi_endproc
.LFE5:
freopen:
.LFB6:
	.cfi_startproc
	addi	sp,sp,-48
	.cfi_def_cfa_offset	48
	sd	ra,40(sp)
	sd	s0,32(sp)
	sd	s1,24(sp)
	sd	s2,16(sp)
	sd	s3,8(sp)
	sd	s4,0(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	.cfi_offset	18, -32
	.cfi_offset	19, -40
	.cfi_offset	20, -48
	mv	s4,a0
	mv	s2,a1
	mv	s0,a2
	lbu	a4,0(a1)
	lbu	a5,36(a2)
	li	a3,119
	bne	a4,a3,.L9
	beq	a5,zero,.L10
	mv	a0,a2
	call	fclose
.L10:
	li	s3,2
	li	s1,576
	j	.L13
.L9:
	li	a3,97
	bne	a4,a3,.L11
	bne	a5,zero,.L12
.L14:
	li	s3,2
	li	s1,1088
.L13:
	li	a4,43
	li	a3,120
.L16:
	lbu	a5,0(s2)
	bne	a5,zero,.L19
	addiw	a1,s3,-1
	or	a1,s1,a1
	sext.w	a1,a1
	mv	a0,s4
	call	__open
	sw	a0,32(s0)
	blt	a0,zero,.L17
	andi	s1,s1,1024
	beq	s1,zero,.L22
	li	a5,2
	bne	s3,a5,.L22
	li	a2,2
	li	a1,0
	call	__seek
.L22:
	sb	s3,36(s0)
	sb	zero,38(s0)
	sb	zero,37(s0)
	j	.L21
.L12:
	mv	a0,a2
	call	fclose
	j	.L14
.L11:
	beq	a5,zero,.L15
	mv	a0,a2
	call	fclose
.L15:
	lbu	a4,0(s2)
	li	a5,114
	beq	a4,a5,.L23
	li	a5,22
	sw	a5,__error_number,a4
.L17:
	li	s0,0
.L21:
	mv	a0,s0
	ld	ra,40(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,32(sp)
	.cfi_restore	8
	ld	s1,24(sp)
	.cfi_restore	9
	ld	s2,16(sp)
	.cfi_restore	18
	ld	s3,8(sp)
	.cfi_restore	19
	ld	s4,0(sp)
	.cfi_restore	20
	addi	sp,sp,48
	.cfi_def_cfa_offset	0
	jr	ra
.L23:
	.cfi_restore_state
	li	s3,1
	li	s1,0
	j	.L13
.L19:
	beq	a5,a4,.L24
	bne	a5,a3,.L18
	ori	s1,s1,128
.L18:
	addi	s2,s2,1
	j	.L16
.L24:
	li	s3,3
	j	.L18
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
.L37:
	sd	a3,16(a4)
	lbu	a7,36(a4)
	bne	a7,zero,.L36
	li	a4,40
	mul	a5,a5,a4
	add	a2,a2,a5
	tail	freopen
.L36:
	addi	a5,a5,1
	addi	a3,a3,256
	addi	a4,a4,40
	bne	a5,a6,.L37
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
	sd	ra,8(sp)
	sd	s0,0(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	mv	s0,a0
	li	a5,1
	bne	a2,a5,.L40
	ld	a5,8(a0)
	ld	a4,0(a0)
	sub	a5,a5,a4
	sub	a1,a1,a5
.L40:
	lw	a0,32(s0)
	call	__seek
	li	a5,-1
	blt	a0,zero,.L41
	ld	a5,8(s0)
	sd	a5,0(s0)
	sb	zero,37(s0)
	li	a5,0
.L41:
	mv	a0,a5
	ld	ra,8(sp)
	.cfi_restore	1
	ld	s0,0(sp)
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
	sd	ra,8(sp)
	sd	s0,0(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	mv	s0,a0
	li	a2,1
	li	a1,0
	lw	a0,32(a0)
	call	__seek
	blt	a0,zero,.L44
	ld	a5,8(s0)
	ld	a4,0(s0)
	sub	a5,a5,a4
	sub	a0,a0,a5
.L44:
	ld	ra,8(sp)
	.cfi_restore	1
	ld	s0,0(sp)
	.cfi_restore	8
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE9:
rewind:
.LFB10:
	.cfi_startproc
	sb	zero,38(a0)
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
	sd	ra,8(sp)
	sd	s0,0(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	mv	s0,a1
	call	ftell
	sd	a0,0(s0)
	srai	a0,a0,63
	sext.w	a0,a0
	ld	ra,8(sp)
	.cfi_restore	1
	ld	s0,0(sp)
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
	ld	a1,0(a1)
	tail	fseek
	.cfi_endproc
.LFE12:
fileno:
.LFB13:
	.cfi_startproc
	lw	a0,32(a0)
	ret
	.cfi_endproc
.LFE13:
	.local	__files_buffers
	.comm	__files_buffers,4096,8
	.local	__files_files
	.comm	__files_files,640,8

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
	sd	ra,8(sp)
	.cfi_offset	1, -8
	fcvt.d.s	fa0,fa0
	call	fabs
	fcvt.s.d	fa0,fa0
	ld	ra,8(sp)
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
	sd	ra,8(sp)
	.cfi_offset	1, -8
	fcvt.d.s	fa0,fa0
	call	sqrt
	fcvt.s.d	fa0,fa0
	ld	ra,8(sp)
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
	sd	ra,8(sp)
	.cfi_offset	1, -8
	fcvt.d.s	fa0,fa0
	call	cbrt
	fcvt.s.d	fa0,fa0
	ld	ra,8(sp)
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
	sd	ra,8(sp)
	.cfi_offset	1, -8
	fcvt.d.s	fa0,fa0
	call	floor
	fcvt.s.d	fa0,fa0
	ld	ra,8(sp)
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
	sd	ra,8(sp)
	.cfi_offset	1, -8
	fcvt.d.s	fa0,fa0
	call	ceil
	fcvt.s.d	fa0,fa0
	ld	ra,8(sp)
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
	sd	ra,8(sp)
	.cfi_offset	1, -8
	fcvt.d.s	fa0,fa0
	call	trunc
	fcvt.s.d	fa0,fa0
	ld	ra,8(sp)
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
	sd	ra,8(sp)
	.cfi_offset	1, -8
	fcvt.d.s	fa0,fa0
	call	round
	fcvt.s.d	fa0,fa0
	ld	ra,8(sp)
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
	sd	ra,8(sp)
	.cfi_offset	1, -8
	fcvt.d.s	fa0,fa0
	call	rint
	fcvt.s.d	fa0,fa0
	ld	ra,8(sp)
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
	sd	ra,8(sp)
	.cfi_offset	1, -8
	fcvt.d.s	fa0,fa0
	call	exp
	fcvt.s.d	fa0,fa0
	ld	ra,8(sp)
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
	sd	ra,8(sp)
	.cfi_offset	1, -8
	fcvt.d.s	fa0,fa0
	call	exp2
	fcvt.s.d	fa0,fa0
	ld	ra,8(sp)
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
	sd	ra,8(sp)
	.cfi_offset	1, -8
	fcvt.d.s	fa0,fa0
	call	log
	fcvt.s.d	fa0,fa0
	ld	ra,8(sp)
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
	sd	ra,8(sp)
	.cfi_offset	1, -8
	fcvt.d.s	fa0,fa0
	call	log2
	fcvt.s.d	fa0,fa0
	ld	ra,8(sp)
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
	sd	ra,8(sp)
	.cfi_offset	1, -8
	fcvt.d.s	fa0,fa0
	call	log10
	fcvt.s.d	fa0,fa0
	ld	ra,8(sp)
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
	sd	ra,8(sp)
	.cfi_offset	1, -8
	fcvt.d.s	fa0,fa0
	call	sinh
	fcvt.s.d	fa0,fa0
	ld	ra,8(sp)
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
	sd	ra,8(sp)
	.cfi_offset	1, -8
	fcvt.d.s	fa0,fa0
	call	cosh
	fcvt.s.d	fa0,fa0
	ld	ra,8(sp)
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
	sd	ra,8(sp)
	.cfi_offset	1, -8
	fcvt.d.s	fa0,fa0
	call	tanh
	fcvt.s.d	fa0,fa0
	ld	ra,8(sp)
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
	sd	ra,8(sp)
	.cfi_offset	1, -8
	fcvt.d.s	fa0,fa0
	call	sin
	fcvt.s.d	fa0,fa0
	ld	ra,8(sp)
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
	sd	ra,8(sp)
	.cfi_offset	1, -8
	fcvt.d.s	fa0,fa0
	call	cos
	fcvt.s.d	fa0,fa0
	ld	ra,8(sp)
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
	sd	ra,8(sp)
	.cfi_offset	1, -8
	fcvt.d.s	fa0,fa0
	call	tan
	fcvt.s.d	fa0,fa0
	ld	ra,8(sp)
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
	sd	ra,8(sp)
	.cfi_offset	1, -8
	fcvt.d.s	fa0,fa0
	call	asin
	fcvt.s.d	fa0,fa0
	ld	ra,8(sp)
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
	sd	ra,8(sp)
	.cfi_offset	1, -8
	fcvt.d.s	fa0,fa0
	call	acos
	fcvt.s.d	fa0,fa0
	ld	ra,8(sp)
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
	sd	ra,8(sp)
	.cfi_offset	1, -8
	fcvt.d.s	fa0,fa0
	call	atan
	fcvt.s.d	fa0,fa0
	ld	ra,8(sp)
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
	sd	ra,8(sp)
	.cfi_offset	1, -8
	fcvt.d.s	fa1,fa1
	fcvt.d.s	fa0,fa0
	call	pow
	fcvt.s.d	fa0,fa0
	ld	ra,8(sp)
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
	sd	ra,8(sp)
	.cfi_offset	1, -8
	fcvt.d.s	fa1,fa1
	fcvt.d.s	fa0,fa0
	call	fmod
	fcvt.s.d	fa0,fa0
	ld	ra,8(sp)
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
	sd	ra,8(sp)
	.cfi_offset	1, -8
	fcvt.d.s	fa1,fa1
	fcvt.d.s	fa0,fa0
	call	fmin
	fcvt.s.d	fa0,fa0
	ld	ra,8(sp)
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
	sd	ra,8(sp)
	.cfi_offset	1, -8
	fcvt.d.s	fa1,fa1
	fcvt.d.s	fa0,fa0
	call	fmax
	fcvt.s.d	fa0,fa0
	ld	ra,8(sp)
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
	sd	ra,8(sp)
	.cfi_offset	1, -8
	fcvt.d.s	fa1,fa1
	fcvt.d.s	fa0,fa0
	call	hypot
	fcvt.s.d	fa0,fa0
	ld	ra,8(sp)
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
	sd	ra,8(sp)
	.cfi_offset	1, -8
	fcvt.d.s	fa1,fa1
	fcvt.d.s	fa0,fa0
	call	atan2
	fcvt.s.d	fa0,fa0
	ld	ra,8(sp)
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
	sd	ra,8(sp)
	.cfi_offset	1, -8
	fcvt.d.s	fa1,fa1
	fcvt.d.s	fa0,fa0
	call	copysign
	fcvt.s.d	fa0,fa0
	ld	ra,8(sp)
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
	sd	ra,40(sp)
	sd	s0,32(sp)
	sd	s1,24(sp)
	fsd	fs0,8(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	.cfi_offset	40, -40
	fmv.d	fs0,fa0
	mv	s1,a0
	mv	s0,a1
	call	sin
	fsd	fa0,0(s1)
	fmv.d	fa0,fs0
	call	cos
	fsd	fa0,0(s0)
	ld	ra,40(sp)
	.cfi_restore	1
	ld	s0,32(sp)
	.cfi_restore	8
	ld	s1,24(sp)
	.cfi_restore	9
	fld	fs0,8(sp)
	.cfi_restore	40
	addi	sp,sp,48
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE29:
sincosf:
.LFB30:
	.cfi_startproc
	addi	sp,sp,-48
	.cfi_def_cfa_offset	48
	sd	ra,40(sp)
	sd	s0,32(sp)
	sd	s1,24(sp)
	fsd	fs0,8(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	.cfi_offset	40, -40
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
	ld	ra,40(sp)
	.cfi_restore	1
	ld	s0,32(sp)
	.cfi_restore	8
	ld	s1,24(sp)
	.cfi_restore	9
	fld	fs0,8(sp)
	.cfi_restore	40
	addi	sp,sp,48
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
	addi	sp,sp,-80
	.cfi_def_cfa_offset	80
	sd	ra,72(sp)
	sd	s0,64(sp)
	sd	s1,56(sp)
	sd	s2,48(sp)
	sd	s3,40(sp)
	sd	s4,32(sp)
	sd	s5,24(sp)
	sd	s6,16(sp)
	sd	s7,8(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	.cfi_offset	18, -32
	.cfi_offset	19, -40
	.cfi_offset	20, -48
	.cfi_offset	21, -56
	.cfi_offset	22, -64
	.cfi_offset	23, -72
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
	sd	a0,0(s2)
	sd	s4,0(s3)
.L4:
	addi	a4,s0,1
	ld	a5,0(s2)
	add	a5,a5,s0
	sb	s1,0(a5)
	ld	a5,0(s2)
	add	a5,a5,a4
	sb	zero,0(a5)
	mv	s0,a4
	j	.L2
.L7:
	mv	a0,s5
	call	__get
	mv	s1,a0
	beq	a0,s7,.L11
	ld	a0,0(s2)
	beq	a0,zero,.L3
	addi	a5,s0,2
	ld	a4,0(s3)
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
	ld	ra,72(sp)
	.cfi_restore	1
	ld	s0,64(sp)
	.cfi_restore	8
	ld	s1,56(sp)
	.cfi_restore	9
	ld	s2,48(sp)
	.cfi_restore	18
	ld	s3,40(sp)
	.cfi_restore	19
	ld	s4,32(sp)
	.cfi_restore	20
	ld	s5,24(sp)
	.cfi_restore	21
	ld	s6,16(sp)
	.cfi_restore	22
	ld	s7,8(sp)
	.cfi_restore	23
	addi	sp,sp,80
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
	sd	ra,8(sp)
	sd	s0,0(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	mv	s0,a0
	ld	a1,16(a0)
	bne	a1,zero,.L2
	lbu	a4,36(a0)
	li	a5,1
	bne	a4,a5,.L3
	ld	a5,0(a0)
	lbu	a4,0(a5)
	bne	a4,zero,.L12
.L3:
	li	a0,-1
.L5:
	ld	ra,8(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,0(sp)
	.cfi_restore	8
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
.L2:
	.cfi_restore_state
	ld	a4,0(a0)
	ld	a5,8(a0)
	bne	a4,a5,.L6
	lbu	a5,37(a0)
	bne	a5,zero,.L3
	lbu	a5,36(a0)
	andi	a5,a5,1
	bne	a5,zero,.L7
.L10:
	addi	s0,s0,38
.L8:
	li	a5,1
	sb	a5,0(s0)
	j	.L3
.L7:
	li	a3,63
	li	a2,255
	addi	a1,a1,1
	lw	a0,32(a0)
	call	__call
	bgt	a0,zero,.L9
	bne	a0,zero,.L10
	addi	s0,s0,37
	j	.L8
.L9:
	ld	a5,16(s0)
	ld	a3,24(s0)
	addi	a3,a3,-1
	ld	a4,0(s0)
	add	a4,a4,a3
	sub	a4,a4,a5
	sd	a4,24(s0)
	addi	a5,a5,1
	sd	a5,0(s0)
	add	a5,a5,a0
	sd	a5,8(s0)
.L6:
	ld	a5,0(s0)
.L12:
	addi	a4,a5,1
	sd	a4,0(s0)
	lbu	a0,0(a5)
	j	.L5
	.cfi_endproc
.LFE5:
getchar:
.LFB6:
	.cfi_startproc
	ld	a0,stdin
	tail	__get
	.cfi_endproc
.LFE6:
ungetc:
.LFB7:
	.cfi_startproc
	ld	a4,0(a1)
	ld	a5,8(a1)
	bne	a4,a5,.L15
	ld	a5,16(a1)
	beq	a5,zero,.L15
	addi	a5,a5,256
	sd	a5,8(a1)
	sd	a5,0(a1)
.L15:
	li	a5,-1
	beq	a0,a5,.L16
	ld	a5,0(a1)
	ld	a4,16(a1)
	beq	a5,a4,.L17
	sb	zero,37(a1)
	addi	a4,a5,-1
	sd	a4,0(a1)
	sb	a0,-1(a5)
	andi	a0,a0,0xff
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
	addi	sp,sp,-64
	.cfi_def_cfa_offset	64
	sd	ra,56(sp)
	sd	s0,48(sp)
	sd	s1,40(sp)
	sd	s2,32(sp)
	sd	s3,24(sp)
	sd	s4,16(sp)
	sd	s5,8(sp)
	sd	s6,0(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	.cfi_offset	18, -32
	.cfi_offset	19, -40
	.cfi_offset	20, -48
	.cfi_offset	21, -56
	.cfi_offset	22, -64
	mv	s0,a0
	mv	s2,a1
	mv	s4,a2
	li	s1,0
	li	a0,0
	li	s6,10
	li	s5,-1
.L22:
	sext.w	s3,s1
	addiw	a5,s1,1
	bge	a5,s2,.L23
	beq	a0,s6,.L23
	mv	a0,s4
	call	__get
	bne	a0,s5,.L24
	bne	s3,zero,.L26
.L28:
	li	s0,0
	j	.L30
.L24:
	add	a5,s0,s1
	sb	a0,0(a5)
	addi	s1,s1,1
	j	.L22
.L23:
	ble	s2,zero,.L28
.L26:
	add	s3,s0,s3
	sb	zero,0(s3)
.L30:
	mv	a0,s0
	ld	ra,56(sp)
	.cfi_restore	1
	ld	s0,48(sp)
	.cfi_restore	8
	ld	s1,40(sp)
	.cfi_restore	9
	ld	s2,32(sp)
	.cfi_restore	18
	ld	s3,24(sp)
	.cfi_restore	19
	ld	s4,16(sp)
	.cfi_restore	20
	ld	s5,8(sp)
	.cfi_restore	21
	ld	s6,0(sp)
	.cfi_restore	22
	addi	sp,sp,64
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE8:
gets:
.LFB9:
	.cfi_startproc
	addi	sp,sp,-64
	.cfi_def_cfa_offset	64
	sd	ra,56(sp)
	sd	s0,48(sp)
	sd	s1,40(sp)
	sd	s2,32(sp)
	sd	s3,24(sp)
	sd	s4,16(sp)
	sd	s5,8(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	.cfi_offset	18, -32
	.cfi_offset	19, -40
	.cfi_offset	20, -48
	.cfi_offset	21, -56
	mv	s0,a0
	li	s2,0
	lla	s4,stdin
	li	s5,-1
	li	s3,10
.L33:
	sext.w	s1,s2
	ld	a0,0(s4)
	call	__get
	beq	a0,s5,.L34
	bne	a0,s3,.L35
.L37:
	add	s1,s0,s1
	sb	zero,0(s1)
.L39:
	mv	a0,s0
	ld	ra,56(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,48(sp)
	.cfi_restore	8
	ld	s1,40(sp)
	.cfi_restore	9
	ld	s2,32(sp)
	.cfi_restore	18
	ld	s3,24(sp)
	.cfi_restore	19
	ld	s4,16(sp)
	.cfi_restore	20
	ld	s5,8(sp)
	.cfi_restore	21
	addi	sp,sp,64
	.cfi_def_cfa_offset	0
	jr	ra
.L35:
	.cfi_restore_state
	add	a5,s0,s2
	sb	a0,0(a5)
	addi	s2,s2,1
	j	.L33
.L34:
	bne	s1,zero,.L37
	li	s0,0
	j	.L39
	.cfi_endproc
.LFE9:
fread:
.LFB10:
	.cfi_startproc
	addi	sp,sp,-64
	.cfi_def_cfa_offset	64
	sd	ra,56(sp)
	sd	s0,48(sp)
	sd	s1,40(sp)
	sd	s2,32(sp)
	sd	s3,24(sp)
	sd	s4,16(sp)
	sd	s5,8(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	.cfi_offset	18, -32
	.cfi_offset	19, -40
	.cfi_offset	20, -48
	.cfi_offset	21, -56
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
	ld	ra,56(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,48(sp)
	.cfi_restore	8
	ld	s1,40(sp)
	.cfi_restore	9
	ld	s2,32(sp)
	.cfi_restore	18
	ld	s3,24(sp)
	.cfi_restore	19
	ld	s4,16(sp)
	.cfi_restore	20
	ld	s5,8(sp)
	.cfi_restore	21
	addi	sp,sp,64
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
	lbu	a0,37(a0)
	ret
	.cfi_endproc
.LFE11:
ferror:
.LFB12:
	.cfi_startproc
	lbu	a0,38(a0)
	ret
	.cfi_endproc
.LFE12:
clearerr:
.LFB13:
	.cfi_startproc
	sb	zero,38(a0)
	sb	zero,37(a0)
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
	addiw	a0,a0,-48
	li	a4,9
	bleu	a0,a4,.L3
	ori	a5,a5,32
	addiw	a3,a5,-97
	li	a4,25
	li	a0,36
	bgtu	a3,a4,.L3
	addiw	a0,a5,-87
.L3:
	ret
	.cfi_endproc
.LFE5:
__read_integer:
.LFB6:
	.cfi_startproc
	addi	sp,sp,-80
	.cfi_def_cfa_offset	80
	sd	ra,72(sp)
	sd	s0,64(sp)
	sd	s1,56(sp)
	sd	s2,48(sp)
	sd	s3,40(sp)
	sd	s4,32(sp)
	sd	s5,24(sp)
	sd	s6,16(sp)
	sd	s7,8(sp)
	sd	s8,0(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	.cfi_offset	18, -32
	.cfi_offset	19, -40
	.cfi_offset	20, -48
	.cfi_offset	21, -56
	.cfi_offset	22, -64
	.cfi_offset	23, -72
	.cfi_offset	24, -80
	mv	s7,a0
	mv	s3,a1
	mv	s1,a2
	mv	s5,a3
	mv	s2,a0
	li	a5,32
	li	a4,4
.L9:
	lbu	s6,0(s2)
	beq	s6,a5,.L6
	addiw	a3,s6,-9
	bleu	a3,a4,.L6
	addiw	a5,s6,-43
	andi	a5,a5,253
	seqz	a5,a5
	add	s2,s2,a5
	andi	a5,s1,15
	beq	a5,zero,.L7
.L8:
	addiw	a5,s1,-2
	li	a4,34
	bleu	a5,a4,.L13
	li	a5,22
	sw	a5,__error_number,a4
	li	s0,0
.L5:
	mv	a0,s0
	ld	ra,72(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,64(sp)
	.cfi_restore	8
	ld	s1,56(sp)
	.cfi_restore	9
	ld	s2,48(sp)
	.cfi_restore	18
	ld	s3,40(sp)
	.cfi_restore	19
	ld	s4,32(sp)
	.cfi_restore	20
	ld	s5,24(sp)
	.cfi_restore	21
	ld	s6,16(sp)
	.cfi_restore	22
	ld	s7,8(sp)
	.cfi_restore	23
	ld	s8,0(sp)
	.cfi_restore	24
	addi	sp,sp,80
	.cfi_def_cfa_offset	0
	jr	ra
.L6:
	.cfi_restore_state
	addi	s2,s2,1
	j	.L9
.L7:
	lbu	a4,0(s2)
	li	a5,48
	bne	a4,a5,.L10
	lbu	a5,1(s2)
	ori	a5,a5,32
	li	a4,120
	bne	a5,a4,.L12
	lbu	a0,2(s2)
	call	__digit_value
	li	a5,15
	bgt	a0,a5,.L12
	li	a5,31
	bgt	s1,a5,.L8
	addi	s2,s2,2
	li	s1,16
.L13:
	li	s4,0
	li	s0,0
	li	s8,-1
	srli	s8,s8,32
.L15:
	lbu	a0,0(s2)
	call	__digit_value
	blt	a0,s1,.L17
	beq	s3,zero,.L18
	sd	s7,0(s3)
.L18:
	li	a5,-1
	srli	a4,a5,1
	bne	s5,a4,.L19
	li	a4,45
	bne	s6,a4,.L20
	bne	s4,zero,.L21
	slli	a5,a5,63
	bleu	s0,a5,.L22
.L21:
	li	a5,34
	sw	a5,__error_number,a4
	li	s0,-1
	slli	s0,s0,63
	j	.L5
.L10:
	bne	s1,zero,.L8
	li	s1,10
	j	.L13
.L12:
	bne	s1,zero,.L8
	li	s1,8
	j	.L13
.L17:
	and	a5,s0,s8
	mul	a5,a5,s1
	slli	a0,a0,32
	srli	a0,a0,32
	add	a5,a5,a0
	srli	s0,s0,32
	mul	s0,s0,s1
	srli	a4,a5,32
	add	s0,s0,a4
	srli	a4,s0,32
	or	s4,s4,a4
	sext.w	s4,s4
	slli	s0,s0,32
	and	a5,a5,s8
	or	s0,s0,a5
	addi	s2,s2,1
	mv	s7,s2
	j	.L15
.L20:
	bne	s4,zero,.L25
	bge	s0,zero,.L5
.L25:
	li	a5,34
	sw	a5,__error_number,a4
	mv	s0,s5
	j	.L5
.L19:
	bne	s4,zero,.L25
	bgtu	s0,s5,.L25
	li	a5,45
	bne	s6,a5,.L5
.L22:
	neg	s0,s0
	j	.L5
	.cfi_endproc
.LFE6:
strtol:
__isoc23_strtol:
.LFB7:
	.cfi_startproc
	li	a3,-1
	srli	a3,a3,1
	tail	__read_integer
	.cfi_endproc
.LFE7:
strtoul:
__isoc23_strtoul:
.LFB8:
	.cfi_startproc
	li	a3,-1
	tail	__read_integer
	.cfi_endproc
.LFE8:
strtoll:
__isoc23_strtoll:
.LFB9:
	.cfi_startproc
	li	a3,-1
	srli	a3,a3,1
	tail	__read_integer
	.cfi_endproc
.LFE9:
strtoull:
__isoc23_strtoull:
.LFB10:
	.cfi_startproc
	li	a3,-1
	tail	__read_integer
	.cfi_endproc
.LFE10:
atoi:
.LFB11:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sd	ra,8(sp)
	.cfi_offset	1, -8
	li	a2,10
	li	a1,0
	call	strtol
	sext.w	a0,a0
	ld	ra,8(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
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
	sext.w	a0,a0
	ret
.L2:
	srli	a5,a0,9
	li	a0,16
	li	a4,31
.L4:
	beq	a5,zero,.L3
	bne	a0,a4,.L5
.L3:
	ret
.L5:
	addiw	a0,a0,1
	srli	a5,a5,1
	j	.L4
	.cfi_endproc
.LFE7:
__malloc_take_out:
.LFB8:
	.cfi_startproc
	ld	a4,16(a0)
	ld	a5,8(a0)
	sd	a5,0(a4)
	beq	a5,zero,.L10
	sd	a4,16(a5)
.L10:
	ld	a0,0(a0)
	andi	a0,a0,-16
	ret
	.cfi_endproc
.LFE8:
__malloc_release:
.LFB9:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sd	ra,24(sp)
	sd	s0,16(sp)
	sd	s1,8(sp)
	sd	s2,0(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	.cfi_offset	18, -32
	mv	s0,a0
	ld	s2,0(a0)
	andi	s1,s2,-16
	add	a0,a0,s1
	ld	a5,0(a0)
	andi	a5,a5,1
	bne	a5,zero,.L15
	call	__malloc_take_out
	add	s1,s1,a0
.L15:
	andi	s2,s2,2
	beq	s2,zero,.L16
	sd	zero,0(s0)
	ld	a5,-8(s0)
	sub	s0,s0,a5
	mv	a0,s0
	call	__malloc_take_out
	add	s1,s1,a0
.L16:
	add	a5,s0,s1
	ld	a4,0(a5)
	ori	a4,a4,2
	sd	a4,0(a5)
	sd	s1,-8(a5)
	sd	s1,0(s0)
	mv	a0,s1
	call	__malloc_list_for
	lla	a5,__malloc_lists
	slli	a3,a0,3
	add	a4,a5,a3
	ld	a4,0(a4)
	sd	a4,8(s0)
	beq	a4,zero,.L17
	addi	a2,s0,8
	sd	a2,16(a4)
.L17:
	add	a5,a5,a3
	sd	a5,16(s0)
	sd	s0,0(a5)
	lla	a3,__malloc_filled
	li	a4,1
	sllw	a4,a4,a0
	lw	a5,0(a3)
	or	a5,a5,a4
	sw	a5,0(a3)
	mv	a0,s0
	ld	ra,24(sp)
	.cfi_restore	1
	ld	s0,16(sp)
	.cfi_restore	8
	ld	s1,8(sp)
	.cfi_restore	9
	ld	s2,0(sp)
	.cfi_restore	18
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE9:
__malloc_keep:
.LFB10:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sd	ra,8(sp)
	sd	s0,0(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	mv	s0,a0
	sub	a4,a1,a2
	li	a5,31
	bgtu	a4,a5,.L26
	mv	a2,a1
.L26:
	ld	a5,0(s0)
	andi	a5,a5,2
	or	a5,a5,a2
	ori	a5,a5,1
	sd	a5,0(s0)
	add	a4,s0,a1
	ld	a5,0(a4)
	andi	a5,a5,-3
	sd	a5,0(a4)
	bgeu	a2,a1,.L27
	add	a0,s0,a2
	sub	a1,a1,a2
	sd	a1,0(a0)
	call	__malloc_release
.L27:
	addi	a0,s0,8
	ld	ra,8(sp)
	.cfi_restore	1
	ld	s0,0(sp)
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
	li	a4,23
	li	a0,32
	bleu	a5,a4,.L30
	addi	a5,a5,23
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
	addi	a0,a0,-8
	ld	a4,__malloc_last_header
	bleu	a4,a0,.L35
	ld	a5,-8(a5)
	andi	a5,a5,13
	li	a4,1
	beq	a5,a4,.L34
.L35:
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sd	ra,8(sp)
	.cfi_offset	1, -8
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
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sd	ra,24(sp)
	sd	s0,16(sp)
	sd	s1,8(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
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
	ld	ra,24(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,16(sp)
	.cfi_restore	8
	ld	s1,8(sp)
	.cfi_restore	9
	addi	sp,sp,32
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
	addi	sp,sp,-48
	.cfi_def_cfa_offset	48
	sd	ra,40(sp)
	sd	s0,32(sp)
	sd	s1,24(sp)
	sd	s2,16(sp)
	sd	s3,8(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	.cfi_offset	18, -32
	.cfi_offset	19, -40
	mv	s1,a0
	li	a0,0
	call	__grow
	lla	s2,__malloc_last_header
	ld	s0,0(s2)
	beq	s0,zero,.L44
	addi	a5,s0,8
	li	s3,1
	beq	a0,a5,.L45
.L44:
	li	s0,-8
	sub	s0,s0,a0
	andi	s0,s0,15
	add	s0,a0,s0
	li	s3,0
.L45:
	addi	a5,s1,8
	add	a5,s0,a5
	sub	a0,a5,a0
	call	__grow
	li	a5,-1
	beq	a0,a5,.L46
	li	a5,0
	beq	s3,zero,.L47
	ld	a5,0(s0)
	andi	a5,a5,2
.L47:
	or	a5,a5,s1
	sd	a5,0(s0)
	add	s1,s0,s1
	sd	s1,0(s2)
	li	a5,1
	sd	a5,0(s1)
	mv	a0,s0
	ld	ra,40(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,32(sp)
	.cfi_restore	8
	ld	s1,24(sp)
	.cfi_restore	9
	ld	s2,16(sp)
	.cfi_restore	18
	ld	s3,8(sp)
	.cfi_restore	19
	addi	sp,sp,48
	.cfi_def_cfa_offset	0
	tail	__malloc_release
.L46:
	.cfi_restore_state
	li	a0,0
	ld	ra,40(sp)
	.cfi_restore	1
	ld	s0,32(sp)
	.cfi_restore	8
	ld	s1,24(sp)
	.cfi_restore	9
	ld	s2,16(sp)
	.cfi_restore	18
	ld	s3,8(sp)
	.cfi_restore	19
	addi	sp,sp,48
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE12:
malloc:
.LFB14:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sd	ra,24(sp)
	sd	s0,16(sp)
	sd	s1,8(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	call	__malloc_block_size
	beq	a0,zero,.L57
	mv	s0,a0
	call	__malloc_list_for
	lla	a3,__malloc_filled
	lw	a5,0(a3)
	li	a4,0
	li	a6,31
	lla	a7,__malloc_lists
.L58:
	sext.w	a2,a0
	ble	a2,a6,.L65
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
	ld	ra,24(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,16(sp)
	.cfi_restore	8
	ld	s1,8(sp)
	.cfi_restore	9
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	jr	ra
.L64:
	.cfi_restore_state
	ld	a1,0(s1)
	bltu	a1,s0,.L61
	beq	a4,zero,.L62
	sw	a5,0(a3)
.L62:
	mv	a0,s1
.L87:
	call	__malloc_take_out
	mv	a1,a0
	mv	a2,s0
	mv	a0,s1
	ld	ra,24(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,16(sp)
	.cfi_restore	8
	ld	s1,8(sp)
	.cfi_restore	9
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	tail	__malloc_keep
.L61:
	.cfi_restore_state
	ld	s1,8(s1)
	j	.L60
.L65:
	srlw	a1,a5,a2
	beq	a1,zero,.L86
	slli	a1,a0,3
	add	a1,a1,a7
	ld	s1,0(a1)
	bne	s1,zero,.L59
	li	a4,1
	sllw	a4,a4,a2
	not	a4,a4
	and	a5,a4,a5
	sext.w	a5,a5
	li	a4,1
.L59:
	li	a2,17
.L60:
	beq	s1,zero,.L63
	addiw	a2,a2,-1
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
	sd	ra,8(sp)
	.cfi_offset	1, -8
	call	__malloc_block_of
	ld	ra,8(sp)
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
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sd	ra,24(sp)
	sd	s0,16(sp)
	sd	s1,8(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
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
	ld	ra,24(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,16(sp)
	.cfi_restore	8
	ld	s1,8(sp)
	.cfi_restore	9
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	tail	memset
.L93:
	.cfi_restore_state
	ld	ra,24(sp)
	.cfi_restore	1
	ld	s0,16(sp)
	.cfi_restore	8
	ld	s1,8(sp)
	.cfi_restore	9
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE17:
realloc:
.LFB18:
	.cfi_startproc
	addi	sp,sp,-64
	.cfi_def_cfa_offset	64
	sd	ra,56(sp)
	sd	s0,48(sp)
	sd	s1,40(sp)
	sd	s2,32(sp)
	sd	s3,24(sp)
	sd	s4,16(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	.cfi_offset	18, -32
	.cfi_offset	19, -40
	.cfi_offset	20, -48
	mv	s2,a1
	bne	a0,zero,.L105
	mv	a0,a1
	ld	ra,56(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,48(sp)
	.cfi_restore	8
	ld	s1,40(sp)
	.cfi_restore	9
	ld	s2,32(sp)
	.cfi_restore	18
	ld	s3,24(sp)
	.cfi_restore	19
	ld	s4,16(sp)
	.cfi_restore	20
	addi	sp,sp,64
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
	ld	ra,56(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,48(sp)
	.cfi_restore	8
	ld	s1,40(sp)
	.cfi_restore	9
	ld	s2,32(sp)
	.cfi_restore	18
	ld	s3,24(sp)
	.cfi_restore	19
	ld	s4,16(sp)
	.cfi_restore	20
	addi	sp,sp,64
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
	ld	s0,0(s1)
	andi	s0,s0,-16
	beq	a0,zero,.L107
	mv	a1,s0
	bleu	a0,s0,.L117
	add	s4,s1,s0
	ld	a5,__malloc_last_header
	bne	a5,s4,.L111
	addi	a0,a0,-8
	sd	a2,8(sp)
	sub	a0,a0,s0
	call	__malloc_block_size
	call	__malloc_extend
	ld	a2,8(sp)
.L111:
	ld	a5,0(s4)
	andi	a4,a5,1
	bne	a4,zero,.L112
	andi	a5,a5,-16
	add	a5,a5,s0
	bltu	a5,a2,.L112
	sd	a2,8(sp)
	mv	a0,s4
	call	__malloc_take_out
	ld	a2,8(sp)
	add	a1,a0,s0
.L117:
	mv	a0,s1
	ld	ra,56(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,48(sp)
	.cfi_restore	8
	ld	s1,40(sp)
	.cfi_restore	9
	ld	s2,32(sp)
	.cfi_restore	18
	ld	s3,24(sp)
	.cfi_restore	19
	ld	s4,16(sp)
	.cfi_restore	20
	addi	sp,sp,64
	.cfi_def_cfa_offset	0
	tail	__malloc_keep
.L112:
	.cfi_restore_state
	mv	a0,s2
	call	malloc
	mv	s2,a0
	beq	a0,zero,.L107
	addi	a2,s0,-8
	mv	a1,s3
	call	memcpy
	mv	a0,s1
	call	__malloc_release
	j	.L104
	.cfi_endproc
.LFE18:
	.section .rodata
	.align	3
__malloc_message.0:
	.string	"free: this memory is free already, or is not from malloc, or the block before it has overflowed\n"
	.local	__malloc_last_header
	.comm	__malloc_last_header,8,8
	.local	__malloc_filled
	.comm	__malloc_filled,4,4
	.local	__malloc_lists
	.comm	__malloc_lists,256,8

# memory.s needs
	.weak	memset, memcpy, memmove, memcmp, bcmp, strlen
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
memset:
.LFB6:
	.cfi_startproc
	add	a3,a0,a2
	andi	a5,a0,7
	beq	a5,zero,.L2
	mv	a2,a0
.L3:
	bne	a2,a3,.L7
	ret
.L2:
	andi	a2,a2,-8
	add	a2,a0,a2
	andi	a5,a1,0xff
	ld	a4,.LC0
	mul	a5,a5,a4
	mv	a4,a0
.L4:
	beq	a4,a2,.L3
	sd	a5,0(a4)
	addi	a4,a4,8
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
	andi	a5,a5,7
	beq	a5,zero,.L12
	mv	a5,a0
.L13:
	bne	a5,a4,.L17
	ret
.L12:
	andi	a2,a2,-8
	add	a5,a0,a2
	mv	a6,a1
	mv	a3,a0
.L14:
	bne	a3,a5,.L15
	add	a1,a1,a2
	j	.L13
.L15:
	ld	a7,0(a6)
	sd	a7,0(a3)
	addi	a3,a3,8
	addi	a6,a6,8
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
	subw	a0,a5,a3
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
	.section .rodata
	.align	3
.LC0:
	.dword	72340172838076673

# multiply.s needs
	.weak	__mulsi3, __divsi3, __modsi3, __udivsi3, __umodsi3, __muldi3, __divdi3, __moddi3, __udivdi3, __umoddi3
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
__mulsi3:
.LFB5:
	.cfi_startproc
	mulw	a0,a0,a1
	ret
	.cfi_endproc
.LFE5:
__divsi3:
.LFB6:
	.cfi_startproc
	divw	a0,a0,a1
	ret
	.cfi_endproc
.LFE6:
__modsi3:
.LFB7:
	.cfi_startproc
	remw	a0,a0,a1
	ret
	.cfi_endproc
.LFE7:
__udivsi3:
.LFB8:
	.cfi_startproc
	divuw	a0,a0,a1
	ret
	.cfi_endproc
.LFE8:
__umodsi3:
.LFB9:
	.cfi_startproc
	remuw	a0,a0,a1
	ret
	.cfi_endproc
.LFE9:
__muldi3:
.LFB10:
	.cfi_startproc
	mul	a0,a0,a1
	ret
	.cfi_endproc
.LFE10:
__divdi3:
.LFB11:
	.cfi_startproc
	div	a0,a0,a1
	ret
	.cfi_endproc
.LFE11:
__moddi3:
.LFB12:
	.cfi_startproc
	rem	a0,a0,a1
	ret
	.cfi_endproc
.LFE12:
__udivdi3:
.LFB13:
	.cfi_startproc
	divu	a0,a0,a1
	ret
	.cfi_endproc
.LFE13:
__umoddi3:
.LFB14:
	.cfi_startproc
	remu	a0,a0,a1
	ret
	.cfi_endproc
.LFE14:

# other_headers.s needs __error_number __standard_files isalnum isalpha isblank iscntrl isdigit isgraph islower isprint ispunct isspace isupper isxdigit tolower toupper
	.weak	__errno_location, __errno, __ctype_b_loc, __ctype_tolower_loc, __ctype_toupper_loc, _impure_ptr
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
__other_headers_filled_table:
.LFB6:
	.cfi_startproc
	addi	sp,sp,-96
	.cfi_def_cfa_offset	96
	sd	ra,88(sp)
	sd	s0,80(sp)
	sd	s1,72(sp)
	sd	s2,64(sp)
	sd	s3,56(sp)
	sd	s4,48(sp)
	sd	s5,40(sp)
	sd	s6,32(sp)
	sd	s7,24(sp)
	sd	s8,16(sp)
	sd	s9,8(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	.cfi_offset	18, -32
	.cfi_offset	19, -40
	.cfi_offset	20, -48
	.cfi_offset	21, -56
	.cfi_offset	22, -64
	.cfi_offset	23, -72
	.cfi_offset	24, -80
	.cfi_offset	25, -88
	mv	s2,a0
	lla	s1,__other_headers_lower_case
	lw	a5,0(s1)
	bne	a5,zero,.L2
	lla	s5,__other_headers_upper_case
	lla	s3,__other_headers_classes
	li	s0,-128
	li	s7,127
	li	s8,12
	li	s6,256
.L3:
	lla	s9,__other_headers_TESTS
	li	s4,0
	bgtu	s0,s7,.L6
.L4:
	ld	a5,0(s9)
	mv	a0,s0
	jalr	a5
	snez	a0,a0
	xori	a5,s4,8
	sllw	a0,a0,a5
	lhu	a5,0(s3)
	or	a5,a5,a0
	sh	a5,0(s3)
	addiw	s4,s4,1
	addi	s9,s9,8
	bne	s4,s8,.L4
.L6:
	mv	a0,s0
	call	tolower
	sw	a0,0(s1)
	mv	a0,s0
	call	toupper
	sw	a0,0(s5)
	addiw	s0,s0,1
	addi	s1,s1,4
	addi	s5,s5,4
	addi	s3,s3,2
	bne	s0,s6,.L3
.L2:
	slli	s2,s2,3
	lla	a0,__other_headers_tables
	add	a0,a0,s2
	ld	ra,88(sp)
	.cfi_restore	1
	ld	s0,80(sp)
	.cfi_restore	8
	ld	s1,72(sp)
	.cfi_restore	9
	ld	s2,64(sp)
	.cfi_restore	18
	ld	s3,56(sp)
	.cfi_restore	19
	ld	s4,48(sp)
	.cfi_restore	20
	ld	s5,40(sp)
	.cfi_restore	21
	ld	s6,32(sp)
	.cfi_restore	22
	ld	s7,24(sp)
	.cfi_restore	23
	ld	s8,16(sp)
	.cfi_restore	24
	ld	s9,8(sp)
	.cfi_restore	25
	addi	sp,sp,96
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
	.align	3
__other_headers_TESTS:
	.dword	isupper
	.dword	islower
	.dword	isalpha
	.dword	isdigit
	.dword	isxdigit
	.dword	isspace
	.dword	isprint
	.dword	isgraph
	.dword	isblank
	.dword	iscntrl
	.dword	ispunct
	.dword	isalnum
	.data
	.align	3
__other_headers_tables:
	.dword	__other_headers_classes+256
	.dword	__other_headers_lower_case+512
	.dword	__other_headers_upper_case+512
	.local	__other_headers_upper_case
	.comm	__other_headers_upper_case,1536,8
	.local	__other_headers_lower_case
	.comm	__other_headers_lower_case,1536,8
	.local	__other_headers_classes
	.comm	__other_headers_classes,768,8
	.align	3
_impure_ptr:
	.dword	__other_headers_newlib_state
	.align	3
__other_headers_newlib_state:
	.word	0
	.zero	4
	.dword	__standard_files
	.dword	__standard_files+40
	.dword	__standard_files+80

# output.s needs __call __seek
	.weak	__put, __put_text, fputs, putc, fputc, putchar, puts, fwrite, fflush, setbuf, setvbuf, stderr, stdout, stdin, __standard_files
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
__put:
.LFB5:
	.cfi_startproc
	addi	sp,sp,-48
	.cfi_def_cfa_offset	48
	sd	ra,40(sp)
	sd	s0,32(sp)
	sd	s1,24(sp)
	sd	s2,16(sp)
	sd	s3,8(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	.cfi_offset	18, -32
	.cfi_offset	19, -40
	mv	s0,a0
	mv	s3,a1
	mv	s2,a2
	ld	a1,0(a0)
	ld	a5,8(a0)
	beq	a1,a5,.L2
	li	a2,1
	sub	a1,a1,a5
	lw	a0,32(a0)
	call	__seek
.L2:
	ld	a5,8(s0)
	sd	a5,0(s0)
	li	s1,0
.L3:
	bgeu	s1,s2,.L1
	lbu	a5,36(s0)
	andi	a5,a5,2
	bne	a5,zero,.L4
.L6:
	li	a5,1
	sb	a5,38(s0)
.L1:
	mv	a0,s1
	ld	ra,40(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,32(sp)
	.cfi_restore	8
	ld	s1,24(sp)
	.cfi_restore	9
	ld	s2,16(sp)
	.cfi_restore	18
	ld	s3,8(sp)
	.cfi_restore	19
	addi	sp,sp,48
	.cfi_def_cfa_offset	0
	jr	ra
.L4:
	.cfi_restore_state
	li	a3,64
	sub	a2,s2,s1
	add	a1,s3,s1
	lw	a0,32(s0)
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
	sd	ra,8(sp)
	sd	s0,0(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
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
	bne	a0,s0,.L12
	li	a5,1
.L12:
	mv	a0,a5
	ld	ra,8(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,0(sp)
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
	sd	ra,24(sp)
	.cfi_offset	1, -8
	mv	a5,a1
	sb	a0,15(sp)
	li	a2,1
	addi	a1,sp,15
	mv	a0,a5
	call	__put
	beq	a0,zero,.L17
	lbu	a0,15(sp)
.L16:
	ld	ra,24(sp)
	.cfi_remember_state
	.cfi_restore	1
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	jr	ra
.L17:
	.cfi_restore_state
	li	a0,-1
	j	.L16
	.cfi_endproc
.LFE7:
putchar:
.LFB8:
	.cfi_startproc
	ld	a1,stdout
	tail	.Lput_byte
	.cfi_endproc
.LFE8:
puts:
.LFB9:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sd	ra,8(sp)
	sd	s0,0(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	lla	s0,stdout
	ld	a1,0(s0)
	call	__put_text
	blt	a0,zero,.L21
	ld	a1,0(s0)
	li	a0,10
	ld	ra,8(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,0(sp)
	.cfi_restore	8
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	tail	.Lput_byte
.L21:
	.cfi_restore_state
	li	a0,-1
	ld	ra,8(sp)
	.cfi_restore	1
	ld	s0,0(sp)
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
	sd	ra,8(sp)
	sd	s0,0(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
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
	ld	ra,8(sp)
	.cfi_restore	1
	ld	s0,0(sp)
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
	.align	3
stderr:
	.dword	__standard_files+80
	.align	3
stdout:
	.dword	__standard_files+40
	.align	3
stdin:
	.dword	__standard_files
	.align	3
__standard_files:
	.zero	16
	.dword	__output_input_buffer
	.zero	12
	.byte	1
	.zero	3
	.zero	32
	.word	1
	.byte	2
	.zero	3
	.zero	32
	.word	2
	.byte	2
	.zero	3
	.local	__output_input_buffer
	.comm	__output_input_buffer,256,8

# pairs.s needs
	.weak	__pair_add, __pair_multiply, __pair_divide, __pair_root, __factorial_series, __odd_series
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
__pair_add:
.LFB7:
	.cfi_startproc
	addi	sp,sp,-64
	.cfi_def_cfa_offset	64
	fadd.d	fa4,fa0,fa2
	fsub.d	ft0,fa4,fa0
	fsub.d	fa5,fa4,ft0
	fsub.d	fa5,fa0,fa5
	fsub.d	fa2,fa2,ft0
	fadd.d	fa5,fa5,fa2
	fadd.d	fa1,fa1,fa3
	fadd.d	fa5,fa5,fa1
	fadd.d	fa0,fa5,fa4
	fsub.d	fa1,fa4,fa0
	fadd.d	fa1,fa1,fa5
	addi	sp,sp,64
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE7:
__pair_multiply:
.LFB8:
	.cfi_startproc
	addi	sp,sp,-64
	.cfi_def_cfa_offset	64
	fmul.d	fa5,fa0,fa2
	fmsub.d	fa4,fa0,fa2,fa5
	fmul.d	fa0,fa0,fa3
	fmul.d	fa2,fa2,fa1
	fadd.d	fa0,fa0,fa2
	fadd.d	fa4,fa0,fa4
	fadd.d	fa0,fa4,fa5
	fsub.d	fa1,fa5,fa0
	fadd.d	fa1,fa1,fa4
	addi	sp,sp,64
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE8:
__pair_divide:
.LFB9:
	.cfi_startproc
	addi	sp,sp,-64
	.cfi_def_cfa_offset	64
	fdiv.d	fa5,fa0,fa2
	fnmsub.d	fa0,fa5,fa2,fa0
	fmul.d	fa3,fa5,fa3
	fsub.d	fa1,fa1,fa3
	fadd.d	fa1,fa1,fa0
	fdiv.d	fa2,fa1,fa2
	fadd.d	fa0,fa2,fa5
	fsub.d	fa1,fa5,fa0
	fadd.d	fa1,fa1,fa2
	addi	sp,sp,64
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE9:
__pair_root:
.LFB10:
	.cfi_startproc
	addi	sp,sp,-48
	.cfi_def_cfa_offset	48
	fsqrt.d	fa4,fa0
	fmv.d.x	fa5,zero
	feq.d	a5,fa4,fa5
	fmv.d.x	fa5,zero
	bne	a5,zero,.L8
	fnmsub.d	fa5,fa4,fa4,fa0
	fadd.d	fa5,fa5,fa1
	fadd.d	fa3,fa4,fa4
	fdiv.d	fa5,fa5,fa3
.L8:
	fadd.d	fa0,fa5,fa4
	fsub.d	fa1,fa4,fa0
	fadd.d	fa1,fa1,fa5
	addi	sp,sp,48
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE10:
__factorial_series:
.LFB11:
	.cfi_startproc
	addi	sp,sp,-208
	.cfi_def_cfa_offset	208
	sd	ra,200(sp)
	sd	s0,192(sp)
	sd	s1,184(sp)
	sd	s2,176(sp)
	sd	s3,168(sp)
	sd	s4,160(sp)
	sd	s5,152(sp)
	fsd	fs0,136(sp)
	fsd	fs1,128(sp)
	fsd	fs2,120(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	.cfi_offset	18, -32
	.cfi_offset	19, -40
	.cfi_offset	20, -48
	.cfi_offset	21, -56
	.cfi_offset	40, -72
	.cfi_offset	41, -80
	.cfi_offset	50, -88
	mv	s1,a1
	fsd	fa0,16(sp)
	fsd	fa1,24(sp)
	li	a4,1
	li	a5,17
	beq	a1,a4,.L12
	li	a5,11
.L12:
	mulw	s0,s1,a5
	addw	s0,s0,a0
	fmv.d.x	fa4,zero
	fld	fa5,.LC0,a4
	fmv.d	fs2,fa5
	li	s3,1
	li	s4,4
	lla	s5,.LC0
.L18:
	sext.w	a3,s0
	fcvt.d.w	fs1,a3
	beq	s1,s3,.L14
	addiw	a4,s0,-1
	mulw	a4,a4,a3
	fcvt.d.w	fs1,a4
.L14:
	addiw	s2,a5,-1
	ble	a5,s4,.L15
	fld	fa4,16(sp)
	fmul.d	fa5,fa5,fa4
	fdiv.d	fa5,fa5,fs1
	fadd.d	fa5,fa5,fs2
	sext.w	a5,s2
	subw	s0,s0,s1
	fmv.d.x	fa4,zero
	j	.L18
.L15:
	fld	fs0,0(s5)
	fld	fa2,16(sp)
	fld	fa3,24(sp)
	fmv.d	fa0,fa5
	fmv.d	fa1,fa4
	call	__pair_multiply
	fmv.d	fa2,fs1
	fmv.d.x	fa3,zero
	call	__pair_divide
	fmv.d	fa2,fa0
	fmv.d	fa3,fa1
	fmv.d	fa0,fs0
	fmv.d.x	fa1,zero
	call	__pair_add
	fmv.d	fa5,fa0
	fmv.d	fa4,fa1
	sext.w	a5,s2
	beq	a5,zero,.L17
	subw	s0,s0,s1
	j	.L18
.L17:
	ld	ra,200(sp)
	.cfi_restore	1
	ld	s0,192(sp)
	.cfi_restore	8
	ld	s1,184(sp)
	.cfi_restore	9
	ld	s2,176(sp)
	.cfi_restore	18
	ld	s3,168(sp)
	.cfi_restore	19
	ld	s4,160(sp)
	.cfi_restore	20
	ld	s5,152(sp)
	.cfi_restore	21
	fld	fs0,136(sp)
	.cfi_restore	40
	fld	fs1,128(sp)
	.cfi_restore	41
	fld	fs2,120(sp)
	.cfi_restore	50
	addi	sp,sp,208
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE11:
__odd_series:
.LFB12:
	.cfi_startproc
	addi	sp,sp,-208
	.cfi_def_cfa_offset	208
	sd	ra,200(sp)
	sd	s0,192(sp)
	sd	s1,184(sp)
	sd	s2,176(sp)
	sd	s3,168(sp)
	fsd	fs0,152(sp)
	fsd	fs1,144(sp)
	fsd	fs2,136(sp)
	fsd	fs3,128(sp)
	fsd	fs4,120(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	.cfi_offset	18, -32
	.cfi_offset	19, -40
	.cfi_offset	40, -56
	.cfi_offset	41, -64
	.cfi_offset	50, -72
	.cfi_offset	51, -80
	.cfi_offset	52, -88
	fsd	fa0,16(sp)
	fsd	fa1,24(sp)
	fmv.d.x	fs1,zero
	fmv.d	fs0,fs1
	li	a5,15
	li	s3,4
	lla	s2,.LC0
	li	s1,-1
	fld	fs4,.LC0,a4
.L26:
	slliw	a4,a5,1
	addiw	a4,a4,1
	fcvt.d.w	fa2,a4
	addiw	s0,a5,-1
	ble	a5,s3,.L23
	fld	fa5,16(sp)
	fmul.d	fs0,fs0,fa5
	fdiv.d	fa2,fs4,fa2
	fadd.d	fs0,fs0,fa2
	sext.w	a5,s0
	fmv.d.x	fs1,zero
	j	.L26
.L23:
	fmv.d.x	fa3,zero
	fld	fa0,0(s2)
	fmv.d	fa1,fa3
	call	__pair_divide
	fmv.d	fs3,fa0
	fmv.d	fs2,fa1
	fld	fa2,16(sp)
	fld	fa3,24(sp)
	fmv.d	fa0,fs0
	fmv.d	fa1,fs1
	call	__pair_multiply
	fmv.d	fa2,fa0
	fmv.d	fa3,fa1
	fmv.d	fa0,fs3
	fmv.d	fa1,fs2
	call	__pair_add
	fmv.d	fs0,fa0
	fmv.d	fs1,fa1
	sext.w	a5,s0
	bne	a5,s1,.L26
	ld	ra,200(sp)
	.cfi_restore	1
	ld	s0,192(sp)
	.cfi_restore	8
	ld	s1,184(sp)
	.cfi_restore	9
	ld	s2,176(sp)
	.cfi_restore	18
	ld	s3,168(sp)
	.cfi_restore	19
	fld	fs0,152(sp)
	.cfi_restore	40
	fld	fs1,144(sp)
	.cfi_restore	41
	fld	fs2,136(sp)
	.cfi_restore	50
	fld	fs3,128(sp)
	.cfi_restore	51
	fld	fs4,120(sp)
	.cfi_restore	52
	addi	sp,sp,208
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
	addi	sp,sp,-96
	.cfi_def_cfa_offset	96
	sd	ra,88(sp)
	sd	s0,80(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	mv	s0,a0
	fsd	fa0,0(sp)
	fsd	fa1,8(sp)
	fld	fa5,.LC0,a5
	fmul.d	fa0,fa0,fa5
	call	rint
	fcvt.w.d	a5,fa0,rtz
	sw	a5,0(s0)
	negw	a5,a5
	lla	a4,__powers_LOG_OF_2
	fld	fa2,0(a4)
	fld	fa3,8(a4)
	fcvt.d.w	fa0,a5
	fmv.d.x	fa1,zero
	call	__pair_multiply
	fmv.d	fa2,fa0
	fmv.d	fa3,fa1
	fld	fa0,0(sp)
	fld	fa1,8(sp)
	call	__pair_add
	li	a1,1
	li	a0,0
	ld	ra,88(sp)
	.cfi_restore	1
	ld	s0,80(sp)
	.cfi_restore	8
	addi	sp,sp,96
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
	fmv.d.x	fa4,zero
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
	sd	ra,88(sp)
	.cfi_offset	1, -8
	fmv.d.x	fa3,zero
	call	__pair_multiply
	addi	a0,sp,28
	call	__powers_exponential
	lw	a0,28(sp)
	ld	ra,88(sp)
	.cfi_restore	1
	addi	sp,sp,96
	.cfi_def_cfa_offset	0
	tail	ldexp
.L12:
	fmv.d.x	fa0,zero
	ret
	.cfi_endproc
.LFE7:
__powers_hyperbolic:
.LFB18:
	.cfi_startproc
	addi	sp,sp,-112
	.cfi_def_cfa_offset	112
	sd	ra,104(sp)
	sd	s0,96(sp)
	fsd	fs0,88(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	40, -24
	fmv.d	fs0,fa1
	mv	s0,a0
	fld	fa5,.LC1,a5
	frflags	a4
	flt.d	a5,fa5,fa0
	fsflags	a4
	beq	a5,zero,.L16
	fmv.d	fa0,fa5
.L16:
	mv	a0,s0
	fmv.d.x	fa1,zero
	call	__powers_exponential
	fsd	fa0,0(sp)
	fsd	fa1,8(sp)
	lw	a5,0(s0)
	li	a0,-2
	mulw	a0,a0,a5
	fmv.d	fa0,fs0
	call	ldexp
	fld	fa2,0(sp)
	fld	fa3,8(sp)
	fmv.d.x	fa1,zero
	call	__pair_divide
	fmv.d	fa2,fa0
	fmv.d	fa3,fa1
	fld	fa0,0(sp)
	fld	fa1,8(sp)
	ld	ra,104(sp)
	.cfi_restore	1
	ld	s0,96(sp)
	.cfi_restore	8
	fld	fs0,88(sp)
	.cfi_restore	40
	addi	sp,sp,112
	.cfi_def_cfa_offset	0
	tail	__pair_add
	.cfi_endproc
.LFE18:
__powers_half_of_hyperbolic:
.LFB19:
	.cfi_startproc
	addi	sp,sp,-64
	.cfi_def_cfa_offset	64
	sd	ra,56(sp)
	fsd	fs0,40(sp)
	.cfi_offset	1, -8
	.cfi_offset	40, -24
	fmv.d	fs0,fa0
	addi	a0,sp,12
	fabs.d	fa0,fa0
	call	__powers_hyperbolic
	feq.d	a5,fs0,fs0
	beq	a5,zero,.L24
	lw	a0,12(sp)
	addiw	a0,a0,-1
	ld	ra,56(sp)
	.cfi_remember_state
	.cfi_restore	1
	fld	fs0,40(sp)
	.cfi_restore	40
	addi	sp,sp,64
	.cfi_def_cfa_offset	0
	tail	ldexp
.L24:
	.cfi_restore_state
	fmv.d	fa0,fs0
	ld	ra,56(sp)
	.cfi_restore	1
	fld	fs0,40(sp)
	.cfi_restore	40
	addi	sp,sp,64
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE19:
__powers_logarithm:
.LFB8:
	.cfi_startproc
	addi	sp,sp,-240
	.cfi_def_cfa_offset	240
	sd	ra,232(sp)
	.cfi_offset	1, -8
	fmv.d	fa5,fa0
	fmv.d.x	fa4,zero
	frflags	a4
	flt.d	a5,fa4,fa0
	fsflags	a4
	beq	a5,zero,.L27
	fld	fa4,.LC2,a5
	frflags	a4
	flt.d	a5,fa0,fa4
	fsflags	a4
	beq	a5,zero,.L28
	addi	a0,sp,28
	call	frexp
	fld	fa5,.LC5,a5
	flt.d	a5,fa0,fa5
	beq	a5,zero,.L33
	fadd.d	fa0,fa0,fa0
	lw	a5,28(sp)
	addiw	a5,a5,-1
	sw	a5,28(sp)
.L33:
	fld	fa2,.LC6,a5
	fsub.d	fa5,fa0,fa2
	fsd	fa5,48(sp)
	sd	zero,56(sp)
	fmv.d.x	fa3,zero
	fmv.d	fa1,fa3
	call	__pair_add
	fmv.d	fa2,fa0
	fmv.d	fa3,fa1
	fld	fa0,48(sp)
	fld	fa1,56(sp)
	call	__pair_divide
	fsd	fa0,32(sp)
	fsd	fa1,40(sp)
	lw	a4,28(sp)
	lla	a5,__powers_LOG_OF_2
	fld	fa2,0(a5)
	fld	fa3,8(a5)
	fcvt.d.w	fa0,a4
	fmv.d.x	fa1,zero
	call	__pair_multiply
	fsd	fa0,144(sp)
	fsd	fa1,152(sp)
	fld	fa2,32(sp)
	fld	fa3,40(sp)
	fmv.d	fa0,fa2
	fmv.d	fa1,fa3
	call	__pair_add
	fsd	fa0,160(sp)
	fsd	fa1,168(sp)
	fld	fa2,32(sp)
	fld	fa3,40(sp)
	fmv.d	fa0,fa2
	fmv.d	fa1,fa3
	call	__pair_multiply
	call	__odd_series
	fmv.d	fa2,fa0
	fmv.d	fa3,fa1
	fld	fa0,160(sp)
	fld	fa1,168(sp)
	call	__pair_multiply
	fmv.d	fa2,fa0
	fmv.d	fa3,fa1
	fld	fa0,144(sp)
	fld	fa1,152(sp)
	call	__pair_add
	fsd	fa0,112(sp)
	fsd	fa1,120(sp)
	j	.L32
.L27:
	feq.d	a5,fa0,fa4
	bne	a5,zero,.L35
.L28:
	fmv.d.x	fa4,zero
	flt.d	a5,fa5,fa4
	beq	a5,zero,.L30
	li	a5,33
	sw	a5,__error_number,a4
	fld	fa5,.LC4,a5
.L30:
	fsd	fa5,112(sp)
	sd	zero,120(sp)
.L32:
	fld	fa0,112(sp)
	fld	fa1,120(sp)
	ld	ra,232(sp)
	.cfi_remember_state
	.cfi_restore	1
	addi	sp,sp,240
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
	addi	sp,sp,-64
	.cfi_def_cfa_offset	64
	sd	ra,56(sp)
	.cfi_offset	1, -8
	fsd	fa1,0(sp)
	fsd	fa2,8(sp)
	call	__powers_logarithm
	fabs.d	fa3,fa0
	fld	fa4,.LC7,a5
	fle.d	a5,fa3,fa4
	beq	a5,zero,.L47
	fld	fa2,0(sp)
	fld	fa3,8(sp)
	call	__pair_divide
.L47:
	ld	ra,56(sp)
	.cfi_restore	1
	addi	sp,sp,64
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
	fmv.d.x	fa1,zero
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
	sd	ra,24(sp)
	.cfi_offset	1, -8
	call	__powers_logarithm
	ld	ra,24(sp)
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
	sd	ra,72(sp)
	sd	s0,64(sp)
	sd	s1,56(sp)
	fsd	fs0,40(sp)
	fsd	fs1,32(sp)
	fsd	fs2,24(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	.cfi_offset	40, -40
	.cfi_offset	41, -48
	.cfi_offset	50, -56
	fmv.d	fs0,fa0
	fmv.d	fs1,fa1
	fmv.d	fa0,fa1
	call	rint
	feq.d	s1,fa0,fs1
	li	s0,0
	beq	s1,zero,.L57
	fld	fs2,.LC9,a5
	fmul.d	fs2,fs1,fs2
	fmv.d	fa0,fs2
	call	rint
	feq.d	s0,fs2,fa0
	xori	s0,s0,1
.L57:
	fmv.d.x	fa4,zero
	feq.d	a5,fs1,fa4
	fld	fa5,.LC6,a4
	fmv.d	fa0,fa5
	bne	a5,zero,.L56
	feq.d	a5,fs0,fa5
	fmv.d	fa0,fs0
	bne	a5,zero,.L56
	fld	fa3,.LC10,a5
	feq.d	a5,fs1,fa3
	fmul.d	fa0,fs0,fs0
	bne	a5,zero,.L56
	flt.d	a5,fs0,fa4
	beq	a5,zero,.L60
	fld	fa4,.LC11,a5
	fge.d	a5,fs0,fa4
	beq	a5,zero,.L60
	bne	s1,zero,.L60
	li	a5,33
	sw	a5,__error_number,a4
	fld	fa0,.LC8,a5
.L56:
	ld	ra,72(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,64(sp)
	.cfi_restore	8
	ld	s1,56(sp)
	.cfi_restore	9
	fld	fs0,40(sp)
	.cfi_restore	40
	fld	fs1,32(sp)
	.cfi_restore	41
	fld	fs2,24(sp)
	.cfi_restore	50
	addi	sp,sp,80
	.cfi_def_cfa_offset	0
	jr	ra
.L60:
	.cfi_restore_state
	fld	fa4,.LC12,a5
	feq.d	a5,fs0,fa4
	fmv.d	fa0,fa5
	bne	a5,zero,.L63
	fabs.d	fa0,fs0
	call	__powers_logarithm
	fmv.d	fa2,fs1
	call	__powers_raised
.L63:
	beq	s0,zero,.L56
	fsgnj.d	fa0,fa0,fs0
	j	.L56
	.cfi_endproc
.LFE15:
cbrt:
.LFB16:
	.cfi_startproc
	addi	sp,sp,-80
	.cfi_def_cfa_offset	80
	sd	ra,72(sp)
	fsd	fs0,56(sp)
	.cfi_offset	1, -8
	.cfi_offset	40, -24
	fmv.d	fs0,fa0
	fmv.d.x	fa5,zero
	feq.d	a5,fa0,fa5
	bne	a5,zero,.L76
	fabs.d	fa0,fa0
	fld	fa5,.LC2,a5
	frflags	a4
	flt.d	a5,fa0,fa5
	fsflags	a4
	beq	a5,zero,.L76
	call	__powers_logarithm
	fld	fa2,.LC13,a5
	fmv.d.x	fa3,zero
	call	__pair_divide
	fld	fa2,.LC6,a5
	call	__powers_raised
	fsgnj.d	fs0,fa0,fs0
.L76:
	fmv.d	fa0,fs0
	ld	ra,72(sp)
	.cfi_restore	1
	fld	fs0,56(sp)
	.cfi_restore	40
	addi	sp,sp,80
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE16:
hypot:
.LFB17:
	.cfi_startproc
	addi	sp,sp,-144
	.cfi_def_cfa_offset	144
	sd	ra,136(sp)
	fsd	fs0,120(sp)
	fsd	fs1,112(sp)
	.cfi_offset	1, -8
	.cfi_offset	40, -24
	.cfi_offset	41, -32
	fmv.d	fs1,fa0
	fmv.d	fs0,fa1
	fabs.d	fa1,fa1
	fabs.d	fa0,fa0
	call	fmax
	fld	fa4,.LC7,a5
	fgt.d	a5,fa0,fa4
	bne	a5,zero,.L83
	addi	a0,sp,12
	call	frexp
	lw	a0,12(sp)
	negw	a0,a0
	fmv.d	fa0,fs1
	call	ldexp
	fsd	fa0,16(sp)
	sd	zero,24(sp)
	lw	a0,12(sp)
	negw	a0,a0
	fmv.d	fa0,fs0
	call	ldexp
	fsd	fa0,32(sp)
	sd	zero,40(sp)
	fld	fa2,16(sp)
	fld	fa3,24(sp)
	fmv.d	fa0,fa2
	fmv.d	fa1,fa3
	call	__pair_multiply
	fsd	fa0,48(sp)
	fsd	fa1,56(sp)
	fld	fa2,32(sp)
	fld	fa3,40(sp)
	fmv.d	fa0,fa2
	fmv.d	fa1,fa3
	call	__pair_multiply
	fmv.d	fa2,fa0
	fmv.d	fa3,fa1
	fld	fa0,48(sp)
	fld	fa1,56(sp)
	call	__pair_add
	call	__pair_root
	lw	a0,12(sp)
	call	ldexp
.L83:
	ld	ra,136(sp)
	.cfi_restore	1
	fld	fs0,120(sp)
	.cfi_restore	40
	fld	fs1,112(sp)
	.cfi_restore	41
	addi	sp,sp,144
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
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sd	ra,24(sp)
	fsd	fs0,8(sp)
	.cfi_offset	1, -8
	.cfi_offset	40, -24
	fmv.d	fs0,fa0
	fabs.d	fa5,fa0
	fld	fa4,.LC14,a5
	frflags	a4
	flt.d	a5,fa5,fa4
	fsflags	a4
	bne	a5,zero,.L87
	fld	fa1,.LC12,a5
	call	__powers_half_of_hyperbolic
	fsgnj.d	fs0,fa0,fs0
.L87:
	fmv.d	fa0,fs0
	ld	ra,24(sp)
	.cfi_restore	1
	fld	fs0,8(sp)
	.cfi_restore	40
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE21:
tanh:
.LFB22:
	.cfi_startproc
	addi	sp,sp,-96
	.cfi_def_cfa_offset	96
	sd	ra,88(sp)
	fsd	fs0,72(sp)
	fsd	fs1,64(sp)
	.cfi_offset	1, -8
	.cfi_offset	40, -24
	.cfi_offset	41, -32
	fmv.d	fs0,fa0
	fabs.d	fs1,fa0
	fld	fa5,.LC14,a5
	frflags	a4
	fle.d	a5,fa5,fs1
	fsflags	a4
	beq	a5,zero,.L92
	addi	a0,sp,12
	fld	fa1,.LC12,a5
	fmv.d	fa0,fs1
	call	__powers_hyperbolic
	fsd	fa0,16(sp)
	fsd	fa1,24(sp)
	addi	a0,sp,12
	fld	fa1,.LC6,a5
	fmv.d	fa0,fs1
	call	__powers_hyperbolic
	fmv.d	fa2,fa0
	fmv.d	fa3,fa1
	fld	fa0,16(sp)
	fld	fa1,24(sp)
	call	__pair_divide
	fsgnj.d	fs0,fa0,fs0
.L92:
	fmv.d	fa0,fs0
	ld	ra,88(sp)
	.cfi_restore	1
	fld	fs0,72(sp)
	.cfi_restore	40
	fld	fs1,64(sp)
	.cfi_restore	41
	addi	sp,sp,96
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
	lw	a5,40(a0)
	andi	a4,a5,2
	li	a0,43
	bne	a4,zero,.L2
	slliw	a5,a5,3
	andi	a0,a5,32
	ret
.L3:
	li	a0,45
.L2:
	ret
	.cfi_endproc
.LFE10:
__printf_spell:
.LFB13:
	.cfi_startproc
	sb	zero,0(a0)
	slli	a2,a2,32
	srli	a2,a2,32
	li	a6,9
.L6:
	bne	a1,zero,.L8
	ret
.L8:
	remu	a3,a1,a2
	sext.w	a5,a3
	li	a4,48
	bleu	a3,a6,.L7
	li	a4,87
.L7:
	addi	a0,a0,-1
	addw	a5,a5,a4
	sb	a5,0(a0)
	divu	a1,a1,a2
	j	.L6
	.cfi_endproc
.LFE13:
__printf_flush:
.LFB5:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sd	ra,24(sp)
	sd	s0,16(sp)
	sd	s1,8(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	mv	s0,a0
	ld	a1,16(a0)
	ld	s1,0(a0)
	sub	s1,s1,a1
	sd	a1,0(a0)
	mv	a2,s1
	ld	a0,24(a0)
	call	__put
	sub	a0,a0,s1
	snez	a0,a0
	lw	a5,36(s0)
	or	a5,a5,a0
	sw	a5,36(s0)
	ld	ra,24(sp)
	.cfi_restore	1
	ld	s0,16(sp)
	.cfi_restore	8
	ld	s1,8(sp)
	.cfi_restore	9
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE5:
__printf_emit:
.LFB6:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sd	ra,24(sp)
	sd	s0,16(sp)
	sd	s1,8(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	mv	s0,a0
	lw	a5,56(a0)
	beq	a5,zero,.L13
	lw	a5,44(a0)
	addiw	a5,a5,-1
	sw	a5,44(a0)
.L12:
	ld	ra,24(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,16(sp)
	.cfi_restore	8
	ld	s1,8(sp)
	.cfi_restore	9
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	jr	ra
.L13:
	.cfi_restore_state
	mv	s1,a1
	lw	a5,32(a0)
	addiw	a5,a5,1
	sw	a5,32(a0)
	ld	a4,0(a0)
	ld	a5,8(a0)
	bne	a4,a5,.L15
	ld	a5,24(a0)
	beq	a5,zero,.L12
	call	__printf_flush
.L15:
	andi	a5,s1,0xff
	lw	a4,52(s0)
	beq	a4,zero,.L16
	li	a4,96
	ble	s1,a4,.L16
	addiw	a5,a5,-32
	andi	a5,a5,0xff
.L16:
	ld	a4,0(s0)
	addi	a3,a4,1
	sd	a3,0(s0)
	sb	a5,0(a4)
	j	.L12
	.cfi_endproc
.LFE6:
__printf_emit_text:
.LFB8:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sd	ra,24(sp)
	sd	s0,16(sp)
	sd	s1,8(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	mv	s1,a0
	mv	s0,a1
.L25:
	lbu	a1,0(s0)
	bne	a1,zero,.L26
	ld	ra,24(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,16(sp)
	.cfi_restore	8
	ld	s1,8(sp)
	.cfi_restore	9
	addi	sp,sp,32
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
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sd	ra,24(sp)
	sd	s0,16(sp)
	sd	s1,8(sp)
	sd	s2,0(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	.cfi_offset	18, -32
	mv	s1,a0
	mv	s2,a1
	mv	s0,a2
.L29:
	bgt	s0,zero,.L30
	ld	ra,24(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,16(sp)
	.cfi_restore	8
	ld	s1,8(sp)
	.cfi_restore	9
	ld	s2,0(sp)
	.cfi_restore	18
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	jr	ra
.L30:
	.cfi_restore_state
	mv	a1,s2
	mv	a0,s1
	call	__printf_emit
	addiw	s0,s0,-1
	j	.L29
	.cfi_endproc
.LFE7:
__printf_open_field:
.LFB9:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sd	ra,24(sp)
	sd	s0,16(sp)
	sd	s1,8(sp)
	sd	s2,0(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	.cfi_offset	18, -32
	mv	s0,a0
	mv	s1,a1
	mv	s2,a2
	sw	zero,56(a0)
	lbu	a5,0(a2)
	snez	a5,a5
	slliw	a5,a5,1
	snez	a4,a1
	addw	a5,a5,a4
	lw	a4,44(a0)
	subw	a2,a4,a5
	sw	a2,44(a0)
	lw	a5,40(a0)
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
	lw	a5,40(s0)
	andi	a5,a5,17
	li	a4,16
	bne	a5,a4,.L32
	lw	a2,44(s0)
	li	a1,48
	mv	a0,s0
	ld	ra,24(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,16(sp)
	.cfi_restore	8
	ld	s1,8(sp)
	.cfi_restore	9
	ld	s2,0(sp)
	.cfi_restore	18
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	tail	__printf_repeat
.L32:
	.cfi_restore_state
	ld	ra,24(sp)
	.cfi_restore	1
	ld	s0,16(sp)
	.cfi_restore	8
	ld	s1,8(sp)
	.cfi_restore	9
	ld	s2,0(sp)
	.cfi_restore	18
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE9:
	.section .rodata
	.align	3
.LC0:
	.string	"0x"
	.align	3
.LC1:
	.string	""
	.text
__printf_print_integer:
.LFB14:
	.cfi_startproc
	addi	sp,sp,-96
	.cfi_def_cfa_offset	96
	sd	ra,88(sp)
	sd	s0,80(sp)
	sd	s1,72(sp)
	sd	s2,64(sp)
	sd	s3,56(sp)
	sd	s4,48(sp)
	sd	s5,40(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	.cfi_offset	18, -32
	.cfi_offset	19, -40
	.cfi_offset	20, -48
	.cfi_offset	21, -56
	mv	s1,a0
	mv	s2,a1
	mv	s5,a2
	mv	s3,a3
	addi	s0,sp,31
	mv	a2,a3
	mv	a1,s5
	mv	a0,s0
	call	__printf_spell
	mv	s4,a0
	lw	a5,48(s1)
	sub	s0,s0,a0
	sext.w	a4,s0
	blt	a5,zero,.L41
	subw	s0,a5,s0
	lw	a5,40(s1)
	andi	a5,a5,-17
	sw	a5,40(s1)
.L42:
	lw	a5,44(s1)
	bgt	s0,zero,.L43
	li	a3,8
	li	s0,0
	bne	s3,a3,.L43
	lw	s0,40(s1)
	andi	s0,s0,8
	beq	s0,zero,.L44
	addiw	a5,a5,-1
	subw	a5,a5,a4
	sw	a5,44(s1)
	li	s0,1
.L53:
	lla	a2,.LC1
.L45:
	mv	a1,s2
	mv	a0,s1
	call	__printf_open_field
	mv	a2,s0
	li	a1,48
	mv	a0,s1
	call	__printf_repeat
	mv	a1,s4
	mv	a0,s1
	call	__printf_emit_text
	ld	ra,88(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,80(sp)
	.cfi_restore	8
	ld	s1,72(sp)
	.cfi_restore	9
	ld	s2,64(sp)
	.cfi_restore	18
	ld	s3,56(sp)
	.cfi_restore	19
	ld	s4,48(sp)
	.cfi_restore	20
	ld	s5,40(sp)
	.cfi_restore	21
	addi	sp,sp,96
	.cfi_def_cfa_offset	0
	jr	ra
.L41:
	.cfi_restore_state
	li	a5,1
	subw	s0,a5,s0
	j	.L42
.L44:
	subw	a5,a5,a4
	sw	a5,44(s1)
	j	.L53
.L43:
	subw	a5,a5,a4
	subw	a5,a5,s0
	sw	a5,44(s1)
	li	a5,16
	lla	a2,.LC1
	bne	s3,a5,.L45
	lw	a5,40(s1)
	andi	a5,a5,8
	beq	a5,zero,.L45
	beq	s5,zero,.L45
	lla	a2,.LC0
	j	.L45
	.cfi_endproc
.LFE14:
__printf_print_bytes:
.LFB11:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sd	ra,24(sp)
	sd	s0,16(sp)
	sd	s1,8(sp)
	sd	s2,0(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	.cfi_offset	18, -32
	mv	s1,a0
	mv	s0,a2
	mv	s2,a3
	lw	a5,40(a0)
	andi	a5,a5,-17
	sw	a5,40(a0)
	lw	a5,44(a0)
	subw	a5,a5,a3
	sw	a5,44(a0)
	lla	a2,.LC1
	call	__printf_open_field
	addw	s2,s0,s2
.L55:
	sext.w	a5,s0
	bne	s2,a5,.L56
	ld	ra,24(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,16(sp)
	.cfi_restore	8
	ld	s1,8(sp)
	.cfi_restore	9
	ld	s2,0(sp)
	.cfi_restore	18
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	jr	ra
.L56:
	.cfi_restore_state
	addi	s0,s0,1
	lbu	a1,-1(s0)
	mv	a0,s1
	call	__printf_emit
	j	.L55
	.cfi_endproc
.LFE11:
	.section .rodata
	.align	3
.LC2:
	.string	"nan"
	.align	3
.LC3:
	.string	"inf"
	.text
__printf_print_real:
.LFB16:
	.cfi_startproc
	addi	sp,sp,-928
	.cfi_def_cfa_offset	928
	sd	ra,920(sp)
	sd	s0,912(sp)
	sd	s1,904(sp)
	sd	s2,896(sp)
	sd	s3,888(sp)
	sd	s4,880(sp)
	sd	s5,872(sp)
	sd	s6,864(sp)
	sd	s7,856(sp)
	sd	s8,848(sp)
	sd	s9,840(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	.cfi_offset	18, -32
	.cfi_offset	19, -40
	.cfi_offset	20, -48
	.cfi_offset	21, -56
	.cfi_offset	22, -64
	.cfi_offset	23, -72
	.cfi_offset	24, -80
	.cfi_offset	25, -88
	mv	s0,a0
	mv	s1,a1
	mv	s4,a2
	slli	s2,a1,12
	srli	s2,s2,12
	slti	a1,a1,0
	call	__printf_sign_of
	mv	s3,a0
	srli	s1,s1,52
	andi	s1,s1,2047
	li	a5,2047
	bne	s1,a5,.L59
	lla	a2,.LC3
	beq	s2,zero,.L60
	lla	a2,.LC2
.L60:
	li	a3,3
	mv	a1,s3
	mv	a0,s0
	ld	ra,920(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,912(sp)
	.cfi_restore	8
	ld	s1,904(sp)
	.cfi_restore	9
	ld	s2,896(sp)
	.cfi_restore	18
	ld	s3,888(sp)
	.cfi_restore	19
	ld	s4,880(sp)
	.cfi_restore	20
	ld	s5,872(sp)
	.cfi_restore	21
	ld	s6,864(sp)
	.cfi_restore	22
	ld	s7,856(sp)
	.cfi_restore	23
	ld	s8,848(sp)
	.cfi_restore	24
	ld	s9,840(sp)
	.cfi_restore	25
	addi	sp,sp,928
	.cfi_def_cfa_offset	0
	tail	__printf_print_bytes
.L59:
	.cfi_restore_state
	beq	s1,zero,.L61
	li	a5,1
	slli	a5,a5,52
	or	s2,s2,a5
	addiw	s1,s1,-1023
.L62:
	sd	zero,8(sp)
	sw	zero,16(sp)
	li	a5,97
	li	s5,3
	bne	s4,a5,.L63
	lw	a4,48(s0)
	li	a5,12
	bleu	a4,a5,.L101
.L65:
	addi	a3,sp,8
	li	a5,0
	li	a2,0
.L67:
	addiw	a1,a5,1
	addi	a3,a3,1
	bne	s2,zero,.L68
	beq	a2,zero,.L69
	sw	a5,8(sp)
.L69:
	bge	a4,zero,.L70
	lw	a5,8(sp)
	beq	a5,zero,.L71
	addiw	a5,a5,-1
.L71:
	sw	a5,48(s0)
.L70:
	li	s2,1
	li	s4,112
.L72:
	sraiw	a5,s1,31
	xor	a1,s1,a5
	addi	s8,sp,7
	li	a2,10
	subw	a1,a1,a5
	mv	a0,s8
	call	__printf_spell
	mv	s5,a0
	li	a5,1
	sw	a5,56(s0)
	li	s6,43
	bge	s1,zero,.L83
	li	s6,45
.L83:
	li	a5,101
	li	s7,1
	bne	s4,a5,.L85
	li	s7,2
.L85:
	sub	s8,s8,s5
	subw	s7,s7,s8
	li	s8,9
	addiw	s9,s2,-1
.L97:
	mv	s1,s2
	ble	s2,zero,.L86
	li	s1,1
.L86:
	addiw	s1,s1,-1
.L87:
	lw	a5,48(s0)
	addw	a5,a5,s2
	bgt	a5,s1,.L91
	bne	s4,zero,.L92
	lw	a5,56(s0)
	beq	a5,zero,.L58
.L96:
	lla	a2,.LC1
.L94:
	mv	a1,s3
	mv	a0,s0
	call	__printf_open_field
	j	.L97
.L61:
	beq	s2,zero,.L62
	li	s1,-1022
	j	.L62
.L66:
	srli	a5,a5,4
	addiw	a3,a3,1
.L64:
	bne	a4,a3,.L66
	and	a3,a5,s2
	seqz	a3,a3
	srli	a5,a5,1
	add	a5,a5,s2
	sub	s2,a5,a3
	j	.L65
.L101:
	li	a3,0
	li	a5,1
	slli	a5,a5,52
	j	.L64
.L68:
	srli	a5,s2,52
	sb	a5,11(a3)
	slli	s2,s2,12
	srli	s2,s2,8
	mv	a5,a1
	li	a2,1
	j	.L67
.L63:
	srli	a2,s2,36
	li	a1,18
	addi	a0,sp,8
	call	__multiply_add
	slli	s2,s2,28
	srli	s2,s2,10
	addiw	s5,s5,-1
	bne	s5,zero,.L63
	addiw	a1,s1,-52
	addi	a0,sp,8
	call	__scale
	lw	a5,48(s0)
	bge	a5,zero,.L73
	li	a5,6
	sw	a5,48(s0)
.L73:
	lw	a5,48(s0)
	li	a4,103
	bne	s4,a4,.L74
	li	a1,1
	beq	a5,zero,.L75
	addiw	a5,a5,-1
	sw	a5,48(s0)
.L75:
	addw	a1,a1,a5
	addi	a0,sp,8
	call	__round
	lw	a5,8(sp)
	bne	a5,zero,.L76
	li	a4,103
	bne	s4,a4,.L77
	lw	a4,48(s0)
	li	s1,0
	bge	a4,zero,.L104
.L106:
	li	a4,101
	j	.L134
.L74:
	li	a4,102
	li	a1,1
	bne	s4,a4,.L75
	lw	a1,12(sp)
	j	.L75
.L76:
	lw	s2,12(sp)
	addiw	s1,s2,-1
	li	a4,103
	bne	s4,a4,.L79
	li	a4,-4
	blt	s1,a4,.L106
	lw	a4,48(s0)
	blt	a4,s1,.L106
	li	a4,102
.L78:
	lw	a3,40(s0)
	andi	a3,a3,8
	beq	a3,zero,.L80
	lw	a5,48(s0)
	addiw	a5,a5,1
.L80:
	subw	a3,a5,s2
	mv	a5,a3
	bge	a3,zero,.L81
	li	a5,0
.L81:
	sw	a5,48(s0)
	li	a5,102
	li	s4,101
	beq	a4,a5,.L135
	j	.L72
.L77:
	li	a5,102
	li	s1,0
	bne	s4,a5,.L108
	li	s4,0
.L108:
	li	s2,1
	j	.L72
.L79:
	li	a5,102
	bne	s4,a5,.L108
.L135:
	li	s4,0
	j	.L72
.L104:
	li	a4,102
.L134:
	li	s2,1
	j	.L78
.L91:
	mv	a1,s1
	addi	a0,sp,8
	call	__digit_at
	li	a1,48
	ble	a0,s8,.L88
	li	a1,87
.L88:
	addw	a1,a0,a1
	mv	a0,s0
	call	__printf_emit
	bne	s9,s1,.L89
	lw	a5,48(s0)
	bne	a5,zero,.L90
	lw	a5,40(s0)
	andi	a5,a5,8
	beq	a5,zero,.L89
.L90:
	li	a1,46
	mv	a0,s0
	call	__printf_emit
.L89:
	addiw	s1,s1,1
	j	.L87
.L92:
	mv	a1,s4
	mv	a0,s0
	call	__printf_emit
	mv	a1,s6
	mv	a0,s0
	call	__printf_emit
	mv	a2,s7
	li	a1,48
	mv	a0,s0
	call	__printf_repeat
	mv	a1,s5
	mv	a0,s0
	call	__printf_emit_text
	lw	a5,56(s0)
	beq	a5,zero,.L58
	li	a5,112
	bne	s4,a5,.L96
	lla	a2,.LC0
	j	.L94
.L58:
	ld	ra,920(sp)
	.cfi_restore	1
	ld	s0,912(sp)
	.cfi_restore	8
	ld	s1,904(sp)
	.cfi_restore	9
	ld	s2,896(sp)
	.cfi_restore	18
	ld	s3,888(sp)
	.cfi_restore	19
	ld	s4,880(sp)
	.cfi_restore	20
	ld	s5,872(sp)
	.cfi_restore	21
	ld	s6,864(sp)
	.cfi_restore	22
	ld	s7,856(sp)
	.cfi_restore	23
	ld	s8,848(sp)
	.cfi_restore	24
	ld	s9,840(sp)
	.cfi_restore	25
	addi	sp,sp,928
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE16:
	.section .rodata
	.align	3
.LC4:
	.string	"(null)"
	.align	3
.LC5:
	.string	"(nil)"
	.text
__printf_print:
.LFB18:
	.cfi_startproc
	addi	sp,sp,-96
	.cfi_def_cfa_offset	96
	sd	ra,88(sp)
	sd	s0,80(sp)
	sd	s1,72(sp)
	sd	s2,64(sp)
	sd	s3,56(sp)
	sd	s4,48(sp)
	sd	s5,40(sp)
	sd	s6,32(sp)
	sd	s7,24(sp)
	sd	s8,16(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	.cfi_offset	18, -32
	.cfi_offset	19, -40
	.cfi_offset	20, -48
	.cfi_offset	21, -56
	.cfi_offset	22, -64
	.cfi_offset	23, -72
	.cfi_offset	24, -80
	mv	s0,a0
	mv	s8,a1
	mv	s1,a2
	sw	zero,56(a0)
	sd	zero,32(a0)
	lla	s6,__printf_FLAGS
	li	s4,272650240
	slli	s4,s4,18
	li	s5,135168
	addi	s5,s5,-2015
.L137:
	sw	zero,52(s0)
	lbu	a1,0(s8)
	bne	a1,zero,.L198
	lw	a0,32(s0)
.L155:
	ld	ra,88(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,80(sp)
	.cfi_restore	8
	ld	s1,72(sp)
	.cfi_restore	9
	ld	s2,64(sp)
	.cfi_restore	18
	ld	s3,56(sp)
	.cfi_restore	19
	ld	s4,48(sp)
	.cfi_restore	20
	ld	s5,40(sp)
	.cfi_restore	21
	ld	s6,32(sp)
	.cfi_restore	22
	ld	s7,24(sp)
	.cfi_restore	23
	ld	s8,16(sp)
	.cfi_restore	24
	addi	sp,sp,96
	.cfi_def_cfa_offset	0
	jr	ra
.L198:
	.cfi_restore_state
	li	a5,37
	beq	a1,a5,.L138
	mv	a0,s0
	call	__printf_emit
	mv	s2,s8
.L139:
	addi	s8,s2,1
	j	.L137
.L138:
	sw	zero,40(s0)
	li	a5,-1
	sw	a5,48(s0)
	mv	a4,s8
	li	a2,1
.L142:
	addi	s2,a4,1
	li	a5,0
.L141:
	add	a3,a5,s6
	lbu	a3,0(a3)
	beq	a3,zero,.L140
	addi	a0,a5,1
	lbu	a1,0(s2)
	bne	a1,a3,.L199
	sllw	a5,a2,a5
	lw	a4,40(s0)
	or	a5,a4,a5
	sw	a5,40(s0)
	mv	a4,s2
	j	.L142
.L199:
	mv	a5,a0
	j	.L141
.L140:
	lbu	a3,0(s2)
	li	a5,42
	bne	a3,a5,.L200
	addi	s2,a4,2
	lw	a5,0(s1)
	addi	s1,s1,8
.L144:
	sw	a5,44(s0)
	bge	a5,zero,.L146
	lw	a4,40(s0)
	ori	a4,a4,1
	sw	a4,40(s0)
	negw	a5,a5
	sw	a5,44(s0)
.L146:
	lbu	a4,0(s2)
	li	a5,46
	bne	a4,a5,.L147
	lbu	a4,1(s2)
	li	a5,42
	beq	a4,a5,.L148
	addi	s2,s2,1
	li	a5,0
	li	a3,9
	li	a1,10
.L149:
	lbu	a4,0(s2)
	addiw	a2,a4,-48
	bgtu	a2,a3,.L150
	addi	s2,s2,1
	mulw	a5,a1,a5
	addw	a5,a5,a4
	addiw	a5,a5,-48
	j	.L149
.L145:
	addi	s2,s2,1
	mulw	a5,a1,a5
	addw	a5,a5,a4
	addiw	a5,a5,-48
.L143:
	lbu	a4,0(s2)
	addiw	a2,a4,-48
	bleu	a2,a3,.L145
	j	.L144
.L200:
	li	a5,0
	li	a3,9
	li	a1,10
	j	.L143
.L148:
	addi	s2,s2,2
	lw	a5,0(s1)
	addi	s1,s1,8
.L150:
	sw	a5,48(s0)
.L147:
	li	a4,4
	li	a3,104
	li	a2,46
	li	a1,1
	li	a0,2
.L160:
	lbu	s3,0(s2)
	bne	s3,a3,.L152
	divw	a4,a4,a0
.L153:
	addi	s2,s2,1
	j	.L160
.L152:
	addiw	a5,s3,-76
	andi	a5,a5,0xff
	bleu	a5,a2,.L154
	ori	a5,s3,32
	andi	a5,a5,0xff
	beq	s3,zero,.L201
	sext.w	s7,s3
.L158:
	li	a3,120
	bne	a5,a3,.L157
	addi	s8,s1,8
	li	a3,4
	ble	a4,a3,.L165
	ld	s1,0(s1)
	addi	s7,s7,-88
	seqz	s7,s7
	sw	s7,52(s0)
	li	a1,0
	li	a3,16
.L166:
	mv	a2,s1
	mv	a0,s0
	call	__printf_print_integer
	mv	s1,s8
.L173:
	lw	a5,40(s0)
	andi	a5,a5,1
	beq	a5,zero,.L139
	lw	a2,44(s0)
	li	a1,32
	mv	a0,s0
	call	__printf_repeat
	j	.L139
.L154:
	sll	a5,a1,a5
	and	a6,a5,s4
	bne	a6,zero,.L202
	andi	a5,a5,1
	bne	a5,zero,.L203
	ori	a5,s3,32
	andi	a5,a5,0xff
	sext.w	s7,s3
	addiw	a3,s3,-100
	andi	a3,a3,0xff
	li	a2,17
	bgtu	a3,a2,.L158
	srl	a3,s5,a3
	andi	a3,a3,1
	beq	a3,zero,.L157
	addi	s8,s1,8
	li	a3,4
	ble	a4,a3,.L167
	ld	s1,0(s1)
	li	a5,100
	beq	s3,a5,.L204
	li	a5,105
	beq	s3,a5,.L205
	sw	zero,52(s0)
	li	a1,0
.L169:
	li	a5,111
	li	a3,10
	bne	s7,a5,.L166
	li	a3,8
	j	.L166
.L202:
	li	a4,8
	j	.L153
.L203:
	li	a4,16
	j	.L153
.L165:
	lw	s1,0(s1)
.L164:
	li	a3,4
	subw	a3,a3,a4
	slliw	a3,a3,3
	li	a4,-1
	srlw	a4,a4,a3
	slli	a4,a4,32
	srli	a4,a4,32
	and	s1,s1,a4
	mv	s3,a5
	li	a1,0
	j	.L172
.L167:
	lw	a3,0(s1)
	mv	s1,a3
	li	a2,100
	beq	s3,a2,.L206
	li	a2,105
	bne	s3,a2,.L164
	li	s7,105
.L170:
	li	a5,3
	bgt	a4,a5,.L168
	li	a5,1
	bne	a4,a5,.L171
	slliw	s1,a3,24
	sraiw	s1,s1,24
.L168:
	slti	a1,s1,0
	mv	a0,s0
	call	__printf_sign_of
	mv	a1,a0
	srai	a5,s1,63
	xor	s1,s1,a5
	sub	s1,s1,a5
.L172:
	addi	a5,s7,-88
	seqz	a5,a5
	sw	a5,52(s0)
	li	a5,120
	li	a3,16
	bne	s3,a5,.L169
	j	.L166
.L206:
	li	s7,100
	j	.L170
.L171:
	slliw	s1,a3,16
	sraiw	s1,s1,16
	j	.L168
.L204:
	li	s7,100
	j	.L168
.L205:
	li	s7,105
	j	.L168
.L157:
	li	a3,97
	beq	a5,a3,.L174
	addiw	a3,a5,-101
	li	a2,2
	bgtu	a3,a2,.L175
.L174:
	sext.w	a2,a5
	sub	a5,a5,s7
	snez	a5,a5
	sw	a5,52(s0)
	li	a5,16
	bne	a4,a5,.L176
	addi	a5,s1,15
	andi	a5,a5,-16
	addi	s1,a5,16
	ld	a3,0(a5)
	ld	a4,8(a5)
	srli	a6,a4,48
	li	a0,32768
	addi	a0,a0,-1
	and	a6,a6,a0
	li	a5,-16384
	addiw	a5,a5,1024
	addw	a5,a5,a6
	srli	a1,a4,63
	slli	a1,a1,63
	ble	a5,zero,.L177
	slli	a4,a4,16
	srli	a4,a4,12
	srli	a7,a3,60
	or	a4,a4,a7
	li	a7,2046
	ble	a5,a7,.L178
	li	a5,0
	bne	a6,a0,.L179
	snez	a5,a4
.L179:
	or	a1,a5,a1
	li	a5,2047
	slli	a5,a5,52
	or	a1,a1,a5
.L177:
	mv	a0,s0
	call	__printf_print_real
	j	.L173
.L178:
	slli	a5,a5,52
	or	a1,a1,a4
	or	a5,a5,a1
	srli	a3,a3,59
	andi	a3,a3,1
	add	a1,a5,a3
	j	.L177
.L176:
	ld	a1,0(s1)
	addi	s1,s1,8
	j	.L177
.L175:
	li	a5,99
	bne	s3,a5,.L180
	addi	s3,s1,8
	lw	a5,0(s1)
	sb	a5,15(sp)
	li	a3,1
	addi	a2,sp,15
.L183:
	li	a1,0
	mv	a0,s0
	call	__printf_print_bytes
	mv	s1,s3
	j	.L173
.L180:
	li	a5,115
	bne	s3,a5,.L181
	addi	s3,s1,8
	ld	a2,0(s1)
	lw	a4,48(s0)
	bne	a2,zero,.L182
	li	a5,5
	lla	a2,.LC4
	bgtu	a4,a5,.L182
	lla	a2,.LC1
.L182:
	li	a5,0
.L184:
	sext.w	a3,a5
	bgeu	a3,a4,.L183
	addi	a5,a5,1
	add	a1,a2,a5
	lbu	a1,-1(a1)
	bne	a1,zero,.L184
	j	.L183
.L181:
	li	a5,112
	bne	s3,a5,.L185
	ld	a2,0(s1)
	lw	a5,40(s0)
	ori	a5,a5,8
	sw	a5,40(s0)
	beq	a2,zero,.L186
	li	a3,16
	li	a1,0
	mv	a0,s0
	call	__printf_print_integer
.L187:
	addi	s1,s1,8
	j	.L173
.L186:
	li	a3,5
	lla	a2,.LC5
	li	a1,0
	mv	a0,s0
	call	__printf_print_bytes
	j	.L187
.L185:
	li	a5,110
	bne	s3,a5,.L188
	ld	a5,0(s1)
	lw	a3,32(s0)
	li	a1,1
	bne	a4,a1,.L189
	sb	a3,0(a5)
.L192:
	addi	s1,s1,8
	j	.L139
.L189:
	bne	a4,a2,.L191
	sh	a3,0(a5)
	j	.L192
.L191:
	li	a2,4
	bne	a4,a2,.L193
	sw	a3,0(a5)
	j	.L192
.L193:
	sd	a3,0(a5)
	j	.L192
.L188:
	li	a5,37
	bne	s3,a5,.L194
	li	a1,37
	mv	a0,s0
	call	__printf_emit
	j	.L139
.L195:
	addi	s8,s8,1
	lbu	a1,-1(s8)
	mv	a0,s0
	call	__printf_emit
.L194:
	bleu	s8,s2,.L195
	j	.L139
.L201:
	li	a0,-1
	j	.L155
	.cfi_endproc
.LFE18:
.Lprint_to_file:
vfprintf:
.LFB19:
	.cfi_startproc
	addi	sp,sp,-336
	.cfi_def_cfa_offset	336
	sd	ra,328(sp)
	sd	s0,320(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	addi	a5,sp,64
	sd	a5,16(sp)
	sd	a5,0(sp)
	addi	a5,sp,320
	sd	a5,8(sp)
	sd	a0,24(sp)
	mv	a0,sp
	call	__printf_print
	mv	s0,a0
	mv	a0,sp
	call	__printf_flush
	lw	a5,36(sp)
	beq	a5,zero,.L220
	li	s0,-1
.L220:
	mv	a0,s0
	ld	ra,328(sp)
	.cfi_restore	1
	ld	s0,320(sp)
	.cfi_restore	8
	addi	sp,sp,336
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE19:
.Lprint_to_text:
vsnprintf:
.LFB20:
	.cfi_startproc
	addi	sp,sp,-80
	.cfi_def_cfa_offset	80
	sd	ra,72(sp)
	sd	s0,64(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	mv	s0,a1
	mv	a1,a2
	sd	a0,0(sp)
	add	a0,a0,s0
	snez	a5,s0
	sub	a0,a0,a5
	sd	a0,8(sp)
	sd	zero,24(sp)
	mv	a2,a3
	mv	a0,sp
	call	__printf_print
	beq	s0,zero,.L224
	ld	a5,0(sp)
	sb	zero,0(a5)
.L224:
	ld	ra,72(sp)
	.cfi_restore	1
	ld	s0,64(sp)
	.cfi_restore	8
	addi	sp,sp,80
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE20:
vprintf:
.LFB21:
	.cfi_startproc
	mv	a2,a1
	mv	a1,a0
	ld	a0,stdout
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
	addi	sp,sp,-96
	.cfi_def_cfa_offset	96
	sd	ra,24(sp)
	.cfi_offset	1, -72
	sd	a1,40(sp)
	sd	a2,48(sp)
	sd	a3,56(sp)
	sd	a4,64(sp)
	sd	a5,72(sp)
	sd	a6,80(sp)
	sd	a7,88(sp)
	addi	a2,sp,40
	sd	a2,8(sp)
	mv	a1,a0
	ld	a0,stdout
	call	.Lprint_to_file
	ld	ra,24(sp)
	.cfi_restore	1
	addi	sp,sp,96
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE23:
fprintf:
.LFB24:
	.cfi_startproc
	addi	sp,sp,-80
	.cfi_def_cfa_offset	80
	sd	ra,24(sp)
	.cfi_offset	1, -56
	sd	a2,32(sp)
	sd	a3,40(sp)
	sd	a4,48(sp)
	sd	a5,56(sp)
	sd	a6,64(sp)
	sd	a7,72(sp)
	addi	a2,sp,32
	sd	a2,8(sp)
	call	.Lprint_to_file
	ld	ra,24(sp)
	.cfi_restore	1
	addi	sp,sp,80
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE24:
sprintf:
.LFB25:
	.cfi_startproc
	addi	sp,sp,-80
	.cfi_def_cfa_offset	80
	sd	ra,24(sp)
	.cfi_offset	1, -56
	sd	a2,32(sp)
	sd	a3,40(sp)
	sd	a4,48(sp)
	sd	a5,56(sp)
	sd	a6,64(sp)
	sd	a7,72(sp)
	addi	a3,sp,32
	sd	a3,8(sp)
	mv	a2,a1
	li	a1,-1
	call	.Lprint_to_text
	ld	ra,24(sp)
	.cfi_restore	1
	addi	sp,sp,80
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE25:
snprintf:
.LFB26:
	.cfi_startproc
	addi	sp,sp,-80
	.cfi_def_cfa_offset	80
	sd	ra,24(sp)
	.cfi_offset	1, -56
	sd	a3,40(sp)
	sd	a4,48(sp)
	sd	a5,56(sp)
	sd	a6,64(sp)
	sd	a7,72(sp)
	addi	a3,sp,40
	sd	a3,8(sp)
	call	.Lprint_to_text
	ld	ra,24(sp)
	.cfi_restore	1
	addi	sp,sp,80
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE26:
	.section .rodata
	.align	3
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
	sd	ra,8(sp)
	sd	s0,0(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	li	a5,1
	beq	a0,zero,.L2
	sext.w	a5,a0
.L2:
	lla	a3,__random_table
	lla	t1,__random_table+124
	li	a2,126976
	addiw	a2,a2,797
	li	a1,16384
	addiw	a1,a1,423
	li	a0,-126976
	addiw	a0,a0,-797
	li	a6,4096
	addiw	a6,a6,-1260
	li	a7,-2147483648
	xori	a7,a7,-1
.L4:
	sw	a5,0(a3)
	remw	a4,a5,a2
	mulw	a4,a4,a1
	divw	a5,a5,a0
	mulw	a5,a5,a6
	addw	a5,a4,a5
	bge	a5,zero,.L3
	addw	a5,a5,a7
.L3:
	addi	a3,a3,4
	bne	a3,t1,.L4
	sw	zero,__random_position,a5
	li	a5,1
	sw	a5,__random_is_seeded,a4
	li	s0,310
.L5:
	call	.Ldraw
	addiw	s0,s0,-1
	bne	s0,zero,.L5
	ld	ra,8(sp)
	.cfi_restore	1
	ld	s0,0(sp)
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
	sd	ra,8(sp)
	.cfi_offset	1, -8
	lw	a5,__random_is_seeded
	bne	a5,zero,.L11
	li	a0,1
	call	.Lseed_with
.L11:
	lla	a2,__random_position
	lw	a4,0(a2)
	addiw	a5,a4,3
	li	a1,31
	remuw	a5,a5,a1
	lla	a3,__random_table
	slli	a5,a5,32
	srli	a5,a5,30
	add	a5,a3,a5
	slli	a6,a4,32
	srli	a0,a6,30
	add	a3,a3,a0
	lw	a6,0(a5)
	lw	a0,0(a3)
	addw	a0,a0,a6
	sw	a0,0(a5)
	addiw	a4,a4,1
	remuw	a4,a4,a1
	sw	a4,0(a2)
	srliw	a0,a0,1
	ld	ra,8(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE5:
random:
.LFB6:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sd	ra,8(sp)
	.cfi_offset	1, -8
	call	.Ldraw
	ld	ra,8(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE6:
	.local	__random_is_seeded
	.comm	__random_is_seeded,4,4
	.local	__random_position
	.comm	__random_position,4,4
	.local	__random_table
	.comm	__random_table,124,8

# reals.s needs __digit_at __digit_value __error_number __multiply_add __round __scale
	.weak	__read_real
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
__reals_skip_word:
.LFB5:
	.cfi_startproc
	ld	a5,0(a0)
.L2:
	lbu	a3,0(a1)
	bne	a3,zero,.L4
	sd	a5,0(a0)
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
	.align	3
.LC0:
	.string	"inf"
	.align	3
.LC1:
	.string	"inity"
	.align	3
.LC2:
	.string	"nan"
	.text
__read_real:
.LFB7:
	.cfi_startproc
	addi	sp,sp,-976
	.cfi_def_cfa_offset	976
	sd	ra,968(sp)
	sd	s0,960(sp)
	sd	s1,952(sp)
	sd	s2,944(sp)
	sd	s3,936(sp)
	sd	s4,928(sp)
	sd	s5,920(sp)
	sd	s6,912(sp)
	sd	s7,904(sp)
	sd	s8,896(sp)
	sd	s9,888(sp)
	sd	s10,880(sp)
	sd	s11,872(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	.cfi_offset	18, -32
	.cfi_offset	19, -40
	.cfi_offset	20, -48
	.cfi_offset	21, -56
	.cfi_offset	22, -64
	.cfi_offset	23, -72
	.cfi_offset	24, -80
	.cfi_offset	25, -88
	.cfi_offset	26, -96
	.cfi_offset	27, -104
	mv	s5,a0
	mv	s2,a1
	mv	s3,a2
	li	s0,2139095040
	beq	a2,zero,.L7
	li	s0,2047
	slli	s0,s0,52
.L7:
	mv	a5,s5
	li	a4,32
	li	a3,4
.L11:
	lbu	s4,0(a5)
	beq	s4,a4,.L8
	addiw	a2,s4,-9
	bleu	a2,a3,.L8
	addiw	a4,s4,-43
	andi	a4,a4,253
	seqz	a4,a4
	add	a5,a5,a4
	sd	a5,32(sp)
	lla	a1,.LC0
	addi	a0,sp,32
	call	__reals_skip_word
	bne	a0,zero,.L9
	lla	a1,.LC2
	addi	a0,sp,32
	call	__reals_skip_word
	mv	s1,a0
	beq	a0,zero,.L13
	addi	a0,s4,-45
	seqz	a0,a0
	beq	s3,zero,.L14
	beq	s2,zero,.L15
	ld	a5,32(sp)
	sd	a5,0(s2)
.L15:
	slli	a0,a0,63
	li	s0,16773120
	slli	s0,s0,39
.L16:
	or	a0,a0,s0
	j	.L6
.L8:
	addi	a5,a5,1
	j	.L11
.L9:
	lla	a1,.LC1
	addi	a0,sp,32
	call	__reals_skip_word
.L12:
	beq	s2,zero,.L66
	ld	a5,32(sp)
	sd	a5,0(s2)
.L66:
	li	a5,45
	li	a0,0
	bne	s4,a5,.L16
	beq	s3,zero,.L77
	li	a0,-1
	slli	a0,a0,63
	j	.L16
.L14:
	bne	s2,zero,.L17
.L18:
	slli	a0,a0,31
	li	s0,2143289344
	j	.L16
.L17:
	ld	a5,32(sp)
	sd	a5,0(s2)
	j	.L18
.L13:
	ld	s0,32(sp)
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
	sw	zero,28(sp)
	sd	zero,40(sp)
	sw	zero,48(sp)
	slli	a5,s11,1
	add	s0,s0,a5
	li	s7,0
	li	s6,0
	li	a3,0
	li	s8,15
	li	s9,9
	li	s10,799
.L32:
	sd	a3,8(sp)
	sd	s0,32(sp)
	lbu	a0,0(s0)
	call	__digit_value
	lbu	a4,0(s0)
	li	a5,46
	ld	a3,8(sp)
	bne	a4,a5,.L21
	beq	s6,zero,.L71
.L21:
	bne	s11,zero,.L23
	ble	a0,s9,.L102
	beq	a3,zero,.L33
	ori	a4,a4,32
	li	a5,101
	j	.L34
.L23:
	bgt	a0,s8,.L26
	sext.w	a2,a0
	li	a1,4
	addi	a0,sp,40
	call	__multiply_add
	slliw	a3,s6,2
	lw	a4,28(sp)
	subw	a4,a4,a3
	sw	a4,28(sp)
	mv	a3,s11
.L22:
	addi	s0,s0,1
	j	.L32
.L102:
	lw	a4,44(sp)
	bne	s7,zero,.L27
	beq	a0,zero,.L28
	xori	a5,s6,1
	addw	a5,a5,a4
	sw	a5,44(sp)
	sb	a0,52(sp)
	li	s7,1
.L29:
	sw	s7,40(sp)
.L105:
	li	a3,1
	j	.L22
.L27:
	xori	a3,s6,1
	addw	a4,a3,a4
	sw	a4,44(sp)
	bgt	s7,s10,.L30
	addi	a5,s7,848
	addi	a4,sp,16
	add	a4,a5,a4
	sb	a0,-812(a4)
	addiw	s7,s7,1
.L31:
	li	a3,1
	beq	a0,zero,.L22
	j	.L29
.L30:
	snez	a3,a0
	lw	a4,48(sp)
	or	a4,a4,a3
	sw	a4,48(sp)
	j	.L31
.L28:
	subw	a4,a4,s6
	sw	a4,44(sp)
	j	.L105
.L71:
	li	s6,1
	j	.L22
.L26:
	beq	a3,zero,.L33
	ori	a4,a4,32
	li	a5,112
.L34:
	bne	a4,a5,.L37
	lbu	a3,1(s0)
	addiw	a5,a3,-43
	andi	a5,a5,253
	seqz	a5,a5
	addiw	a5,a5,1
	add	s0,s0,a5
	li	a4,0
	li	a1,9
	li	a5,999424
	addi	a5,a5,575
	li	a6,10
.L38:
	lbu	a2,0(s0)
	addiw	a0,a2,-48
	bleu	a0,a1,.L40
	beq	a4,zero,.L41
	ld	a5,0(sp)
	sd	a5,32(sp)
.L41:
	beq	s11,zero,.L42
	lw	a5,28(sp)
	addi	a4,sp,28
.L43:
	li	a2,45
	bne	a3,a2,.L44
	negw	s1,s1
.L44:
	addw	a5,a5,s1
	sw	a5,0(a4)
.L37:
	bne	s3,zero,.L73
	li	s7,23
	li	s5,255
.L45:
	lw	a5,40(sp)
	beq	a5,zero,.L46
	lw	s0,28(sp)
	lw	a5,44(sp)
	li	a4,1000
	ble	a5,a4,.L47
	sraiw	s1,s5,1
	li	a5,8192
	addiw	a5,a5,1806
	addw	s1,s1,a5
.L48:
	li	a5,52
	bne	s7,a5,.L54
	slli	a4,s5,52
	li	a5,1
	slli	a5,a5,52
.L55:
	ble	s5,s1,.L65
	li	s0,0
	j	.L63
.L33:
	beq	s2,zero,.L35
	sd	s5,0(s2)
.L35:
	li	a0,0
.L6:
	ld	ra,968(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,960(sp)
	.cfi_restore	8
	ld	s1,952(sp)
	.cfi_restore	9
	ld	s2,944(sp)
	.cfi_restore	18
	ld	s3,936(sp)
	.cfi_restore	19
	ld	s4,928(sp)
	.cfi_restore	20
	ld	s5,920(sp)
	.cfi_restore	21
	ld	s6,912(sp)
	.cfi_restore	22
	ld	s7,904(sp)
	.cfi_restore	23
	ld	s8,896(sp)
	.cfi_restore	24
	ld	s9,888(sp)
	.cfi_restore	25
	ld	s10,880(sp)
	.cfi_restore	26
	ld	s11,872(sp)
	.cfi_restore	27
	addi	sp,sp,976
	.cfi_def_cfa_offset	0
	jr	ra
.L40:
	.cfi_restore_state
	bgt	s1,a5,.L39
	mulw	s1,a6,s1
	addw	s1,s1,a2
	addiw	s1,s1,-48
.L39:
	addi	s0,s0,1
	sd	s0,0(sp)
	li	a4,1
	j	.L38
.L42:
	lw	a5,44(sp)
	addi	a4,sp,44
	j	.L43
.L73:
	li	s7,52
	li	s5,2047
	j	.L45
.L47:
	li	a4,-400
	li	s8,4
	bge	a5,a4,.L49
	li	a5,34
	sw	a5,__error_number,a4
.L46:
	li	s0,0
	j	.L12
.L51:
	slliw	s1,s6,2
	subw	s1,s6,s1
.L52:
	mv	a1,s1
	addi	a0,sp,40
	call	__scale
	subw	s0,s0,s1
.L49:
	lw	s6,44(sp)
	bne	s6,zero,.L51
	lbu	a5,52(sp)
	bleu	a5,s8,.L74
	addiw	s0,s0,-1
	sraiw	a5,s5,1
	addw	s1,s0,a5
	ble	s5,s1,.L48
	li	a5,-60
	blt	s1,a5,.L56
	bgt	s1,zero,.L57
	addw	a1,s1,s7
.L106:
	addi	a0,sp,40
	call	__scale
	lw	a4,40(sp)
	lw	a5,44(sp)
	ble	a4,a5,.L59
	li	a5,34
	sw	a5,__error_number,a4
	j	.L59
.L74:
	li	s1,1
	j	.L52
.L54:
	slli	a4,s5,23
	li	a5,8388608
	j	.L55
.L57:
	addi	a1,s7,1
	addi	a0,sp,40
	call	__scale
.L59:
	lw	a1,44(sp)
	addi	a0,sp,40
	call	__round
	li	s0,0
	li	s8,10
.L60:
	lw	a5,44(sp)
	bgt	a5,s6,.L61
	li	a4,52
	li	a5,8388608
	bne	s7,a4,.L62
	li	a5,1
	slli	a5,a5,52
.L62:
	mul	a4,s5,a5
	li	a3,1
	ble	s1,a3,.L64
.L63:
	addiw	s1,s1,-1
	mul	s1,s1,a5
	add	s0,s0,s1
.L64:
	bgtu	a4,s0,.L12
.L65:
	li	a5,34
	sw	a5,__error_number,a3
	mv	s0,a4
	j	.L12
.L56:
	addiw	a1,s7,-59
	j	.L106
.L61:
	mul	s0,s0,s8
	mv	a1,s6
	addi	a0,sp,40
	call	__digit_at
	add	s0,a0,s0
	addiw	s6,s6,1
	j	.L60
.L77:
	li	a0,1
	slli	a0,a0,31
	j	.L16
	.cfi_endproc
.LFE7:

# rounding.s needs __error_number
	.weak	rint, trunc, floor, ceil, round, lround, llround, modf, fabs, sqrt, copysign, fmin, fmax, frexp, ldexp, fmod
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
.Lnearest:
rint:
.LFB5:
	.cfi_startproc
	fabs.d	fa5,fa0
	fld	fa4,.LC0,a5
	flt.d	a5,fa5,fa4
	beq	a5,zero,.L2
	fadd.d	fa5,fa5,fa4
	fsub.d	fa5,fa5,fa4
	fsgnj.d	fa0,fa5,fa0
.L2:
	ret
	.cfi_endproc
.LFE5:
.Lwhole_part:
trunc:
.LFB6:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sd	ra,24(sp)
	fsd	fs0,8(sp)
	.cfi_offset	1, -8
	.cfi_offset	40, -24
	fmv.d	fs0,fa0
	call	.Lnearest
	fabs.d	fa5,fa0
	fabs.d	fa4,fs0
	flt.d	a5,fa4,fa5
	beq	a5,zero,.L6
	fld	fa0,.LC1,a5
	fsub.d	fa0,fa5,fa0
.L6:
	fsgnj.d	fa0,fa0,fs0
	ld	ra,24(sp)
	.cfi_restore	1
	fld	fs0,8(sp)
	.cfi_restore	40
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE6:
floor:
.LFB7:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sd	ra,24(sp)
	fsd	fs0,8(sp)
	.cfi_offset	1, -8
	.cfi_offset	40, -24
	fmv.d	fs0,fa0
	call	.Lwhole_part
	fgt.d	a5,fa0,fs0
	beq	a5,zero,.L10
	fld	fa5,.LC1,a5
	fsub.d	fa0,fa0,fa5
.L10:
	ld	ra,24(sp)
	.cfi_restore	1
	fld	fs0,8(sp)
	.cfi_restore	40
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE7:
ceil:
.LFB8:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sd	ra,24(sp)
	fsd	fs0,8(sp)
	.cfi_offset	1, -8
	.cfi_offset	40, -24
	fmv.d	fs0,fa0
	call	.Lwhole_part
	flt.d	a5,fa0,fs0
	beq	a5,zero,.L15
	fld	fa5,.LC1,a5
	fadd.d	fa0,fa0,fa5
.L15:
	ld	ra,24(sp)
	.cfi_restore	1
	fld	fs0,8(sp)
	.cfi_restore	40
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE8:
.Lrounded:
round:
.LFB9:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sd	ra,24(sp)
	fsd	fs0,8(sp)
	.cfi_offset	1, -8
	.cfi_offset	40, -24
	fmv.d	fs0,fa0
	call	.Lwhole_part
	fsub.d	fa5,fs0,fa0
	fabs.d	fa5,fa5
	fld	fa4,.LC2,a5
	fge.d	a5,fa5,fa4
	beq	a5,zero,.L20
	fld	fa5,.LC1,a5
	fsgnj.d	fa5,fa5,fs0
	fadd.d	fa0,fa0,fa5
.L20:
	ld	ra,24(sp)
	.cfi_restore	1
	fld	fs0,8(sp)
	.cfi_restore	40
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE9:
lround:
.LFB10:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sd	ra,8(sp)
	.cfi_offset	1, -8
	call	.Lrounded
	fcvt.l.d	a0,fa0,rtz
	ld	ra,8(sp)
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
	sd	ra,8(sp)
	.cfi_offset	1, -8
	call	.Lrounded
	fcvt.l.d	a0,fa0,rtz
	ld	ra,8(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE11:
modf:
.LFB12:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sd	ra,24(sp)
	sd	s0,16(sp)
	fsd	fs0,8(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	40, -24
	fmv.d	fs0,fa0
	mv	s0,a0
	call	.Lwhole_part
	fsd	fa0,0(s0)
	feq.d	a5,fa0,fs0
	fsub.d	fa0,fs0,fa0
	beq	a5,zero,.L30
	fmv.d.x	fa0,zero
.L30:
	fsgnj.d	fa0,fa0,fs0
	ld	ra,24(sp)
	.cfi_restore	1
	ld	s0,16(sp)
	.cfi_restore	8
	fld	fs0,8(sp)
	.cfi_restore	40
	addi	sp,sp,32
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
	fmv.d.x	fa5,zero
	flt.d	a5,fa0,fa5
	beq	a5,zero,.L39
	li	a5,33
	sw	a5,__error_number,a4
	fld	fa0,.LC3,a5
	ret
.L39:
	fsqrt.d	fa0,fa0
	ret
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
	flt.d	a5,fa0,fa1
	bne	a5,zero,.L42
	feq.d	a5,fa1,fa1
	beq	a5,zero,.L42
	fmv.d	fa0,fa1
.L42:
	ret
	.cfi_endproc
.LFE16:
fmax:
.LFB17:
	.cfi_startproc
	fgt.d	a5,fa0,fa1
	bne	a5,zero,.L45
	feq.d	a5,fa1,fa1
	beq	a5,zero,.L45
	fmv.d	fa0,fa1
.L45:
	ret
	.cfi_endproc
.LFE17:
frexp:
.LFB18:
	.cfi_startproc
	fmv.x.d	a4,fa0
	fabs.d	fa3,fa0
	fld	fa4,.LC4,a5
	flt.d	a5,fa3,fa4
	beq	a5,zero,.L60
	fld	fa5,.LC5,a5
	fmul.d	fa5,fa0,fa5
	fmv.x.d	a5,fa5
.L48:
	mv	a1,a5
	srli	a5,a5,52
	andi	a5,a5,2047
	beq	a5,zero,.L50
	li	a3,2047
	beq	a5,a3,.L55
	addiw	a2,a5,-1022
	flt.d	a4,fa3,fa4
	li	a3,-54
	bne	a4,zero,.L52
	li	a3,0
.L52:
	li	a4,1022
	subw	a4,a4,a5
	slli	a4,a4,52
	add	a4,a4,a1
	addw	a5,a2,a3
.L50:
	sw	a5,0(a0)
	fmv.d.x	fa0,a4
	ret
.L60:
	fmv.x.d	a5,fa0
	j	.L48
.L55:
	li	a5,0
	j	.L50
	.cfi_endproc
.LFE18:
ldexp:
.LFB20:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sd	ra,24(sp)
	sd	s0,16(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	mv	s0,a0
	addi	a0,sp,12
	call	frexp
	li	a5,-8192
	addi	a5,a5,-1807
	blt	s0,a5,.L65
	li	a0,8192
	addi	a0,a0,1807
	bgt	s0,a0,.L63
	lw	a5,12(sp)
	addw	a0,a5,s0
	li	a5,-1100
	blt	a0,a5,.L62
.L63:
	sext.w	a5,a0
	li	a4,1100
	ble	a0,a4,.L62
	li	a5,1100
.L62:
	li	a4,2
	divw	a4,a5,a4
	addiw	a3,a4,1023
	slli	a3,a3,52
	fmv.d.x	fa5,a3
	fmul.d	fa0,fa0,fa5
	subw	a5,a5,a4
	addiw	a5,a5,1023
	slli	a5,a5,52
	fmv.d.x	fa5,a5
	fmul.d	fa0,fa0,fa5
	ld	ra,24(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,16(sp)
	.cfi_restore	8
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	jr	ra
.L65:
	.cfi_restore_state
	li	a5,-1100
	j	.L62
	.cfi_endproc
.LFE20:
fmod:
.LFB21:
	.cfi_startproc
	fabs.d	fa5,fa0
	fld	fa4,.LC7,a5
	frflags	a4
	flt.d	a5,fa5,fa4
	fsflags	a4
	beq	a5,zero,.L77
	fabs.d	fa1,fa1
	fmv.d.x	fa4,zero
	frflags	a4
	flt.d	a5,fa4,fa1
	fsflags	a4
	beq	a5,zero,.L77
	fmv.d	fa3,fa1
.L71:
	fmv.d	fa4,fa3
	fadd.d	fa3,fa3,fa3
	fle.d	a5,fa3,fa5
	bne	a5,zero,.L71
	fld	fa3,.LC2,a5
.L72:
	fge.d	a5,fa5,fa1
	bne	a5,zero,.L75
	fsgnj.d	fa0,fa5,fa0
	ret
.L75:
	fge.d	a5,fa5,fa4
	beq	a5,zero,.L73
	fsub.d	fa5,fa5,fa4
.L73:
	fmul.d	fa4,fa4,fa3
	j	.L72
.L77:
	fld	fa0,.LC6,a5
	ret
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
	lw	a5,8(a0)
	addiw	a5,a5,-1
	sw	a5,8(a0)
	ld	a5,0(a0)
	ld	a4,0(a5)
	addi	a3,a4,1
	sd	a3,0(a5)
	ld	a5,16(a0)
	addi	a3,a5,1
	sd	a3,16(a0)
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
	sd	ra,8(sp)
	sd	s0,0(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	mv	s0,a0
	call	__get
	li	a5,-1
	beq	a0,a5,.L3
	ld	a5,0(s0)
	addi	a5,a5,-1
	sd	a5,0(s0)
.L3:
	ld	ra,8(sp)
	.cfi_restore	1
	ld	s0,0(sp)
	.cfi_restore	8
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE5:
__scanf_skip_space:
.LFB6:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sd	ra,24(sp)
	sd	s0,16(sp)
	sd	s1,8(sp)
	sd	s2,0(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	.cfi_offset	18, -32
	mv	s0,a0
	li	s1,32
	li	s2,4
.L7:
	mv	a0,s0
	call	__scanf_peek
	beq	a0,s1,.L6
	addiw	a5,a0,-9
	bgtu	a5,s2,.L8
.L6:
	ld	a5,0(s0)
	addi	a5,a5,1
	sd	a5,0(s0)
	j	.L7
.L8:
	ld	ra,24(sp)
	.cfi_restore	1
	ld	s0,16(sp)
	.cfi_restore	8
	ld	s1,8(sp)
	.cfi_restore	9
	ld	s2,0(sp)
	.cfi_restore	18
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE6:
__scanf_take_this:
.LFB8:
	.cfi_startproc
	lw	a5,8(a0)
	bne	a5,zero,.L11
	li	a0,0
	ret
.L13:
	.cfi_def_cfa_offset	32
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	li	a0,0
.L12:
	ld	ra,24(sp)
	.cfi_restore	1
	ld	s0,16(sp)
	.cfi_restore	8
	ld	s1,8(sp)
	.cfi_restore	9
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	jr	ra
.L11:
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sd	ra,24(sp)
	sd	s0,16(sp)
	sd	s1,8(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	mv	s0,a0
	mv	s1,a1
	ld	a0,0(a0)
	call	__scanf_peek
	li	a5,96
	sgt	a5,s1,a5
	slliw	a5,a5,5
	or	a0,a0,a5
	sext.w	a0,a0
	bne	a0,s1,.L13
	mv	a0,s0
	call	__scanf_take
	snez	a0,a0
	j	.L12
	.cfi_endproc
.LFE8:
__scanf_take_word:
.LFB9:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sd	ra,24(sp)
	sd	s0,16(sp)
	sd	s1,8(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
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
	ld	ra,24(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,16(sp)
	.cfi_restore	8
	ld	s1,8(sp)
	.cfi_restore	9
	addi	sp,sp,32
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
	sd	ra,8(sp)
	sd	s0,0(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	mv	s0,a0
	li	a1,45
	call	__scanf_take_this
	bne	a0,zero,.L24
	li	a1,43
	mv	a0,s0
	ld	ra,8(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,0(sp)
	.cfi_restore	8
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	tail	__scanf_take_this
.L24:
	.cfi_restore_state
	ld	ra,8(sp)
	.cfi_restore	1
	ld	s0,0(sp)
	.cfi_restore	8
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE11:
__scanf_take_digits:
.LFB10:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sd	ra,24(sp)
	sd	s0,16(sp)
	sd	s1,8(sp)
	sd	s2,0(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	.cfi_offset	18, -32
	mv	s0,a0
	mv	s2,a1
	li	s1,0
.L28:
	lw	a5,8(s0)
	beq	a5,zero,.L32
	ld	a0,0(s0)
	call	__scanf_peek
	call	__digit_value
	blt	a0,s2,.L30
.L32:
	mv	a0,s1
	ld	ra,24(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,16(sp)
	.cfi_restore	8
	ld	s1,8(sp)
	.cfi_restore	9
	ld	s2,0(sp)
	.cfi_restore	18
	addi	sp,sp,32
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
	.align	3
.LC0:
	.string	"an"
	.align	3
.LC1:
	.string	"inf"
	.align	3
.LC2:
	.string	"nity"
	.text
__scanf_scan_number:
.LFB13:
	.cfi_startproc
	addi	sp,sp,-896
	.cfi_def_cfa_offset	896
	sd	ra,888(sp)
	sd	s0,880(sp)
	sd	s1,872(sp)
	sd	s2,864(sp)
	sd	s3,856(sp)
	sd	s4,848(sp)
	sd	s5,840(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	.cfi_offset	18, -32
	.cfi_offset	19, -40
	.cfi_offset	20, -48
	.cfi_offset	21, -56
	mv	s3,a2
	mv	s4,a3
	mv	s0,a4
	sd	a0,8(sp)
	li	a4,799
	li	a5,799
	bgtu	a1,a4,.L35
	mv	a5,a1
.L35:
	sw	a5,16(sp)
	addi	s1,sp,32
	sd	s1,24(sp)
	li	a5,120
	li	s2,16
	beq	s3,a5,.L36
	addiw	a5,s3,-105
	sext.w	a3,a5
	li	a4,7
	li	s2,10
	bgtu	a3,a4,.L36
	slli	a5,a5,32
	srli	a5,a5,32
	lla	a4,__scanf_CSWTCH.64
	add	a5,a4,a5
	lb	s2,0(a5)
.L36:
	addi	a0,sp,8
	call	__scanf_take_sign
	li	a1,48
	addi	a0,sp,8
	call	__scanf_take_this
	mv	s5,a0
	bne	a0,zero,.L37
	beq	s2,zero,.L65
.L38:
	mv	a1,s2
	addi	a0,sp,8
	call	__scanf_take_digits
	li	a5,102
	bne	s3,a5,.L40
	or	a0,a0,s5
	sext.w	s3,a0
	li	a1,46
	addi	a0,sp,8
	call	__scanf_take_this
	beq	a0,zero,.L42
	mv	a1,s2
	addi	a0,sp,8
	call	__scanf_take_digits
	or	s3,s3,a0
	sext.w	s3,s3
	bne	s3,zero,.L43
.L46:
	ld	a5,24(sp)
	sb	zero,0(a5)
	li	a2,4
	sgt	a2,s4,a2
	mv	a1,sp
	mv	a0,s1
	call	__read_real
	ld	a4,0(sp)
	bne	a4,s1,.L52
.L54:
	mv	a4,s1
.L53:
	sub	a0,a4,s1
	snez	a0,a0
	j	.L47
.L37:
	li	a5,102
	beq	s3,a5,.L39
	andi	a5,s2,15
	beq	a5,zero,.L39
	mv	a1,s2
	addi	a0,sp,8
	call	__scanf_take_digits
.L40:
	ld	a5,24(sp)
	sb	zero,0(a5)
	addiw	s3,s3,-100
	li	a5,33
	srl	a5,a5,s3
	andi	a5,a5,1
	li	a3,-1
	bne	a5,zero,.L68
.L51:
	mv	a2,s2
	mv	a1,sp
	mv	a0,s1
	call	__read_integer
	ld	a4,0(sp)
	beq	a4,s1,.L54
	lla	a5,__scanf_nowhere
	beq	s0,a5,.L53
.L55:
	li	a5,1
	bne	s4,a5,.L59
	sb	a0,0(s0)
	j	.L53
.L39:
	li	a1,120
	addi	a0,sp,8
	call	__scanf_take_this
	bne	a0,zero,.L66
	bne	s2,zero,.L38
	li	s2,8
	j	.L38
.L65:
	li	s2,10
	j	.L38
.L66:
	li	s2,16
	j	.L38
.L42:
	bne	s3,zero,.L43
	li	a1,110
	addi	a0,sp,8
	call	__scanf_take_this
	beq	a0,zero,.L45
	lla	a1,.LC0
	addi	a0,sp,8
	call	__scanf_take_word
	j	.L46
.L45:
	lla	a1,.LC1
	addi	a0,sp,8
	call	__scanf_take_word
	beq	a0,zero,.L46
	li	a1,105
	addi	a0,sp,8
	call	__scanf_take_this
	beq	a0,zero,.L46
	lla	a1,.LC2
	addi	a0,sp,8
	call	__scanf_take_word
	bne	a0,zero,.L46
.L47:
	ld	ra,888(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,880(sp)
	.cfi_restore	8
	ld	s1,872(sp)
	.cfi_restore	9
	ld	s2,864(sp)
	.cfi_restore	18
	ld	s3,856(sp)
	.cfi_restore	19
	ld	s4,848(sp)
	.cfi_restore	20
	ld	s5,840(sp)
	.cfi_restore	21
	addi	sp,sp,896
	.cfi_def_cfa_offset	0
	jr	ra
.L43:
	.cfi_restore_state
	li	a5,16
	li	a1,101
	bne	s2,a5,.L48
	li	a1,112
.L48:
	addi	a0,sp,8
	call	__scanf_take_this
	beq	a0,zero,.L46
	addi	a0,sp,8
	call	__scanf_take_sign
	li	a1,10
	addi	a0,sp,8
	call	__scanf_take_digits
	j	.L46
.L68:
	srli	a3,a3,1
	j	.L51
.L52:
	lla	a5,__scanf_nowhere
	beq	s0,a5,.L53
	li	a5,16
	bne	s4,a5,.L55
	srli	a5,a0,52
	andi	a5,a5,2047
	li	a3,0
	beq	a5,zero,.L57
	slli	a3,a0,12
	li	a2,2047
	beq	a5,a2,.L70
	li	a2,16384
	addi	a2,a2,-1024
	add	a5,a5,a2
.L57:
	slli	a2,a3,48
	sd	a2,0(s0)
	slli	a5,a5,48
	srli	a3,a3,16
	or	a5,a5,a3
	srli	a0,a0,63
	slli	a0,a0,63
	or	a5,a5,a0
	sd	a5,8(s0)
	j	.L53
.L70:
	li	a5,32768
	addi	a5,a5,-1
	j	.L57
.L59:
	li	a5,2
	bne	s4,a5,.L61
	sh	a0,0(s0)
	j	.L53
.L61:
	li	a5,4
	bne	s4,a5,.L62
	sw	a0,0(s0)
	j	.L53
.L62:
	sd	a0,0(s0)
	j	.L53
	.cfi_endproc
.LFE13:
.Lscan:
vfscanf:
.LFB15:
	.cfi_startproc
	addi	sp,sp,-144
	.cfi_def_cfa_offset	144
	sd	ra,136(sp)
	sd	s0,128(sp)
	sd	s1,120(sp)
	sd	s2,112(sp)
	sd	s3,104(sp)
	sd	s4,96(sp)
	sd	s5,88(sp)
	sd	s6,80(sp)
	sd	s7,72(sp)
	sd	s8,64(sp)
	sd	s9,56(sp)
	sd	s10,48(sp)
	sd	s11,40(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	.cfi_offset	18, -32
	.cfi_offset	19, -40
	.cfi_offset	20, -48
	.cfi_offset	21, -56
	.cfi_offset	22, -64
	.cfi_offset	23, -72
	.cfi_offset	24, -80
	.cfi_offset	25, -88
	.cfi_offset	26, -96
	.cfi_offset	27, -104
	mv	s2,a0
	mv	s0,a1
	mv	s4,a2
	ld	a4,0(a0)
	ld	a5,24(a0)
	add	a5,a4,a5
	sd	a5,8(sp)
	li	s8,0
	li	s10,42
.L87:
	lbu	a5,0(s0)
	beq	a5,zero,.L149
	li	a4,32
	beq	a5,a4,.L88
	addiw	a4,a5,-9
	li	a3,4
	bleu	a4,a3,.L88
	li	a4,37
	beq	a5,a4,.L171
.L89:
	mv	a0,s2
	call	__scanf_peek
	lbu	a5,0(s0)
	beq	a5,a0,.L93
	li	a5,-1
	bne	a0,a5,.L149
.L175:
	bne	s8,zero,.L149
	li	s8,-1
.L149:
	mv	a0,s8
	ld	ra,136(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,128(sp)
	.cfi_restore	8
	ld	s1,120(sp)
	.cfi_restore	9
	ld	s2,112(sp)
	.cfi_restore	18
	ld	s3,104(sp)
	.cfi_restore	19
	ld	s4,96(sp)
	.cfi_restore	20
	ld	s5,88(sp)
	.cfi_restore	21
	ld	s6,80(sp)
	.cfi_restore	22
	ld	s7,72(sp)
	.cfi_restore	23
	ld	s8,64(sp)
	.cfi_restore	24
	ld	s9,56(sp)
	.cfi_restore	25
	ld	s10,48(sp)
	.cfi_restore	26
	ld	s11,40(sp)
	.cfi_restore	27
	addi	sp,sp,144
	.cfi_def_cfa_offset	0
	jr	ra
.L88:
	.cfi_restore_state
	mv	a0,s2
	call	__scanf_skip_space
.L91:
	addi	s0,s0,1
	j	.L87
.L171:
	addi	s1,s0,1
	lbu	s6,1(s0)
	bne	s6,a5,.L92
	mv	a0,s2
	call	__scanf_skip_space
	mv	s0,s1
	j	.L89
.L93:
	ld	a5,0(s2)
	addi	a5,a5,1
	sd	a5,0(s2)
	j	.L91
.L92:
	sext.w	a5,s6
	sd	a5,16(sp)
	addi	s0,s6,-42
	seqz	s0,s0
	add	s0,s1,s0
	li	s3,0
	li	a4,9
	li	a2,10
.L95:
	lbu	a5,0(s0)
	sext.w	a3,a5
	addiw	a5,a5,-48
	bleu	a5,a4,.L96
	sext.w	s3,s3
	li	a3,4
	li	a2,104
	li	a1,46
	li	a0,1
	li	a4,272650240
	slli	a4,a4,18
	li	a6,2
.L102:
	lbu	s1,0(s0)
	bne	s1,a2,.L97
	divw	a3,a3,a6
.L98:
	addi	s0,s0,1
	j	.L102
.L96:
	addi	s0,s0,1
	mulw	s3,a2,s3
	addw	s3,s3,a3
	addiw	s3,s3,-48
	j	.L95
.L97:
	addiw	a5,s1,-76
	andi	a5,a5,0xff
	bgtu	a5,a1,.L99
	sll	a5,a0,a5
	and	a7,a5,a4
	bne	a7,zero,.L143
	andi	a5,a5,1
	bne	a5,zero,.L144
.L99:
	addi	a5,s1,-91
	snez	a5,a5
	slliw	a5,a5,5
	or	s1,s1,a5
	sext.w	s1,s1
	li	a5,42
	bne	s6,a5,.L100
	li	a5,110
	beq	s1,a5,.L91
	mv	s9,s4
	lla	s7,__scanf_nowhere
.L103:
	sd	a3,24(sp)
	li	a5,99
	beq	s1,a5,.L109
	li	a5,91
	mv	a0,s2
	beq	s1,a5,.L110
	call	__scanf_skip_space
	mv	a0,s2
	call	__scanf_peek
	li	a5,-1
	beq	a0,a5,.L175
	ld	a3,24(sp)
	li	a5,115
	bne	s3,zero,.L112
	li	s3,-1
.L112:
	bne	s1,a5,.L113
	addi	a4,s0,1
	j	.L177
.L143:
	li	a3,8
	j	.L98
.L144:
	li	a3,16
	j	.L98
.L100:
	addi	s9,s4,8
	ld	s7,0(s4)
	li	a5,110
	bne	s1,a5,.L103
	ld	a5,0(s2)
	ld	a4,24(s2)
	add	a5,a5,a4
	ld	a4,8(sp)
	sub	a5,a5,a4
	li	a4,1
	bne	a3,a4,.L104
	sb	a5,0(s7)
.L182:
	mv	s4,s9
	j	.L91
.L104:
	li	a4,2
	bne	a3,a4,.L106
	sh	a5,0(s7)
	j	.L182
.L106:
	li	a4,4
	bne	a3,a4,.L107
	sw	a5,0(s7)
	j	.L182
.L107:
	sd	a5,0(s7)
	j	.L182
.L110:
	call	__scanf_peek
	li	a5,-1
	beq	a0,a5,.L175
	beq	s3,zero,.L146
.L115:
	addi	a4,s0,1
	lbu	s4,1(s0)
	addi	s4,s4,-94
	seqz	s4,s4
	add	s4,a4,s4
	li	a3,93
.L124:
	lbu	a5,0(s4)
	beq	a5,zero,.L149
	addi	s4,s4,1
	lbu	a5,0(s4)
	beq	a5,a3,.L114
	bne	a5,zero,.L124
	j	.L149
.L109:
	mv	a0,s2
	call	__scanf_peek
	li	a5,-1
	beq	a0,a5,.L175
	addi	a4,s0,1
	li	a5,1
	li	a3,1
	bgeu	a3,s3,.L116
	mv	a5,s3
.L116:
	sext.w	s3,a5
.L177:
	mv	s4,s0
.L114:
	li	s11,0
.L125:
	sd	a4,24(sp)
	sext.w	s5,s11
	mv	a0,s2
	call	__scanf_peek
	ld	a4,24(sp)
	li	a6,-1
	li	a7,115
	li	t1,91
	li	t3,45
	li	t4,94
	li	t5,32
	li	t6,4
	bne	a0,a6,.L139
	beq	s5,zero,.L149
.L142:
	li	a5,42
	beq	s6,a5,.L131
	li	a5,99
	beq	s1,a5,.L131
.L130:
	slli	s5,s5,32
	srli	s5,s5,32
	add	s5,s7,s5
	sb	zero,0(s5)
	j	.L131
.L113:
	li	a5,105
	beq	s1,a5,.L118
	bgt	s1,a5,.L119
	li	a5,100
	beq	s1,a5,.L118
	bgt	s1,a5,.L120
	li	a5,97
	bne	s1,a5,.L149
.L121:
	lbu	a4,-1(s0)
	li	a5,108
	li	s1,102
	bne	a4,a5,.L118
	j	.L148
.L120:
	li	a5,104
	bne	s1,a5,.L121
	j	.L149
.L119:
	li	a5,117
	beq	s1,a5,.L118
	bgt	s1,a5,.L123
	li	a5,111
	beq	s1,a5,.L118
	li	a5,112
	bne	s1,a5,.L149
.L148:
	li	a3,8
	j	.L118
.L123:
	li	a5,120
	bne	s1,a5,.L149
.L118:
	mv	a4,s7
	mv	a2,s1
	mv	a1,s3
	mv	a0,s2
	call	__scanf_scan_number
	bne	a0,zero,.L140
	j	.L149
.L146:
	li	s3,-1
	j	.L115
.L139:
	bne	s1,a7,.L128
	bne	a0,t5,.L129
.L185:
	beq	s5,zero,.L149
	li	a5,42
	bne	s6,a5,.L130
.L131:
	mv	s0,s4
.L140:
	ld	a5,16(sp)
	addi	a5,a5,-42
	snez	a5,a5
	addw	s8,a5,s8
	j	.L182
.L129:
	addiw	a5,a0,-9
	bleu	a5,t6,.L185
.L132:
	beq	s6,s10,.L137
	add	a5,s7,s11
	sb	a0,0(a5)
.L137:
	ld	a5,0(s2)
	addi	a5,a5,1
	sd	a5,0(s2)
	addi	s11,s11,1
	sext.w	a5,s11
	bltu	a5,s3,.L125
	addiw	s5,s5,1
	j	.L142
.L128:
	bne	s1,t1,.L132
	lbu	a3,1(s0)
	addi	a5,a3,-94
	seqz	a5,a5
	add	a5,a4,a5
.L133:
	bltu	a5,s4,.L136
	beq	a3,t4,.L132
	j	.L185
.L136:
	lbu	a1,0(a5)
	sext.w	t0,a1
	lbu	a2,1(a5)
	bne	a2,t3,.L134
	addi	a2,a5,2
	bgeu	a2,s4,.L134
	lbu	t2,2(a5)
	bltu	t2,a1,.L134
	mv	a5,a2
.L134:
	blt	a0,t0,.L135
	lbu	a2,0(a5)
	blt	a2,a0,.L135
	li	a5,94
	bne	a3,a5,.L132
	j	.L185
.L135:
	addi	a5,a5,1
	j	.L133
	.cfi_endproc
.LFE15:
.Lscan_text:
vsscanf:
.LFB16:
	.cfi_startproc
	addi	sp,sp,-64
	.cfi_def_cfa_offset	64
	sd	ra,56(sp)
	.cfi_offset	1, -8
	sd	a0,8(sp)
	sd	zero,24(sp)
	sd	zero,32(sp)
	li	a5,1
	sb	a5,44(sp)
	addi	a0,sp,8
	call	.Lscan
	ld	ra,56(sp)
	.cfi_restore	1
	addi	sp,sp,64
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE16:
vscanf:
.LFB17:
	.cfi_startproc
	mv	a2,a1
	mv	a1,a0
	ld	a0,stdin
	tail	.Lscan
	.cfi_endproc
.LFE17:
scanf:
__isoc23_scanf:
__isoc99_scanf:
.LFB18:
	.cfi_startproc
	addi	sp,sp,-96
	.cfi_def_cfa_offset	96
	sd	ra,24(sp)
	.cfi_offset	1, -72
	sd	a1,40(sp)
	sd	a2,48(sp)
	sd	a3,56(sp)
	sd	a4,64(sp)
	sd	a5,72(sp)
	sd	a6,80(sp)
	sd	a7,88(sp)
	addi	a2,sp,40
	sd	a2,8(sp)
	mv	a1,a0
	ld	a0,stdin
	call	.Lscan
	ld	ra,24(sp)
	.cfi_restore	1
	addi	sp,sp,96
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE18:
fscanf:
__isoc23_fscanf:
__isoc99_fscanf:
.LFB19:
	.cfi_startproc
	addi	sp,sp,-80
	.cfi_def_cfa_offset	80
	sd	ra,24(sp)
	.cfi_offset	1, -56
	sd	a2,32(sp)
	sd	a3,40(sp)
	sd	a4,48(sp)
	sd	a5,56(sp)
	sd	a6,64(sp)
	sd	a7,72(sp)
	addi	a2,sp,32
	sd	a2,8(sp)
	call	.Lscan
	ld	ra,24(sp)
	.cfi_restore	1
	addi	sp,sp,80
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE19:
sscanf:
__isoc23_sscanf:
__isoc99_sscanf:
.LFB20:
	.cfi_startproc
	addi	sp,sp,-80
	.cfi_def_cfa_offset	80
	sd	ra,24(sp)
	.cfi_offset	1, -56
	sd	a2,32(sp)
	sd	a3,40(sp)
	sd	a4,48(sp)
	sd	a5,56(sp)
	sd	a6,64(sp)
	sd	a7,72(sp)
	addi	a2,sp,32
	sd	a2,8(sp)
	call	.Lscan_text
	ld	ra,24(sp)
	.cfi_restore	1
	addi	sp,sp,80
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE20:
	.section .rodata
	.align	3
__scanf_CSWTCH.64:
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
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sd	ra,24(sp)
	sd	s0,16(sp)
	sd	s1,8(sp)
	sd	s2,0(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	.cfi_offset	18, -32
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
	ld	ra,24(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,16(sp)
	.cfi_restore	8
	ld	s1,8(sp)
	.cfi_restore	9
	ld	s2,0(sp)
	.cfi_restore	18
	addi	sp,sp,32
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
	sd	ra,8(sp)
	sd	s0,0(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	mv	s0,a0
	li	a2,1
	call	__search_skip
	sub	a0,a0,s0
	ld	ra,8(sp)
	.cfi_restore	1
	ld	s0,0(sp)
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
	sd	ra,8(sp)
	sd	s0,0(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	mv	s0,a0
	li	a2,0
	call	__search_skip
	sub	a0,a0,s0
	ld	ra,8(sp)
	.cfi_restore	1
	ld	s0,0(sp)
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
	sd	ra,8(sp)
	.cfi_offset	1, -8
	li	a2,0
	call	__search_skip
	lbu	a5,0(a0)
	bne	a5,zero,.L33
	li	a0,0
.L33:
	ld	ra,8(sp)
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
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sd	ra,24(sp)
	sd	s0,16(sp)
	sd	s1,8(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	ld	s1,0(a0)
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
	sd	a5,0(s0)
.L37:
	mv	a0,s1
	ld	ra,24(sp)
	.cfi_restore	1
	ld	s0,16(sp)
	.cfi_restore	8
	ld	s1,8(sp)
	.cfi_restore	9
	addi	sp,sp,32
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
	sd	ra,24(sp)
	sd	s0,16(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	mv	s0,a2
	bne	a0,zero,.L47
	ld	a0,0(a2)
	beq	a0,zero,.L48
.L47:
	li	a2,1
	sd	a1,8(sp)
	call	__search_skip
	sd	a0,0(s0)
	lbu	a5,0(a0)
	beq	a5,zero,.L48
	ld	a1,8(sp)
	mv	a0,s0
	ld	ra,24(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,16(sp)
	.cfi_restore	8
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	tail	.Lsplit
.L48:
	.cfi_restore_state
	li	a0,0
	ld	ra,24(sp)
	.cfi_restore	1
	ld	s0,16(sp)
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
	.comm	__search_rest.0,8,8

# seek.s needs __call
	.weak	__seek, lseek
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
__seek:
lseek:
.LFB5:
	.cfi_startproc
	li	a3,62
	tail	__call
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
	\integer	s\number, 16 + 8 * \number(a0)
	\float	fs\number, 112 + 8 * \number(a0)
	.endr
	.endm
setjmp:
_setjmp:
	each_register	sd, fsd
	li	a0, 0
	ret
longjmp:
	each_register	ld, fld
	seqz	a0, a1
	add	a0, a0, a1
	mv	t1, ra
	jr	t1

# soft_float.s needs
	.weak	__addsf3, __subsf3, __mulsf3, __divsf3, __lesf2, __nesf2, __eqsf2, __ltsf2, __gesf2, __gtsf2, __unordsf2, __floatsisf, __fixsfsi, __floatunsisf, __fixunssfsi, __adddf3, __subdf3, __muldf3, __divdf3, __ledf2, __nedf2, __eqdf2, __ltdf2, __gedf2, __gtdf2, __unorddf2, __floatsidf, __fixdfsi, __floatunsidf, __fixunsdfsi, __extendsfdf2, __truncdfsf2, __floatdisf, __fixsfdi, __floatundisf, __fixunssfdi, __floatdidf, __fixdfdi, __floatundidf, __fixunsdfdi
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
	sext.w	a0,a0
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
	sext.w	a0,a0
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
	sext.w	a0,a0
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
	sext.w	a0,a0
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
	xori	a0,a0,1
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
	sext.w	a0,a0
	ret
	.cfi_endproc
.LFE12:
__fixsfsi:
.LFB13:
	.cfi_startproc
	fmv.w.x	fa5,a0
	fcvt.w.s	a0,fa5,rtz
	sext.w	a0,a0
	ret
	.cfi_endproc
.LFE13:
__floatunsisf:
.LFB14:
	.cfi_startproc
	fcvt.s.wu	fa5,a0
	fmv.x.w	a0,fa5
	sext.w	a0,a0
	ret
	.cfi_endproc
.LFE14:
__fixunssfsi:
.LFB15:
	.cfi_startproc
	fmv.w.x	fa5,a0
	fcvt.wu.s	a0,fa5,rtz
	sext.w	a0,a0
	ret
	.cfi_endproc
.LFE15:
__adddf3:
.LFB16:
	.cfi_startproc
	fmv.d.x	fa5,a0
	fmv.d.x	fa4,a1
	fadd.d	fa5,fa5,fa4
	fmv.x.d	a0,fa5
	ret
	.cfi_endproc
.LFE16:
__subdf3:
.LFB17:
	.cfi_startproc
	fmv.d.x	fa5,a0
	fmv.d.x	fa4,a1
	fsub.d	fa5,fa5,fa4
	fmv.x.d	a0,fa5
	ret
	.cfi_endproc
.LFE17:
__muldf3:
.LFB18:
	.cfi_startproc
	fmv.d.x	fa5,a0
	fmv.d.x	fa4,a1
	fmul.d	fa5,fa5,fa4
	fmv.x.d	a0,fa5
	ret
	.cfi_endproc
.LFE18:
__divdf3:
.LFB19:
	.cfi_startproc
	fmv.d.x	fa5,a0
	fmv.d.x	fa4,a1
	fdiv.d	fa5,fa5,fa4
	fmv.x.d	a0,fa5
	ret
	.cfi_endproc
.LFE19:
__ledf2:
__nedf2:
__eqdf2:
__ltdf2:
.LFB20:
	.cfi_startproc
	fmv.d.x	fa5,a0
	fmv.d.x	fa4,a1
	frflags	a4
	flt.d	a5,fa5,fa4
	fsflags	a4
	bne	a5,zero,.L35
	feq.d	a0,fa5,fa4
	xori	a0,a0,1
	ret
.L35:
	li	a0,-1
	ret
	.cfi_endproc
.LFE20:
__gedf2:
__gtdf2:
.LFB21:
	.cfi_startproc
	fmv.d.x	fa5,a0
	fmv.d.x	fa4,a1
	frflags	a4
	flt.d	a5,fa5,fa4
	fsflags	a4
	bne	a5,zero,.L44
	fmv.d.x	fa5,a1
	fmv.d.x	fa4,a0
	frflags	a4
	flt.d	a5,fa5,fa4
	fsflags	a4
	bne	a5,zero,.L45
	fmv.d.x	fa5,a0
	fmv.d.x	fa4,a1
	feq.d	a0,fa5,fa4
	addi	a0,a0,-1
	ret
.L44:
	li	a0,-1
	ret
.L45:
	li	a0,1
	ret
	.cfi_endproc
.LFE21:
__unorddf2:
.LFB22:
	.cfi_startproc
	fmv.d.x	fa5,a0
	feq.d	a0,fa5,fa5
	fmv.d.x	fa5,a1
	feq.d	a5,fa5,fa5
	and	a0,a0,a5
	xori	a0,a0,1
	ret
	.cfi_endproc
.LFE22:
__floatsidf:
.LFB23:
	.cfi_startproc
	fcvt.d.w	fa5,a0
	fmv.x.d	a0,fa5
	ret
	.cfi_endproc
.LFE23:
__fixdfsi:
.LFB24:
	.cfi_startproc
	fmv.d.x	fa5,a0
	fcvt.w.d	a0,fa5,rtz
	sext.w	a0,a0
	ret
	.cfi_endproc
.LFE24:
__floatunsidf:
.LFB25:
	.cfi_startproc
	fcvt.d.wu	fa5,a0
	fmv.x.d	a0,fa5
	ret
	.cfi_endproc
.LFE25:
__fixunsdfsi:
.LFB26:
	.cfi_startproc
	fmv.d.x	fa5,a0
	fcvt.wu.d	a0,fa5,rtz
	sext.w	a0,a0
	ret
	.cfi_endproc
.LFE26:
__extendsfdf2:
.LFB27:
	.cfi_startproc
	fmv.w.x	fa5,a0
	fcvt.d.s	fa5,fa5
	fmv.x.d	a0,fa5
	ret
	.cfi_endproc
.LFE27:
__truncdfsf2:
.LFB28:
	.cfi_startproc
	fmv.d.x	fa5,a0
	fcvt.s.d	fa5,fa5
	fmv.x.w	a0,fa5
	sext.w	a0,a0
	ret
	.cfi_endproc
.LFE28:
__floatdisf:
.LFB29:
	.cfi_startproc
	fcvt.s.l	fa5,a0
	fmv.x.w	a0,fa5
	sext.w	a0,a0
	ret
	.cfi_endproc
.LFE29:
__fixsfdi:
.LFB30:
	.cfi_startproc
	fmv.w.x	fa5,a0
	fcvt.l.s	a0,fa5,rtz
	ret
	.cfi_endproc
.LFE30:
__floatundisf:
.LFB31:
	.cfi_startproc
	fcvt.s.lu	fa5,a0
	fmv.x.w	a0,fa5
	sext.w	a0,a0
	ret
	.cfi_endproc
.LFE31:
__fixunssfdi:
.LFB32:
	.cfi_startproc
	fmv.w.x	fa5,a0
	fcvt.lu.s	a0,fa5,rtz
	ret
	.cfi_endproc
.LFE32:
__floatdidf:
.LFB33:
	.cfi_startproc
	fcvt.d.l	fa5,a0
	fmv.x.d	a0,fa5
	ret
	.cfi_endproc
.LFE33:
__fixdfdi:
.LFB34:
	.cfi_startproc
	fmv.d.x	fa5,a0
	fcvt.l.d	a0,fa5,rtz
	ret
	.cfi_endproc
.LFE34:
__floatundidf:
.LFB35:
	.cfi_startproc
	fcvt.d.lu	fa5,a0
	fmv.x.d	a0,fa5
	ret
	.cfi_endproc
.LFE35:
__fixunsdfdi:
.LFB36:
	.cfi_startproc
	fmv.d.x	fa5,a0
	fcvt.lu.d	a0,fa5,rtz
	ret
	.cfi_endproc
.LFE36:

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
	addi	sp,sp,-96
	.cfi_def_cfa_offset	96
	sd	ra,88(sp)
	sd	s0,80(sp)
	sd	s1,72(sp)
	sd	s2,64(sp)
	sd	s3,56(sp)
	sd	s4,48(sp)
	sd	s5,40(sp)
	sd	s6,32(sp)
	sd	s7,24(sp)
	sd	s8,16(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	.cfi_offset	18, -32
	.cfi_offset	19, -40
	.cfi_offset	20, -48
	.cfi_offset	21, -56
	.cfi_offset	22, -64
	.cfi_offset	23, -72
	.cfi_offset	24, -80
	mv	s2,a0
	mv	s3,a1
	mv	s0,a2
	mv	s5,a3
	mv	s1,a4
	sd	a0,0(sp)
	srli	s7,a1,1
	mul	s4,s7,a2
	add	s4,a0,s4
	sd	s4,8(sp)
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
	ld	s3,8(sp)
	bltu	s3,s6,.L13
	ld	ra,88(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,80(sp)
	.cfi_restore	8
	ld	s1,72(sp)
	.cfi_restore	9
	ld	s2,64(sp)
	.cfi_restore	18
	ld	s3,56(sp)
	.cfi_restore	19
	ld	s4,48(sp)
	.cfi_restore	20
	ld	s5,40(sp)
	.cfi_restore	21
	ld	s6,32(sp)
	.cfi_restore	22
	ld	s7,24(sp)
	.cfi_restore	23
	ld	s8,16(sp)
	.cfi_restore	24
	addi	sp,sp,96
	.cfi_def_cfa_offset	0
	jr	ra
.L13:
	.cfi_restore_state
	sd	s3,0(sp)
.L5:
	ld	s1,0(sp)
	bgtu	s1,s2,.L10
.L12:
	add	s3,s3,s0
	sd	s3,8(sp)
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
	sd	s1,0(sp)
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
	ld	a1,8(sp)
	bne	a1,s6,.L14
.L16:
	mv	s8,sp
.L15:
	ld	s7,0(s8)
	mv	a2,s0
	mv	a1,s7
	mv	a0,s3
	call	memcpy
	add	s7,s7,s0
	sd	s7,0(s8)
	add	s3,s3,s0
.L4:
	ld	a0,0(sp)
	bltu	a0,s4,.L17
	sub	a2,s3,s1
	mv	a1,s1
	mv	a0,s2
	ld	ra,88(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,80(sp)
	.cfi_restore	8
	ld	s1,72(sp)
	.cfi_restore	9
	ld	s2,64(sp)
	.cfi_restore	18
	ld	s3,56(sp)
	.cfi_restore	19
	ld	s4,48(sp)
	.cfi_restore	20
	ld	s5,40(sp)
	.cfi_restore	21
	ld	s6,32(sp)
	.cfi_restore	22
	ld	s7,24(sp)
	.cfi_restore	23
	ld	s8,16(sp)
	.cfi_restore	24
	addi	sp,sp,96
	.cfi_def_cfa_offset	0
	tail	memcpy
.L14:
	.cfi_restore_state
	jalr	s5
	ble	a0,zero,.L16
	addi	s8,sp,8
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
	addi	sp,sp,-64
	.cfi_def_cfa_offset	64
	sd	ra,56(sp)
	sd	s0,48(sp)
	sd	s1,40(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	mv	s1,a0
	sd	a3,24(sp)
	mul	a0,a1,a2
	sd	a2,16(sp)
	sd	a1,8(sp)
	call	malloc
	mv	s0,a0
	mv	a4,a0
	ld	a3,24(sp)
	ld	a2,16(sp)
	ld	a1,8(sp)
	mv	a0,s1
	call	__sort_sort
	mv	a0,s0
	ld	ra,56(sp)
	.cfi_restore	1
	ld	s0,48(sp)
	.cfi_restore	8
	ld	s1,40(sp)
	.cfi_restore	9
	addi	sp,sp,64
	.cfi_def_cfa_offset	0
	tail	free
	.cfi_endproc
.LFE6:
bsearch:
.LFB7:
	.cfi_startproc
	addi	sp,sp,-80
	.cfi_def_cfa_offset	80
	sd	ra,72(sp)
	sd	s0,64(sp)
	sd	s1,56(sp)
	sd	s2,48(sp)
	sd	s3,40(sp)
	sd	s4,32(sp)
	sd	s5,24(sp)
	sd	s6,16(sp)
	sd	s7,8(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	.cfi_offset	18, -32
	.cfi_offset	19, -40
	.cfi_offset	20, -48
	.cfi_offset	21, -56
	.cfi_offset	22, -64
	.cfi_offset	23, -72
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
	ld	ra,72(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,64(sp)
	.cfi_restore	8
	ld	s1,56(sp)
	.cfi_restore	9
	ld	s2,48(sp)
	.cfi_restore	18
	ld	s3,40(sp)
	.cfi_restore	19
	ld	s4,32(sp)
	.cfi_restore	20
	ld	s5,24(sp)
	.cfi_restore	21
	ld	s6,16(sp)
	.cfi_restore	22
	ld	s7,8(sp)
	.cfi_restore	23
	addi	sp,sp,80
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
	andi	sp, sp, -8
	addi	sp, sp, -8
	sd	zero, 0(sp)
	slli	t0, a0, 2
	add	t0, a1, t0
	j	2f
1:
	addi t0, t0, -4
	lwu	t1, 0(t0)
	addi	sp, sp, -8
	sd	t1, 0(sp)
2:
	bne t0, a1, 1b
	mv	a1, sp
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
	sd	zero, 0(sp)
	li	a0, 0
	mv	a1, sp
	tail	__construct_and_run

# start_linux.s needs __construct_and_run
	.globl	_start
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
_start:
	ld a0, 0(sp)
	addi	a1, sp, 8
	tail	__construct_and_run

# start_tables.s needs __construct_and_run
	.globl	_start
	.ident	"asmlab"
	.cfi_sections	.debug_frame
	.text
_start:
	andi	sp, sp, -8
	addi	sp, sp, -8
	sd	zero, 0(sp)
	slli	t0, a0, 2
	add	t0, a1, t0
	j	2f
1:
	addi t0, t0, -4
	lwu	t1, 0(t0)
	addi	sp, sp, -8
	sd	t1, 0(sp)
2:
	bne t0, a1, 1b
	mv	a1, sp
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
	sd	ra,24(sp)
	sd	s0,16(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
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
	sd	a2,8(sp)
	call	malloc
	beq	a0,zero,.L1
	ld	a2,8(sp)
	add	a5,a0,a2
	sb	zero,0(a5)
	mv	a1,s0
	ld	ra,24(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,16(sp)
	.cfi_restore	8
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	tail	memcpy
.L1:
	.cfi_restore_state
	ld	ra,24(sp)
	.cfi_restore	1
	ld	s0,16(sp)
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
	addiw	a4,a0,-65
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
	sd	ra,8(sp)
	sd	s0,0(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	mv	s0,a0
	call	__string_end_of
	sub	a0,a0,s0
	ld	ra,8(sp)
	.cfi_restore	1
	ld	s0,0(sp)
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
	sd	ra,8(sp)
	sd	s0,0(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	mv	s0,a0
	li	a2,-1
	call	__string_copy
	mv	a0,s0
	ld	ra,8(sp)
	.cfi_restore	1
	ld	s0,0(sp)
	.cfi_restore	8
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE9:
strcat:
.LFB10:
	.cfi_startproc
	addi	sp,sp,-32
	.cfi_def_cfa_offset	32
	sd	ra,24(sp)
	sd	s0,16(sp)
	sd	s1,8(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	mv	s0,a0
	mv	s1,a1
	li	a1,-1
	call	__string_end_of
	li	a2,-1
	mv	a1,s1
	call	__string_copy
	mv	a0,s0
	ld	ra,24(sp)
	.cfi_restore	1
	ld	s0,16(sp)
	.cfi_restore	8
	ld	s1,8(sp)
	.cfi_restore	9
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE10:
strncat:
.LFB11:
	.cfi_startproc
	addi	sp,sp,-48
	.cfi_def_cfa_offset	48
	sd	ra,40(sp)
	sd	s0,32(sp)
	sd	s1,24(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	mv	s0,a0
	mv	s1,a1
	sd	a2,8(sp)
	li	a1,-1
	call	__string_end_of
	ld	a2,8(sp)
	mv	a1,s1
	call	__string_copy
	mv	a0,s0
	ld	ra,40(sp)
	.cfi_restore	1
	ld	s0,32(sp)
	.cfi_restore	8
	ld	s1,24(sp)
	.cfi_restore	9
	addi	sp,sp,48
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
	subw	a0,a5,a4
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
	subw	a0,a0,a5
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
	addi	sp,sp,-48
	.cfi_def_cfa_offset	48
	sd	ra,40(sp)
	sd	s0,32(sp)
	sd	s1,24(sp)
	sd	s2,16(sp)
	sd	s3,8(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	.cfi_offset	18, -32
	.cfi_offset	19, -40
	mv	s0,a0
	mv	s1,a1
	mv	s2,a2
.L45:
	beq	s2,zero,.L49
	lbu	a0,0(s0)
	beq	a0,zero,.L47
	call	__string_lowered
	mv	s3,a0
	lbu	a0,0(s1)
	call	__string_lowered
	beq	s3,a0,.L48
.L47:
	lbu	a0,0(s0)
	call	__string_lowered
	mv	s0,a0
	lbu	a0,0(s1)
	call	__string_lowered
	subw	a0,s0,a0
	j	.L53
.L48:
	addi	s0,s0,1
	addi	s1,s1,1
	addi	s2,s2,-1
	j	.L45
.L49:
	li	a0,0
.L53:
	ld	ra,40(sp)
	.cfi_restore	1
	ld	s0,32(sp)
	.cfi_restore	8
	ld	s1,24(sp)
	.cfi_restore	9
	ld	s2,16(sp)
	.cfi_restore	18
	ld	s3,8(sp)
	.cfi_restore	19
	addi	sp,sp,48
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
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sd	ra,8(sp)
	.cfi_offset	1, -8
	li	a2,1
	call	__read_real
	fmv.d.x	fa0,a0
	ld	ra,8(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE5:
strtof:
.LFB6:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sd	ra,8(sp)
	.cfi_offset	1, -8
	li	a2,0
	call	__read_real
	fmv.w.x	fa0,a0
	ld	ra,8(sp)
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
	negw	a0,a0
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
	lla	a4,_end
	lla	a3,__system_bare_heap_end
	bltu	a5,a4,.L9
	li	a4,8908800
	slli	a4,a4,8
	bgtu	a5,a4,.L9
	sd	a5,0(a3)
.L9:
	ld	a0,0(a3)
	ret
.L8:
	li	a4,93
	bne	a3,a4,.L10
	beq	a5,zero,.L13
	slli	a5,a5,16
	li	a4,12288
	addi	a4,a4,819
	or	a5,a5,a4
	sext.w	a5,a5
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
	.align	3
__system_bare_heap_end:
	.dword	_end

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
	sd	ra,8(sp)
	sd	s0,0(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	lla	s0,__tables_destructors_left
	ld	a4,0(s0)
	lla	a5,__fini_array_start
	beq	a4,a5,.L1
	lla	a0,__tables_destruct
	call	__at_exit
	ld	a5,0(s0)
	addi	a4,a5,-8
	sd	a4,0(s0)
	ld	a5,-8(a5)
	ld	ra,8(sp)
	.cfi_remember_state
	.cfi_restore	1
	ld	s0,0(sp)
	.cfi_restore	8
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	a5
.L1:
	.cfi_restore_state
	ld	ra,8(sp)
	.cfi_restore	1
	ld	s0,0(sp)
	.cfi_restore	8
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE5:
__construct_and_run:
.LFB6:
	.cfi_startproc
	addi	sp,sp,-48
	.cfi_def_cfa_offset	48
	sd	ra,40(sp)
	sd	s0,32(sp)
	sd	s1,24(sp)
	sd	s2,16(sp)
	sd	s3,8(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	.cfi_offset	9, -24
	.cfi_offset	18, -32
	.cfi_offset	19, -40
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
	ld	a5,0(s2)
	mv	a1,s1
	mv	a0,s0
	jalr	a5
	addi	s2,s2,8
	j	.L5
.L8:
	ld	a5,0(s2)
	mv	a1,s1
	mv	a0,s0
	jalr	a5
	addi	s2,s2,8
	j	.L7
	.cfi_endproc
.LFE6:
	.data
	.align	3
__tables_destructors_left:
	.dword	__fini_array_end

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
	sd	ra,24(sp)
	.cfi_offset	1, -8
	sd	a0,0(sp)
	sd	a1,8(sp)
	li	a5,115
	li	a4,0
	li	a3,0
	mv	a2,sp
	li	a1,0
	li	a0,1
	call	__system
	sext.w	a0,a0
	ld	ra,24(sp)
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
	sd	ra,24(sp)
	sd	s0,16(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	mv	s0,a1
	sd	zero,0(sp)
	sd	zero,8(sp)
	li	a3,113
	li	a2,0
	mv	a1,sp
	call	__call
	ld	a5,0(sp)
	sd	a5,0(s0)
	ld	a5,8(sp)
	sd	a5,8(s0)
	sext.w	a0,a0
	ld	ra,24(sp)
	.cfi_restore	1
	ld	s0,16(sp)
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
	sd	ra,24(sp)
	sd	s0,16(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	mv	s0,a0
	mv	a1,sp
	li	a0,0
	call	.Lread_clock
	ld	a0,0(sp)
	beq	s0,zero,.L6
	sd	a0,0(s0)
.L6:
	ld	ra,24(sp)
	.cfi_restore	1
	ld	s0,16(sp)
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
	sd	ra,24(sp)
	.cfi_offset	1, -8
	mv	a1,sp
	li	a0,2
	call	.Lread_clock
	ld	a0,0(sp)
	li	a5,999424
	addi	a5,a5,576
	mul	a0,a0,a5
	ld	a5,8(sp)
	li	a4,1000
	div	a5,a5,a4
	add	a0,a0,a5
	ld	ra,24(sp)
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
	sd	ra,24(sp)
	sd	s0,16(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	mv	s0,a0
	mv	a1,sp
	li	a0,0
	call	.Lread_clock
	ld	a5,8(sp)
	li	a4,1000
	div	a5,a5,a4
	ld	a4,0(sp)
	sd	a4,0(s0)
	sd	a5,8(s0)
	li	a0,0
	ld	ra,24(sp)
	.cfi_restore	1
	ld	s0,16(sp)
	.cfi_restore	8
	addi	sp,sp,32
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE8:
nanosleep:
.LFB10:
	.cfi_startproc
	ld	a1,8(a0)
	ld	a0,0(a0)
	tail	__time_wait_for
	.cfi_endproc
.LFE10:
usleep:
.LFB11:
	.cfi_startproc
	li	a5,999424
	addiw	a5,a5,576
	remuw	a1,a0,a5
	divuw	a0,a0,a5
	li	a5,1000
	mulw	a1,a1,a5
	slli	a0,a0,32
	srli	a0,a0,32
	tail	__time_wait_for
	.cfi_endproc
.LFE11:
sleep:
.LFB12:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sd	ra,8(sp)
	sd	s0,0(sp)
	.cfi_offset	1, -8
	.cfi_offset	8, -16
	mv	s0,a0
	li	a1,0
	slli	a0,a0,32
	srli	a0,a0,32
	call	__time_wait_for
	bne	a0,zero,.L18
	li	s0,0
.L18:
	mv	a0,s0
	ld	ra,8(sp)
	.cfi_restore	1
	ld	s0,0(sp)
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
	addi	sp,sp,-64
	.cfi_def_cfa_offset	64
	sd	ra,8(sp)
	.cfi_offset	1, -56
	sd	a2,16(sp)
	sd	a3,24(sp)
	sd	a4,32(sp)
	sd	a5,40(sp)
	sd	a6,48(sp)
	sd	a7,56(sp)
	li	a5,56
	li	a4,0
	li	a3,438
	mv	a2,a1
	mv	a1,a0
	li	a0,-100
	call	__system
	sext.w	a0,a0
	ld	ra,8(sp)
	.cfi_restore	1
	addi	sp,sp,64
	.cfi_def_cfa_offset	0
	jr	ra
	.cfi_endproc
.LFE5:
close:
.LFB6:
	.cfi_startproc
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sd	ra,8(sp)
	.cfi_offset	1, -8
	li	a3,57
	li	a2,0
	li	a1,0
	call	__call
	sext.w	a0,a0
	ld	ra,8(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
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
	addi	sp,sp,-16
	.cfi_def_cfa_offset	16
	sd	ra,8(sp)
	.cfi_offset	1, -8
	mv	a1,a0
	li	a3,35
	li	a2,0
	li	a0,-100
	call	__call
	sext.w	a0,a0
	ld	ra,8(sp)
	.cfi_restore	1
	addi	sp,sp,16
	.cfi_def_cfa_offset	0
	jr	ra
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
	.align	3
.LC0:
	.string	"C"
	.text
setlocale:
.LFB11:
	.cfi_startproc
	lla	a0,.LC0
	beq	a1,zero,.L10
	lbu	a5,0(a1)
	beq	a5,zero,.L10
	li	a4,67
	li	a0,0
	bne	a5,a4,.L10
	lbu	a5,1(a1)
	bne	a5,zero,.L10
	lla	a0,.LC0
.L10:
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
