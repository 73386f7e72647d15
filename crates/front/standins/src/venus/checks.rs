//! The checks of calls and of memory, in Venus's words.

use std::sync::Arc;

use asmlab_core::{
    Address, Block, Effects, Line, Machine, MemoryAccess, Program, RegisterIndex, RegisterSet,
};
use asmlab_risc::layout::VENUS;
use asmlab_session::{Remark, Session, Watcher};
use asmlab_watchers::{Breach, CallRules};

use super::flags::Flags;

/// The opcode of the only call that Venus takes for one.
const JAL: u8 = 0x6f;

#[derive(Clone)]
pub(super) struct Checks {
    program: Arc<Program>,
    names: Vec<&'static str>,
    stack_pointer: RegisterIndex,
    calls: Option<CallRules>,
    /// The end of the code, if that may not be written.
    protected: u64,
    guards_gap: bool,
    checks_memory: bool,
    lists_blocks: bool,
    lines: Vec<Remark>,
    pub(super) violations: u64,
    /// What has ended the run.
    pub(super) fatal: Option<String>,
}

impl Checks {
    /// Adds those that the flags ask for, if there are any.
    pub(super) fn add_to(session: &mut Session, flags: &Flags) -> Option<()> {
        let (program, conventions) =
            (session.program.clone(), session.machine.abilities().rules?.conventions());
        let names: Vec<_> = session.machine.registers().iter().map(|register| register.name).collect();
        let named = |start: &str| {
            (0..)
                .zip(&names)
                .filter(|(_, name)| name.starts_with(start))
                .map(|(index, _)| index)
                .collect::<RegisterSet>()
        };
        let (arguments, results) = (
            named("a") | named("fa"),
            if flags.returns_in_all { named("a") } else { named("a0") } | named("fa"),
        );
        let code = program.segments.iter().filter(|it| flags.protects_text && VENUS.is_text(it.address));
        let checks = Self {
            stack_pointer: conventions.stack_pointer?,
            calls: flags.checks_calls.then(|| CallRules::new(&program, conventions, arguments, results)),
            protected: code.map(|segment| segment.end()).max().unwrap_or(0),
            guards_gap: !flags.allows_gap,
            checks_memory: flags.checks_memory,
            lists_blocks: flags.lists_blocks,
            lines: Vec::new(),
            violations: 0,
            fatal: None,
            program,
            names,
        };
        (flags.checks_calls || flags.protects_text || checks.guards_gap).then(|| session.watchers.add(checks))
    }

    /// What is said after the run.
    pub(super) fn summary(&self, machine: &dyn Machine) -> String {
        let block_before = |address| machine.abilities().rules?.block_before(address);
        let all = std::iter::successors(block_before(Address::MAX), |block| block_before(block.start - 1));
        let lost: Vec<_> = all.filter(|block| self.checks_memory && !block.is_free).collect();
        let mut text = String::new();
        if self.lists_blocks || !lost.is_empty() {
            let bytes: u32 = lost.iter().map(|block| block.size).sum();
            text += &format!("[memcheck] In use at exit: {bytes} bytes in {} blocks\n", lost.len());
            match self.lists_blocks {
                true => text.extend(
                    lost.iter()
                        .rev()
                        .map(|it| format!("\t{} bytes at {:#010X} is lost\n", it.size, it.start)),
                ),
                false => text += "[memcheck] For detailed leak analysis, rerun in verbose mode\n",
            }
        }
        text + &self
            .calls
            .as_ref()
            .map(|_| format!("Found {} warnings!\n", self.violations))
            .unwrap_or_default()
    }

    /// An instruction's file and line, and its text.
    fn source(&self, address: Address) -> (String, &str) {
        let text =
            self.program.placed_at(address).map_or("", |placed| self.program.sources.text(placed.span));
        (Line::at(&self.program, address).map(|line| line.place(&self.program)).unwrap_or_default(), text)
    }

    fn violation(&self, breach: Breach, address: Address) -> String {
        let name = |register: RegisterIndex| self.names[usize::from(register)];
        let what = match breach {
            Breach::Unset(register) => format!("Usage of unset register {}!", name(register)),
            Breach::Unsaved(register) => {
                format!("Setting of a saved register ({}) which has not been saved!", name(register))
            }
            Breach::Unrestored(register, old, new) => {
                format!(
                    "Save register {} not correctly restored before return! Expected {old:#010X}, Actual {new:#010X}.",
                    name(register)
                )
            }
        };
        let (place, text) = self.source(address);
        format!("[CC Violation]: (PC={address:#010X}) {what} {place} {text}")
    }

    fn check_access(
        &mut self,
        access: &MemoryAccess,
        instruction: Address,
        machine: &dyn Machine,
    ) -> Option<()> {
        let (MemoryAccess { address, size, .. }, rules) = (*access, machine.abilities().rules?);
        let (heap, is_under_stack) =
            (rules.heap(), u64::from(address) < machine.register_value(self.stack_pointer));
        if access.is_write && u64::from(address) < self.protected {
            let cause =
                "You are attempting to edit the text of the program though the program is set to immutable";
            self.fatal = Some(format!("{cause} at address {address:#010X}!"));
        } else if self.guards_gap
            && !self.checks_memory
            && is_under_stack
            && access.range().end > heap.end.into()
        {
            let cause = "Attempting to access uninitialized memory between the stack and heap.";
            self.fatal =
                Some(format!("{cause} Attempting to access '{size}' bytes at address '{address:#010X}'."));
        }
        let after = |block: Block, kind| {
            let distance = address.saturating_sub(block.start + block.size);
            format!("{distance} bytes after a block of size {} {kind}", block.size)
        };
        let place = match rules.block_before(address) {
            _ if !(self.checks_memory && self.guards_gap && is_under_stack) || address < VENUS.data_base => {
                return None;
            }
            _ if address < heap.start => {
                let last = self
                    .program
                    .placed
                    .iter()
                    .rfind(|placed| (VENUS.data_base..=address).contains(&placed.address))?;
                let block = Block { start: last.address, size: last.size, is_free: false };
                (!block.allows(access.range())).then(|| after(block, "in static"))?
            }
            Some(block) if block.allows(access.range()) => return None,
            Some(block) if block.is_free && address < block.start + block.size => {
                format!("{} bytes inside a block of size {} free'd", address - block.start, block.size)
            }
            Some(block) => after(block, "not alloc'd"),
            None => "not alloc'd".to_owned(),
        };
        let (file, text) = self.source(instruction);
        let line = format!(
            "[memcheck] Invalid memory access of size {size}. Address {address:#010X} is {place}.\n\
             \tProgram Counter: {instruction:#010X}\n\tFile: {file}\n\tInstruction: {text}"
        );
        self.lines.push(Remark::Line(line));
        Some(())
    }
}

impl Watcher for Checks {
    fn see(&mut self, effects: &Effects, machine: &dyn Machine) -> bool {
        let is_direct =
            || self.program.bytes_at(effects.address).first().is_some_and(|byte| byte & 0x7f == JAL);
        for breach in
            self.calls.as_mut().map(|calls| calls.see(effects, machine, is_direct)).unwrap_or_default()
        {
            self.lines.push(Remark::Line(self.violation(breach, effects.address)));
            self.violations += 1;
        }
        // Of the calls, only one that reads a file has its accesses checked.
        for access in effects.accesses.iter().filter(|access| access.is_write || !effects.is_system_call) {
            self.check_access(access, effects.address, machine);
        }
        self.lines.is_empty() && self.fatal.is_none()
    }

    fn take_remarks(&mut self) -> Vec<Remark> {
        std::mem::take(&mut self.lines)
    }
}
