//! Indenting a language of bracketed forms. No line is broken or joined.

use asmlab_core::{FileId, Span};

use crate::{Analysis, Piece, Place};

/// The forms whose later lines are a body, which is indented by two.
const WITH_BODY: [&str; 9] = ["lambda", "let", "let*", "letrec", "do", "when", "unless", "begin", "match"];

impl Analysis {
    pub(super) fn indented_lists(&self, file: FileId) -> Vec<String> {
        // For each open list, the column of its later lines.
        let mut open = Vec::new();
        let line = |number| {
            let line = self.line(file, number);
            let (text, first) = (self.text(line), self.words_in(line).first());
            let is_in_comment =
                first.is_some_and(|it| it.piece == Piece::Comment && !self.text(it.span).starts_with(';'));
            let old = text.len() - text.trim_start().len();
            let new = if is_in_comment { old } else { open.last().copied().unwrap_or(0) };
            let (mut column, mut counted) = (new, line.start + old as u32);
            for (at, sign) in self.signs(line).filter(|&(_, sign)| "()[]".contains(sign)) {
                column += self.text(Span { start: counted, end: at, ..line }).chars().count();
                counted = at;
                match sign {
                    '(' | '[' => open.push(column + self.step_in(Span { start: at + 1, ..line })),
                    _ => _ = open.pop(),
                }
            }
            let indented =
                if is_in_comment { text.to_owned() } else { " ".repeat(new.min(200)) + text.trim_start() };
            indented.trim_end().to_owned()
        };
        (1..=self.program.sources.file(file).lines()).map(line).collect()
    }

    /// How far a list's later lines lie to the right of its bracket, given the rest of the line after that.
    fn step_in(&self, rest: Span) -> usize {
        let Some(head) = self.word_at(Place::start_of(rest)).filter(|word| word.span.start == rest.start)
        else {
            return 1;
        };
        let (name, after) = (self.text(head.span), self.text(Span { start: head.span.end, ..rest }));
        let operand = after.trim_start();
        match () {
            () if name.starts_with("define") || WITH_BODY.contains(&name) => 2,
            () if operand.is_empty() || operand.starts_with(';') => {
                1 + usize::from(head.piece == Piece::Instruction)
            }
            () => 1 + name.chars().count() + after.len() - operand.len(),
        }
    }
}
