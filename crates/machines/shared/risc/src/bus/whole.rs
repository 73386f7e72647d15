//! The whole board in the place of plain memory.

use asmlab_core::{Address, Host};
use asmlab_interpreter::Bus;

use super::SystemBus;
use crate::memory::AccessError;

/// The board as a [`Bus`], which remembers why it refused.
pub struct WholeBus<'b> {
    bus: &'b mut SystemBus,
    host: &'b mut dyn Host,
    steps: u64,
    pub refused: Option<AccessError>,
}

impl<'b> WholeBus<'b> {
    /// The bus for the instruction that follows `steps` others.
    pub fn new(bus: &'b mut SystemBus, host: &'b mut dyn Host, steps: u64) -> Self {
        Self { bus, host, steps, refused: None }
    }
}

impl Bus for WholeBus<'_> {
    fn load(&mut self, address: Address, size: usize) -> Option<u64> {
        let loaded = self.bus.load(address, size, self.steps, self.host);
        loaded.inspect_err(|&error| self.refused = Some(error)).ok()
    }

    fn store(&mut self, address: Address, size: usize, value: u64) -> Option<()> {
        let stored = self.bus.store(address, size, value, self.steps, self.host);
        stored.inspect_err(|&error| self.refused = Some(error)).ok()
    }
}
