//! Every kind of file, as editors save it and as handouts spoil it.

use std::fs;

use crate::support::{ASMLAB, Folder, finish, in_repository};

const FOLDER: &str = "Übung 1 (neu)";
const BOOK: &str = "# A page\n\n```z80 run expect=\"A\"\n  ld a,'A'\n  out (1),a\n  halt\n```\n";
const SPEC: &str =
    "version = 1\nprogram = \"hello.s\"\n\n[[test]]\nname = \"it greets\"\noutput = \"Hello, world!\"\n";

/// A file's name and text, the start of a comment in it, and the words of a command that it ends.
fn samples() -> Vec<(&'static str, String, &'static str, &'static str)> {
    let example = |path| fs::read_to_string(in_repository("examples").join(path)).unwrap();
    let written = |source: &str, format: &str| {
        let mut command = Folder::command(&Folder::new(), ASMLAB, &format!("asm -o - --format {format}"));
        finish(command.current_dir(in_repository("examples")).arg(source), b"").succeeded().stdout
    };
    vec![
        ("é.s", example("riscv/snake.s"), "#", "asm --format hex -o -"),
        ("é.asm", example("mips/snake.s"), "#", "asm --format hex -o -"),
        ("é.x68", example("m68k/snake.x68"), ";", "asm --format hex -o -"),
        ("é.z80", example("z80/multiply.z80"), ";", "asm --format hex -o -"),
        ("é.cardiac", example("cardiac/nim.cardiac"), "#", "asm --format deck -o -"),
        ("é.deck", written("cardiac/nim.cardiac", "deck"), "#", "disasm"),
        ("é.hex", written("z80/multiply.z80", "hex"), "", "disasm -m z80"),
        ("é.ghc", example("lambdaman/flank.ghc"), ";", "asm -o -"),
        ("é.lisp", example("lambdaman/heapsort.lisp"), ";", "run"),
        ("é.txt", example("lambdaman/mazes/keyhole.txt"), "", "lambdaman play --keys left@0 --json --map"),
        ("é.test.toml", SPEC.to_owned(), "#", "test"),
        ("é.md", BOOK.to_owned(), "", "book test"),
    ]
}

fn outcome(name: &str, contents: &[u8], words: &str) -> (i32, String, String) {
    let (folder, path) = (Folder::new(), format!("{FOLDER}/{name}"));
    folder.write(&path, contents);
    folder.write(&format!("{FOLDER}/hello.s"), fs::read(in_repository("examples/riscv/hello.s")).unwrap());
    let ran = finish(folder.command(ASMLAB, words).arg(path), b"");
    (ran.status, ran.stdout, ran.stderr)
}

#[test]
fn the_way_of_saving_changes_nothing() {
    for (name, clean, comment, words) in samples() {
        let expected = outcome(name, clean.as_bytes(), words);
        assert!(expected.0 == 0 && !expected.1.is_empty(), "{name}: {expected:?}");
        let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
        let utf16 = |unit: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(unit).collect();
        let mut ways: Vec<(&str, Vec<u8>)> = vec![
            ("a BOM and CRLF", windows.clone().into()),
            ("CR", clean.replace('\n', "\r").into()),
            ("UTF-16LE", utf16(u16::to_le_bytes)),
            ("UTF-16BE", utf16(u16::to_be_bytes)),
            ("no final newline", clean.trim_end().into()),
            ("non-breaking spaces", clean.replace(' ', "\u{a0}").into()),
        ];
        if !comment.is_empty() {
            ways.push(("Latin-1", [clean.as_bytes(), comment.as_bytes(), b" caf\xe9\n"].concat()));
            ways.push(("tabs", clean.replace("    ", "\t").replace(" = ", "\t=\t").into()));
        }
        for (way, bytes) in ways {
            let (status, output, messages) = outcome(name, &bytes, words);
            let is_named = way == "non-breaking spaces" && messages.contains("non-breaking space");
            let is_same = (status, output.replace('\u{a0}', " ")) == (0, expected.1.clone());
            assert!(is_same || is_named, "{name} with {way}: {status}\n{messages}");
        }
    }
}

#[test]
fn curly_quotes_are_named() {
    for (name, text, words) in [
        ("p.s", ".data\n.asciz “hi”\n.text\necall", "asm"),
        ("p.mips", "li $a0, ‘a’", "asm"),
        ("p.x68", " dc.b ‘Hello there’,0\n", "asm"),
        ("p.z80", " db “Hello there$”\n", "asm"),
        ("p.asm", " org 100h\n mvi a,‘x’\n", "asm"),
        ("p.ghc", ".include “other.ghc”", "asm"),
        ("p.lisp", "(include “other.lisp”)", "asm"),
        ("p.test.toml", &SPEC.replace("\"hello.s\"", "“hello.s”"), "test"),
        ("p.test.toml", "[[test]]\noutput = “Hello, {n}”\n", "test"),
        ("p.test.toml", "[[test]]\nname = \"a b”\n", "test"),
    ] {
        let (status, _, messages) = outcome(name, text.as_bytes(), words);
        assert!(status != 0 && messages.contains("straight"), "{name}: {messages}");
    }
}

#[test]
fn curly_quotes_around_a_blocks_attribute_are_quotes() {
    assert_eq!(outcome("p.md", BOOK.replace("\"A\"", "“A”").as_bytes(), "book test").0, 0);
}
