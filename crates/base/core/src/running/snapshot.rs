//! A saved copy of a machine's state.

use std::any::Any;

/// What [`crate::Machine::save`] gives, and only the same machine can read.
pub struct Snapshot {
    state: Box<dyn Any>,
    size: usize,
}

impl Snapshot {
    /// A snapshot of `state`, which owns about `owned_bytes` besides its own size.
    pub fn new<S: 'static>(state: S, owned_bytes: usize) -> Self {
        Self { state: Box::new(state), size: size_of::<S>() + owned_bytes }
    }

    /// The state. It panics if another kind of machine saved it.
    pub fn state<S: 'static>(&self) -> &S {
        self.state.downcast_ref().expect("a snapshot goes back to the machine that it came from")
    }

    /// About how many bytes of our memory it holds.
    pub fn size(&self) -> usize {
        self.size
    }
}
