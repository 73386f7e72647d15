//! The verdict of RARS or MARS on a source. The stand-ins give it in the tool's words, and `--strict` in ours.
//!
//! A grader's result hangs on what the tool refuses, passes over and warns of, and in which order. So the
//! text is first read by its rules, up to the point where addresses come in. What is left is one plain
//! statement to a line, with no macro or include, and that goes to the machine's assembler.

mod directives;
mod forms;
mod language;
mod lines;
mod messages;
mod statements;
mod tokens;

use std::collections::BTreeSet;
use std::rc::Rc;

use asmlab_core::{AssembleOptions, Assembly, Diagnostic, Loader, Program, RawFile, Span};

use self::lines::{Line, Unit};
use self::statements::Reader;
use self::tokens::Lexer;
use crate::original::Original;

pub use self::messages::{Message, Messages};

/// Where a plain statement came from.
pub struct Origin {
    /// The file that was named on the command line, even for a line that it includes.
    unit: Rc<str>,
    line: Rc<Line>,
    /// The line of the outermost macro call that led here.
    call: Option<usize>,
    /// The mnemonic as it was written, if the statement is a basic instruction.
    pub basic_mnemonic: Option<String>,
}

/// For each file that the assembler was given, the origin of each line.
pub struct Origins(Vec<Vec<Origin>>);

#[derive(Clone, Copy)]
pub struct Rules {
    pub original: &'static dyn Original,
    /// Whether registers have 64 bits.
    pub is_wide: bool,
    /// Whether pseudo-instructions are refused.
    pub basic_only: bool,
}

impl Rules {
    /// The plain statements of `files`, with the one at `main` put first. `None` after errors.
    pub fn read(
        self,
        files: &[RawFile],
        main: usize,
        loader: &dyn Loader,
        defines: &[(String, i64)],
        messages: &mut Messages,
    ) -> Option<(Vec<RawFile>, Origins)> {
        let lexer = Lexer::new(self);
        let unit = |file| Unit::read(file, loader, defines, &lexer, messages);
        let mut units = files.iter().map(unit).collect::<Option<Vec<_>>>()?;
        units.get_mut(..=main).into_iter().for_each(|before| before.rotate_right(1));
        let mut reader = Reader::new(&lexer, messages);
        let (files, origins) = units.iter().map(|unit| reader.read(unit)).unzip();
        reader.finish().then_some((files, Origins(origins)))
    }

    /// Under `--strict`, adds the tool's errors to an assembly that has none of its own.
    pub fn enforce(
        self,
        assembly: &mut Assembly,
        files: &[RawFile],
        loader: &dyn Loader,
        options: &AssembleOptions,
    ) {
        if !options.strict || assembly.has_errors() {
            return;
        }
        let mut messages = Messages::default();
        self.read(files, 0, loader, &options.defines, &mut messages);
        let (tool, sources) = (self.original.tool().name(), &assembly.program.sources);
        let mut told = BTreeSet::new();
        for message in messages.errors.iter().filter(|it| told.insert((&it.file, it.line))) {
            let cause = message.text.lines().last().unwrap_or_default();
            let error = Diagnostic::unplaced(format!("{tool} does not accept this: {cause}"));
            let error =
                message.span_in(sources).into_iter().fold(error, |error, span| error.with_related(span, ""));
            assembly.diagnostics.push(error.with_note("asmlab does, without `--strict`"));
        }
    }
}

impl Origins {
    /// The origin of a place in the program that the plain statements made.
    pub fn of(&self, program: &Program, span: Span) -> Option<&Origin> {
        let file = program.sources.files().position(|(id, _)| id == span.file)?;
        self.0.get(file)?.get(program.sources.line_of(span) - 1)
    }
}

impl Origin {
    /// An error of the assembler's on this statement.
    pub fn error(&self, text: String) -> Message {
        self.line.error(0, text)
    }

    /// The line in the file, which for a macro is that of its use.
    pub fn line(&self) -> usize {
        self.call.unwrap_or(self.line.number)
    }

    /// The source as a listing shows it.
    pub fn text(&self) -> String {
        match self.call {
            Some(_) => format!("<{}> {}", self.line.number, self.line.text.trim()),
            None => self.line.text.clone(),
        }
    }

    /// Only the first instruction of a statement knows its line within a macro.
    pub fn run_time_error(&self, is_first: bool, text: String) -> Message {
        let error = Message { file: self.unit.clone(), line: self.line(), ..Message::unplaced(text) };
        match self.call.filter(|_| is_first) {
            Some(call) => Message { calls: vec![call], line: self.line.number, ..error },
            None => error,
        }
    }
}
