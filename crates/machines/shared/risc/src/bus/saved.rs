//! Saving a bus, and going back to that.

use asmlab_core::Clock;

use super::SystemBus;
use crate::memory::{Pages, Region, UsedPages};
use crate::{Devices, PostMortem};

/// A guess at how many bytes of our memory the devices hold.
const DEVICES_SIZE: usize = 1 << 16;

/// All of a [`SystemBus`] that can change.
pub(crate) struct SavedBus {
    ram: [UsedPages; 2],
    has_new_code: bool,
    devices: Box<dyn Devices>,
    clock: Clock,
    post_mortem: PostMortem,
    code: [Region; 2],
    slow_data: [Region; 4],
    elsewhere: Pages,
}

impl SavedBus {
    /// About how many bytes of our memory it holds.
    pub(crate) fn size(&self) -> usize {
        let regions = self.code.iter().chain(&self.slow_data).map(Region::size);
        self.ram.iter().map(UsedPages::size).sum::<usize>()
            + DEVICES_SIZE
            + self.devices.size()
            + self.elsewhere.size()
            + regions.sum::<usize>()
    }
}

impl SystemBus {
    /// The board as it is now.
    pub(crate) fn save(&self) -> SavedBus {
        SavedBus {
            ram: [&self.ram.data, &self.ram.stack].map(UsedPages::of),
            has_new_code: self.has_new_code,
            devices: self.devices.clone(),
            clock: self.clock,
            post_mortem: self.post_mortem.clone(),
            code: self.code.clone(),
            slow_data: self.slow_data.clone(),
            elsewhere: self.elsewhere.clone(),
        }
    }

    /// Goes back, or forward, to what [`SystemBus::save`] gave. Returns whether that has changed the code.
    pub(crate) fn restore(&mut self, saved: &SavedBus) -> bool {
        saved.ram[0].restore(&mut self.ram.data);
        saved.ram[1].restore(&mut self.ram.stack);
        let may_differ = std::mem::replace(&mut self.has_new_code, saved.has_new_code) || saved.has_new_code;
        (self.devices, self.clock) = (saved.devices.clone(), saved.clock);
        (self.post_mortem, self.slow_data) = (saved.post_mortem.clone(), saved.slow_data.clone());
        self.elsewhere = saved.elsewhere.clone();
        std::mem::replace(&mut self.code, saved.code.clone()) != saved.code
            || (may_differ && self.map.is_some())
    }
}
