//! `syscall`, and the registers of a system call.

use asmlab_core::{Host, RegisterIndex, Stop};
use asmlab_risc::system::{Rest, Stepped};
use asmlab_risc::{Interruption, RegisterFile, Roles, Trap};

use super::System;
use super::effects::{FLOATS, INTEGERS};
use super::traps::Exception;
use crate::cpu::Cpu;
use crate::isa::registers::{A0, V0};

const FLOAT_ARGUMENT: u8 = 12;

impl RegisterFile for Cpu {
    fn roles(&self) -> Roles {
        Roles {
            number: INTEGERS + V0,
            first_argument: INTEGERS + A0,
            result: INTEGERS + V0,
            float_argument: FLOATS + FLOAT_ARGUMENT,
            float_result: FLOATS,
            first_float: FLOATS,
            double_size: 2,
        }
    }

    fn integer(&self, register: RegisterIndex) -> i32 {
        self.get(register - INTEGERS) as i32
    }

    fn set_integer(&mut self, register: RegisterIndex, value: i32) {
        self.set(register - INTEGERS, value as u32);
    }

    fn float(&self, register: RegisterIndex) -> f32 {
        f32::from_bits(self.f[usize::from(register - FLOATS)])
    }

    fn set_float(&mut self, register: RegisterIndex, value: f32) {
        self.f[usize::from(register - FLOATS)] = value.to_bits();
    }

    fn double(&self, register: RegisterIndex) -> f64 {
        f64::from_bits(self.pair(register - FLOATS))
    }

    fn set_double(&mut self, register: RegisterIndex, value: f64) {
        self.set_pair(register - FLOATS, value.to_bits());
    }

    fn set_thread_pointer(&mut self, address: u32) {
        self.thread_pointer = address;
    }
}

impl System {
    pub(super) fn system_call(&mut self, host: &mut dyn Host) -> Stepped {
        let Some(outcome) = self.core.system_call(host) else { return self.raise(Exception::NoSuchCall) };
        match outcome {
            Ok(()) => self.retire(),
            Err(Interruption::Sleep(time)) => {
                self.retire();
                self.core.rest = Some(Rest::Sleep(self.core.now().saturating_add(time)));
            }
            Err(Interruption::NeedsInput(wanted)) => return Err(Stop::NeedsInput(wanted)),
            Err(Interruption::Exit(status)) => {
                self.core.steps += 1;
                return Err(Stop::Exit(status));
            }
            Err(Interruption::BadAddress(argument, error)) => {
                return self.raise(Exception::CallAccess(error, A0 + argument as u8));
            }
            // This one crashes MARS, so no handler sees it.
            Err(Interruption::Failed(message, help))
                if self.core.bus.post_mortem.trap == Some(Trap::EndOfInput) =>
            {
                self.core.steps += 1;
                return Err(Stop::Fault(self.explain(Exception::FailedCall(message, help)).into()));
            }
            Err(Interruption::Failed(message, help)) => {
                return self.raise(Exception::FailedCall(message, help));
            }
        }
        Ok(())
    }
}
