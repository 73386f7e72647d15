//! Old terminals' codes, judged by what a terminal of today then shows.

use asmlab_boards::cpm::TerminalType::{self, Adm3a, Ansi, Vt52};

use crate::support::Computer;

fn translated(terminal: TerminalType, codes: &[u8]) -> String {
    let source: Vec<String> = codes.iter().map(|code| format!("bdos 2, {code}")).collect();
    Computer { terminal, ..Computer::new() }.run(&source.join("|"), "", "")
}

fn screen(terminal: TerminalType, codes: &[u8]) -> vt100::Screen {
    let mut parser = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
    // A bare line feed would gain a carriage return on its way.
    parser.process(translated(terminal, codes).replace('\n', "\r\n").replace("\x1bD", "\n").as_bytes());
    parser.screen().clone()
}

#[test]
fn both_terminals_move_erase_and_highlight() {
    for (terminal, codes) in [
        (Adm3a, &b"junk\x1a\x1b=\"$cd\x0b\x0ce\x1ea\x1bB0b\x1bC0xx\x08\x08\x18\x1b=# f\ngzz\r\nzz\x1b=$\"\x17"[..]),
        (Vt52, b"junk\x1bE\x1bY\"$cd\x1bA\x1bCe\x1bHa\x1bpb\x1bqxx\x1bD\x1bD\x1bK\x1bY# f\ngzz\r\nzz\x1bY$\"\x1bJ"),
    ] {
        let screen = screen(terminal, codes);
        assert_eq!(screen.contents(), "ab\n       e\n    cd\nf\n g", "{terminal:?}");
        assert_eq!([0, 1].map(|column| screen.cell(0, column).unwrap().inverse()), [false, true]);
    }
}

#[test]
fn ansi_sequences_and_utf8_pass_but_a_stray_eighth_bit_does_not() {
    assert_eq!(translated(Adm3a, "\x1b[1mé\x1b(B\x1b7".as_bytes()), "\x1b[1mé\x1b(B\x1b7");
    assert_eq!(translated(Adm3a, b"en\xe4 \xa1\0\0"), "end !");
    assert_eq!(translated(Ansi, b"\x1a\x1b=  \0"), "\x1a\x1b=  \0");
}

#[test]
fn arrow_keys_send_the_terminals_own_codes() {
    for (terminal, codes) in [(Adm3a, "0B 0A 0C 08 "), (Vt52, "1B 41 1B 42 1B 43 1B 44 ")] {
        let computer = Computer { terminal, keys: "up@0,down@0,right@0,left@0", ..Computer::new() };
        assert_eq!(computer.run("more: bdos 6, 0fdh | call hex | jr more", "", ""), codes);
    }
}
