//! What earns points: rules on instructions, encodings and limits.

use super::{ASKS_42, RIGHT, holding, points, text};
use crate::support::Folder;

/// The first line of the report on one test.
fn verdict(machine: &str, source: &[u8], test: &str, files: &[(&str, &[u8])]) -> String {
    let folder = Folder::with(source);
    folder.write("p.test.toml", format!("version=1\nmachine='{machine}'\n[[test]]\n{test}"));
    files.iter().for_each(|(name, bytes)| folder.write(name, bytes));
    let ran = folder.asmlab("test p.test.toml");
    assert!(ran.status < 2, "{test}\n{}", ran.stderr);
    if ran.status == 0 { "ok".to_owned() } else { ran.stdout.lines().next().unwrap().to_owned() }
}

fn for_68000(lines: &str) -> String {
    format!(" org $1000\ns {lines}\n simhalt\n end s\n")
}

#[test]
fn rules_see_the_instruction_that_ran() {
    let m68k = for_68000("add.l d0,d1\n ADD.W #1,d0\n lsl #1,d0\n bhs.s t\n nop\nt dbf d7,u\nu nop");
    for (machine, source, ran, never_ran) in [
        ("mips", ".eqv M blt\nM $t0,$t1,x\nx: nop", "blt slt", "bgt"),
        ("mips", "li $t2,1\nREM,$t0,$t1,$t2", "rem div", "remu"),
        ("mips", ".macro m\nmove $t0,$t1\n.end_macro\nm", "move MOVE", "li"),
        ("riscv32", ".eqv lw addi\nlw a0,a0,1", "addi", "lw"),
        ("riscv32", ".macro m(%op)\nl: ,%op,a0,a1\n.end_macro\nm(neg)", "neg sub", "mv"),
        ("m68k", &m68k, "add add.l add.w addq lsl.w bhs bcc bcc.b bhs.s dbra dbf", "add.b addq.l bcc.w bcs"),
        ("z80", " db 29h\n sli a\n cp 1\n halt", "add dad sll cp", "inx cpi"),
        ("z80", " ld a,0\n ld (x),a\nx: daa\n halt", "nop", "daa"),
        ("8080", " lxi h,1\n db 29h\n hlt", "dad ld LXI", "mov"),
        ("cardiac", "CLA 0\nHALT", "cla HRS halt", "add"),
    ] {
        let list = |words: &str| format!("{:?}", words.split(' ').collect::<Vec<_>>());
        let check = |test: String| verdict(machine, source.as_bytes(), &test, &[]);
        assert_eq!(check(format!("requires={}\nforbids={}", list(ran), list(never_ran))), "ok", "{source}");
        assert!(check(format!("forbids={}", list(ran))).ends_with("which is forbidden"), "{source}");
    }
    let once = verdict("riscv32", b".data\nx: .word 0\n.text\nlw a0,x", "requires={lw=2}", &[]);
    assert!(once.contains("executes `lw` 1 time"), "{once}");
}

#[test]
fn a_test_that_says_where_to_start_leaves_no_doubt_about_it() {
    let source = b"f: li a0,1\nret\n.globl _start\n_start: jal f";
    assert_eq!(verdict("riscv32", source, "call='f'\nregisters.a0=1", &[]), "ok");
}

#[test]
fn a_column_in_a_pattern_is_literal() {
    for (pattern, value, passes) in [
        ("^{x}$", "1.5", false),
        ("{x}", "'1.5'", false),
        ("{x}", "'('", false),
        ("^{x}$", "105", true),
        ("^\\d{{x.length}}$", "'a.b'", true),
    ] {
        let test = format!("output_pattern='{pattern}'\ncolumns=['x']\nrows=[[{value}]]");
        assert_eq!(verdict("riscv32", b"li a0,105\nli a7,1\necall", &test, &[]) == "ok", passes, "{test}");
    }
}

#[test]
fn output_is_bytes() {
    let printing = |bytes: &str| format!(".data\nt: .byte {bytes},0\n.text\nla a0,t\nli a7,4\necall");
    for (bytes, test, file, passes) in [
        ("0xe9", "output='é'", &b""[..], false),
        ("0xe9", "output_words='é'", b"", false),
        ("0xe9", "output_pattern='é'", b"", false),
        ("0xc3,0xa9", "output='é'", b"", true),
        ("0xe9", "output_file='o'", b"\xe9", true),
        ("0xe8", "output_file='o'", b"\xe9", false),
        ("0xe9", "output_file='o'", b"\xc3\xa9", false),
        ("0xc3,0xa9", "output_file='o'", b"\xe9", false),
    ] {
        let verdict = verdict("riscv32", printing(bytes).as_bytes(), test, &[("o", file)]);
        assert_eq!(verdict == "ok", passes, "{bytes} {test}: {verdict}");
    }
}

