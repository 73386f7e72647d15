//! Names for the places in a program: its lines, its instructions, and the regions of its memory.

use asmlab_core::{Address, Conventions, Dissected, Line, Machine, Program, Sorting, Target};
use asmlab_session::Session;

pub(crate) struct Places<'s> {
    pub(crate) program: &'s Program,
    /// By their indices.
    pub(crate) registers: Vec<&'static str>,
    target: &'s dyn Target,
    machine: &'s dyn Machine,
}

impl<'s> Places<'s> {
    pub(crate) fn new(session: &'s Session) -> Self {
        let registers = session.machine.registers().iter().map(|register| register.name).collect();
        Self { program: &session.program, registers, target: session.target, machine: &*session.machine }
    }

    pub(crate) fn dissect(&self, address: Address) -> Option<Dissected> {
        self.target.abilities().anatomy?.dissect(&self.machine.code_at(address), address)
    }

    /// The instruction in memory, with single spaces.
    pub(crate) fn instruction_text(&self, address: Address) -> String {
        let code = self.machine.code_at(address);
        if code.is_empty() || self.target.abilities().anatomy.is_some() && self.dissect(address).is_none() {
            return "(no instruction)".to_owned();
        }
        let text = self.target.disassemble(&code, address).text_with(|target| self.program.describe(target));
        Vec::from_iter(text.split_whitespace()).join(" ")
    }

    /// As [`Places::name`], but it tells apart the instructions of one line.
    pub(crate) fn name_apart(&self, address: Address, from: Address) -> String {
        let (line, name) = (Line::at(self.program, address), self.name(address, from));
        match self.instruction_text(address).split_once(' ') {
            Some((mnemonic, _))
                if address != from && line.is_some() && line == Line::at(self.program, from) =>
            {
                format!("the {mnemonic} of {name}")
            }
            _ => name,
        }
    }

    /// What to call an instruction when speaking of the one at `from`.
    pub(crate) fn name(&self, address: Address, from: Address) -> String {
        match [address, from].map(|it| Line::at(self.program, it)) {
            [Some(line), other] if other.is_none_or(|other| other.file == line.file) => {
                format!("line {}", line.number)
            }
            [Some(line), _] => line.place(self.program),
            [None, _] => {
                self.program.describe(address).unwrap_or_else(|| self.program.space.literal(address))
            }
        }
    }
}

/// A program's memory, cut into named parts.
pub(crate) struct Regions {
    /// In order, from address 0 on. Each ends where the next starts.
    starts: Vec<Address>,
    pub(crate) names: Vec<String>,
}

impl Regions {
    pub(crate) fn new(program: &Program, conventions: &Conventions) -> Self {
        let mut named = program.labelled_data();
        let end = named.iter().map(|(memory, _)| memory.end).max().unwrap_or(0);
        named.push((conventions.heap.start.max(end)..conventions.heap.end, "(heap)".to_owned()));
        named.push((conventions.stack.clone(), "(stack)".to_owned()));
        named.order_by_key(|(memory, _)| memory.start);
        let (mut regions, mut end) = (Self { starts: Vec::new(), names: Vec::new() }, 0);
        for (memory, name) in named {
            if memory.start > end && !memory.is_empty() {
                regions.add(end, "(other)".to_owned());
            }
            if memory.end > end.max(memory.start) {
                regions.add(memory.start.max(std::mem::replace(&mut end, memory.end)), name);
            }
        }
        regions.add(end.min(Address::MAX.into()), "(other)".to_owned());
        regions
    }

    fn add(&mut self, start: u64, name: String) {
        self.starts.push(start as Address);
        self.names.push(name);
    }

    /// The region of an address, which is often the `likely` one.
    #[inline]
    pub(crate) fn find(&self, address: Address, likely: usize) -> usize {
        if self.starts[likely] <= address && self.starts.get(likely + 1).is_none_or(|&end| address < end) {
            return likely;
        }
        self.starts.partition_point(|&start| start <= address) - 1
    }
}
