//! The files of `asmlab asm -o x.elf`.

use super::{RV32, compiled, variables};
use crate::reference::have;
use crate::support::Folder;

const RISCV: &str = "\
.data
text: .string \"hi\\n\"
room: .space 9000
.text
.globl _start
_start: li a0, 1
    la a1, text
    li a2, 3
    li a7, 64
    ecall
    la t0, room + 8999
    sb a2, (t0)
    li a0, 7
    li a7, 93
    ecall
";

const MIPS: &str = "\
.data
text: .asciiz \"hi\\n\"
room: .space 9000
.text
.globl _start
_start: li $a0, 1
    la $a1, text
    li $a2, 3
    li $v0, 4004
    syscall
    la $t0, room + 8999
    sb $a2, ($t0)
    li $a0, 7
    li $v0, 4001
    syscall
";

#[test]
fn qemu_runs_it_and_gdb_and_readelf_understand_it() {
    const READELF: &str = "riscv64-unknown-elf-readelf";
    for (machine, source, emulator, flags) in [
        ("riscv32", RISCV, "qemu-riscv32", "0x4, double-float ABI"),
        ("riscv64", RISCV, "qemu-riscv64", "0x4, double-float ABI"),
        ("mips", MIPS, "qemu-mipsel", "noreorder, o32, mips32r2"),
    ] {
        if !have(&[emulator, READELF, "gdb-multiarch"]) {
            return;
        }
        let folder = Folder::with(source);
        folder.asmlab(&format!("asm -m {machine} p.s -o x --format elf")).succeeded();
        let run = folder.command(emulator, "x").output().unwrap();
        assert_eq!((run.status.code(), &run.stdout[..]), (Some(7), &b"hi\n"[..]), "{machine}");
        let tables = folder.tool(READELF, "--all --wide --debug-dump --enable-checks x");
        assert!(
            tables.stderr.is_empty() && tables.stdout.contains(flags),
            "{}{}",
            tables.stderr,
            tables.stdout
        );
        folder.write("script", "break 10\nlist 10,10\ninfo address room\nx/s &text\n");
        let said = folder.tool("gdb-multiarch", "-nx -batch -x script x").stdout;
        for part in ["at 0x400014: file p.s, line 10.", "call\n", "is at 0x10010004", "\"hi\\n\""] {
            assert!(said.contains(part), "{part}\n{said}");
        }
    }
}

#[test]
fn it_runs_exactly_as_its_source_does() {
    let spim = ".text\n.globl main\nmain: lw $a0, ($a1)\nli $v0, 4\nsyscall\njr $ra\n";
    let slots = "# @delay-slots\nli $a0, 1\nb end\nli $a0, 2\nend: li $v0, 1\nsyscall\nlw $t0, end\n";
    let venus = ".globl main\nli a1, 9\nmain: li a0, 1\necall\nli a0, 0\nret\n";
    let drawing = "# @screen unit=8 width=64 height=64 base=dots\n.data\n.word 1\ndots: .space 256\n.text\nli t0, 255\nsw t0, dots, t1\n";
    let compact = ".data\nx: .word 5\n.text\nla $a0, x\nli $v0, 34\nsyscall\nmove $a0, $sp\nsyscall\n";
    let machine_mode = "la t0, trap\ncsrw mtvec, t0\necall\ntrap: csrr a0, mcause\nli t0, 0x100000\nli t1, 0x5555\nsw t1, (t0)\n";
    let easy =
        " org $1000\nstart move.l #42,d1\n moveq #3,d0\n trap #15\n simhalt\nroom ds.b 9\n end start\n";
    for (source, flags) in [
        (RISCV, "-m riscv64"),
        (spim, "--dialect spim"),
        (slots, "-m mips"),
        (venus, "--dialect venus"),
        (drawing, "-m riscv32"),
        (compact, "-m mips --layout CompactTextAtZero"),
        (machine_mode, "-m riscv32"),
        (easy, "-m m68k"),
    ] {
        let folder = Folder::with(source);
        folder.asmlab(&format!("asm p.s -o p.elf {flags}")).succeeded();
        let picture = if source == drawing { "--screenshot s.png" } else { "" };
        let [ours, theirs] = ["p.elf".to_owned(), format!("p.s {flags}")].map(|program| {
            let ran = folder.asmlab(&format!("run {program} --trace --max-steps 200 {picture}"));
            assert!(ran.status != 2 && ran.stderr.contains("p.s:"), "{}", ran.stderr);
            let shot = (source == drawing).then(|| folder.picture("s.png"));
            // A file knows the line of a statement, but not its columns.
            let said: Vec<_> =
                ran.stderr.lines().filter(|it| !it.contains(" | ") && !it.contains("-->")).collect();
            (ran.status, ran.stdout, said.join("\n"), shot)
        });
        assert_eq!(ours, theirs, "{source}");
    }
}

#[test]
fn what_it_cannot_be_is_refused() {
    let folder = Folder::with(RISCV);
    folder.asmlab("asm p.s -o p.elf --section text").ended(2, "an ELF file is a whole program");
    folder.asmlab("asm p.s -o p.elf").succeeded();
    folder.asmlab("run p.elf --dialect venus").ended(2, "p.elf was assembled with another dialect");
    folder.asmlab("asm p.elf -o q.elf --start 0x400004").ended(2, "keeps its start");
    folder.write("z.z80", " ld a, 1\n halt\n");
    folder.asmlab("asm z.z80 -o z.elf").ended(2, "ELF files are for RISC-V, MIPS and the 68000, not for z80");
}

#[test]
fn a_linked_program_is_copied_or_becomes_the_image_that_objcopy_makes() {
    let script = Folder::new();
    let sections =
        ".text 0x80000000 : { *(.text* .*rodata*) } .data 0x80100000 : AT(0x80001000) { *(.*data*) }";
    script.write("p.ld", format!("SECTIONS {{ {sections} __global_pointer$ = .; .bss : {{ *(.*bss*) }} }}"));
    let Some(folder) = compiled(RV32, &variables(), &format!("-g -T {}", script.path("p.ld").display()))
    else {
        return;
    };
    folder.asmlab("asm p.elf -o a.out").succeeded();
    assert!(folder.read("a.out") == folder.read("p.elf"));
    folder.asmlab("asm p.elf -o p.bin").succeeded();
    folder.tool("riscv64-unknown-elf-objcopy", "-O binary p.elf theirs");
    assert!(folder.read("p.bin") == folder.read("theirs"));
}
