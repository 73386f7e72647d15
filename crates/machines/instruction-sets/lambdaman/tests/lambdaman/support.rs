use std::sync::Arc;

use asmlab_core::{
    AssembleOptions, Assembly, BootOptions, Colour, MemoryLoader, Program, RawFile, Sources, Target,
};
use asmlab_lambdaman::game::Map;
use asmlab_lambdaman::{ContestTarget, gcc};
use asmlab_session::{Ending, MemoryFiles, QueueHost, Session};

pub static GCC: ContestTarget<gcc::Instruction> = ContestTarget::new(None);

/// A bar in a source stands for a line feed.
pub fn assemble(target: &dyn Target, source: &str, strict: bool) -> Assembly {
    let mut loader = MemoryLoader::default();
    loader.insert(RawFile::new("seven.inc", "SEVEN = 7"));
    let files = [RawFile::new("p", source.replace(" | ", "\n"))];
    target.assemble(&files, &loader, &AssembleOptions { strict, ..AssembleOptions::default() })
}

pub fn messages(assembly: &Assembly) -> String {
    assembly.diagnostics.iter().map(|it| it.render(&assembly.program.sources, Colour::Off)).collect()
}

#[track_caller]
pub fn program(target: &dyn Target, source: &str) -> Arc<Program> {
    let assembly = assemble(target, source, false);
    assert!(!assembly.has_errors(), "{}", messages(&assembly));
    Arc::new(assembly.program)
}

pub fn session(
    target: &'static dyn Target,
    program: &Arc<Program>,
    arguments: &[&str],
    limit: Option<u64>,
) -> Session {
    let options =
        BootOptions { arguments: arguments.iter().map(|&it| it.into()).collect(), ..BootOptions::default() };
    let host = QueueHost::new(0, Box::new(MemoryFiles::default()));
    Session::boot(target, program.clone(), &options, host).unwrap().scripted(&[], limit)
}

/// The output, and then the fault as it would be shown.
#[track_caller]
pub fn run(target: &'static dyn Target, source: &str, arguments: &[&str]) -> String {
    let program = program(target, source);
    let (ending, output) = session(target, &program, arguments, None).finished();
    let ending = match ending {
        Ending::Fault(fault) => fault.diagnostic(&program).render(&program.sources, Colour::Off),
        Ending::Limit(_) => "limit".to_owned(),
        _ => String::new(),
    };
    (String::from_utf8(output).unwrap() + &ending).trim_end().to_owned()
}

pub fn read_map(text: impl Into<Vec<u8>>) -> Result<Map, String> {
    let mut sources = Sources::default();
    let map = Map::read(&RawFile::new("m.txt", text), &mut sources);
    map.map_err(|errors| errors.iter().map(|error| error.render(&sources, Colour::Off)).collect())
}
