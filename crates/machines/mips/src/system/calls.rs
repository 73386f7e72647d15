//! `syscall`: MARS's registers for the system calls.

use asmlab_core::{Host, Machine, Stop, Trap};
use asmlab_mars::Tool;
use asmlab_mars::services::{Call, CallRegisters, Interruption, Service};

use super::System;
use super::step::Stepped;
use super::traps::Exception;
use crate::cpu::Cpu;
use crate::isa::registers::{A0, V0};

const FLOAT_RESULT: u8 = 0;
const FLOAT_ARGUMENT: u8 = 12;

impl CallRegisters for Cpu {
    fn argument(&self, index: usize) -> i32 {
        self.get(A0 + index as u8) as i32
    }

    fn set_argument(&mut self, index: usize, value: i32) {
        self.set(A0 + index as u8, value as u32);
    }

    fn set_result(&mut self, value: i32) {
        self.set(V0, value as u32);
    }

    fn float(&self, _: Service) -> f32 {
        f32::from_bits(self.f[usize::from(FLOAT_ARGUMENT)])
    }

    fn double(&self) -> f64 {
        f64::from_bits(self.pair(FLOAT_ARGUMENT))
    }

    fn set_float(&mut self, _: Service, value: f32) {
        self.f[usize::from(FLOAT_RESULT)] = value.to_bits();
    }

    fn set_double(&mut self, value: f64) {
        self.set_pair(FLOAT_RESULT, value.to_bits());
    }
}

impl System {
    pub(super) fn system_call(&mut self, host: &mut dyn Host) -> Stepped {
        let Some(service) = Service::numbered(Tool::Mars, self.cpu.get(V0) as i32) else {
            return self.raise(Exception::NoSuchCall);
        };
        let mut call = Call { registers: &mut self.cpu, board: &mut self.board, host, steps: self.steps };
        match self.services.call(service, &mut call) {
            Ok(()) => self.retire(),
            Err(Interruption::Sleep(time)) => {
                self.retire();
                self.sleeps_until = Some(self.now().saturating_add(time));
            }
            Err(Interruption::NeedsInput(wanted)) => return Err(Stop::NeedsInput(wanted)),
            Err(Interruption::Exit(status)) => {
                self.steps += 1;
                return Err(Stop::Exit(status));
            }
            Err(Interruption::BadAddress(argument, error)) => {
                return self.raise(Exception::CallAccess(error, A0 + argument as u8));
            }
            // This one crashes MARS, so no handler sees it.
            Err(Interruption::Failed(message, help))
                if self.board.post_mortem.trap == Some(Trap::EndOfInput) =>
            {
                self.steps += 1;
                return Err(Stop::Fault(self.explain(Exception::FailedCall(message, help)).into()));
            }
            Err(Interruption::Failed(message, help)) => {
                return self.raise(Exception::FailedCall(message, help));
            }
        }
        Ok(())
    }
}
