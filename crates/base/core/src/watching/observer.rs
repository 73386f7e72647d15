//! Where the parts of a machine note what they do while it is stepped.

use std::cell::RefCell;

use crate::{Address, Effects, MemoryAccess};

/// Holds the [`Effects`] of a move while [`crate::Machine::step`] runs, and otherwise does nothing.
#[derive(Clone, Debug, Default)]
pub struct Observer(Option<RefCell<Effects>>);

impl Observer {
    /// Borrows `effects` until [`Observer::end`].
    pub fn begin(&mut self, effects: &mut Effects) {
        self.0 = Some(std::mem::take(effects).into());
    }

    /// Gives them back, with all that was noted.
    pub fn end(&mut self, effects: &mut Effects) {
        *effects = self.0.take().unwrap_or_default().into_inner();
    }

    /// Whether a move is being watched.
    #[inline(always)]
    pub fn is_on(&self) -> bool {
        self.0.is_some()
    }

    /// Adds to the effects, if a move is being watched.
    #[inline]
    pub fn note(&self, add: impl FnOnce(&mut Effects)) {
        if let Some(effects) = &self.0 {
            add(&mut effects.borrow_mut());
        }
    }

    /// Notes that some cells were read.
    #[inline]
    pub fn read(&self, address: Address, size: usize) {
        self.access(address, size, false);
    }

    /// Notes that some cells were written.
    #[inline]
    pub fn wrote(&self, address: Address, size: usize) {
        self.access(address, size, true);
    }

    #[inline]
    fn access(&self, address: Address, size: usize, is_write: bool) {
        if size > 0 {
            self.note(|effects| {
                effects.access(MemoryAccess { address, size: size as u32, is_write, register: None })
            });
        }
    }
}
