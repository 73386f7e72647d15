//! `asmlab asm` and `asmlab disasm`.

use crate::support::Folder;

const PROGRAM: &str = ".data\ntext: .asciz \"hi\"\n.text\nmain: la a0, text\nli a7, 4\necall";

#[test]
fn an_image_runs_as_its_source_does() {
    let folder = Folder::with(PROGRAM);
    for (name, start) in [("p.hex", ":02000004"), ("p.srec", "S0030000FC\nS3")] {
        folder.asmlab(&format!("asm p.s -o {name}")).succeeded();
        assert!(folder.read(name).starts_with(start.as_bytes()));
        assert_eq!(folder.asmlab(&format!("run {name}")).succeeded().stdout, "hi");
    }
    folder.asmlab("asm p.s -o out --format hex").succeeded();
    assert_eq!(folder.read("out"), folder.read("p.hex"));
}

#[test]
fn an_image_keeps_its_start_and_all_its_parts() {
    let print = "li a7, 1\necall\nli a7, 10\necall\n";
    for (machine, flags, source, output) in [
        ("z80", "", " org 8000h\n halt\nstart: ld a,65\n out (1),a\n halt\n end start\n".to_owned(), "A"),
        ("z80", "--start go", " org 8000h\n halt\ngo: ld a,65\n out (1),a\n halt\n".to_owned(), "A"),
        ("cpm", "", " org 100h\n ret\nstart: ld e,65\n ld c,2\n jp 5\n end start\n".to_owned(), "A"),
        (
            "m68k",
            "",
            " org $400\nn dc.l 7\ns move.l n,d1\n moveq #3,d0\n trap #15\n simhalt\n end s\n".to_owned(),
            "7",
        ),
        ("riscv32", "", format!("j far\n.text 0x410000\nfar: li a0, 7\n{print}"), "7"),
        ("riscv32", "--dialect gnu", format!("lw a0, n\n{print}n: .word 7\n"), "7"),
        (
            "riscv32",
            "--layout CompactDataAtZero",
            format!(".data\nn: .word 7\n.text\nlw a0, n\n{print}"),
            "7",
        ),
        ("riscv32", "--layout CompactTextAtZero", format!("mv a0, sp\n{print}"), "16380"),
        (
            "riscv32",
            "",
            format!(
                ".data\n.space 0x40000\nlast: .space 4\n.text\nli a0, 4\nli a7, 9\necall\nla t0, last\nsgt a0, a0, t0\n{print}"
            ),
            "1",
        ),
        (
            "mips",
            "",
            "teq $0, $0\n.ktext 0x80000180\nli $a0, 7\nli $v0, 1\nsyscall\nli $v0, 10\nsyscall\n".to_owned(),
            "7",
        ),
    ] {
        let folder = Folder::with(&source);
        assert_eq!(
            folder.asmlab(&format!("run -m {machine} p.s {flags}")).succeeded().stdout,
            output,
            "{source}"
        );
        for name in ["p.hex", "p.srec"] {
            folder.asmlab(&format!("asm -m {machine} p.s {flags} -o {name}")).succeeded();
            assert_eq!(
                folder.asmlab(&format!("run -m {machine} {name}")).stdout,
                output,
                "{name} of {source}"
            );
        }
    }
}

#[test]
fn a_format_that_cannot_hold_a_program_is_refused_with_the_way_out() {
    let folder = Folder::new();
    let start = "start: ld e,65\n ld c,2\n jp 5\n end start\n";
    for first in ["ret", "db 1", "jp 0"] {
        folder.write("c.z80", format!(" org 100h\n {first}\n{start}"));
        folder.asmlab("asm c.z80 -o c.com").ended(2, "put a jump to that first");
    }
    for jump in ["jp", "jr"] {
        folder.write("c.z80", format!(" org 100h\n {jump} start\n ret\n{start}"));
        folder.asmlab("asm c.z80 -o c.com").succeeded();
        assert_eq!(folder.asmlab("run c.com").succeeded().stdout, "A");
    }
    folder.write("p.x68", " memory rom $2000,$2fff\n org $1000\ns simhalt\n end s\n");
    folder.asmlab("asm p.x68 -o p.hex").ended(2, "write .s68");
}

#[test]
fn images_are_read_as_other_tools_end_them() {
    let folder = Folder::new();
    let (hex, srec) = (":070100001E410E02C30500C1\r\n", "S10A01001E410E02C30500BD\n");
    for (name, contents) in [
        ("p.hex", [hex.as_bytes(), b":0000000000\r\n\x1a"].concat()),
        ("p.hex", [b":0100FF00768A\n", hex.as_bytes(), b":00010000FF\r\n\x1a\x1a\xe5:junk"].concat()),
        ("p.srec", format!("{srec}S9030000FC\n").into()),
        ("p.srec", format!("{srec}S9\n").into()),
        ("p.srec", format!("{srec}S5030001FB\n").into()),
    ] {
        folder.write(name, &contents);
        assert_eq!(folder.asmlab(&format!("run -m cpm {name}")).succeeded().stdout, "A", "{contents:x?}");
    }
    folder.write("p.hex", format!("{hex}:00000001FF\n{hex}:00000001FF\n"));
    folder.asmlab("run -m cpm p.hex").ended(65, "follows the end record");
}

