//! The running subroutines, each with something that a tool remembers about it.

use asmlab_core::{Address, CallFrame, CallStack, Transfer};

#[derive(Clone)]
pub(crate) struct Frames<T> {
    calls: CallStack,
    /// One for each frame of `calls`.
    pub(crate) notes: Vec<T>,
}

impl<T> Frames<T> {
    pub(crate) fn new() -> Self {
        Self { calls: CallStack::default(), notes: Vec::new() }
    }

    /// The innermost first.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&CallFrame, &T)> {
        self.calls.frames().iter().zip(&self.notes).rev()
    }

    #[inline]
    pub(crate) fn innermost(&self) -> Option<(&CallFrame, &T)> {
        self.calls.frames().last().zip(self.notes.last())
    }

    /// Whether the outermost frames have been forgotten.
    pub(crate) fn is_cut_short(&self) -> bool {
        self.calls.depth() > self.notes.len()
    }

    /// Follows a transfer that has led to `pc`. The note of each subroutine that is over goes to `leave`.
    #[inline]
    pub(crate) fn follow(
        &mut self,
        transfer: Transfer,
        pc: Address,
        new: impl FnOnce() -> T,
        mut leave: impl FnMut(T),
    ) {
        let depth = self.calls.depth();
        self.calls.follow(transfer, pc);
        let enters = matches!(transfer, Transfer::Call(_) | Transfer::Trap(_) | Transfer::TailCall(_));
        let left = depth + usize::from(enters) - self.calls.depth();
        for _ in 0..left {
            self.notes.pop().map(&mut leave);
        }
        if enters {
            self.notes.push(new());
        }
        if let forgotten @ 1.. = self.notes.len() - self.calls.frames().len() {
            self.notes.drain(..forgotten).for_each(leave);
        }
    }
}
