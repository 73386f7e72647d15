//! Any bytes survive disassembly, and no source makes the assembler panic.

use asmlab_core::disassembly::disassembly;
use asmlab_core::image::Format;
use asmlab_core::listing::listing;
use asmlab_core::{AssembleOptions, RawFile, Target};

use fastrand::Rng;

use crate::assembling::{I8080, Z80, bytes, link, messages, options};

#[track_caller]
fn assert_survives(board: &dyn Target, code: &[u8]) {
    let text = disassembly(board, &Format::Binary.read_for(&RawFile::new("p.bin", code), board).program);
    let assembly = link(board, &[&text], &options(if board.name() == "8080" { "dri" } else { "" }));
    assert!(bytes(&assembly) == code, "{text}");
}

#[test]
fn every_opcode_survives_disassembly() {
    let prefixes: [&[u8]; 7] =
        [&[], &[0xcb], &[0xed], &[0xdd], &[0xfd], &[0xdd, 0xcb, 0x80], &[0xfd, 0xcb, 0x7f]];
    for opcode in 0..=255 {
        for tail in [&[][..], &[0x85], &[0xfe, 0x12]] {
            prefixes.iter().for_each(|prefix| assert_survives(&Z80, &[prefix, &[opcode][..], tail].concat()));
            assert_survives(&I8080, &[&[opcode], tail].concat());
        }
    }
}

#[test]
fn a_whole_memory_of_noise_survives_disassembly() {
    let mut random = Rng::with_seed(1);
    let noise: Vec<u8> = std::iter::repeat_with(|| random.u8(..)).take(1 << 16).collect();
    assert_survives(&Z80, &noise);
    assert_survives(&I8080, &noise);
}

#[test]
fn a_duplicate_encoding_is_data_with_its_meaning() {
    for (board, code, text, meaning) in [
        (&Z80, &[0xed, 0x4c][..], "db 0edh,4ch", "neg"),
        (&Z80, &[0xed, 0x6b, 0x34, 0x12], "db 0edh,6bh,34h,12h", "ld hl,(1234h)"),
        (&I8080, &[0xd9], "db 0d9h", "ret"),
    ] {
        let decoded = board.disassemble(code, 0);
        assert_eq!((decoded.text.as_str(), decoded.meaning.as_deref()), (text, Some(meaning)));
    }
}

const OPERATIONS: &str = "ld jp jr djnz bit set rst im in out ex push sub add mov mvi lxi exa db dw dc dd ds org equ defl = \
    macro .macro endm endm rept irp irpc exitm local if ifdef ifb ifidn else elseif endif .block .endblock proc endp \
    module endmodule .phase .dephase align incbin include maclib cseg dseg aseg public extrn end define undefine \
    .radix .z80 .8080 .comment assert error m m x x: @x: .l: 1: y::";
const PIECES: &str = "a b m hl ix af' (ix+ (c) nz x x y m .l @x $ $ff 0 1 2 1b 1f 1_b 255 65535 65536 9223372036854775807 \
    0x % # ## & &x , , , , ( ) [ ] < > << >> <> ! : + - * / mod shl not high nul defined ' \" '' 'a' 'ab' '\\' \"\\x\" \
    '&x&' é 'é' \x1a ; /* three.bin defs.lib";

#[test]
fn random_sources_never_panic() {
    let [operations, pieces] = [OPERATIONS, PIECES].map(|words| words.split(' ').collect::<Vec<_>>());
    for seed in 0..30_000 {
        let mut random = Rng::with_seed(seed);
        let mut source = String::new();
        for _ in 0..random.usize(1..10) {
            source += ["", " ", " ", "m ", "x "][random.usize(..5)];
            source.extend([operations[random.usize(..operations.len())], " "]);
            for _ in 0..random.usize(..5) {
                source.extend([pieces[random.usize(..pieces.len())], ["", " "][random.usize(..2)]]);
            }
            source.push('\n');
        }
        let dialect = ["", "", "maz", "pasmo", "sjasmplus", "m80", "dri", "tasm"][random.usize(..8)];
        let options = AssembleOptions { strict: random.u8(..8) == 0, ..options(dialect) };
        let board = if random.bool() { &Z80 } else { &I8080 };
        let outcome = std::panic::catch_unwind(|| {
            let assembly = link(board, &vec![source.as_str(); 1 + seed as usize % 2], &options);
            (messages(&assembly), (!assembly.has_errors()).then(|| listing(board, &assembly.program)))
        });
        assert!(outcome.is_ok(), "{options:?}\n{source}");
    }
}

#[test]
fn a_device_that_is_only_named_like_a_spectrum_saves_no_snapshot_or_tape() {
    for directive in ["savesna", "savetap"] {
        let source = format!(
            " defdevice zxspectrumx, 0x4000, 2\n device zxspectrumx\n org 0x8000\n nop\n {directive} \"out\", 0x8000\n"
        );
        let messages = messages(&link(&Z80, &[&source], &options("sjasmplus")));
        assert!(messages.contains("needs one of the ZXSPECTRUM devices"), "{messages}");
    }
}
