//! What the processor's tests share.

use asmlab_z80::{Cpu, Model, Ports};

/// Ports that log what is written, and read as `answer` or else as their own high byte.
#[derive(Default)]
pub struct LoggingPorts {
    pub answer: Option<u8>,
    /// Each access as `r` or `w`, the port and the byte.
    pub log: Vec<(char, u16, u8)>,
}

impl Ports for LoggingPorts {
    fn input(&mut self, port: u16) -> u8 {
        let value = self.answer.unwrap_or((port >> 8) as u8);
        self.log.push(('r', port, value));
        value
    }

    fn output(&mut self, port: u16, value: u8) {
        self.log.push(('w', port, value));
    }
}

/// A processor about to run `code` at 1000h.
pub fn cpu_with(model: Model, code: &[u8]) -> Box<Cpu> {
    let mut cpu = Cpu::new(model);
    cpu.memory[0x1000..][..code.len()].copy_from_slice(code);
    (cpu.state.pc, cpu.state.sp) = (0x1000, 0x8000);
    cpu
}

pub fn run_steps(cpu: &mut Cpu, steps: u64) {
    cpu.run(&mut LoggingPorts::default(), steps, u64::MAX);
}
