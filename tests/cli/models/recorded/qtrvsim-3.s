# --pipeline 'qtrvsim forwarding=on' => pipeline.cycles=572 pipeline.stalls=19
# --pipeline 'qtrvsim forwarding=on' --predictor 'qtrvsim kind=backward start=taken buffer=16 history=4 entries=1' => pipeline.cycles=473 predictor.branches+jumps=114 predictor.wrong+wrong_jumps=26
# --pipeline 'qtrvsim forwarding=off' => pipeline.cycles=803 pipeline.stalls=250
# --pipeline 'qtrvsim forwarding=off' --predictor 'qtrvsim kind=2-bit start=strongly-not-taken buffer=8 history=1 entries=1' => pipeline.cycles=757 predictor.branches+jumps=114 predictor.wrong+wrong_jumps=41
# --predictor 'qtrvsim kind=not-taken start=not-taken buffer=8 history=0 entries=1' => predictor.branches+jumps=114 predictor.wrong+wrong_jumps=44
# --dcache 'qtrvsim replace=lru sets=3 line=8 ways=4 write=through allocate=on' => dcache.hits=36 dcache.misses=16
# --icache 'qtrvsim replace=random sets=3 line=8 ways=4 write=back allocate=on' => icache.hits=271 icache.misses=73
# --dcache 'qtrvsim replace=lru sets=1 line=8 ways=1 write=through allocate=on' --icache 'qtrvsim replace=lru sets=8 line=8 ways=3 write=through allocate=on' --l2cache 'qtrvsim replace=lru sets=3 line=16 ways=4 write=through allocate=on' => dcache.hits=0 dcache.misses=52 icache.hits=297 icache.misses=47 l2cache.hits=74 l2cache.misses=40
# --pipeline 'qtrvsim forwarding=on' --predictor 'qtrvsim kind=backward start=not-taken buffer=32 history=0 entries=1' => pipeline.cycles=473 predictor.branches+jumps=114 predictor.wrong+wrong_jumps=26
# --pipeline 'qtrvsim forwarding=off' --predictor 'qtrvsim kind=backward start=not-taken buffer=4 history=0 entries=2' => pipeline.cycles=724 predictor.branches+jumps=114 predictor.wrong+wrong_jumps=32
# --predictor 'qtrvsim kind=2-bit start=strongly-taken buffer=8 history=1 entries=4' => predictor.branches+jumps=114 predictor.wrong+wrong_jumps=22
# --dcache 'qtrvsim replace=lru sets=2 line=4 ways=2 write=through allocate=on' => dcache.hits=18 dcache.misses=34
# --icache 'qtrvsim replace=lru sets=1 line=16 ways=2 write=back allocate=on' => icache.hits=242 icache.misses=102
# --dcache 'qtrvsim replace=lru sets=2 line=4 ways=4 write=back allocate=on' --icache 'qtrvsim replace=lru sets=3 line=8 ways=4 write=through allocate=on' --l2cache 'qtrvsim replace=lru sets=3 line=16 ways=2 write=through allocate=off' => dcache.hits=34 dcache.misses=18 icache.hits=296 icache.misses=48 l2cache.hits=24 l2cache.misses=47
    lui s0, 0x10000
    addi t0, zero, 30
    addi t1, zero, 33
    addi t2, zero, 66
    addi a0, zero, 60
    addi a1, zero, -4
    jal zero, main
f0:
    or t1, t1, t2
    lw t1, 464(s0)
    csrrw a0, mscratch, a0
    jalr zero, 0(ra)
f1:
    xori t2, t2, 1
    jalr zero, 0(ra)
main:
    addi s2, zero, 6
l1:
    andi t0, a1, 252
    add t0, t0, s0
    lw a0, 88(t0)
    andi a0, t2, 252
    add a0, a0, s0
    sb t1, 105(a0)
    addi s3, zero, 4
l2:
    bltu a0, t2, l3
l3:
    addi s3, s3, -1
    bne s3, zero, l2
    li t0, -1
    bltu t1, t1, l4
    andi t2, a0, 252
    add t2, t2, s0
    sh a1, 66(t2)
    beq zero, a1, l5
    divu t2, t1, a1
    andi t2, a0, 7
    blt t2, zero, l6
l6:
l5:
    xori a0, a0, -1
l4:
    addi s2, s2, -1
    bne s2, zero, l1
    sb t0, 19(s0)
    and t2, t0, t0
    addi s2, zero, 4
l7:
    jal ra, f1
    csrrw t2, mscratch, t2
    addi s2, s2, -1
    bne s2, zero, l7
    lw t0, 440(s0)
    add t0, t0, zero
    sh t0, 42(s0)
    slt t1, t1, t0
    add t1, t0, t1
    sltu t1, t1, a0
    lbu t0, 22(s0)
    bne t1, a1, l8
    andi a1, a0, 252
    add a1, a1, s0
    sw t0, 96(a1)
    add t1, t2, a0
l8:
    lh a0, 28(s0)
    bltu a1, t0, l9
    lbu a0, 10(s0)
    lbu a1, 1(s0)
l9:
    xor a0, t2, a1
    andi t0, t0, 252
    add t0, t0, s0
    lw t0, 32(t0)
    blt a0, a0, l10
l10:
    lui a0, 169
    bltu a1, a1, l11
    andi t1, zero, 252
    add t1, t1, s0
    lw a0, 40(t1)
    sub t1, t1, t2
    bge zero, a1, l12
    fence.i
    sh t2, 36(s0)
    slt t0, t1, a1
l12:
l11:
    sb t2, 388(s0)
    csrrs a1, mscratch, zero
    li a1, 4096
    xor a0, t2, t2
    addi s2, zero, 6
l13:
    andi a1, a1, 252
    add a1, a1, s0
    lbu t1, 99(a1)
    bge t0, t1, l14
    sltu a1, a1, t1
    or t2, t2, t1
    xori t2, t1, 7
l14:
    xori t1, t0, -3
    lw t0, 8(s0)
    lbu t1, 214(s0)
    jal ra, f0
    addi s2, s2, -1
    bne s2, zero, l13
    lui t2, 35
    divu t0, zero, a0
    ebreak
