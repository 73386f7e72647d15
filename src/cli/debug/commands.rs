//! The lines of a script, each as soon as it has arrived.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use asmlab_core::text::decode;

use crate::cli::run::Reader;

const LONGEST_LINE: usize = 1 << 20;

pub(super) struct Commands {
    name: String,
    reader: Reader,
    /// If so, the guest cannot have it.
    pub(super) is_standard_input: bool,
    /// The bytes of a line that is not yet whole.
    unfinished: Vec<u8>,
    encoding: Option<Encoding>,
    lines: VecDeque<String>,
    has_ended: bool,
    number: usize,
}

/// Enough about a text to find its lines before it is decoded.
#[derive(Clone, Copy)]
struct Encoding {
    mark: &'static [u8],
    line_feed: &'static [u8],
}

impl Encoding {
    fn of(start: &[u8]) -> Option<Self> {
        match start {
            [0xff, 0xfe, ..] | [1..0x80, 0, ..] => Some(Self { mark: b"\xff\xfe", line_feed: b"\n\0" }),
            [0xfe, 0xff, ..] | [0, 1..0x80, ..] => Some(Self { mark: b"\xfe\xff", line_feed: b"\0\n" }),
            [_, _, ..] => Some(Self { mark: b"", line_feed: b"\n" }),
            _ => None,
        }
    }
}

impl Commands {
    pub(super) fn open(path: &Path) -> Result<Self> {
        let is_standard_input = path == Path::new("-") || path == Path::new("/dev/stdin");
        let (name, reader) = if is_standard_input {
            ("<stdin>".to_owned(), Reader::start(io::stdin()))
        } else {
            ensure!(!path.is_dir(), "cannot read {}: it is a folder", path.display());
            crate::cli::load::protect(path);
            let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
            (path.display().to_string(), Reader::start(file))
        };
        let (unfinished, encoding, lines, has_ended, number) = Default::default();
        Ok(Self { name, reader, is_standard_input, unfinished, encoding, lines, has_ended, number })
    }

    /// Whether a person types them, and sees them on the way.
    pub(super) fn are_typed(&self) -> bool {
        self.is_standard_input && io::stdin().is_terminal()
    }

    /// Where the last line stood, as `file:line`.
    pub(super) fn place(&self) -> String {
        format!("{}:{}", self.name, self.number)
    }

    /// `None` at the end, or after a signal.
    pub(super) fn next(&mut self) -> Result<Option<String>> {
        self.number += 1;
        while self.lines.is_empty() && !self.has_ended {
            let Some(chunk) = self.reader.next() else { return Ok(None) };
            self.take_in(&chunk);
            ensure!(self.unfinished.len() <= LONGEST_LINE, "{}: the line is longer than 1 MiB", self.place());
        }
        Ok(self.lines.pop_front())
    }

    fn take_in(&mut self, chunk: &[u8]) {
        self.has_ended = chunk.is_empty();
        self.unfinished.extend_from_slice(chunk);
        self.encoding = self.encoding.or_else(|| Encoding::of(&self.unfinished));
        let whole = match self.encoding {
            _ if self.has_ended => self.unfinished.len(),
            Some(Encoding { line_feed, .. }) => (self.unfinished.chunks(line_feed.len()))
                .rposition(|unit| unit == line_feed)
                .map_or(0, |index| (index + 1) * line_feed.len()),
            None => 0,
        };
        let mark = self.encoding.map_or(&[][..], |encoding| encoding.mark);
        let bytes: Vec<u8> = mark.iter().copied().chain(self.unfinished.drain(..whole)).collect();
        self.lines.extend(decode(&bytes).lines().map(str::to_owned));
    }
}
