//! What to say when two types differ.

use asmlab_core::text::quoted;
use asmlab_core::{Diagnostic, Span};

use super::Checker;
use crate::tree::Id;
use crate::types::{Comparable, Data, Head, Mismatch, NIL, Node, PAIR, TRUE, Type, UNIT};

/// Why a type is expected.
#[derive(Clone, Copy)]
pub(super) enum Reason {
    None,
    Test,
    /// The operand with this index of the call at this span.
    Argument(Span, usize),
    /// The branch at this span has decided it.
    Branch(Span),
    NoElse,
    Statement,
    Assigned(Id),
    Annotation,
    Pattern,
}

/// Explains two different types that are written alike.
pub(super) fn with_namesake(error: Diagnostic, wanted: &str, given: &str) -> Diagnostic {
    if wanted != given {
        return error;
    }
    error
        .with_help("a type of yours hides the library's of the same name: rename yours, or use the library's")
}

impl Checker<'_> {
    pub(super) fn expect(&mut self, found: Type, expected: Type, span: Span, reason: Reason) {
        let Err(mismatch) = self.types.unify(found, expected) else { return };
        if self.types.has_overflowed {
            return self.notice_overflow(span);
        }
        let named = &mut Vec::new();
        let [wanted, given] = [expected, found].map(|of| self.types.text_among(of, named));
        let error = Diagnostic::error(span, format!("expected `{wanted}`, found `{given}`"));
        let error = match mismatch {
            Mismatch::Different => {
                error.with_optional_help(self.advice(found, expected, reason).map(Into::into))
            }
            Mismatch::Infinite => error
                .with_note("the type would have to contain itself")
                .with_help("look for swapped arguments; recursive data needs `define-type`"),
            Mismatch::Incomparable(of, Comparable::ByParts) => Diagnostic::error(
                span,
                format!("values of type `{}` cannot be compared", self.types.text(of)),
            )
            .with_note("they can hold a function or a cell"),
            Mismatch::Incomparable(of, _) => {
                let text = self.types.text(of);
                let message = format!("expected an integer, a boolean or an enumeration, found `{text}`");
                Diagnostic::error(span, message)
                    .with_help("`=` and `ordinal` take nothing else: use `equal?`, `match` or `null?`")
            }
        };
        let error = with_namesake(self.with_reason(error, reason, &wanted), &wanted, &given);
        self.report.add(error);
    }

    fn with_reason(&self, error: Diagnostic, reason: Reason, wanted: &str) -> Diagnostic {
        match reason {
            Reason::None => error,
            Reason::Test => error.with_label("this is a test"),
            Reason::Argument(call, index) => {
                let inside = self.sources.text(call).trim_start_matches(['(', '[']);
                let name = inside.split(char::is_whitespace).next().unwrap_or_default();
                match self.sources.text(call).len() - inside.len() {
                    1 if !["", "do"].contains(&name) => {
                        error.with_label(format!("argument {} of {}", index + 1, quoted(name)))
                    }
                    _ => error,
                }
            }
            Reason::Branch(first) => error.with_related(first, format!("this branch is `{wanted}`")),
            Reason::NoElse => error.with_help("with no `else` there is no value: add one, or use `ignore`"),
            Reason::Statement => {
                error.with_label("this value is thrown away").with_help("use it, or write `(ignore ...)`")
            }
            Reason::Assigned(id) => match self.variables[id].name {
                Some(name) => error.with_related(name, "a variable keeps one type"),
                None => error,
            },
            Reason::Annotation => error.with_label("the annotation says otherwise"),
            Reason::Pattern => error.with_label("this pattern cannot fit the value"),
        }
    }

    fn advice(&self, found: Type, expected: Type, reason: Reason) -> Option<&'static str> {
        const LIST: Head = Head::Data(NIL.data);
        const TUPLE: Head = Head::Data(PAIR.data);
        const BOOL: Head = Head::Data(TRUE.data);
        const NOTHING: Head = Head::Data(UNIT.data);
        let (Node::Applied(given, parts), Node::Applied(wanted, others)) =
            (self.types.node(found), self.types.node(expected))
        else {
            return None;
        };
        let is_data = |head: Head, test: &dyn Fn(&Data) -> bool| matches!(head, Head::Data(data) if test(&self.types.data[data]));
        let is_in_cons =
            matches!(reason, Reason::Argument(call, 1) if self.sources.text(call).starts_with("(cons "));
        Some(match (*given, *wanted) {
            (Head::Function, Head::Function) if parts.len() != others.len() => {
                "the two functions take different numbers of arguments"
            }
            (given, wanted) if given == wanted => return None,
            (NOTHING, LIST) | (LIST, NOTHING) => "the empty list is `'()`, and `()` is the value of `Unit`",
            (_, LIST) if is_in_cons => "`cons` adds to a list; `pair` joins any two values",
            (TUPLE, LIST) | (LIST, TUPLE) => {
                "`cons`, `car` and `cdr` are for lists; `pair`, `fst` and `snd` for pairs"
            }
            (Head::Ref, _) => "`deref` reads a cell",
            (Head::Function, _) => "a function is called as `(name argument ...)`",
            (Head::Int, BOOL) => "a number is no test: compare it, as in `(!= n 0)`",
            (LIST, BOOL) => "a list is no test: use `null?`",
            (given, _) if is_data(given, &|data| data.name == "Option") => {
                "use `match` or `or-else` on an option"
            }
            (NOTHING | BOOL, _) => return None,
            (given, Head::Int) if is_data(given, &|data| data.is_enumeration()) => {
                "`ordinal` gives its number"
            }
            (Head::Int, wanted) if is_data(wanted, &|data| data.name == "Direction") => {
                "write `Up`, `Right`, `Down` or `Left`, or use `int->direction`"
            }
            _ => return None,
        })
    }
}
