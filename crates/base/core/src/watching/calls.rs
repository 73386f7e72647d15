//! The subroutines that are running, followed from call to return.

use crate::{Address, Link, Transfer};

/// Beyond this the outer half is forgotten, since a call that is used as a jump never returns.
const MOST_FRAMES: usize = 1 << 15;
/// How many subroutines one return may leave at once.
const LONGEST_RETURN: usize = 16;

/// A subroutine or a handler that has not returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CallFrame {
    pub entry: Address,
    pub link: Link,
    pub is_trap: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CallStack {
    frames: Vec<CallFrame>,
    forgotten: usize,
}

impl CallStack {
    /// The frames, the outermost first. Of a very deep stack only the inner ones are kept.
    pub fn frames(&self) -> &[CallFrame] {
        &self.frames
    }

    #[inline]
    pub fn depth(&self) -> usize {
        self.forgotten + self.frames.len()
    }

    /// Follows a transfer that has led to `pc`.
    #[inline]
    pub fn follow(&mut self, transfer: Transfer, pc: Address) {
        let is_the_way_back = self.frames.last().is_some_and(|frame| frame.link.returns_to == pc);
        match transfer {
            Transfer::Call(link) => self.enter(CallFrame { entry: pc, link, is_trap: false }),
            Transfer::Trap(link) => self.enter(CallFrame { entry: pc, link, is_trap: true }),
            Transfer::TailCall(site) => match self.frames.last_mut() {
                Some(frame) => frame.entry = pc,
                None => self.enter(CallFrame {
                    entry: pc,
                    link: Link { site, returns_to: Address::MAX, stack: None },
                    is_trap: false,
                }),
            },
            Transfer::Return { stack: None } | Transfer::Indirect if is_the_way_back => self.leave(1),
            Transfer::Return { stack } => self.leave(self.left_by_return(stack, pc)),
            Transfer::TrapReturn => {
                let handler = self.frames.iter().rev().position(|frame| frame.is_trap);
                self.leave(handler.map_or(0, |inner| inner + 1));
            }
            Transfer::Indirect => {}
        }
    }

    #[inline]
    fn enter(&mut self, frame: CallFrame) {
        // A subroutine whose return address has been popped or abandoned is over.
        if let (Some(stack), false) = (frame.link.stack, frame.is_trap) {
            self.leave(self.abandoned(stack).min(self.frames.len()));
        }
        if self.frames.len() == MOST_FRAMES {
            self.forgotten += self.frames.drain(..MOST_FRAMES / 2).count();
        }
        self.frames.push(frame);
    }

    #[inline]
    fn leave(&mut self, count: usize) {
        self.forgotten = self.forgotten.saturating_sub(count.saturating_sub(self.frames.len()));
        self.frames.truncate(self.frames.len().saturating_sub(count));
    }

    /// The inner frames whose return addresses lie just below a stack pointer. One far off is on another stack.
    fn abandoned(&self, stack: Address) -> usize {
        const NEAR: Address = 256;
        let is_below = |frame: &&CallFrame| {
            frame.link.stack.is_some_and(|own| !frame.is_trap && stack.wrapping_sub(own) <= NEAR)
        };
        self.frames.iter().rev().take_while(is_below).count()
    }

    fn left_by_return(&self, stack: Option<Address>, pc: Address) -> usize {
        let by_address = || {
            let mut inner = self.frames.iter().rev().take(LONGEST_RETURN);
            inner.position(|frame| frame.link.returns_to == pc).map(|inner| inner + 1)
        };
        match stack.map(|stack| self.abandoned(stack)) {
            _ if self.frames.is_empty() => 1,
            // Pushing an address and returning to it is only a jump.
            Some(0) => by_address().unwrap_or(0),
            Some(count) => count,
            None => by_address().unwrap_or(1),
        }
    }
}

/// A set of addresses that is quick to ask.
#[derive(Clone, Debug)]
pub struct AddressSet {
    sorted: Vec<Address>,
    /// Whether any address has these low bits.
    filter: [bool; 1024],
}

impl AddressSet {
    pub fn empty() -> &'static Self {
        static EMPTY: AddressSet = AddressSet { sorted: Vec::new(), filter: [false; 1024] };
        &EMPTY
    }

    #[inline]
    pub fn contains(&self, address: Address) -> bool {
        self.filter[address as usize % 1024] && self.sorted.binary_search(&address).is_ok()
    }
}

impl Default for AddressSet {
    fn default() -> Self {
        Self::empty().clone()
    }
}

impl FromIterator<Address> for AddressSet {
    fn from_iter<I: IntoIterator<Item = Address>>(addresses: I) -> Self {
        let mut set = Self::default();
        for address in addresses {
            set.sorted.insert(set.sorted.partition_point(|&other| other < address), address);
            set.filter[address as usize % 1024] = true;
        }
        set
    }
}

/// What [`crate::Subroutines::skim`] keeps up to date, and where it must pause.
pub struct Follower<'f> {
    pub calls: &'f mut CallStack,
    /// Pause on coming to any of these.
    pub stops: &'f AddressSet,
    /// Pause when fewer subroutines than this are running.
    pub least_depth: usize,
}

impl Follower<'_> {
    /// Follows a move that has led to `pc`, and answers whether to go on.
    #[inline(always)]
    pub fn follow(&mut self, transfer: Option<Transfer>, pc: Address) -> bool {
        if let Some(transfer) = transfer {
            self.calls.follow(transfer, pc);
            return !self.pauses_at(pc);
        }
        !self.stops.contains(pc)
    }

    /// Whether a machine that has come to `pc` must pause.
    #[inline(always)]
    pub fn pauses_at(&self, pc: Address) -> bool {
        self.calls.depth() < self.least_depth || self.stops.contains(pc)
    }
}
