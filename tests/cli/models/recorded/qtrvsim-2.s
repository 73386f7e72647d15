# --pipeline 'qtrvsim forwarding=on' => pipeline.cycles=532 pipeline.stalls=33
# --pipeline 'qtrvsim forwarding=on' --predictor 'qtrvsim kind=2-bit start=weakly-taken buffer=8 history=2 entries=16' => pipeline.cycles=508 predictor.branches+jumps=73 predictor.wrong+wrong_jumps=51
# --pipeline 'qtrvsim forwarding=off' => pipeline.cycles=613 pipeline.stalls=114
# --pipeline 'qtrvsim forwarding=off' --predictor 'qtrvsim kind=hysteresis start=strongly-taken buffer=1 history=0 entries=8' => pipeline.cycles=613 predictor.branches+jumps=73 predictor.wrong+wrong_jumps=59
# --predictor 'qtrvsim kind=hysteresis start=strongly-taken buffer=4 history=1 entries=4' => predictor.branches+jumps=73 predictor.wrong+wrong_jumps=51
# --dcache 'qtrvsim replace=lru sets=3 line=4 ways=3 write=through allocate=on' => dcache.hits=53 dcache.misses=14
# --icache 'qtrvsim replace=lru sets=8 line=8 ways=1 write=through allocate=on' => icache.hits=180 icache.misses=64
# --dcache 'qtrvsim replace=lru sets=2 line=16 ways=4 write=back allocate=on' --icache 'qtrvsim replace=lru sets=2 line=4 ways=4 write=through allocate=off' --l2cache 'qtrvsim replace=lru sets=4 line=8 ways=2 write=through allocate=on' => dcache.hits=55 dcache.misses=12 icache.hits=108 icache.misses=136 l2cache.hits=90 l2cache.misses=74
# --pipeline 'qtrvsim forwarding=on' --predictor 'qtrvsim kind=hysteresis start=weakly-not-taken buffer=2 history=1 entries=8' => pipeline.cycles=532 predictor.branches+jumps=73 predictor.wrong+wrong_jumps=59
# --pipeline 'qtrvsim forwarding=off' --predictor 'qtrvsim kind=not-taken start=taken buffer=8 history=0 entries=1' => pipeline.cycles=598 predictor.branches+jumps=73 predictor.wrong+wrong_jumps=54
# --predictor 'qtrvsim kind=hysteresis start=strongly-not-taken buffer=1 history=4 entries=1' => predictor.branches+jumps=73 predictor.wrong+wrong_jumps=59
# --dcache 'qtrvsim replace=lru sets=4 line=8 ways=2 write=back allocate=on' => dcache.hits=53 dcache.misses=14
# --icache 'qtrvsim replace=lru sets=4 line=8 ways=4 write=through allocate=on' => icache.hits=201 icache.misses=43
# --dcache 'qtrvsim replace=lru sets=4 line=4 ways=2 write=through allocate=on' --icache 'qtrvsim replace=lru sets=4 line=4 ways=3 write=through allocate=off' --l2cache 'qtrvsim replace=lru sets=4 line=8 ways=1 write=through allocate=on' => dcache.hits=53 dcache.misses=14 icache.hits=168 icache.misses=76 l2cache.hits=37 l2cache.misses=60
    lui s0, 0x10000
    addi t0, zero, 62
    addi t1, zero, 27
    addi t2, zero, 52
    addi a0, zero, 84
    addi a1, zero, 52
    jal zero, main
f0:
    andi a0, t1, 252
    add a0, a0, s0
    sh t1, 180(a0)
    andi a0, t1, 9
    or a0, t1, t2
    jalr zero, 0(ra)
f1:
    divu a1, a1, t1
    csrrs t0, mscratch, zero
    jalr zero, 0(ra)
main:
    addi zero, zero, 0
    addi a1, zero, -3
    jal ra, f1
    bltu t1, t1, l1
    fence
l1:
    bltu t0, t0, l2
    lbu a0, 495(s0)
    andi t2, t2, 252
    add t2, t2, s0
    lbu t1, 175(t2)
l2:
    andi a1, t1, 252
    add a1, a1, s0
    lh zero, 64(a1)
    add a1, t0, zero
    andi t0, t2, 252
    add t0, t0, s0
    sw zero, 144(t0)
    sub t2, t0, t2
    lw t1, 56(s0)
    bltu a0, t2, l3
l3:
    sh t1, 4(s0)
    sw t2, 532(s0)
    lw t2, 4(s0)
    andi a1, zero, 252
    add a1, a1, s0
    lh a0, 202(a1)
    jal ra, f0
    sub t0, t2, t2
    bltu t1, t2, l4
    bltu a1, t2, l5
    andi a1, t1, 252
    add a1, a1, s0
    sh t0, 220(a1)
l5:
    bne t0, t0, l6
    bne t0, t0, l7
    csrrw t1, mscratch, t2
    add a1, a0, t2
l7:
    sh t1, 14(s0)
l6:
    mul a1, t2, t2
l4:
    addi a0, t2, 6
    xori t1, zero, 9
    addi s2, zero, 6
l8:
    jal t3, l9
    lw t1, 56(s0)
    lw t1, 32(s0)
l9:
    lui t0, 749
    addi s3, zero, 4
l10:
    csrrw a0, mscratch, a0
    lh a0, 20(s0)
    bge a1, a0, l11
    sh t1, 108(s0)
    lui zero, 776
    andi a1, t0, 252
    add a1, a1, s0
    sw t1, 88(a1)
l11:
    addi s3, s3, -1
    lw a1, 92(s0)
    bne s3, zero, l10
    addi s2, s2, -1
    lh t2, 52(s0)
    bne s2, zero, l8
    lui a1, 8
    sw t2, 12(s0)
    bne a1, zero, l12
    li t0, 4096
l12:
    add zero, t1, t1
    xor a1, t0, t2
    ebreak
