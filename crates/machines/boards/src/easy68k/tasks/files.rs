//! Files.

use std::io::{self, ErrorKind, SeekFrom};

use asmlab_core::text::printable;
use asmlab_core::{FileHandle, Files, Host, OpenMode};

use super::{MEMORY_SIZE, Outcome, System};

const MOST_FILES: usize = 8;
const LONGEST_NAME: usize = 255;
const DIALOG: u8 = 58;

/// What a task leaves in D0.W.
#[derive(Clone, Copy)]
enum Status {
    Good,
    EndOfFile,
    Error,
    ReadOnly,
}

/// By the numbers that the program has for them.
pub(in crate::easy68k) type OpenFiles = [Option<FileHandle>; MOST_FILES];

impl System {
    pub(super) fn file_task(&mut self, task: u8, host: &mut dyn Host) -> Outcome {
        let file = (53..=56).contains(&task).then(|| *self.files.get(self.long(1) as usize)?).flatten();
        let good = |()| Status::Good;
        let status = match (task, file) {
            (50, _) => {
                self.files.iter_mut().filter_map(Option::take).for_each(|file| host.files().close(file));
                Ok(Status::Good)
            }
            (51 | 52, _) => self.open(&self.file_name()?, task == 52, host.files()),
            (53, Some(file)) if self.buffer_fits() => self.read_file(file, host)?,
            (54, Some(file)) if self.buffer_fits() => {
                let bytes: Vec<u8> = self.bytes_from(self.pointer(1)).take(self.long(2) as usize).collect();
                self.check_access(self.pointer(1), bytes.len(), false)?;
                host.files().write(file, &bytes).map(good)
            }
            (55, Some(file)) if self.long(2).cast_signed() >= 0 => {
                host.files().seek(file, SeekFrom::Start(self.long(2).into())).map(|_| Status::Good)
            }
            (56, Some(file)) => {
                self.files[self.long(1) as usize] = None;
                host.files().close(file);
                Ok(Status::Good)
            }
            (57, _) => host.files().remove(&self.file_name()?).map(good),
            (DIALOG, _) => Ok(self.ask_for_name(host)?),
            (59, _) => {
                let facts = host.files().facts(&self.file_name()?);
                facts.map(|facts| if facts.read_only { Status::ReadOnly } else { Status::Good })
            }
            _ => Ok(Status::Error),
        };
        self.set_word(0, status.unwrap_or(Status::Error) as u16);
        Ok(())
    }

    /// Programs are written for Windows, with its backslashes.
    fn file_name(&self) -> Outcome<String> {
        let name = self.string(1)?;
        Ok(self.window.characters.text(&name[..name.len().min(LONGEST_NAME)]).replace('\\', "/"))
    }

    fn buffer_fits(&self) -> bool {
        self.long(2) <= MEMORY_SIZE - self.pointer(1)
    }

    fn open(&mut self, name: &str, is_new: bool, files: &mut dyn Files) -> io::Result<Status> {
        self.set_long(1, u32::MAX);
        let number = self.files.iter().position(Option::is_none).ok_or(ErrorKind::Other)?;
        if is_new {
            // A new file can be read back too.
            files.open(name, OpenMode::Write).map(|file| files.close(file))?;
        }
        let (file, status) = match files.open(name, OpenMode::Update) {
            Ok(file) => (file, Status::Good),
            Err(_) => (files.open(name, OpenMode::Read)?, Status::ReadOnly),
        };
        self.files[number] = Some(file);
        self.set_long(1, number as u32);
        Ok(status)
    }

    fn read_file(&mut self, file: FileHandle, host: &mut dyn Host) -> Outcome<io::Result<Status>> {
        let bytes = match host.files().read(file, self.long(2) as usize) {
            Ok(bytes) if !bytes.is_empty() => bytes,
            other => {
                return Ok(other.map(|_| if self.long(2) == 0 { Status::Error } else { Status::EndOfFile }));
            }
        };
        self.store(self.pointer(1), &bytes)?;
        self.set_long(2, bytes.len() as u32);
        Ok(Ok(Status::Good))
    }

    /// The console stands in for the dialog. An empty line cancels it.
    fn ask_for_name(&mut self, host: &mut dyn Host) -> Outcome<Status> {
        let line = self.console_line(host)?.unwrap_or_default();
        let name: Vec<u8> = line.trim_ascii().iter().copied().take(LONGEST_NAME).chain([0]).collect();
        let is_chosen = name.len() > 1;
        if is_chosen {
            self.store(self.pointer(3), &name)?;
        }
        self.set_long(1, is_chosen.into());
        Ok(Status::Good)
    }

    pub(in crate::easy68k) fn file_dialog_prompt(&self) -> Option<String> {
        let title = || self.string(1).ok().filter(|title| self.pointer(1) != 0 && !title.is_empty());
        let usual = if self.long(1) == 0 { "File to open" } else { "File to save" };
        let text = || title().map_or(usual.to_owned(), |title| self.window.characters.text(&title));
        (self.byte(0) == DIALOG).then(|| format!("{}: ", printable(&text())))
    }
}
