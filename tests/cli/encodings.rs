//! Text is decoded by its file's encoding, and bytes stay bytes.

use encoding_rs::{Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252};

use crate::support::Folder;

/// An encoding, a comment and a string.
const TEXTS: [(&Encoding, &str, &str); 6] = [
    (GBK, "读入一个整数，然后打印它的平方", "请输入一个整数"),
    (WINDOWS_1251, "Читает целое число и печатает его квадрат", "Введите число"),
    // The second byte of the last character is a backslash.
    (SHIFT_JIS, "整数を読み込んで、その二乗を表示します", "入力可能"),
    (WINDOWS_1252, "Lê um número e mostra o quadrado", "Digite um número"),
    (WINDOWS_1252, "The price", "£5"),
    (UTF_8, "Читает", "é 入力"),
];

const RISCV: &str = "# COMMENT\n.data\nm: .string \"TEXT\"\n.text\nla a0, m\nli a7, 4\necall\n";
const MIPS: &str = "# COMMENT\n.data\nm: .asciiz \"TEXT\"\n.text\nla $a0, m\nli $v0, 4\nsyscall\n";
const M68K: &str =
    "* COMMENT\n org $1000\ns lea m,a1\n moveq #14,d0\n trap #15\n simhalt\nm dc.b 'TEXT',0\n end s\n";
const M68K_BYTEWISE: &str = "* COMMENT\n org $1000\ns lea m,a1\nl move.b (a1)+,d1\n beq e\n moveq #6,d0\n trap #15\n bra l\n\
                             e simhalt\nm dc.b 'TEXT',0\n end s\n";

fn saved(name: &str, template: &str, (encoding, comment, text): (&'static Encoding, &str, &str)) -> Folder {
    let folder = Folder::new();
    folder.write(name, encoding.encode(&template.replace("COMMENT", comment).replace("TEXT", text)).0);
    folder
}

#[test]
fn a_source_prints_what_its_utf8_copy_does() {
    for sample in TEXTS {
        for (name, template) in [("p.s", RISCV), ("p.s", MIPS), ("p.x68", M68K), ("p.x68", M68K_BYTEWISE)] {
            let ran = saved(name, template, sample).asmlab(&format!("run {name}")).succeeded();
            assert_eq!(ran.stdout, sample.2, "{template} in {}", sample.0.name());
        }
        let folder = saved("p.x68", M68K, sample);
        folder.asmlab("asm p.x68 -o p.s68").succeeded();
        assert_eq!(folder.asmlab("run p.s68").succeeded().stdout, sample.2);
    }
}

#[test]
fn a_tool_that_copies_bytes_gives_those_of_the_file() {
    for sample in TEXTS {
        for (name, template, flags) in [
            ("p.z80", "; COMMENT\n db \"TEXT\"\n", ""),
            ("p.s", "# COMMENT\n.data\n.ascii \"TEXT\"\n", "-m riscv32 --dialect gnu --section data"),
        ] {
            let ran = saved(name, template, sample).asmlab(&format!("asm {name} -o - {flags}")).succeeded();
            assert_eq!(ran.bytes, *sample.0.encode(sample.2).0, "{name} in {}", sample.0.name());
        }
    }
    let folder = Folder::new();
    folder.write("p.z80", b"; caf\xe9\n db \"\xc3\xa9\"\n");
    assert_eq!(folder.asmlab("asm p.z80 -o -").succeeded().bytes, b"\xc3\xa9");
}

#[test]
fn a_flag_overrules_the_detector_and_messages_name_it() {
    let folder = Folder::with(".include \"text.s\"\n.text\nla a0, m\nli a7, 4\necall\n");
    folder.write("text.s", b".data\nm: .string \"\xa35\"\n");
    assert_eq!(folder.asmlab("run p.s --encoding windows-1250").succeeded().stdout, "Ł5");
    folder.asmlab("run p.s --encoding utf-8").ended(65, "`--encoding`");
    folder.asmlab("run p.s --encoding klingon").ended(2, "there is no encoding `klingon`");

    let unmarked: Vec<u8> = RISCV.encode_utf16().flat_map(u16::to_le_bytes).collect();
    folder.write("p.s", unmarked);
    assert!(folder.asmlab("run p.s").stderr.contains("`--encoding`"));
    folder.asmlab("run p.s -m riscv32").ended(65, "`--encoding`");
    assert_eq!(folder.asmlab("run p.s --encoding utf-16le").succeeded().stdout, "TEXT");
}

#[test]
fn input_is_bytes() {
    let folder = Folder::with(
        ".data\nb: .space 9\n.text\nli a0, 0\nla a1, b\nli a2, 9\nli a7, 63\necall\nmv a2, a0\nli a0, 1\nli a7, 64\necall\n",
    );
    for input in [&b"\xff\xfeA\0\r\0\n\0"[..], b"\xef\xbb\xbfA\r\n", b"\xe9\x1a"] {
        assert_eq!(folder.asmlab_with_input("run p.s", input).succeeded().bytes, input);
    }
}

#[test]
fn the_68000s_console_gives_back_what_is_typed() {
    let by_line =
        " org $1000\ns lea $2000,a1\n moveq #2,d0\n trap #15\n moveq #14,d0\n trap #15\n simhalt\n end s\n";
    let by_key = " org $1000\ns moveq #5,d0\n trap #15\n moveq #6,d0\n trap #15\n bra s\n end s\n";
    for source in [by_line, by_key] {
        for typed in ["£5 für Zoë", "Привет, Zoë"] {
            let folder = Folder::new();
            folder.write("p.x68", source);
            assert_eq!(folder.asmlab_with_input("run p.x68", typed.as_bytes()).succeeded().stdout, typed);
        }
    }
}
