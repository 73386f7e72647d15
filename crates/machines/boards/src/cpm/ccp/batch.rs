//! Submit files, and the commands that programs leave behind in `$$$.SUB`.

use asmlab_core::text::decode;

use super::built_in::file_refusal;
use super::command_line::Word;
use super::{Ccp, Refusal};
use crate::cpm::drives::{Area, MOST_RECORDS, Path};
use crate::cpm::memory_map::RECORD;
use crate::cpm::name::Name;
use crate::cpm::system::Call;

/// Each record holds a command's length and text, and the last is carried out first.
const CHAIN_FILE: Name = Name(*b"$$$     SUB");
/// It ends a submit file that submits itself before its last line.
const MOST_LINES: usize = 100_000;

impl Ccp {
    pub(crate) fn note_made(&mut self, (_, name): Path) {
        self.has_chained |= name == CHAIN_FILE;
        self.has_cancelled &= name != CHAIN_FILE;
    }

    /// Deleting the file is how a compiler that has found errors stops a batch.
    pub(crate) fn note_deleted(&mut self, (_, name): Path) {
        if name == CHAIN_FILE {
            self.batch.clear();
            self.has_cancelled = true;
        }
    }

    /// The batch's next line, if it is meant for a program: after XSUB, or with CP/M 3's `<` before it.
    pub(crate) fn line_for_program(&mut self) -> Option<Vec<u8>> {
        let line = self.batch.pop_front_if(|line| self.feeds_programs || line.starts_with(b"<"))?;
        Some(line.strip_prefix(b"<").unwrap_or(&line).to_vec())
    }

    fn run_next(&mut self, lines: Vec<Vec<u8>>) {
        lines.into_iter().rev().for_each(|line| self.batch.push_front(line));
    }
}

/// A line with `$1` to `$9` filled in, `$$` as `$`, and `^C` as a control code.
fn substitute(mut line: &[u8], arguments: &[&[u8]]) -> Vec<u8> {
    let mut result = Vec::new();
    loop {
        let (text, rest): (&[u8], _) = match line {
            [] => return result,
            [b'$', digit @ b'1'..=b'9', rest @ ..] => {
                (arguments.get(usize::from(digit - b'1')).unwrap_or(&&[][..]), rest)
            }
            [b'$', b'$', rest @ ..] => (b"$", rest),
            [b'^', letter, rest @ ..] if letter.is_ascii_alphabetic() => (&[letter & 0x1f], rest),
            _ => line.split_at(1),
        };
        result.extend_from_slice(text);
        line = rest;
    }
}

impl Call<'_> {
    pub(super) fn submit_typed(&mut self, tail: &[u8]) -> Result<(), Refusal> {
        let (word, arguments) = Word::parse(tail);
        let missing = (self.typed_path(word)?.0, word.name.with_kind(b"SUB"));
        let path = self
            .locate(word, &[b"SUB"])
            .ok_or_else(|| file_refusal(missing, &std::io::ErrorKind::NotFound.into()))?;
        self.submit(path, arguments)
    }

    pub(super) fn submit(&mut self, path: Path, tail: &[u8]) -> Result<(), Refusal> {
        let text =
            self.cpm.drives.read_text(self.host.files(), path).map_err(|error| file_refusal(path, &error))?;
        let arguments: Vec<&[u8]> =
            tail.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).collect();
        let lines: Vec<Vec<u8>> =
            decode(&text).lines().map(|line| substitute(line.as_bytes(), &arguments)).collect();
        if self.cpm.ccp.batch.len() + lines.len() > MOST_LINES {
            return Err(Refusal::new(
                "BATCH TOO LONG",
                format!("{} makes the batch longer than {MOST_LINES} lines", path.1),
            ));
        }
        self.cpm.ccp.run_next(lines);
        Ok(())
    }

    /// After a program: a failure ends the batch, and the commands that it left come next.
    pub(super) fn continue_batch(&mut self) {
        if self.cpm.ccp.status != 0 {
            self.cpm.ccp.batch.clear();
        }
        while self.cpm.ccp.batch.pop_front_if(|line| line.starts_with(b"<")).is_some() {}
        if !std::mem::take(&mut self.cpm.ccp.has_chained) {
            return;
        }
        for area in [Area { drive: 0, ..self.area() }, self.area()] {
            let (drives, files) = (&mut self.cpm.drives, self.host.files());
            let Ok(bytes) = drives.read(files, (area, CHAIN_FILE), 0, MOST_RECORDS as usize * RECORD) else {
                continue;
            };
            let deleted = drives.delete(files, (area, CHAIN_FILE));
            self.checked("delete", (area, CHAIN_FILE), deleted);
            let line = |record: &[u8]| record[1..].iter().copied().take(record[0].into()).collect();
            return self.cpm.ccp.run_next(bytes.chunks(RECORD).rev().map(line).collect());
        }
    }
}
