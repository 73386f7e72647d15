//! Which blocks make which program, and where mistakes are reported.

use asmlab_book::site;
use asmlab_core::MemoryLoader;

use crate::support::{assert_has, fence, messages, outputs, read};

fn print(address: &str) -> String {
    format!("ld a,({address})|out (1),a|halt")
}

#[test]
fn runs_share_labels_but_not_memory() {
    let changing = fence("z80 run", &format!("ld hl,cell|inc (hl)|{}", print("cell")));
    let page = [&changing, &changing, &fence("c", "int cell;"), &fence("Z80 hidden", "cell: db 'a'")]
        .map(String::as_str)
        .concat();
    assert_eq!(outputs(&[("p.md", &page)]), ["b", "b"]);
}

#[test]
fn machines_and_named_and_standalone_programs_stay_apart() {
    let own = |info: &str, letter: char| fence(info, &format!("{}|cell: db '{letter}'", print("cell")));
    let page = [
        own("z80 run", 'a'),
        own("z80 standalone", 'b'),
        fence("z80 run program=other", &print("cell")),
        fence("{.z80 program=other}", "cell: db 'c'"),
        fence("z80 ignore", "nonsense"),
        fence("riscv run", ".data|cell: .asciz \"d\"|.text|la a0, cell|li a7, 4|ecall"),
        fence("cpm run", "ld e,'e'|ld c,2|jp 5"),
    ];
    assert_eq!(outputs(&[("p.md", &page.concat())]), ["a", "b", "c", "d", "e"]);
}

#[test]
fn a_folder_is_one_program_in_the_order_of_its_names() {
    let address = |label: &str| fence("z80 run", &format!("{label}: ld a,'0'+{label}/5|out (1),a|halt"));
    let (first, second, third) =
        (address("first"), address("second"), address("third") + &fence("z80", "dw first"));
    assert_eq!(outputs(&[("10.md", &third), ("9.md", &second), ("README.md", &first)]), ["0", "1", "2"]);
    let separate = format!("---\nseparate: true\n---\n{second}");
    assert_eq!(outputs(&[("10.md", &third), ("9.md", &separate), ("README.md", &first)]), ["0", "0", "1"]);
    assert_eq!(outputs(&[("a.md", &first), ("b.md", &first)]), ["0", "0"], "pages that clash are apart");
}

#[test]
fn mistakes_point_at_the_markdown_however_the_fence_is_placed() {
    let page = "\u{feff}# Title\r\n\r\n- item\r\n\r\n  ~~~z80\r\n  nop\r\n  inc q\r\n  ~~~\r\n\r\n> ```z80\r\n> jp gone\r\n> ```\r\n```z80\r\nld a,999";
    let message = messages(&read(&[("a.md", &fence("z80", "nop")), ("b.md", page)]));
    assert_has(&message, &["b.md:7:", "b.md:11:", "b.md:14:"]);
    assert_eq!(message.matches("error").count(), 3, "{message}");
}

#[test]
fn wrong_attributes_are_errors_at_their_fence() {
    for (info, after, cause) in [
        ("z80 rn", "", "unknown key `rn`: did you mean `run`?"),
        ("z80 run=yes", "", "`run` takes no value"),
        ("z80 expect", "", "`expect` needs a value"),
        ("z80 steps=many", "", "needs a number"),
        ("z80 keys=a", "", "KEY@MILLISECONDS"),
        ("z80 dump=gone:4", "", "`gone` is neither a label nor an address"),
        ("z80 dump=9..1", "", "a dump goes forwards"),
        ("riscv screen=unit=3", "", "`unit` must be"),
        ("z80 solution", "", "no exercise comes before"),
        ("z80 exercise", "", "this exercise has no check"),
        ("z80 run", r#"{"expectedRegisters": {"t0": 1}}"#, "no register `t0`"),
        ("z80 run", r#"{"expectedRegisters": {"a": 256}}"#, "256 does not fit"),
        (
            "z80 run",
            r#"{"startingMemory": [{"address": 65535, "expected": "ab"}]}"#,
            "cannot be stored at 0x10000",
        ),
    ] {
        let testcase = if after.is_empty() { String::new() } else { fence("testcase", after) };
        assert_has(
            &messages(&read(&[("p.md", &format!("Text.\n\n{}{testcase}", fence(info, "nop")))])),
            &[cause, "p.md:3:1"],
        );
    }
    let page = fence("z80 run", "nop") + &fence("testcase", "{|\"expected\": 1|}");
    assert_has(&messages(&read(&[("p.md", &page)])), &["unknown field `expected`", "p.md:6:1"]);
    assert_has(&messages(&read(&[("p.md", &fence("z80 run", "db 1"))])), &["no instruction to start at"]);
}

#[test]
fn seeded_nonsense_never_panics() {
    let pieces = "```|```z80|```riscv|```testcase|```output|~~~| run| exercise| solution| standalone| hidden| trace| dump=0:4| dump_a_b\
                  | steps=50| input=\"|\\|\n|\n|\n|\n|\n\n|> |- |\t|\r|é|\0|\x1a|\u{feff}|a:|halt|jp a|.macro m|.endm|end|---|# |<details>|<!--|[a](|)|![|{}";
    let (pieces, mut random): (Vec<&str>, _) = (pieces.split('|').collect(), fastrand::Rng::with_seed(4));
    let mut built = 0;
    for _ in 0..3000 {
        let mut page = || {
            let mut soup = |most| {
                (0..random.usize(..most)).map(|_| pieces[random.usize(..pieces.len())]).collect::<String>()
            };
            format!("{}\n```z80 steps=9\n{}\nhalt\n```\n{}", soup(12), soup(3), soup(20))
        };
        let book = read(&[("a.md", &page()), ("b/c.md", &page())]);
        assert_eq!(messages(&book).contains("error"), book.has_errors());
        if !book.has_errors() {
            built += site::build(&book, &MemoryLoader::default(), Default::default())
                .ok()
                .unwrap()
                .files
                .len()
                .min(1);
        }
    }
    assert!(built > 100, "{built}");
}
