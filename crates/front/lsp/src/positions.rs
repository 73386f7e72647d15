//! The protocol's positions, which count lines and units of UTF-16, and our offsets in bytes.

use asmlab_core::{SourceFile, Sources, Span};
use lsp_types::{Position, Range};

pub(crate) fn units(text: &str) -> u32 {
    text.encode_utf16().count() as u32
}

pub(crate) fn position(file: &SourceFile, offset: u32) -> Position {
    let line = file.line_of(offset);
    let before = &file.text[file.line_range(line).start..file.text.floor_char_boundary(offset as usize)];
    Position { line: line as u32 - 1, character: units(before) }
}

pub(crate) fn range(sources: &Sources, span: Span) -> Range {
    let file = sources.file(span.file);
    Range { start: position(file, span.start), end: position(file, span.end) }
}

/// In a text whose lines end with line feeds. A position past the end of a line or of the text means that end.
pub(crate) fn offset(text: &str, Position { line, character }: Position) -> usize {
    let start: usize = text.split_inclusive('\n').take(line as usize).map(str::len).sum();
    let mut left = character as usize;
    let is_reached =
        |it: char| left.checked_sub(it.len_utf16()).map(|rest| left = rest).is_none() || it == '\n';
    text[start..].find(is_reached).map_or(text.len(), |length| start + length)
}
