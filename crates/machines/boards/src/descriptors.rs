//! A guest's open files by their numbers, for every board of RISC-V and MIPS.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind, SeekFrom};

use asmlab_core::{FileHandle, Host, Input, OpenMode, Stream, Wanted};
use asmlab_risc::{Call, Interruption, Outcome};

const STANDARD_INPUT: i32 = 0;
const STANDARD_OUTPUT: i32 = 1;
const STANDARD_ERROR: i32 = 2;
const END: i32 = 1024;
/// More than any region of memory holds, so that a larger read still ends in the right fault.
const LARGEST_READ: usize = 5 << 20;

/// How to open a file.
#[derive(Clone, Copy)]
pub(crate) struct Flags {
    pub(crate) reads: bool,
    pub(crate) writes: bool,
    pub(crate) creates: bool,
    pub(crate) must_be_new: bool,
    pub(crate) truncates: bool,
    pub(crate) appends: bool,
}

impl Flags {
    pub(crate) const READ: Self = Self::from_bits(0, [0; 4]);
    pub(crate) const WRITE: Self =
        Self { reads: false, writes: true, creates: true, truncates: true, ..Self::READ };
    pub(crate) const APPEND: Self = Self { truncates: false, appends: true, ..Self::WRITE };

    /// Reads the flags of C's `open`, given the system's `O_CREAT`, `O_EXCL`, `O_TRUNC` and `O_APPEND`.
    pub(crate) const fn from_bits(bits: i32, [create, exclusive, truncate, append]: [i32; 4]) -> Self {
        Self {
            reads: bits & 3 != 1,
            writes: bits & 3 != 0,
            creates: bits & create != 0,
            must_be_new: bits & exclusive != 0,
            truncates: bits & truncate != 0,
            appends: bits & append != 0,
        }
    }

    /// A mode of C's `fopen`: `letter` is 0 for `r`, 1 for `w` and 2 for `a`, and `has_plus` says that `+` follows.
    pub(crate) fn of_fopen(letter: usize, has_plus: bool) -> Option<Self> {
        let flags = *[Self::READ, Self::WRITE, Self::APPEND].get(letter)?;
        Some(if has_plus { Self { reads: true, writes: true, ..flags } } else { flags })
    }

    pub(crate) fn of_linux(bits: i32) -> Self {
        Self::from_bits(bits, [0x40, 0x80, 0x200, 0x400])
    }
}

#[derive(Clone)]
struct OpenFile {
    path: Vec<u8>,
    flags: Flags,
    handle: FileHandle,
}

#[derive(Clone, Default)]
pub(crate) struct Descriptors(BTreeMap<i32, OpenFile>);

impl Descriptors {
    pub(crate) fn paths(&self) -> impl Iterator<Item = &[u8]> {
        self.0.values().map(|file| &file.path[..])
    }

    pub(crate) fn is_open(&self, descriptor: i32) -> bool {
        self.0.contains_key(&descriptor)
    }

    pub(crate) fn is_readable(&self, descriptor: i32) -> bool {
        self.0.get(&descriptor).is_some_and(|file| file.flags.reads)
    }

    /// Gives the lowest number that is free.
    pub(crate) fn open(&mut self, path: Vec<u8>, flags: Flags, host: &mut dyn Host) -> io::Result<i32> {
        let descriptor =
            (STANDARD_ERROR + 1..END).find(|&it| !self.is_open(it)).ok_or(ErrorKind::QuotaExceeded)?;
        let (name, files) = (String::from_utf8_lossy(&path), host.files());
        if flags.must_be_new && files.facts(&name).is_ok() {
            return Err(ErrorKind::AlreadyExists.into());
        } else if flags.writes && !flags.creates {
            files.facts(&name)?;
        }
        let first = if flags.truncates { OpenMode::Write } else { OpenMode::Append };
        let handle = if !flags.reads && (flags.truncates || flags.appends) {
            files.open(&name, first)?
        } else {
            if flags.creates || flags.truncates && flags.writes {
                files.open(&name, first).map(|made| files.close(made))?;
            }
            files.open(&name, if flags.writes { OpenMode::Update } else { OpenMode::Read })?
        };
        self.0.insert(descriptor, OpenFile { path, flags, handle });
        Ok(descriptor)
    }

    /// Up to `most` bytes, and none at the end. `None` if they cannot be read.
    pub(crate) fn read(&self, descriptor: i32, most: i32, host: &mut dyn Host) -> Outcome<Option<Vec<u8>>> {
        let Ok(most) = usize::try_from(most).map(|most| most.min(LARGEST_READ)) else { return Ok(None) };
        if descriptor != STANDARD_INPUT {
            let file = self.0.get(&descriptor).filter(|file| file.flags.reads);
            return Ok(file.and_then(|file| host.files().read(file.handle, most).ok()));
        }
        match host.read_bytes(most) {
            Input::Data(bytes) => Ok(Some(bytes)),
            Input::Pending => Err(Interruption::NeedsInput(Wanted::Line)),
            Input::End => Ok(Some(Vec::new())),
        }
    }

