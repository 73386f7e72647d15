//! Conditional assembly. A dialect names the directives and tests their operands.

use asmlab_core::text::quoted;
use asmlab_core::{Diagnostic, Span};

use crate::{Assembler, Parsed, Token, never_closed, second_else};

/// The part that a directive plays in a condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conditional {
    If,
    ElseIf,
    Else,
    EndIf,
}

pub(crate) struct Condition<'a> {
    opener: Token<'a>,
    branch: Branch,
    otherwise: Option<Span>,
    /// How many files and blocks were being read at its start.
    pub(crate) depth: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Branch {
    Taken,
    /// A later branch may be taken.
    Waiting,
    Done,
    /// The whole condition lies in a branch that is left out.
    Unreached,
}

impl<'a> Assembler<'a> {
    /// Follows the directive `word`. `test` is asked only if its answer matters, and after its error no branch is taken.
    pub fn conditional(
        &mut self,
        part: Conditional,
        word: Token<'a>,
        test: impl FnOnce(&mut Self) -> Parsed<bool>,
    ) -> Parsed {
        let mut open = match part {
            Conditional::If => {
                let branch = if self.is_skipping() { Branch::Unreached } else { Branch::Waiting };
                Condition { opener: word, branch, otherwise: None, depth: self.depth() }
            }
            _ => (self.conditions.pop()).ok_or_else(|| {
                Diagnostic::error(word.span, format!("this {} has no `if` before it", quoted(word.text)))
            })?,
        };
        if part == Conditional::EndIf {
            return Ok(());
        }
        let is_else = part == Conditional::Else;
        if let Some(first) = std::mem::replace(&mut open.otherwise, is_else.then_some(word.span)) {
            self.report(second_else(word.span, first));
        }
        open.branch = match open.branch {
            Branch::Waiting if is_else => Branch::Taken,
            Branch::Waiting => match test(self).map_err(|error| self.report(*error)) {
                Ok(true) => Branch::Taken,
                Ok(false) => Branch::Waiting,
                Err(()) => Branch::Done,
            },
            Branch::Taken | Branch::Done => Branch::Done,
            Branch::Unreached => Branch::Unreached,
        };
        self.conditions.push(open);
        Ok(())
    }

    pub(crate) fn is_skipping(&self) -> bool {
        self.conditions.last().is_some_and(|open| open.branch != Branch::Taken)
    }

    /// The directive that leaves out the current statement, unless another condition lies between them.
    pub fn skipped_by(&self) -> Option<Token<'a>> {
        let open = self.conditions.last()?;
        matches!(open.branch, Branch::Waiting | Branch::Done).then_some(open.opener)
    }

    pub(crate) fn report_open_conditions(&mut self, closer: &str) {
        while let Some(Condition { opener, .. }) = self.conditions.pop() {
            self.report(never_closed(opener.span, opener.text, closer));
        }
    }
}
