//! A running machine.

use std::any::Any;
use std::time::Duration;

use crate::{
    Abilities, Address, Effects, Executed, Fault, Frame, Host, Register, RegisterIndex, See, Snapshot,
    Subject, Subroutines, Variables,
};

/// More bytes than any instruction has.
const LONGEST_INSTRUCTION: u32 = 16;

/// A booted machine. It is deterministic, never blocks, and does no I/O but through its [`Host`].
///
/// Going back relies on one rule: where budgets of steps cut a run into slices makes no difference to it.
pub trait Machine: Any {
    /// Runs until the budget is spent or something needs the caller's attention.
    fn run(&mut self, host: &mut dyn Host, budget: Budget) -> Stop;

    /// Runs as [`Machine::run`] does, but for one move at most, and adds what that did to `effects`.
    fn step(&mut self, host: &mut dyn Host, until: Option<Duration>, effects: &mut Effects) -> Stop;

    /// A faster way to make some moves of [`Machine::step`], each of which is shown to `see` as it is made. It ends before
    /// any that needs more than registers and plain memory, and so may make none. False if `see` has asked for a pause.
    fn glide(&mut self, _host: &mut dyn Host, _budget: Budget, _see: &mut See) -> bool {
        true
    }

    /// A still faster way, for a watcher that needs only an [`Executed`] for each instruction. It fills the start of
    /// `executed`, ends where [`Machine::glide`] would, and returns the count. `None` if the machine cannot do this.
    fn stream(&mut self, _host: &mut dyn Host, _budget: Budget, _executed: &mut [Executed]) -> Option<usize> {
        None
    }

    /// The instructions executed so far.
    fn steps(&self) -> u64;

    /// The steps, and the entries into a handler that were no step.
    fn moves(&self) -> u64 {
        self.steps()
    }

    /// Everything about the machine that can change.
    fn save(&self) -> Snapshot;

    /// Goes back, or forward, to what [`Machine::save`] gave.
    fn restore(&mut self, snapshot: &Snapshot);

    /// Virtual time since the start.
    fn now(&self) -> Duration;

    /// Lets virtual time pass without executing anything.
    fn wait(&mut self, time: Duration);

    /// The address of the next instruction.
    fn pc(&self) -> Address;

    /// The registers, always in the same order.
    fn registers(&self) -> Vec<Register>;

    /// The value of one of them, which is worth making quick for checks and conditions.
    fn register_value(&self, index: RegisterIndex) -> u64 {
        self.registers()[usize::from(index)].value
    }

    /// Changes one of [`Machine::registers`]. `None` if it cannot be changed.
    fn set_register(&mut self, name: &str, value: u64) -> Option<()>;

    /// Reads a cell of memory without disturbing any device.
    fn cell(&self, address: Address) -> Option<i64>;

    /// Writes a cell likewise. `None` if there is none, or `value` does not fit it.
    fn set_cell(&mut self, address: Address, value: i64) -> Option<()>;

    /// The bytes from `address` on, as [`crate::Target::disassemble`] takes them.
    fn code_at(&self, address: Address) -> Vec<u8> {
        (0..LONGEST_INSTRUCTION)
            .map_while(|offset| self.cell(address.wrapping_add(offset))?.try_into().ok())
            .collect()
    }

    /// Takes the mistakes that the guest has made since the last call, and gone on from.
    fn take_warnings(&mut self) -> Vec<Fault> {
        Vec::new()
    }

    /// What it has that not every machine has.
    fn abilities(&self) -> Abilities<'_>;

    fn subroutines(&mut self) -> Option<&mut dyn Subroutines> {
        None
    }

    /// [`Abilities::variables`], to change.
    fn variables_mut(&mut self) -> Option<&mut dyn Variables> {
        None
    }
}

/// A number as a byte, if it fits one with or without a sign.
pub fn byte_of(value: i64) -> Option<u8> {
    (-128..=255).contains(&value).then_some(value as u8)
}

impl dyn Machine {
    /// The cell at an address, if it is a byte.
    pub fn peek(&self, address: Address) -> Option<u8> {
        self.cell(address)?.try_into().ok()
    }

    /// The value and the width of a register, or of a pair of them.
    pub fn register(&self, name: &str) -> Option<(u64, u8)> {
        Subject::register(self, name)?.pattern(self, false)
    }

    /// The clock cycles used so far, on a machine that counts them.
    pub fn cycles(&self) -> Option<u64> {
        self.abilities().cycles
    }

    /// The picture, on a machine with a screen switched on.
    pub fn screen(&self) -> Option<Frame> {
        self.abilities().screen?.frame()
    }

    /// See [`crate::Screen::picture`].
    pub fn picture(&self) -> Option<Frame> {
        self.abilities().screen?.picture()
    }

    /// See [`crate::Screen::pixels_painted`].
    pub fn pixels_painted(&self) -> u64 {
        self.abilities().screen.map_or(0, |screen| screen.pixels_painted())
    }
}

/// How far one call of [`Machine::run`] may go.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// The most instructions to execute.
    pub steps: u64,
    /// The virtual time at which to stop.
    pub until: Option<Duration>,
}

impl Budget {
    pub fn steps(steps: u64) -> Self {
        Self { steps, until: None }
    }

    /// The same budget, ending no later than `time`.
    pub fn ending_by(self, time: Option<Duration>) -> Self {
        Self { until: self.until.into_iter().chain(time).min(), ..self }
    }
}

/// Why [`Machine::run`] returned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The guest ended itself with this status.
    Exit(i32),
    /// The guest halted, or ran past its last instruction.
    Halt,
    /// The machine has stopped for lack of input, as it does in the normal way.
    Short(Shortage),
    /// The guest did something that the machine cannot go on from.
    Fault(Box<Fault>),
    /// The next instruction waits for input, and is tried again by the next run.
    NeedsInput(Wanted),
    /// The guest has nothing to do before this virtual time.
    Sleep(Duration),
    /// The guest executed a breakpoint instruction.
    Breakpoint,
    /// The budget is spent, or the host's output is full.
    BudgetSpent,
}

/// A lack of input at which a machine stops in the normal way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortage {
    pub name: &'static str,
    /// What happened, for a message.
    pub cause: &'static str,
}

/// The input that a guest waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// Text on the console, which a person ends with Enter.
    Line,
    /// One key, which a console shows as it is typed.
    Character,
    /// One key for the keyboard device.
    Key,
}
