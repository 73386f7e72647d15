//! The processor with its memory: calls, collections and the memory limit.

use std::sync::Arc;

use asmlab_core::Program;

use super::code::Code;
use super::execute::{Journal, Registers, Running, Trap};
use super::faults::Failure;
use super::heap::{Heap, NO_FRAME};
use super::value::{CLOSURE, Value};
use super::{Instruction, MOST_CELLS, Opcode};
use crate::InstructionSet;

/// The least room that a collection leaves in the heap, in words.
const LEAST_ROOM: usize = 1 << 16;
const LEAST_STACK_ROOM: usize = 1 << 10;
/// The most cells that may be allocated past the limit before a collection notices.
const SLACK: usize = MOST_CELLS / 64;
/// The words that collections may go through in one call, besides [`SWEPT_PER_CYCLE`].
const MOST_SWEPT: u64 = 100 * MOST_CELLS as u64;
const SWEPT_PER_CYCLE: u64 = 64;

/// Why [`Processor::run`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Halted,
    /// The program counter is at the instruction to blame.
    Failed(Failure),
    /// The `DBUG` before the program counter has popped this value.
    Printed(Value),
    Breakpoint,
    OutOfFuel,
}

#[derive(Clone)]
pub(crate) struct Processor {
    pub(super) program: Arc<Program>,
    pub(super) code: Arc<Code>,
    pub(crate) heap: Heap,
    /// Values that outlive a call. Any other is valid only until the processor runs or begins a call.
    pub(crate) kept: Vec<Value>,
    /// The instructions begun in this call.
    pub(crate) cycles: u64,
    pub(super) minds_breakpoints: bool,
    pub(super) at: Registers,
    pub(super) data: Vec<Value>,
    pub(super) control: Vec<Value>,
    journal: Journal,
    swept: u64,
}

/// A processor without the empty room in its heap, and the size of that heap.
pub(super) struct Packed(Processor, usize);

impl Packed {
    pub(super) fn unpacked(&self) -> Processor {
        let mut processor = self.0.clone();
        processor.heap.words.resize(self.1, Value::NIL);
        processor
    }
}

impl Processor {
    /// A small copy, and about how many bytes it holds.
    pub(super) fn packed(&self) -> (Packed, usize) {
        let copy = Self {
            program: self.program.clone(),
            code: self.code.clone(),
            heap: self.heap.without_room(),
            kept: self.kept.clone(),
            data: self.data.clone(),
            control: self.control.clone(),
            journal: self.journal.clone(),
            ..*self
        };
        let words = copy.heap.free + copy.data.len() + copy.control.len();
        (Packed(copy, self.heap.words.len()), words * size_of::<Value>())
    }

    /// Executes one instruction, unless it needs more than the stacks and the heap as they are.
    pub(super) fn try_one(&mut self) -> bool {
        let Some(&Instruction { opcode, operands }) = self.code.instructions.get(self.at.pc) else {
            return false;
        };
        let mut machine = self.running(1).1;
        let (has_run, after) = (machine.execute(opcode, operands).is_ok(), machine.at);
        if has_run {
            (self.at, self.heap.free) = (after, after.free);
            self.cycles += 1;
        }
        has_run
    }

    fn running(&mut self, fuel: u64) -> (&Code, Running<'_>) {
        let machine = Running {
            at: Registers { fuel, free: self.heap.free, ..self.at },
            heap: &mut self.heap.words,
            data: &mut self.data,
            control: &mut self.control,
            journal: &mut self.journal,
            minds_breakpoints: self.minds_breakpoints,
        };
        (&self.code, machine)
    }

    pub(crate) fn new(program: Arc<Program>) -> Self {
        Self {
            code: Arc::new(Code::new(Instruction::all_in(&program))),
            program,
            heap: Heap::default(),
            kept: Vec::new(),
            cycles: 0,
            minds_breakpoints: false,
            at: Registers::default(),
            data: Vec::new(),
            control: Vec::new(),
            journal: Journal::default(),
            swept: 0,
        }
    }

    /// Sets out to run the program from its start, in a frame of `arguments` with no parent.
    pub(crate) fn begin_main(&mut self, arguments: &[Value]) {
        self.begin(Value::new(CLOSURE, NO_FRAME, self.program.entry), arguments);
        self.journal.first_new = 0;
    }

