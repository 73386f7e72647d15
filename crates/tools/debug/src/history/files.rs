//! A guest's files, with every answer kept so that a replay touches none of them.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::io::{self, ErrorKind, SeekFrom};
use std::rc::Rc;

use asmlab_core::{FileFacts, FileHandle, Files, OpenMode};

/// What one call gave. It fills the one field that its result fits.
#[derive(Clone, Default)]
struct Answer {
    number: u64,
    bytes: Vec<u8>,
    names: Vec<String>,
    facts: Option<FileFacts>,
}

type Outcome = Result<Answer, (ErrorKind, String)>;

/// How far a run has come with its files.
#[derive(Clone, Default)]
pub(super) struct FileCursor {
    calls: usize,
    /// The bytes that the answers so far take up.
    pub(super) size: usize,
    /// By the number of the call that opened each.
    open: BTreeMap<FileHandle, OpenFile>,
}

#[derive(Clone)]
struct OpenFile {
    path: String,
    mode: OpenMode,
    position: u64,
}

pub(super) struct FileLog {
    real: Box<dyn Files>,
    real_handles: BTreeMap<FileHandle, FileHandle>,
    answers: VecDeque<Outcome>,
    forgotten: usize,
    pub(super) cursor: FileCursor,
    /// While this is there, a call with no answer yet fails, touches no file, and makes it true.
    pub(super) has_refused: Option<bool>,
}

impl FileLog {
    pub(super) fn new(real: Box<dyn Files>) -> Self {
        let (real_handles, answers, cursor) = Default::default();
        Self { real, real_handles, answers, forgotten: 0, cursor, has_refused: None }
    }

    /// Drops the answers from the cursor on. Files are opened again as they are needed, at their old positions.
    pub(super) fn forget_future(&mut self) {
        if self.cursor.calls - self.forgotten < self.answers.len() {
            self.answers.truncate(self.cursor.calls - self.forgotten);
            while let Some((_, handle)) = self.real_handles.pop_first() {
                self.real.close(handle);
            }
        }
    }

    pub(super) fn forget_before(&mut self, cursor: &FileCursor) {
        self.forgotten += self.answers.drain(..cursor.calls - self.forgotten).count();
    }

    /// The answer from before, or else that of `call`.
    fn answer(&mut self, call: &dyn Fn(&mut Self) -> io::Result<Answer>) -> io::Result<Answer> {
        let index = self.cursor.calls - self.forgotten;
        if index == self.answers.len() {
            if let Some(has_refused) = &mut self.has_refused {
                *has_refused = true;
                return Err(ErrorKind::NotFound.into());
            }
            let outcome = call(self).map_err(|error| (error.kind(), error.to_string()));
            self.answers.push_back(outcome);
        }
        let outcome = self.answers[index].clone();
        let owned = outcome.as_ref().map_or_else(
            |(_, message)| message.len(),
            |answer| answer.bytes.len() + answer.names.iter().map(|name| 32 + name.len()).sum::<usize>(),
        );
        self.cursor.calls += 1;
        self.cursor.size += 2 * size_of::<Outcome>() + owned;
        outcome.map_err(|(kind, message)| io::Error::new(kind, message))
    }

    fn done(&mut self, call: &dyn Fn(&mut Self) -> io::Result<()>) -> io::Result<()> {
        self.answer(&|log| call(log).map(|()| Answer::default())).map(drop)
    }

    fn real_handle(&mut self, file: FileHandle) -> io::Result<FileHandle> {
        if let Some(&handle) = self.real_handles.get(&file) {
            return Ok(handle);
        }
        let OpenFile { path, mode, position } = self.cursor.open.get(&file).ok_or(ErrorKind::InvalidInput)?;
        let handle = self.real.open(path, if *mode == OpenMode::Write { OpenMode::Update } else { *mode })?;
        self.real_handles.insert(file, handle);
        self.real.seek(handle, SeekFrom::Start(*position)).map(|_| handle)
    }

    fn set_position(&mut self, file: FileHandle, moved: impl FnOnce(u64) -> u64) {
        if let Some(open) = self.cursor.open.get_mut(&file) {
            open.position = moved(open.position);
        }
    }
}

/// The guest's side of a [`FileLog`].
pub(super) struct LoggedFiles(pub(super) Rc<RefCell<FileLog>>);

impl Files for LoggedFiles {
    fn open(&mut self, path: &str, mode: OpenMode) -> io::Result<FileHandle> {
        let mut log = self.0.borrow_mut();
        let file = FileHandle(log.cursor.calls as u64);
        log.done(&|log| log.real.open(path, mode).map(|handle| _ = log.real_handles.insert(file, handle)))?;
        log.cursor.open.insert(file, OpenFile { path: path.to_owned(), mode, position: 0 });
        Ok(file)
    }

    fn read(&mut self, file: FileHandle, most: usize) -> io::Result<Vec<u8>> {
        let mut log = self.0.borrow_mut();
        let Answer { bytes, .. } = log.answer(&|log| {
            let handle = log.real_handle(file)?;
            Ok(Answer { bytes: log.real.read(handle, most)?.as_slice().to_vec(), ..Answer::default() })
        })?;
        log.set_position(file, |position| position + bytes.len() as u64);
        Ok(bytes)
    }

    fn write(&mut self, file: FileHandle, bytes: &[u8]) -> io::Result<()> {
        let mut log = self.0.borrow_mut();
        log.done(&|log| log.real_handle(file).and_then(|handle| log.real.write(handle, bytes)))?;
        log.set_position(file, |position| position + bytes.len() as u64);
        Ok(())
    }

    fn seek(&mut self, file: FileHandle, to: SeekFrom) -> io::Result<u64> {
        let mut log = self.0.borrow_mut();
        let Answer { number, .. } = log.answer(&|log| {
            let handle = log.real_handle(file)?;
            Ok(Answer { number: log.real.seek(handle, to)?, ..Answer::default() })
        })?;
        log.set_position(file, |_| number);
        Ok(number)
    }

    fn close(&mut self, file: FileHandle) {
        let mut log = self.0.borrow_mut();
        let _ = log.done(&|log| {
            log.real_handles.remove(&file).into_iter().for_each(|handle| log.real.close(handle));
            Ok(())
        });
        log.cursor.open.remove(&file);
    }

    fn list(&mut self, folder: &str) -> io::Result<Vec<String>> {
        let list = |log: &mut FileLog| Ok(Answer { names: log.real.list(folder)?, ..Answer::default() });
        Ok(self.0.borrow_mut().answer(&list)?.names)
    }

    fn facts(&mut self, path: &str) -> io::Result<FileFacts> {
        let look = |log: &mut FileLog| Ok(Answer { facts: Some(log.real.facts(path)?), ..Answer::default() });
        self.0.borrow_mut().answer(&look)?.facts.ok_or(ErrorKind::NotFound.into())
    }

    fn remove(&mut self, path: &str) -> io::Result<()> {
        self.0.borrow_mut().done(&|log| log.real.remove(path))
    }

    fn rename(&mut self, from: &str, to: &str) -> io::Result<()> {
        self.0.borrow_mut().done(&|log| log.real.rename(from, to))
    }

    fn create_folder(&mut self, path: &str) -> io::Result<()> {
        self.0.borrow_mut().done(&|log| log.real.create_folder(path))
    }

    fn working_directory(&self) -> String {
        self.0.borrow().real.working_directory()
    }
}
