//! The registers in which a system call's arguments and results are passed.

use std::cell::RefCell;

use asmlab_core::{Observer, RegisterIndex, RegisterSet};

use super::Service;

/// Where an instruction set keeps the integers of a call, as places in [`asmlab_core::Machine::registers`].
#[derive(Clone, Copy)]
pub struct Roles {
    /// The number of the call.
    pub number: RegisterIndex,
    /// The first of the arguments, which follow each other.
    pub first_argument: RegisterIndex,
    /// The result.
    pub result: RegisterIndex,
}

/// The registers that a call has touched.
#[derive(Default)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Used {
    pub reads: RegisterSet,
    pub writes: RegisterSet,
}

/// A processor's registers, as the system calls need them. The float methods note which they have touched.
pub trait RegisterFile {
    /// Where the integers are.
    fn roles(&self) -> Roles;
    /// The value of one of those.
    fn integer(&self, register: RegisterIndex) -> i32;
    /// Sets one of those.
    fn set_integer(&mut self, register: RegisterIndex, value: i32);
    /// The float that this call takes.
    fn float(&self, service: Service, used: &mut Used) -> f32;
    /// The double argument.
    fn double(&self, used: &mut Used) -> f64;
    /// Sets the float that this call returns.
    fn set_float(&mut self, service: Service, value: f32, used: &mut Used);
    /// Sets the double result.
    fn set_double(&mut self, value: f64, used: &mut Used);
}

/// The registers during one call.
pub struct CallRegisters<'r> {
    file: &'r mut dyn RegisterFile,
    roles: Roles,
    used: RefCell<Used>,
}

impl<'r> CallRegisters<'r> {
    /// Begins a call.
    pub fn new(file: &'r mut dyn RegisterFile, observer: &Observer) -> Self {
        let roles = file.roles();
        observer.note(|effects| {
            effects.is_system_call = true;
            effects.reads.insert(roles.number);
        });
        Self { file, roles, used: RefCell::default() }
    }

    /// The number of the call.
    pub fn number(&self) -> i32 {
        self.file.integer(self.roles.number)
    }

    /// An argument register, `a0` to `a3`.
    pub(super) fn argument(&self, index: usize) -> i32 {
        self.used.borrow_mut().reads.insert(self.roles.first_argument + index as u8);
        self.peek(index)
    }

    /// The same, where it does not count as a use.
    pub(super) fn peek(&self, index: usize) -> i32 {
        self.file.integer(self.roles.first_argument + index as u8)
    }

    /// Overwrites an argument register, as the later calls do for their results.
    pub(super) fn set_argument(&mut self, index: usize, value: i32) {
        self.set(self.roles.first_argument + index as u8, value);
    }

    pub(super) fn set_result(&mut self, value: i32) {
        self.set(self.roles.result, value);
    }

    fn set(&mut self, register: RegisterIndex, value: i32) {
        self.used.get_mut().writes.insert(register);
        self.file.set_integer(register, value);
    }

    pub(super) fn float(&self, service: Service) -> f32 {
        self.file.float(service, &mut self.used.borrow_mut())
    }

    pub(super) fn double(&self) -> f64 {
        self.file.double(&mut self.used.borrow_mut())
    }

    pub(super) fn set_float(&mut self, service: Service, value: f32) {
        self.file.set_float(service, value, self.used.get_mut());
    }

    pub(super) fn set_double(&mut self, value: f64) {
        self.file.set_double(value, self.used.get_mut());
    }

    pub(super) fn report_to(&self, observer: &Observer) {
        let used = self.used.borrow();
        observer.note(|effects| {
            (effects.reads, effects.writes) = (effects.reads | used.reads, effects.writes | used.writes)
        });
    }
}
