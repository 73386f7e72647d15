//! Assembling for the Z80 and the 8080: cases, outputs, and the choice of machine.

use std::fs;
use std::path::PathBuf;

use crate::support::{Folder, in_repository};

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn the_cases_give_their_bytes_with_no_warning() {
    let paths = in_repository("tests/cases/z80").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let sources: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|extension| extension == "z80")).collect();
    assert!(!sources.is_empty());
    for source in sources {
        let folder = Folder::with(fs::read(&source).unwrap());
        assert_eq!(folder.asmlab("asm p.s -o p.bin").succeeded().stderr, "");
        assert_eq!(
            hex(&folder.read("p.bin")),
            fs::read_to_string(source.with_extension("hex")).unwrap().trim(),
            "{}",
            source.display()
        );
    }
}

#[test]
fn the_contents_choose_the_machine() {
    for (source, machine) in [
        (" ld sp,4000h\n halt", "z80"),
        ("t1: ld a,(hl) ; not RISC-V's t1\n halt", "z80"),
        (" MVI A,1 ! HLT", "8080"),
        (" mvi a,1\n .z80\n halt", "z80"),
        (".macro halt\nli a7, 10\necall\n.end_macro\nhalt", "riscv32"),
        ("la a0, x\nld sp, 0(a0)\n.data\nx: .dword 0", "riscv64"),
    ] {
        let folder = Folder::with(source);
        folder.asmlab("run p.s --report r.json").succeeded();
        assert_eq!(folder.json("r.json")["machine"], machine, "{source}");
    }
    for (source, instruction) in
        [(" djnz $", "djnz"), (" rept 40\n inr a\n endm", "inr a"), ("li a0, 1", "addi")]
    {
        let folder = Folder::with(source);
        folder.asmlab("asm p.s -o p.bin").succeeded();
        assert!(folder.asmlab("disasm p.bin").succeeded().stdout.contains(instruction), "{source}");
    }
}

#[test]
fn a_com_file_starts_at_100h() {
    let folder = Folder::with(" org 100h\n ds 1\ngo: jmp go");
    folder.asmlab("asm p.s -o P.COM").ended(2, "--start");
    folder.asmlab("asm p.s -o P.COM --start 0x100").succeeded();
    assert_eq!(folder.read("P.COM"), [0, 0xc3, 1, 1]);
    for flags in ["", "-m z80", "-m 8080"] {
        assert!(folder.asmlab(&format!("disasm P.COM {flags}")).succeeded().stdout.contains("org 0100h"));
    }
    folder.write("p.s", " ld a,1");
    folder.asmlab("asm p.s -o p --format com").ended(2, "starts at 0x0000: begin it with `org 100h`");
    folder.asmlab("asm p.s -o p.com -m cpm").succeeded();
}

#[test]
fn intel_hex_keeps_its_gaps_through_disassembly() {
    let folder = Folder::with(" org 100h\n ld a,1\n org 200h\n halt");
    folder.asmlab("asm p.s -o p.hex").succeeded();
    assert_eq!(folder.read("p.hex"), b":020100003E01BE\n:010200007687\n:00000001FF\n");
    folder.write("q.z80", folder.asmlab("disasm p.hex").succeeded().stdout);
    folder.asmlab("asm q.z80 -o q.hex").succeeded();
    assert_eq!(folder.read("q.hex"), folder.read("p.hex"));
}

#[test]
fn listings_symbols_and_traces_have_short_addresses() {
    let folder = Folder::with(" org 200h\ngo: jr z,go\n halt");
    let listing = folder.asmlab("asm p.s --listing -").succeeded().stdout;
    let rows: Vec<Vec<&str>> = listing.lines().map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(rows[2][..6], ["0200", "28", "fe", "7/12", "jr", "z,0200h"]);
    assert_eq!(rows[3][..4], ["0202", "76", "4", "halt"]);
    assert_eq!(folder.asmlab("asm p.s --symbols -").succeeded().stdout, "0200  go\n");
    folder.write("p.s", " org 200h\n halt");
    assert!(folder.asmlab("run p.s --trace").succeeded().stderr.starts_with("0200  p.s:2"));
}

