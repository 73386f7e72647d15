//! The assembly language: what it shares with EASy68K and asm-editor, and its images.

use asmlab_boards::M68K;
use asmlab_core::image::Format;
use asmlab_core::{AssembleOptions, Assembly, Likeness, MemoryLoader, Program, RawFile};
use asmlab_m68k::protection::{Protection, memory_map};
use asmlab_m68k::{asm, recognise};

pub fn assemble(source: impl Into<Vec<u8>>, strict: bool) -> Assembly {
    let mut loader = MemoryLoader::default();
    loader.insert(RawFile::new("lib\\two.x68", "two equ 2\n dc.b 1"));
    loader.insert(RawFile::new("a b.bin", [3, 4]));
    let options = AssembleOptions { strict, records_references: true, ..AssembleOptions::default() };
    asm::assemble(&[RawFile::new("p.x68", source)], &loader, &options)
}

fn program(source: impl Into<Vec<u8>>, strict: bool) -> Program {
    let assembly = assemble(source, strict);
    assert!(!assembly.has_errors(), "{:?}", assembly.diagnostics);
    assembly.program
}

/// The memory from $1000 on, in hexadecimal, with `..` for each byte that is not loaded.
fn memory(program: &Program) -> String {
    let end = program.segments.iter().map(|segment| segment.end()).max().unwrap() as u32;
    let byte = |address| program.bytes_at(address).first().map_or("..".into(), |byte| format!("{byte:02x}"));
    (0x1000..end).map(byte).collect()
}

fn whole(body: &str) -> String {
    format!(" ORG $1000\n{body}\n END $1000\n")
}

#[test]
fn sources_fill_memory_as_in_easy68k() {
    let cases: Vec<&str> = include_str!("easy68k.txt").split("\n== ").skip(1).collect();
    assert!(cases.len() > 20);
    for case in cases {
        let (title, rest) = case.split_once('\n').unwrap();
        let (body, bytes) = rest.split_once("\n->").unwrap();
        let expected = bytes.replace(['-', '>', ' ', '\n'], "");
        assert_eq!(memory(&program(whole(body), true)), expected, "{title}");
        if ["unmarked comments", "alignment and space", "code over code", "names", "IF"].contains(&title) {
            assert!(assemble(whole(body), false).has_errors(), "{title} records an accident");
        } else {
            assert_eq!(memory(&program(whole(body), false)), expected, "{title}");
        }
        let windows = format!("\u{feff}{}", whole(body).trim_end().replace('\n', "\r\n"));
        assert_eq!(memory(&program(windows, true)), expected, "{title}");
    }
}

#[test]
fn looser_forms_mean_the_same_and_strict_refuses_them() {
    let pairs = [
        ("move.l d0, d1", " move.l d0,d1"),
        ("list equ 4\nlea list,a0", " lea 4,a0"),
        (" move #1 + 2,4(a0, d1)", " move #3,4(a0,d1)"),
        (" rts;done", " rts"),
        (" dc.b 1;one", " dc.b 1"),
        (" dc.b \"it's\"", " dc.b 'it''s'"),
        (" dc.b 1, 'abc'", " dc.b 1,'abc'"),
        (" dcb.b 2, 7", " dc.b 7,7"),
        (" dc.b 2**3,+1", " dc.b 8,1"),
        (" dc.w %1_00000001", " dc.w $101"),
        ("x = 5\n dc.b x", " dc.b 5"),
        ("  x equ 5\n dc.b x", " dc.b 5"),
        ("x equ y\n add #x,d0\ny equ 1", " add #1.l,d0"),
        (" ds.b n\n nop\nn equ 2", " ds.b 2\n nop"),
        ("sum equ d1\nten equ #10\n lsl sum,sum\n add ten,sum", " lsl d1,d1\n add #10,d1"),
        (" eor #1,ccr", " eori #1,ccr"),
        (" jmp.l (a0)", " jmp (a0)"),
        (" movem.l sp,(a0)", " movem.l a7,(a0)"),
        (" bftst d0{1:2}", " opt bit\n bftst d0{1:2}"),
        ("a\n.x nop\n repeat\n until <eq>\n bra .x", "a nop\nb bne b\n bra a"),
    ];
    for (loose, plain) in pairs {
        let expected = memory(&program(whole(plain), true));
        assert_eq!(memory(&program(whole(loose), false)), expected, "{loose}");
        let refusal = assemble(whole(loose), true).diagnostics;
        assert!(refusal.iter().any(|error| error.message.contains("EASy68K does not accept")), "{loose}");
    }
}

