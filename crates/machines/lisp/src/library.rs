//! The library's sources. A name in them that starts with `%` is hidden from programs.

use asmlab_core::{RawFile, Sources, Span};

use crate::reader::{Form, read};
use crate::report::Report;

const FILES: [(&str, &str); 7] = [
    ("<library>/basics.lisp", include_str!("../library/basics.lisp")),
    ("<library>/list.lisp", include_str!("../library/list.lisp")),
    ("<library>/heap.lisp", include_str!("../library/heap.lisp")),
    ("<library>/dict.lisp", include_str!("../library/dict.lisp")),
    ("<library>/queue.lisp", include_str!("../library/queue.lisp")),
    ("<library>/array.lisp", include_str!("../library/array.lisp")),
    ("<library>/game.lisp", include_str!("../library/game.lisp")),
];

pub(crate) const HIDDEN: char = '%';

/// Tells the library's spans from the program's, whose files are all added before.
#[derive(Clone, Copy)]
pub(crate) struct Boundary(Option<Span>);

impl Boundary {
    pub(crate) fn is_library(self, span: Span) -> bool {
        self.0.is_some_and(|first| span.file >= first.file)
    }
}

pub(crate) fn read_all(sources: &mut Sources, report: &mut Report) -> (Vec<Form>, Boundary) {
    let mut forms = Vec::new();
    for (name, text) in FILES {
        let file = sources.add(&RawFile::new(name, text));
        match read(file, &sources.file(file).text, report) {
            Ok(more) => forms.extend(more),
            Err(error) => report.add(error),
        }
    }
    let boundary = Boundary(forms.first().map(|form| form.span));
    (forms, boundary)
}

/// The usage of each public definition, with the comment on the line before it.
pub(crate) fn entries() -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = FILES.iter().flat_map(|(_, text)| text.lines().zip(text.lines().skip(1)));
    lines.filter_map(|(comment, line)| {
        let (comment, rest) = (comment.strip_prefix(";; ")?, line.strip_prefix("(define ")?);
        let mut depth = 0;
        let end = rest.find(|character| {
            let is_past = depth == 0 && character == ' ';
            depth += i32::from(character == '(') - i32::from(character == ')');
            is_past
        });
        Some((&rest[..end.unwrap_or(rest.len())], comment.trim_end_matches('.')))
    })
}