#[test]
fn labels_that_look_like_something_else_keep_their_bytes() {
    for (source, bytes) in [
        ("name db -1\npage db (1+2)\n ld a,(hl)", &[0xff, 3, 0x7e][..]),
        ("one: two: ld a,(hl)", &[0x7e]),
        (" .radix 16\n rept 0b,i1\n db i1\n endm", &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10]),
    ] {
        let folder = Folder::with(source);
        folder.asmlab("asm p.s -m z80 -o p.bin").succeeded();
        assert_eq!(folder.read("p.bin"), bytes, "{source}");
    }
}

#[test]
fn an_instruction_in_a_comment_is_refused_unless_the_dialect_is_chosen() {
    let folder = Folder::with(" mvi a,1\n; stop here! ret\n hlt");
    folder.asmlab("asm p.s").ended(65, "dri or m80");
    assert_eq!(folder.asmlab("asm p.s --dialect dri").succeeded().stderr, "");
}

#[test]
fn other_assemblers_sources_give_their_bytes_or_are_refused() {
    let paths =
        in_repository("tests/cases/z80-dialects").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let is_source = |path: &PathBuf| path.extension().is_some_and(|it| it == "z80" || it == "asm");
    let mut assembled = Vec::new();
    for source in paths.filter(is_source) {
        let (folder, name) = (Folder::new(), source.file_name().unwrap().to_str().unwrap());
        folder.write(name, fs::read(&source).unwrap());
        let ran = folder.asmlab(&format!("asm {name} -o p.bin"));
        if folder.path("p.bin").exists() {
            let expected = fs::read_to_string(source.with_extension("hex")).unwrap();
            assert_eq!(hex(&folder.read("p.bin")), expected.trim(), "{name}");
            assembled.push(name.to_owned());
        } else {
            ran.ended(65, &format!("{name}:"));
        }
    }
    for name in ["sj-device-dialect.z80", "sj-ifdef-label.z80", "sj-macro-subword.z80", "tasm-data-only.asm"]
    {
        assert!(assembled.iter().any(|other| other == name), "{name}");
    }
}

#[test]
fn a_comment_names_the_dialect_and_a_flag_overrules_it() {
    for (source, flags, expected) in [
        ("; @dialect pasmo\n db 1<<2+1", "", "05"),
        (" db 1<<2+1 ;@dialect sjasmplus", "", "08"),
        ("; @dialect pasmo\n db 1<<2+1", "--dialect maz", "08"),
        ("; @dialect nonesuch\n db 1<<2+1", "--dialect maz", "08"),
        (" include \"head.inc\"\n ld a,1<<2+1", "", "3e05"),
        (" db \"; @dialect x\"\n; see ; @dialect y\n; as @dialect z says", "", "3b20406469616c6563742078"),
        // A dialect narrows the choice of machine.
        ("; @dialect pasmo\n nop", "", "00"),
        (" nop", "--dialect dri", "00"),
        ("# @dialect rars\n nop", "", "13000000"),
        (" nop", "--dialect mars", "00000000"),
        ("* @dialect easy68k\n nop", "", "4e71"),
    ] {
        let folder = Folder::with(source);
        folder.write("head.inc", "; @dialect pasmo\n");
        folder.asmlab(&format!("asm p.s -o p.bin {flags}")).succeeded();
        assert_eq!(hex(&folder.read("p.bin")), expected, "{source}");
    }
    for (source, flags, line, message) in [
        (" ld a,1\n; @dialect zeus", "", 2, "no dialect `zeus`"),
        ("li a0, 1\n# @dialect pasmo", "-m riscv32", 2, "choose from rars, gnu"),
        ("; @dialect maz\n nop\n; @dialect m80", "", 3, "two dialects"),
    ] {
        let ran = Folder::with(source).asmlab(&format!("asm p.s {flags}"));
        ran.ended(65, message).ended(65, &format!("p.s:{line}:"));
    }
}

#[test]
fn what_any_machine_could_read_chooses_none() {
    for source in [" nop", "f: nop\n call f\n ret", "table: .byte 1,2\n .word 3"] {
        Folder::with(source).asmlab("asm p.s").ended(65, "could be any of riscv32, z80");
    }
}

