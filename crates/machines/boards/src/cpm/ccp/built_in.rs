//! The commands that need no program.

use std::io::{self, ErrorKind};

use super::command_line::Word;
use super::{Refusal, Stage};
use crate::cpm::drives::{Area, Path};
use crate::cpm::memory_map::PROGRAM_START;
use crate::cpm::name::Name;
use crate::cpm::system::{Call, no_such_drive};

const NAMES_IN_A_ROW: usize = 4;
const PAGE: usize = 256;

pub(super) fn file_refusal((area, name): Path, error: &io::Error) -> Refusal {
    let file = format!("{}:{name}", area.letter());
    match error.kind() {
        ErrorKind::NotFound => Refusal::new("NO FILE", format!("there is no file {file}")),
        ErrorKind::AlreadyExists => Refusal::new("FILE EXISTS", format!("the new name for {file} is taken")),
        _ => Refusal::new(&format!("{file}: {error}"), format!("{file}: {error}")),
    }
}

fn number(text: &[u8], most: u8) -> Result<(u8, &[u8]), Refusal> {
    let text = text.trim_ascii_start();
    let (digits, rest) = text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count());
    let number = String::from_utf8_lossy(digits).parse().ok().filter(|&number| number <= most);
    Ok((
        number.ok_or_else(|| Refusal::not_understood(text, format!("expected a number up to {most}")))?,
        rest,
    ))
}

impl Call<'_> {
    /// `None` if the word is no built-in command.
    pub(super) fn built_in(&mut self, word: Word, tail: &[u8]) -> Option<Result<(), Refusal>> {
        Some(match (word.drive, &word.name.0) {
            (Some(_), b"           ") => self.typed_path(word).map(|(area, _)| self.set_area(area)),
            (None, b"DIR        ") => self.list(Word::parse(tail).0),
            (None, b"ERA        ") => self.erase(tail),
            (None, b"REN        ") => self.rename_typed(tail),
            (None, b"TYPE       ") => self.type_out(tail),
            (None, b"SAVE       ") => self.save(tail),
            (None, b"USER       ") => {
                number(tail, 15).map(|(user, _)| self.set_area(Area { user, ..self.area() }))
            }
            (None, b"SUBMIT     ") => self.submit_typed(tail),
            // The original would look for the original prompt in memory.
            (_, b"XSUB       ") => {
                self.cpm.ccp.feeds_programs = true;
                Ok(())
            }
            _ => return None,
        })
    }

    pub(super) fn typed_path(&self, word: Word) -> Result<Path, Refusal> {
        let (area, name) = word.path(self.area());
        self.check_length(word)?;
        let refusal =
            || Refusal::new(&format!("Bdos Err On {}: Select", area.letter()), no_such_drive(area.drive));
        self.cpm.drives.exists(area.drive).then_some((area, name)).ok_or_else(refusal)
    }

    /// The one file that `text` starts with, and what follows it.
    fn one_file<'t>(&self, text: &'t [u8]) -> Result<(Path, &'t [u8]), Refusal> {
        let (word, rest) = Word::parse(text);
        if word.name.on_host().is_none() {
            return Err(Refusal::not_understood(text, "expected the name of one file"));
        }
        Ok((self.typed_path(word)?, rest))
    }

    fn list(&mut self, word: Word) -> Result<(), Refusal> {
        let (area, name) = self.typed_path(word)?;
        let pattern = (area, if name == Name::BLANK { Name::ANY } else { name });
        let entries = self.cpm.drives.find(self.host.files(), pattern);
        if entries.is_empty() {
            return Err(file_refusal(pattern, &ErrorKind::NotFound.into()));
        }
        for row in entries.chunks(NAMES_IN_A_ROW) {
            let names: Vec<Vec<u8>> =
                row.iter().map(|entry| [&entry.name.0[..8], &entry.name.0[8..]].join(&b' ')).collect();
            self.print(
                &[format!("{}: ", area.letter()).as_bytes(), &names.join(&b" : "[..]), b"\r\n"].concat(),
            );
        }
        Ok(())
    }

    fn erase(&mut self, tail: &[u8]) -> Result<(), Refusal> {
        let (word, rest) = Word::parse(tail);
        if !matches!(rest.trim_ascii(), [] | [b';', ..]) && !self.cpm.ccp.is_in_batch {
            return Err(Refusal::not_understood(
                rest,
                "ERA takes one name: put a pattern in quotes, as in '*.bak'",
            ));
        }
        let pattern = self.typed_path(word)?;
        if pattern.1 != Name::ANY {
            return self.erase_now(pattern);
        }
        self.print(b"ALL (Y/N)?");
        self.cpm.ccp.stage = Stage::Confirming(pattern);
        Ok(())
    }

    /// As in the original, a batch goes on if there is nothing to erase.
    pub(super) fn erase_now(&mut self, pattern: Path) -> Result<(), Refusal> {
        match self.cpm.drives.delete(self.host.files(), pattern) {
            Err(error) if error.kind() == ErrorKind::NotFound => self.print(b"NO FILE\r\n"),
            result => result.map_err(|error| file_refusal(pattern, &error))?,
        }
        Ok(())
    }

    fn rename_typed(&mut self, tail: &[u8]) -> Result<(), Refusal> {
        let malformed = || Refusal::not_understood(tail, "write REN NEW=OLD, with both on one drive");
        let ((new_area, new), rest) = self.one_file(tail)?;
        let old_text = rest.trim_ascii_start().strip_prefix(b"=").ok_or_else(malformed)?;
        let ((old_area, old), _) = self.one_file(old_text)?;
        let area = match (Word::parse(tail).0.drive, Word::parse(old_text).0.drive) {
            (Some(first), Some(second)) if first != second => return Err(malformed()),
            (Some(_), _) => new_area,
            _ => old_area,
        };
        self.cpm
            .drives
            .rename(self.host.files(), (area, old), new)
            .map_err(|error| file_refusal((area, old), &error))
    }

    fn type_out(&mut self, tail: &[u8]) -> Result<(), Refusal> {
        let (path, _) = self.one_file(tail)?;
        let text =
            self.cpm.drives.read_text(self.host.files(), path).map_err(|error| file_refusal(path, &error))?;
        self.print(&text);
        Ok(())
    }

    fn save(&mut self, tail: &[u8]) -> Result<(), Refusal> {
        let (pages, rest) = number(tail, u8::MAX)?;
        let (path, _) = self.one_file(rest)?;
        let (drives, files) = (&mut self.cpm.drives, self.host.files());
        let bytes = &self.cpu.memory[PROGRAM_START.into()..][..usize::from(pages) * PAGE];
        let saved = drives.create(files, path).and_then(|()| drives.write(files, path, 0, bytes));
        saved.map_err(|error| file_refusal(path, &error))
    }
}
