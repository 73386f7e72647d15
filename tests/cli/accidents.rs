//! What RARS and MARS get wrong is right or refused by default, and GNU's files mean what GNU's tools make of them.

use crate::support::Folder;

const EXIT: &str = "\nli a7, 93\necall\n";

/// The bytes of the data section.
#[track_caller]
fn data(flags: &str, source: &str) -> Vec<u8> {
    let folder = Folder::with(format!(".data\n{source}\n"));
    folder.asmlab(&format!("asm p.s {flags} --section data -o p.bin")).succeeded();
    folder.read("p.bin")
}

#[track_caller]
fn status(flags: &str, source: &str) -> i32 {
    let ran = Folder::with(source).asmlab(&format!("run p.s {flags}"));
    assert_eq!(ran.stderr, "", "{source}");
    ran.status
}

#[test]
fn data_is_what_the_source_says_on_both_machines() {
    let cases: [(&str, &[u8]); 9] = [
        (".asciiz \"a\"\n.asciz \"b\"\n.string \"c\"", b"a\0b\0c\0"),
        (r#".ascii "\101\x42\033\012\0\a\v\e""#, b"AB\x1b\n\0\x07\x0b\x1b"),
        (".byte 255, -128, ~0x80, 0xffffffff\n.half 0xffff", b"\xff\x80\x7f\xff\xff\xff"),
        (
            ".ent f\n.frame $sp, 8, $ra\n.mask 0, 0\n.set noreorder\n.set arch=mips32\n.byte 1\n.end f",
            b"\x01",
        ),
        (".text\n.data x: .byte 2", b"\x02"),
        (".text\n.rdata\n.byte 3", b"\x03"),
        (".text\n.section .mine, \"aw\"\n.byte 4", b"\x04"),
        (".byte 1\n.p2align 2,,3\n.byte 2", b"\x01\0\0\0\x02"),
        (".byte 1\n.p2align 2,,2\n.byte 2\n.balign 4, 9\n.byte 3", b"\x01\x02\x09\x09\x03"),
    ];
    for (source, bytes) in cases {
        for machine in ["-m riscv32", "-m mips"] {
            assert_eq!(data(machine, source), bytes, "{machine} {source}");
        }
    }
    assert_eq!(data("-m riscv32", r#".ascii "\ud83d\ude00""#), "\u{1f600}".as_bytes());
}

#[test]
fn an_accident_is_refused_at_its_line_and_strict_only_warns() {
    let both = [
        (".data\n.wrod 1", "did you mean `.word`"),
        (".data\n.org 16", "after `.text` or `.data`"),
        (".data\n.incbin \"p.s\"", "no directive"),
        (".data\n.byte 256", "does not fit in 1 byte"),
        (".data\nx: .half x", "does not fit in 2 bytes"),
        (".data\n.ascii \"a\\_b\"", "drops the backslash"),
        (".data\nnop", "put `.text` before"),
        (".data junk", "means nothing"),
        (".data\n.word 1\n.data 0x10010000\n.word 2", "two statements fill"),
        (".data\n.word 1\n.extern big 70000", "share its memory"),
        (".extern x 4\n.extern x 8", "first given"),
    ];
    let riscv =
        [(".section .mine", "is unknown"), (".section .init_array", "--dialect gnu"), (".ktext", "kernel")];
    let mips = [
        (".data\n.asciiz \"open", "never closed"),
        ("li $t0, 4294967296", "does not fit in 4 bytes"),
        ("sw $at, 0x10010000", "overwrite $at"),
        ("seq $at, $t0, $t1", "overwrite $at"),
        ("lw $t0, 100000($at)", "overwrite $at"),
        ("ulw $t0, ($t0)", "overwrite $t0"),
    ];
    for (machine, own) in [("riscv32", &riscv[..]), ("mips", &mips)] {
        for (source, words) in both.iter().chain(own) {
            let folder = Folder::with(format!("nop\n{source}\n"));
            let place = format!("p.s:{}:", source.lines().count() + 1);
            folder.asmlab(&format!("asm p.s -m {machine}")).ended(65, words).ended(65, &place);
            folder.asmlab(&format!("asm p.s -m {machine} --strict")).ended(0, "warning");
        }
    }
    for source in [".word 5-2", r#".ascii "\x1bc""#, ".fill 1, 9, 1", ".byte '\\x141'"] {
        Folder::with(format!(".data\n{source}\n")).asmlab("asm p.s -m riscv32").ended(65, "p.s:2:");
    }
}

#[test]
fn strict_and_the_stand_ins_keep_the_tools_results() {
    let source = ".data\nm: .string \"\\101\"\n.asciiz \"x\"\nn: .byte 321, 0\n.text\nli a7, 4\nla a0, m\necall\nla a0, n\necall\n";
    assert_eq!(Folder::with(source).asmlab("run p.s --strict").stdout, "101A");
    assert_eq!(Folder::with(source).asmlab("rars nc me p.s").stdout, "101A");
}

#[test]
fn mips_pseudo_instructions_are_right_at_their_edges() {
    let exit = "\nli $v0, 17\nsyscall";
    let compare = format!(
        "li $a0, 1\nble $a0, 0x7fffffff, x\nli $a0, 2\nx: bgt $a0, 0x7fffffff, y\naddi $a0, $a0, 4\ny:{exit}"
    );
    assert_eq!(status("", &compare), 5);
    let pair = format!(".data\nx: .word 3, 4\n.text\nla $a0, x\nld $a0, ($a0)\nadd $a0, $a0, $a1{exit}");
    assert_eq!(status("", &pair), 7);
    let own_use = format!(
        ".data\nx: .word 6\n.text\nla $at, x\nlw $at, ($at)\nblt $at, $zero, y\nlw $at, x\nmove $a0, $at\ny:{exit}"
    );
    assert_eq!(status("", &own_use), 6);
}

#[test]
fn code_is_aligned_where_the_source_asks() {
    assert_eq!(status("", &format!("nop\n.align 4\nx: la a0, x\nandi a0, a0, 63{EXIT}")), 16);
}

#[test]
fn the_heap_starts_after_the_data_in_an_image_too() {
    let print = "\n.text\nli a0, 4\nli a7, 9\necall\nli a7, 34\necall\n";
    for (data, start) in [
        (".data\n.space 0x30000", "0x10040000"),
        (".data\n.space 0x40000\n.word 7", "0x10050008"),
        (".data\n.word 7\n.space 0x40000", "0x10050008"),
        (".extern big 0x50000", "0x10050000"),
    ] {
        let folder = Folder::with(format!("{data}{print}"));
        folder.asmlab("asm p.s -o p.hex").succeeded();
        for (command, start) in [
            ("run p.s", start),
            ("run -m riscv32 p.hex", start),
            ("run p.s --strict", "0x10040000"),
            ("rars nc me p.s", "0x10040000"),
        ] {
            assert_eq!(folder.asmlab(command).stdout, start, "{command}: {data}");
        }
    }
}

#[test]
fn an_image_keeps_its_layout_and_the_data_in_its_text() {
    let in_data = format!(".data\nx: .word 9\n.text\nlw a0, x{EXIT}");
    let in_text = format!("lw a0, x{EXIT}x: .word 9");
    for (flags, source) in [
        ("--layout CompactDataAtZero", &in_data),
        ("--layout CompactTextAtZero", &in_data),
        ("--dialect gnu", &in_text),
    ] {
        let folder = Folder::with(source);
        folder.asmlab(&format!("asm p.s {flags} -o p.hex")).succeeded();
        folder.asmlab("run -m riscv32 p.hex").ended(9, "");
    }
}

#[test]
fn what_an_image_cannot_hold_is_refused() {
    for (machine, source, status, words) in [
        ("mips", "b far\n.text 0x00500000\nfar: nop", 65, "around a jump"),
        ("riscv32", "csrrwi t0, uscratch, 100", 65, "with `li`"),
        ("mips", "# @delay-slots\nnop", 2, "--delay-slots"),
    ] {
        Folder::with(source).asmlab(&format!("asm -m {machine} p.s -o p.hex")).ended(status, words);
    }
}

#[test]
fn a_start_after_other_code_needs_a_choice() {
    let riscv = format!("li a0, 1{EXIT}.globl _start\n_start: li a0, 5{EXIT}");
    let mips = riscv.replace("a7, 93", "$v0, 17").replace("a0", "$a0").replace("ecall", "syscall");
    for (source, dialect) in [(&riscv, "rars"), (&mips, "mars")] {
        let folder = Folder::with(source);
        folder.asmlab("run p.s").ended(65, "--start").ended(65, "--dialect").ended(65, "p.s:5:");
        folder.asmlab("asm p.s --start _start -o p.hex").succeeded();
        assert_eq!(status("--start _start", source), 5);
        assert_eq!(status("--strict", source), 1);
        assert_eq!(status(&format!("--dialect {dialect}"), source), 1);
        assert_eq!(status("", &format!("# @dialect {dialect}\n{source}")), 1);
        folder.write("p.test.toml", "version = 1\nprogram = 'p.s'\n[[test]]\nstart = '_start'\nstatus = 5\n");
        folder.asmlab("test p.test.toml").succeeded();
    }
    assert_eq!(status("--dialect gnu", &riscv), 5);
    assert_eq!(status("", &format!(".globl _start\n_start: li a0, 5{EXIT}")), 5);
}

/// The statuses are those of GNU as and ld.
#[test]
fn each_gnu_section_is_contiguous() {
    let read = format!("\n.text\n.globl _start\n_start: la t0, t\nlbu a0, 1(t0){EXIT}");
    for data in [
        ".section .rodata\nt: .byte 1\n.data\n.byte 9\n.section .rodata\n.byte 2",
        ".data\nt: .byte 1\n.pushsection .rodata\n.byte 9\n.popsection\n.comm c, 4\n.byte 2",
        ".section a, \"a\"\nt: .byte 1\n.section b, \"a\"\n.byte 9\n.previous\n.byte 2",
        ".section .data\nt: .byte 1\n.bss\n.zero 3\n.data\n.byte 2",
    ] {
        assert_eq!(status("--dialect gnu", &format!("{data}{read}")), 2, "{data}");
    }
    let code = format!("li a0, 3\n.section .text.cold, \"ax\"\nli a0, 9\n.text{EXIT}");
    assert_eq!(status("--dialect gnu", &code), 3);

    let folder = Folder::with(format!(".section list, \"a\"\nt: .byte 1\n.data\n.byte 9{read}"));
    folder.write("q.s", ".data\n.byte 9\n.section list, \"a\"\n.byte 2");
    folder.asmlab("run p.s q.s --dialect gnu").ended(2, "");
}

#[test]
fn a_gnu_branch_stays_short_when_its_section_is_moved() {
    let near = format!("_start: beqz zero, 1f\n1: la a0, 1b\nla t0, _start\nsub a0, a0, t0{EXIT}");
    let source = format!(".globl _start\n.section .text.late, \"ax\"\n{near}.text\n.rept 2000\nnop\n.endr");
    assert_eq!(status("--dialect gnu", &source), 4);
}

/// The order is that of the tables which GNU ld makes, as a C library calls them.
#[test]
fn constructors_and_destructors_run_in_the_linkers_order() {
    let tables = [
        (".init_array", "ef"),
        (".fini_array", "ji"),
        (".init_array.00200", "d"),
        (".ctors", "hg"),
        (".ctors.65385", "c"),
        (".fini_array.00101", "l"),
        (".dtors.65335", "k"),
        (".init_array.00101", "b"),
        (".preinit_array", "a"),
    ];
    for (machine, address) in [("riscv32", ".word"), ("riscv64", ".dword")] {
        for ending in ["ret", "call exit"] {
            let mut source = format!(".globl main\nmain: li a0, '-'\nli a7, 11\necall\nli a0, 3\n{ending}\n");
            for (table, letters) in tables {
                for letter in letters.chars() {
                    source += &format!(".text\nsay_{letter}: li a0, '{letter}'\nli a7, 11\necall\nret\n");
                    source += &format!(".section {table}, \"aw\"\n{address} say_{letter}\n");
                }
            }
            let ran =
                Folder::with(source).asmlab(&format!("run p.s -m {machine} --dialect gnu")).ended(3, "");
            assert_eq!(ran.stdout, "abcdefgh-ijkl");
        }
    }
}
