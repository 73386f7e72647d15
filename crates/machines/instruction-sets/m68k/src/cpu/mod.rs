//! The processor.
//!
//! Make a [`Cpu`], fill its [`Cpu::memory`], set [`Cpu::pc`] and call [`Cpu::run`], which returns a
//! [`Reason`]. It is plain data, and a clone costs about as much as the memory that has been written.
//!
//! Cycles are counted as the chip spends them: four for each word on the bus, and the idle ones between.
//! There is no prefetch queue, so a store into the next instruction takes effect, as in EASy68K.

mod access;
mod alu;
mod arithmetic;
mod bit_field;
mod exception;
mod execute;
mod fast;
mod flow;
mod memory;
mod moves;
mod run;
mod shift;
mod skim;

pub use exception::{Access, Cause, Exception};
pub use memory::Memory;

use alu::Flags;
use asmlab_core::Observer;

/// The bit of the status register that traces each instruction.
pub const TRACE: u16 = 0x8000;
/// The bit of the status register that means supervisor mode.
pub const SUPERVISOR: u16 = 0x2000;
const INTERRUPT_MASK: u16 = 0x0700;

/// Where A0 is in [`Cpu::registers`].
pub const A0: usize = 8;
/// Where the stack pointer of the current mode is in [`Cpu::registers`].
pub const SP: usize = 15;

/// A 68000 and its memory.
#[derive(Clone, Debug)]
pub struct Cpu {
    /// D0 to D7, then A0 to A7.
    pub registers: [u32; 16],
    /// The address of the next instruction. Only its low 24 bits reach the memory.
    pub pc: u32,
    /// The instructions executed so far.
    pub steps: u64,
    /// The clock cycles used so far. The caller may add to them to let time pass.
    pub cycles: u64,
    pub memory: Memory,
    /// Where it departs from the chip.
    pub options: Options,
    /// The entries into a handler that were no step: interrupts and traces.
    pub entries: u64,
    /// Hears of every access and every entry into a handler, while the memory is watched.
    pub observer: Observer,
    flags: Flags,
    /// The high byte of the status register, in place.
    system_bits: u16,
    /// The stack pointer of the mode that it is not in.
    other_sp: u32,
    /// The address of the instruction under way, or of the last one.
    instruction: u32,
    /// Its first word.
    opcode: u16,
    /// Bit n is a request at level n.
    requests: u8,
    owes_trace: bool,
    is_stopped: bool,
    /// Why the instruction under way gave up.
    aborted_by: Reason,
    /// The cycle count at which the fast loop ends.
    horizon: u64,
    blocks: fast::KeptBlocks,
    /// The step at which `blocks` may be used again after the code has changed.
    warm_from: u64,
}

/// The simulator's switches. The defaults are EASy68K's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// Exceptions and interrupts go through the vector table. If not, an exception ends the run and an
    /// interrupt waits.
    pub takes_exceptions: bool,
    /// `TRAP #15` is left to the caller.
    pub has_tasks: bool,
    /// `$FFFF $FFFF` is `SIMHALT`.
    pub has_simhalt: bool,
    /// The 68020's bit-field instructions are legal.
    pub has_bit_fields: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { takes_exceptions: false, has_tasks: true, has_simhalt: true, has_bit_fields: false }
    }
}

/// Why [`Cpu::run`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// One of the limits is reached.
    Budget,
    /// The PC is at a `TRAP #15`, of which nothing is done or counted. Do the task and call
    /// [`Cpu::finish_task`]; or, if the task has to wait, run again later to come back here.
    Task,
    /// `SIMHALT` was executed and counted as a step. The PC is after it.
    SimHalt,
    /// `STOP` was executed and counted. Each run returns this at once until an interrupt is taken.
    Stopped,
    /// An exception while [`Options::takes_exceptions`] is off. The PC is back at the instruction, whose
    /// step and cycles are not counted, though it may have moved an address register or set flags.
    /// [`Cause::Trace`] alone comes after its instruction is complete.
    Exception(Exception),
    /// An exception could not be taken, and the chip would halt. The PC is back at the instruction.
    DoubleFault {
        /// The exception that began it. Its vector is `$FFFFFFFF` if the program never set it.
        first: Exception,
        /// The address error or bus error on the stack, on the vector or at the handler.
        then: Cause,
    },
}

impl Default for Cpu {
    fn default() -> Self {
        Self::new()
    }
}

impl Cpu {
    /// A processor as EASy68K starts it: SR $2000, SSP $01000000, USP $00FF0000, and the rest zero.
    pub fn new() -> Self {
        let mut registers = [0; 16];
        registers[SP] = 0x0100_0000;
        Self {
            registers,
            pc: 0,
            steps: 0,
            cycles: 0,
            memory: Memory::default(),
            options: Options::default(),
            entries: 0,
            observer: Observer::default(),
            flags: Flags::default(),
            system_bits: SUPERVISOR,
            other_sp: 0x00ff_0000,
            instruction: 0,
            opcode: 0,
            requests: 0,
            owes_trace: false,
            is_stopped: false,
            aborted_by: Reason::Budget,
            horizon: 0,
            blocks: Default::default(),
            warm_from: 0,
        }
    }

    pub fn sr(&self) -> u16 {
        self.system_bits | self.flags.bits()
    }

    /// Sets the status register, and with it which stack pointer is A7.
    pub fn set_sr(&mut self, value: u16) {
        if (value ^ self.system_bits) & SUPERVISOR != 0 {
            std::mem::swap(&mut self.registers[SP], &mut self.other_sp);
        }
        self.system_bits = value & (TRACE | SUPERVISOR | INTERRUPT_MASK);
        self.flags = Flags::from_bits(value);
        // It may have turned on tracing or let an interrupt in.
        self.horizon = 0;
    }

    pub fn is_supervisor(&self) -> bool {
        self.system_bits & SUPERVISOR != 0
    }

    /// The user's stack pointer.
    pub fn usp(&self) -> u32 {
        if self.is_supervisor() { self.other_sp } else { self.registers[SP] }
    }

    /// The supervisor's stack pointer.
    pub fn ssp(&self) -> u32 {
        if self.is_supervisor() { self.registers[SP] } else { self.other_sp }
    }

    pub fn set_usp(&mut self, value: u32) {
        *(if self.is_supervisor() { &mut self.other_sp } else { &mut self.registers[SP] }) = value;
    }

    pub fn set_ssp(&mut self, value: u32) {
        *(if self.is_supervisor() { &mut self.registers[SP] } else { &mut self.other_sp }) = value;
    }

    /// The address of the instruction that was begun last.
    pub fn last_instruction(&self) -> u32 {
        self.instruction
    }

    /// Requests an interrupt of level 1 to 7, with its autovector. The request stays until it is taken.
    pub fn request_interrupt(&mut self, level: u8) {
        self.requests |= 1u8.unbounded_shl(level.into()) & !1;
    }

    /// Whether an interrupt of this level would be taken now. Level 7 cannot be masked.
    pub fn accepts_interrupt(&self, level: u8) -> bool {
        let mask = (self.system_bits & INTERRUPT_MASK) >> 8;
        self.options.takes_exceptions && (level == 7 || u16::from(level) > mask)
    }

    /// Whether it waits after `STOP`.
    pub fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    /// Ends the wait after `STOP` without an interrupt.
    pub fn wake(&mut self) {
        self.is_stopped = false;
    }
}

/// The instruction under way cannot go on. `Cpu::aborted_by` says why, and `Cpu::pc` is what to stack.
#[derive(Debug)]
struct Abort;

type Attempt<T = ()> = Result<T, Abort>;
