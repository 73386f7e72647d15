//! Traces: a line for each instruction executed, with the registers that it changed and the memory that it used.

use std::sync::Arc;

use asmlab_core::{Effects, Line, Machine, MemoryAccess, Program, Register, RegisterKind, Target};
use asmlab_session::{Remark, Session, Watcher};

/// The most accesses that a line shows. Only a system call makes more.
const MOST_ACCESSES: usize = 16;

/// Makes a remark of each move.
#[derive(Clone)]
pub struct Tracer {
    target: &'static dyn Target,
    program: Arc<Program>,
    shows_places: bool,
    /// The next instruction and the registers, from before the move.
    code: Vec<u8>,
    registers: Vec<Register>,
    line: Option<String>,
}

impl Tracer {
    /// A tracer whose lines have no file and line.
    pub fn new(session: &Session) -> Self {
        let (shows_places, code, registers, line) = Default::default();
        Self { target: session.target, program: session.program.clone(), shows_places, code, registers, line }
    }

    /// The same with them.
    pub fn with_places(self) -> Self {
        Self { shows_places: true, ..self }
    }

    fn changes(&self, effects: &Effects, machine: &dyn Machine) -> String {
        if let Some(note) = machine.abilities().inspect.and_then(|it| it.trace_note()) {
            return format!(" {note}");
        }
        let pairs = machine.registers().into_iter().zip(&self.registers);
        let changed = pairs.filter(|(after, before)| after != *before && after.kind != RegisterKind::Counter);
        let registers = changed.map(|(after, _)| format!(" {}=0x{}", after.name, after.hex()));
        registers
            .chain(effects.accesses.iter().take(MOST_ACCESSES).map(|access| self.access(access, machine)))
            .collect()
    }

    /// What an access has left in memory, or its size if that is more than a number's.
    fn access(&self, access: &MemoryAccess, machine: &(dyn Machine + 'static)) -> String {
        let (verb, place) =
            (if access.is_write { "write" } else { "read" }, self.program.space.digits(access.address));
        if access.size > 8 {
            return format!(" {verb}[{place}]:{}", access.size);
        }
        let byte = |offset| format!("{:02x}", machine.peek(access.address.wrapping_add(offset)).unwrap_or(0));
        let mut bytes: Vec<_> = (0..access.size).map(byte).collect();
        if !self.target.facts().is_big_endian {
            bytes.reverse();
        }
        format!(" {verb}[{place}]=0x{}", bytes.concat())
    }
}

impl Watcher for Tracer {
    fn prepare(&mut self, machine: &dyn Machine) {
        (self.code, self.registers) = (machine.code_at(machine.pc()), machine.registers());
    }

    fn see(&mut self, effects: &Effects, machine: &dyn Machine) -> bool {
        let (program, address) = (&self.program, effects.address);
        let what = if effects.has_moved && !effects.is_trap_entry && !self.code.is_empty() {
            let decoded = self.target.disassemble(&self.code, address);
            decoded.meaning.clone().unwrap_or_else(|| decoded.text_with(|target| program.describe(target)))
        } else if machine.pc() != address {
            "(trap)".to_owned()
        } else {
            return true;
        };
        let place = self.shows_places.then(|| {
            let function = || Some(program.extent_at(address)?.name.clone());
            let place = Line::at(program, address).map(|line| line.place(program)).or_else(function);
            format!("{:16} ", place.unwrap_or_default())
        });
        let (digits, changes) = (program.space.digits(address), self.changes(effects, machine));
        let line = format!("{digits}  {}{what:30}{changes}", place.unwrap_or_default());
        self.line = Some(line.trim_end().to_owned());
        false
    }

    fn take_remarks(&mut self) -> Vec<Remark> {
        self.line.take().map(Remark::Line).into_iter().collect()
    }
}
