//! Semihosting: Arm's requests to a debugger for the console, files and time, which RISC-V has taken over.

use std::io::SeekFrom;
use std::sync::Arc;

use asmlab_core::{Address, Executable, Program};
use asmlab_risc::{Call, Interruption, Outcome};

use crate::descriptors::{Descriptors, Flags};
use crate::linux::Error;
use crate::words::Words;

/// The handle of the console's input. Those of its two outputs follow, and then that of [`FEATURES`].
const CONSOLE: i32 = 0x1000;
const FEATURES_HANDLE: i32 = CONSOLE + 3;
/// The file that says what we can do: exit with a status, and keep the two outputs apart.
const FEATURES: &[u8] = b"SHFB\x03";
const APPLICATION_EXIT: u64 = 0x2_0026;
const TICKS_IN_A_SECOND: i64 = 1_000_000;

#[derive(Clone)]
pub(super) struct Semihosting {
    command_line: Arc<str>,
    /// How much of [`FEATURES`] has been read.
    features_read: usize,
    last_error: i64,
}

impl Semihosting {
    pub(super) fn new(program: &Program, arguments: &[String]) -> Self {
        // Picolibc makes up the program's name itself.
        let executable =
            Executable::of(program).filter(|_| program.symbol("sys_semihost_get_cmdline").is_none());
        let words: Vec<&str> =
            executable.map(|it| &it.name).into_iter().chain(arguments).map(String::as_str).collect();
        Self { command_line: words.join(" ").into(), features_read: 0, last_error: 0 }
    }

    /// `None` if there is no such operation.
    pub(super) fn serve(&mut self, descriptors: &mut Descriptors, call: &mut Call) -> Outcome<Option<()>> {
        let words = Words { size: call.registers.word_size(), is_big_endian: false };
        let operation = call.registers.argument(0);
        let count = match operation {
            0x0f => 4,
            0x01 | 0x05 | 0x06 => 3,
            0x0a | 0x0e | 0x15 | 0x20 => 2,
            0x18 if words.size == 8 => 2,
            0x02 | 0x08 | 0x09 | 0x0c | 0x16 => 1,
            _ => 0,
        };
        let block = words.read(call, 1, count)?;
        let [first, second, third, fourth] =
            std::array::from_fn(|index| block.get(index).map_or(0, |&word| word as Address));
        let handle = first as i32;
        let descriptor = if (CONSOLE..FEATURES_HANDLE).contains(&handle) { handle - CONSOLE } else { handle };
        let mut name =
            |start, size| Ok(String::from_utf8_lossy(&call.bytes_from(start, 1, size, None)?).into_owned());
        let result = match operation {
            0x01 => self.open(name(first, third)?, second, descriptors, call),
            0x02 if handle >= CONSOLE => Ok(0),
            0x02 => descriptors.close(handle, call.host).map(|()| 0).ok_or(Error::BadDescriptor),
            0x03 | 0x04 => {
                let bytes = if operation == 0x03 { call.bytes_at(1, 1, None) } else { call.string_at(1) }?;
                call.print(&bytes);
                Ok(0)
            }
            0x05 => {
                let bytes = call.bytes_from(second, 1, third, None)?;
                Ok(descriptors.write(descriptor, &bytes, call.host).map_or(third.into(), |()| 0))
            }
            0x06 => {
                let bytes = self.read(descriptor, third, descriptors, call)?;
                call.store_from(second, 1, &bytes)?;
                Ok(i64::from(third) - bytes.len() as i64)
            }
            0x07 => Ok(self.read(0, 1, descriptors, call)?.first().map_or(-1, |&byte| byte.into())),
            0x08 => Ok((handle < 0).into()),
            0x09 => Ok((descriptor < 3).into()),
            0x0a if handle == FEATURES_HANDLE => {
                self.features_read = FEATURES.len().min(second as usize);
                Ok(0)
            }
            0x0a => descriptors
                .seek(handle, SeekFrom::Start(second.into()), call.host)
                .map(|_| 0)
                .ok_or(Error::CannotSeek),
            0x0c if handle == FEATURES_HANDLE => Ok(FEATURES.len() as i64),
            0x0c => descriptors.size(handle, call.host).map(u64::cast_signed).ok_or(Error::BadDescriptor),
            // No name of a temporary file is given, and no command is run.
            0x0d | 0x12 => Err(Error::Denied),
            0x0e => {
                let path = name(first, second)?;
                call.host.files().remove(&path).map(|()| 0).map_err(Error::from)
            }
            0x0f => {
                let (from, to) = (name(first, second)?, name(third, fourth)?);
                call.host.files().rename(&from, &to).map(|()| 0).map_err(Error::from)
            }
            0x10 => Ok(microseconds(call) / 10_000),
            0x11 => Ok(call.calendar_time() as i64 / 1000),
            0x13 => Ok(self.last_error),
            0x15 if self.command_line.len() >= second as usize => Err(Error::OutOfRange),
            0x15 => {
                call.store_from(first, 1, format!("{}\0", self.command_line).as_bytes())?;
                call.store_at(
                    1,
                    &[first.into(), self.command_line.len() as u64]
                        .map(|word| words.bytes(word, words.size))
                        .concat(),
                )?;
                Ok(0)
            }
            // Zeros leave the places of the heap and the stack to the program.
            0x16 => call.store_from(first, 1, &vec![0; 4 * words.size]).map(|()| Ok(0))?,
            0x18 | 0x20 => {
                let reason = if count == 0 { call.registers.argument(1) as Address } else { first };
                return Err(Interruption::Exit(if u64::from(reason) == APPLICATION_EXIT {
                    second as i32
                } else {
                    1
                }));
            }
            0x30 => {
                let ticks = microseconds(call);
                call.store_at(1, &ticks.to_le_bytes()).map(|()| Ok(0))?
            }
            0x31 => Ok(TICKS_IN_A_SECOND),
            _ => return Ok(None),
        };
        call.registers
            .set_wide_result(result.inspect_err(|&error| self.last_error = error as i64).unwrap_or(-1));
        Ok(Some(()))
    }

    /// `mode` counts through C's `r`, `w` and `a`, each plain, with `b`, with `+` and with both.
    fn open(
        &mut self,
        path: String,
        mode: Address,
        descriptors: &mut Descriptors,
        call: &mut Call,
    ) -> Result<i64, Error> {
        let flags = Flags::of_fopen(mode as usize / 4, mode & 2 != 0).ok_or(Error::Invalid)?;
        Ok(i64::from(match &*path {
            ":tt" => CONSOLE + mode as i32 / 4,
            ":semihosting-features" => {
                self.features_read = 0;
                FEATURES_HANDLE
            }
            _ => descriptors.open(path.into_bytes(), flags, call.host)?,
        }))
    }

    fn read(
        &mut self,
        descriptor: i32,
        most: Address,
        descriptors: &Descriptors,
        call: &mut Call,
    ) -> Outcome<Vec<u8>> {
        if descriptor != FEATURES_HANDLE {
            return Ok(descriptors.read(descriptor, most as i32, call.host)?.unwrap_or_default());
        }
        let bytes = Vec::from_iter(FEATURES[self.features_read..].iter().copied().take(most as usize));
        self.features_read += bytes.len();
        Ok(bytes)
    }
}

fn microseconds(call: &mut Call) -> i64 {
    call.host.note_clock_use();
    call.bus.clock.time_at(call.steps).as_micros() as i64
}