#[test]
fn text_passes_in_whichever_encoding_its_files_are_saved() {
    let savings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| text.chars().map(|character| character as u8).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    // Each prints a greeting, and then the line that it reads.
    let riscv = ".data\nt: .string \"Grüße, \"\nb: .space 9\n.text\nla a0,t\nli a7,4\necall\n\
        la a0,b\nli a1,9\nli a7,8\necall\nli a7,4\necall";
    let z80 = " org 100h\n ld de,t\n ld c,9\n call 5\nkey: ld c,1\n call 5\n cp 13\n jr nz,key\n ret\nt: db 'Grüße, $'";
    let m68k = for_68000(
        "lea t,a1\n moveq #14,d0\n trap #15\n moveq #2,d0\n trap #15\n moveq #14,d0\n trap #15\n simhalt\nt dc.b 'Grüße, ',0",
    );
    for (machine, source) in [("riscv32", riscv), ("cpm", z80), ("m68k", &m68k)] {
        for saved in savings {
            let folder = Folder::with(saved(source));
            let mut spec =
                format!("version=1\nmachine='{machine}'\n[[test]]\ninput=['René']\noutput='Grüße, René'\n");
            for (number, saved) in savings.iter().enumerate() {
                folder.write(&format!("i{number}"), saved("René\r\n"));
                folder.write(&format!("o{number}"), saved("Grüße, René\r\n"));
                spec += &format!("[[test]]\ninput_file='i{number}'\noutput_file='o{number}'\n");
            }
            folder.write("p.test.toml", spec);
            let report = folder.asmlab("test").stdout;
            assert!(report.ends_with("4 of 4 points\n"), "{machine}\n{report}");
        }
    }
}

#[test]
fn an_input_file_may_have_any_line_endings() {
    let sum = b"li a7,5\necall\nmv s0,a0\necall\nadd a0,a0,s0\nli a7,1\necall";
    for input in [&b"3\r4\r"[..], b"3\r\n4", b"\xef\xbb\xbf3\r4"] {
        assert_eq!(verdict("riscv32", sum, "input_file='i'\noutput=7", &[("i", input)]), "ok");
    }
}

#[test]
fn a_file_can_be_copied_a_byte_at_a_time() {
    let copy = ".data\ni: .string \"i\"\no: .string \"o\"\nb: .space 4\n.text\nli a7,1024\nla a0,i\nli a1,0\necall\nmv s0,a0\n\
        la a0,o\nli a1,1\necall\nmv s1,a0\nla a1,b\nli a2,1\nl: mv a0,s0\nli a7,63\necall\nblez a0,e\n\
        mv a0,s1\nli a7,64\necall\nj l\ne: nop";
    let test = format!("files={{i='{0}'}}\nwritten={{o='{0}'}}", "x".repeat(200_000));
    assert_eq!(verdict("riscv32", copy.as_bytes(), &test, &[]), "ok");
}

#[test]
fn work_inside_a_system_call_counts_towards_the_limits() {
    let text = for_68000(
        "lea m,a1\n move.w #700,d1\n moveq #95,d0\n trap #15\n bra s\nm dcb.b 4000000,65\n dc.b 0,0",
    );
    let flood = for_68000(
        "addq.l #1,d7\n move.l d7,d1\n moveq #81,d0\n trap #15\n moveq #9,d1\n moveq #89,d0\n trap #15\n bra s",
    );
    let unended = ".data\nt: .byte 65:999999\n.text\nl: la a0,t\nli a1,7\nli a7,1024\necall\nj l";
    for (machine, source, limit, cause) in [
        ("m68k", text.as_str(), "max_steps", "moved to and from files and memory"),
        ("m68k", &text, "run_steps", "moved to and from files and memory"),
        ("m68k", &flood, "max_steps", "the limit on drawing"),
        ("riscv32", unended, "max_steps", "moved to and from files and memory"),
    ] {
        let verdict = verdict(machine, source.as_bytes(), &format!("output=''\n{limit}=100_000"), &[]);
        assert!(verdict.contains(cause), "{source}\n{verdict}");
    }
}

#[test]
fn the_references_warnings_go_to_the_teacher_and_a_students_to_the_student() {
    let warned = |name: &str| format!(".data\n{name}: .string \"\u{a0}\"\n.text\n{RIGHT}");
    let spec = format!("reference='r.s'\n{ASKS_42}");
    let folder =
        holding(&[("p.test.toml", &spec), ("r.s", &warned("solution")), ("sub/ada.s", &warned("mine"))]);
    folder.asmlab("grade p.test.toml sub").ended(0, "solution: .string");
    assert_eq!(points(&folder, "sub"), "ada 1");
    let feedback = text(&folder, "grades/feedback/ada.txt");
    assert!(
        feedback.contains("warning: ")
            && feedback.contains("mine: .string")
            && !feedback.contains("solution")
    );
}
