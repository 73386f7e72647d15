//! The lines to which assemblers give different meanings.

use asmlab_core::AssembleOptions;

use crate::assembling::{Z80, assemble, hex, link, messages, options};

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
    (" if 2\n db 1\n endif",  ["01", "01", "01", "01", ""]),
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
fn a_guess_that_matters_is_pointed_out_and_a_choice_is_not() {
    for (source, expected, dialect) in [
        (" db 1<<2+1", "08", "maz"),
        (" dw \"AB\"", "4142", "maz"),
        (" db 2>1", "01", "maz"),
        (" db high 1234h+1", "13", "maz"),
        (" db 'C:\\new'", "433a0a6577", "maz"),
        (" dw $,$", "00000000", "maz"),
        (" lxi h,'AB'", "214142", "dri"),
        (" .z80\n ld a,(1+2)*3", "3a0900", "m80"),
    ] {
        let (guessed, chosen) = (assemble(source), link(&Z80, &[source], &options(dialect)));
        assert_eq!([hex(&guessed), hex(&chosen)], [expected; 2], "{source}");
        assert!(messages(&guessed).contains(&format!("--dialect {dialect}")), "{source}");
        assert_eq!(messages(&chosen), "");
    }
}
