//! `ecall`, and the registers of a system call.

use asmlab_core::{Host, RegisterIndex, Stop};
use asmlab_risc::system::{Rest, Stepped};
use asmlab_risc::{Interruption, Outcome, RegisterFile, Roles};

use super::System;
use super::effects::{FLOATS, INTEGERS};
use super::traps::Exception;
use crate::cpu::{Cpu, boxed, unboxed};
use crate::isa::registers::{A0, A7};
use crate::survey::SEMIHOSTING;

const FA0: u8 = 10;

impl RegisterFile for Cpu {
    fn roles(&self) -> Roles {
        Roles {
            number: INTEGERS + A7,
            first_argument: INTEGERS + A0,
            result: INTEGERS + A0,
            float_argument: FLOATS + FA0,
            float_result: FLOATS + FA0,
            first_float: FLOATS,
            double_size: 1,
        }
    }

    fn integer(&self, register: RegisterIndex) -> i32 {
        self.get(register - INTEGERS) as i32
    }

    fn set_integer(&mut self, register: RegisterIndex, value: i32) {
        self.set(register - INTEGERS, value as u64);
    }

    fn wide(&self, register: RegisterIndex) -> i64 {
        self.get(register - INTEGERS).cast_signed()
    }

    fn set_wide(&mut self, register: RegisterIndex, value: i64) {
        self.set(
            register - INTEGERS,
            if self.is_wide() { value } else { (value as i32).into() }.cast_unsigned(),
        );
    }

    fn word_size(&self) -> usize {
        if self.is_wide() { 8 } else { 4 }
    }

    fn float(&self, register: RegisterIndex) -> f32 {
        f32::from_bits(unboxed(self.f[usize::from(register - FLOATS)]))
    }

    fn set_float(&mut self, register: RegisterIndex, value: f32) {
        self.f[usize::from(register - FLOATS)] = boxed(value.to_bits());
    }

    fn double(&self, register: RegisterIndex) -> f64 {
        f64::from_bits(self.f[usize::from(register - FLOATS)])
    }

    fn set_double(&mut self, register: RegisterIndex, value: f64) {
        self.f[usize::from(register - FLOATS)] = value.to_bits();
    }
}

impl System {
    pub(super) fn system_call(&mut self, host: &mut dyn Host) -> Stepped {
        let outcome = if self.handler_takes_calls() { None } else { self.core.system_call(host) };
        match outcome {
            Some(outcome) => self.end_call(outcome),
            None => self.raise(Exception::NoSuchCall),
        }
    }

    /// Whether the `ebreak` being executed stands between the two instructions that make it a request.
    pub(super) fn is_semihosting(&self) -> bool {
        let word = |offset| self.core.word_at(self.core.pc().wrapping_add_signed(offset));
        self.core.control.machine.is_some() && [-4, 0, 4].map(word) == SEMIHOSTING
    }

    pub(super) fn semihost(&mut self, host: &mut dyn Host) -> Stepped {
        let outcome = self.core.semihost(host);
        match outcome {
            Some(outcome) => self.end_call(outcome),
            None => self.raise(Exception::NoSuchRequest),
        }
    }

    fn end_call(&mut self, outcome: Outcome) -> Stepped {
        let ending = match outcome {
            Ok(()) => {
                self.retire();
                return Ok(());
            }
            Err(Interruption::Sleep(time)) => {
                self.retire();
                self.core.rest = Some(Rest::Sleep(self.core.now().saturating_add(time)));
                return Ok(());
            }
            Err(Interruption::NeedsInput(wanted)) => return Err(Stop::NeedsInput(wanted)),
            Err(Interruption::Exit(status)) => Stop::Exit(status),
            Err(Interruption::BadAddress(argument, error)) => Stop::Fault(
                self.bad_call_address(self.core.roles().first_argument - INTEGERS + argument as u8, error)
                    .into(),
            ),
            Err(Interruption::Failed(message, help)) => {
                Stop::Fault(self.core.failed_call(message, help).into())
            }
        };
        self.core.steps += 1;
        Err(ending)
    }
}
