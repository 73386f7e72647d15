//! A board with memory and one port, which prints.

use asmlab_core::{BootOptions, Host, Machine, Program, Stop, Stream};

use super::{Firmware, System};
use crate::{Cpu, Model};

const PRINTER: u8 = 1;
const STACK_POINTER: u16 = 0xdff0;

#[derive(Clone)]
struct BareBoard;

impl Firmware for BareBoard {
    fn halted(&mut self, _: &mut Cpu, _: &mut dyn Host) -> Option<Stop> {
        Some(Stop::Halt)
    }

    fn output(&mut self, port: u16, value: u8, host: &mut dyn Host) {
        if port as u8 == PRINTER {
            host.write(Stream::Output, &[value]);
        }
    }
}

/// The bare board, about to run `program`. The error is a cause, for a message.
pub fn boot_bare_board(
    model: Model,
    program: &Program,
    options: &BootOptions,
) -> Result<Box<dyn Machine>, String> {
    let mut cpu = Cpu::new(model);
    cpu.load(program)?;
    cpu.state.sp = STACK_POINTER;
    Ok(Box::new(System::new(cpu, BareBoard, options)))
}
