//! What a Makefile asks of the Z80's assembler: files that sources name, linking, tapes, and lists for other tools.

use std::fs;

use crate::reference::have;
use crate::support::{Folder, in_repository};

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn with_lines(name: &str, source: &str) -> Folder {
    let folder = Folder::new();
    folder.write(name, source.replace('|', "\n") + "\n");
    folder
}

#[test]
fn the_cases_make_their_tools_files() {
    let mut count = 0;
    for (dialect, rest) in [("sjasmplus", ""), ("z88dk", "print.asm -o main.bin")] {
        let cases = in_repository("tests/cases/z80-tools").join(dialect);
        let paths = || cases.read_dir().unwrap().map(|entry| entry.unwrap().path());
        for list in paths().filter(|path| path.extension().unwrap() == "files") {
            let (folder, name) = (Folder::new(), list.file_stem().unwrap().to_str().unwrap());
            paths().for_each(|path| {
                folder.write(path.file_name().unwrap().to_str().unwrap(), fs::read(&path).unwrap())
            });
            folder.asmlab(&format!("asm --dialect {dialect} {name}.asm {rest}")).succeeded();
            for (file, expected) in
                fs::read_to_string(&list).unwrap().lines().map(|line| line.split_once(' ').unwrap())
            {
                let bytes = folder.read(file);
                let found = if expected.starts_with("crc32") {
                    format!("crc32:{:08x}", crc32fast::hash(&bytes))
                } else {
                    hex(&bytes)
                };
                assert_eq!(found, expected, "{file}");
                count += 1;
            }
        }
    }
    assert_eq!(count, 13);
}

#[test]
fn a_source_shows_its_dialect_by_its_own_directives() {
    let folder = with_lines("p.asm", " output \"p.rom\"| ld a,1");
    folder.asmlab("asm p.asm").succeeded();
    assert_eq!(folder.read("p.rom"), [0x3e, 1]);
    let folder = with_lines("p.asm", " SECTION code| defc n = 2|.go ld a,n| jp go");
    folder.asmlab("asm p.asm -o p.bin").succeeded();
    assert_eq!(folder.read("p.bin"), [0x3e, 2, 0xc3, 0, 0]);
}

#[test]
fn a_source_destroys_no_work() {
    for (name, cause) in [
        ("p.asm", "one of the sources"),
        ("other.asm", "a source or a test"),
        (".profile", "no hidden file"),
        ("Makefile", "no makefile"),
        ("../notes.txt", "only images"),
        ("missing/a.bin", "cannot write"),
    ] {
        let folder = with_lines("in/p.asm", &format!(" output \"first.bin\"| nop| output \"{name}\"| nop"));
        folder.write("in/other.asm", "kept");
        let mut command = folder.command(crate::support::ASMLAB, "asm --dialect sjasmplus p.asm");
        crate::support::finish(command.current_dir(folder.path("in")), b"")
            .ended(65, cause)
            .ended(65, "p.asm:3");
        assert!(!folder.path("in/first.bin").exists() && !folder.path("notes.txt").exists(), "{name}");
        assert_eq!(folder.read("in/other.asm"), b"kept");
    }
    let folder = with_lines("p.z80", " output \"made.bin\"| halt");
    folder.asmlab("run p.z80").succeeded();
    assert!(!folder.path("made.bin").exists());
}

#[test]
fn the_image_has_its_gaps_unless_bytes_share_an_address() {
    for (source, flags, expected) in [
        (" db 1| org 3| db 2", "", "01000002"),
        (" db 1| org 3| db 2", "--format raw", "0102"),
        (" device noslot64k| db 1,2| org 0| db 3", "", "0302"),
        (" device noslot64k| db 1| page 1| org 0| db 2", "", "0102"),
        (" db V,W", "-DV=\"a\" -DW=1+2", "6103"),
    ] {
        let folder = with_lines("p.z80", source);
        folder.asmlab(&format!("asm p.z80 --dialect sjasmplus -o p.bin {flags}")).succeeded();
        assert_eq!(hex(&folder.read("p.bin")), expected, "{source}");
    }
}

#[test]
fn a_program_with_pages_runs_with_those_that_are_mapped_at_its_end() {
    let source = " device zxspectrum128| page 1| org $c000| db 'n'| page 0| org $c000| db 'y'| page 1| db 'n'| page 0\
                  | org $8000|go: ld a,($c000)| out (1),a| halt| savesna \"p.sna\",go";
    assert_eq!(with_lines("p.z80", source).asmlab("run p.z80").succeeded().stdout, "y");
}

/// The bytes are those of M80 and L80 3.44.
#[test]
fn common_blocks_and_addresses_are_linked_as_l80_does() {
    let folder = with_lines(
        "one.mac",
        " .z80| extrn two| common /blk/|v1: ds 4| common //|v0: ds 2| dseg|d1: db 1,2| cseg|go: ld hl,v1| ld de,v0| ld bc,d1| call two| end go",
    );
    folder.write("two.mac", " .z80\n common /blk/\n ds 1\nv2: db 7\n common /two/\nv3: db 9\n dseg\nd2: db 3\n cseg\ntwo:: ld hl,v2\n ld de,v3\n ld bc,d2\n ret\n");
    let linked = |flags: &str| folder.asmlab(&format!("asm one.mac two.mac -o - {flags}")).succeeded().bytes;
    assert_eq!(hex(&linked("")), "c30b010007000000000102210301110701010901cd19010903210401111701011801c9");
    let apart = linked("--link-at one.mac=0x4000 --link-at two.mac=0x5000");
    assert_eq!(hex(&apart[..19]), "07000000000102210040110440010640cd0250");
    assert_eq!(hex(&apart[0xfff..]), "0903210140110050010150c9");
    let with_data = linked("--link-at one.mac=0x4000,0x6000");
    assert_eq!(hex(&with_data[..22]), "210060110460010660cd0c40210160110860010960c9");
    folder.asmlab("asm one.mac --link-at three.mac=0").ended(65, "not among the files");
}

