//! Our own messages. They go to standard error, in colour if that is a terminal which wants it.

use std::cell::RefCell;
use std::fmt;
use std::io::Write;

use asmlab_core::{Colour, Diagnostic, Sources};

thread_local! {
    static CAPTURED: RefCell<Option<String>> = const { RefCell::new(None) };
}

pub fn show(diagnostic: &Diagnostic, sources: &Sources) {
    let spacing = if diagnostic.labels.is_empty() { "" } else { "\n" };
    verbatim(&format!("{}{spacing}\n", diagnostic.render(sources, Colour::On)));
}

pub fn error(message: &str) {
    show(&Diagnostic::unplaced(message), &Sources::default());
}

pub fn warning(message: &str, help: &str) {
    show(&Diagnostic::unplaced(message).into_warning().with_help(help), &Sources::default());
}

/// A line that is neither an error nor a warning.
pub fn plain(text: &str) {
    verbatim(&format!("{}\n", asmlab_core::text::printable(text)));
}

/// What another program has said, with its colours if they are wanted.
pub fn verbatim(text: &str) {
    CAPTURED.with_borrow_mut(|captured| match captured {
        Some(said) => said.extend(anstream::adapter::strip_str(text)),
        // There is nowhere left to report a failure to.
        None => _ = write!(anstream::stderr(), "{text}"),
    });
}

/// Does some work, and gives its messages as plain text, for a front end whose user does not see standard error.
pub fn captured<T>(work: impl FnOnce() -> T) -> (T, String) {
    CAPTURED.set(Some(String::new()));
    (work(), CAPTURED.take().unwrap_or_default())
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
