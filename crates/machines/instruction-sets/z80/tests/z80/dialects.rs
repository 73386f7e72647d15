//! The lines to which assemblers give different meanings.

use asmlab_core::AssembleOptions;

use crate::assembling::{Z80, assemble, assert_bytes, hex, link, messages, options};

const DIALECTS: [&str; 5] = ["maz", "pasmo", "sjasmplus", "m80", "dri"];
/// The tool refuses the source, and so does `--strict`.
const NO: &str = "refused";
const UNKNOWN: &str = "unknown";

#[rustfmt::skip]
const TABLE: &[(&str, [&str; 5])] = &[
    ("nop",                   ["00", "00", "", "00", "00"]),
    ("x nop",                 [NO, "00", "00", NO, "00"]),
    ("x: db X",               [NO, NO, NO, "00", "00"]),
    (" sub a,1",              ["d601", NO, "97d601", "97", UNKNOWN]),
    (" ld a,(1+2)*3",         ["3e09", NO, "3e09", "3a0900", UNKNOWN]),
    (" db 1 shl 2+1",         ["08", "05", "08", "05", "05"]),
    (" db 1<<2+1",            ["08", "05", "08", UNKNOWN, UNKNOWN]),
    (" dw -1+2",              ["0100", "fdff", "0100", "0100", "0100"]),
    (" dw 1=1",               ["0100", "ffff", "ffff", UNKNOWN, UNKNOWN]),
    (" dw 1 eq 1",            [UNKNOWN, "ffff", UNKNOWN, "ffff", "ffff"]),
    (" dw 'AB'",              ["4142", NO, "4241", "4241", "4142"]),
    (" db '\\n'",             ["0a", "5c6e", "5c6e", "5c6e", "5c6e"]),
    (" db \"\\n\"",           ["0a", "0a", "0a", "5c6e", UNKNOWN]),
    (" db 1_0",               ["0a", NO, "0a", NO, NO]),
    (" db 1$0",               [NO, "0a", NO, NO, "0a"]),
    (" dw $,$",               ["00000000", "00000000", "00000000", "00000200", "00000200"]),
    (" db 7&0fh",             ["07", NO, "07", UNKNOWN, UNKNOWN]),
    (" db high 1234h+1",      [UNKNOWN, "12", "13", "13", "12"]),
    (" if 2\n db 1\n endif",  [NO, "01", "01", "01", ""]),
];

#[test]
fn each_dialect_gives_its_tool_s_bytes() {
    for (source, results) in TABLE {
        for (dialect, expected) in DIALECTS.iter().zip(results).filter(|(_, result)| **result != UNKNOWN) {
            let assembly = link(&Z80, &[source], &AssembleOptions { strict: true, ..options(dialect) });
            let result = if assembly.has_errors() { NO.to_owned() } else { hex(&assembly) };
            assert_eq!(result, *expected, "{source} in {dialect}\n{}", messages(&assembly));
        }
    }
}

#[test]
fn candidates_that_disagree_are_named_at_the_line() {
    const ZILOG: &str = "maz, pasmo or sjasmplus";
    for (source, line, candidates) in [
        (" jp x\nn: equ 1<<2+1\n ds n\nx: ret", 2, ZILOG),
        (" ld a,1\n dw -1+2", 2, ZILOG),
        (" ld a,(ix-1+2)", 1, ZILOG),
        (" ld a,!0", 1, ZILOG),
        (" ld hl,\"AB\"", 1, "maz or sjasmplus"),
        (" ld a,high 1234h+1", 1, "pasmo or sjasmplus"),
        (" ld hl,x\n db 'ok\\n'\nx: ret", 2, ZILOG),
        (" ld a,1\n db \"\\e[H\"", 2, "pasmo or sjasmplus"),
        ("n: equ 70000\n ld hl,n/16", 2, ZILOG),
        ("x: org 5\n ld hl,x", 2, ZILOG),
        ("on equ 1\n ifdef on\n ld a,1\n endif\n ret", 2, "pasmo or sjasmplus"),
        ("who_hp equ 9\norc_hp equ 7\nhp macro who\n ld a,who_hp\n endm\n hp orc", 4, "pasmo or sjasmplus"),
        (" ld a,1\nend\n ret", 3, "pasmo or sjasmplus"),
        (" mvi a,1\n lxi h,'AB'", 2, "dri or m80"),
        ("on equ 1\n if not on\n mvi a,2\n endif\n ret", 2, "dri or m80"),
        (" mvi a,1\n; stop here! ret\n hlt", 2, "dri or m80"),
        (" mvi a,0f080h/256", 1, "dri or m80"),
        (" .org 0\n ld a,2+1*8", 2, "TASM, maz, pasmo or sjasmplus"),
        ("row .equ 2\n mvi a,row+1*8", 2, "TASM, dri or m80"),
        (" ld hl,(1)+(2)\n .end", 1, "TASM, maz, pasmo or sjasmplus"),
    ] {
        let assembly = assemble(source);
        let message = messages(&assembly);
        assert!(assembly.has_errors(), "{source}");
        for part in [&format!("p1.asm:{line}:"), &format!("could be for {candidates},"), "--dialect"] {
            assert!(message.contains(part), "{source}\n{message}");
        }
    }
}

