//! Where programs spend their time: a handler for each instruction, which ends by calling the next one's.
//!
//! The optimiser turns those calls into jumps. Nothing relies on that, because a chain returns after a
//! bounded number of instructions. Steps are counted only at jumps, and two instructions share a handler
//! where both are of the commonest kinds. Each instruction keeps a handler, so a jump may land inside a pair.
//!
//! Handlers walk the entries by pointer, which makes them a tenth faster. The invariant: a
//! handler is called with a pointer to its own entry, made from the whole list; and any handler but
//! `counting`, which looks no further, has `REACH` entries after its own. An entry's `hop` leads to an
//! entry. The list never shrinks.

#![expect(unsafe_code, reason = "see above")]

use std::ops::Deref;

use super::{Flow, HAS_HANDLERS, Operation};
use crate::Ram;

/// Steps are counted at least this often, even in code with no jumps.
pub(super) const LONGEST_RUN: usize = 128;
/// How far a handler goes past its own entry, unless it jumps.
const REACH: usize = 2;
/// The steps after which a chain returns. Without optimisation, each is a stack frame.
const LONGEST_CHAIN: u64 = if cfg!(debug_assertions) { 64 } else { 4096 };

pub trait Kind<O: Operation> {
    /// Whether it has an [`Operation::target`].
    const HAS_TARGET: bool;

    /// As [`Operation::execute`], but it may decline any case. In a pair, it follows `before`.
    fn execute(cpu: &mut O::Cpu, ram: &mut Ram, op: &O, before: &O, pc: u32) -> Option<Flow>;
}

/// Runs an entry, and goes on from there.
///
/// The number is where among the entries' addresses the chain's steps would run out, if it made no more jumps.
/// The result is the distance left to there at the end, negative if it overran, with [`Operation::pc`] set.
type Function<O> =
    unsafe fn(&mut <O as Operation>::Cpu, &mut Ram, *const Entry<O>, isize, &Entries<O>) -> isize;

/// What runs an instruction, or two.
#[derive(Clone, Copy)]
pub struct Handler<O: Operation>(Function<O>);

impl<O: Operation> Handler<O> {
    /// For an instruction of any kind. It also counts the steps. The browser has no use for its code.
    pub(super) const COUNTING: Self = Self(if HAS_HANDLERS { counting } else { |_, _, _, _, _| 0 });

    /// For an instruction of kind `A`.
    pub fn single<A: Kind<O>>() -> Self {
        Self(single::<O, A>)
    }

