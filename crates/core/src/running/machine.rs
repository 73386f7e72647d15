//! A running machine.

use std::ops::Range;
use std::time::Duration;

use crate::{
    Address, Caption, Conventions, Diagnostic, Effects, Follower, Frame, Host, Program, RegisterIndex,
    Snapshot,
};

/// More bytes than any instruction has.
const LONGEST_INSTRUCTION: u32 = 16;

/// A booted machine. It is deterministic, never blocks, and does no I/O but through its [`Host`].
///
/// Going back relies on one rule: where budgets of steps cut a run into slices makes no difference to it.
pub trait Machine {
    /// Runs until the budget is spent or something needs the caller's attention.
    fn run(&mut self, host: &mut dyn Host, budget: Budget) -> Stop;

    /// The instructions executed so far.
    fn steps(&self) -> u64;

    /// The steps, and the entries into a handler that were no step.
    fn moves(&self) -> u64 {
        self.steps()
    }

    /// Runs as [`Machine::run`] does, but for one move at most, and adds what that did to `effects`.
    fn step(&mut self, host: &mut dyn Host, until: Option<Duration>, effects: &mut Effects) -> Stop;

    /// A faster way to do some of the moves of [`Machine::step`], with each one shown to `follower`.
    /// It ends before any that traps or could stop the machine, and may do none at all.
    fn skim(&mut self, _host: &mut dyn Host, _budget: Budget, _follower: &mut Follower) {}

    /// Everything about the machine that can change.
    fn save(&self) -> Snapshot;

    /// Goes back, or forward, to what [`Machine::save`] gave.
    fn restore(&mut self, snapshot: &Snapshot);

    /// How many of the steps were executed as native code.
    fn native_steps(&self) -> u64 {
        0
    }

    /// The clock cycles used so far, on a machine that counts them.
    fn cycles(&self) -> Option<u64> {
        None
    }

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

    /// The names that stand for two registers, one for each letter.
    fn register_pairs(&self) -> &'static [&'static str] {
        &[]
    }

    /// What a debugger shows besides registers and memory.
    fn panes(&self) -> Vec<Pane> {
        Vec::new()
    }

    /// The value of a variable of a compiled program, as text, if one of this name can be seen from here.
    fn variable(&self, _name: &str) -> Option<String> {
        None
    }

    /// Changes such a variable. `None` unless it holds an integer.
    fn set_variable(&mut self, _name: &str, _value: i32) -> Option<()> {
        None
    }

    /// Whether the next instruction does its work in rounds, each of which is a step.
    fn repeats(&self) -> bool {
        false
    }

    /// The rules that its programs are expected to keep, on a machine that has any.
    fn conventions(&self) -> Option<Conventions> {
        None
    }

    /// The memory that the system has handed out on request, on a machine with a call for that.
    fn heap(&self) -> Option<Range<Address>> {
        None
    }

    /// Reads a byte of memory without disturbing any device.
    fn peek(&self, address: Address) -> Option<u8>;

    /// Changes one of [`Machine::registers`]. `None` if it cannot be changed.
    fn set_register(&mut self, name: &str, value: u64) -> Option<()>;

    /// Writes a byte of memory without disturbing any device. `None` if there is none.
    fn poke(&mut self, address: Address, byte: u8) -> Option<()>;

    /// The number in one cell of memory: a byte on most machines, a signed word on a decimal one.
    fn cell(&self, address: Address) -> Option<i64> {
        self.peek(address).map(i64::from)
    }

    /// Writes one cell of memory. False if there is none, or `value` does not fit it.
    fn set_cell(&mut self, address: Address, value: i64) -> bool {
        (-128..=255).contains(&value) && self.poke(address, value as u8).is_some()
    }

    /// Whether nothing was ever written in a cell, on a machine that can tell. Such a cell reads as 0.
    fn is_blank(&self, _address: Address) -> bool {
        false
    }

    /// The bytes from `address` on, as [`crate::Target::disassemble`] takes them.
    fn code_at(&self, address: Address) -> Vec<u8> {
        (0..LONGEST_INSTRUCTION).map_while(|offset| self.peek(address.wrapping_add(offset))).collect()
    }

    /// The cell that the last instruction wrote, on a machine that keeps its variables in cells.
    fn last_store(&self) -> Option<Address> {
        None
    }

    /// What a trace shows after a step, on a machine whose registers would say too little.
    fn trace_note(&self) -> Option<String> {
        None
    }

    /// The most instructions that the machine's own rules allow a run, unless the user sets a limit.
    fn step_limit(&self) -> Option<u64> {
        None
    }

    /// Takes the mistakes that the guest has made since the last call, and gone on from.
    fn take_warnings(&mut self) -> Vec<Fault> {
        Vec::new()
    }

    /// More about how the run has gone, on a machine whose reference tool has a command that stands in for it.
    fn post_mortem(&self) -> crate::PostMortem {
        crate::PostMortem::default()
    }

    /// What to show a person whose input the machine waits for, if its guests cannot ask in words.
    fn prompt(&self) -> Option<String> {
        None
    }

    /// The lines of input that came with the program and are still unread. They come before the console's.
    fn queued_input(&self) -> Vec<String> {
        Vec::new()
    }

    /// After [`Stop::Halt`]: the lack of input that stopped the machine, if no instruction did.
    fn shortage(&self) -> Option<Shortage> {
        None
    }

    /// Whether [`Machine::resume`] would succeed.
    fn can_resume(&self) -> bool {
        false
    }

    /// Lets the next run go on after a halt. False unless the machine has halted and can go on.
    fn resume(&mut self) -> bool {
        false
    }

    /// Sets out to run a subroutine as if it had been called. When it returns, the machine halts with its
    /// program counter at the address that this gives, and counts nothing for the halt.
    fn call(&mut self, _subroutine: Address) -> Option<Address> {
        None
    }

    /// Whether Ctrl-C is a key for the guest, not a request to end the run.
    fn reads_control_c(&self) -> bool {
        false
    }

    /// The picture, on a machine with a screen switched on.
    fn screen(&self) -> Option<Frame> {
        None
    }

    /// The picture to save or to check. Where text shares the screen, there is one before it is switched on.
    fn picture(&self) -> Option<Frame> {
        self.screen()
    }

    /// How many pixels it has painted, on a machine where one instruction can paint them all.
    /// Slower ways of drawing count as the pixels that a plain fill would paint in the time.
    fn pixels_painted(&self) -> u64 {
        0
    }

    /// The text that can be read on the screen.
    fn captions(&self) -> Vec<Caption> {
        Vec::new()
    }
}

