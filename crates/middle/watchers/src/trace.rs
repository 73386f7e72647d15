//! Traces: a line for each instruction executed, with the registers that it changed and the memory that it used.

use std::sync::Arc;

use asmlab_core::{
    Address, Effects, Line, Machine, MemoryAccess, Program, Register, RegisterIndex, RegisterKind, Target,
};
use asmlab_session::{Remark, Session, Watcher};

use crate::address_map::AddressMap;

/// The most accesses that a line shows. Only a system call makes more.
const MOST_ACCESSES: usize = 16;
/// The bytes of lines after which a run pauses to have them written.
const BATCH: usize = 1 << 16;

/// Makes remarks of the moves.
#[derive(Clone)]
pub struct Tracer {
    target: &'static dyn Target,
    program: Arc<Program>,
    is_for_a_file: bool,
    sites: AddressMap<Site>,
    /// The registers from before the move, and whether nothing can have changed them since they were read.
    registers: Vec<Register>,
    is_fresh: bool,
    lines: String,
}

/// An instruction, as it was when it last ran.
#[derive(Clone, Default)]
struct Site {
    cells: Vec<Option<i64>>,
    /// The start of its line. `None` if there is no instruction.
    text: Option<String>,
}

fn push_hex(text: &mut String, value: u64, digits: u32) {
    text.extend(
        (0..digits).rev().map(|place| char::from(b"0123456789abcdef"[(value >> (4 * place)) as usize & 15])),
    );
}

impl Tracer {
    /// A tracer that makes a remark of each line, with no file and line in it.
    pub fn new(session: &Session) -> Self {
        let (is_for_a_file, sites, registers, is_fresh, lines) = Default::default();
        Self {
            target: session.target,
            program: session.program.clone(),
            is_for_a_file,
            sites,
            registers,
            is_fresh,
            lines,
        }
    }

    /// The same with them, and with many lines in a remark.
    pub fn for_a_file(self) -> Self {
        Self { is_for_a_file: true, ..self }
    }

    fn start_of_line(&self, address: Address, what: &str) -> String {
        let program = &self.program;
        let place = self.is_for_a_file.then(|| {
            let function = || Some(program.extent_at(address)?.name.clone());
            let place = Line::at(program, address).map(|line| line.place(program)).or_else(function);
            format!("{:16} ", place.unwrap_or_default())
        });
        format!("{}  {}{what:30}", program.space.digits(address), place.unwrap_or_default())
    }

    fn site(&self, address: Address, machine: &dyn Machine) -> Site {
        let code = Some(machine.code_at(address)).filter(|code| !code.is_empty());
        let Some(decoded) = code.map(|code| self.target.disassemble(&code, address)) else {
            return Site::default();
        };
        let what =
            decoded.meaning.clone().unwrap_or_else(|| decoded.text_with(|to| self.program.describe(to)));
        let size = if self.program.space.code_is_apart { 0 } else { decoded.size as Address };
        let cells = (0..size).map(|offset| machine.cell(address.wrapping_add(offset))).collect();
        Site { cells, text: Some(self.start_of_line(address, &what)) }
    }

    fn add_changes(&mut self, effects: &Effects, machine: &(dyn Machine + 'static)) {
        if effects.is_ordinary {
            effects.writes.iter().for_each(|index| self.add_register(index, machine.register_value(index)));
        } else if let Some(note) = machine.abilities().inspect.and_then(|it| it.trace_note()) {
            return self.lines.extend([" ", &note]);
        } else {
            (0..)
                .zip(machine.registers())
                .for_each(|(index, register)| self.add_register(index, register.value));
        }
        effects.accesses.iter().take(MOST_ACCESSES).for_each(|access| self.add_access(access, machine));
    }

    fn add_register(&mut self, index: RegisterIndex, value: u64) {
        let Some(register) = self.registers.get_mut(usize::from(index)) else { return };
        if std::mem::replace(&mut register.value, value) != value && register.kind != RegisterKind::Counter {
            self.lines.extend([" ", register.name, "=0x"]);
            let needed = value.checked_ilog2().unwrap_or(0) / 4 + 1;
            push_hex(&mut self.lines, value, needed.max((register.bits / 4).into()));
        }
    }

    /// What an access has left in memory, or its size if that is more than a number's.
    fn add_access(&mut self, access: &MemoryAccess, machine: &(dyn Machine + 'static)) {
        let (space, lines) = (self.program.space, &mut self.lines);
        *lines += if access.is_write { " write[" } else { " read[" };
        match space.is_decimal {
            true => *lines += &space.digits(access.address),
            false => push_hex(lines, access.address.into(), space.digits as u32),
        }
        if access.size > 8 {
            return *lines += &format!("]:{}", access.size);
        }
        *lines += "]=0x";
        let is_big_endian = self.target.facts().is_big_endian;
        for place in 0..access.size {
            let offset = if is_big_endian { place } else { access.size - 1 - place };
            push_hex(lines, machine.peek(access.address.wrapping_add(offset)).unwrap_or(0).into(), 2);
        }
    }
}

impl Watcher for Tracer {
    fn prepare(&mut self, machine: &dyn Machine) {
        if !std::mem::take(&mut self.is_fresh) {
            self.registers = machine.registers();
        }
        let address = machine.pc();
        let Site { cells, text } = self.sites.at(address);
        let is_kept = |(offset, &cell)| machine.cell(address.wrapping_add(offset)) == cell;
        if text.is_none() || !(0..).zip(&*cells).all(is_kept) {
            *self.sites.at(address) = self.site(address, machine);
        }
    }

    fn see(&mut self, effects: &Effects, machine: &dyn Machine) -> bool {
        match self
            .sites
            .at(effects.address)
            .text
            .as_ref()
            .filter(|_| effects.has_moved && !effects.is_trap_entry)
        {
            Some(text) => self.lines += text,
            None if effects.next == effects.address => return true,
            None => self.lines += &self.start_of_line(effects.address, "(trap)"),
        }
        self.add_changes(effects, machine);
        self.lines.truncate(self.lines.trim_end().len());
        self.lines.push('\n');
        // A system call may warn, or show something on a screen.
        self.is_fresh = self.is_for_a_file && self.lines.len() < BATCH && !effects.is_system_call;
        self.is_fresh
    }

    fn take_remarks(&mut self) -> Vec<Remark> {
        self.is_fresh = false;
        let lines = self.lines.pop().map(|_| Remark::Line(self.lines.clone()));
        self.lines.clear();
        lines.into_iter().collect()
    }
}
