//! `ecall`: RARS's numbers and registers for the system calls.

use asmlab_core::{Host, Machine, Stop};
use asmlab_mars::services::Service::{self, *};
use asmlab_mars::services::{Call, CallRegisters, Interruption};

use super::step::Stepped;
use super::traps::Exception;
use super::{Rest, System};
use crate::cpu::{Cpu, boxed, unboxed};
use crate::isa::registers::{A0, A7};

const FT0: usize = 0;
const FA0: usize = 10;
const FA1: usize = 11;

pub(super) fn service(number: i32) -> Option<Service> {
    Some(match number {
        1 => PrintInt,
        2 => PrintFloat,
        3 => PrintDouble,
        4 => PrintString,
        5 => ReadInt,
        6 => ReadFloat,
        7 => ReadDouble,
        8 => ReadString,
        9 => Allocate,
        10 => Exit,
        11 => PrintChar,
        12 => ReadChar,
        17 => WorkingDirectory,
        30 => Time,
        31 => Note,
        32 => Sleep,
        33 => NoteAndWait,
        34 => PrintHex,
        35 => PrintBinary,
        36 => PrintUnsigned,
        40 => Seed,
        41 => RandomInt,
        42 => RandomBelow,
        43 => RandomFloat,
        44 => RandomDouble,
        50 => Confirm,
        51 => AskInt,
        52 => AskFloat,
        53 => AskDouble,
        54 => AskString,
        55 => Message,
        56 => MessageInt,
        58 => MessageDouble,
        59 => MessageString,
        60 => MessageFloat,
        57 => Close,
        62 => Seek,
        63 => Read,
        64 => Write,
        93 | 94 => ExitWithStatus,
        1024 => Open,
        _ => return None,
    })
}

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
        let Some(service) = service(self.cpu.get(A7) as i32) else {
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
