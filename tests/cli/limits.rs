//! What lies past a limit is refused, under a cap on memory and on processor time. A failed write loses nothing.

use crate::support::{ASMLAB, EXIT, Folder, Ran, finish};

/// A gigabyte, and seconds enough for an unoptimised build on a slow machine.
pub const CAPS: &str = "ulimit -v 1000000; ulimit -t 60";

pub fn under(caps: &str, folder: &Folder, arguments: &str) -> Ran {
    let script = format!("{caps}; exec \"$0\" {arguments}");
    finish(folder.command("sh", "-c").args([&script, ASMLAB]), b"")
}

#[test]
fn a_source_past_a_limit_is_refused() {
    let nested = |open: &str, inner: &str, close: &str| open.repeat(50_000) + inner + &close.repeat(50_000);
    let doubling: String = (1..40).map(|n| format!(".eqv a{n} a{0} a{0}\n", n - 1)).collect();
    for (name, source) in [
        ("p.s", format!("li a0, {}", nested("(", "1", ")"))),
        ("p.s", format!("li a0, {}", nested("-", "1", ""))),
        ("p.s", ".macro m\nm\n.endm\nm\necall".to_owned()),
        ("p.s", ".data\n.space 4000000000\n.text\necall".to_owned()),
        ("p.s", format!(".eqv a0 1\n{doubling}li t0, a39\necall")),
        ("p.s", ".rept 100000000\n1:\n.endr\necall".to_owned()),
        ("p.s", ".rept 100000000\nfoo\n.endr\necall".to_owned()),
        ("p.mips", ".data\n.word 1:2000000000".to_owned()),
        ("p.z80", format!(" ld a,{}", nested("(", "1", ")"))),
        ("p.z80", " rept 60000\n rept 60000\n nop\n endm\n endm".to_owned()),
        ("p.x68", "m macro\n m\n endm\n m".to_owned()),
        ("p.x68", " dcb.l 2000000000,1".to_owned()),
        ("p.x68", format!(" move.l #{},d0", nested("(", "1", ")"))),
        ("p.gcc", ".rept 2000000000\nLDC 1\n.endr".to_owned()),
        ("p.lisp", nested("(+ 1 ", "1", ")")),
        ("p.cardiac", format!("CLA {}", nested("(", "1", ")"))),
    ] {
        let folder = Folder::new();
        folder.write(name, &source);
        let ran = under(CAPS, &folder, &format!("asm {name}"));
        assert!(
            ran.status == 65 && ran.stderr.contains(name),
            "{source:.60}: {} {:.500}",
            ran.status,
            ran.stderr
        );
    }
    under(CAPS, &Folder::new(), "asm -m z80 /dev/zero").ended(2, "64 MiB");
}

#[test]
fn a_guest_past_a_limit_is_stopped() {
    for (name, source, message) in [
        ("p.s", "more: li a0, 1000000\nli a7, 9\necall\nj more", "heap"),
        ("p.s", "deeper: addi sp, sp, -16\nsw ra, (sp)\njal deeper", "stack"),
        ("p.lisp", "(define (grow all) (grow (cons 1 all)))\n(grow '())", "memory"),
    ] {
        let folder = Folder::new();
        folder.write(name, source);
        under(CAPS, &folder, &format!("run {name}")).ended(70, message);
    }
    under(CAPS, &Folder::with(EXIT), "run p.s --screen width=1000000000").ended(2, "1024");
}

#[test]
fn a_full_disk_leaves_earlier_outputs_whole() {
    let folder = Folder::with(".rept 4000\naddi t0, t0, 1\n.endr\nli a7, 10\necall");
    folder.write("page.md", "words ".repeat(4000));
    // A cap on the size of files fails a write as a full disk does.
    let caps = "trap '' XFSZ; ulimit -f 1";
    for (arguments, output) in [
        ("asm p.s -o old.hex", "old.hex"),
        ("asm p.s --listing old.lst", "old.lst"),
        ("run p.s --report old.json", "old.json"),
        ("example ball --record old.gif", "old.gif"),
        ("lambdaman maze --width 99 -o old.txt", "old.txt"),
        ("book build page.md -o site", "site/index.html"),
    ] {
        folder.write(output, "earlier");
        under(caps, &folder, arguments).ended(2, "cannot write");
        assert_eq!(folder.read(output), b"earlier", "{arguments}");
    }
    folder.write("long.s", "nop\n".repeat(4000));
    let ran = under(caps, &folder, "rars nc a dump .text HexText old.txt long.s");
    assert!(ran.stdout.contains("Disk IO failed") && folder.read("old.txt") == b"earlier", "{}", ran.stdout);
    let names = folder.path("").read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    assert_eq!(names.filter(|name| name.to_string_lossy().starts_with(".asmlab")).count(), 0);
}
