//! RISC-V's usual timer and software interrupt, the CLINT.

use std::time::Duration;

use asmlab_risc::Signals;

pub(crate) const SIZE: usize = 0x1_0000;
const SOFTWARE: usize = 0;
const COMPARE: usize = 0x4000;
const TIME: usize = 0xbff8;
const SOFTWARE_LINE: u32 = 1 << 3;
const NANOSECONDS_IN_A_TICK: u64 = 100;
/// A time more than a year ahead is how a program switches the timer off.
const NEVER: u64 = 1 << 48;

#[derive(Clone, Default)]
pub(crate) struct Clint {
    software: u64,
    compare: u64,
    /// The ticks since the start, as of the last access.
    ticks: u64,
    /// What `mtime` has more than those.
    lead: u64,
}

impl Clint {
    /// Takes in the time, and gives `mtime`.
    pub(crate) fn count(&mut self, now: Duration) -> u64 {
        self.ticks = (now.as_nanos() / u128::from(NANOSECONDS_IN_A_TICK)) as u64;
        self.register(TIME)
    }

    fn register(&self, offset: usize) -> u64 {
        match offset & !7 {
            SOFTWARE => self.software,
            COMPARE => self.compare,
            TIME => self.ticks.wrapping_add(self.lead),
            _ => 0,
        }
    }

    pub(crate) fn peek(&self, offset: usize, size: usize) -> u64 {
        self.register(offset) >> (8 * (offset % 8)) & u64::MAX >> (64 - 8 * size)
    }

    pub(crate) fn store(&mut self, offset: usize, size: usize, value: u64) {
        let (shift, mask) = (8 * (offset % 8), u64::MAX >> (64 - 8 * size));
        let new = self.register(offset) & !(mask << shift) | (value & mask) << shift;
        match offset & !7 {
            SOFTWARE => self.software = new & 1,
            COMPARE => self.compare = new,
            TIME => self.lead = new.wrapping_sub(self.ticks),
            _ => {}
        }
    }

    pub(crate) fn signals(&self) -> Signals {
        let ahead = Some(self.compare.saturating_sub(self.register(TIME))).filter(|&ahead| ahead < NEVER);
        let alarm = ahead
            .map(|ahead| Duration::from_nanos((self.ticks + ahead).saturating_mul(NANOSECONDS_IN_A_TICK)));
        Signals { alarm, lines: self.software as u32 * SOFTWARE_LINE, ..Signals::default() }
    }
}
