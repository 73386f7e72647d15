//! The calls on files.

use std::io::SeekFrom;

use asmlab_core::Address;
use asmlab_risc::memory::Pages;
use asmlab_risc::{Call, Outcome, Tool};

use super::numbers::Service::{self, *};
use super::{Answer, Error, Failure, Linux};
use crate::descriptors::{Flags, position};

/// The most pieces in one `readv` or `writev`.
const MOST_PIECES: i32 = 1024;

const PLAIN_FILE: u64 = 0o100_644;
const FOLDER: u64 = 0o040_755;
const CHARACTER_DEVICE: u64 = 0o020_620;
/// The major number of a pseudo-terminal. By it a C library passes each line on at once, so that a fault loses none.
const TERMINAL: u64 = 136;
const BLOCK_SIZE: u64 = 4096;

impl Linux {
    pub(super) fn use_descriptor(&mut self, service: Service, call: &mut Call) -> Answer {
        let descriptor = call.registers.argument(0);
        if !(0..3).contains(&descriptor) && !self.tool_calls.descriptors.is_open(descriptor) {
            return Err(Error::BadDescriptor.into());
        }
        match service {
            Read | ReadPieces => {
                let pieces = self.pieces(service == ReadPieces, call)?;
                let most = pieces.iter().fold(0_i32, |sum, &(_, size)| sum.saturating_add_unsigned(size));
                let bytes = self
                    .tool_calls
                    .descriptors
                    .read(descriptor, most, call.host)?
                    .ok_or(Error::BadDescriptor)?;
                let mut rest = &bytes[..];
                for (start, size) in pieces {
                    call.store_from(
                        start,
                        1,
                        rest.split_off(..rest.len().min(size as usize)).unwrap_or_default(),
                    )?;
                }
                Ok(bytes.len() as i64)
            }
            ReadAt => {
                // MIPS passes the offset in an aligned pair of words.
                let low_word = if self.tool == Tool::Rars { 3 } else { 4 + usize::from(self.is_big_endian) };
                let from = SeekFrom::Start((self.argument(call, low_word)? as u32).into());
                let most = Pages::CAPACITY.min(call.registers.argument(2) as u32 as usize);
                let bytes = self
                    .tool_calls
                    .descriptors
                    .read_at(descriptor, from, most, call.host)
                    .ok_or(Error::CannotSeek)?;
                call.store_at(1, &bytes)?;
                Ok(bytes.len() as i64)
            }
            Write | WritePieces => {
                let mut bytes = Vec::new();
                for (start, size) in self.pieces(service == WritePieces, call)? {
                    bytes.extend(call.bytes_from(
                        start,
                        1,
                        size.min((Pages::CAPACITY - bytes.len()) as Address),
                        None,
                    )?);
                }
                self.tool_calls
                    .descriptors
                    .write(descriptor, &bytes, call.host)
                    .ok_or(Error::BadDescriptor)?;
                Ok(bytes.len() as i64)
            }
            Close => {
                self.tool_calls.descriptors.close(descriptor, call.host);
                Ok(0)
            }
            Seek if self.tool == Tool::Mars || call.registers.word_size() == 8 || !self.has_threads => {
                self.seek(descriptor, call.registers.wide_argument(1), call.registers.argument(2), call)
            }
            Seek | SeekFar => {
                let offset = i64::from(call.registers.argument(1)) << 32
                    | i64::from(call.registers.argument(2) as u32);
                let position = self.seek(descriptor, offset, self.argument(call, 4)?, call)?;
                call.store_at(3, &self.words(call).bytes(position as u64, 8))?;
                Ok(0)
            }
            // Of all that `fcntl` does, a C library needs the answer that a file can be read and written.
            Control => Ok(if call.registers.argument(1) == 3 { 2 } else { 0 }),
            StatusOfOpen => self.give_status(self.status_of_open(descriptor, call), 1, call),
            _ => Err(Error::NotTerminal.into()),
        }
    }