    /// For an instruction of kind `A` that one of kind `B` follows.
    pub fn pair<A: Kind<O>, B: Kind<O>>() -> Self {
        Self(pair::<O, A, B>)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Entry<O: Operation> {
    handler: Handler<O>,
    pub(super) op: O,
    /// The bytes from here to the entry of its target, which spares a jump the check of an index.
    hop: i32,
}

/// Instructions, each with its handler.
pub(super) struct Entries<O: Operation>(Vec<Entry<O>>);

impl<O: Operation> Deref for Entries<O> {
    type Target = [Entry<O>];

    #[inline(always)]
    fn deref(&self) -> &[Entry<O>] {
        &self.0
    }
}

impl<O: Operation> Entries<O> {
    pub(super) const EMPTY: Self = Self(Vec::new());

    /// Makes room for `count` instructions, which are absent so far.
    pub(super) fn grow(&mut self, count: usize) {
        let absent = Entry { handler: Handler::COUNTING, op: O::ABSENT, hop: 0 };
        self.0.resize(self.len().max(count + REACH), absent);
    }

    pub(super) fn set_op(&mut self, index: usize, op: O) {
        let hop = self.hop_of(index, &op).unwrap_or(0);
        self.0[index] = Entry { handler: Handler::COUNTING, op, hop };
    }

    /// Whether the instruction at `index` has a target that its hop does not lead to.
    pub(super) fn leads_outside(&self, index: usize) -> bool {
        self.hop_of(index, &self[index].op) != Some(self[index].hop)
    }

    fn hop_of(&self, index: usize, op: &O) -> Option<i32> {
        let target = op.target().map_or(index, |target| target as usize);
        let entries = (target < self.len()).then(|| target as isize - index as isize)?;
        (entries * size_of::<Entry<O>>() as isize).try_into().ok()
    }

    pub(super) fn set_handler(&mut self, index: usize, handler: Handler<O>) {
        assert!(index + REACH < self.len(), "a handler needs entries after its own");
        self.0[index].handler = handler;
    }

    /// Stops when a straight run might not fit in the budget.
    pub(super) fn run(&self, cpu: &mut O::Cpu, ram: &mut Ram, budget: u64) -> u64 {
        let (size, mut executed) = (size_of::<Entry<O>>() as isize, 0);
        while let Some(spare) = (budget - executed).checked_sub(LONGEST_RUN as u64) {
            let (spare, pc) = (spare.min(LONGEST_CHAIN) as isize, O::next(cpu));
            let steps = spare - self.jump(cpu, ram, pc, spare * size) / size;
            executed += steps as u64;
            if steps <= spare {
                break;
            }
        }
        executed
    }

    /// Goes on at `target` while there is any distance to spare.
    #[inline(always)]
    fn jump(&self, cpu: &mut O::Cpu, ram: &mut Ram, target: u32, spare: isize) -> isize {
        if spare >= 0 && (target as usize) < self.len() {
            let at = self.as_ptr().wrapping_add(target as usize);
            // SAFETY: `at` is an entry of the list, and gets its own handler.
            unsafe { ((*at).handler.0)(cpu, ram, at, spare.wrapping_add(at.addr() as isize), self) }
        } else {
            std::hint::cold_path();
            *O::pc(cpu) = target;
            spare
        }
    }

    /// The same for the target of `at`, which must be one of the entries.
    #[inline(always)]
    unsafe fn hop(&self, cpu: &mut O::Cpu, ram: &mut Ram, at: *const Entry<O>, limit: isize) -> isize {
        // SAFETY: by the invariant, the hop leads to an entry, which gets its own handler.
        unsafe {
            let hop = (*at).hop as isize;
            let target = at.byte_offset(hop);
            let limit = limit.wrapping_add(hop).wrapping_sub(size_of::<Entry<O>>() as isize);
            if spare_at(limit, target) >= 0 {
                ((*target).handler.0)(cpu, ram, target, limit, self)
            } else {
                stop(cpu, ram, target, limit, self)
            }
        }
    }

    /// `at` must be one of the entries.
    #[inline(always)]
    unsafe fn index_of(&self, at: *const Entry<O>) -> u32 {
        // SAFETY: both point into the list.
        unsafe { at.offset_from_unsigned(self.as_ptr()) as u32 }
    }
}

#[inline(always)]
fn spare_at<T>(limit: isize, at: *const T) -> isize {
    limit.wrapping_sub(at.addr() as isize)
}

/// Executes the entry at `$at` as a `$kind`, and leaves the handler unless the next entry follows.
macro_rules! step {
    ($kind:ident, $op:expr, $before:expr, $cpu:ident, $ram:ident, $at:expr, $limit:ident, $all:ident) => {
        match $kind::execute($cpu, $ram, $op, $before, $all.index_of($at)) {
            Some(Flow::Next) => {}
            Some(Flow::Jump(_)) if $kind::HAS_TARGET => return $all.hop($cpu, $ram, $at, $limit),
            Some(Flow::Jump(target)) => return $all.jump($cpu, $ram, target, spare_at($limit, $at.add(1))),
            None => return declined($cpu, $ram, $at, $limit, $all),
        }
    };
}

unsafe fn single<O: Operation, A: Kind<O>>(
    cpu: &mut O::Cpu,
    ram: &mut Ram,
    at: *const Entry<O>,
    limit: isize,
    all: &Entries<O>,
) -> isize {
    // SAFETY: by the invariant, `at` and the entry after it are in the list.
    unsafe {
        let op = (*at).op;
        step!(A, &op, &op, cpu, ram, at, limit, all);
        ((*at.add(1)).handler.0)(cpu, ram, at.add(1), limit, all)
    }
}

unsafe fn pair<O: Operation, A: Kind<O>, B: Kind<O>>(
    cpu: &mut O::Cpu,
    ram: &mut Ram,
    at: *const Entry<O>,
    limit: isize,
    all: &Entries<O>,
) -> isize {
    // SAFETY: by the invariant, `at` and the two entries after it are in the list.
    unsafe {
        let first = (*at).op;
        step!(A, &first, &first, cpu, ram, at, limit, all);
        let second = (*at.add(1)).op;
        step!(B, &second, &first, cpu, ram, at.add(1), limit, all);
        ((*at.add(2)).handler.0)(cpu, ram, at.add(2), limit, all)
    }
}

/// Where a handler goes that cannot do its instruction. Out of line, it costs the handlers no register.
#[cold]
#[inline(never)]
unsafe fn declined<O: Operation>(
    cpu: &mut O::Cpu,
    ram: &mut Ram,
    at: *const Entry<O>,
    limit: isize,
    all: &Entries<O>,
) -> isize {
    // SAFETY: `at` is in the list, which is all that `counting` needs.
    unsafe { counting(cpu, ram, at, limit, all) }
}

/// Ends the chain before `at`, which must be one of the entries.
#[cold]
#[inline(never)]
unsafe fn stop<O: Operation>(
    cpu: &mut O::Cpu,
    _: &mut Ram,
    at: *const Entry<O>,
    limit: isize,
    all: &Entries<O>,
) -> isize {
    // SAFETY: `at` is in the list.
    *O::pc(cpu) = unsafe { all.index_of(at) };
    spare_at(limit, at)
}

unsafe fn counting<O: Operation>(
    cpu: &mut O::Cpu,
    ram: &mut Ram,
    at: *const Entry<O>,
    limit: isize,
    all: &Entries<O>,
) -> isize {
    // SAFETY: `at` is in the list.
    let (op, pc) = unsafe { (&(*at).op, all.index_of(at)) };
    let Some(flow) = op.execute(cpu, ram, pc) else {
        *O::pc(cpu) = pc;
        return spare_at(limit, at);
    };
    all.jump(cpu, ram, flow.after(pc), spare_at(limit, at.wrapping_add(1)))
}
