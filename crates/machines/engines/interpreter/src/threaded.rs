//! Where programs spend their time: a handler for each instruction, which ends by calling the next one's.
//!
//! The optimiser turns those calls into jumps. Nothing relies on that, because a chain returns after a
//! bounded number of instructions. Steps are counted only at jumps, and two instructions share a handler
//! where both are of the commonest kinds. Each instruction keeps a handler, so a jump may land inside a pair.
//!
//! Handlers walk the entries by pointer, which makes them a tenth faster. The invariant: a
//! handler is called with a pointer to its own entry, made from the whole list; and any handler but
//! `counting`, which looks no further, has `REACH` entries after its own. An entry's `hop` leads to an
//! entry, and so does each of a run's `returns`. The list never shrinks.

#![expect(unsafe_code, reason = "see above")]

use std::ops::Deref;

use asmlab_core::Address;

use super::{Flow, HAS_HANDLERS, Operation};
use crate::{Bus, NOWHERE, Ram, View};

/// Steps are counted at least this often, even in code with no jumps.
pub(super) const LONGEST_RUN: usize = 128;
/// How far a handler goes past its own entry, unless it jumps.
const REACH: usize = 2;
/// The steps after which a chain returns. Without optimisation, each is a stack frame.
const LONGEST_CHAIN: u64 = if cfg!(debug_assertions) { 64 } else { 4096 };
/// How many nested calls have their returns foreseen.
const DEPTH: usize = 16;

pub trait Kind<O: Operation> {
    /// Whether it has an [`Operation::target`].
    const HAS_TARGET: bool;
    /// Whether a return to the next instruction is likely after it has jumped.
    const LINKS: bool;

    /// As [`Operation::execute`], but it may decline any case. In a pair, it follows `before`.
    fn execute(cpu: &mut O::Cpu, ram: &mut View, op: &O, before: &O, address: Address) -> Option<Flow>;
}

/// Runs an entry, and goes on from there. A fifth argument would make many handlers spill a register.
///
/// The number is where among the entries' addresses the chain's steps would run out, if it made no more jumps.
/// The result is the distance left to there at the end, negative if it overran, with [`Operation::pc`] set.
type Function<O> = unsafe fn(&mut <O as Operation>::Cpu, &mut Run<O>, *const Entry<O>, isize) -> isize;

/// What runs an instruction, or two.
#[derive(Clone, Copy)]
pub struct Handler<O: Operation>(Function<O>);

impl<O: Operation> Handler<O> {
    /// For an instruction of any kind. It also counts the steps. The browser has no use for its code.
    pub(super) const COUNTING: Self = Self(if HAS_HANDLERS { counting } else { |_, _, _, _| 0 });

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
    /// The bytes from the next entry to that of its target, which spares a jump the check of an index.
    hop: i32,
    index: u32,
    pub(super) address: Address,
}

