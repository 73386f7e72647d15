//! What editors are told of calls, directives and registers is what the boards and the assemblers have.

use asmlab_core::{AssembleOptions, BootOptions, MemoryLoader, RawFile};
use asmlab_project::{Build, Key, Project, Settings};
use asmlab_registry::{Glossary, TARGETS};
use asmlab_session::{MemoryFiles, QueueHost, Session};

fn build(source: &str, machine: &str, dialect: Option<&str>) -> Build {
    let mut settings = Settings::for_machine(asmlab_registry::named(machine).unwrap());
    dialect.iter().for_each(|name| settings.set(Key::named("dialect").unwrap(), name).unwrap());
    let files = [RawFile::new("p.s", source.to_owned())];
    Project { files: &files, loader: &MemoryLoader::default(), settings: &settings }
        .build(AssembleOptions::default())
        .unwrap()
}

#[test]
fn the_calls_are_those_of_each_board() {
    let mut differences = Vec::new();
    for (machine, dialect, source) in [
        ("riscv32", "rars", "li a7, N\necall\n"),
        ("riscv32", "venus", "li a0, N\necall\n"),
        ("riscv32", "ripes", "li a7, N\necall\n"),
        ("mips", "mars", "li $v0, N\nsyscall\n"),
        ("mips", "spim", ".globl main\nmain: li $v0, N\nsyscall\njr $ra\n"),
        ("m68k", "", "start move.b #N,d0\n trap #15\n simhalt\n end start\n"),
    ] {
        let dialect = Some(dialect).filter(|name| !name.is_empty());
        let built = |number: i64| build(&source.replace('N', &number.to_string()), machine, dialect);
        let complaint = |number| {
            let (Build { target, program, .. }, host) =
                (built(number), QueueHost::new(0, Box::new(MemoryFiles::default())));
            let session = Session::boot(target, program.into(), &BootOptions::default(), host).unwrap();
            let (ending, output) = session.scripted(&[], Some(1000)).finished();
            format!("{ending} {}", output.escape_ascii()).replace(&number.to_string(), "N")
        };
        let (unknown, first) = (complaint(123), built(1));
        let listed = Glossary::of(first.target, &first.program).calls.unwrap().list;
        for number in (0..123).chain(listed.iter().map(|it| it.0)) {
            let is_missing = complaint(number) == unknown || complaint(number).contains("not supported");
            if listed.iter().any(|it| it.0 == number) == is_missing {
                differences.push(format!("{machine} {dialect:?} {number}: {:?}", complaint(number)));
            }
        }
    }
    assert!(differences.is_empty(), "{differences:#?}");
}

#[test]
fn the_directives_and_the_registers_are_known_to_each_assembler() {
    let mut unknown = Vec::new();
    for target in TARGETS {
        let messages = |word: &str| {
            let all = build(&format!(" {word} x,1\n"), target.name(), None).diagnostics;
            Vec::from_iter(all.iter().map(|it| it.message.replace(word, "WORD")))
        };
        let glossary = Glossary::of(*target, &Default::default());
        for (usage, _) in glossary.directives.iter().filter(|(usage, _)| !usage.starts_with("name ")) {
            let name = Glossary::name_in(usage).replace("/w/l", "");
            if messages(&name) == messages(if name.starts_with('.') { ".qqzz" } else { "qqzz" }) {
                unknown.push(format!("{} {name}", target.name()));
            }
        }
        let strange = glossary.registers.iter().filter(|(name, _)| target.register_named(name) != Some(name));
        unknown.extend(strange.map(|(name, _)| format!("{} {name}", target.name())));
    }
    assert!(unknown.is_empty(), "{unknown:?}");
}
