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

    pub(crate) fn innermost(&self) -> Option<(&CallFrame, &T)> {
        self.iter().next()
    }

    /// Whether the outermost frames have been forgotten.
    pub(crate) fn is_cut_short(&self) -> bool {
        self.calls.depth() > self.notes.len()
    }

    /// Follows a transfer that has led to `pc`. The note of each subroutine that is over goes to `leave`.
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
        self.notes.drain(self.notes.len().saturating_sub(left)..).rev().for_each(&mut leave);
        self.notes.extend(enters.then(new));
        self.notes.drain(..self.notes.len() - self.calls.frames().len()).for_each(leave);
    }
}
