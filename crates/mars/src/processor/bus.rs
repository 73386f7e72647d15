//! Memory as an instruction sees it.

use asmlab_core::{Address, Host};

use crate::Board;
use crate::memory::{AccessError, Ram, from_little_endian, place_in_ram, to_little_endian};

/// Loads and stores of 1, 2, 4 or 8 bytes.
pub trait Bus {
    /// `None` if the load is refused.
    fn load(&mut self, address: Address, size: usize) -> Option<u64>;
    /// `None` if the store is refused.
    fn store(&mut self, address: Address, size: usize, value: u64) -> Option<()>;
}

/// Plain memory alone; whatever it refuses is tried again on the whole board.
impl Bus for Ram {
    #[inline(always)]
    fn load(&mut self, address: Address, size: usize) -> Option<u64> {
        Some(from_little_endian(self.get(place_in_ram(address, size)?)?))
    }

    #[inline(always)]
    fn store(&mut self, address: Address, size: usize, value: u64) -> Option<()> {
        to_little_endian(value, self.get_mut(place_in_ram(address, size)?)?);
        Some(())
    }
}

/// The board as a [`Bus`], which remembers why it refused.
pub struct WholeBus<'b> {
    board: &'b mut Board,
    host: &'b mut dyn Host,
    steps: u64,
    /// The last access that was refused.
    pub refused: Option<AccessError>,
}

impl<'b> WholeBus<'b> {
    /// The bus for the instruction that follows `steps` others.
    pub fn new(board: &'b mut Board, host: &'b mut dyn Host, steps: u64) -> Self {
        Self { board, host, steps, refused: None }
    }
}

impl Bus for WholeBus<'_> {
    fn load(&mut self, address: Address, size: usize) -> Option<u64> {
        self.board
            .load(address, size, self.steps, self.host)
            .inspect_err(|&error| self.refused = Some(error))
            .ok()
    }

    fn store(&mut self, address: Address, size: usize, value: u64) -> Option<()> {
        self.board
            .store(address, size, value, self.steps, self.host)
            .inspect_err(|&error| self.refused = Some(error))
            .ok()
    }
}
