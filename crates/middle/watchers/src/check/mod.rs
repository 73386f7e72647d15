//! Checks for the mistakes that a machine lets pass.

mod bounds;
mod call_rules;
mod calls;
mod finding;
mod shadow;
mod values;

use std::collections::BTreeSet;
use std::sync::Arc;

use asmlab_core::{
    Address, Content, Conventions, Effects, FileId, Line, Link, Machine, Program, RegisterIndex, RegisterSet,
    Subject, Transfer,
};
use asmlab_declarations::Declarations;
use asmlab_session::{Finding, Remark, Session, Watcher};

pub use self::call_rules::{Breach, CallRules};
use self::calls::Entered;
use self::finding::Mistake;
use self::shadow::{Cell, Shadow};
use self::values::Unset;
use crate::frames::Frames;

const KNOWN_CODE: usize = 1024;

/// Follows a run from its start. No line gets the same kind of finding twice.
#[derive(Clone)]
pub struct Checker {
    rules: Rules,
    registers: Vec<Register>,
    /// The registers that hold nothing to rely on.
    unset: RegisterSet,
    memory: Shadow,
    frames: Frames<Entered>,
    moves: u64,
    /// The stack pointer before this move.
    stack_pointer: Address,
    /// Whether the system's allocator has been seen to have a block. `None` if a system call may have made the first.
    has_blocks: Option<bool>,
    /// Where the heap has ended after each request, and the line that made it.
    allocations: Vec<(Address, Address)>,
    /// The last of the program's own instructions, unless the run has gone astray since.
    last_instruction: Option<Address>,
    /// Some addresses that have been found to hold code, each at a place that its low bits give.
    known_code: [Option<Address>; KNOWN_CODE],
    reported: BTreeSet<(Result<Line, Address>, Mistake)>,
    findings: Vec<Finding>,
}

/// What stays the same through a run.
#[derive(Clone)]
struct Rules {
    program: Arc<Program>,
    conventions: Conventions,
    /// The conventions' own, as a set.
    stack_pointer: RegisterSet,
    names: Vec<&'static str>,
    /// A compiler knows what its own calls spoil, and moves padding about with the rest of a structure.
    compiled_files: Vec<FileId>,
    /// Whether it is an executable that a compiler had a part in.
    has_libraries: bool,
}

/// What is known of a register.
#[derive(Clone, Copy)]
struct Register {
    /// Why it holds nothing to rely on, if it is among [`Checker::unset`].
    doubt: Unset,
    /// Its value, if it is a saved one.
    value: u64,
    last_write: Option<Write>,
}

#[derive(Clone, Copy)]
struct Write {
    instruction: Address,
    /// The number of the move.
    moment: u64,
    by: Writer,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Writer {
    Call,
    Load,
    Other,
}

impl Checker {
    /// Has a run checked that has not yet begun. `None` if its programs have no rules to keep.
    pub fn add_to(session: &mut Session) -> Option<()> {
        Self::new(session.program.clone(), session.machine.as_ref())
            .map(|checker| session.watchers.add(checker))
    }

    /// Adds one to a run that is at its start, or takes it away.
    pub fn switch(session: &mut Session, is_on: bool) {
        session.watchers.remove::<Self>();
        is_on.then(|| Self::add_to(session));
    }

    /// Whether [`Checker::switch`] would change anything.
    pub fn differs(session: &Session, is_on: bool) -> bool {
        session.machine.abilities().rules.is_some() && is_on != session.watchers.get::<Self>().is_some()
    }

    fn new(program: Arc<Program>, machine: &dyn Machine) -> Option<Self> {
        let (conventions, all) = (machine.abilities().rules?.conventions(), machine.registers());
        let is_compiled = |file: &asmlab_core::SourceFile| {
            let is_signed = |line: &str| matches!(line.split_whitespace().next(), Some(".file" | ".ident"));
            file.is_built_in() || file.text.lines().any(is_signed)
        };
        let files = program.sources.files().filter(|(_, file)| is_compiled(file));
        let compiled_files = files.map(|(id, _)| id).chain(program.pasted_files.iter().copied()).collect();
        let has_libraries = program.is_compiled && <dyn Declarations>::of(&program).is_some();
        let names = all.iter().map(|it| it.name).collect();
        let stack_pointer = conventions.stack_pointer.map_or(0, |it| machine.register_value(it) as Address);
        let registers = (0..).zip(&all).map(|(index, it)| Register {
            doubt: Unset::Never(index),
            value: it.value,
            last_write: None,
        });
        Some(Self {
            registers: registers.collect(),
            unset: conventions.unset_registers,
            memory: Shadow::default(),
            frames: Frames::new(),
            moves: 0,
            stack_pointer,
            has_blocks: None,
            allocations: Vec::new(),
            last_instruction: None,
            known_code: [None; _],
            reported: BTreeSet::new(),
            findings: Vec::new(),
            rules: Rules {
                names,
                program,
                stack_pointer: conventions.stack_pointer.into_iter().collect(),
                conventions,
                compiled_files,
                has_libraries,
            },
        })
    }

    fn last_write(&self, register: RegisterIndex) -> Option<Write> {
        self.registers[usize::from(register)].last_write
    }

    /// The fast path: takes in a plainly harmless move, as [`Checker::see_any`] would. For any other move it changes
    /// nothing, and returns false.
    #[inline(always)]
    fn see_harmless(&mut self, effects: &Effects, machine: &dyn Machine) -> bool {
        let is_known = self.known_code[effects.address as usize / 2 % KNOWN_CODE] == Some(effects.address);
        if !effects.is_ordinary || !is_known || !(effects.reads & self.unset).is_empty() {
            return false;
        } else if effects.transfer.is_some() || !(effects.writes & self.rules.stack_pointer).is_empty() {
            return effects.accesses.is_empty() && self.see_change_of_frame(effects, machine);
        }
        let by = match effects.accesses[..] {
            [] => Writer::Other,
            [ref access] if self.follow_harmless_access(effects, access, machine) => Writer::Load,
            _ => return false,
        };
        (self.moves, self.last_instruction) = (self.moves + 1, Some(effects.address));
        self.unset = self.unset - effects.writes;
        self.note_writes(effects, machine, by);
        true
    }

