//! `ecall`: RARS's registers for the system calls.

use asmlab_core::{Host, RegisterIndex, Stop};
use asmlab_mars::services::Service::{self, AskFloat, MessageFloat};
use asmlab_mars::services::{Interruption, RegisterFile, Roles, Used};

use super::System;
use super::effects::{FLOATS, INTEGERS};
use super::traps::Exception;
use crate::cpu::{Cpu, boxed, unboxed};
use crate::isa::registers::{A0, A7};
use asmlab_mars::system::{Rest, Stepped};

const FT0: u8 = 0;
const FA0: u8 = 10;
const FA1: u8 = 11;

impl RegisterFile for Cpu {
    fn roles(&self) -> Roles {
        Roles { number: INTEGERS + A7, first_argument: INTEGERS + A0, result: INTEGERS + A0 }
    }

    fn integer(&self, register: RegisterIndex) -> i32 {
        self.get(register - INTEGERS) as i32
    }

    fn set_integer(&mut self, register: RegisterIndex, value: i32) {
        self.set(register - INTEGERS, value as u64);
    }

    fn float(&self, service: Service, used: &mut Used) -> f32 {
        let register = if service == MessageFloat { FA1 } else { FA0 };
        used.reads.insert(FLOATS + register);
        f32::from_bits(unboxed(self.f[usize::from(register)]))
    }

    fn double(&self, used: &mut Used) -> f64 {
        used.reads.insert(FLOATS + FA0);
        f64::from_bits(self.f[usize::from(FA0)])
    }

    fn set_float(&mut self, service: Service, value: f32, used: &mut Used) {
        // RARS leaves this one result where MARS does too, and programs written there look for it.
        for register in [FA0].into_iter().chain((service == AskFloat).then_some(FT0)) {
            used.writes.insert(FLOATS + register);
            self.f[usize::from(register)] = boxed(value.to_bits());
        }
    }

    fn set_double(&mut self, value: f64, used: &mut Used) {
        used.writes.insert(FLOATS + FA0);
        self.f[usize::from(FA0)] = value.to_bits();
    }
}

impl System {
    pub(super) fn system_call(&mut self, host: &mut dyn Host) -> Stepped {
        let Some(outcome) = self.core.system_call(host) else { return self.raise(Exception::NoSuchCall) };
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
            Err(Interruption::BadAddress(argument, error)) => {
                Stop::Fault(self.bad_call_address(A0 + argument as u8, error).into())
            }
            Err(Interruption::Failed(message, help)) => {
                Stop::Fault(self.core.failed_call(message, help).into())
            }
        };
        self.core.steps += 1;
        Err(ending)
    }
}
