//! The calls on files. A failure is the result -1, never a fault.

use std::collections::BTreeMap;
use std::io::SeekFrom;
use std::ops::Range;

use asmlab_core::{FileHandle, Input, OpenMode, Stream, Wanted};
use asmlab_risc::Interruption;

use super::{Call, Outcome};

const STANDARD_INPUT: i32 = 0;
const STANDARD_OUTPUT: i32 = 1;
const STANDARD_ERROR: i32 = 2;
const FILE_DESCRIPTORS: Range<i32> = 3..32;
/// More than any region of memory holds, so that a larger read still ends in the right fault.
const LARGEST_READ: usize = 5 << 20;

#[derive(Clone)]
struct OpenFile {
    path: Vec<u8>,
    mode: OpenMode,
    handle: FileHandle,
}

/// The guest's open files.
#[derive(Clone, Default)]
pub(super) struct Descriptors(BTreeMap<i32, OpenFile>);

impl Descriptors {
    fn for_reading(&self, descriptor: i32) -> Option<FileHandle> {
        self.0.get(&descriptor).filter(|file| file.mode == OpenMode::Read).map(|file| file.handle)
    }

    pub(super) fn open(&mut self, call: &mut Call) -> Outcome {
        let path = call.string_at(0)?;
        let mode = match call.registers.argument(1) {
            0 => Some(OpenMode::Read),
            1 => Some(OpenMode::Write),
            9 => Some(OpenMode::Append),
            _ => None,
        };
        // The original tools refuse a file that is already open.
        let descriptor = mode.filter(|_| self.0.values().all(|file| file.path != path)).and_then(|mode| {
            let descriptor = FILE_DESCRIPTORS.clone().find(|descriptor| !self.0.contains_key(descriptor))?;
            let handle = call.host.files().open(&String::from_utf8_lossy(&path), mode).ok()?;
            self.0.insert(descriptor, OpenFile { path, mode, handle });
            Some(descriptor)
        });
        call.set_result_or_failure(descriptor);
        Ok(())
    }

    pub(super) fn read(&mut self, call: &mut Call) -> Outcome {
        let descriptor = call.registers.argument(0);
        let bytes = match usize::try_from(call.registers.argument(2)).map(|most| most.min(LARGEST_READ)) {
            Err(_) => None,
            Ok(most) if descriptor == STANDARD_INPUT => match call.host.read_bytes(most) {
                Input::Data(bytes) => Some(bytes),
                Input::Pending => return Err(Interruption::NeedsInput(Wanted::Line)),
                Input::End => Some(Vec::new()),
            },
            Ok(most) => self.for_reading(descriptor).and_then(|file| call.host.files().read(file, most).ok()),
        };
        call.store_at(1, bytes.as_deref().unwrap_or_default())?;
        call.set_result_or_failure(bytes.map(|bytes| bytes.len() as i32));
        Ok(())
    }

    pub(super) fn write(&mut self, call: &mut Call) -> Outcome {
        let (descriptor, length) = (call.registers.argument(0), call.registers.argument(2));
        let bytes = call.bytes_at(1, length.max(0).cast_unsigned(), None)?;
        let written = match (descriptor, self.0.get(&descriptor)) {
            (STANDARD_OUTPUT | STANDARD_ERROR, _) => {
                call.host.write(
                    if descriptor == STANDARD_OUTPUT { Stream::Output } else { Stream::Error },
                    &bytes,
                );
                true
            }
            (_, Some(file)) if file.mode != OpenMode::Read => {
                call.host.files().write(file.handle, &bytes).is_ok()
            }
            _ => false,
        };
        call.set_result_or_failure((written && length >= 0).then_some(length));
        Ok(())
    }

    pub(super) fn seek(&mut self, call: &mut Call) {
        let offset = i64::from(call.registers.argument(1));
        let to = match call.registers.argument(2) {
            0 => offset.try_into().ok().map(SeekFrom::Start),
            1 => Some(SeekFrom::Current(offset)),
            2 => Some(SeekFrom::End(offset)),
            _ => None,
        };
        let file = self.for_reading(call.registers.argument(0));
        let position = file.zip(to).and_then(|(file, to)| call.host.files().seek(file, to).ok());
        call.set_result_or_failure(position.and_then(|position| position.try_into().ok()));
    }

    pub(super) fn close(&mut self, call: &mut Call) {
        if let Some(file) = self.0.remove(&call.registers.argument(0)) {
            call.host.files().close(file.handle);
        }
    }
}

impl Call<'_> {
    fn set_result_or_failure(&mut self, result: Option<i32>) {
        self.registers.set_result(result.unwrap_or(-1));
    }

    pub(super) fn working_directory(&mut self) -> Outcome {
        let path = self.host.files().working_directory() + "\0";
        if (path.len() as i64) <= self.registers.argument(1).into() {
            return self.store_at(0, path.as_bytes());
        }
        self.set_result_or_failure(None);
        Ok(())
    }
}
