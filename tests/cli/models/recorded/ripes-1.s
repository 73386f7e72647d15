# --pipeline 'ripes forwarding=on' => pipeline.cycles=605 pipeline.instructions=412 pipeline.stalls=3
# --pipeline 'ripes forwarding=off' => pipeline.cycles=757 pipeline.instructions=412 pipeline.stalls=155
# --dcache 'ripes sets=2 line=4 ways=3 write=back allocate=off replace=random' => dcache.hits=28 dcache.misses=72 dcache.writebacks=64
# --dcache 'ripes sets=2 line=16 ways=1 write=through allocate=on replace=random' => dcache.hits=9 dcache.misses=91 dcache.writebacks=65
# --icache 'ripes sets=4 line=32 ways=3 write=through allocate=off replace=random' => icache.accesses+1=413 icache.misses..=12
# --dcache 'ripes sets=2 line=16 ways=3 write=back allocate=on replace=random' => dcache.hits=66 dcache.misses=34 dcache.writebacks=21
# --dcache 'ripes sets=16 line=8 ways=3 write=back allocate=off replace=lru' => dcache.hits=29 dcache.misses=71 dcache.writebacks=63
# --icache 'ripes sets=8 line=16 ways=2 write=back allocate=on replace=random' => icache.accesses+1=413 icache.misses..=22
    lui s0, 0x10000
    addi t0, zero, 14
    addi t1, zero, 76
    addi t2, zero, 96
    addi a0, zero, 10
    addi a1, zero, 35
    jal zero, main
f0:
    andi t1, t2, 252
    add t1, t1, s0
    lbu a0, 128(t1)
    ret
f1:
    li t2, 70000
    lui a1, 866
    addi t2, t1, 9
    ret
main:
    jal a0, l1
l1:
    mul a1, a0, t1
    or a0, t1, t0
    and t1, t0, t0
    addi a7, zero, 1
    sw t0, 0(s0)
    ecall
    li t0, -1
    andi a0, a0, 252
    add a0, a0, s0
    lh t1, 22(a0)
    addi a1, a0, 6
    andi a1, t2, 252
    add a1, a1, s0
    lw t2, 244(a1)
    addi s2, zero, 5
l2:
    addi a0, t1, -5
    mul a1, t0, a1
    addi s3, zero, 5
l3:
    andi t1, t0, 9
    addi a1, zero, 9
    sb a0, 37(s0)
    lh t0, 586(s0)
    addi s3, s3, -1
    sw a0, 4(s0)
    bne s3, zero, l3
    xori t1, a0, -2
    addi t2, zero, -6
    sw t2, 76(s0)
    addi s2, s2, -1
    bne s2, zero, l2
    blt a0, t0, l4
    sltu a0, a1, zero
    andi t1, t0, 252
    add t1, t1, s0
    lw t2, 72(t1)
l4:
    addi t0, t1, -9
    addi s2, zero, 5
l5:
    addi s3, zero, 6
l6:
    bge a1, a1, l7
l7:
    addi s3, s3, -1
    bne s3, zero, l6
    add zero, t1, t1
    andi a1, t0, -2
    blt t2, t0, l8
    sb t2, 230(s0)
    sb a0, 189(s0)
    xori t1, t1, -1
l8:
    sh zero, 26(s0)
    addi s2, s2, -1
    andi t1, a1, 1
    bne s2, zero, l5
    lw a1, 284(s0)
    andi t2, a1, 252
    add t2, t2, s0
    lw t2, 128(t2)
    and t2, a0, a1
    lbu a1, 55(s0)
    addi s2, zero, 3
l9:
    andi t0, t0, 252
    add t0, t0, s0
    lw t1, 52(t0)
    addi s2, s2, -1
    bne s2, zero, l9
    andi t2, a1, -9
    li a0, 70000
    xor t2, t1, t0
    lbu a1, 581(s0)
    andi t2, t1, 252
    add t2, t2, s0
    sw t1, 84(t2)
    bge a1, t0, l10
    and a0, a0, t2
    andi t2, t0, 252
    add t2, t2, s0
    sw t2, 124(t2)
    lw zero, 4(s0)
l10:
    sw zero, 4(s0)
    addi t1, t1, 8
    addi a7, zero, 10
    sw t0, 0(s0)
    ecall