impl dyn Machine + '_ {
    /// The registers behind a name, highest first: its own, or one for each letter, as `hl` is `h` and `l`.
    pub fn register_parts(&self, name: &str) -> Option<Vec<Register>> {
        let all = self.registers();
        // A dollar sign may be left out, since keys in a spec would need quotes for it.
        let is_called = |own: &str, name: &str| own == name || own.strip_prefix('$') == Some(name);
        let named = |name: &str| all.iter().copied().find(|register| is_called(register.name, name));
        let halves =
            || name.split_at_checked(1).and_then(|(high, low)| Some(vec![named(high)?, named(low)?]));
        if self.register_pairs().contains(&name) { halves() } else { Some(vec![named(name)?]) }
    }

    /// Changes a register, or a pair of them. `None` if that cannot be done.
    pub fn assign(&mut self, name: &str, mut value: u64) -> Option<()> {
        for part in self.register_parts(name)?.into_iter().rev() {
            self.set_register(part.name, value)?;
            value = value.unbounded_shr(part.bits.into());
        }
        Some(())
    }

    /// The value and the width of a register, or of a pair of them.
    pub fn register(&self, name: &str) -> Option<(u64, u8)> {
        let join = |(value, bits): (u64, u8), part: Register| {
            (value.unbounded_shl(part.bits.into()) | part.value, bits + part.bits)
        };
        Some(self.register_parts(name)?.into_iter().fold((0, 0), join))
    }
}

/// A part of a machine's state, as lines of text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pane {
    /// What it is, in lower case.
    pub title: &'static str,
    /// The lines, the most interesting first.
    pub lines: Vec<String>,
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
    /// A budget of instructions alone.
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
    /// Its name in reports.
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

/// A guest's mistake, which is fatal unless it comes from [`Machine::take_warnings`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The instruction to blame.
    pub address: Address,
    /// What happened, in one line.
    pub message: String,
    /// The values involved.
    pub notes: Vec<String>,
    /// The likely cause, and what to try.
    pub help: Option<String>,
}

impl Fault {
    /// The fault as an error at its source line.
    pub fn diagnostic(&self, program: &Program) -> Diagnostic {
        let address = program.address_width.literal(self.address);
        let place = match program.describe(self.address) {
            Some(label) => format!("at {address} ({label})"),
            None => format!("at {address}"),
        };
        let error = program.error_at(self.address, &self.message).with_optional_help(self.help.clone());
        let error = if error.span().is_some() { error.with_label(place) } else { error.with_note(place) };
        self.notes.iter().fold(error, Diagnostic::with_note)
    }
}

/// A register and its contents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register {
    /// The name that programs use.
    pub name: &'static str,
    /// The contents as an unsigned bit pattern.
    pub value: u64,
    /// The width.
    pub bits: u8,
}

impl Register {
    /// The contents as a two's complement number.
    pub fn signed(&self) -> i64 {
        let unused = 64 - u32::from(self.bits);
        (self.value << unused).cast_signed() >> unused
    }

    /// The contents in the base of the machine's addresses. In decimal, only a byte has no sign.
    pub fn text(&self, addresses: crate::AddressWidth) -> String {
        match addresses {
            crate::AddressWidth::Bits16 | crate::AddressWidth::Bits32 => self.hex(),
            _ if self.bits <= 8 => self.value.to_string(),
            _ => self.signed().to_string(),
        }
    }

    /// The contents in hexadecimal, with as many digits as the register is wide.
    pub fn hex(&self) -> String {
        format!("{:0digits$x}", self.value, digits = usize::from(self.bits / 4))
    }
}
