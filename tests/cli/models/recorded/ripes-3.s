# --pipeline 'ripes forwarding=on' => pipeline.cycles=581 pipeline.instructions=442 pipeline.stalls=19
# --pipeline 'ripes forwarding=off' => pipeline.cycles=812 pipeline.instructions=442 pipeline.stalls=250
# --dcache 'ripes sets=16 line=32 ways=2 write=back allocate=on replace=random' => dcache.hits=89 dcache.misses=9 dcache.writebacks=0
# --dcache 'ripes sets=8 line=16 ways=1 write=through allocate=on replace=random' => dcache.hits=83 dcache.misses=15 dcache.writebacks=22
# --icache 'ripes sets=16 line=32 ways=2 write=back allocate=off replace=random' => icache.accesses+1=443 icache.misses..=12
# --dcache 'ripes sets=8 line=16 ways=3 write=through allocate=off replace=lru' => dcache.hits=84 dcache.misses=14 dcache.writebacks=22
# --dcache 'ripes sets=1 line=4 ways=2 write=back allocate=on replace=lru' => dcache.hits=37 dcache.misses=61 dcache.writebacks=19
# --icache 'ripes sets=1 line=4 ways=3 write=back allocate=on replace=random' => icache.accesses+1=443 icache.misses..=439
    lui s0, 0x10000
    addi t0, zero, 64
    addi t1, zero, 53
    addi t2, zero, 13
    addi a0, zero, 19
    addi a1, zero, 69
    jal zero, main
f0:
    xori t0, t2, -4
    ret
f1:
    addi a7, zero, 1
    lw t0, 0(s0)
    ecall
    sh t0, 260(s0)
    addi a7, zero, 1
    sw t0, 0(s0)
    sw t0, 0(s0)
    ecall
    ret
main:
    andi t0, a1, 252
    add t0, t0, s0
    sb t1, 117(t0)
    xor t2, t0, t0
    andi t0, a0, 252
    add t0, t0, s0
    lbu t2, 3(t0)
    lw t1, 36(s0)
    sb t1, 47(s0)
    xori zero, a0, 0
    xor t1, t0, zero
    lh a0, 538(s0)
    addi a7, zero, 1
    ecall
    andi a0, zero, 252
    add a0, a0, s0
    sw a1, 4(a0)
    jal ra, f1
    slt t2, a1, zero
    lh t2, 226(s0)
    addi zero, zero, 0
    addi s2, zero, 3
l1:
    lw t0, 408(s0)
    addi a1, a1, 2
    addi s3, zero, 6
l2:
    lbu t2, 190(s0)
    lui t0, 688
    addi a1, t2, 7
    andi t0, t2, 252
    add t0, t0, s0
    lh t2, 76(t0)
    addi s3, s3, -1
    addi t1, t1, -6
    bne s3, zero, l2
    andi t2, zero, 252
    add t2, t2, s0
    lw zero, 76(t2)
    add t2, t0, a0
    lw t2, 32(s0)
    addi s2, s2, -1
    bne s2, zero, l1
    bge t1, zero, l3
    and t1, a1, t0
l3:
    jal ra, f1
    slt t1, t1, t0
    andi t1, t0, 252
    add t1, t1, s0
    sw t0, 160(t1)
    blt t1, t1, l4
    bge t0, a1, l5
    mul t0, t2, t2
l5:
l4:
    andi a1, t2, 6
    bne zero, zero, l6
    lh t0, 42(s0)
l6:
    li t1, 4096
    divu a1, a1, a1
    mul a1, zero, t0
    addi s2, zero, 2
l7:
    addi s3, zero, 6
l8:
    beq a1, t1, l9
    bne a0, a0, l10
    xor a1, a1, t0
l10:
    jal ra, f0
    lw t2, 228(s0)
l9:
    lh t0, 432(s0)
    or a1, a0, t0
    andi t0, t0, 252
    add t0, t0, s0
    sh t0, 46(t0)
    xor a1, t1, a0
    addi s3, s3, -1
    bne s3, zero, l8
    addi s2, s2, -1
    bne s2, zero, l7
    addi zero, zero, 0
