//! The dialect of Venus and its stand-in. What is expected follows from Venus's source.

use super::printed;
use crate::support::Folder;

const SHOW: &str = "mv a1, a0\nli a0, 1\necall\nli a0, 11\nli a1, ' '\necall\n";
const MALLOC: &str = "li a0, 0x3cc\nli a6, 1\necall\n";

#[test]
fn its_language_has_imports_defines_and_loose_operands() {
    let folder = Folder::with(format!(
        ".import lib/a.s\n#define TEN 010\n.globl main\n.data\n.byte 1\ns1: .word 9\n.text\nnop\n\
         main: addi sp sp -4\nsw ra 0 sp\nla a0 s1\n{SHOW}lw a0 s1\n{SHOW}li a0 TEN\njal twice\n{SHOW}\
         beq x0 x0 8\nli a0 99\nsge a0 x0 x0\n{SHOW}lw ra 0(sp)\nret"
    ));
    folder.write("lib/a.s", ".import \"../lib/b.s\"\n.import b.s\n.globl twice\ntwice: j double");
    folder.write("lib/b.s", ".globl double\ndouble: add a0 a0 a0\nret");
    assert_eq!(folder.asmlab("run p.s").succeeded().stdout, "268435457 9 20 1 ");
}

#[test]
fn files_are_written_and_read_in_items_and_bytes() {
    let open = |mode| format!("li a0, 13\nla a1, name\nli a2, {mode}\necall\nmv s0, a0\n");
    let on_file = |call, count| {
        format!("li a0, {call}\nmv a1, s0\nla a2, name\nli a3, {count}\nli a4, 2\necall\n{SHOW}")
    };
    let steps = [
        open(1),
        on_file(15, 2),
        on_file(16, 0),
        open(5),
        on_file(15, 1),
        on_file(16, 0),
        open(0),
        on_file(14, 9),
        on_file(14, 9),
    ];
    let folder = Folder::with(format!(".data\nname: .asciiz \"data\"\n.space 9\n.text\n{}", steps.concat()));
    assert_eq!(folder.asmlab("run p.s --dialect venus").succeeded().stdout, "2 0 1 0 6 -1 ");
    assert_eq!(folder.read("data"), b"datada");
}

#[test]
fn the_allocator_gives_venuss_addresses_and_uses_freed_blocks_again() {
    let source = format!(
        "li a1, 10\n{MALLOC}mv s0, a0\n{SHOW}li a1, 4\n{MALLOC}{SHOW}li a0, 0x3cc\nli a6, 4\nmv a1, s0\necall\nli a1, 8\n{MALLOC}{SHOW}"
    );
    let first = 0x1000_8000 + 48;
    assert_eq!(printed(&source, "--dialect venus"), format!("{first} {} {first} ", first + 10 + 24));
}

#[test]
fn the_status_and_the_limits_are_venuss() {
    let ran = Folder::with("li a0, 17\nli a1, 9\necall").asmlab("venus p.s").ended(9, "");
    assert_eq!(ran.stdout, "\nExited with error code 9\n");
    Folder::with("nop").asmlab("venus p.s one two").ended(3, "");
    Folder::with("l: j l").asmlab("venus p.s").ended(255, "max allowed steps (500000)");
    Folder::with("lw a0, -400(sp)").asmlab("venus p.s").ended(255, "between the stack and heap");
    Folder::with("lw a0, -400(sp)").asmlab("venus -ahs p.s").ended(0, "");
    Folder::with("sw a0, 0(x0)").asmlab("venus -it p.s").ended(255, "immutable");
    Folder::with("foo").asmlab("venus p.s").ended(255, "no instruction");
}

#[test]
fn a_define_turns_a_comment_into_code_and_coverage_counts_it() {
    let folder = Folder::with("li a0, 0\n#HOOK\nj end\nnop\nend: nop");
    let mut command = folder.command(crate::support::ASMLAB, "venus --coverageFile counts p.s --def");
    crate::support::finish(command.arg("#HOOK=li a0 4"), b"").ended(4, "");
    let counts = "0x00000000 p.s:1 1\n0x00000004 p.s:2 1\n0x00000008 p.s:3 1\n0x0000000C p.s:4 0\n0x00000010 p.s:5 1\n";
    assert_eq!(folder.read("counts"), counts.as_bytes());
}

#[test]
fn the_calling_convention_is_held_to_the_letter() {
    let cases = [
        ("addi sp, sp, -4\nsw s0, 0(sp)\nli s0, 1\nlw s0, 0(sp)\naddi sp, sp, 4", "", None),
        ("li s0, 0", "", Some("Setting of a saved register (s0) which has not been saved! p.s:")),
        ("addi sp, sp, -4", "", Some("Save register sp not correctly restored before return!")),
        ("mv a0, t0", "", Some("Usage of unset register t0!")),
        ("nop", "mv a0, t0", Some("Usage of unset register t0!")),
        ("li a1, 1", "mv a0, a1", Some("Usage of unset register a1!")),
        ("nop", "li t0, 1\njal local\nmv a0, t0", None),
    ];
    for (body, after, violation) in cases {
        let source = format!(".globl f\nli t0, 1\njal f\n{after}\nli a0, 10\necall\nf: {body}\nlocal: ret");
        let (status, message) = violation.map_or((0, "Found 0 warnings!"), |message| (255, message));
        Folder::with(source).asmlab("venus -cc p.s").ended(status, message);
    }
}

#[test]
fn memory_is_checked_block_by_block() {
    let folder = Folder::with(format!(
        "li a1, 8\n{MALLOC}sw x0, 4(a0)\nsw x0, 8(a0)\nli a1, 8\n{MALLOC}li a0, 10\necall"
    ));
    let told = folder.asmlab("venus -mc p.s").ended(0, "In use at exit: 16 bytes in 2 blocks").stderr;
    assert!(told.starts_with("[memcheck] Invalid memory access of size 4. Address 0x10008038 is 0 bytes after a block of size 8 not alloc'd."), "{told}");
    assert_eq!(told.matches("Invalid").count(), 1);
    let folder =
        Folder::with(format!("li a1, 8\n{MALLOC}mv a1, a0\nli a0, 0x3cc\nli a6, 4\necall\nsw x0, 0(a1)"));
    assert!(
        folder
            .asmlab("run p.s --dialect venus --check")
            .stderr
            .contains("this writes a freed block of 8 bytes")
    );
}

#[test]
fn the_stand_ins_heap_starts_after_large_data() {
    let source = ".data\n.space 32768\ny: .word 7\n.space 64\n.text\nli a0 9\nli a1 4\necall\nsw x0 0(a0)\n\
        la t0 y\nsub a1 a0 t0\nli a0 1\necall\n";
    assert!(Folder::with(source).asmlab("venus p.s").stdout.starts_with("72"));
}