impl<O: Operation> Entry<O> {
    /// As [`Operation::execute`].
    #[inline(always)]
    pub(super) fn execute(&self, cpu: &mut O::Cpu, ram: &mut impl Bus) -> Option<Flow> {
        self.op.execute(cpu, ram, self.address)
    }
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
        self.0.extend((self.len()..count + REACH).map(|index| Self::entry(index, NOWHERE, O::ABSENT, None)));
    }

    pub(super) fn set_op(&mut self, index: usize, address: Address, op: O) {
        self.0[index] = Self::entry(index, address, op, self.hop_of(index, &op));
    }

    /// With no hop, it leads to itself.
    fn entry(index: usize, address: Address, op: O, hop: Option<i32>) -> Entry<O> {
        let hop = hop.unwrap_or(-(size_of::<Entry<O>>() as i32));
        Entry { handler: Handler::COUNTING, op, hop, index: index as u32, address }
    }

    /// Whether the instruction at `index` has a target that its hop does not lead to.
    pub(super) fn leads_outside(&self, index: usize) -> bool {
        self.hop_of(index, &self[index].op) != Some(self[index].hop)
    }

    fn hop_of(&self, index: usize, op: &O) -> Option<i32> {
        let target = op.target().map_or(index, |target| target as usize);
        let entries = (target < self.len()).then(|| target as isize - index as isize - 1)?;
        (entries * size_of::<Entry<O>>() as isize).try_into().ok()
    }

    pub(super) fn set_handler(&mut self, index: usize, handler: Handler<O>) {
        assert!(index + REACH < self.len(), "a handler needs entries after its own");
        self.0[index].handler = handler;
    }

    /// Stops when a straight run might not fit in the budget.
    pub(super) fn run(&self, cpu: &mut O::Cpu, ram: &mut Ram, budget: u64) -> u64 {
        // With no entries no handler runs, so none reads the returns.
        let mut run = Run { ram: View::of(ram), entries: self, depth: 0, returns: [self.as_ptr(); DEPTH] };
        let (size, mut executed) = (size_of::<Entry<O>>() as isize, 0);
        while let Some(spare) = (budget - executed).checked_sub(LONGEST_RUN as u64) {
            let (spare, pc) = (spare.min(LONGEST_CHAIN) as isize, O::next(cpu));
            let steps = spare - run.jump(cpu, pc, spare * size) / size;
            executed += steps as u64;
            if steps <= spare {
                break;
            }
            run.ram.adapt(steps as u64);
        }
        executed
    }
}

/// What handlers need besides the processor.
#[repr(C)]
struct Run<'r, O: Operation> {
    ram: View<'r>,
    entries: &'r [Entry<O>],
    /// A ring of the entries to which calls are likely to return, with the latest at `depth`.
    depth: usize,
    returns: [*const Entry<O>; DEPTH],
}

impl<O: Operation> Run<'_, O> {
    /// Goes on at `target` while there is any distance to spare.
    #[inline(always)]
    fn jump(&mut self, cpu: &mut O::Cpu, target: u32, spare: isize) -> isize {
        if spare >= 0 && (target as usize) < self.entries.len() {
            let at = self.entries.as_ptr().wrapping_add(target as usize);
            // SAFETY: `at` is an entry of the list, and gets its own handler.
            unsafe { ((*at).handler.0)(cpu, self, at, spare.wrapping_add(at.addr() as isize)) }
        } else {
            std::hint::cold_path();
            *O::pc(cpu) = target;
            spare
        }
    }

    /// The same for the target of `at`, which must be one of the entries, and not the last.
    #[inline(always)]
    unsafe fn hop(&mut self, cpu: &mut O::Cpu, at: *const Entry<O>, limit: isize) -> isize {
        // SAFETY: by the invariant, the hop leads to an entry, which gets its own handler.
        unsafe {
            let hop = (*at).hop as isize;
            let (target, limit) = (at.add(1).byte_offset(hop), limit.wrapping_add(hop));
            if spare_at(limit, target) >= 0 {
                ((*target).handler.0)(cpu, self, target, limit)
            } else {
                stop(cpu, self, target, limit)
            }
        }
    }

    /// `next` must be one of the entries.
    #[inline(always)]
    unsafe fn expect_return_to(&mut self, next: *const Entry<O>) {
        self.depth = self.depth.wrapping_add(1);
        self.returns[self.depth % DEPTH] = next;
    }

    /// As [`Self::jump`], but quicker for a return: the host can go on from the expected entry long before it
    /// has loaded the guest's return address.
    #[inline(always)]
    fn come_back(&mut self, cpu: &mut O::Cpu, target: u32, spare: isize) -> isize {
        let at = self.returns[self.depth % DEPTH];
        // SAFETY: by the invariant, `at` is an entry, and it gets its own handler.
        unsafe {
            if (*at).index != target || spare < 0 {
                std::hint::cold_path();
                return self.jump(cpu, target, spare);
            }
            self.depth = self.depth.wrapping_sub(1);
            ((*at).handler.0)(cpu, self, at, spare.wrapping_add(at.addr() as isize))
        }
    }
}

