//! MIPS through the tools that know no machine.

use std::fs;

use crate::support::{Folder, in_repository};

/// Prints 1 with delay slots, and 0 without.
const SLOT: &str = "j over\nli $a0, 1\nover: li $v0, 1\nsyscall\n";
const TWICE: &str = "li $v0, 10\nsyscall\ntwice: addu $v0, $a0, $a0\njr $ra\n";
const SPEC: &str = "version = 1\nprogram = 'p.s'\n[[test]]\nname = 'doubles'\ncall = 'twice'\n\
                    set = { a0 = 21, '$5' = 1 }\nregisters = { v0 = 42, '$a1' = 1 }\n";

fn machine_of(name: &str, source: &str) -> String {
    let folder = Folder::new();
    folder.write(name, source);
    folder.asmlab(&format!("run {name} --max-steps 9 --report r.json"));
    folder.json("r.json")["machine"].as_str().unwrap().to_owned()
}

#[test]
fn the_extension_or_the_contents_choose_the_machine() {
    for source in [
        SLOT,
        "add $8, $9, $10",
        "li $a0, 1",
        "syscall",
        ".data\nt: .asciiz \"\"",
        "ld $t0, ($sp)",
        "l: b l\njr $31\nsyscall",
    ] {
        assert_eq!(machine_of("p.asm", source), "mips", "{source}");
    }
    assert_eq!(machine_of("p.mips", "nop"), "mips");
    Folder::with("nop").asmlab("run p.s").ended(65, "the machine could be any of");
    assert_eq!(machine_of("p.s", "li a0, 1 # not $t0, $t1"), "riscv32");
    assert_eq!(machine_of("p.asm", "  ld a,$a0\n  and $f0\n  sub $10 ; $t0\n  halt"), "z80");
    Folder::with("li a0, 1\nli a7, 1\nli $t0, 2\nsyscall").asmlab("run p.s").ended(65, "MIPS's spelling");
}

#[test]
fn delay_slots_come_from_a_flag_a_comment_or_a_spec() {
    let folder = Folder::with(SLOT);
    folder.write("own.s", format!("# @delay-slots\r\n{SLOT}"));
    folder.asmlab("asm p.s -o p.hex").succeeded();
    for (arguments, output) in [
        ("p.s", "0"),
        ("p.s --delay-slots", "1"),
        ("own.s", "1"),
        ("p.hex", "0"),
        ("p.hex --delay-slots", "1"),
    ] {
        assert_eq!(folder.asmlab(&format!("run {arguments}")).succeeded().stdout, output, "{arguments}");
    }
    folder.write("p.test.toml", "version = 1\ndelay_slots = true\n[[test]]\nname = 'runs'\noutput = '1'\n");
    folder.asmlab("test p.test.toml").succeeded();
    Folder::with("li a0, 1").asmlab("run p.s --delay-slots").ended(2, "riscv32 has no delay slots");
}

#[test]
fn subroutines_are_tested_and_graded() {
    let folder = Folder::with(TWICE);
    folder.write("p.test.toml", SPEC);
    folder.asmlab("test p.test.toml").succeeded();
    folder.write("class/right.s", TWICE);
    folder.write("class/wrong.s", TWICE.replace("addu", "mul"));
    folder.asmlab("grade p.test.toml class/right.s class/wrong.s").succeeded();
    let gradebook = String::from_utf8(folder.read("grades/gradebook.csv")).unwrap();
    assert!(gradebook.contains("right,1,1") && gradebook.contains("wrong,0,1"), "{gradebook}");
}

#[test]
fn a_book_runs_its_blocks() {
    let page = |expected| {
        format!(
            "# Twice\n\n```mips\n{TWICE}```\n\n```mips expect={expected}\nli $a0, 4\njal twice\nmove $a0, $v0\nli $v0, 1\nsyscall\n```\n"
        )
    };
    let folder = Folder::new();
    folder.write("right.md", page(8));
    folder.write("wrong.md", page(9));
    folder.asmlab("book test right.md").succeeded();
    assert_eq!(folder.asmlab("book test wrong.md").status, 1);
}

#[test]
fn a_disassembly_assembles_to_the_same_code_in_both_text_sections() {
    let source = fs::read_to_string(in_repository("tests/cases/mips-dumps/forms.s")).unwrap();
    let folder = Folder::with(source + ".ktext 0x80000180\nagain: beqz $k0, again\nj again\n");
    folder.write("q.s", folder.asmlab("disasm p.s --strict").succeeded().stdout);
    for (name, flags) in [("p", "--strict"), ("q", "")] {
        folder.asmlab(&format!("asm {name}.s {flags} --section text -o {name}.hex")).succeeded();
    }
    assert!(folder.read("p.hex") == folder.read("q.hex"));
}

#[test]
fn strict_warns_of_what_mars_passes_over_in_silence() {
    let allocates = ".data\n.space 0x40000\n.text\nli $a0, 4\nli $v0, 9\nsyscall";
    for (source, warning) in [
        ("jal f # @delay-slots\nnop\nf: jr $ra", "delay slot is empty"),
        ("bgt $t0, 0x7fffffff, x\nx: nop", "reverses the result"),
        (allocates, "the heap starts at 0x10040000, inside `.data`"),
    ] {
        Folder::with(source).asmlab("run p.s -m mips --strict").ended(0, warning);
    }
    assert_eq!(
        Folder::with(allocates.replace("0x40000", "0x30000")).asmlab("run p.s").succeeded().stderr,
        ""
    );
}