    /// The same for a call, a return to where that was made, or a move of the stack pointer.
    #[inline(never)]
    fn see_change_of_frame(&mut self, effects: &Effects, machine: &dyn Machine) -> bool {
        let by = match effects.transfer {
            Some(Transfer::Return { stack: None })
                if self
                    .frames
                    .innermost()
                    .is_some_and(|(frame, _)| frame.link.returns_to == effects.next) =>
            {
                Writer::Other
            }
            Some(Transfer::Call(_)) => Writer::Call,
            None => Writer::Other,
            Some(_) => return false,
        };
        (self.moves, self.last_instruction) = (self.moves + 1, Some(effects.address));
        let stack_pointer = self.stack_pointer_after(effects, machine);
        self.unset = self.unset - effects.writes;
        self.note_writes(effects, machine, by);
        self.follow_calls(effects, stack_pointer);
        self.release_stack(stack_pointer);
        true
    }

    #[inline]
    fn stack_pointer_after(&self, effects: &Effects, machine: &dyn Machine) -> Address {
        match self.rules.conventions.stack_pointer {
            Some(index) if effects.writes.contains(index) => machine.register_value(index) as Address,
            _ => self.stack_pointer,
        }
    }

    #[inline(never)]
    fn see_any(&mut self, effects: &Effects, machine: &dyn Machine) {
        self.moves += 1;
        let stack_pointer = self.stack_pointer_after(effects, machine);
        if !effects.is_trap_entry {
            self.check_fetch(effects.address);
        }
        if effects.is_system_call {
            self.has_blocks = None;
            self.follow_heap(effects.address, machine);
        }
        self.check_blocks(effects, machine);
        let is_astray = self.check_return(effects, stack_pointer);
        let kept = self.kept_for_caller(effects, machine);
        if is_astray {
            // Wherever that has led is no further mistake.
            self.last_instruction = None;
        } else if kept.is_none() {
            self.check_reads(effects);
        }
        self.follow_values(effects, machine, stack_pointer, is_astray);
        if let Some((register, why)) = kept {
            self.doubt(register, why);
        }
        self.follow_calls(effects, stack_pointer);
        self.release_stack(stack_pointer);
    }
}

impl Watcher for Checker {
    #[inline]
    fn see(&mut self, effects: &Effects, machine: &dyn Machine) -> bool {
        if !self.see_harmless(effects, machine) {
            self.see_any(effects, machine);
        }
        self.findings.is_empty()
    }

    fn note_edit(&mut self, subject: &Subject, machine: &dyn Machine) {
        self.unset = self.unset - subject.registers();
        self.memory.fill(subject.cells(), Cell::GIVEN, &self.rules);
        for index in subject.registers().iter() {
            self.registers[usize::from(index)].value = machine.register_value(index);
        }
        if let Some(index) = self.rules.conventions.stack_pointer {
            self.stack_pointer = machine.register_value(index) as Address;
        }
    }

    fn note_call(&mut self, landing: Address, machine: &dyn Machine) {
        let Conventions { stack_pointer, return_address, .. } = self.rules.conventions;
        let before = self.stack_pointer;
        let parts = return_address.map(|index| (index, 0)).into_iter().collect();
        self.note_edit(&Subject::Register(parts), machine);
        // The machine may have put something at the landing, and the way back on the stack.
        for cells in [self.stack_pointer.into()..before.into(), landing.into()..u64::from(landing) + 4] {
            self.memory.fill(cells, Cell::WRITTEN, &self.rules);
        }
        let stack = stack_pointer.filter(|_| return_address.is_none()).map(|_| before);
        let entered = self.entered(self.stack_pointer, true);
        let link = Link { site: machine.pc(), returns_to: landing, stack };
        self.frames.follow(Transfer::Call(link), machine.pc(), || entered, drop);
    }

    fn take_remarks(&mut self) -> Vec<Remark> {
        self.findings.drain(..).map(Remark::Finding).collect()
    }

    fn size(&self) -> usize {
        self.memory.size()
            + self.frames.iter().count() * 4 * size_of::<Entered>()
            + size_of_val(&self.allocations[..])
    }
}

impl Rules {
    fn name(&self, register: RegisterIndex) -> &'static str {
        self.names[usize::from(register)]
    }

    fn is_compiled(&self, instruction: Address) -> bool {
        if let Some(declarations) = <dyn Declarations>::of(&self.program) {
            return self.is_library(instruction) || declarations.function_at(instruction).is_some();
        }
        let files = &self.compiled_files;
        !files.is_empty()
            && self.program.placed_at(instruction).is_some_and(|it| files.contains(&it.span.file))
    }

    /// Whether it is an executable's code with no source. That may break the rules on purpose, as `longjmp` does.
    fn is_library(&self, instruction: Address) -> bool {
        self.has_libraries && self.program.placed_at(instruction).is_none()
    }

    /// Whether a compiler for C made it, which keeps the conventions in ways that are not always plain to see.
    fn is_from_c(&self, instruction: Address) -> bool {
        self.has_libraries && self.is_compiled(instruction)
    }

    fn starts_instruction(&self, address: Address) -> bool {
        let placed = self.program.placed_at(address);
        placed.is_some_and(|it| it.address == address && it.content == Some(Content::Code))
    }
}
