//! Five stages, through which instructions go in order.

mod diagram;
mod reasons;
mod state;
mod text;
mod timing;

use asmlab_core::{Address, RegisterIndex};

pub use self::diagram::{Diagram, DiagramRow, Forward};
pub(crate) use self::reasons::reason;
pub(crate) use self::state::State;
pub use self::timing::Pipeline;
pub(crate) use self::timing::{Moments, RECENT};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Fetch,
    Decode,
    Execute,
    Memory,
    WriteBack,
}

impl Stage {
    pub const ALL: [Self; 5] = [Self::Fetch, Self::Decode, Self::Execute, Self::Memory, Self::WriteBack];

    pub fn name(self) -> &'static str {
        ["IF", "ID", "EX", "MEM", "WB"][self as usize]
    }
}

/// Why a cycle ended no instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    /// An operand was not ready.
    Operand,
    /// The instruction takes several cycles in EX.
    Latency,
    /// A system call or a control register waited for the instructions before it.
    Draining,
    CodeMiss,
    DataMiss,
    /// What had been fetched was thrown away. It is the only one that is no stall.
    Flush,
}

impl Cause {
    pub const STALLS: [Self; 5] =
        [Self::Operand, Self::Latency, Self::Draining, Self::CodeMiss, Self::DataMiss];

    pub fn name(self) -> &'static str {
        ["operands", "long operations", "system instructions", "the code cache", "the data cache", "flushes"]
            [self as usize]
    }
}

/// The cycles are the instructions, the lost cycles, and four that fill the pipeline. QtRvSim's last system call saves one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PipelineCounts {
    pub cycles: u64,
    pub instructions: u64,
    /// By [`Cause`].
    pub lost: [u64; 6],
}

impl PipelineCounts {
    pub fn stalls(&self) -> u64 {
        self.lost.iter().sum::<u64>() - self.flushed()
    }

    pub fn flushed(&self) -> u64 {
        self.lost[Cause::Flush as usize]
    }
}

/// The way of one instruction through the stages.
#[derive(Clone, Copy, Default)]
pub(crate) struct Passage {
    /// In the run, from 1.
    pub(crate) number: u64,
    pub(crate) address: Address,
    /// The cycle, from 1, in which it enters each stage.
    pub(crate) enters: [u64; 5],
    /// The cycles by which it ends later than just after the instruction before it, by [`Cause`].
    pub(crate) lost: [u64; 6],
    /// The register that it has waited for, with the instruction that writes that.
    pub(crate) awaited: Option<(RegisterIndex, Address)>,
    /// Why it was fetched late, if it was.
    pub(crate) detour: Option<Detour>,
    /// The one that has led to an instruction which then trapped.
    pub(crate) earlier_detour: Option<Detour>,
}

impl Passage {
    /// In order.
    pub(crate) fn detours(&self) -> [Option<Detour>; 2] {
        [self.earlier_detour, self.detour]
    }

    /// What it has lost to a cause, less the stall of an instruction before it that was thrown away.
    #[inline]
    pub(crate) fn own_loss(&self, cause: Cause) -> u64 {
        let is_in_vain = self.detour.is_some_and(|it| it.stall == Some(cause));
        self.lost[cause as usize].saturating_sub(is_in_vain.into())
    }
}

/// The fetching of instructions that were not to run.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Detour {
    /// The instruction that is to blame.
    pub(crate) by: Address,
    pub(crate) why: Why,
    /// The first of them.
    pub(crate) first: Address,
    /// The first cycle in which the right one can be fetched.
    pub(crate) until: u64,
    /// Why the first of them has waited in ID, where that counts as a stall.
    pub(crate) stall: Option<Cause>,
}

impl Detour {
    pub(crate) fn new(by: Address, why: Why, first: Address, until: u64) -> Self {
        Self { by, why, first, until, stall: None }
    }
}

/// The cause of a [`Detour`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Why {
    Jump,
    Taken,
    /// A predictor has guessed wrong, and the branch is taken if this is true.
    WrongGuess(bool),
    /// A branch that is not taken skips its delay slot.
    SkippedSlot,
    SystemInstruction,
    Trap,
}