    /// Sets out to call a closure, in a way that [`Processor::roll_back`] can undo.
    pub(crate) fn begin(&mut self, closure: Value, arguments: &[Value]) {
        self.journal.entries.clear();
        self.journal.first_new = self.heap.free;
        let frame = self.heap.frame(closure.index(), arguments);
        self.at = Registers { pc: closure.high() as usize, frame, ..Registers::default() };
        (self.cycles, self.swept) = (0, 0);
        // A call that allocates nothing would never clear away the arguments of the ones before it.
        if self.heap.free == self.heap.words.len() {
            let cells = self.collect();
            self.leave_room(cells, 0);
        }
    }

    /// Gives back to every older frame what this call has overwritten.
    pub(crate) fn roll_back(&mut self) {
        for [slot, old] in self.journal.entries.drain(..).rev() {
            self.heap.words[slot.index() + 1 + slot.high() as usize] = old;
        }
    }

    pub(crate) fn pc(&self) -> usize {
        self.at.pc
    }

    /// The top of the data stack.
    pub(crate) fn top(&self) -> Option<Value> {
        self.data[..self.at.data].last().copied()
    }

    /// Executes instructions until this call has begun `limit` of them.
    pub(crate) fn run(&mut self, limit: u64) -> Event {
        loop {
            let fuel = limit.saturating_sub(self.cycles);
            let (code, mut machine) = self.running(fuel);
            let result = code.run(&mut machine);
            self.at = machine.at;
            self.heap.free = self.at.free;
            self.cycles += fuel - self.at.fuel;
            let event = match result {
                Ok(()) => return Event::OutOfFuel,
                Err(Trap::NoRoom) if self.make_room() => continue,
                Err(Trap::NoRoom) => Event::Failed(Failure::OutOfMemory),
                Err(Trap::Fault(failure)) => Event::Failed(failure),
                Err(Trap::Halt) => Event::Halted,
                Err(Trap::Debug) => {
                    self.at.data -= 1;
                    self.at.pc += 1;
                    Event::Printed(self.data[self.at.data])
                }
                Err(Trap::Break) => {
                    self.at.pc += 1;
                    Event::Breakpoint
                }
            };
            self.cycles += 1;
            return event;
        }
    }

    /// Lets the next instruction go ahead, unless the program is out of memory.
    fn make_room(&mut self) -> bool {
        let slots = match self.code.instructions[self.at.pc] {
            Instruction { opcode: Opcode::Ap | Opcode::Tap | Opcode::Dum, operands: [count, _] } => {
                count as usize
            }
            _ => 0,
        };
        let cells = self.collect();
        // A program that stays just under the limit would otherwise take hours over a single step.
        let is_thrashing = self.swept > MOST_SWEPT + SWEPT_PER_CYCLE.saturating_mul(self.cycles);
        let fits = cells + slots / 2 <= MOST_CELLS && !is_thrashing;
        if fits {
            self.leave_room(cells, slots + 2);
        }
        fits
    }

    /// Returns the cells in use, as the contest's rules count them.
    fn collect(&mut self) -> usize {
        let mut collection = self.heap.collect();
        let mut frame = [Value::new(CLOSURE, self.at.frame, 0)];
        collection.keep(&mut frame);
        collection.keep(&mut self.data[..self.at.data]);
        collection.keep(&mut self.control[..self.at.control]);
        let cells = collection.cells + self.at.data.div_ceil(2) + self.at.control;
        collection.keep(&mut self.kept);
        collection.keep(self.journal.entries.as_flattened_mut());
        collection.finish();
        self.at.frame = frame[0].index();
        // Old frames and new ones are mixed now, and undoing a write to a new one does no harm.
        if self.journal.first_new > 0 {
            self.journal.first_new = self.heap.free;
        }
        cells
    }

    /// Sizes the heap and the stacks so that the next collection comes before the limit is far behind.
    fn leave_room(&mut self, cells: usize, words_needed: usize) {
        let allowance = MOST_CELLS.saturating_sub(cells).max(SLACK);
        for (stack, used) in [(&mut self.data, self.at.data), (&mut self.control, self.at.control)] {
            stack.resize(used + used.clamp(LEAST_STACK_ROOM, allowance), Value::NIL);
        }
        let live = self.heap.free + self.at.data + self.at.control;
        let room = (8 * live).clamp(LEAST_ROOM, allowance).max(words_needed);
        self.heap.words.resize(self.heap.free + room, Value::NIL);
        self.swept += (live + room) as u64;
    }
}
