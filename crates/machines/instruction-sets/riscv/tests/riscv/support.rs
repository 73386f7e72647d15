//! Assembling and running sources that are held in memory.

use std::sync::Arc;

use asmlab_boards::RISCV32;
use asmlab_core::{
    Address, AssembleOptions, Assembly, BootOptions, Colour, Machine, MemoryLoader, Program, RawFile, Target,
    parse_key_script,
};
use asmlab_session::{Ending, MemoryFiles, QueueHost, Session};

/// Ends a program that a fault in the product has sent into an endless loop.
const MOST_STEPS: u64 = 5_000_000;

/// Links `files`, which may include any of `includable`. Each is a name and a text.
pub fn link(files: &[(&str, &str)], includable: &[(&str, &str)]) -> Assembly {
    let raw = |&(name, text): &(&str, &str)| RawFile::new(name, text);
    let mut loader = MemoryLoader::default();
    includable.iter().map(raw).for_each(|file| loader.insert(file));
    RISCV32.assemble(&files.iter().map(raw).collect::<Vec<_>>(), &loader, &AssembleOptions::default())
}

pub fn assemble(source: &str) -> Assembly {
    link(&[("main.s", source)], &[])
}

pub fn assemble_for(target: &dyn Target, source: impl Into<Vec<u8>>, options: &AssembleOptions) -> Assembly {
    target.assemble(&[RawFile::new("main.s", source)], &MemoryLoader::default(), options)
}

/// The diagnostics as a user reads them.
pub fn messages(assembly: &Assembly) -> String {
    let sources = &assembly.program.sources;
    let rendered = assembly.diagnostics.iter().map(|diagnostic| diagnostic.render(sources, Colour::Off));
    rendered.collect::<Vec<_>>().join("\n\n")
}

/// Where each error is, as `file:line`.
pub fn error_places(assembly: &Assembly) -> Vec<String> {
    let errors = assembly.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
    errors.map(|error| assembly.program.sources.place(error.span().expect("an error has a place"))).collect()
}

#[track_caller]
pub fn program(assembly: Assembly) -> Arc<Program> {
    assert!(!assembly.has_errors(), "{}", messages(&assembly));
    Arc::new(assembly.program)
}

pub fn host() -> QueueHost {
    QueueHost::new(0, Box::new(MemoryFiles::default()))
}

pub fn self_modifying() -> BootOptions {
    BootOptions { self_modifying: true, ..BootOptions::default() }
}

/// What a run is given besides its program.
#[derive(Default)]
pub struct Setup {
    pub input: &'static str,
    pub keys: &'static str,
    pub boot: BootOptions,
}

impl Setup {
    #[track_caller]
    pub fn run(&self, source: &str) -> Run {
        self.run_program(program(assemble(source)))
    }

    pub fn run_program(&self, program: Arc<Program>) -> Run {
        let mut session = self.start(program.clone());
        let (ending, output) = session.finished();
        Run { ending, output: String::from_utf8(output).unwrap(), machine: session.machine, program }
    }

    pub fn start(&self, program: Arc<Program>) -> Session {
        let mut host = host();
        host.feed(self.input.as_bytes());
        Session::boot(&RISCV32, program, &self.boot, host)
            .unwrap()
            .scripted(&parse_key_script(self.keys).unwrap(), Some(MOST_STEPS))
    }
}

#[track_caller]
pub fn run(source: &str) -> Run {
    Setup::default().run(source)
}

#[track_caller]
pub fn run_with_keys(source: &str, keys: &'static str) -> Run {
    Setup { keys, ..Setup::default() }.run(source)
}

#[track_caller]
pub fn run_with_input(source: &str, input: &'static str) -> Run {
    Setup { input, ..Setup::default() }.run(source)
}

/// A finished run.
pub struct Run {
    pub ending: Ending,
    pub output: String,
    pub machine: Box<dyn Machine>,
    program: Arc<Program>,
}

impl Run {
    /// The low 32 bits of each register, after a run that ended well.
    #[track_caller]
    pub fn registers<const N: usize>(&self, names: [&str; N]) -> [u32; N] {
        assert!(matches!(self.ending, Ending::Halt | Ending::Exit(0)), "{:?}", self.ending);
        let registers = self.machine.registers();
        names.map(|name| registers.iter().find(|register| register.name == name).unwrap().value as u32)
    }

    pub fn bytes(&self, address: Address, length: u32) -> Vec<u8> {
        (address..address + length).map(|address| self.machine.peek(address).unwrap()).collect()
    }

    /// The fault that ended the run, as a user reads it.
    #[track_caller]
    pub fn fault(&self) -> String {
        let Ending::Fault(fault) = &self.ending else { panic!("no fault, but {:?}", self.ending) };
        fault.diagnostic(&self.program).render(&self.program.sources, Colour::Off)
    }
}

#[track_caller]
pub fn assert_mentions(message: &str, parts: &[&str]) {
    for part in parts {
        assert!(message.contains(part), "{part:?} is missing from:\n{message}");
    }
}
