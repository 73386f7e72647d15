//! The language as it is read in its usual dialects.

use std::io::Write;
use std::path::Path;

use asmlab_core::{MemoryLoader, RawFile, Target};

use crate::assembling::{I8080, Z80, assemble, assert_bytes, hex, link, messages, options};

#[test]
fn the_literate_document_is_its_198_bytes() {
    let Some(folder) = std::env::var_os("ASMLAB_CONFORMANCE") else {
        return std::io::stderr()
            .write_all(b"skipped: ASMLAB_CONFORMANCE does not name the literate case\n")
            .unwrap();
    };
    let read =
        |name: &str| std::fs::read_to_string(Path::new(&folder).join("cases/literate").join(name)).unwrap();
    let document = read("advent-day2.md");
    let source: String =
        document.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap().1).collect();
    let unindented: String = source.lines().flat_map(|line| [line.trim_start(), "\n"]).collect();
    let expected = read("advent-day2.hex");
    assert_eq!(expected.trim().len(), 2 * 198);
    assert_bytes("", &[(&source, expected.trim()), (&unindented, expected.trim())]);
}

#[test]
fn names_have_scopes() {
    assert_bytes(
        "",
        &[
            (
                "x: nop\n.block\njp x\nx: nop\n.block\njp x\n.endblock\n.endblock\njp x",
                "00 c30400 00 c30400 c30000",
            ),
            ("call F\n.block\n@F:ret\n.endblock", "cd0300 c9"),
            ("x: nop\n.block\nx: jp @x\n.endblock", "00 c30000"),
            ("n defl 1\n.block\nn defl n+1\n.endblock\ndb n", "02"),
            ("one: nop\n.l: jr .l\ntwo: nop\n.l: jr one.l", "00 18fe 00 18fb"),
            (" module m\nx: nop\n jp x\n endmodule\n jp m.x", "00 c30000 c30000"),
            (" proc\n local x\nx: jr x\n endp\n proc\n local x\nx: jr x\ny: endp\n dw y", "18fe 18fe 0400"),
            ("1: nop\n jr 1b\n jr 1f\n1: ld hl,1_b\n db 1b", "00 18fd 1800 210500 01"),
            (" jp done\nDone: nop", "c30300 00"),
            ("Loop: jp loop\nloop: jp Loop", "c30300 c30000"),
            (" db x\nx equ y+1\ny equ z+1\n.equ z 1", "03"),
        ],
    );
}

#[test]
fn labels_need_no_colon_and_instructions_no_indent() {
    assert_bytes(
        "",
        &[
            ("start\n nop\nagain djnz again\njp start", "00 10fe c30000"),
            ("name db 1\npage equ 2\n dw name,page", "01 0000 0200"),
            (" jr error\nerror\n ret", "1800 c9"),
            ("neg: neg\n jp neg", "ed44 c30000"),
            ("x set 1\nx = x+1\nhere set x,a", "cbd7"),
            (" ld a,1 : nop:ret\n dup 2:inc a:edup", "3e01 00 c9 3c3c"),
        ],
    );
}