#[test]
fn a_source_without_end_is_read_as_asm_editor_does() {
    let pairs = [
        ("nop\nbra end\nrts\nend:\nbsr swap * call\nswap:", " nop\n bra.w *+6\n rts\n bsr.w *+4"),
        ("x equ 1 + 2\ndc.b x - 1 * a comment", " dc.b 2"),
        ("dc.b 1\nnext:\nbra next", " dc.b 1\nx bra x"),
        ("SIZE equ 2\nsize: dc.w SIZE,size", " dc.w 2,$1000"),
        ("dc.w 'a', 'b'", " dc.w 'a','b'"),
        ("clr x\nx: dc.w 0", " clr x\n simhalt\nx dc.w 0"),
        ("nop\ndc.w 1", " nop\n dc.w 1"),
    ];
    for (loose, plain) in pairs {
        assert_eq!(memory(&program(loose, false)), memory(&program(whole(plain), true)), "{loose}");
    }
}

#[test]
fn the_start_is_named_by_end_or_else_found() {
    let entry = |source| program(source, false).entry;
    assert_eq!(entry(" nop\ngo nop\n end go\n nonsense"), 2);
    assert_eq!(entry(" org $FFE\n nop\n nop\n end"), 0x1000);
    assert_eq!(entry("x: dc.l 0\nnop\nstart: nop"), 0x1004);
    assert_eq!(entry("nop\nSTART: nop"), 0x1002);
}

#[test]
fn files_are_included_and_keep_their_character_set() {
    let source = whole(" include lib\\two.x68 comment\n dc.b two\n incbin 'a b.bin'");
    assert_eq!(memory(&program(source, true)), "01020304");
    assert_eq!(memory(&program(*b" org $1000\n dc.b '\xe9' \xe9\n end 0", true)), "e9");
}

#[test]
fn several_files_share_their_names() {
    let files = [RawFile::new("a.x68", " org $1000\n bsr f\n end $1000"), RawFile::new("b.x68", "f rts")];
    let assembly = asm::assemble(&files, &MemoryLoader::default(), &AssembleOptions::default());
    assert!(assembly.diagnostics.is_empty(), "{:?}", assembly.diagnostics);
    assert_eq!(memory(&assembly.program), "610000024e75");
}

#[test]
fn the_memory_map_travels_in_s_records_as_in_easy68k() {
    let theirs = "S021000036384B50524F47202020323043524541544544204259204541535936384B6D\n\
        S10510004E712B\nS01A0000202020202020524F4D203030313030302C30303146464667\nS804001000EB\n";
    let ours = program(whole(" memory rom $1000,$1fff\n nop"), true);
    assert_eq!(memory_map(&ours), [(Protection::Rom, (0x1000, 0x1fff))].into());
    let written = Format::SRecords.write(&ours, None).unwrap();
    assert!(String::from_utf8(written).unwrap().lines().take(3).eq(theirs.lines().take(3)));
    let read = Format::SRecords.read(&RawFile::new("p.s68", theirs), 0).program;
    assert_eq!((memory_map(&read), read.entry, memory(&read)), (memory_map(&ours), 0x1000, "4e71".into()));
}

#[test]
fn uses_lead_to_their_definitions() {
    let program = program("m macro\n endm\none\n.x m\ntwo bra .x\n.x bra ONE\n end two", true);
    let line = |span| program.sources.line_of(span);
    let lines: Vec<_> = program.references.iter().map(|(&from, &to)| (line(from), line(to))).collect();
    assert_eq!(lines, [(4, 1), (5, 6), (6, 3), (7, 5)]);
    let names: Vec<&str> = program.symbols.iter().map(|symbol| symbol.name.as_str()).collect();
    assert_eq!(names, ["one", "one.x", "two", "two.x"]);
}

#[test]
fn a_listing_keeps_its_columns_beside_long_instructions() {
    let source = whole(" move.l #$12345,$54321 one\n simhalt two\n dbeq d0,* six");
    let listing = asmlab_core::listing::listing(&M68K, &program(source, true));
    let column = |text| listing.lines().find_map(|line| line.find(text)).unwrap();
    assert_eq!([column("simhalt two"), column("dbeq d0,* six")], [column("move.l #$12345,$54321 one"); 2]);
    assert_eq!([column("simhalt"), column("dbeq")], [column("move.l"); 2]);
}

#[test]
fn only_the_68000s_sources_and_code_are_recognised() {
    for ours in ["move.l #1, d0", " lea text,a1\n trap #15", "add d0,d1", " SIMHALT", "move #1,a0"] {
        assert!(recognise::source(ours) > Likeness::Certain, "{ours}");
    }
    let others =
        ["add a0, a0, a1\nneg a0, a1", "move $a0,$v0\njal f", " add a,d0\n or d1", "# move d0,d1", "nop", ""];
    for other in others {
        assert_eq!(recognise::source(other), Likeness::None, "{other}");
    }
    let hello = program(whole(" lea $2000,a1\n move.b #14,d0\n trap #15\n simhalt"), true);
    assert!(recognise::code(hello.bytes_at(0x1000)) > Likeness::Certain);
    // Nothing, erased memory, RISC-V and the Z80.
    for other in
        [&[0; 64][..], &[0xff; 64], b"\x13\x05\x10\0\x73\0\0\0", b"\x11\x09\x01\x0e\x09\xcd\x05\0\xc9"]
    {
        assert_eq!(recognise::code(other), Likeness::None);
    }
}
