//! Messages that several dialects have in common.

use asmlab_core::text::quoted;
use asmlab_core::{Diagnostic, Span};

use crate::Token;

/// The error for a block that `opener` starts at `span`, and that no `closer` ends.
pub fn never_closed(span: Span, opener: &str, closer: &str) -> Diagnostic {
    Diagnostic::error(span, format!("this {} is never closed", quoted(opener)))
        .with_help(format!("end it with `{closer}`"))
}

/// The error for a branch at `span` that follows its condition's `else`, which is at `first`.
pub fn second_else(span: Span, first: Span) -> Diagnostic {
    Diagnostic::error(span, "this `if` has had its `else`").with_related(first, "here")
}

/// The warning for a definition of a register's name.
pub fn register_as_name(name: Token) -> Diagnostic {
    let problem = name.blame("is also a register, and that is what it means as an operand");
    problem.into_warning().with_help("choose another name")
}
