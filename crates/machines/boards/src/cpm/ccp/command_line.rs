//! A command's words, and what a program gets of them.

use asmlab_z80::Cpu;

use crate::cpm::drives::{Area, Path};
use crate::cpm::memory_map::{DEFAULT_BUFFER, DEFAULT_FCBS, RECORD, store};
use crate::cpm::name::{DELIMITERS, Name};

/// With its length before it, it fills the default buffer.
pub(super) const LONGEST_TAIL: usize = RECORD - 1;

/// A file as it is typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Word {
    pub(super) drive: Option<u8>,
    pub(super) name: Name,
    /// Whether the name was too long, and has lost its end.
    pub(super) is_cut: bool,
}

impl Word {
    /// Reads the file at the start of `text`, and returns what follows it too.
    pub(super) fn parse(text: &[u8]) -> (Self, &[u8]) {
        let (drive, rest) = match text.trim_ascii_start() {
            [letter @ b'A'..=b'Z', b':', rest @ ..] => (Some(letter - b'A'), rest),
            rest => (None, rest),
        };
        let (stem, rest) = part(rest);
        let (kind, rest) = rest.strip_prefix(b".").map_or((&[][..], rest), part);
        (Self { drive, name: Name::from_parts(stem, kind), is_cut: stem.len() > 8 || kind.len() > 3 }, rest)
    }

    pub(super) fn path(self, current: Area) -> Path {
        (Area { drive: self.drive.unwrap_or(current.drive), ..current }, self.name)
    }
}

fn part(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(
        text.iter().position(|byte| *byte <= b' ' || DELIMITERS.contains(byte)).unwrap_or(text.len()),
    )
}

/// The arguments as CP/M passes them: in capitals, each after a blank. The error is a cause, for a message.
pub(crate) fn command_tail(arguments: &[String]) -> Result<Vec<u8>, String> {
    let tail: String = arguments.iter().flat_map(|argument| [" ", argument]).collect();
    if tail.len() > LONGEST_TAIL {
        return Err(format!(
            "the arguments have {} characters, but CP/M has room for {LONGEST_TAIL}",
            tail.len()
        ));
    }
    Ok(tail.to_ascii_uppercase().into_bytes())
}

/// Puts a tail in the default buffer, and its first two words in the default FCBs.
pub(crate) fn pass_tail(cpu: &mut Cpu, tail: &[u8]) {
    cpu.memory[DEFAULT_FCBS[0]..usize::from(DEFAULT_BUFFER) + RECORD].fill(0);
    let mut rest = tail;
    for fcb in DEFAULT_FCBS {
        let (word, after) = Word::parse(rest);
        cpu.memory[fcb] = word.drive.map_or(0, |drive| drive + 1);
        cpu.memory[fcb + 1..][..11].copy_from_slice(&word.name.0);
        rest = after;
    }
    store(cpu, DEFAULT_BUFFER, &[&[tail.len() as u8], tail].concat());
}
