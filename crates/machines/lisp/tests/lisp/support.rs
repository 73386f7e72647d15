//! Compiling and running a source.

use std::sync::Arc;

use asmlab_core::{AssembleOptions, Assembly, BootOptions, Colour, MemoryLoader, Program, RawFile, Target};
use asmlab_lisp::GCC;
use asmlab_session::{Ending, MemoryFiles, QueueHost, Session};

pub struct Ran {
    /// What it printed and then its value, or else `fault at LINE: MESSAGE`, on lines of their own.
    pub text: String,
    pub cycles: u64,
}

pub fn assemble_with(source: &str, others: &[(&str, &str)]) -> Assembly {
    let mut loader = MemoryLoader::default();
    others.iter().for_each(|&(name, text)| loader.insert(RawFile::new(name, text)));
    let options = AssembleOptions { records_references: true, ..AssembleOptions::default() };
    GCC.assemble(&[RawFile::new("test.lisp", source)], &loader, &options)
}

pub fn rendered(assembly: &Assembly) -> String {
    let all = assembly.diagnostics.iter().map(|it| it.render(&assembly.program.sources, Colour::Off) + "\n");
    all.collect()
}

pub fn compiled(source: &str) -> Program {
    let assembly = assemble_with(source, &[]);
    assert!(!assembly.has_errors(), "{source}\n{}", rendered(&assembly));
    assembly.program
}

/// The error is why the machine would not start.
pub fn run_with(program: Program, arguments: &[&str], most_steps: Option<u64>) -> Result<Ran, String> {
    let options =
        BootOptions { arguments: arguments.iter().map(|&it| it.to_owned()).collect(), ..Default::default() };
    let program = Arc::new(program);
    let host = QueueHost::new(0, Box::new(MemoryFiles::default()));
    let mut session = Session::boot(&GCC, program.clone(), &options, host)?.scripted(&[], most_steps);
    let (ending, output) = session.finished();
    let mut text = String::from_utf8(output).unwrap().replace("trace lambdaman: ", "");
    match ending {
        Ending::Halt => {}
        Ending::Fault(fault) => {
            let place = program.sources.place(program.placed_at(fault.address).unwrap().span);
            text += &format!("fault at {}: {}", place.trim_start_matches("test.lisp:"), fault.message);
            fault.notes.iter().for_each(|note| text += &format!("\n{note}"));
        }
        other => text += &format!("{other:?}"),
    }
    Ok(Ran { text: text.trim_end().to_owned(), cycles: session.machine.steps() })
}

pub fn run(source: &str) -> Ran {
    run_with(compiled(source), &[], None).unwrap()
}

/// The sources and the results in a table of `source => result`, whose entries end at their results' lines.
pub fn rows(table: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut rest = table;
    std::iter::from_fn(move || {
        let (source, after) = rest.split_once(" => ")?;
        let result;
        (result, rest) = after.split_once('\n').unwrap_or((after, ""));
        Some((source.trim(), result))
    })
}

/// In a result, ` | ` stands for the end of a line.
pub fn check_values(table: &str) {
    check_rows(table, |source| run(source).text.replace('\n', " | "));
}

pub fn check_rows(table: &str, result_of: impl Fn(&str) -> String) {
    let wrong: String = rows(table)
        .map(|(source, expected)| (source, expected, result_of(source)))
        .filter(|(_, expected, found)| expected != found)
        .map(|(source, expected, found)| format!("{source}\n  expected {expected}\n  found    {found}\n"))
        .collect();
    assert!(wrong.is_empty(), "{wrong}");
}
