//! RISC-V with no operating system. Each program ends itself through `virt`'s finisher or `tohost`, so that the expected
//! values, which are those of the privileged architecture, can be seen in QEMU too.

use crate::reference::have;
use crate::support::{Folder, Ran};

const GCC: &str = "riscv64-unknown-elf-gcc";

/// `show` prints the low byte of a register in hexadecimal, and `finish` ends with a status.
const MACROS: &str = r"
        .macro  put register
        li      t6, 0x10000000
        sb      \register, 0(t6)
        .endm
        .macro  show register
        .irp    shift, 4, 0
        srli    t5, \register, \shift
        andi    t5, t5, 15
        la      t6, digits
        add     t5, t5, t6
        lbu     t5, 0(t5)
        put     t5
        .endr
        li      t5, 32
        put     t5
        .endm
        .macro  finish status
        li      t6, 0x100000
        li      t5, (\status << 16) | 0x3333
        sw      t5, 0(t6)
        .endm
        .data
digits: .byte   48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 97, 98, 99, 100, 101, 102
        .text
        .globl  _start
_start:
";

/// Shows the cause, and goes on after the instruction.
const SKIPPER: &str = "
        .align 2
handler: csrr s0, mcause
        show s0
        csrr s0, mepc
        addi s0, s0, 4
        csrw mepc, s0
        mret
";

const OPEN_MEMORY: &str = "li t0, -1\n csrw pmpaddr1, t0\n li t0, 0x1f00\n csrs pmpcfg0, t0\n";
const TO_USER_MODE: &str = "la t0, 1f\n csrw mepc, t0\n li t0, 0x1800\n csrc mstatus, t0\n mret\n1:";

/// Runs a source at both widths: as it is, and linked by GNU's tools.
fn run_everywhere(body: &str, input: &str, check: impl Fn(Ran)) {
    let folder = Folder::with(format!("{MACROS}{body}\n"));
    for (xlen, abi) in [(32, "ilp32"), (64, "lp64")] {
        let mut commands = vec![format!("run p.s -m riscv{xlen} --dialect virt --max-steps 1000000")];
        if have(&[GCC]) {
            folder.tool(
                GCC,
                &format!(
                    "-march=rv{xlen}g -mabi={abi} -mno-relax -nostdlib -Wl,-n,-Ttext=0x80000000 p.s -o p.elf"
                ),
            );
            commands.push("run p.elf --max-steps 1000000".to_owned());
        }
        commands.iter().for_each(|command| check(folder.asmlab_with_input(command, input.as_bytes())));
        let qemu = format!("qemu-system-riscv{xlen}");
        if std::env::var_os("ASMLAB_QEMU_SYSTEM").is_some() && input.is_empty() {
            let flags = "-machine virt -bios none -display none -serial stdio -semihosting -kernel p.elf";
            check(crate::support::finish(&mut folder.command("timeout", &format!("10 {qemu} {flags}")), b""));
        }
    }
}

fn prints(body: &str, expected: &str) {
    run_everywhere(body, "", |ran| assert_eq!(ran.ended(3, "").stdout, expected));
}

#[test]
fn each_exception_has_its_cause() {
    let faults = "ecall\n ebreak\n .4byte 0xffffffff\n csrw mhartid, t0\n li a0, 0x90000000\n lw a1, (a0)\n sw a1, (a0)";
    prints(
        &format!(
            "la t0, handler\n csrw mtvec, t0\n {faults}\n {OPEN_MEMORY} {TO_USER_MODE} ecall\n csrr a0, mstatus\n mret\n finish 3\n{SKIPPER}"
        ),
        "0b 03 02 02 05 07 08 02 02 ",
    );
}

#[test]
fn floats_trap_while_they_are_switched_off() {
    let floats =
        "li t0, 0x6000\n csrc mstatus, t0\n fmv.w.x f0, t0\n frcsr a0\n csrs mstatus, t0\n fmv.w.x f0, t0";
    prints(&format!("la t0, handler\n csrw mtvec, t0\n {floats}\n finish 3\n{SKIPPER}"), "02 02 ");
}

#[test]
fn memory_protection_binds_user_mode() {
    let read_only =
        "la a0, secret\n srli t0, a0, 2\n ori t0, t0, 511\n csrw pmpaddr0, t0\n csrwi pmpcfg0, 0x19\n";
    let uses = "lw a1, (a0)\n show a1\n sw zero, (a0)\n lw a1, (a0)\n show a1";
    let data = ".data\n .align 12\nsecret: .word 0x2a";
    prints(
        &format!(
            "la t0, handler\n csrw mtvec, t0\n {read_only} {OPEN_MEMORY} {TO_USER_MODE} {uses}\n finish 3\n{SKIPPER}{data}"
        ),
        "2a 07 2a ",
    );
}