#[test]
fn arguments_for_a_guest_that_takes_none_are_a_wrong_call() {
    let folder = Folder::new();
    for (name, source) in
        [("p.z80", " halt"), ("p.x68", " org $1000\ns simhalt\n end s"), ("p.cardiac", "HRS 0")]
    {
        folder.write(name, source);
        folder.asmlab(&format!("run {name}")).succeeded();
        for command in ["run", "debug"] {
            folder.asmlab(&format!("{command} {name} -- a b")).ended(2, "cannot take arguments");
        }
    }
}

#[test]
fn a_raw_binary_drops_no_section_unasked() {
    let folder = Folder::with(PROGRAM);
    folder.asmlab("asm p.s -o p.bin").ended(2, "`--section text` and `--section data`");
    folder.asmlab("asm p.s -o p.bin --section text").succeeded();
    assert_eq!(folder.read("p.bin")[8..], [0x93, 0x08, 0x40, 0x00, 0x73, 0, 0, 0]);
    folder.asmlab("asm p.s -o p.bin --section data").succeeded();
    assert_eq!(folder.read("p.bin"), b"hi\0");
    folder.write("p.s", ".data\n.space 3\n.byte 7");
    folder.asmlab("asm p.s -o p.bin --section data").succeeded();
    assert_eq!(folder.read("p.bin"), [0, 0, 0, 7]);
}

#[test]
fn a_damaged_image_is_refused_by_line() {
    let folder = Folder::new();
    for (name, contents, message) in [
        ("a.hex", ":020000040040BA\n:0400000013000000E8\n", "checksum is wrong\n --> a.hex:2"),
        ("b.hex", ":020000040040BA\n:0400000013000000E9\n", "no end record"),
        ("c.srec", "S309004000001300\n", "not as long as it says"),
        ("d.srec", "S3é\n", "hexadecimal digits"),
    ] {
        folder.write(name, contents);
        folder.asmlab(&format!("run {name}")).ended(65, message);
    }
}

#[test]
fn a_failure_leaves_earlier_outputs_whole() {
    let folder = Folder::with("nip a0, a1");
    folder.write("p.bin", "earlier");
    folder.asmlab("asm p.s -o p.bin").ended(65, "");
    folder.write("p.s", "li a0, 1");
    folder.asmlab("asm p.s -o p.bin --listing no/such/p.lst").ended(2, "cannot write");
    folder.asmlab("asm p.s -o ./p.s").ended(2, "one of the sources");
    assert_eq!((folder.read("p.bin"), folder.read("p.s")), (b"earlier".to_vec(), b"li a0, 1".to_vec()));
    assert_eq!(folder.path("").read_dir().unwrap().count(), 2, "no temporary file stays behind");
}

#[test]
fn a_listing_puts_a_macros_code_at_its_use() {
    let folder = Folder::with(
        ".macro twice\nnop\nnop\n.end_macro\n.data\nx: .half 1, 2\n.space 9\n.text\ntwice # here\n",
    );
    let expected = "\
p.s:
                                                       1  .macro twice
                                                       2  nop
                                                       3  nop
                                                       4  .end_macro
                                                       5  .data
10010000  01 00 02 00                                  6  x: .half 1, 2
10010004  (9 bytes)                                    7  .space 9
                                                       8  .text
00400000  00000013  addi    zero, zero, 0              9  twice # here
00400004  00000013  addi    zero, zero, 0

Labels:
10010000  x
";
    assert_eq!(folder.asmlab("asm p.s --listing -").succeeded().stdout, expected);
}

#[test]
fn any_bytes_survive_disassembly_and_assembly() {
    const OPCODES: [u32; 20] = [
        0x03, 0x07, 0x0f, 0x13, 0x17, 0x1b, 0x23, 0x27, 0x33, 0x37, 0x3b, 0x43, 0x47, 0x4b, 0x4f, 0x53, 0x63,
        0x67, 0x6f, 0x73,
    ];
    let mut random = fastrand::Rng::with_seed(3);
    let mut word = || {
        // Sparse bits make valid function codes likely.
        let bits = random.u32(..) & if random.bool() { u32::MAX } else { random.u32(..) & random.u32(..) };
        bits & !0x7f | random.choice(OPCODES).unwrap()
    };
    let bytes: Vec<u8> = (0..30_000).flat_map(|_| word().to_le_bytes()).chain([1, 2, 3]).collect();
    for machine in ["riscv32", "riscv64"] {
        let folder = Folder::new();
        folder.write("a.bin", &bytes);
        let text = folder.asmlab(&format!("disasm a.bin -m {machine}")).succeeded().stdout;
        assert!(text.matches(".insn").count() < 15_000);
        folder.write("b.s", text);
        folder.asmlab(&format!("asm b.s -o b.bin -m {machine}")).succeeded();
        assert!(folder.read("b.bin") == bytes, "{machine}");
    }
}

#[test]
fn an_image_is_not_taken_for_a_machine_that_cannot_hold_it() {
    let folder = Folder::with("li $t0,1\nli $t1,2\nadd $t2,$t0,$t1");
    folder.asmlab("asm p.s -o p.srec").succeeded();
    folder.asmlab("run p.srec").ended(2, "choose one with `-m`");
    folder.asmlab("run p.srec -m mips").succeeded();
}