#[inline(always)]
fn spare_at<T>(limit: isize, at: *const T) -> isize {
    limit.wrapping_sub(at.addr() as isize)
}

/// Executes the entry at `$at` as a `$kind`, and leaves the handler unless the next entry follows.
macro_rules! step {
    ($kind:ident, $op:expr, $before:expr, $cpu:ident, $run:ident, $at:expr, $limit:ident) => {
        match $kind::execute($cpu, &mut $run.ram, $op, $before, (*$at).address) {
            Some(Flow::Next) => {}
            Some(Flow::Jump(target)) => return leave::<O, $kind>($cpu, $run, $at, $limit, target),
            None => return declined($cpu, $run, $at, $limit),
        }
    };
}

/// Follows the jump that an instruction of kind `K` has made. `at` must have an entry after it.
#[inline(always)]
unsafe fn leave<O: Operation, K: Kind<O>>(
    cpu: &mut O::Cpu,
    run: &mut Run<O>,
    at: *const Entry<O>,
    limit: isize,
    target: u32,
) -> isize {
    // SAFETY: `at` and the entry after it are in the list.
    unsafe {
        if K::LINKS {
            run.expect_return_to(at.add(1));
        }
        if K::HAS_TARGET {
            run.hop(cpu, at, limit)
        } else if K::LINKS {
            run.jump(cpu, target, spare_at(limit, at.add(1)))
        } else {
            run.come_back(cpu, target, spare_at(limit, at.add(1)))
        }
    }
}

unsafe fn single<O: Operation, A: Kind<O>>(
    cpu: &mut O::Cpu,
    run: &mut Run<O>,
    at: *const Entry<O>,
    limit: isize,
) -> isize {
    // SAFETY: by the invariant, `at` and the entry after it are in the list.
    unsafe {
        let op = (*at).op;
        step!(A, &op, &op, cpu, run, at, limit);
        ((*at.add(1)).handler.0)(cpu, run, at.add(1), limit)
    }
}

unsafe fn pair<O: Operation, A: Kind<O>, B: Kind<O>>(
    cpu: &mut O::Cpu,
    run: &mut Run<O>,
    at: *const Entry<O>,
    limit: isize,
) -> isize {
    // SAFETY: by the invariant, `at` and the two entries after it are in the list.
    unsafe {
        let first = (*at).op;
        step!(A, &first, &first, cpu, run, at, limit);
        let second = (*at.add(1)).op;
        step!(B, &second, &first, cpu, run, at.add(1), limit);
        ((*at.add(2)).handler.0)(cpu, run, at.add(2), limit)
    }
}

/// Where a handler goes that cannot do its instruction. Out of line, it costs the handlers no register.
#[cold]
#[inline(never)]
unsafe fn declined<O: Operation>(
    cpu: &mut O::Cpu,
    run: &mut Run<O>,
    at: *const Entry<O>,
    limit: isize,
) -> isize {
    // SAFETY: `at` is in the list, which is all that `counting` needs.
    unsafe { counting(cpu, run, at, limit) }
}

/// Ends the chain before `at`, which must be one of the entries.
#[cold]
#[inline(never)]
unsafe fn stop<O: Operation>(cpu: &mut O::Cpu, _: &mut Run<O>, at: *const Entry<O>, limit: isize) -> isize {
    // SAFETY: `at` is in the list.
    *O::pc(cpu) = unsafe { (*at).index };
    spare_at(limit, at)
}

unsafe fn counting<O: Operation>(
    cpu: &mut O::Cpu,
    run: &mut Run<O>,
    at: *const Entry<O>,
    limit: isize,
) -> isize {
    // SAFETY: `at` is in the list.
    let entry = unsafe { &*at };
    let Some(flow) = entry.execute(cpu, &mut run.ram) else {
        *O::pc(cpu) = entry.index;
        return spare_at(limit, at);
    };
    run.jump(cpu, flow.after(entry.index), spare_at(limit, at.wrapping_add(1)))
}
