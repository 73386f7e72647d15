//! Exceptions: what they are, and how they are taken.

use asmlab_core::{Link, Transfer};

use super::memory::ADDRESS_MASK;
use super::{Abort, Attempt, Cpu, INTERRUPT_MASK, Reason, SP, SUPERVISOR, TRACE};
use crate::isa::Size;
use crate::protection::Protection;

/// An exception, and the instruction to blame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exception {
    pub cause: Cause,
    /// The address of the instruction.
    pub instruction: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    BusError(Access, Protection),
    /// A word or a long word at an odd address, or a jump to one.
    AddressError(Access),
    /// `ILLEGAL`, or a word that is no instruction.
    Illegal,
    DivisionByZero,
    /// `CHK` out of bounds.
    Chk {
        /// The low word of the register.
        value: i16,
        /// The highest value allowed.
        bound: i16,
    },
    /// `TRAPV` with V set.
    Overflow,
    /// A supervisor's instruction in user mode.
    Privilege,
    /// An instruction ran with the trace bit set.
    Trace,
    /// A word from $A000 to $AFFF.
    LineA,
    /// A word from $F000 to $FFFF.
    LineF,
    Interrupt(u8),
    /// `TRAP` with this number.
    Trap(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    /// All 32 bits of the address.
    pub address: u32,
    /// How much was to be moved.
    pub size: Size,
    /// It was a write. The chip reads whatever it is about to change, even for `CLR`.
    pub is_write: bool,
    /// It was to fetch an instruction: the address is the target of a jump or a return.
    pub is_fetch: bool,
    /// It was a fetch or relative to the PC, which the stack frame records.
    pub is_in_program: bool,
}

impl Cause {
    /// The number of its vector, which lies at four times that.
    pub fn vector(self) -> u8 {
        match self {
            Self::BusError(..) => 2,
            Self::AddressError(_) => 3,
            Self::Illegal => 4,
            Self::DivisionByZero => 5,
            Self::Chk { .. } => 6,
            Self::Overflow => 7,
            Self::Privilege => 8,
            Self::Trace => 9,
            Self::LineA => 10,
            Self::LineF => 11,
            Self::Interrupt(level) => 24 + level,
            Self::Trap(number) => 32 + number,
        }
    }

    /// The access that failed, for a bus error or an address error.
    pub fn access(self) -> Option<Access> {
        match self {
            Self::BusError(access, _) | Self::AddressError(access) => Some(access),
            _ => None,
        }
    }

    /// Whether it is the outcome of an instruction that was carried out, and is therefore traced.
    pub(super) fn completes_instruction(self) -> bool {
        matches!(self, Self::DivisionByZero | Self::Chk { .. } | Self::Overflow | Self::Trap(_))
    }

    /// The cycles from the moment that it is noticed to the handler's first instruction.
    fn cycles(self) -> u64 {
        match self {
            // The manual's 50 leave out the failed access and the four idle cycles after it.
            Self::BusError(..) | Self::AddressError(_) => 58,
            Self::Interrupt(_) => 44,
            _ => 34,
        }
    }
}

impl Cpu {
    #[cold]
    pub(super) fn abort(&mut self, reason: Reason) -> Abort {
        self.aborted_by = reason;
        Abort
    }

    #[cold]
    pub(super) fn raise(&mut self, cause: Cause) -> Abort {
        self.abort(Reason::Exception(Exception { cause, instruction: self.instruction }))
    }

    /// Raises an exception whose handler returns to the same instruction.
    #[cold]
    pub(super) fn refuse(&mut self, cause: Cause) -> Abort {
        self.pc = self.instruction;
        self.raise(cause)
    }

    pub(super) fn require_supervisor(&mut self) -> Attempt {
        if self.is_supervisor() { Ok(()) } else { Err(self.refuse(Cause::Privilege)) }
    }

    /// Goes to an exception's handler, or to that of the error met on the way there.
    pub(super) fn take(&mut self, first: Exception) -> Result<(), Reason> {
        self.is_stopped = false;
        let link =
            Link { site: first.instruction & ADDRESS_MASK, returns_to: self.pc & ADDRESS_MASK, stack: None };
        self.observer.note(|effects| {
            effects.writes.insert(SP as u8);
            effects.transfer = Some(Transfer::Trap(link));
        });
        let Err(then) = self.enter(first.cause) else { return Ok(()) };
        if first.cause.access().is_none() && self.enter(then).is_ok() {
            return Ok(());
        }
        self.pc = first.instruction;
        Err(Reason::DoubleFault { first, then })
    }

    fn enter(&mut self, cause: Cause) -> Result<(), Cause> {
        let cycles = self.cycles + cause.cycles();
        let outcome = self.stack_frame_and_jump(cause);
        self.cycles = cycles;
        match (outcome, self.aborted_by) {
            (Err(Abort), Reason::Exception(second)) => Err(second.cause),
            _ => Ok(()),
        }
    }

    fn stack_frame_and_jump(&mut self, cause: Cause) -> Attempt {
        let old = self.sr();
        let new = old & !TRACE | SUPERVISOR;
        self.set_sr(match cause {
            Cause::Interrupt(level) => new & !INTERRUPT_MASK | u16::from(level) << 8,
            _ => new,
        });
        self.push(Size::Long, self.pc)?;
        self.push(Size::Word, old.into())?;
        if let Some(access) = cause.access() {
            let function_code = u16::from(old & SUPERVISOR != 0) << 2 | 1 << u16::from(access.is_in_program);
            let status = self.opcode & 0xffe0 | u16::from(!access.is_write) << 4 | function_code;
            self.push(Size::Word, self.opcode.into())?;
            self.push(Size::Long, access.address)?;
            self.push(Size::Word, status.into())?;
        }
        let handler = self.read(u32::from(cause.vector()) * 4, Size::Long)?;
        self.jump(handler)
    }
}
