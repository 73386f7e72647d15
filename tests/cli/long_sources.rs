//! A finite source assembles, or is refused in words that name the limit.

use crate::support::Folder;

const LINKS: usize = 3000;

#[test]
fn a_long_chain_of_later_constants_assembles_on_every_machine() {
    for (machine, first, link, last) in [
        ("riscv32", ".data\n.half c0", ".equ THIS, NEXT + 1", ".equ THIS, 7"),
        ("mips", ".data\nx: .half c0", "THIS = -(-1 - NEXT)", "y: THIS = y - x + 5"),
        ("z80", " dw c0", "THIS equ NEXT+1", "THIS equ 7"),
        ("m68k", " dc.b c0&255,c0>>8", "THIS equ NEXT+1", "THIS equ 7"),
    ] {
        let line = |text: &str, n: usize| {
            text.replace("THIS", &format!("c{n}")).replace("NEXT", &format!("c{}", n + 1))
        };
        let links: Vec<String> = (0..LINKS).map(|n| line(link, n)).collect();
        let folder = Folder::with(format!("{first}\n{}\n{}\n", links.join("\n"), line(last, LINKS)));
        let section = if first.starts_with(".data") { "--section data" } else { "" };
        folder.asmlab(&format!("asm p.s -m {machine} {section} -o p.bin")).succeeded();
        assert_eq!(folder.read("p.bin"), (LINKS as u16 + 7).to_le_bytes(), "{machine}");
    }
}

#[test]
fn long_lines_and_long_chains_of_equivalents_assemble() {
    let chain: String = (0..LINKS).map(|n| format!(".eqv e{n} e{}\n", n + 1)).collect();
    let line = vec!["ONE"; 65536].join(",");
    let folder = Folder::with(format!(
        ".eqv ONE 1\n{chain}.eqv e{LINKS} 1\n.macro all\n.byte {line}\n.end_macro\n.data\n.byte {line}\nall\n.byte e0\n"
    ));
    folder.asmlab("asm p.s -m riscv32 --section data -o p.bin").succeeded();
    assert_eq!(folder.read("p.bin"), [1; 2 * 65536 + 1]);
}

#[test]
fn a_refusal_names_the_circle_or_the_limit() {
    let doubling: String = (0..30).map(|n| format!(".eqv e{n} e{0} e{0}\n", n + 1)).collect();
    for (source, words) in [
        (".equ a, b + 1\n.equ b, a + 1\nli t0, a", "round in a circle"),
        (".eqv a b\n.eqv b a\nli t0, a", "round in a circle"),
        (".data\na: .space 1 - (b - a)\nb: .byte 0", "after 100 passes, which is the limit"),
        (&format!("{doubling}.data\n.byte e0"), "the limit is 1000000 added tokens"),
        (".macro down n\n.if \\n\ndown (\\n - 1)\n.endif\n.endm\ndown 250", "more than 200 deep"),
    ] {
        let ran = Folder::with(source).asmlab("asm p.s -m riscv32").ended(65, words);
        assert!(!ran.stderr.contains("never"), "{}", ran.stderr);
    }
}
