# --pipeline 'ripes forwarding=on' => pipeline.cycles=413 pipeline.instructions=333 pipeline.stalls=20
# --pipeline 'ripes forwarding=off' => pipeline.cycles=591 pipeline.instructions=333 pipeline.stalls=198
# --dcache 'ripes sets=4 line=8 ways=2 write=back allocate=off replace=lru' => dcache.hits=28 dcache.misses=57 dcache.writebacks=48
# --dcache 'ripes sets=2 line=4 ways=1 write=back allocate=on replace=random' => dcache.hits=32 dcache.misses=53 dcache.writebacks=22
# --icache 'ripes sets=1 line=4 ways=1 write=through allocate=on replace=lru' => icache.accesses+1=334 icache.misses..=334
# --dcache 'ripes sets=16 line=4 ways=4 write=through allocate=off replace=lru' => dcache.hits=30 dcache.misses=55 dcache.writebacks=49
# --dcache 'ripes sets=16 line=16 ways=4 write=through allocate=off replace=lru' => dcache.hits=33 dcache.misses=52 dcache.writebacks=49
# --icache 'ripes sets=2 line=8 ways=1 write=through allocate=off replace=lru' => icache.accesses+1=334 icache.misses..=174
    lui s0, 0x10000
    addi t0, zero, 33
    addi t1, zero, 68
    addi t2, zero, 11
    addi a0, zero, 20
    addi a1, zero, 8
    jal zero, main
f0:
    add t2, t1, t1
    li a0, 5
    sltu t2, t2, a0
    ret
f1:
    lw a1, 416(s0)
    ret
main:
    sltu t0, t2, t0
    li t1, 4096
    addi s2, zero, 4
l1:
    sh a1, 20(s0)
    lw zero, 40(s0)
    addi s2, s2, -1
    bne s2, zero, l1
    lui a1, 401
    sh t0, 122(s0)
    and t0, t1, t0
    addi zero, zero, 0
    slt a0, a0, t0
    addi s2, zero, 5
l2:
    addi s3, zero, 3
l3:
    addi a7, zero, 1
    sw t0, 0(s0)
    sw t0, 0(s0)
    ecall
    divu t0, a0, a0
    andi a1, a0, 252
    add a1, a1, s0
    lw a1, 232(a1)
    addi a0, t2, -4
    addi t2, a0, 3
    addi s3, s3, -1
    bne s3, zero, l3
    bne t0, t1, l4
l4:
    lw t0, 24(s0)
    bne a1, t0, l5
    andi t1, t0, 252
    add t1, t1, s0
    lw a0, 168(t1)
    sub t0, t0, t2
l5:
    addi s2, s2, -1
    addi a7, zero, 1
    ecall
    bne s2, zero, l2
    addi s2, zero, 4
l6:
    lw t0, 56(s0)
    sh a0, 318(s0)
    addi zero, zero, 0
    sb t2, 40(s0)
    addi t1, t2, -8
    addi s2, s2, -1
    bne s2, zero, l6
    addi a7, zero, 1
    sw t0, 0(s0)
    sw t0, 0(s0)
    ecall
    andi t2, a0, 252
    add t2, t2, s0
    lw t2, 136(t2)
    sw t1, 44(s0)
    sh t2, 12(s0)
    lh t2, 120(s0)
    addi a7, zero, 1
    ecall
    sltu t0, zero, a1
    xori t0, a0, -8
    jal t2, l7
    lbu a0, 9(s0)
l7:
    addi a7, zero, 1
    lw t0, 0(s0)
    ecall
    lui t0, 877
    sltu t2, t2, t1
    blt t0, a0, l8
    addi a1, a1, -3
    andi t0, t1, 252
    add t0, t0, s0
    sw a0, 104(t0)
    beq t2, t1, l9
l9:
l8:
    bne zero, a1, l10
    bltu t1, a1, l11
l11:
    sw a1, 44(s0)
l10:
    or t2, t2, a1
    add t0, t2, t2
    addi a7, zero, 10
    sw t0, 0(s0)
    ecall
