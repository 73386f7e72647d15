//! From files to a program, with the tool's verdict and messages.
//!
//! A grader's result hangs on what the tool refuses, passes over and warns of, and in which order. So the
//! text is first read by its rules, up to the point where addresses come in. What is left is one plain
//! statement to a line, with no macro or include, and that goes to the machine's assembler.

mod directives;
mod forms;
mod lines;
mod messages;
mod statements;
mod tokens;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use asmlab_core::{Address, AssembleOptions, MemoryLoader, Program, RawFile, Span};

use self::lines::{Line, Unit};
pub(super) use self::messages::Message;
use self::messages::Messages;
use self::statements::Reader;
use self::tokens::Lexer;
use super::show::word_at;
use super::{Guest, Job};

const PROJECT_EXTENSIONS: [&str; 2] = ["asm", "s"];

/// Where a plain statement came from.
pub(super) struct Origin {
    /// The file that was named on the command line, even for a line that it includes.
    unit: Rc<str>,
    line: Rc<Line>,
    /// The line of the outermost macro call that led here.
    call: Option<usize>,
    /// The mnemonic as it was written, if the statement is a basic instruction.
    pub basic_mnemonic: Option<String>,
}

/// For each file that the assembler was given, the origin of each line.
pub(super) struct Origins(Vec<Vec<Origin>>);

/// The tool's report of warnings and errors, and the program unless they were fatal.
pub(super) fn assemble(job: &Job) -> (String, Option<(Program, Origins)>) {
    let mut messages = Messages::default();
    let assembled = read(job, &mut messages).and_then(|(files, origins)| {
        let program = encode(job, &files, &origins, &mut messages);
        let is_refused = messages.has_errors() || (job.words.warnings_are_errors && messages.has_warnings());
        (!is_refused).then_some((program, origins))
    });
    (messages.to_string(), assembled)
}

fn read(job: &Job, messages: &mut Messages) -> Option<(Vec<RawFile>, Origins)> {
    let lexer = Lexer::new(job);
    let paths = paths(job);
    let mut units =
        paths.iter().map(|path| Unit::read(path, &lexer, messages)).collect::<Option<Vec<_>>>()?;
    let main = job.words.files.first().map(|file| absolute(Path::new(file)));
    if let Some(index) = paths.iter().position(|path| Some(path) == main.as_ref()) {
        units[..=index].rotate_right(1);
    }
    let mut reader = Reader::new(job, &lexer, messages);
    let (files, origins) = units.iter().map(|unit| reader.read(unit)).unzip();
    reader.finish().then_some((files, Origins(origins)))
}

/// The files to assemble. The tools pass over a folder, and over a file with no extension.
fn paths(job: &Job) -> Vec<String> {
    let named: Vec<PathBuf> = job.words.files.iter().map(|file| absolute(Path::new(file)).into()).collect();
    let mut found = Vec::new();
    if let Some(folder) = named.first().and_then(|main| main.parent()).filter(|_| job.words.is_project) {
        // The order is the file system's, as it is in the tools, and it decides the addresses.
        let entries: Vec<PathBuf> =
            folder.read_dir().into_iter().flatten().flatten().map(|it| it.path()).collect();
        for wanted in PROJECT_EXTENSIONS {
            let matches =
                |path: &&PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(wanted));
            found.extend(entries.iter().filter(matches).cloned());
        }
    }
    for path in named.into_iter().skip(job.words.is_project.into()) {
        if !found.contains(&path) {
            found.push(path);
        }
    }
    found
        .iter()
        .filter(|path| path.extension().is_some() && !path.is_dir())
        .map(|path| absolute(path))
        .collect()
}

/// A path as Java shows it: `.` and `..` stay, and doubled slashes go.
fn absolute(path: &Path) -> String {
    let whole = std::env::current_dir().unwrap_or_default().join(path);
    let mut characters: Vec<char> = whole.to_string_lossy().chars().collect();
    characters.dedup_by(|next, previous| (*previous, *next) == ('/', '/'));
    characters.into_iter().collect()
}

fn encode(job: &Job, files: &[RawFile], origins: &Origins, messages: &mut Messages) -> Program {
    let options = AssembleOptions {
        dialect: job.target.dialects().first().map(|&native| native.to_owned()),
        as_original: true,
        layout: job.words.layout,
        delay_slots: job.words.delay_slots,
        ..AssembleOptions::default()
    };
    let assembly = job.target.assemble(files, &MemoryLoader::default(), &options);
    let mut program = assembly.program;
    for error in assembly.diagnostics.into_iter().filter(|diagnostic| diagnostic.is_error()) {
        messages.add(match error.span().and_then(|span| origins.of(&program, span)) {
            Some(origin) => origin.line.error(0, error.message),
            None => Message::unplaced(error.message),
        });
    }
    let main = program.symbols.iter().find(|symbol| symbol.global && symbol.name == "main");
    if let Some(main) = main.filter(|main| job.words.starts_at_main && job.layout().is_text(main.address)) {
        program.entry = main.address;
    }
    program
}

impl Origins {
    fn of(&self, program: &Program, span: Span) -> Option<&Origin> {
        let file = program.sources.files().position(|(id, _)| id == span.file)?;
        self.0.get(file)?.get(program.sources.line_of(span) - 1)
    }
}

impl Guest {
    /// The statement behind an instruction that is still as it was assembled, and whether it is its first.
    pub(super) fn statement_at(&self, address: Address) -> Option<(&Origin, bool)> {
        let placed = self.program.placed_at(address)?;
        let assembled = self.program.bytes_at(address).first_chunk().copied().map(u32::from_le_bytes);
        let is_instruction = placed.content == Some(asmlab_core::Content::Code)
            && assembled == word_at(self.machine.as_ref(), address);
        let origin = self.origins.of(&self.program, placed.span).filter(|_| is_instruction)?;
        Some((origin, placed.address == address))
    }
}

impl Origin {
    pub(super) fn line(&self) -> usize {
        self.call.unwrap_or(self.line.number)
    }

    /// The source as a listing shows it.
    pub(super) fn text(&self) -> String {
        match self.call {
            Some(_) => format!("<{}> {}", self.line.number, self.line.text.trim()),
            None => self.line.text.clone(),
        }
    }

    /// Only the first instruction of a statement knows its line within a macro.
    pub(super) fn run_time_error(&self, is_first: bool, text: String) -> Message {
        let error = Message { file: self.unit.clone(), line: self.line(), ..Message::unplaced(text) };
        match self.call.filter(|_| is_first) {
            Some(call) => Message { calls: vec![call], line: self.line.number, ..error },
            None => error,
        }
    }
}