    /// Each path follows `folders` arguments, which name where it starts.
    pub(super) fn use_path(&mut self, service: Service, folders: usize, call: &mut Call) -> Answer {
        if service == WorkingDirectory {
            let path = call.host.files().working_directory() + "\0";
            (path.len() as i64 <= call.registers.wide_argument(1)).then_some(()).ok_or(Error::OutOfRange)?;
            call.store_at(0, path.as_bytes())?;
            return Ok(path.len() as i64);
        } else if service == NoLink {
            return Err(Error::Invalid.into());
        }
        let bytes = call.string_at(folders)?;
        let path = String::from_utf8_lossy(&bytes).into_owned();
        match service {
            Open => {
                let flags = self.flags(call.registers.argument(folders + 1));
                return Ok(self.tool_calls.descriptors.open(bytes, flags, call.host)?.into());
            }
            Remove => call.host.files().remove(&path)?,
            Rename => {
                let new = call.string_at(2 * folders + 1)?;
                call.host.files().rename(&path, &String::from_utf8_lossy(&new))?;
            }
            MakeFolder => call.host.files().create_folder(&path)?,
            _ => {
                let status = match call.host.files().facts(&path) {
                    _ if path.is_empty() && folders > 0 => {
                        self.status_of_open(call.registers.argument(0), call)
                    }
                    Ok(facts) => (PLAIN_FILE, facts.size),
                    Err(error) => {
                        call.host.files().list(&path).map(|_| (FOLDER, BLOCK_SIZE)).or(Err(error))?
                    }
                };
                match service {
                    Status => return self.give_status(status, folders + 1, call),
                    ExtendedStatus => self.give_extended_status(status, call)?,
                    _ => {}
                }
            }
        }
        Ok(0)
    }

    fn flags(&self, bits: i32) -> Flags {
        // Newlib passes its own flags on, in two combinations that make no sense to Linux.
        let is_newlibs = bits & 8 != 0 || bits & 0x640 == 0x600;
        match self.tool {
            Tool::Mars => Flags::from_bits(bits, [0x100, 0x400, 0x200, 8]),
            Tool::Rars if is_newlibs => Flags::from_bits(bits, [0x200, 0x800, 0x400, 8]),
            Tool::Rars => Flags::of_linux(bits),
        }
    }

    /// The address and the size of each piece of memory that a call names.
    fn pieces(&self, is_list: bool, call: &mut Call) -> Outcome<Vec<(Address, Address)>> {
        let count = call.registers.argument(2);
        if !is_list {
            return Ok(vec![(call.registers.argument(1) as Address, count as Address)]);
        }
        let words = self.words(call).read(call, 1, 2 * count.clamp(0, MOST_PIECES) as usize)?;
        Ok(words.as_chunks().0.iter().map(|&[start, size]| (start as Address, size as Address)).collect())
    }

    fn seek(&self, descriptor: i32, offset: i64, whence: i32, call: &mut Call) -> Answer {
        let error = Failure::from(if descriptor < 3 { Error::CannotSeek } else { Error::Invalid });
        Ok(position(offset, whence)
            .and_then(|to| self.tool_calls.descriptors.seek(descriptor, to, call.host))
            .ok_or(error)? as i64)
    }

    /// A file's kind and size.
    fn status_of_open(&self, descriptor: i32, call: &mut Call) -> (u64, u64) {
        self.tool_calls
            .descriptors
            .size(descriptor, call.host)
            .map_or((CHARACTER_DEVICE, 0), |size| (PLAIN_FILE, size))
    }

    /// `struct stat`, which is the same at both widths of RISC-V.
    fn give_status(&self, (mode, size): (u64, u64), argument: usize, call: &mut Call) -> Answer {
        let device = if mode == CHARACTER_DEVICE { TERMINAL << 8 } else { 0 };
        let fields = [
            (16, 4, mode),
            (20, 4, 1),
            (32, 8, device),
            (48, 8, size),
            (56, 4, BLOCK_SIZE),
            (64, 8, size.div_ceil(512)),
        ];
        call.store_at(argument, &self.words(call).structure(128, &fields))?;
        Ok(0)
    }

    /// `struct statx`.
    fn give_extended_status(&self, (mode, size): (u64, u64), call: &mut Call) -> Outcome {
        let major = if mode == CHARACTER_DEVICE { TERMINAL } else { 0 };
        let fields = [
            (0, 4, 0x7ff),
            (4, 4, BLOCK_SIZE),
            (16, 4, 1),
            (28, 2, mode),
            (40, 8, size),
            (48, 8, size.div_ceil(512)),
            (128, 4, major),
        ];
        let address = self.argument(call, 4)? as Address;
        call.store_from(address, 4, &self.words(call).structure(256, &fields))
    }
}
