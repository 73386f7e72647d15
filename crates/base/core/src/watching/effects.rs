//! What one move of a machine did, for the tools that watch a run.

use std::ops::{BitAnd, BitOr, Range, Sub};

use crate::{Address, Budget, Host, Machine, Stop};

/// One step can fill a whole window, so watching also pauses after this many pixels.
const MOST_PIXELS: u64 = 1 << 22;

/// A place in [`Machine::registers`].
pub type RegisterIndex = u8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RegisterSet(u128);

impl RegisterSet {
    /// The first index that it cannot hold.
    pub const END: RegisterIndex = 128;

    #[inline]
    pub fn insert(&mut self, register: RegisterIndex) {
        self.0 |= 1 << register;
    }

    #[inline]
    pub fn remove(&mut self, register: RegisterIndex) {
        self.0 &= !(1 << register);
    }

    #[inline]
    pub fn contains(self, register: RegisterIndex) -> bool {
        self.0 >> register & 1 != 0
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn extend(&mut self, registers: impl IntoIterator<Item = RegisterIndex>) {
        registers.into_iter().for_each(|register| self.insert(register));
    }

    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = RegisterIndex> + Clone {
        std::iter::from_fn(move || {
            let lowest = (self.0 != 0).then(|| self.0.trailing_zeros() as RegisterIndex)?;
            self.0 &= self.0 - 1;
            Some(lowest)
        })
    }
}

impl FromIterator<RegisterIndex> for RegisterSet {
    fn from_iter<I: IntoIterator<Item = RegisterIndex>>(registers: I) -> Self {
        Self(registers.into_iter().fold(0, |bits, register| bits | 1 << register))
    }
}

impl BitOr for RegisterSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for RegisterSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for RegisterSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// A read or a write of memory by an instruction, or by the system for it. Fetching is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemoryAccess {
    pub address: Address,
    pub size: u32,
    pub is_write: bool,
    /// The register that is plainly loaded or stored, with no arithmetic on the way.
    pub register: Option<RegisterIndex>,
}

impl MemoryAccess {
    #[inline]
    pub fn range(&self) -> Range<u64> {
        self.address.into()..u64::from(self.address) + u64::from(self.size)
    }

    /// Whether it touches any of `cells`.
    #[inline]
    pub fn overlaps(&self, cells: &Range<u64>) -> bool {
        self.range().start < cells.end && cells.start < self.range().end
    }
}

/// A move into or out of a subroutine or a handler. Where a branch has a delay slot, that makes the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transfer {
    /// Into a subroutine.
    Call(Link),
    /// Into the handler of an exception or an interrupt.
    Trap(Link),
    /// Into a subroutine that takes the place of the running one, by the instruction for that at this address.
    TailCall(Address),
    /// Out of a subroutine.
    Return {
        /// The stack pointer afterwards, if the address came off the stack.
        stack: Option<Address>,
    },
    /// Out of a handler.
    TrapReturn,
    /// To a computed address, which may turn out to be a return.
    Indirect,
}

/// The way back from a subroutine or a handler.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    /// The instruction that called, or was interrupted.
    pub site: Address,
    pub returns_to: Address,
    /// The stack pointer before, if the return address went on the stack.
    pub stack: Option<Address>,
}

/// Takes in a move, which has left the machine as it is, and answers whether to go on.
pub type See<'s> = dyn FnMut(&Effects, &dyn Machine) -> bool + 's;

