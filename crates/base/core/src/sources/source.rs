//! Source files, and places in them.

use std::ops::Range;

use crate::RawFile;
use crate::encoding::{Encoding, decode_as};

/// A file within [`Sources`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(u32);

/// A range of bytes in a file's decoded text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    /// One past the last byte.
    pub end: u32,
}

impl Span {
    /// The span of `range` in `file`.
    pub fn new(file: FileId, range: Range<usize>) -> Self {
        Self { file, start: range.start as u32, end: range.end as u32 }
    }

    /// The span as an index into its file's text.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone, Debug)]
pub struct SourceFile {
    /// The path as messages show it.
    pub name: String,
    /// The text, with line feeds as line endings.
    pub text: String,
    /// The encoding in which it was saved.
    pub encoding: &'static Encoding,
    /// Whether some of its bytes mean nothing in that encoding.
    pub is_misread: bool,
    line_starts: Vec<u32>,
}

impl SourceFile {
    /// Whether it is part of asmlab, as a library is, and no file of the user's.
    pub fn is_built_in(&self) -> bool {
        self.name.starts_with('<')
    }

    /// How many lines it has. What follows the last line feed is one, even if it is empty.
    pub fn lines(&self) -> usize {
        self.line_starts.len()
    }

    /// The line, counted from 1, that holds this byte.
    pub fn line_of(&self, offset: u32) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    /// Where a line, counted from 1, lies in the text, without its line feed.
    pub fn line_range(&self, line: usize) -> Range<usize> {
        let end = self.line_starts.get(line).map_or(self.text.len(), |&next| next as usize - 1);
        self.line_starts[line - 1] as usize..end
    }
}

/// All the files that a program was made from.
#[derive(Clone, Debug, Default)]
pub struct Sources(Vec<SourceFile>);

impl Sources {
    pub fn add(&mut self, file: &RawFile) -> FileId {
        let (text, encoding) = decode_as(&file.bytes, file.encoding);
        let later_lines = (1..).zip(text.bytes()).filter_map(|(next, byte)| (byte == b'\n').then_some(next));
        let line_starts = std::iter::once(0).chain(later_lines).collect();
        let is_misread = text.contains(char::REPLACEMENT_CHARACTER) && str::from_utf8(&file.bytes).is_err();
        self.0.push(SourceFile { name: file.name.clone(), text, encoding, is_misread, line_starts });
        FileId(self.0.len() as u32 - 1)
    }

    /// Lengthens a file that has lost lines since a program was made from it.
    pub fn add_blank_lines(&mut self, id: FileId, count: usize) {
        let file = &mut self.0[id.0 as usize];
        file.line_starts.extend((file.text.len() as u32 + 1..).take(count));
        file.text.extend(std::iter::repeat_n('\n', count));
    }

    pub fn file(&self, id: FileId) -> &SourceFile {
        &self.0[id.0 as usize]
    }

    /// Every file, in the order added.
    pub fn files(&self) -> impl Iterator<Item = (FileId, &SourceFile)> {
        (0..).map(FileId).zip(&self.0)
    }

    /// The text that a span covers.
    pub fn text(&self, span: Span) -> &str {
        &self.file(span.file).text[span.range()]
    }

    /// The line, counted from 1, on which a span starts.
    pub fn line_of(&self, span: Span) -> usize {
        self.file(span.file).line_of(span.start)
    }

    /// A span as `file:line`.
    pub fn place(&self, span: Span) -> String {
        format!("{}:{}", self.file(span.file).name, self.line_of(span))
    }
}
