//! Loading and running programs in memory.

use std::sync::Arc;

use asmlab_cardiac::{Cardiac, Contents};
use asmlab_core::{AssembleOptions, Assembly, BootOptions, MemoryLoader, Program, RawFile, Target};
use asmlab_session::{Ending, MemoryFiles, QueueHost, Session};

pub fn load_as(name: &str, source: impl AsRef<[u8]>) -> Assembly {
    let files = [RawFile::new(name, source.as_ref())];
    Cardiac.assemble(&files, &MemoryLoader::default(), &AssembleOptions::default())
}

/// The program in a source, in which `|` stands for a line feed.
#[track_caller]
pub fn program(source: &str) -> Program {
    let assembly = load_as("p.cardiac", source.replace('|', "\n"));
    assert!(!assembly.has_errors(), "{source}\n{:?}", assembly.diagnostics);
    assembly.program
}

/// Each diagnostic as its line, its severity and its message.
pub fn problems(source: &str) -> Vec<String> {
    let Assembly { program, diagnostics } = load_as("p.cardiac", source.replace('|', "\n"));
    let line = |span: Option<_>| program.sources.line_of(span.unwrap());
    diagnostics.iter().map(|it| format!("{} {:?}: {}", line(it.span()), it.severity, it.message)).collect()
}

pub fn cells(program: &Program) -> Vec<(u32, i16)> {
    Contents::of(program).cells.clone().into_iter().collect()
}

pub struct Ran {
    pub ending: Ending,
    /// The printed cards, with spaces between them.
    pub cards: String,
    pub warnings: Vec<String>,
    pub session: Session,
}

pub fn session(program: Program, input: &str) -> Session {
    let mut host = QueueHost::new(0, Box::new(MemoryFiles::default()));
    host.feed(input.replace('|', "\n").as_bytes());
    Session::boot(&Cardiac, Arc::new(program), &BootOptions::default(), host)
        .unwrap()
        .scripted(&[], Some(2000))
}

pub fn finish(mut session: Session) -> Ran {
    let (ending, output) = session.finished();
    let cards = String::from_utf8(output).unwrap().trim_end().replace('\n', " ");
    let warnings = session.machine.take_warnings().into_iter().map(|warning| warning.message).collect();
    Ran { ending, cards, warnings, session }
}

#[track_caller]
pub fn run(source: &str, input: &str) -> Ran {
    finish(session(program(source), input))
}

impl Ran {
    pub fn accumulator(&self) -> i64 {
        self.session.machine.registers()[0].signed()
    }

    pub fn shortage(&self) -> Option<&'static str> {
        if let Ending::Short(shortage) = self.ending { Some(shortage.name) } else { None }
    }

    #[track_caller]
    pub fn fault(&self) -> &str {
        let Ending::Fault(fault) = &self.ending else { panic!("no fault, but {:?}", self.ending) };
        &fault.message
    }
}