/// What [`Machine::step`] did. The program counter is in none of the sets, nor is a register that is constant.
#[derive(Clone, Debug, Default)]
pub struct Effects {
    /// The program counter before.
    pub address: Address,
    /// The program counter afterwards.
    pub next: Address,
    /// Whether [`Machine::glide`] made it. It has then changed nothing but `writes`, `accesses` and the counters.
    pub is_ordinary: bool,
    /// Whether [`Machine::moves`] went up. If not, this is what a fault or a lack of input cut short.
    pub has_moved: bool,
    /// Whether it entered a handler without executing an instruction.
    pub is_trap_entry: bool,
    /// The registers whose values mattered, apart from those only stored or in `copies`.
    pub reads: RegisterSet,
    /// Every register written, even with the value that it had.
    pub writes: RegisterSet,
    /// The values that an exchange moved between registers, all at once, as from and to.
    pub copies: Vec<(RegisterIndex, RegisterIndex)>,
    /// The accesses, in order. One that was refused is left out.
    pub accesses: Vec<MemoryAccess>,
    /// Its move into or out of a subroutine.
    pub transfer: Option<Transfer>,
    /// Whether it has jumped, even to the next instruction, on a machine with an [`crate::Anatomy`]. Where a branch has
    /// a delay slot, that does.
    pub has_jumped: bool,
    /// Whether it asked the system for a service, whose own reads and writes are included.
    pub is_system_call: bool,
}

impl Effects {
    /// Notes an access, as part of the last one if it carries that on and neither is a register's.
    pub fn access(&mut self, access: MemoryAccess) {
        match self.accesses.last_mut() {
            Some(last)
                if (last.is_write, last.register, access.register) == (access.is_write, None, None)
                    && last.range().end == access.range().start =>
            {
                last.size += access.size;
            }
            _ => self.accesses.push(access),
        }
    }

    /// Says which registers were plainly loaded or stored, each in an equal share of the one access.
    pub fn assign_accesses(&mut self, registers: impl Iterator<Item = RegisterIndex> + Clone) {
        let (&[whole], count @ 1..) = (&self.accesses[..], registers.clone().count() as u32) else { return };
        let size = whole.size / count;
        self.accesses.clear();
        self.accesses.extend((0..).zip(registers).map(|(place, register)| MemoryAccess {
            address: whole.address.wrapping_add(place * size),
            size,
            register: Some(register),
            ..whole
        }));
    }

    fn begin(&mut self, address: Address) {
        (self.address, self.reads, self.writes) = (address, RegisterSet::default(), RegisterSet::default());
        (self.transfer, self.has_jumped, self.is_system_call) = (None, false, false);
        self.copies.clear();
        self.accesses.clear();
    }

    /// Runs as [`Machine::run`] does, and shows each move to `see`, which answers whether to go on.
    /// It also pauses while there is output to pass on, which thus keeps its place among what watchers say.
    pub fn watch(
        &mut self,
        machine: &mut dyn Machine,
        host: &mut dyn Host,
        budget: Budget,
        see: &mut See,
    ) -> Stop {
        if budget.steps == 0 {
            return machine.run(host, budget);
        }
        let last_step = machine.steps().saturating_add(budget.steps);
        let last_pixel = machine.pixels_painted() + MOST_PIXELS;
        loop {
            // The last move is a step, which gives the reason to stop.
            let room = last_step - machine.steps() - 1;
            if room > 0 && !machine.glide(host, Budget { steps: room, ..budget }, see) {
                return Stop::BudgetSpent;
            }
            self.begin(machine.pc());
            let before = (machine.steps(), machine.moves());
            let stop = machine.step(host, budget.until, self);
            let (steps, moves) = (machine.steps(), machine.moves());
            self.next = machine.pc();
            self.has_moved = moves > before.1;
            self.is_trap_entry = self.has_moved && steps == before.0;
            let is_worth_seeing =
                self.has_moved || !self.accesses.is_empty() || matches!(stop, Stop::Fault(_));
            let goes_on = is_worth_seeing && see(self, machine) && self.has_moved;
            let has_painted = || self.is_system_call && machine.pixels_painted() >= last_pixel;
            let is_spent = || steps >= last_step || host.has_output() || has_painted();
            if !matches!(stop, Stop::BudgetSpent) || !goes_on || is_spent() {
                return stop;
            }
        }
    }
}
