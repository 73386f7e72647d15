//! The lines of a script, each as soon as it has arrived.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::cli::arriving_text::ArrivingText;
use crate::cli::run::Reader;

const LONGEST_LINE: usize = 1 << 20;

pub(super) struct Commands {
    name: String,
    reader: Reader,
    /// If so, the guest cannot have it.
    pub(super) is_standard_input: bool,
    text: ArrivingText,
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
            crate::cli::load::protect(path);
            let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
            (path.display().to_string(), Reader::start(file))
        };
        let (text, lines, has_ended, number) = Default::default();
        Ok(Self { name, reader, is_standard_input, text, lines, has_ended, number })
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
            self.lines.extend(self.text.take_in(&chunk).lines().map(str::to_owned));
            ensure!(
                self.text.bytes_held() <= LONGEST_LINE,
                "{}: the line is longer than 1 MiB",
                self.place()
            );
        }
        Ok(self.lines.pop_front())
    }
}
