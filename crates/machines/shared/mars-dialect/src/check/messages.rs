//! Errors and warnings in the tools' format.

use std::fmt;
use std::rc::Rc;

use asmlab_core::{Sources, Span};

const MOST_ERRORS: usize = 200;
/// The tools have no limit, but a repeat count should not fill the memory.
pub(super) const MOST_WARNINGS: usize = 1 << 16;

#[derive(Clone, Default)]
pub struct Message {
    pub(super) is_warning: bool,
    pub(super) file: Rc<str>,
    /// The lines of the macro calls that led here, the outermost first.
    pub(super) calls: Vec<usize>,
    /// 0 if there is none, and likewise the column.
    pub(super) line: usize,
    pub(super) column: usize,
    pub(super) text: String,
}

impl Message {
    /// An error with no file.
    pub fn unplaced(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    /// Its line among the sources of a program, without the indentation.
    pub(super) fn span_in(&self, sources: &Sources) -> Option<Span> {
        let (id, file) = sources.files().find(|(_, file)| *file.name == *self.file && self.line > 0)?;
        let line = file.line_range(self.line);
        Some(Span::new(id, line.end - file.text[line.clone()].trim_start().len()..line.end))
    }
}

impl fmt::Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} in {}", if self.is_warning { "Warning" } else { "Error" }, self.file)?;
        if self.line > 0 {
            let calls: String = self.calls.iter().map(|line| format!("{line}->")).collect();
            write!(out, " line {calls}{}", self.line)?;
        }
        if self.column > 0 {
            write!(out, " column {}", self.column)?;
        }
        writeln!(out, ": {}", self.text)
    }
}

/// What the tool has to say of a source.
#[derive(Default)]
pub struct Messages {
    warnings: Vec<Message>,
    pub(super) errors: Vec<Message>,
}

impl Messages {
    /// Adds one, up to the tool's limit.
    pub fn add(&mut self, message: Message) {
        if self.errors.len() == MOST_ERRORS {
            let notice = Message::unplaced(format!("Error Limit of {MOST_ERRORS} exceeded."));
            self.errors.push(Message { line: message.line, column: message.column, ..notice });
        } else if !self.is_full() && !message.is_warning {
            self.errors.push(message);
        } else if !self.is_full() && self.warnings.len() < MOST_WARNINGS {
            self.warnings.push(message);
        }
    }

    pub fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    pub fn has_warnings(&self) -> bool {
        !self.warnings.is_empty()
    }

    pub(super) fn is_full(&self) -> bool {
        self.errors.len() > MOST_ERRORS
    }
}

impl fmt::Display for Messages {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.warnings.iter().chain(&self.errors).try_for_each(|message| message.fmt(out))
    }
}
