//! Assembling and running sources that are held in memory.

use std::sync::Arc;

use asmlab_boards::MIPS;
use asmlab_core::{
    AssembleOptions, Assembly, BootOptions, Colour, MemoryLoader, Program, RawFile, Target, parse_key_script,
};
use asmlab_session::{Ending, MemoryFiles, QueueHost, Session};

pub fn assemble(source: impl Into<Vec<u8>>, strict: bool) -> Assembly {
    let options = AssembleOptions { strict, ..AssembleOptions::default() };
    MIPS.assemble(&[RawFile::new("main.s", source)], &MemoryLoader::default(), &options)
}

/// The diagnostics as a user reads them.
pub fn messages(assembly: &Assembly) -> String {
    assembly.diagnostics.iter().map(|it| it.render(&assembly.program.sources, Colour::Off) + "\n").collect()
}

#[track_caller]
pub fn program(source: &str) -> Arc<Program> {
    let assembly = assemble(source, false);
    assert!(!assembly.has_errors(), "{}", messages(&assembly));
    Arc::new(assembly.program)
}

pub fn host() -> QueueHost {
    QueueHost::new(0, Box::new(MemoryFiles::default()))
}

/// What a run printed, followed by the fault that ended it, if one did.
#[track_caller]
pub fn run_with(source: &str, keys: &str, options: &BootOptions) -> String {
    let program = program(source);
    let session = Session::boot(&MIPS, program.clone(), options, host()).unwrap();
    let (ending, output) = session.scripted(&parse_key_script(keys).unwrap(), Some(2_000_000)).finished();
    String::from_utf8(output).unwrap()
        + &match ending {
            Ending::Fault(fault) => fault.diagnostic(&program).render(&program.sources, Colour::Off),
            Ending::Halt | Ending::Exit(0) => String::new(),
            other => panic!("{other:?}"),
        }
}

#[track_caller]
pub fn run(source: &str) -> String {
    run_with(source, "", &BootOptions::default())
}

#[track_caller]
pub fn assert_mentions(message: &str, parts: &[&str]) {
    for part in parts {
        assert!(message.contains(part), "{part:?} is missing from:\n{message}");
    }
}
