//! The manual, against the program that it describes.

use std::fs;

use crate::support::{ASMLAB, Folder, Ran, finish, in_repository};

const MACHINES: [&str; 9] = ["riscv32", "riscv64", "mips", "m68k", "z80", "8080", "cardiac", "gcc", "ghc"];

fn on_the_manual(folder: &Folder, arguments: &str) -> Ran {
    finish(folder.command(ASMLAB, arguments).arg(in_repository("docs")), b"").succeeded()
}

pub fn pages() -> Vec<(String, String)> {
    let paths = in_repository("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let pages = paths
        .filter(|path| path.extension().is_some_and(|it| it == "md"))
        .chain([in_repository("README.md")]);
    pages
        .map(|path| (path.file_name().unwrap().display().to_string(), fs::read_to_string(path).unwrap()))
        .collect()
}

#[test]
fn it_builds_with_no_broken_link_and_its_examples_give_what_it_says() {
    let folder = Folder::new();
    let built = on_the_manual(&folder, "book build -o site");
    assert!(
        built.stderr.matches("warning").count() == built.stderr.matches("lacks the browser").count(),
        "{built:?}"
    );
    let tested = on_the_manual(&folder, "book test").stdout;
    for page in
        ["riscv.md", "mips.md", "m68k-assembly.md", "z80.md", "cpm.md", "cardiac.md", "gcc-ghc.md", "lisp.md"]
    {
        assert!(tested.contains(page), "{page} has no example that runs:\n{tested}");
    }
}

#[test]
fn its_first_page_leads_to_every_other() {
    let index = fs::read_to_string(in_repository("docs/index.md")).unwrap();
    for (name, _) in pages()
        .into_iter()
        .filter(|(name, _)| !["index.md", "README.md", "SUMMARY.md"].contains(&name.as_str()))
    {
        assert!(index.contains(&format!("]({name})")), "{name}");
    }
}

#[test]
fn the_lists_of_instructions_are_those_of_the_tables() {
    for machine in MACHINES {
        let page = format!("docs/reference/{machine}.md");
        let printed = Folder::new().asmlab(&format!("reference {machine}")).succeeded().stdout;
        let is_current = fs::read_to_string(in_repository(&page)).unwrap() == printed;
        assert!(is_current, "run `cargo run -- reference {machine} > {page}`");
    }
}

#[test]
fn one_instruction_is_explained() {
    let folder = Folder::new();
    assert!(folder.asmlab("reference mips SH").succeeded().stdout.contains("store a halfword"));
    assert!(folder.asmlab("reference z80 DJNZ").stdout.starts_with("djnz label\n"));
    assert!(folder.asmlab("reference z80 jnz").stdout.contains("jump if the condition holds"));
    folder.asmlab("reference z80 jal").ended(2, "z80 has no instruction `jal`");
}

#[test]
fn every_flag_in_its_commands_is_one_that_the_subcommand_has() {
    let (folder, mut checked) = (Folder::new(), 0);
    for (name, text) in pages() {
        let commands = text.split(['\n', '`']).filter_map(|part| part.trim().strip_prefix("asmlab "));
        for command in commands.filter(|command| command.contains(" --")) {
            let words: Vec<_> = command.split("   ").next().unwrap().split([' ', '[', ']', '=']).collect();
            let depth = if ["book", "lambdaman"].contains(&words[0]) { 2 } else { 1 };
            let help = folder.asmlab(&format!("help {}", words[..depth].join(" "))).stdout;
            for flag in words.iter().filter(|word| word.starts_with("--") && word.len() > 2) {
                assert!(
                    help.split([' ', '\n', ']']).any(|word| word == *flag),
                    "{name}: {flag} in `{command}`"
                );
                checked += 1;
            }
        }
    }
    assert!(checked > 30, "{checked}");
}

#[test]
fn completions_and_man_pages_know_the_flags() {
    let folder = Folder::new();
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = folder.asmlab(&format!("completions {shell}")).succeeded().stdout;
        assert!(script.contains("max-steps"), "{shell}");
        assert!(shell != "bash" || (script.contains("riscv64 mips") && script.contains("snake")));
    }
    folder.asmlab("man -o pages").succeeded();
    for (page, text) in
        [("asmlab", "asmlab\\-run(1)"), ("asmlab-run", "max\\-steps"), ("asmlab-book-serve", "port")]
    {
        assert!(String::from_utf8(folder.read(&format!("pages/{page}.1"))).unwrap().contains(text), "{page}");
    }
}

#[test]
fn a_picture_is_not_given_the_name_of_another_format() {
    Folder::new().asmlab("example ball --record b.png").ended(2, "this writes a GIF");
}
