//! Labels, operations, operands and comments, each in its column.

use asmlab_core::{FileId, Span};

use super::Indent;
use crate::words::Word;
use crate::{Analysis, Piece};

const OPERATIONS: usize = 8;
const OPERANDS: usize = 16;
const COMMENTS: usize = 40;

/// A line that is being laid out.
struct Row {
    text: String,
    width: usize,
    indent: Indent,
}

impl Row {
    /// At a column, or else after a gap.
    fn put(&mut self, column: usize, text: &str) {
        let column = column.max(self.width + usize::from(self.width > 0));
        while self.width < column && !text.is_empty() {
            let (gap, stop) = match self.indent {
                Indent::Tabs(stop) => ('\t', stop.max(1)),
                Indent::Spaces => (' ', 1),
            };
            self.text.push(gap);
            self.width = (self.width + 1).next_multiple_of(stop);
        }
        self.text += text;
        self.width += text.chars().count();
    }
}

impl Analysis {
    pub(super) fn in_columns(&self, file: FileId, indent: Indent, spaces_commas: bool) -> Vec<String> {
        let source = self.program.sources.file(file);
        // Where comments need no mark, a space ends the operands.
        let format = self.target.abilities().line_format;
        let spaces_commas = spaces_commas && format.and_then(|it| it.fields_in(&source.text)).is_none();
        let mut follows_comment = false;
        let line = |number| {
            let (line, mut row) = (self.line(file, number), Row { text: String::new(), width: 0, indent });
            let (text, words) = (self.text(line), self.words_in(line));
            let comment = words.last().filter(|word| word.piece == Piece::Comment).map(|word| word.span);
            let code = Span { end: comment.map_or(line.end, |it| it.start), ..line };
            let is_bare = self.text(code).trim().is_empty();
            let goes_on =
                follows_comment && is_bare && (code.range().len() > OPERANDS || text.starts_with("\t\t\t"));
            follows_comment = comment.is_some() && (goes_on || !is_bare);
            let is_plain = !text.contains("/*")
                && !text.contains("*/")
                && !self.signs(code).any(|(_, sign)| sign == '"');
            let is_laid_out = match is_bare {
                true => {
                    text.starts_with(char::is_whitespace) && text.trim_start().starts_with(['#', ';', '/'])
                }
                false => self.put_code(code, spaces_commas, &mut row).is_some(),
            };
            if !is_plain || !is_laid_out {
                return text.trim_end().to_owned();
            }
            let column = if is_bare && !goes_on { OPERATIONS } else { COMMENTS };
            row.put(column, comment.map_or("", |it| self.text(it).trim()));
            row.text
        };
        (1..=source.lines()).map(line).collect()
    }

    /// `None` for a line whose shape is not plain.
    fn put_code(&self, code: Span, spaces_commas: bool, row: &mut Row) -> Option<()> {
        let words = self.words_in(code);
        let (labels, rest) =
            words.split_at(words.iter().take_while(|word| word.piece == Piece::Label).count());
        let between = |start, end| self.text(Span { start, end, ..code });
        between(code.start, words.first()?.span.start).trim().is_empty().then_some(())?;
        let mut start = words[0].span.start;
        if let Some(last) = labels.last() {
            let after = between(last.span.end, code.end);
            let colons = after.len() - after.trim_start_matches(':').len();
            // A number with no colon is the address of a listing.
            (colons > 0 || !self.text(last.span).starts_with(|c: char| c.is_ascii_digit() || c == '-'))
                .then_some(())?;
            start = last.span.end + colons as u32;
            row.put(
                if colons > 0 || words[0].span.start == code.start { 0 } else { OPERATIONS },
                between(words[0].span.start, start),
            );
        }
        let operation =
            rest.first().filter(|it| it.is_operation() && between(start, it.span.start).trim().is_empty());
        match operation {
            Some(&it) if it.span.start == code.start && self.may_be_label(it) => return None,
            Some(it) if between(it.span.end, code.end).starts_with(char::is_whitespace) => {
                row.put(OPERATIONS, self.text(it.span));
                row.put(OPERANDS, &self.operand_text(Span { start: it.span.end, ..code }, spaces_commas));
            }
            // A list of data goes on.
            None if labels.is_empty() => {
                row.put(OPERANDS, &self.operand_text(Span { start, ..code }, spaces_commas))
            }
            _ => row.put(OPERATIONS, &self.operand_text(Span { start, ..code }, spaces_commas)),
        }
        Some(())
    }

    /// Of a word in the margin that the assembler has not read, as in a macro that is never used.
    fn may_be_label(&self, word: Word) -> bool {
        let text = self.text(word.span);
        let is_marked = text.starts_with('.') && self.target.facts().comment_marker == "#";
        word.piece == Piece::Directive
            && !is_marked
            && self.glossary().directive(text).is_empty()
            && self.names().within(word.span).is_none()
    }

    fn operand_text(&self, span: Span, spaces_commas: bool) -> String {
        let commas = self.signs(span).filter(|&(_, sign)| sign == ',' && spaces_commas).map(|(at, _)| at);
        let (mut parts, mut start) = (Vec::new(), span.start);
        for end in commas.chain([span.end]) {
            parts.push(self.text(Span { start, end, ..span }).trim());
            start = end + 1;
        }
        parts.join(", ").trim_end().to_owned()
    }
}
