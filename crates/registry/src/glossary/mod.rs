//! What registers, directives and system calls mean, for editors. Instructions are explained by their own tables.
//!
//! Each text file has sections that start with `[name]`, and in them lines of the form `term: meaning`.

use asmlab_core::{Form, Program, Target};
use asmlab_risc::Simulator;

const RISC: &str = include_str!("risc.txt");
const M68K: &str = include_str!("m68k.txt");
const Z80: &str = include_str!("z80.txt");
const SMALL: &str = include_str!("small.txt");

#[derive(Default)]
pub struct Glossary {
    /// Each by its usual name.
    pub registers: Vec<Form>,
    /// What a register's other name has before its number.
    pub numbered: &'static [&'static str],
    /// Each as its usage, which has the directive as its first word other than `name`.
    pub directives: Vec<Form>,
    pub calls: Option<Calls>,
}

/// The system calls of a board, and how a source makes one.
pub struct Calls {
    pub instructions: &'static [&'static str],
    /// What their operand must be.
    pub operand: Option<i64>,
    /// The register that holds the number. Without one, the operand is the number.
    pub register: Option<&'static str>,
    /// The instructions that put a constant there.
    pub setters: &'static [&'static str],
    pub list: Vec<(i64, String)>,
}

impl Glossary {
    /// That of a machine, on the board that `program` is for.
    pub fn of(target: &dyn Target, program: &Program) -> Self {
        let own = |text, name: &str, calls| Self {
            registers: section(text, &format!("{name} registers")),
            numbered: &[],
            directives: section(text, &format!("{name} directives")),
            calls,
        };
        let risc = |name, numbered, calls| {
            let mut glossary = Self { numbered, ..own(RISC, name, calls) };
            glossary.directives.extend(section(RISC, "directives"));
            glossary
        };
        match target.name() {
            "riscv32" | "riscv64" => risc("riscv", &["x", "f"], riscv_calls(Simulator::of(program))),
            "mips" => risc("mips", &["$"], Some(mips_calls(Simulator::of(program)))),
            "m68k" => {
                let (setters, list) = (&["move", "moveq"], numbered(M68K, "tasks"));
                let calls =
                    Calls { instructions: &["trap"], operand: Some(15), register: Some("d0"), setters, list };
                own(M68K, "m68k", Some(calls))
            }
            "z80" | "8080" | "cpm" => {
                let (instructions, list) = (&["call", "jp", "jmp"], numbered(Z80, "bdos"));
                let calls = Calls {
                    instructions,
                    operand: Some(5),
                    register: Some("c"),
                    setters: &["ld", "mvi"],
                    list,
                };
                let mut glossary = own(Z80, "z80", Some(calls));
                glossary.registers.retain(|(name, _)| target.register_named(name).is_some());
                glossary
            }
            name @ ("gcc" | "ghc") => {
                let list = numbered(SMALL, "interrupts");
                let calls =
                    Calls { instructions: &["int"], operand: None, register: None, setters: &[], list };
                let directives = section(SMALL, "contest directives");
                Self { directives, ..own(SMALL, name, (name == "ghc").then_some(calls)) }
            }
            name => own(SMALL, name, None),
        }
    }

    /// The usages of a directive, which may be written in any letter case, with a dot or without.
    pub fn directive(&self, word: &str) -> Vec<Form> {
        let bare = |word: &str| word.trim_start_matches('.').split('.').next().map(str::to_ascii_lowercase);
        let own = self.directives.iter().filter(|(usage, _)| bare(Self::name_in(usage)) == bare(word));
        own.cloned().collect()
    }

    /// The directive that a usage is about.
    pub fn name_in(usage: &str) -> &str {
        usage.split(' ').find(|word| *word != "name").unwrap_or(usage)
    }
}

fn riscv_calls(simulator: Simulator) -> Option<Calls> {
    let sections: &[&str] = match simulator {
        Simulator::Virt => return None,
        Simulator::Venus => &["venus"],
        Simulator::Ripes => &["ripes", "files", "linux"],
        Simulator::QtRvSim => &["files", "linux", "qtrvsim"],
        _ => &["console", "tools", "rars", "files"],
    };
    let renamed = |text: String| {
        let names = [("$v0", "a0"), ("$f12", "fa0"), ("$f0", "fa0"), ("$", "")];
        names.iter().fold(text, |text, (mips, riscv)| text.replace(mips, riscv))
    };
    let mut calls = risc_calls(&["ecall"], if simulator == Simulator::Venus { "a0" } else { "a7" }, sections);
    calls.list = calls.list.into_iter().map(|(number, text)| (number, renamed(text))).collect();
    Some(calls)
}

fn mips_calls(simulator: Simulator) -> Calls {
    let own: &[&str] = if simulator == Simulator::Spim { &["spim"] } else { &["tools", "mars"] };
    risc_calls(&["syscall"], "$v0", &[&["console", "mips"], own].concat())
}

fn risc_calls(instructions: &'static [&'static str], register: &'static str, sections: &[&str]) -> Calls {
    let mut list = Vec::from_iter(sections.iter().flat_map(|name| numbered(RISC, name)));
    list.sort();
    Calls {
        instructions,
        operand: None,
        register: Some(register),
        setters: &["li", "addi", "addiu", "ori"],
        list,
    }
}

/// A term may be several with commas between them, if it has no other spaces.
fn section(text: &str, name: &str) -> Vec<Form> {
    let heading = format!("[{name}]");
    let lines = text.lines().skip_while(|line| *line != heading).skip(1);
    let entries = lines.take_while(|line| !line.starts_with('[')).filter_map(|line| line.split_once(": "));
    let forms = |(terms, meaning): (&str, &str)| {
        let is_list = !terms.replace(", ", "").contains(' ');
        Vec::from_iter(
            terms.split(if is_list { ", " } else { "\n" }).map(|term| (term.into(), meaning.into())),
        )
    };
    entries.flat_map(forms).collect()
}

fn numbered(text: &str, name: &str) -> Vec<(i64, String)> {
    section(text, name)
        .into_iter()
        .filter_map(|(number, meaning)| Some((number.parse().ok()?, meaning)))
        .collect()
}
