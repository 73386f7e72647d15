//! Where a guest's memory lies, which native code has built in.

use asmlab_steps::{Ram, Window};

/// The data and the stack.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Shape(pub(crate) [Stretch; 2]);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Stretch {
    /// The guest's address of its first byte.
    pub(crate) start: u32,
    pub(crate) size: u32,
    /// How far that byte lies from the data's first, in the host's memory.
    pub(crate) distance: i64,
    /// How many bytes at its start may only be read.
    pub(crate) guarded: u32,
}

impl Shape {
    pub(crate) fn of(ram: &Ram) -> Self {
        let stretch = |window: &Window, guarded: u32| Stretch {
            start: window.start,
            size: window.bytes.len().min(i32::MAX as usize) as u32,
            distance: window.bytes.as_ptr().addr().wrapping_sub(ram.data.bytes.as_ptr().addr()) as i64,
            guarded: guarded.next_multiple_of(8),
        };
        Self([stretch(&ram.data, ram.guarded), stretch(&ram.stack, 0)])
    }
}

impl Stretch {
    /// The part of it that a load, or a store, may reach.
    pub(crate) fn for_access(self, is_store: bool) -> Self {
        let skipped = if is_store { self.guarded.min(self.size) } else { 0 };
        let (start, distance) = (self.start.wrapping_add(skipped), self.distance + i64::from(skipped));
        Self { start, size: self.size - skipped, distance, guarded: self.guarded - skipped }
    }
}
