//! A system call in progress: its registers, and all else that it may touch.

use std::cell::Cell;
use std::time::Duration;

use asmlab_core::{Address, Effects, Host, RegisterIndex, RegisterSet, Stream, Wanted};

use crate::SystemBus;
use crate::memory::{AccessError, Pages};

pub struct Call<'c> {
    pub registers: CallRegisters<'c>,
    /// The guest's memory and clock.
    pub bus: &'c mut SystemBus,
    pub host: &'c mut dyn Host,
    /// The instructions executed before this one.
    pub steps: u64,
}

/// What comes of a part of a call.
pub type Outcome<T = ()> = Result<T, Interruption>;

impl Call<'_> {
    pub fn print(&mut self, bytes: &[u8]) {
        self.bus.post_mortem.has_printed = true;
        self.host.write(Stream::Output, bytes);
    }

    /// At most so many bytes from the address in an argument register on, up to the first that is `end`.
    pub fn bytes_at(&mut self, argument: usize, most: Address, end: Option<u8>) -> Outcome<Vec<u8>> {
        self.bytes_from(self.registers.argument(argument) as Address, argument, most, end)
    }

    /// The same from an address that an argument register has led to.
    pub fn bytes_from(
        &mut self,
        start: Address,
        argument: usize,
        most: Address,
        end: Option<u8>,
    ) -> Outcome<Vec<u8>> {
        let (mut bytes, mut outcome) = (Vec::new(), Ok(()));
        for offset in 0..most {
            match self.bus.load(start.wrapping_add(offset), 1, self.steps, self.host) {
                Ok(byte) if Some(byte as u8) == end => break,
                // A flat memory has no end to stop at.
                Ok(_) if bytes.len() == Pages::CAPACITY => {
                    let message = format!("a call cannot take more than {} MiB", Pages::CAPACITY >> 20);
                    outcome = Err(Interruption::Failed(message, "see where its length was last set"));
                    break;
                }
                Ok(byte) => bytes.push(byte as u8),
                Err(error) => {
                    outcome = Err(Interruption::BadAddress(argument, error));
                    break;
                }
            }
        }
        // Even a call that fails counts, since a handler may make it again.
        self.host.note_copied(bytes.len());
        outcome.map(|()| bytes)
    }

    /// The string that an argument register points at, without its zero byte.
    pub fn string_at(&mut self, argument: usize) -> Outcome<Vec<u8>> {
        self.bytes_at(argument, Address::MAX, Some(0))
    }

    /// Copies `bytes` to the address in an argument register.
    pub fn store_at(&mut self, argument: usize, bytes: &[u8]) -> Outcome {
        self.store_from(self.registers.argument(argument) as Address, argument, bytes)
    }

    /// The same to an address that an argument register has led to.
    pub fn store_from(&mut self, start: Address, argument: usize, bytes: &[u8]) -> Outcome {
        self.host.note_copied(bytes.len());
        (0..).zip(bytes).try_for_each(|(offset, &byte)| {
            let stored = self.bus.store(start.wrapping_add(offset), 1, byte.into(), self.steps, self.host);
            stored.map_err(|error| Interruption::BadAddress(argument, error))
        })
    }

    /// Gives a result, or -1 for none.
    pub fn answer(&mut self, result: Option<i32>) {
        self.registers.set_result(result.unwrap_or(-1));
    }

    /// The milliseconds since 1970.
    pub fn calendar_time(&mut self) -> u64 {
        self.host.calendar_time(self.bus.clock.time_at(self.steps))
    }
}

/// Why the guest does not simply go on after a call.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Interruption {
    /// The call ends the program with this status.
    Exit(i32),
    /// The call is done, and the guest sleeps this long.
    Sleep(Duration),
    /// Nothing has happened; make the call again when there is input.
    NeedsInput(Wanted),
    /// The address in this argument register led to a refused access.
    BadAddress(usize, AccessError),
    /// The call failed: what happened, and what to try, with registers as MIPS spells them.
    Failed(String, &'static str),
}

