//! Our own messages. They go to standard error, in colour if that is a terminal which wants it.

use std::fmt;
use std::io::Write;

use asmlab_core::{Colour, Diagnostic, Sources};

pub fn show(diagnostic: &Diagnostic, sources: &Sources) {
    let spacing = if diagnostic.labels.is_empty() { "" } else { "\n" };
    // There is nowhere left to report a failure to.
    let _ = writeln!(anstream::stderr(), "{}{spacing}", diagnostic.render(sources, Colour::On));
}

pub fn error(message: &str) {
    show(&Diagnostic::unplaced(message), &Sources::default());
}

pub fn warning(message: &str, help: &str) {
    show(&Diagnostic::unplaced(message).into_warning().with_help(help), &Sources::default());
}

/// A line that is neither an error nor a warning.
pub fn plain(text: &str) {
    let _ = writeln!(anstream::stderr(), "{}", asmlab_core::text::printable(text));
}

/// What another program has said, with its colours if they are wanted.
pub fn verbatim(text: &str) {
    let _ = write!(anstream::stderr(), "{text}");
}

/// The source has errors, and they have been shown.
#[derive(Debug)]
pub struct SourceErrors;

impl fmt::Display for SourceErrors {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("the source has errors")
    }
}

impl std::error::Error for SourceErrors {}

/// Shows an error in the user's files, which ends the command.
pub fn refuse(error: &Diagnostic, sources: &Sources) -> anyhow::Error {
    show(error, sources);
    SourceErrors.into()
}
