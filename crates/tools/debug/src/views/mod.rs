//! What a client shows of a stopped machine, as data.

mod items;
mod memory;
mod registers;
mod values;
mod variables;

use asmlab_core::disassembly::made_by;
use asmlab_core::{Address, Cell, Content, Line};

use crate::Debugger;
use crate::expression::{Expression, Scope};

pub use self::items::{Item, Parts};
pub use self::memory::MemoryRow;
pub use self::registers::RegisterView;
pub(crate) use self::values::describe_held;
pub use self::values::{Format, Style};
pub use self::variables::VariableView;

/// How far out a caller with a source is looked for.
const DEEPEST_WITHOUT_SOURCE: usize = 32;
const LONGEST_READ_AHEAD: u32 = 1 << 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub address: Address,
    pub encoding: String,
    /// Its text, with a label for where it jumps to.
    pub text: String,
}

/// A running subroutine, or the program that called the first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StackFrame {
    /// Its label, or else its address.
    pub name: String,
    /// The next instruction in the innermost, and the call in the others.
    pub address: Address,
    /// That as `file:line`, or else as an address.
    pub place: String,
    pub line: Option<Line>,
    /// Whether it is the handler of an exception or an interrupt.
    pub is_handler: bool,
}

impl Scope<'_> {
    /// The place of the instruction that has just run, with its function and its caller if it has no source.
    pub(crate) fn culprit(&self, address: Address) -> String {
        let function = self.program.extent_at(address).filter(|_| self.program.placed_at(address).is_none());
        let Some((function, reader)) = function.zip(self.reader()) else { return self.place(address) };
        let frames = reader.declarations.frames(self.program, self.machine, DEEPEST_WITHOUT_SOURCE);
        match frames.iter().find_map(|frame| Line::at(self.program, frame.address)) {
            Some(line) => format!("{}, called from {},", function.name, line.place(self.program)),
            None => function.name.clone(),
        }
    }

    /// An instruction's `file:line`, or else its address.
    pub(crate) fn place(&self, address: Address) -> String {
        let line = Line::at(self.program, address).map(|line| line.place(self.program));
        line.unwrap_or_else(|| self.program.space.literal(address))
    }
}

impl Debugger {
    pub fn line(&self) -> Option<Line> {
        Line::at(&self.program, self.machine().pc())
    }

    /// The same, or in code with no source, as CP/M's, the line that called it.
    pub fn nearest_line(&self) -> Option<Line> {
        self.line()
            .or_else(|| self.call_stack(DEEPEST_WITHOUT_SOURCE).into_iter().find_map(|frame| frame.line))
    }

    /// The instructions that a line was assembled or compiled to.
    pub fn made_by(&self, line: Line) -> Vec<Instruction> {
        let placed = self.lines.made_by(&self.program, line);
        let code = placed.into_iter().filter(|it| it.content == Some(Content::Code));
        let addresses = code.flat_map(|placed| match self.program.space.cell {
            Cell::Byte => made_by(self.target, &self.program, placed).map(|(address, _)| address).collect(),
            Cell::Decimal(_) => (placed.address..placed.address + placed.size).collect::<Vec<_>>(),
        });
        addresses.filter_map(|address| Some(self.instruction_at(address)?.0)).collect()
    }

    /// Up to `count` instructions as they now stand in memory, from `address` on.
    pub fn disassemble(&self, address: Address, count: usize) -> Vec<Instruction> {
        let all = std::iter::successors(self.instruction_at(address), |&(_, next)| self.instruction_at(next));
        all.take(count).map(|(instruction, _)| instruction).collect()
    }

    /// Up to `count` that lead to `address`, in order.
    pub fn disassemble_before(&self, mut address: Address, count: usize) -> Vec<Instruction> {
        let mut backwards = Vec::new();
        while backwards.len() < count
            && let Some(last) = address.checked_sub(1)
        {
            // Instructions differ in length, so it is best to read from a known start.
            let placed = self.program.placed_at(last).map(|it| it.address);
            let known = placed.or(self.program.extent_at(last).map(|it| it.address));
            let guesses = [4, 2, 1].into_iter().filter_map(|size| address.checked_sub(size));
            let mut starts =
                known.filter(|known| last - known < LONGEST_READ_AHEAD).into_iter().chain(guesses);
            let Some(run) = starts.find_map(|start| self.instructions_between(start, address)) else { break };
            address = run[0].address;
            backwards.extend(run.into_iter().rev());
        }
        backwards.into_iter().take(count).rev().collect()
    }