#[test]
fn numbers_strings_and_operators() {
    assert_bytes(
        "maz",
        &[
            (" db #1e+1,&ff,&h10,&o17,%101,0b11,1111_1000b,$1f", "1f ff 10 0f 05 03 f8 1f"),
            (" dw -10_000, -40000000 & $ffff, 70000 >> 8", "f0d8 00a6 1101"),
            (" db 7 mod 4, 7%4, 6&3, 6 and 3, 1 xor 3, high 1234h, low(1234h)", "03 03 02 02 02 12 34"),
            (" and ~80h\nmask equ not 80h\n and mask", "e67f e67f"),
            ("low equ 1\nhigh equ 9\n db high-low", "08"),
            (r#" db 'a\n', "\x41\101\\", 'it''s', '\', '\''"#, "610a 41415c 69742773 5c 27"),
            (" dz 'a','b'\n dc 'ab'\n dd 1\n defs 2,'x'", "616200 61e2 01000000 7878"),
        ],
    );
}

#[test]
fn text_keeps_the_bytes_of_its_file() {
    for (source, expected) in
        [(&b" db '\xe9\x93'"[..], "e993"), (b" db '\xc3\xa9'\r\n\x1a\xff'junk\n db 1", "c3a9")]
    {
        assert_eq!(
            hex(&Z80.assemble(&[RawFile::new("p.z80", source)], &MemoryLoader::default(), &options(""))),
            expected
        );
    }
}

#[test]
fn layout() {
    assert_bytes(
        "",
        &[
            (" ds 2\n nop\n ds 1", "00000000"),
            (" org 2\n db 1\n org 5\n db 2", "01000002"),
            (" db 1\n.align 4, 9, 3\n db 2\n.align 4, 9, 3\n.align 4", "01 02 0909"),
            (" nop\n.phase 8000h\nx: jr x\n dw x\n.dephase\n dw $", "00 18fe 0080 0500"),
            (" include \"defs.lib\"\n db five\n incbin \"three.bin\"\n incbin three.bin,1,1", "05 800d1a 0d"),
            (" org 0ffffh\n nop\n end\n junk", "00"),
        ],
    );
    assert_eq!(assemble(" org 200h\n nop\n org 100h\n nop").program.entry, 0x200);
    assert_eq!(assemble(" org 200h\n nop\ngo: nop\n end go").program.entry, 0x201);
}

#[test]
fn macros_repeats_and_conditions() {
    assert_bytes(
        "maz",
        &[
            (".macro wait n\nld b,n&7\nl: djnz l\n.endm\nwait 9\nwait 2", "0601 10fe 0602 10fe"),
            ("m: macro v,bc\n local l\n&l: db v\n dw &l+1,&bc\n endm\n m <1,2>,3", "0102 0100 0300"),
            ("m macro n\nl&n: dw l&n, l ## n\n db n&1, '&n'\n endm\n m 3", "0000 0000 01 33"),
            (" macro m\n.l djnz .l\n endm\n m\n M", "10fe 10fe"),
            (" rept 2\n local l\nl: dw l\n endm\n dup 2,i\n db i\n edup", "0000 0200 00 01"),
            (" irp r,<bc,de>\n push r\n endm\n irpc c,a1\n db '&c'\n endm", "c5 d5 61 31"),
            ("n defl 0\n rept 5\nn defl n+1\n if n eq 3\n exitm\n endif\n db n\n endm", "0102"),
            (" if 0\n if 1\n it's junk\n endif\n elseif not (1 eq 2)\n db 1\n else\n db 2\n endif", "01"),
            (" ifndef x\nx equ 1\n endif\n ifdef x\n db x\n endif\n assert x = 1", "01"),
            (" define N 5\n db N", "05"),
        ],
    );
}

#[test]
fn other_spellings_of_instructions() {
    assert_bytes(
        "",
        &[
            (" sli a\n ld a,xh\n ex af,af\n ex hl,de\n exa\n jp hl\n in (c)", "cb37 dd7c 08 eb 08 e9 ed70"),
            (" ld a,[hl]\n ld a,[5]\n push bc,de\n and (1<<3)\n ld a,(ix-1+2)", "7e 3a0500 c5d5 e608 dd7e01"),
            ("hx equ 1\nm equ 2\n ld a,hx\n jp m,m", "3e01 fa0200"),
        ],
    );
}

#[test]
fn intel_sources_are_read_as_under_cp_m() {
    assert_bytes(
        "",
        &[
            ("Go: mvi a,1\n jp go\n cp GO", "3e01 f20000 f40000"),
            ("00010 a$b equ 1$1\n* a remark\n mvi a,ab ! ret ; done! nop\n ; really! it is", "3e0b c9 00"),
            (" lxi h,(1+2)*3\n mvi a,(jmp)\n db 'a\\n'", "210900 3ec3 615c6e"),
            ("r equ b\n mov a,r\n push r\n mov r+1,m", "78 c5 4e"),
            (" maclib defs\n mvi a,five\n title it's mine", "3e05"),
            (" mvi a,1\n .z80\n jp $\n .8080\n jp $", "3e01 c30200 f20500"),
        ],
    );
}

/// The bytes are those of M80 3.44 and L80.
#[test]
fn m80_s_macros_and_modules() {
    assert_bytes(
        "m80",
        &[
            ("q macro x\n if nul x\n db 0\n else\n db x\n endif\n endm\n q\n q <1,2>", "00 0102"),
            (" irp x,<1,2,<3,4>>\n db x\n endm", "01020304"),
            ("q macro x,y\n db '&x&y'\n endm\n q %3*4,<a  b>\n q 1 2", "3132 61202062 3132"),
            ("q macro x\n j&x $\n endm\n q nz", "c20000"),
            (" ifidn <a>,<a>\n db 1\n endif\n ifb <>\n db 2\n endif", "0102"),
            (" .comment * a\n b * db 5\n .radix 16\n db 10,x'1f'", "101f"),
            (" dw (-4)/2, -4 shr 1", "feff fe7f"),
            (" cseg\ns: lxi h,v\n ret\n dseg\nv: db 1,2\n end s", "c30501 0102 210301 c9"),
        ],
    );
    let modules = [" extrn f\ngo: call f\n lda v##\n end go", " public f\nf: ret\n dseg\nv:: db 7\n end"];
    assert_eq!(hex(&link(&I8080, &modules, &options(""))), "c30301cd0a013a090107c9");
}

#[test]
fn the_8080_takes_zilog_s_mnemonics_for_its_own_instructions_only() {
    assert_eq!(hex(&link(&I8080, &[" ld a,(hl)\n jp 5"], &options(""))), "7ec30500");
    for line in [" jr $", " ld a,(ix)", " exx", " ld bc,(5)", " bit 0,a", " inc ix"] {
        assert!(messages(&link(&I8080, &[line], &options(""))).contains("the 8080 does not have"), "{line}");
    }
}