#[test]
fn evidence_and_agreement_need_no_flag() {
    assert_bytes(
        "",
        &[
            (" device zxspectrum48\n ld hl,\"AB\"\n ld a,2>1\n sub a,1", "214241 3eff 97d601"),
            (" .z80\n ld hl,'AB'\n db 1 shl 2+1", "214241 05"),
            (".block\n ld a,1<<2+1\n.endblock", "3e08"),
            (" .org 0\n ld a,2+1*8\n db 1", "3e0a 01"),
            (" .org 0\nrow .equ 2\n ld a,row*8+1\n .db row+(1*8)\n .end", "3e11 0a"),
            (" mvi a,1 ! lxi h,'AB'", "3e01 214142"),
            // pasmo has no `sub a,1`, and the other two agree.
            ("nop\n sub a,1\n ds 1\n db 1<<2+1", "00 d601 00 08"),
            (" ld a,1\n if 2>1\n db \"\\n\"\n endif", "3e01 0a"),
        ],
    );
}

#[test]
fn the_one_candidate_that_accepts_a_file_is_followed() {
    for (source, expected, dialect) in [
        (" dup 1\n ld hl,\"AB\"\n edup", "214241", "sjasmplus"),
        (" proc\n ld a,1<<2+1\n endp", "3e05", "pasmo"),
        (" .3 inc a\n dz 1", "3c3c3c0100", "sjasmplus"),
        (" lxi h,'AB'\n defb 1", "21424101", "m80"),
    ] {
        let assembly = assemble(source);
        assert_eq!(hex(&assembly), expected, "{source}");
        assert!(messages(&assembly).contains(&format!("@dialect {dialect}")), "{source}");
    }
}

#[test]
fn a_book_keeps_the_usual_reading() {
    let options = AssembleOptions { assumes_usual_dialect: true, ..options("") };
    for (source, expected) in
        [(" .org 0\n db 1<<2+1, 2+1*8, 'a\\n'", "080a610a"), (" if 2\n lxi h,'AB'\n endif", "214142")]
    {
        assert_eq!(hex(&link(&Z80, &[source], &options)), expected, "{source}");
    }
}

/// The bytes are those of sjasmplus 1.23.
#[test]
fn sjasmplus_s_own_rules() {
    assert_bytes(
        "sjasmplus",
        &[
            (
                "x: ifdef x\n db 1\n endif\n define y\n ifdef y\n db 2\n endif\n ifdef __SJASMPLUS__\n db 3\n endif",
                "0203",
            ),
            ("a_hp equ 9\norc_hp equ 7\nmax_orc equ 5\n macro hp a\n db a_hp, max_a\n endm\n hp orc", "0705"),
            (" macro q n\n.l_n: dw .l_n\n endm\n q 1\n q 1", "0000 0200"),
            (" define n k\nk_x equ 1\n db n_x", "01"),
            (" .3 db 2\nx .(1+1) inc a\n dw x", "020202 3c3c 0300"),
            ("one: nop\n.x nop\ntwo equ 1\n.x nop\n jp two.x", "000000 c30200"),
            (" dc 'a', \"a\", 'ab'", "61 e1 61e2"),
            (" dw 0ffffffffh/65536, (80h<<24)>>24", "0000 80ff"),
            (" disp 0\n org 20\n dw $\n ent\n dw $", "1400 0200"),
            ("/* a /* b */\n db 1\n*/\n db 2", "02"),
        ],
    );
}

/// The bytes are those of maz 0.4.7.
#[test]
fn maz_passes_values_to_its_macros() {
    assert_bytes("maz", &[(".macro q n\n db n*2\n ld a,n\n.endm\n q 1+2", "06 3e03")]);
}