    /// `None` unless one ends just at `end`.
    fn instructions_between(&self, mut address: Address, end: Address) -> Option<Vec<Instruction>> {
        let mut run = Vec::new();
        while address != end {
            let (instruction, next) = self.instruction_at(address)?;
            address = Some(next).filter(|&next| address < next && next <= end)?;
            run.push(instruction);
        }
        Some(run)
    }

    /// With the address of the next.
    fn instruction_at(&self, address: Address) -> Option<(Instruction, Address)> {
        let bytes = Some(self.machine().code_at(address)).filter(|bytes| !bytes.is_empty())?;
        let decoded = self.target.disassemble(&bytes, address);
        let text =
            decoded.meaning.clone().unwrap_or_else(|| decoded.text_with(|to| self.program.describe(to)));
        let next = address.wrapping_add(decoded.size as u32);
        Some((Instruction { address, text, encoding: decoded.encoding }, next))
    }

    /// How many subroutines are running.
    pub fn depth(&self) -> usize {
        self.history.state.calls.depth()
    }

    /// The innermost `most` frames of the call stack, from the inside out.
    pub fn call_stack(&self, most: usize) -> Vec<StackFrame> {
        let (calls, mut address) = (self.history.state.calls.frames(), self.machine().pc());
        let outermost = (calls.len() == self.depth()).then_some(None);
        let frames = calls.iter().rev().map(Some).chain(outermost).take(most).map(|call| {
            let entry = call.map_or(self.program.entry, |call| call.entry);
            let unnamed = || {
                if call.is_some() { self.program.space.literal(entry) } else { "(start)".to_owned() }
            };
            // A compiler may have jumped from the function that was called to another.
            let function = self.program.extent_at(address).filter(|_| self.program.is_compiled);
            let name = function
                .map(|function| function.name.clone())
                .or_else(|| self.program.subroutine_name(entry));
            let frame = StackFrame {
                name: name.unwrap_or_else(unnamed),
                address,
                place: self.scope().place(address),
                line: Line::at(&self.program, address),
                is_handler: call.is_some_and(|call| call.is_trap),
            };
            address = call.map_or(address, |call| call.link.site);
            frame
        });
        frames.collect()
    }

    /// Adds an expression to those that are shown at each stop. It may start with a format, as `/x` does.
    /// The error is a cause, for a message.
    pub fn add_display(&mut self, text: &str) -> Result<(), String> {
        Expression::parse(Format::split_off(text)?.1, self.scope())
            .map(|_| self.displays.push(text.to_owned()))
    }

    /// Removes one of [`Debugger::displays`], which must be there, or else all.
    pub fn remove_display(&mut self, index: Option<usize>) {
        self.displays.drain(index.map_or(0..self.displays.len(), |index| index..index + 1));
    }

    /// Each expression that is shown at each stop, with its value or why it has none.
    pub fn displays(&self) -> Vec<(String, String)> {
        let shown = |text: &String| {
            let (format, expression) = Format::split_off(text).unwrap_or((Format::default(), text));
            (text.clone(), self.show(expression, format).unwrap_or_else(|cause| format!("({cause})")))
        };
        self.displays.iter().map(shown).collect()
    }

    /// Where the machine is, as `file:line in subroutine`.
    pub fn whereabouts(&self) -> String {
        let place = self.scope().place(self.machine().pc());
        let frame = self.call_stack(1).pop().filter(|frame| !frame.name.starts_with('('));
        let within = frame.map(|frame| format!(" in {}", frame.name));
        let caller = self.nearest_line().filter(|_| self.line().is_none());
        let caller = caller.map(|line| format!(", called from {}", line.place(&self.program)));
        [place].into_iter().chain(within).chain(caller).collect()
    }
}
