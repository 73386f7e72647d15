//! An interpreter for RISC processors: code that is decoded ahead, and the loops that run it.
//!
//! An instruction set supplies an [`Operation`], and lists its kinds to [`handlers!`](crate::handlers).

mod code;
pub mod described;
mod handlers;
pub mod ram;
mod skimming;
pub mod threaded;
mod view;

use asmlab_core::{Address, Transfer};
pub use asmlab_steps::{Ram, Text, Window};

pub use self::code::Code;
pub use self::ram::Bus;
use self::threaded::Handler;
pub use self::view::View;

/// WebAssembly checks every call through a pointer, so handlers would only make it larger.
const HAS_HANDLERS: bool = !cfg!(target_family = "wasm");

/// An address at which no instruction can start.
pub const NOWHERE: Address = Address::MAX;

/// Where execution goes on after an instruction.
#[derive(Clone, Copy)]
pub enum Flow {
    Next,
    /// At this index, as [`Text::index_of`] gives it.
    Jump(u32),
}

impl Flow {
    /// The index that follows the instruction at `pc`.
    #[inline(always)]
    pub fn after(self, pc: u32) -> u32 {
        if let Self::Jump(target) = self { target } else { pc + 1 }
    }
}

/// A decoded instruction.
pub trait Operation: Copy {
    type Cpu: Clone + 'static;
    /// What stands where nothing was assembled.
    const ABSENT: Self;

    /// The [`Text::index_of`] the next instruction's address.
    fn next(cpu: &Self::Cpu) -> u32;

    /// The same, to change.
    fn pc(cpu: &mut Self::Cpu) -> &mut u32;

    /// Executes the instruction, which lies at `address`. The result is `None`, and nothing has
    /// changed, if it needs more of the machine than registers and plain memory.
    fn execute(&self, cpu: &mut Self::Cpu, ram: &mut impl Bus, address: Address) -> Option<Flow>;

    /// The only index to which it can jump, if the instruction itself says that.
    fn target(&self) -> Option<u32>;

    /// What the instruction at `address` means for the calls, now that it has jumped. It may be in the
    /// delay slot of the one `before` it.
    fn transfer(&self, address: Address, before: impl FnOnce() -> Option<Self>) -> Option<Transfer>;

    /// The address that it would load or store, if it does either. `None` if one address does not tell what it does.
    fn accessed(&self, cpu: &Self::Cpu) -> Option<Address>;

    /// The handler for this instruction, which may also run the `next`.
    fn handler(&self, next: &Self) -> Handler<Self>;
}

impl<O: Operation> Code<O> {
    /// Executes up to `budget` instructions, and returns how many. It stops early before an instruction
    /// that needs more than registers and plain memory, and may do so near the end of the budget.
    pub fn run(&self, cpu: &mut O::Cpu, ram: &mut Ram, budget: u64) -> u64 {
        if HAS_HANDLERS { self.entries.run(cpu, ram, budget) } else { self.run_plainly(cpu, ram, budget) }
    }

    #[inline(never)]
    fn run_plainly(&self, cpu: &mut O::Cpu, ram: &mut Ram, budget: u64) -> u64 {
        let (entries, mut pc, mut left) = (&self.entries[..], *O::pc(cpu), budget);
        while left > 0
            && let Some(entry) = entries.get(pc as usize)
            && let Some(flow) = entry.execute(cpu, ram)
        {
            (pc, left) = (flow.after(pc), left - 1);
        }
        *O::pc(cpu) = pc;
        budget - left
    }
}
