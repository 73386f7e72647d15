//! A system call in progress: its registers, and all else that it may touch.

use std::cell::Cell;
use std::time::Duration;

use asmlab_core::{Effects, Host, RegisterIndex, RegisterSet, Wanted};

use crate::SystemBus;
use crate::memory::AccessError;

pub struct Call<'c> {
    pub registers: CallRegisters<'c>,
    /// The guest's memory and clock.
    pub bus: &'c mut SystemBus,
    pub host: &'c mut dyn Host,
    /// The instructions executed before this one.
    pub steps: u64,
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
    fn float(&self, register: RegisterIndex) -> f32;
    fn set_float(&mut self, register: RegisterIndex, value: f32);
    fn double(&self, register: RegisterIndex) -> f64;
    fn set_double(&mut self, register: RegisterIndex, value: f64);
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

    /// An argument register, `a0` to `a3`.
    pub fn argument(&self, index: usize) -> i32 {
        self.file.integer(self.used.note(false, self.roles.first_argument + index as u8, 1))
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
