//! What GCC emits for ordinary C, against the same C compiled for the host.

use std::fs;

use super::have;
use crate::support::{Folder, Ran, finish, in_repository};

const GCC: &str = "riscv64-unknown-elf-gcc";
/// So that floats are rounded alike on both.
const EXACT: &str = "-ffp-contract=off -fno-math-errno";

#[test]
fn compiled_c_prints_what_it_prints_on_the_host() {
    if !have(&[GCC, "cc"]) {
        return;
    }
    let folder = Folder::new();
    for name in ["ordinary.c", "printing.c"] {
        folder.write(name, fs::read(in_repository(&format!("tests/programs/{name}"))).unwrap());
    }
    folder.tool("cc", &format!("{EXACT} ordinary.c printing.c -o host -lm"));
    let expected = finish(&mut folder.command(folder.path("host").to_str().unwrap(), ""), b"");
    assert!(expected.status == 42 && expected.stdout.lines().count() > 20);

    for target in ["", "-march=rv32imfd -mabi=ilp32d"] {
        for flags in [
            "-O0",
            "-O1 -fPIC -fcommon",
            "-O2",
            "-O2 -mcmodel=medany -mexplicit-relocs",
            "-O3 -g -funroll-loops -ffunction-sections -fdata-sections",
            "-Os -g3 -mcmodel=medany -fverbose-asm -fasynchronous-unwind-tables",
        ] {
            folder.tool(GCC, &format!("-S {EXACT} {target} {flags} ordinary.c printing.c"));
            for checks in ["", "--check"] {
                let ran = folder.asmlab(&format!("run printing.s ordinary.s {checks}"));
                assert_eq!(
                    (ran.status, ran.stderr.as_str(), &ran.stdout),
                    (42, "", &expected.stdout),
                    "{target} {flags} {checks}"
                );
            }
        }
    }
}

/// The host's library is the reference for ours.
#[test]
fn the_library_gives_what_glibc_gives() {
    if !have(&[GCC, "cc", "qemu-riscv32", "qemu-riscv64"]) || !cfg!(target_env = "gnu") {
        return;
    }
    let folder = Folder::new();
    folder.write("library.c", fs::read(in_repository("tests/programs/library.c")).unwrap());
    folder.tool("cc", "-ffp-contract=off library.c -o host -lm");
    let expected =
        |rounds| finish(&mut folder.command(folder.path("host").to_str().unwrap(), rounds), b"").bytes;
    let check = |ran: Ran, rounds, case: &str| {
        let expected = expected(rounds);
        let lines =
            |bytes: &[u8]| String::from_utf8_lossy(bytes).lines().map(str::to_owned).collect::<Vec<_>>();
        let difference =
            lines(&ran.bytes).into_iter().zip(lines(&expected)).find(|(ours, theirs)| ours != theirs);
        assert_eq!((ran.status, ran.stderr.as_str(), difference), (42, "", None), "{case}");
        assert!(ran.bytes == expected, "{case}");
    };
    for (width, target) in [(32, "-march=rv32imfd -mabi=ilp32d"), (64, "")] {
        folder.asmlab(&format!("asm library.c -m riscv{width} -o library.elf")).succeeded();
        check(
            finish(&mut folder.command(&format!("qemu-riscv{width}"), "library.elf 1000"), b""),
            "1000",
            "QEMU",
        );
        check(folder.asmlab("run library.elf --check -- 12"), "12", "an executable");

        let headers = in_repository("crates/machines/instruction-sets/riscv/src/asm/runtime/include");
        let flags = format!("-S -O1 {EXACT} {target} -nostdinc -iwithprefix include library.c -isystem");
        finish(folder.command(GCC, &flags).arg(headers), b"").succeeded();
        check(folder.asmlab("run library.s --check -- 12"), "12", "assembly");
    }
}

/// What Compiler Explorer leaves of a compiler's output: the code, and the labels with their data.
fn as_on_a_page(assembly: &str) -> String {
    let data = [
        ".ascii", ".asciz", ".string", ".byte", ".2byte", ".4byte", ".8byte", ".half", ".word", ".dword",
        ".quad", ".long", ".zero",
    ];
    let is_used = |label: &str| {
        let lines = assembly.lines().filter(|line| line.starts_with('\t') && !line.contains(".size"));
        lines
            .flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && !"_.".contains(c)))
            .any(|word| word == label)
    };
    let (mut page, mut has_label) = (String::new(), false);
    for line in assembly.lines() {
        let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        if let Some(label) = word.strip_suffix(':') {
            has_label = is_used(label) || !label.starts_with(".L") || label.starts_with(".LC");
            page.extend(has_label.then(|| format!("{line}\n")));
        } else if !word.starts_with(['.', '#']) || word == ".set" || (has_label && data.contains(&word)) {
            page += &format!("        {word:7} {}\n", rest.trim());
        }
    }
    page
}

#[test]
fn output_without_its_directives_prints_what_it_prints_on_the_host() {
    if !have(&[GCC, "clang", "cc"]) {
        return;
    }
    let folder = Folder::new();
    for name in ["ordinary.c", "printing.c"] {
        // A page does not show that a function is weak.
        let source = fs::read_to_string(in_repository(&format!("tests/programs/{name}"))).unwrap();
        folder.write(name, source.replace("__attribute__((weak))", "static"));
    }
    folder.tool("cc", &format!("{EXACT} ordinary.c printing.c -o host -lm"));
    let expected = finish(&mut folder.command(folder.path("host").to_str().unwrap(), ""), b"");
    for (compiler, flags) in [
        (GCC, "-O0"),
        (GCC, "-O2 -march=rv32gc -mabi=ilp32d"),
        ("clang", "-O0 --target=riscv32-unknown-elf -march=rv32gc -mabi=ilp32d"),
        ("clang", "-O2 --target=riscv64-unknown-linux-gnu -fPIE"),
    ] {
        folder.tool(compiler, &format!("-S {EXACT} {flags} ordinary.c printing.c"));
        for name in ["ordinary.s", "printing.s"] {
            folder.write(name, as_on_a_page(&String::from_utf8(folder.read(name)).unwrap()));
        }
        let ran = folder.asmlab("run ordinary.s printing.s --check").ended(42, "");
        assert_eq!(ran.stdout, expected.stdout, "{compiler} {flags}");
        assert_eq!(
            ran.stderr.matches("warning").count(),
            ran.stderr.matches("is not shown").count(),
            "{}",
            ran.stderr
        );
    }
}