#[test]
fn the_timer_and_the_software_interrupt_take_their_vectors() {
    let body = "
        la t0, vectors + 1
        csrw mtvec, t0
        li s1, 0x2004000
        call arm
        li t0, 0x88
        csrw mie, t0
        csrsi mstatus, 8
        li t0, 0x2000000
        li t1, 1
        sw t1, (t0)
        li s3, 3
1:      wfi
        blt s2, s3, 1b
        finish 3
arm:    li t0, 0x200bff8
        lw t0, (t0)
        li t1, 500000
        add t0, t0, t1
        sw t0, (s1)
        sw zero, 4(s1)
        ret
        .align 6
vectors: .rept 3
        j .
        .endr
        j software
        .rept 3
        j .
        .endr
        csrr s0, mcause
        show s0
        addi s2, s2, 1
        call arm
        mret
software: csrr s0, mcause
        sltz s4, s0
        show s0
        show s4
        li t0, 0x2000000
        sw zero, (t0)
        mret";
    prints(body, "03 01 07 07 07 ");
}

#[test]
fn the_uart_is_polled_or_interrupts() {
    let polled = "li s0, 0x10000000\n1: lbu t0, 5(s0)\n andi t0, t0, 1\n beqz t0, 1b\n lbu a0, (s0)\n show a0
        li t0, 10\n bne a0, t0, 1b\n finish 3";
    run_everywhere(polled, "Az\n", |ran| assert_eq!(ran.ended(3, "").stdout, "41 7a 0a "));
    let interrupted =
        "la t0, handler\n csrw mtvec, t0\n li s0, 0x10000000\n li s1, 0xc200004\n li t1, 1\n sb t1, 1(s0)
        li t0, 0xc000028\n sw t1, (t0)\n li t0, 0xc002000\n li t1, 0x400\n sw t1, (t0)
        li t0, 0x800\n csrw mie, t0\n csrsi mstatus, 8\n1: wfi\n j 1b
handler: lw s2, (s1)\n show s2\n lbu a0, (s0)\n show a0\n sw s2, (s1)\n mret";
    run_everywhere(interrupted, "Az", |ran| assert_eq!(ran.succeeded().stdout, "0a 41 0a 7a "));
}

#[test]
fn semihosting_prints_and_exits() {
    let request = "slli zero, zero, 31\n ebreak\n srai zero, zero, 7";
    let body = format!(
        "li a0, 4\n la a1, text\n {request}\n li a0, 0x20\n la a1, block\n li t0, 1\n slli t0, t0, 31\n bltz t0, 1f\n addi a1, a1, 8
1: {request}\n.data\n.align 3\nblock: .word 0x20026, 3\n.dword 0x20026, 3\ntext: .asciz \"hi\""
    );
    // QEMU prints it on its standard error.
    run_everywhere(&body, "", |ran| {
        let ran = ran.ended(3, "");
        assert!(ran.stdout == "hi" || ran.stderr == "hi");
    });
}

#[test]
fn an_odd_number_in_tohost_ends_the_run_with_half_of_it() {
    let source =
        "csrr a0, mhartid\nli t0, 0x0101000000000041\nsd t0, tohost, t1\nli t0, 85\nsw t0, tohost, t1\nj .
        .data\ntohost: .dword 0";
    assert_eq!(Folder::with(source).asmlab("run p.s -m riscv64").ended(42, "").stdout, "A");
}

#[test]
fn a_source_with_mtvec_keeps_the_usual_calls_unless_it_has_a_console() {
    let source = "la t0, handler\ncsrw t0, mtvec\nli a7, 500\necall\nli a7, 1\necall\nli a7, 10\necall
        handler: csrr a0, mcause\ncsrr t0, mepc\naddi t0, t0, 4\ncsrw mepc, t0\nmret";
    assert_eq!(Folder::with(source).asmlab("run p.s").succeeded().stdout, "11");
    prints(&format!("la t0, handler\n csrw mtvec, t0\n li a7, 10\n ecall\n finish 3\n{SKIPPER}"), "0b ");
    Folder::with(source)
        .asmlab("run p.s --dialect rars")
        .ended(65, "pass `--dialect virt`")
        .ended(65, "--> p.s:");
}

#[test]
fn a_trap_that_leads_nowhere_is_explained() {
    for (source, message) in [
        ("csrr a0, mhartid\nlw a0, 0(zero)", "mtvec has not been set"),
        ("li t0, 0x40\ncsrw mtvec, t0\nunimp", "there is no code at mtvec, 0x00000040"),
        ("la t0, 1f\ncsrw mtvec, t0\n1: unimp", "would trap for ever"),
        ("li t0, 0x800\ncsrw mie, t0\nwfi", "an interrupt that cannot come"),
    ] {
        let ran = Folder::with(source).asmlab("run p.s");
        assert!(ran.stderr.contains(message), "{source}: {}", ran.stderr);
    }
}