#[test]
fn tapes_and_snapshots_are_what_fuse_reads() {
    let folder = with_lines("p.z80", " org 8000h| db 9|go: ld a,2| ret| end go");
    folder.asmlab("asm p.z80 -o game.tap").succeeded();
    folder.asmlab("asm p.z80 -o game.sna").succeeded();
    let snapshot = folder.read("game.sna");
    let memory = |address: usize| &snapshot[27 + address - 0x4000..];
    assert!(snapshot.len() == 49179 && memory(0x8000).starts_with(&[9, 0x3e, 2, 0xc9]));
    assert!(memory(u16::from_le_bytes([snapshot[23], snapshot[24]]).into()).starts_with(&[1, 0x80]));
    with_lines("p.z80", " ret").asmlab("asm p.z80 -o p.sna").ended(2, "RAM starts at 0x4000");
    with_lines("p.z80", " org 5c00h| ret").asmlab("asm p.z80 -o p.tap").ended(2, "loader");
    if have(&["listbasic"]) {
        let listing = folder.tool("listbasic", "game.tap").stdout.replace(' ', "");
        assert_eq!(listing.trim(), "10CLEARVAL\"32767\":LOAD\"\"CODE:RANDOMIZEUSRVAL\"32769\"");
        let blocks = folder.tool("tzxlist", "game.tap").stdout;
        assert!(blocks.matches("PASS").count() == 4 && blocks.contains("CODE  32768, 4"), "{blocks}");
    }
}

/// The lines are those of sjasmplus 1.23.1.
#[test]
fn the_sld_file_has_lines_labels_pages_and_marked_comments() {
    let source = " device zxspectrum128| sldopt comment WPMEM| macro twice| nop| endm| org $c000,3| module m|go: twice|.n: db 0 ; WPMEM| endmodule|size equ 2| jp m.go";
    let folder = with_lines("p.z80", source);
    let expected = "\
|SLD.data.version|1
||K|KEYWORDS|WPMEM
p.z80|1||0|-1|-1|Z|pages.size:16384,pages.count:8,slots.count:4,slots.adr:0,16384,32768,49152
p.z80|7||0|-1|49152|L|m,,,+module
p.z80|8||0|3|49152|F|m.go
p.z80|8||0|3|49152|L|m,go,,+used
p.z80|8||4|3|49152|T|
p.z80|9||0|3|49153|K|; WPMEM
p.z80|9||0|3|49153|F|m.go.n
p.z80|9||0|3|49153|L|m,go,n,+local
p.z80|10||0|-1|49154|L|m,,,+endmod
p.z80|11||0|-1|2|D|size
p.z80|11||0|-1|2|L|,size,,+equ
p.z80|12||0|3|49154|T|
";
    assert_eq!(folder.asmlab("asm p.z80 --sld -").succeeded().stdout, expected);
    Folder::with("li a0, 1").asmlab("asm p.s --sld -").ended(2, "for the sources of a Z80");
}

#[test]
fn make_learns_every_file_that_was_read() {
    let folder = with_lines("p.z80", " include \"my lib/a$.inc\"| ld a,1");
    folder.write("my lib/a$.inc", " incbin \"font.dat\"");
    folder.write("my lib/font.dat", "x");
    folder.asmlab("asm p.z80 -o p.bin --depfile p.d").succeeded();
    let rules = "p.bin: p.z80 \\\n  my\\ lib/a$$.inc \\\n  my\\ lib/font.dat\n\np.z80:\n\nmy\\ lib/a$$.inc:\n\nmy\\ lib/font.dat:\n";
    assert_eq!(String::from_utf8(folder.read("p.d")).unwrap(), rules);
    folder.asmlab("asm p.z80 --depfile p.d").ended(2, "needs a target");
}

/// The bytes are z80asm's.
#[test]
fn z88dk_aligns_within_each_module() {
    for (first, second, expected) in [
        ("section p|defb 1|section q|defb 2", "section q|align 4|defb 3", "010000000203"),
        ("section p|defb 1|section q|align 4|defb 2", "section q|defb 3", "010000000203"),
        ("section p|defb 1|section q|defb 2", "section q|defb 3|align 4,9|defb 5", "01020309090905"),
        ("org 1|defb 1|align 4|defb 2", "defb 3|phase 6|defb 7|align 4|defb 8|dephase", "010000000203070008"),
    ] {
        let folder = with_lines("a.asm", first);
        folder.write("b.asm", second.replace('|', "\n"));
        folder.asmlab("asm -m z80 --dialect z88dk a.asm b.asm -o a.bin").succeeded();
        assert_eq!(hex(&folder.read("a.bin")), expected, "{first} and {second}");
    }
}

#[test]
fn z88dk_seeks_files_in_the_order_of_z80asm() {
    let folder = with_lines("src/a.asm", "include \"x.inc\"");
    for (file, byte) in [("src/x.inc", 1), ("include/x.inc", 2), ("x.inc", 3)] {
        folder.write(file, format!("defb {byte}\n"));
        folder.asmlab("asm -m z80 --dialect z88dk -I include src/a.asm -o a.bin").succeeded();
        assert_eq!(folder.read("a.bin"), [byte], "{file}");
    }
}
