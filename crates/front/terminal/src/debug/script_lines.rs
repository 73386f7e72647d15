//! The lines of a script, each as soon as it has arrived.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use asmlab_system::disk;
use encoding_rs::{Decoder, UTF_8};

use crate::pipes::Reader;

const LONGEST_LINE: usize = 1 << 20;

pub(super) struct Commands {
    name: String,
    reader: Reader,
    /// If so, the guest cannot have it.
    pub(super) is_standard_input: bool,
    /// A stream cannot wait for a detector, so it is UTF-8 unless it starts with a byte order mark.
    decoder: Decoder,
    unfinished: String,
    lines: VecDeque<String>,
    has_ended: bool,
    number: usize,
}

impl Commands {
    pub(super) fn open(path: &Path) -> Result<Self> {
        let is_standard_input = path == Path::new("-") || path == Path::new("/dev/stdin");
        let (name, reader) = if is_standard_input {
            ("<stdin>".to_owned(), Reader::start(io::stdin()))
        } else {
            ensure!(!path.is_dir(), "cannot read {}: it is a folder", path.display());
            let reader = if path.is_file() {
                disk::read(path).map(|file| Reader::start(io::Cursor::new(file.text())))
            } else {
                File::open(path).map(Reader::start)
            };
            (path.display().to_string(), reader.with_context(|| format!("cannot read {}", path.display()))?)
        };
        let (decoder, (unfinished, lines, has_ended, number)) = (UTF_8.new_decoder(), Default::default());
        Ok(Self { name, reader, is_standard_input, decoder, unfinished, lines, has_ended, number })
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
            self.has_ended = chunk.is_empty();
            self.unfinished.reserve(self.decoder.max_utf8_buffer_length(chunk.len()).unwrap_or_default());
            let _ = self.decoder.decode_to_string(&chunk, &mut self.unfinished, self.has_ended);
            let last_line = self.unfinished.rfind('\n').map_or(0, |end| end + 1);
            let whole = if self.has_ended { self.unfinished.len() } else { last_line };
            let text: String = self.unfinished.drain(..whole).collect();
            self.lines.extend(text.lines().flat_map(|line| line.split('\r')).map(str::to_owned));
            ensure!(self.unfinished.len() <= LONGEST_LINE, "{}: the line is longer than 1 MiB", self.place());
        }
        Ok(self.lines.pop_front())
    }
}