#[test]
fn a_program_with_no_code_ends_at_once() {
    for (name, contents) in [
        ("e.z80", &b""[..]),
        ("e.z80", b"; soon\nx equ 1\n org 200h\n ds 9"),
        ("e.z80", b" db 'Hi'"),
        ("e.bin", b""),
        ("e.bin", &[0; 16]),
        ("e.hex", b":00000001FF\n"),
    ] {
        let folder = Folder::new();
        folder.write(name, contents);
        for machine in ["z80", "8080", "cpm"] {
            folder.asmlab(&format!("run {name} -m {machine} --max-steps 999999")).ended(2, "no instructions");
        }
    }
}

/// The bytes are those of sjasmplus, of uz80as in its TASM mode, and of MAC.
#[test]
fn each_dialect_s_own_forms_give_its_tool_s_bytes() {
    for (dialect, source, bytes) in [
        (
            "sjasmplus",
            " sub hl,de| ld de,(hl)| ldi a,(hl)| rl bc| ld hl,ix| ldd (ix+2),7| ld (iy-1),bc| add de,hl",
            "b7ed525e23562b7e23cb11cb10dde5e1dd360207dd2bfd71fffd7000eb19eb",
        ),
        (
            "sjasmplus",
            " struct pair|x byte 1|y word 2| ends| struct both,1|one pair 5|name text 3,{'a'}|two pair| ends\
            | db both,both.two.y|it both {|  {,8},{\"b\"},{9}| }| dw it.two",
            "0a08000508006261610902000900",
        ),
        (
            "sjasmplus",
            " opt push --syntax=abf --reversepop| sub a,1| pop bc,de| opt pop| sub a,1",
            "d601d1c197d601",
        ),
        ("sjasmplus", " ld bc,-100000| db 257", "01607901"),
        ("pasmo", " org 0c010h|here: ld bc,-here", "01f03f"),
        ("maz", "macro minus x| ld bc,-x|endm|table: equ 40000| minus table", "01c063"),
        (
            "tasm",
            "#define TWICE(x) .db x \\ .db x|#defcont \\ .db 9| .org 0|row .equ 2|row .set row+1|#ifdef TWICE| TWICE(row+1*8)|#endif\
            | .fill 2| .end",
            "202009ffff",
        ),
        ("tasm", " .org 0|one: .dw one| .org 8000h|two .dw two| .end", "00000080"),
        ("dri", " org 100h| push a| mvi a,1| org 102h| db 9", "f53e09"),
    ] {
        let folder = Folder::with(source.replace('|', "\n") + "\n");
        folder.asmlab(&format!("asm -m z80 --dialect {dialect} p.s -o p.bin")).succeeded();
        assert_eq!(hex(&folder.read("p.bin")), bytes, "{source}");
    }
}

#[test]
fn a_definition_or_a_structure_that_does_not_end_is_an_error() {
    for (dialect, source, cause) in [
        ("tasm", "#define A B B|#define B A A| .db A", "does not end"),
        ("tasm", "x .equ 1|x .equ 2", "defined twice"),
        ("sjasmplus", " struct s|x byte", "never closed"),
        ("sjasmplus", " struct s|x byte| ends| s 1,2", "do not fit the members"),
        ("sjasmplus", " opt --syntax=q", "asmlab does not have"),
        ("sjasmplus", " lua| print(1)| endlua", "does not have sjasmplus's Lua"),
        ("sjasmplus", " define a b| define b a| db a", "circle"),
        ("sjasmplus", " defarray a a[0]| db a[0]", "do not end"),
        ("sjasmplus", " defarray a 1| db a[1]", "has 1 item"),
        ("sjasmplus", " while 1| endw", "most rounds"),
        ("sjasmplus", " include \"p.s\"", "include itself"),
        ("sjasmplus", " page 1", "needs a device"),
        ("sjasmplus", " device zxspectrum48| page 4", "go from 0 to 3"),
        ("sjasmplus", " device zxspectrum48| org $ffff| dw 1", "past the end of memory"),
        ("sjasmplus", " device zxspectrum128| mmu 2 e,2,$bfff| dw 1", "past the end of its slot"),
        ("sjasmplus", " relocate_start", "never closed"),
        ("z88dk", " org 1| org 2", "two origins"),
        ("z88dk", " defgroup { a", "never closed"),
        ("z88dk", " sub hl,de", "no form"),
        ("z88dk", " defb 1 ? : 2", "a choice is written"),
    ] {
        Folder::with(source.replace('|', "\n"))
            .asmlab(&format!("asm -m z80 --dialect {dialect} p.s"))
            .ended(65, cause);
    }
}
