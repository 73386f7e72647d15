//! The settings, which have the same names in flags, specs, fences, the playground and `asmlab.toml`.

use std::time::Duration;

use asmlab_browser::{Runtime, answer_book, answer_playground};
use serde_json::json;

use crate::support::Folder;

const MAIN: &str = ".globl main\nmain: jal get\nli a7, 1\necall\nli a7, 10\necall\n";
const LIBRARY: &str = ".globl get\n.include \"base.inc\"\nget: li a0, BASE\naddi a0, a0, N\nret\n";
const SETTINGS: &str = "machine = 'riscv32'\nstart = 'main'\ninclude_dirs = ['inc']\ndefines = { N = 6 }\n";

fn project_files() -> [(&'static str, String); 4] {
    [
        ("asmlab.toml", format!("version = 1\nprogram = ['lib.s', 'main.s']\n{SETTINGS}")),
        ("lib.s", LIBRARY.into()),
        ("main.s", MAIN.into()),
        ("inc/base.inc", ".eqv BASE 100\n".into()),
    ]
}

fn project(at: &str) -> Folder {
    let folder = Folder::new();
    project_files().iter().for_each(|(name, text)| folder.write(&format!("{at}/{name}"), text));
    folder
}

#[test]
fn every_machine_takes_defines_and_include_folders() {
    for (machine, name, include, line) in [
        ("riscv32", "p.s", ".include \"x.inc\"", "addi a0, a0, @"),
        ("riscv64", "p.s", ".include \"x.inc\"", "addiw a0, a0, @"),
        ("mips", "p.s", ".include \"x.inc\"", "addi $a0, $a0, @"),
        ("m68k", "p.x68", " org $1000\ns: include 'x.inc'\n end s", " moveq #@,d0"),
        ("z80", "p.asm", " include \"x.inc\"", " ld a,@"),
        ("8080", "p.asm", " include \"x.inc\"", " mvi a,@"),
        ("cpm", "p.asm", " org 100h\n include \"x.inc\"", " ld a,@"),
        ("cardiac", "p.asm", " include \"x.inc\"", " CLA @"),
        ("gcc", "p.gcc", ".include \"x.inc\"", "LDC @"),
        ("ghc", "p.ghc", ".include \"x.inc\"", "mov a,@"),
    ] {
        let folder = Folder::new();
        folder.write(name, format!("{include}\n"));
        folder.write("named/x.inc", line.replace('@', "LIMIT") + "\n");
        folder.write("plain/x.inc", line.replace('@', "23") + "\n");
        let code = |flags: &str| folder.asmlab(&format!("disasm -m {machine} {name} {flags}"));
        assert_eq!(code("-I named -D LIMIT=0x17").succeeded().stdout, code("-I plain").succeeded().stdout);
        code("-I named").ended(65, "LIMIT");
        code("-D LIMIT").ended(65, "x.inc");
    }
}

#[test]
fn a_project_file_gives_the_whole_program_and_flags_overrule_it() {
    let folder = project(".");
    for (command, output) in [("run", "106"), ("run main.s", "106"), ("run lib.s -D N=7", "107")] {
        assert_eq!(folder.asmlab(command).succeeded().stdout, output, "{command}");
    }
    folder.write("other.s", "li a0, N");
    folder.asmlab("run other.s").ended(65, "`N`");
    assert!(folder.asmlab("asm --symbols -").succeeded().stdout.contains("00400000  get"));
    assert!(folder.asmlab_with_input("debug --script -", b"continue\n").stdout.contains("106"));
    assert_eq!(project("lab").asmlab("run lab/main.s").succeeded().stdout, "106");
}

#[test]
fn a_comment_overrules_the_project_file_and_a_flag_overrules_both() {
    let folder = Folder::new();
    folder.write("asmlab.toml", "version = 1\nprogram = 'p.s'\ndialect = 'rars'");
    folder.write("p.s", "# @dialect gnu\nli a0, 2 * 3\nli a7, 93\necall\n");
    folder.asmlab("run").ended(6, "");
    folder.asmlab("run --dialect rars --strict").ended(65, "RARS does not accept");
}

#[test]
fn a_spec_takes_them_and_ignores_the_project_file_of_a_student() {
    let folder = project("ann");
    folder.write("inc/base.inc", ".eqv BASE 200\n");
    let settings = SETTINGS.replace('6', "9");
    folder.write(
        "t.test.toml",
        format!("version = 1\nprogram = ['lib.s', 'main.s']\n{settings}[[test]]\nname = 't'\noutput = 209"),
    );
    folder.asmlab("test t.test.toml --program ann").succeeded();
}

#[test]
fn an_include_folder_reaches_a_submission_but_gives_away_no_solution() {
    let (folder, solution) = (Folder::new(), "li a0, 5\nli a7, 1\necall\n");
    folder.write(
        "lab/t.test.toml",
        "version = 1\nreference = 'inc/solution.s'\ninclude_dirs = ['.', 'inc']\n[[test]]\nname = 't'",
    );
    for name in ["lab/inc/solution.s", "lab/next.s", "elsewhere/print.s"] {
        folder.write(name, format!("# {name}\n{solution}"));
    }
    for (included, status) in [("print.s", 0), ("solution.s", 1), ("next.s", 1), ("t.test.toml", 1)] {
        folder.write("ann.s", format!(".include \"{included}\""));
        let ran = folder.asmlab("test lab/t.test.toml --program ann.s -I elsewhere").ended(status, "");
        assert_eq!(ran.stdout.contains("cannot include"), status == 1, "{ran:?}");
    }
}

#[test]
fn a_spec_and_a_fence_choose_a_layout() {
    let source = ".data\nx: .word 0\n.text\nla a0, x\nli a7, 1\necall\n";
    let folder = Folder::with(source);
    folder.write(
        "p.test.toml",
        "version = 1\nlayout = 'CompactTextAtZero'\n[[test]]\nname = 't'\noutput = 8192",
    );
    folder.write("page.md", format!("```riscv32 layout=CompactTextAtZero expect=8192\n{source}```\n"));
    folder.asmlab("test p.test.toml").succeeded();
    folder.asmlab("book test page.md").succeeded();
}

#[test]
fn a_fence_defines_a_constant() {
    let folder = Folder::new();
    folder.write("page.md", "```z80 define=N=65 expect=A\n ld a,N\n out (1),a\n halt\n```\n");
    folder.asmlab("book test page.md").succeeded();
}

#[test]
fn the_playground_links_the_files_of_a_project() {
    let files = project_files().map(|(name, text)| json!({ "name": name, "text": text }));
    let request = json!({ "project": { "machine": "riscv32", "files": files }, "checks": false });
    let mut runtime = Runtime::new(|| Duration::ZERO, || 0);
    let started = answer_playground(&mut runtime, "start", &request.to_string());
    assert_eq!(started.unwrap().unwrap(), r#"{"session":1,"diagnostics":[]}"#);
    answer_book(&mut runtime, "advance", r#"{"session":1}"#).unwrap().unwrap();
    assert_eq!(runtime.take_output(1), b"106");
}

#[test]
fn an_unknown_key_is_an_error_that_suggests_the_right_one() {
    let folder = Folder::with("li a0, 1");
    folder.write("asmlab.toml", "version = 1\nprogram = 'p.s'\ndialekt = 'gnu'");
    folder.write("p.test.toml", "version = 1\n\ndialekt = 'gnu'\n[[test]]\nname = 't'\noutput = 1");
    folder.write("page.md", "\n\n```riscv32 run dialekt=gnu\nnop\n```\n");
    for (command, status, file) in [
        ("run", 65, "asmlab.toml"),
        ("test p.test.toml", 65, "p.test.toml"),
        ("book test page.md", 65, "page.md"),
    ] {
        folder.asmlab(command).ended(status, "did you mean `dialect`?").ended(status, &format!("{file}:3"));
    }
    folder.asmlab("run p.s --dialekt gnu").ended(2, "--dialect");
}

#[test]
fn the_help_names_every_dialect() {
    let help = Folder::new().asmlab("run --help").succeeded().stdout;
    let list = help.split_once("--dialect").unwrap().1.split_once("[default").unwrap().0;
    for dialect in asmlab_registry::TARGETS.iter().flat_map(|target| target.facts().dialects) {
        assert!(list.split([' ', ',', ';', '\n']).any(|word| word == *dialect), "{dialect}");
    }
}
