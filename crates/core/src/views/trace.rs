//! Traces: a line for each instruction executed, with the registers that it changed.

use crate::{Address, Machine, Program, Register, Target, decimal};

/// The registers that every instruction changes: the program counter, and the Z80's refresh counter.
const RESTLESS: [&str; 2] = ["pc", "r"];

/// A machine's state just before one step.
pub struct Before {
    steps: u64,
    address: Address,
    bytes: Vec<u8>,
    registers: Vec<Register>,
}

impl Before {
    /// Notes the state of a machine that is about to run with a budget of one step.
    pub fn step(machine: &dyn Machine) -> Self {
        let address = machine.pc();
        Self {
            steps: machine.steps(),
            address,
            bytes: machine.code_at(address),
            registers: machine.registers(),
        }
    }

    /// Describes what has happened since, if anything has.
    pub fn describe(&self, machine: &dyn Machine, target: &dyn Target, program: &Program) -> Option<String> {
        let place =
            program.placed_at(self.address).map(|placed| program.sources.place(program.visible_site(placed)));
        self.line(&format!("{:16} ", place.unwrap_or_default()), machine, target, program)
    }

    /// The same, without the file and line.
    pub fn describe_briefly(
        &self,
        machine: &dyn Machine,
        target: &dyn Target,
        program: &Program,
    ) -> Option<String> {
        self.line("", machine, target, program)
    }

    fn line(
        &self,
        place: &str,
        machine: &dyn Machine,
        target: &dyn Target,
        program: &Program,
    ) -> Option<String> {
        let what = if machine.steps() > self.steps && !self.bytes.is_empty() {
            let decoded = target.disassemble(&self.bytes, self.address);
            decoded.meaning.clone().unwrap_or_else(|| decoded.text_with(|target| program.describe(target)))
        } else if machine.pc() != self.address {
            "(trap)".to_owned()
        } else {
            return None;
        };
        let address = target.address_width().digits(self.address);
        let mut line = format!("{address}  {place}{what:30}");
        if let Some(note) = machine.trace_note() {
            return Some(format!("{line} {note}").trim_end().to_owned());
        }
        for (before, after) in self.registers.iter().zip(machine.registers()) {
            if *before != after && !RESTLESS.contains(&after.name) {
                line += &match target.decimal_cells() {
                    Some(_) => format!(" {}={}", after.name, decimal::text(after.signed())),
                    None => format!(" {}=0x{}", after.name, after.hex()),
                };
            }
        }
        if let Some((cell, value)) = machine.last_store().and_then(|cell| Some((cell, machine.cell(cell)?))) {
            line += &format!(" [{}]={}", target.address_width().digits(cell), decimal::text(value));
        }
        Some(line.trim_end().to_owned())
    }
}