/// Where an instruction set keeps the values of a call, as places in [`asmlab_core::Machine::registers`].
#[derive(Clone, Copy)]
// So that it is copied as one word. Seven bytes are moved in overlapping parts, which stalls each call.
#[repr(align(8))]
pub struct Roles {
    pub number: RegisterIndex,
    /// The arguments follow each other.
    pub first_argument: RegisterIndex,
    pub result: RegisterIndex,
    pub float_argument: RegisterIndex,
    pub float_result: RegisterIndex,
    pub first_float: RegisterIndex,
    /// How many registers a double takes.
    pub double_size: RegisterIndex,
}

/// A processor's registers, as system calls need them.
pub trait RegisterFile {
    fn roles(&self) -> Roles;
    fn integer(&self, register: RegisterIndex) -> i32;
    fn set_integer(&mut self, register: RegisterIndex, value: i32);
    /// All the bits of an integer register, with the sign extended.
    fn wide(&self, register: RegisterIndex) -> i64 {
        self.integer(register).into()
    }
    /// Sets as many bits of one as it has.
    fn set_wide(&mut self, register: RegisterIndex, value: i64) {
        self.set_integer(register, value as i32);
    }

    /// The bytes of an integer register, and of a pointer.
    fn word_size(&self) -> usize {
        4
    }

    fn float(&self, register: RegisterIndex) -> f32;
    fn set_float(&mut self, register: RegisterIndex, value: f32);
    fn double(&self, register: RegisterIndex) -> f64;
    fn set_double(&mut self, register: RegisterIndex, value: f64);
    /// For a processor whose thread pointer is none of its integer registers.
    fn set_thread_pointer(&mut self, _address: u32) {}
}

/// The registers that a call has read, and those that it has written.
#[derive(Default)]
pub(crate) struct Used([Cell<RegisterSet>; 2]);

impl Used {
    fn note(&self, is_write: bool, first: RegisterIndex, count: u8) -> RegisterIndex {
        self.0[usize::from(is_write)].update(|set| set | (first..first + count).collect());
        first
    }

    pub(crate) fn add_to(&self, effects: &mut Effects) {
        (effects.reads, effects.writes) = (effects.reads | self.0[0].get(), effects.writes | self.0[1].get());
    }
}

/// The registers during one call. Each method counts as a use of its register, but for [`CallRegisters::peek`].
pub struct CallRegisters<'r> {
    pub roles: Roles,
    pub(crate) file: &'r mut dyn RegisterFile,
    pub(crate) used: &'r Used,
}

impl CallRegisters<'_> {
    pub fn number(&self) -> i32 {
        self.file.integer(self.used.note(false, self.roles.number, 1))
    }

    /// An argument register, counted from 0.
    pub fn argument(&self, index: usize) -> i32 {
        self.file.integer(self.used.note(false, self.roles.first_argument + index as u8, 1))
    }

    /// The same with all its bits.
    pub fn wide_argument(&self, index: usize) -> i64 {
        self.file.wide(self.used.note(false, self.roles.first_argument + index as u8, 1))
    }

    pub fn peek(&self, index: usize) -> i32 {
        self.file.integer(self.roles.first_argument + index as u8)
    }

    pub fn set_argument(&mut self, index: usize, value: i32) {
        self.file.set_integer(self.used.note(true, self.roles.first_argument + index as u8, 1), value);
    }

    pub fn set_result(&mut self, value: i32) {
        self.file.set_integer(self.used.note(true, self.roles.result, 1), value);
    }

    /// The same with all its bits.
    pub fn set_wide_result(&mut self, value: i64) {
        self.file.set_wide(self.used.note(true, self.roles.result, 1), value);
    }

    pub fn set_thread_pointer(&mut self, address: Address) {
        self.file.set_thread_pointer(address);
    }

    pub fn word_size(&self) -> usize {
        self.file.word_size()
    }

    pub fn float(&self, index: u8) -> f32 {
        self.file.float(self.used.note(false, self.roles.float_argument + index, 1))
    }

    pub fn double(&self) -> f64 {
        self.file.double(self.used.note(false, self.roles.float_argument, self.roles.double_size))
    }

    pub fn set_float(&mut self, value: f32) {
        self.set_float_at(self.roles.float_result, value);
    }

    pub fn set_float_at(&mut self, register: RegisterIndex, value: f32) {
        self.file.set_float(self.used.note(true, register, 1), value);
    }

    pub fn set_double(&mut self, value: f64) {
        self.file.set_double(self.used.note(true, self.roles.float_result, self.roles.double_size), value);
    }
}
