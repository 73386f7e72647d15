# --pipeline 'qtrvsim forwarding=on' => pipeline.cycles=494 pipeline.stalls=5
# --pipeline 'qtrvsim forwarding=on' --predictor 'qtrvsim kind=backward start=taken buffer=8 history=1 entries=1' => pipeline.cycles=436 predictor.branches+jumps=63 predictor.wrong+wrong_jumps=23
# --pipeline 'qtrvsim forwarding=off' => pipeline.cycles=632 pipeline.stalls=145
# --pipeline 'qtrvsim forwarding=off' --predictor 'qtrvsim kind=not-taken start=not-taken buffer=8 history=0 entries=8' => pipeline.cycles=632 predictor.branches+jumps=63 predictor.wrong+wrong_jumps=42
# --predictor 'qtrvsim kind=1-bit start=taken buffer=16 history=2 entries=1' => predictor.branches+jumps=63 predictor.wrong+wrong_jumps=24
# --dcache 'qtrvsim replace=random sets=1 line=16 ways=4 write=through allocate=on' => dcache.hits=75 dcache.misses=12
# --icache 'qtrvsim replace=lru sets=8 line=8 ways=3 write=through allocate=on' => icache.hits=316 icache.misses=44
# --dcache 'qtrvsim replace=lru sets=4 line=16 ways=4 write=through allocate=on' --icache 'qtrvsim replace=lru sets=8 line=4 ways=3 write=through allocate=on' --l2cache 'qtrvsim replace=lru sets=2 line=8 ways=3 write=back allocate=on' => dcache.hits=76 dcache.misses=11 icache.hits=272 icache.misses=88 l2cache.hits=60 l2cache.misses=78
# --pipeline 'qtrvsim forwarding=on' --predictor 'qtrvsim kind=1-bit start=taken buffer=16 history=1 entries=4' => pipeline.cycles=439 predictor.branches+jumps=63 predictor.wrong+wrong_jumps=24
# --pipeline 'qtrvsim forwarding=off' --predictor 'qtrvsim kind=not-taken start=taken buffer=8 history=4 entries=16' => pipeline.cycles=632 predictor.branches+jumps=63 predictor.wrong+wrong_jumps=42
# --predictor 'qtrvsim kind=hysteresis start=weakly-taken buffer=32 history=2 entries=8' => predictor.branches+jumps=63 predictor.wrong+wrong_jumps=19
# --dcache 'qtrvsim replace=random sets=2 line=16 ways=3 write=through allocate=on' => dcache.hits=74 dcache.misses=13
# --icache 'qtrvsim replace=lru sets=1 line=4 ways=4 write=through allocate=off' => icache.hits=20 icache.misses=340
# --dcache 'qtrvsim replace=lru sets=1 line=16 ways=4 write=through allocate=off' --icache 'qtrvsim replace=lru sets=2 line=16 ways=3 write=back allocate=on' --l2cache 'qtrvsim replace=lru sets=8 line=4 ways=3 write=back allocate=on' => dcache.hits=69 dcache.misses=18 icache.hits=327 icache.misses=33 l2cache.hits=18 l2cache.misses=170
    lui s0, 0x10000
    addi t0, zero, 36
    addi t1, zero, 73
    addi t2, zero, 48
    addi a0, zero, 52
    addi a1, zero, 39
    jal zero, main
f0:
    lw a0, 436(s0)
    jalr zero, 0(ra)
f1:
    csrrs t2, mscratch, zero
    sh t2, 376(s0)
    sw a0, 488(s0)
    jalr zero, 0(ra)
main:
    fence
    addi s2, zero, 4
l1:
    lui t2, 406
    lh t0, 398(s0)
    sltu a0, t2, a1
    bge zero, a1, l2
l2:
    lbu t1, 5(s0)
    xori t1, a1, 2
    addi s2, s2, -1
    bne s2, zero, l1
    csrrs t0, mscratch, zero
    beq t1, t1, l3
    xori t1, t0, -8
    sh a0, 8(s0)
l3:
    li a1, 4096
    bne t1, zero, l4
    sb a1, 0(s0)
l4:
    addi zero, zero, 8
    andi t2, t1, 252
    add t2, t2, s0
    lw a1, 116(t2)
    csrrw a1, mscratch, t1
    addi zero, zero, 0
    sb t0, 116(s0)
    lui t2, 584
    addi s2, zero, 3
l5:
    jal zero, l6
l6:
    xori a0, t1, -1
    addi a1, t0, 0
    addi s3, zero, 5
l7:
    andi t0, t0, 252
    add t0, t0, s0
    sw a1, 32(t0)
    lw a0, 44(s0)
    lh t1, 44(s0)
    addi s3, s3, -1
    addi t2, zero, 9
    bne s3, zero, l7
    bge a0, t0, l8
l8:
    addi s3, zero, 6
l9:
    lw t0, 16(s0)
    xor a0, a1, t1
    addi t2, t1, 9
    addi s3, s3, -1
    lui a0, 341
    bne s3, zero, l9
    addi s2, s2, -1
    andi t0, t0, 252
    add t0, t0, s0
    sw a0, 8(t0)
    bne s2, zero, l5
    fence
    addi t1, a0, 2
    bge t1, t1, l10
l10:
    sw a0, 4(s0)
    andi t0, t1, -7
    sltu a0, a0, t1
    addi s2, zero, 6
l11:
    sh t1, 552(s0)
    addi s2, s2, -1
    and a1, a1, t1
    bne s2, zero, l11
    jal ra, f1
    or a0, a1, t0
    and a0, a1, t2
    bltu t2, t0, l12
l12:
    andi a0, a1, 252
    add a0, a0, s0
    lh a0, 80(a0)
    lw a1, 8(s0)
    ebreak
