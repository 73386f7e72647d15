//! `syscall`: MARS's registers for the system calls.

use asmlab_core::{Host, RegisterIndex, Stop, Trap};
use asmlab_mars::services::{Interruption, RegisterFile, Roles, Service, Used};

use super::System;
use super::effects::{FLOATS, INTEGERS};
use super::traps::Exception;
use crate::cpu::Cpu;
use crate::isa::registers::{A0, V0};
use asmlab_mars::system::{Rest, Stepped};

const FLOAT_RESULT: u8 = 0;
const FLOAT_ARGUMENT: u8 = 12;

impl RegisterFile for Cpu {
    fn roles(&self) -> Roles {
        Roles { number: INTEGERS + V0, first_argument: INTEGERS + A0, result: INTEGERS + V0 }
    }

    fn integer(&self, register: RegisterIndex) -> i32 {
        self.get(register - INTEGERS) as i32
    }

    fn set_integer(&mut self, register: RegisterIndex, value: i32) {
        self.set(register - INTEGERS, value as u32);
    }

    fn float(&self, _: Service, used: &mut Used) -> f32 {
        used.reads.insert(FLOATS + FLOAT_ARGUMENT);
        f32::from_bits(self.f[usize::from(FLOAT_ARGUMENT)])
    }

    fn double(&self, used: &mut Used) -> f64 {
        used.reads.extend([FLOATS + FLOAT_ARGUMENT, FLOATS + FLOAT_ARGUMENT + 1]);
        f64::from_bits(self.pair(FLOAT_ARGUMENT))
    }

    fn set_float(&mut self, _: Service, value: f32, used: &mut Used) {
        used.writes.insert(FLOATS + FLOAT_RESULT);
        self.f[usize::from(FLOAT_RESULT)] = value.to_bits();
    }

    fn set_double(&mut self, value: f64, used: &mut Used) {
        used.writes.extend([FLOATS + FLOAT_RESULT, FLOATS + FLOAT_RESULT + 1]);
        self.set_pair(FLOAT_RESULT, value.to_bits());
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
                if self.core.board.post_mortem.trap == Some(Trap::EndOfInput) =>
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
