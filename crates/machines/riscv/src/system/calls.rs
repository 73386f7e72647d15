//! `ecall`: RARS's registers for the system calls.

use asmlab_core::{Host, Machine, Stop};
use asmlab_mars::Tool;
use asmlab_mars::services::Service::{self, AskFloat, MessageFloat};
use asmlab_mars::services::{Call, CallRegisters, Interruption};

use super::step::Stepped;
use super::traps::Exception;
use super::{Rest, System};
use crate::cpu::{Cpu, boxed, unboxed};
use crate::isa::registers::{A0, A7};

const FT0: usize = 0;
const FA0: usize = 10;
const FA1: usize = 11;

impl CallRegisters for Cpu {
    fn argument(&self, index: usize) -> i32 {
        self.get(A0 + index as u8) as i32
    }

    fn set_argument(&mut self, index: usize, value: i32) {
        self.set(A0 + index as u8, value as u64);
    }

    fn set_result(&mut self, value: i32) {
        self.set_argument(0, value);
    }

    fn float(&self, service: Service) -> f32 {
        f32::from_bits(unboxed(self.f[if service == MessageFloat { FA1 } else { FA0 }]))
    }

    fn double(&self) -> f64 {
        f64::from_bits(self.f[FA0])
    }

    fn set_float(&mut self, service: Service, value: f32) {
        self.f[FA0] = boxed(value.to_bits());
        // RARS leaves this one result where MARS does, and programs written there look for it.
        if service == AskFloat {
            self.f[FT0] = self.f[FA0];
        }
    }

    fn set_double(&mut self, value: f64) {
        self.f[FA0] = value.to_bits();
    }
}

impl System {
    pub(super) fn system_call(&mut self, host: &mut dyn Host) -> Stepped {
        let Some(service) = Service::numbered(Tool::Rars, self.cpu.get(A7) as i32) else {
            return self.raise(Exception::NoSuchCall);
        };
        let mut call = Call { registers: &mut self.cpu, board: &mut self.board, host, steps: self.steps };
        let ending = match self.services.call(service, &mut call) {
            Ok(()) => {
                self.retire();
                return Ok(());
            }
            Err(Interruption::Sleep(time)) => {
                self.retire();
                self.rest = Some(Rest::Sleep { until: self.now().saturating_add(time) });
                return Ok(());
            }
            Err(Interruption::NeedsInput(wanted)) => return Err(Stop::NeedsInput(wanted)),
            Err(Interruption::Exit(status)) => Stop::Exit(status),
            Err(Interruption::BadAddress(argument, error)) => {
                Stop::Fault(self.bad_call_address(A0 + argument as u8, error).into())
            }
            Err(Interruption::Failed(message, help)) => Stop::Fault(self.failed_call(message, help).into()),
        };
        self.steps += 1;
        Err(ending)
    }
}
