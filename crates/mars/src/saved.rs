//! The board at one moment, for going back.

use asmlab_core::{Clock, PostMortem};

use crate::memory::{Region, UsedPages};
use crate::{Board, Devices};

/// All of a [`Board`] that can change.
pub(crate) struct SavedBoard {
    ram: UsedPages,
    devices: Devices,
    clock: Clock,
    post_mortem: PostMortem,
    code: [Region; 2],
    slow_data: [Region; 4],
}

impl SavedBoard {
    /// About how many bytes of our memory it holds.
    pub(crate) fn size(&self) -> usize {
        let regions = self.code.iter().chain(&self.slow_data).map(Region::size);
        self.ram.size() + Devices::SIZE + regions.sum::<usize>()
    }
}

impl Board {
    /// The board as it is now.
    pub(crate) fn save(&self) -> SavedBoard {
        SavedBoard {
            ram: if self.is_fast() { UsedPages::of(&self.ram) } else { UsedPages::default() },
            devices: self.devices.clone(),
            clock: self.clock,
            post_mortem: self.post_mortem.clone(),
            code: self.code.clone(),
            slow_data: self.slow_data.clone(),
        }
    }

    /// Goes back, or forward, to what [`Board::save`] gave. Returns whether that has changed the code.
    pub(crate) fn restore(&mut self, saved: &SavedBoard) -> bool {
        if self.is_fast() {
            saved.ram.restore(&mut self.ram);
        }
        (self.devices, self.clock) = (saved.devices.clone(), saved.clock);
        (self.post_mortem, self.slow_data) = (saved.post_mortem.clone(), saved.slow_data.clone());
        std::mem::replace(&mut self.code, saved.code.clone()) != saved.code
    }
}
