//! One program, for each machine.

/// Each adds up 8, 9 and 10 and prints that, with the same steps on the same lines.
pub const RISCV: &str = ".data
total:  .word 0
        .text
main:   li s0, 8
loop:   mv a0, s0
        jal add_up
back:   addi s0, s0, 1
        li t0, 11
        bne s0, t0, loop
done:   lw a0, total
        li a7, 1
        ecall
        li a7, 10
        ecall
add_up: la t1, total
        lw t2, 0(t1)
sum:    add t2, t2, a0
        sw t2, 0(t1)
        ret
";
pub const MIPS: &str = ".data
total:  .word 0
        .text
main:   li $s0, 8
loop:   move $a0, $s0
        jal add_up
back:   addi $s0, $s0, 1
        li $t0, 11
        bne $s0, $t0, loop
done:   lw $a0, total
        li $v0, 1
        syscall
        li $v0, 10
        syscall
add_up: la $t1, total
        lw $t2, 0($t1)
sum:    add $t2, $t2, $a0
        sw $t2, 0($t1)
        jr $ra
";
pub const M68K: &str = " org $1000
total   dc.l 0
* The code.
main    moveq #8,d2
loop    move.l d2,d0
        bsr add_up
back    addq.l #1,d2
        cmp.l #11,d2
        bne loop
done    move.l total,d1
        moveq #3,d0
        trap #15
        moveq #9,d0
        trap #15
add_up  lea total,a1
        move.l (a1),d3
sum     add.l d0,d3
        move.l d3,(a1)
        rts
        end main
";

/// A machine, its program, the register of the argument and that of the sum.
pub const MACHINES: [(&str, &str, &str, &str); 4] = [
    ("riscv32", RISCV, "a0", "t2"),
    ("riscv64", RISCV, "a0", "t2"),
    ("mips", MIPS, "a0", "t2"),
    ("m68k", M68K, "d0", "d3"),
];