    /// `None` if they cannot be written.
    pub(crate) fn write(&self, descriptor: i32, bytes: &[u8], host: &mut dyn Host) -> Option<()> {
        if let STANDARD_OUTPUT | STANDARD_ERROR = descriptor {
            host.write(if descriptor == STANDARD_OUTPUT { Stream::Output } else { Stream::Error }, bytes);
            return Some(());
        }
        let file = self.0.get(&descriptor).filter(|file| file.flags.writes)?;
        if file.flags.appends && file.flags.reads {
            host.files().seek(file.handle, SeekFrom::End(0)).ok()?;
        }
        host.files().write(file.handle, bytes).ok()
    }

    /// Gives the new position.
    pub(crate) fn seek(&self, descriptor: i32, to: SeekFrom, host: &mut dyn Host) -> Option<u64> {
        host.files().seek(self.0.get(&descriptor)?.handle, to).ok()
    }

    pub(crate) fn size(&self, descriptor: i32, host: &mut dyn Host) -> Option<u64> {
        self.visit(descriptor, SeekFrom::End(0), host, |_, end, _| Some(end))
    }

    pub(crate) fn read_at(
        &self,
        descriptor: i32,
        from: SeekFrom,
        most: usize,
        host: &mut dyn Host,
    ) -> Option<Vec<u8>> {
        self.visit(descriptor, from, host, |file, _, host| host.files().read(file, most).ok())
    }

    /// Does something at a position, and goes back to where the file was.
    fn visit<T>(
        &self,
        descriptor: i32,
        to: SeekFrom,
        host: &mut dyn Host,
        act: impl FnOnce(FileHandle, u64, &mut dyn Host) -> Option<T>,
    ) -> Option<T> {
        let here = self.seek(descriptor, SeekFrom::Current(0), host)?;
        let outcome = act(self.0.get(&descriptor)?.handle, self.seek(descriptor, to, host)?, host);
        self.seek(descriptor, SeekFrom::Start(here), host).and(outcome)
    }

    pub(crate) fn close(&mut self, descriptor: i32, host: &mut dyn Host) -> Option<()> {
        self.0.remove(&descriptor).map(|file| host.files().close(file.handle))
    }

    /// C's `read`, with its arguments in the first registers.
    pub(crate) fn read_call(&self, call: &mut Call) -> Outcome {
        let bytes = self.read(call.registers.argument(0), call.registers.argument(2), call.host)?;
        call.store_at(1, bytes.as_deref().unwrap_or_default())?;
        call.answer(bytes.map(|bytes| bytes.len() as i32));
        Ok(())
    }

    /// C's `write`, likewise.
    pub(crate) fn write_call(&self, call: &mut Call) -> Outcome {
        let (descriptor, length) = (call.registers.argument(0), call.registers.argument(2));
        let bytes = call.bytes_at(1, length.max(0).cast_unsigned(), None)?;
        let written = self.write(descriptor, &bytes, call.host);
        call.answer(written.filter(|()| length >= 0).map(|()| length));
        Ok(())
    }

    /// C's `lseek`, likewise.
    pub(crate) fn seek_call(&self, call: &mut Call) {
        let to = position(call.registers.argument(1).into(), call.registers.argument(2));
        let position = to.and_then(|to| self.seek(call.registers.argument(0), to, call.host));
        call.answer(position.and_then(|position| position.try_into().ok()));
    }

    /// C's `close`, likewise.
    pub(crate) fn close_call(&mut self, call: &mut Call) {
        let closed = self.close(call.registers.argument(0), call.host);
        call.answer(closed.map(|()| 0));
    }

    /// C's `open`, with the path in this argument register.
    pub(crate) fn open_call(&mut self, call: &mut Call, argument: usize, flags: Flags) -> Outcome {
        let descriptor = self.open(call.string_at(argument)?, flags, call.host);
        call.answer(descriptor.ok());
        Ok(())
    }
}

/// What the offset and the last argument of C's `lseek` mean.
pub(crate) fn position(offset: i64, whence: i32) -> Option<SeekFrom> {
    match whence {
        0 => offset.try_into().ok().map(SeekFrom::Start),
        1 => Some(SeekFrom::Current(offset)),
        2 => Some(SeekFrom::End(offset)),
        _ => None,
    }
}

/// C's `getcwd`, but with a result only for a failure.
pub(crate) fn working_directory(call: &mut Call) -> Outcome {
    let path = call.host.files().working_directory() + "\0";
    if (path.len() as i64) <= call.registers.argument(1).into() {
        return call.store_at(0, path.as_bytes());
    }
    call.answer(None);
    Ok(())
}
